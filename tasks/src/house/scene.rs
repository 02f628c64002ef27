//! Writes a house as a scene that Pascal loads.

use std::f64::consts::FRAC_PI_2;

use serde_json::{Map, Value, json};

use super::design::{House, Point, STAIR_WIDTH, Storey, metres};

/// The height of a step, in centimetres, near enough.
const RISER: i32 = 18;

struct Nodes(Map<String, Value>);

impl Nodes {
    /// Returns the new node's id, which starts with `prefix` as Pascal's schema demands.
    fn add(&mut self, (kind, prefix): (&str, &str), parent: Option<&str>, mut node: Value) -> String {
        let id = format!("{prefix}_{}", self.0.len());
        if let Some(parent) = parent {
            let siblings = self.0[parent]["children"].as_array().into_iter().flatten().cloned();
            self.0[parent]["children"] = siblings.chain([json!(id)]).collect();
        }
        (node["object"], node["id"], node["type"], node["parentId"]) =
            (json!("node"), json!(id), json!(kind), json!(parent));
        self.0.insert(id.clone(), node);
        id
    }

    fn child(&mut self, kind: &str, parent: &str, node: Value) -> String {
        self.add((kind, kind), Some(parent), node)
    }

    fn storey(&mut self, level: &str, storey: &Storey) {
        for wall in &storey.walls {
            let [start, end] = wall.ends.map(plan);
            let host = self.child(
                "wall",
                level,
                json!({"start": start, "end": end, "thickness": metres(wall.thickness), "children": []}),
            );
            for opening in &wall.openings {
                let [width, height] = opening.size.map(metres);
                let position = [opening.along, opening.sill + opening.size[1] / 2, 0].map(metres);
                let node = json!({"wallId": host, "position": position, "rotation": [0, 0, 0], "width": width, "height": height});
                self.child(if opening.is_door { "door" } else { "window" }, &host, node);
            }
        }
        for item in &storey.items {
            let (id, dimensions) = (item.asset, item.size.map(metres));
            let asset = json!({"id": id, "name": id, "category": "furniture", "thumbnail": "", "src": format!("/items/{id}/model.glb"), "dimensions": dimensions});
            let rotation = [0.0, f64::from(item.facing) * FRAC_PI_2, 0.0];
            self.child("item", level, json!({"position": standing(item.centre), "rotation": rotation, "asset": asset}));
        }
    }
}

fn plan(point: Point) -> [f64; 2] {
    point.map(metres)
}

fn standing([x, z]: Point) -> [f64; 3] {
    [x, 0, z].map(metres)
}

impl House {
    /// Its scene as JSON. `origin` says how it was made, and goes into the site's metadata.
    pub fn scene(&self, origin: &str) -> String {
        let mut nodes = Nodes(Map::new());
        let site = nodes.add(("site", "site"), None, json!({"metadata": {"origin": origin}}));
        let building = nodes.child("building", &site, json!({"position": [0, 0, 0], "rotation": [0, 0, 0]}));
        let height = metres(self.storey_height);
        let levels: Vec<_> = (0..=self.storeys.len())
            .map(|level| nodes.child("level", &building, json!({"level": level, "height": height})))
            .collect();
        for (number, (level, storey)) in levels.iter().zip(&self.storeys).enumerate() {
            let well = |[[x, from], [_, to]]: [Point; 2]| {
                let [west, east] = [x - STAIR_WIDTH / 2, x + STAIR_WIDTH / 2];
                [[west, from], [east, from], [east, to], [west, to]].map(plan)
            };
            let holes: Vec<_> = self.stair.filter(|_| number > 0).map(well).into_iter().collect();
            nodes.child(
                "slab",
                level,
                json!({"polygon": self.outline().map(plan), "holes": holes, "elevation": 0.05, "thickness": 0.05}),
            );
            nodes.storey(level, storey);
        }
        if let Some([foot, head]) = self.stair {
            let (width, steps) = (metres(STAIR_WIDTH), self.storey_height / RISER);
            let node = json!({"position": standing(foot), "fromLevelId": levels[0], "toLevelId": levels[1], "width": width, "stepCount": steps});
            let stair = nodes.child("stair", &levels[0], node);
            let flight =
                json!({"width": width, "length": metres(head[1] - foot[1]), "height": height, "stepCount": steps});
            nodes.add(("stair-segment", "sseg"), Some(&stair), flight);
        }
        let centre = standing(self.size.map(|side| side / 2));
        let roof = nodes.child("roof", &levels[self.storeys.len()], json!({"position": centre, "rotation": 0}));
        let ([width, depth], form) = (plan(self.size), &self.roof);
        let segment = json!({
            "position": [0, 0, 0], "rotation": 0, "roofType": form.kind, "width": width, "depth": depth, "pitch": form.pitch_deg,
            "wallHeight": metres(form.wall_height), "overhang": metres(form.overhang),
            "wallThickness": 0.1, "deckThickness": 0.1, "shingleThickness": 0.05,
        });
        nodes.add(("roof-segment", "rseg"), Some(&roof), segment);
        format!("{:#}\n", json!({"nodes": nodes.0, "rootNodeIds": [site]}))
    }
}
