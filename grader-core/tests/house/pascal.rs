//! Our geometry against Pascal's.
//!
//! `pascal.json` has small scenes, and figures in metres that Pascal's own code (commit 8f16218) gave for them: its
//! loader, its stair and opening systems, its slab election, and its meshes of roofs, stairs and slabs.

use plumbline_core::geometry::{Aabb, Mesh, Vec3};
use serde_json::{Value, json};

use crate::grade_text;
use crate::scene::number;

/// How near our figures must be, in metres.
fn tolerance(scene: &str, figure: &str) -> f64 {
    match figure {
        // The boards along a Dutch roof's gablets stand proud of it, and are not modelled.
        "bounds" | "boards" if scene.contains("dutch") => 0.25,
        // Where the eaves fall below a roof's base, Pascal loses the deck under the shingles, and we keep it.
        "bounds" if scene.contains("no walls") => 0.15,
        // For three shapes, it then leaves stray faces of the deck over the shingles.
        "tops" if ["shed", "mansard", "dutch"].iter().any(|it| scene.contains(&format!("{it} roof with no walls"))) => {
            0.15
        }
        // A round stair's treads are drawn with straight edges.
        "bounds" if scene.contains("curved") || scene.contains("spiral") => 0.03,
        _ => 0.005,
    }
}

/// The highest point of a mesh over a point of the plan.
fn top(mesh: &Mesh, x: f64, z: f64) -> Option<f64> {
    let height = |corners: &[u32; 3]| {
        let [a, b, c] = corners.map(|corner| mesh.vertices[corner as usize]);
        let weight = |p: Vec3, q: Vec3| (p.x - x) * (q.z - z) - (p.z - z) * (q.x - x);
        let weights = Vec3::new(weight(b, c), weight(c, a), weight(a, b));
        let weights = Some(weights / weights.sum()).filter(|it| weights.sum().abs() > 1e-9 && it.min() >= 0.0)?;
        Some(weights.dot(&Vec3::new(a.y, b.y, c.y)))
    };
    mesh.triangles.iter().filter_map(height).reduce(f64::max)
}

#[test]
fn every_modelled_kind_of_node_is_where_pascal_draws_it() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("pascal.json")).unwrap();
    let (mut misses, mut compared) = (Vec::new(), 0);
    for case in &cases {
        let name = case["name"].as_str().unwrap();
        let scene = grade_text(json!({"nodes": case["nodes"]}).to_string().as_bytes(), None, None).unwrap().submission;
        for (id, figures) in case["figures"].as_object().unwrap() {
            let part = scene.parts.iter().find(|part| part.name.ends_with(&format!("`{id}`"))).unwrap();
            let mut mesh = scene.shapes[part.shape].mesh().clone();
            mesh.vertices.iter_mut().for_each(|vertex| *vertex = part.placement.apply(vertex) / 1000.0);
            let bounds = Aabb::around(mesh.vertices.iter().copied());
            for (figure, theirs) in figures.as_object().unwrap() {
                let list = || theirs.as_array().unwrap().iter();
                let pairs: Vec<(Option<f64>, Option<f64>)> = match figure.as_str() {
                    "bounds" => bounds.to_array().into_iter().map(Some).zip(list().map(Value::as_f64)).collect(),
                    "centre" => bounds.centre().iter().copied().map(Some).zip(list().map(Value::as_f64)).collect(),
                    "tops" | "boards" => {
                        list().map(|it| (top(&mesh, number(&it[0]), number(&it[1])), it[2].as_f64())).collect()
                    }
                    "top" => vec![(Some(bounds.max.y), theirs.as_f64())],
                    "bottom" => vec![(Some(bounds.min.y), theirs.as_f64())],
                    "volume" => vec![(Some(mesh.mass().volume / number(theirs)), Some(1.0))],
                    other => panic!("{other} is no figure"),
                };
                compared += pairs.len();
                let agree = |pair: &(Option<f64>, Option<f64>)| match *pair {
                    (Some(ours), Some(theirs)) => (ours - theirs).abs() <= tolerance(name, figure),
                    (ours, theirs) => ours == theirs,
                };
                misses.extend(
                    pairs
                        .iter()
                        .enumerate()
                        .filter(|(_, pair)| !agree(pair))
                        .map(|miss| format!("{name}: {id} {figure} {miss:.3?}")),
                );
            }
        }
    }
    assert!(misses.is_empty() && compared > 700, "of {compared}:\n{}", misses.join("\n"));
}
