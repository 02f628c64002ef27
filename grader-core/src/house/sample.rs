//! A sound house of two storeys, 8 m by 6 m, for the checks' tests to break.

use plumbline_report::Severity;
pub use plumbline_report::Severity::{Error, Unverified, Warning};
use serde_json::{Value, json};

use super::access::Access;
use super::case::Case;
use super::pascal::{Envelope, Graph, place};
use super::survey::Survey;
use crate::check::Outcome;

pub fn wall(level: &str, start: [f64; 2], end: [f64; 2]) -> Value {
    json!({"type": "wall", "parentId": level, "start": start, "end": end, "thickness": 0.2})
}

pub fn item(parent: &str, size: [f64; 3], position: [f64; 3]) -> Value {
    let asset = json!({"id": "box", "name": "Box", "category": "furniture", "thumbnail": "", "src": "/box.glb", "dimensions": size});
    json!({"type": "item", "parentId": parent, "position": position, "asset": asset})
}

fn nodes() -> Value {
    let outline = [[0.0, 0.0], [8.0, 0.0], [8.0, 6.0], [0.0, 6.0]];
    let level = |number: u8| json!({"type": "level", "parentId": "building", "level": number, "height": 2.8});
    let mut nodes = json!({
        "building": {"type": "building"},
        "ground": level(0), "upper": level(1), "attic": level(2),
        "floor": {"type": "slab", "parentId": "ground", "polygon": outline},
        "upper-floor": {"type": "slab", "parentId": "upper", "polygon": outline, "holes": [[[6.7, 1.3], [7.7, 1.3], [7.7, 4.7], [6.7, 4.7]]]},
        "front": {"type": "door", "parentId": "south", "position": [5.3, 1.05, 0]},
        "inner": {"type": "door", "parentId": "partition", "position": [5.2, 1.05, 0]},
        "upper-inner": {"type": "door", "parentId": "upper-partition", "position": [5.2, 1.05, 0]},
        "stair": {"type": "stair", "parentId": "ground", "position": [7.2, 0, 1.3]},
        "flight": {"type": "stair-segment", "parentId": "stair", "length": 3.4, "height": 2.8, "stepCount": 15},
        "roof": {"type": "roof", "parentId": "attic", "position": [4, 0, 3]},
        "slopes": {"type": "roof-segment", "parentId": "roof", "wallHeight": 0.2, "pitch": 30},
        "sofa": item("ground", [2.0, 0.8, 0.9], [2.0, 0.0, 3.0]),
    });
    for (level, prefix) in [("ground", ""), ("upper", "upper-")] {
        for (side, name) in ["south", "east", "north", "west"].into_iter().enumerate() {
            nodes[format!("{prefix}{name}")] = wall(level, outline[side], outline[(side + 1) % 4]);
        }
        nodes[format!("{prefix}partition")] = wall(level, [4.5, 0.0], [4.5, 6.0]);
    }
    nodes
}

fn severities(check: impl Fn(&Case) -> Outcome, nodes: &Value) -> Vec<Severity> {
    let nodes = nodes.as_object().unwrap();
    let listing = |(id, node): (&String, &Value)| {
        let mut node = node.clone();
        node["children"] =
            nodes.iter().filter(|(_, child)| child["parentId"] == **id).map(|(id, _)| json!(id)).collect();
        (id.clone(), node)
    };
    let graph = Graph { nodes: nodes.iter().map(listing).collect(), roots: Vec::new(), envelope: Envelope::Bare };
    let house = place(&graph).unwrap();
    let survey = Survey::new(&house).unwrap();
    let outcome = check(&Case { survey: &survey, access: &Access::new(&survey), key: None });
    outcome.findings.iter().map(|finding| finding.severity).collect()
}

/// The severity of each finding of a check, once some nodes are added, given other fields or, by `null`, removed.
/// The check must find nothing in the house as it was.
pub(super) fn found(check: fn(&Case) -> Outcome, change: Value) -> Vec<Severity> {
    let mut nodes = nodes();
    assert_eq!(severities(check, &nodes), []);
    for (id, fields) in change.as_object().unwrap() {
        match fields.as_object() {
            Some(fields) => fields.iter().for_each(|(key, value)| nodes[id][key] = value.clone()),
            None => _ = nodes.as_object_mut().unwrap().remove(id),
        }
    }
    severities(check, &nodes)
}
