//! The results that the site ships with: MARB's published figures, and baselines that are graded here and now.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use fastrand::Rng;
use plumbline_tasks::prism::{Placed, Pose};
use plumbline_tasks::{practice, step};
use serde_json::{Map, Value, json};

use crate::process::{Run, command, program, root};

/// Set once the tests have built the program. Their dependencies have more features, so a plain build would start anew.
pub const PROGRAM_IS_BUILT: &str = "PLUMBLINE_PROGRAM_IS_BUILT";

const HOUSES: [&str; 2] = ["corner-house", "ph1-practice"];
/// The runs that came by pull request.
const SUBMISSIONS: &str = "submissions";
const SEEDS: u64 = 5;
const CUBE: &str = "import * as THREE from \"three\";\n\nexport default () =>\n  \
    new THREE.Group().add(new THREE.Mesh(new THREE.BoxGeometry().translate(0, 0.5, 0), new THREE.MeshStandardMaterial()));\n";

/// A way to answer that takes no skill. Each shows what a score is worth.
#[derive(Clone, Copy)]
enum Baseline {
    Reference,
    Heap,
    Random,
    Half,
    Thrice,
}

const BASELINES: [(Baseline, &str, u64); 5] = [
    (Baseline::Reference, "the reference", 1),
    (Baseline::Heap, "a heap", 1),
    (Baseline::Random, "random placement", SEEDS),
    (Baseline::Half, "half the parts", SEEDS),
    (Baseline::Thrice, "every part three times", 1),
];

pub fn build_program() -> Result<()> {
    if std::env::var_os(PROGRAM_IS_BUILT).is_some() { Ok(()) } else { command("cargo build --locked").run() }
}

/// A subcommand of the program that [`build_program`] builds.
pub fn plumbline(subcommand: &str) -> Command {
    let mut plumbline = program(root().join("target/debug/plumbline"));
    // The results are the same whether or not this machine has the vision model.
    plumbline.arg(subcommand).env("PLUMBLINE_THREE", root()).env("PLUMBLINE_SIGHT", "off");
    plumbline
}

/// Adds `results/` to a built site.
pub fn write(site: &Path) -> Result<()> {
    build_program()?;
    let work = root().join("target/baselines");
    if work.exists() {
        fs::remove_dir_all(&work)?;
    }
    for (baseline, name, seeds) in BASELINES {
        for seed in 1..=seeds {
            let file = |task: &str, file: &str| work.join(format!("runs/{task}/Baseline_{name}_{seed}/{file}"));
            put(&file("practice", "export.step"), &assembly(baseline, Rng::with_seed(seed)))?;
            for task in HOUSES {
                put(&file(task, "scene.json"), &house(task, baseline, Rng::with_seed(seed))?)?;
            }
        }
    }
    for (task, _) in plumbline_tasks::object_briefs() {
        let file = |name: &str| work.join(format!("runs/objects/Baseline · {name}/{task}/1/asset.ts"));
        put(&file("the reference"), &fs::read_to_string(format!("tasks/objects/{task}/reference.ts"))?)?;
        put(&file("a plain cube"), CUBE)?;
    }

    let (graded, batch) = (work.join("graded"), |folder: &str| work.join("runs").join(folder));
    for task in HOUSES.into_iter().chain(["practice"]) {
        plumbline("batch").arg(batch(task)).args(["--task", task, "--out"]).arg(&graded).run()?;
    }
    plumbline("batch").arg(batch("objects")).arg("--out").arg(&graded).run()?;
    if root().join(SUBMISSIONS).exists() {
        plumbline("batch").args([SUBMISSIONS, "--out"]).arg(&graded).run()?;
    }
    let sources = ["web/published", "--settings", "web/published/site.yaml", "--dist"];
    plumbline("board").arg(&graded).args(sources).arg(site).arg("--site").arg(site).read().map(drop)
}

fn put(path: &Path, text: &str) -> Result<()> {
    fs::create_dir_all(path.parent().expect("it is inside target"))?;
    Ok(fs::write(path, text)?)
}

fn assembly(baseline: Baseline, mut random: Rng) -> String {
    let mut parts = practice::winch();
    let mut place = |part: &mut Placed| part.pose = Pose::at([200.0, 130.0, 140.0].map(|side| side * random.f64()));
    match baseline {
        Baseline::Reference => {}
        Baseline::Heap => parts.iter_mut().for_each(|part| part.pose = Pose::at([0.0; 3])),
        Baseline::Random => parts.iter_mut().for_each(&mut place),
        Baseline::Half => {
            random.shuffle(&mut parts);
            parts.truncate(parts.len() / 2);
        }
        Baseline::Thrice => parts = [&parts[..]; 3].concat(),
    }
    step::write("winch", &parts, step::Export::default())
}

/// A house's parts are its walls and its furniture. Doors and windows go where their walls go.
fn house(task: &str, baseline: Baseline, mut random: Rng) -> Result<String> {
    let mut scene: Value = serde_json::from_str(&fs::read_to_string(format!("tasks/examples/{task}/good.json"))?)?;
    let nodes = scene["nodes"].as_object_mut().context("the example has no nodes")?;
    let is_part = |(_, node): &(&String, &Value)| node["type"] == "wall" || node["type"] == "item";
    let mut parts: Vec<String> = nodes.iter().filter(is_part).map(|(id, _)| id.clone()).collect();
    match baseline {
        Baseline::Reference => {}
        Baseline::Heap => parts.iter().for_each(|id| move_to(&mut nodes[id], [0.0; 2])),
        Baseline::Random => {
            parts.iter().for_each(|id| move_to(&mut nodes[id], [9.0, 7.0].map(|side| side * random.f64())))
        }
        Baseline::Half => {
            random.shuffle(&mut parts);
            let gone = &parts[parts.len() / 2..];
            nodes.retain(|id, node| !gone.iter().any(|part| part == id || node["parentId"] == **part));
        }
        Baseline::Thrice => {
            for (id, copy) in parts.iter().flat_map(|id| [2, 3].map(|count| (id, format!("{id}-copy{count}")))) {
                let mut node = nodes[id].clone();
                node["id"] = json!(copy);
                nodes.insert(copy, node);
            }
        }
    }
    list_children(nodes);
    Ok(scene.to_string())
}

/// Moves an item, or the start of a wall, in plan.
fn move_to(node: &mut Value, [x, z]: [f64; 2]) {
    if node["type"] == "wall" {
        let span =
            [0, 1].map(|axis| node["end"][axis].as_f64().unwrap_or(0.0) - node["start"][axis].as_f64().unwrap_or(0.0));
        (node["start"], node["end"]) = (json!([x, z]), json!([x + span[0], z + span[1]]));
    } else {
        (node["position"][0], node["position"][2]) = (json!(x), json!(z));
    }
}

/// Makes each node's `children` agree with the others' `parentId`.
fn list_children(nodes: &mut Map<String, Value>) {
    let parents: Vec<_> = nodes.iter().map(|(id, node)| (id.clone(), node["parentId"].clone())).collect();
    for (id, node) in nodes.iter_mut().filter(|(_, node)| node["children"].is_array()) {
        node["children"] = parents.iter().filter(|(_, parent)| parent == id).map(|(child, _)| child.as_str()).collect();
    }
}
