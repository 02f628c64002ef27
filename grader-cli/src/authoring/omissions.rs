//! What a task grades and its brief's words do not give.
//!
//! This looks for names and figures, and does not understand the text. It finds what was left out, not what is wrong.

use std::collections::BTreeSet;

use plumbline_core::authoring::{AnswerKey, HouseKey};
use plumbline_report::number::round;
use serde_json::Value;

/// A brief may round to the centimetre.
const SAME_FIGURE_M: f64 = 0.0051;

/// Each omission, in a few words.
pub fn omissions(brief: &str, answer: &AnswerKey) -> BTreeSet<String> {
    match answer {
        AnswerKey::Assembly(assembly) => {
            let unnamed = assembly.parts.iter().filter(|part| !names(brief, &part.name));
            unnamed.map(|part| format!("the place of `{}`", part.name)).collect()
        }
        AnswerKey::House(house) => of_house(brief, house),
    }
}

/// Whether a brief has a name, with any separators between its words.
pub fn names(brief: &str, name: &str) -> bool {
    let plain = |text: &str| text.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), " ");
    format!(" {}", plain(brief)).contains(&format!(" {}", plain(name)))
}

fn of_house(brief: &str, house: &HouseKey) -> BTreeSet<String> {
    let words = brief.split(|letter: char| !letter.is_ascii_digit() && letter != '.');
    let figures: Vec<f64> = words.filter_map(|word| word.trim_end_matches('.').parse().ok()).collect();
    // A figure may be in metres, centimetres or millimetres.
    let gives = |metres: f64| {
        let is_it =
            |figure: &f64| [1.0, 1e-2, 1e-3].iter().any(|unit| (figure * unit - metres.abs()).abs() < SAME_FIGURE_M);
        metres.abs() < SAME_FIGURE_M || figures.iter().any(is_it)
    };
    let scene: Value = serde_json::from_str(&house.scene()).expect("it was written as JSON");
    let mut omitted = BTreeSet::new();
    for node in scene["nodes"].as_object().into_iter().flat_map(|nodes| nodes.values()) {
        let kind = node["type"].as_str().unwrap_or_default();
        let sizes: &[&str] = match kind {
            "wall" => &["thickness", "height"],
            "door" | "window" => &["width", "height"],
            _ => &[],
        };
        let unstated = sizes.iter().filter(|size| !gives(number(&node[size])));
        omitted.extend(unstated.map(|size| format!("a {kind}'s {size} of {} m", round(number(&node[size]), 3))));
        omitted.extend(unplaced(node, &scene, &gives));
        let asset = node["asset"]["id"].as_str().filter(|asset| !names(brief, asset));
        omitted.extend(asset.map(|asset| format!("the place of `{asset}`")));
    }
    omitted
}

/// What the brief lacks of a node's place. A wall may be given by a face, and what is in or against one by one figure.
fn unplaced(node: &Value, scene: &Value, gives: &dyn Fn(f64) -> bool) -> Option<String> {
    let end = |wall: &Value, end: &str| [0, 1].map(|axis| number(&wall[end][axis]));
    let said = |[x, z]: [f64; 2]| format!("({}, {})", round(x, 2), round(z, 2));
    match node["type"].as_str()? {
        "wall" => {
            let half = number(&node["thickness"]) / 2.0;
            let is_given = |at: &f64| [-half, 0.0, half].iter().any(|side| gives(at + side));
            let unstated = ["start", "end"].map(|name| end(node, name)).into_iter().find(|at| !at.iter().all(is_given));
            unstated.map(|at| format!("the end of a wall at {}", said(at)))
        }
        kind @ ("door" | "window") => {
            let (wall, along) = (&scene["nodes"][node["parentId"].as_str()?], number(&node["position"][0]));
            let (from, to) = (end(wall, "start"), end(wall, "end"));
            let length = (to[0] - from[0]).hypot(to[1] - from[1]);
            let at = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * along / length);
            let runs_along = usize::from((to[1] - from[1]).abs() > (to[0] - from[0]).abs());
            let is_midway = (along - length / 2.0).abs() < SAME_FIGURE_M;
            let is_given = is_midway || [at[runs_along], along, length - along].into_iter().any(gives);
            (!is_given).then(|| format!("the {kind} at {}", said(at)))
        }
        "item" => {
            let at = [0, 2].map(|axis| number(&node["position"][axis]));
            let asset = node["asset"]["id"].as_str()?;
            (!at.into_iter().any(gives)).then(|| format!("the place of `{asset}`"))
        }
        _ => None,
    }
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_default()
}
