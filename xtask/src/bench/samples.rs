//! Inputs of any size, written under `target/bench`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use fastrand::Rng;
use plumbline_tasks::frame::frame;
use plumbline_tasks::prism::{Contour, Placed, Pose, Prism};
use plumbline_tasks::step::{self, Export};
use serde_json::{Map, Value, json};

use crate::process::root;

/// A turn about no axis of the world, and a shift.
const ASKEW: Pose =
    Pose { origin: [700.0, -300.0, 90.0], z: [2.0 / 7.0, 3.0 / 7.0, 6.0 / 7.0], x: [3.0 / 7.0, -6.0 / 7.0, 2.0 / 7.0] };

fn saved(name: &str, text: &str) -> Result<PathBuf> {
    let path = root().join("target/bench").join(name);
    fs::create_dir_all(path.parent().expect("it is inside target"))?;
    fs::write(&path, text)?;
    Ok(path)
}

/// Writes parts as a STEP file.
pub fn assembly(name: &str, parts: &[Placed]) -> Result<PathBuf> {
    saved(&format!("{name}-{}.step", parts.len()), &step::write(name, parts, Export::default()))
}

/// Different frames of 100 parts each, in rows.
pub fn yard(parts: usize) -> Vec<Placed> {
    let mut dice = Rng::with_seed(1);
    let one = |index: usize| {
        let plot = Pose::at([(index % 10) as f64 * 2000.0, (index / 10) as f64 * 1600.0, 0.0]);
        frame(100, &mut |sides| dice.usize(..sides)).into_iter().map(move |part| moved(&part, &plot))
    };
    (0..parts / 100).flat_map(one).collect()
}

/// Equal screws in the holes of equal plates, which lie edge to edge.
pub fn screws(parts: usize) -> Vec<Placed> {
    let holes: Vec<[f64; 2]> =
        (0..49).map(|hole| [hole % 7, hole / 7].map(|step| f64::from(step - 3) * 20.0)).collect();
    let plate = Prism::new("plate", Contour::rectangle(140.0, 140.0), 8.0).drilled(5.0, &holes);
    let screws =
        holes.iter().map(|&[x, y]| Placed { prism: Prism::rod("screw", 5.0, 16.0), pose: Pose::at([x, y, 0.0]) });
    let tile: Vec<Placed> = screws.chain([Placed { prism: plate, pose: Pose::at([0.0; 3]) }]).collect();
    let one = |index: usize| {
        let plot = Pose::at([(index % 10) as f64 * 140.0, (index / 10) as f64 * 140.0, 0.0]);
        tile.iter().map(move |part| moved(part, &plot))
    };
    (0..parts / tile.len()).flat_map(one).collect()
}

/// The same parts in another order and frame, with 3% of them up to 30 mm out of place along each axis.
pub fn flawed(parts: &[Placed]) -> Vec<Placed> {
    let mut dice = Rng::with_seed(2);
    let slip = |part: &Placed| {
        let reach = if dice.f64() < 0.03 { 60.0 } else { 0.0 };
        moved(part, &ASKEW.after(&Pose::at([0; 3].map(|_| (dice.f64() - 0.5) * reach))))
    };
    let mut parts: Vec<Placed> = parts.iter().map(slip).collect();
    dice.shuffle(&mut parts);
    parts
}

/// The same parts, all at the origin.
pub fn heap(parts: &[Placed]) -> Vec<Placed> {
    parts.iter().map(|part| Placed { prism: part.prism.clone(), pose: Pose::at([0.0; 3]) }).collect()
}

fn moved(part: &Placed, motion: &Pose) -> Placed {
    Placed { prism: part.prism.clone(), pose: motion.after(&part.pose) }
}

/// Writes a Three.js module of so many meshes: posts in rows, each with a ball of 120 triangles on it.
pub fn bollards(meshes: usize) -> Result<PathBuf> {
    let text = format!(
        "import * as THREE from 'three';
        export default function build() {{
          const all = new THREE.Group(), look = new THREE.MeshStandardMaterial();
          for (let index = 0; index < {meshes} / 2; index++) {{
            const post = new THREE.Mesh(new THREE.CylinderGeometry(0.1, 0.12, 1, 16), look);
            const ball = new THREE.Mesh(new THREE.SphereGeometry(0.15, 12, 6), look);
            post.position.set(index % 20, 0.5, Math.floor(index / 20));
            ball.position.y = 0.6;
            all.add(post.add(ball));
          }}
          return all;
        }}"
    );
    saved(&format!("bollards-{meshes}.ts"), &text)
}

/// Writes a scene of about `size` nodes: copies of an example of the corner house, in rows on the same two levels.
pub fn estate(example: &str, size: usize, yaw: f64) -> Result<PathBuf> {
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
            if let Some(level) = node["parentId"].as_str().filter(|_| on_level) {
                nodes[level]["children"].as_array_mut().context("a level has no children")?.push(json!(renamed(id)));
            }
            nodes.insert(renamed(id), node);
        }
    }
    saved(
        &format!("estate-{example}-{size}.json"),
        &json!({"nodes": nodes, "rootNodeIds": source["rootNodeIds"]}).to_string(),
    )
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
