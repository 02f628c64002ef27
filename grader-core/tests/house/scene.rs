//! An example house as a scene that a test can edit.

use serde_json::{Map, Value, json};

use crate::{assert_close, grade_text, json_of, own_file};

const COUNTS: [&str; 8] = [
    "walls_wrong",
    "wall_extra_m",
    "openings_wrong",
    "openings_extra",
    "items_misplaced",
    "items_misturned",
    "items_extra",
    "collisions",
];

#[derive(Clone)]
pub struct Scene(pub Value);

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

pub fn item(asset: &str, size: [f64; 3], position: [f64; 3]) -> Value {
    let asset =
        json!({"id": asset, "name": asset, "category": "", "thumbnail": "", "src": "/item.glb", "dimensions": size});
    json!({"type": "item", "position": position, "asset": asset})
}

impl Scene {
    pub fn right() -> Self {
        Self::good("corner-house")
    }

    pub fn good(task: &str) -> Self {
        Self(serde_json::from_str(&own_file(&format!("examples/{task}/good.json"))).unwrap())
    }

    pub fn against(&self, key: &Self) -> Value {
        json_of(grade_text(&self.bytes(), Some(&key.bytes()), None))
    }

    pub fn nodes(&mut self) -> &mut Map<String, Value> {
        self.0["nodes"].as_object_mut().unwrap()
    }

    pub fn each(mut self, kind: &str, edit: impl FnMut(&mut Value)) -> Self {
        self.nodes().values_mut().filter(|node| node["type"] == kind).for_each(edit);
        self
    }

    /// Overwrites some fields of a node. A new parent lists it.
    pub fn set(mut self, id: &str, fields: Value) -> Self {
        self.nodes()[id].as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        if let Some(parent) = fields["parentId"].as_str().and_then(|parent| self.nodes().get_mut(parent)) {
            parent["children"] =
                parent["children"].as_array().into_iter().flatten().cloned().chain([json!(id)]).collect();
        }
        self
    }

    pub fn with(mut self, id: &str, parent: &str, node: Value) -> Self {
        self.nodes().insert(id.to_owned(), node);
        self.set(id, json!({"id": id, "parentId": parent}))
    }

    pub fn without(mut self, id: &str) -> Self {
        self.nodes().remove(id).unwrap();
        self
    }

    /// Turns every coordinate about the origin by a yaw, and then shifts it.
    pub fn moved(self, yaw: f64, shift: [f64; 2]) -> Self {
        let (sin, cos) = libm::sincos(yaw);
        let point = |x: &Value, z: &Value| {
            [number(x) * cos + number(z) * sin + shift[0], number(z) * cos - number(x) * sin + shift[1]]
        };
        let flat = |at: &mut Value| *at = json!(point(&at[0], &at[1]));
        let stand = |node: &mut Value| {
            let [x, z] = point(&node["position"][0], &node["position"][2]);
            node["position"] = json!([x, node["position"][1], z]);
            node["rotation"] =
                json!([0, node["rotation"][1].as_f64().or(node["rotation"].as_f64()).unwrap_or(0.0) + yaw, 0]);
        };
        self.each("wall", |wall| ["start", "end"].into_iter().for_each(|end| flat(&mut wall[end])))
            .each("slab", |slab| {
                slab["polygon"].as_array_mut().unwrap().iter_mut().for_each(flat);
                slab["holes"]
                    .as_array_mut()
                    .unwrap()
                    .iter_mut()
                    .flat_map(|hole| hole.as_array_mut().unwrap())
                    .for_each(flat);
            })
            .each("item", stand)
            .each("stair", stand)
            .each("roof", stand)
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.0.to_string().into_bytes()
    }

    pub fn report(&self) -> Value {
        json_of(grade_text(&self.bytes(), None, Some("corner-house")))
    }

    /// Asserts every count that is not zero, key-free findings included, against the layout and against the right
    /// scene as the key. Returns the first report.
    #[track_caller]
    pub fn has(&self, wanted: Value) -> Value {
        let reports = [self.report(), json_of(grade_text(&self.bytes(), Some(&Self::right().bytes()), None))];
        for report in &reports {
            let metrics = &report["metrics"];
            let mut found = metrics["findings"].as_object().unwrap().clone();
            let counts = COUNTS.iter().map(|key| (key.to_string(), (number(&metrics[key]) * 10.0).round() / 10.0));
            found.extend(counts.filter(|(_, count)| *count != 0.0).map(|(key, count)| (key, json!(count))));
            assert_close(&found.into(), &wanted, "metrics");
        }
        reports[0].clone()
    }

    #[track_caller]
    pub fn is_right(&self) {
        let report = self.has(json!({}));
        assert_eq!((&report["verdict"], &report["metrics"]["right_pct"]), (&json!("pass"), &json!(100.0)));
    }
}

/// The check of each error that is shown to people: those that follow from no other.
pub fn causes(report: &Value) -> Vec<&str> {
    let shown =
        report["findings"].as_array().unwrap().iter().filter(|it| it["severity"] == "error" && it["cause"].is_null());
    shown.map(|finding| finding["check"].as_str().unwrap()).collect()
}

/// The first finding of a check.
#[track_caller]
pub fn finding<'a>(report: &'a Value, check: &str) -> &'a Value {
    report["findings"].as_array().unwrap().iter().find(|finding| finding["check"] == check).unwrap()
}

#[track_caller]
pub fn assert_says(text: &Value, words: &str) {
    assert!(text.as_str().is_some_and(|text| text.contains(words)), "{text} does not say {words:?}");
}
