//! Grading a house, against a Python process that only loads the same two files; and how the time grows with size.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::{Map, Value, json};

use super::{Row, Setting, measure};
use crate::process::root;

/// About all that MARB-A's grader spends its time on.
const LOAD_BOTH: &str = "import json, sys, yaml; json.load(open(sys.argv[1])); yaml.safe_load(open(sys.argv[2]))";

pub fn race(setting: &Setting) -> Result<Vec<Row>> {
    let scene = setting.shared("corpus/house/runs/fable5_medium/scene.json");
    let layout = setting.shared("corpus/house/ph1_practice_layout.yaml");
    let grade =
        |scene: &PathBuf, key: &PathBuf| measure::plumbline(setting.plumbline("grade", scene).arg("--ref").arg(key));
    let theirs =
        setting.peer(|| measure::brief_peer(setting.python()?.args(["-c", LOAD_BOTH]).args([&scene, &layout])))?;
    let street = |nodes| grade(&estate("flawed", nodes, 0.6)?, &estate("good", nodes, 0.0)?);
    Ok(vec![
        Row {
            job: "A model's PH-1 house",
            ours: grade(&scene, &layout)?,
            peer: "Python, only loading the two files",
            theirs,
        },
        Row {
            job: "A flawed, turned scene of 500 nodes, against a right one",
            ours: street(500)?,
            peer: "Plumbline on 5,000 nodes",
            theirs: Some(street(5000)?),
        },
    ])
}

/// Writes a scene of about `size` nodes: copies of an example of the corner house, in rows on the same two levels.
fn estate(example: &str, size: usize, yaw: f64) -> Result<PathBuf> {
    let source: Value =
        serde_json::from_slice(&fs::read(root().join(format!("tasks/examples/corner-house/{example}.json")))?)?;
    let all = source["nodes"].as_object().context("the example has no nodes")?;
    let is_frame = |id: &str| ["site_", "building_", "level_"].iter().any(|kind| id.starts_with(kind));
    let (mut nodes, house): (Map<_, _>, Map<_, _>) = all.clone().into_iter().partition(|(id, _)| is_frame(id));
    nodes["building_main"]["rotation"] = json!([0, yaw, 0]);
    for copy in 0..(size + house.len() / 2) / house.len() {
        let renamed = |id: &str| if is_frame(id) { id.to_owned() } else { format!("{id}-{copy}") };
        let offset = [(copy % 10) as f64 * 14.0, (copy / 10) as f64 * 12.0];
        for (id, node) in &house {
            let mut node = node.clone();
            let on_level = node["parentId"].as_str().is_some_and(is_frame);
            for (key, value) in node.as_object_mut().context("a node is not an object")? {
                match key.as_str() {
                    "id" | "parentId" | "wallId" | "children" => rename(value, &renamed),
                    "start" | "end" | "position" | "polygon" | "holes" if on_level => shift(value, offset),
                    _ => {}
                }
            }
            nodes.insert(renamed(id), node);
        }
    }
    let path = root().join(format!("target/bench/estate-{example}-{size}.json"));
    fs::create_dir_all(path.parent().expect("it is inside target"))?;
    fs::write(&path, json!({"nodes": nodes, "rootNodeIds": source["rootNodeIds"]}).to_string())?;
    Ok(path)
}

/// Renames an id, or each in a list.
fn rename(value: &mut Value, renamed: &impl Fn(&str) -> String) {
    match value {
        Value::String(id) => *id = renamed(id),
        Value::Array(ids) => ids.iter_mut().for_each(|id| rename(id, renamed)),
        _ => {}
    }
}

/// Moves an `[x, z]` or `[x, y, z]` point in plan, or each in a list.
fn shift(value: &mut Value, [dx, dz]: [f64; 2]) {
    match value.as_array_mut().map(Vec::as_mut_slice) {
        Some([x, .., z]) if x.is_number() => {
            [(x, dx), (z, dz)].into_iter().for_each(|(at, by)| *at = json!(at.as_f64().unwrap_or(0.0) + by));
        }
        list => list.into_iter().flatten().for_each(|point| shift(point, [dx, dz])),
    }
}
