//! Grading a Three.js module with every check, against a Node script that only builds and counts it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{Row, Setting, measure};
use crate::process::{program, root};

const PEER: &str = "Node, only counting";

pub fn race(setting: &Setting) -> Result<Vec<Row>> {
    let asset = |case: &str| setting.shared(&format!("corpus/object/cases/{case}/asset.ts"));
    let grade = |file: PathBuf, task| measure::plumbline(setting.plumbline("grade", file).args(["--task", task]));
    let count = |case| {
        setting.peer(|| {
            setting.node_with("esbuild")?;
            let mut node = setting.node_with("three@0.184.0")?;
            measure::brief_peer(node.arg(setting.shared("peers/three_check.mjs")).arg(asset(case)))
        })
    };
    let (restaurant, brain) = (count("restaurant-good")?, count("brain-good")?);
    let checks_alone = |case, task| grade(snapshot(&asset(case), case)?, task);
    let row = |job, ours, peer, theirs| Row { job, ours, peer, theirs };
    Ok(vec![
        row("A shop front, run and checked", grade(asset("restaurant-good"), "italian-restaurant")?, PEER, restaurant),
        row("190,000 triangles, run and checked", grade(asset("brain-good"), "brain-on-lab-tray")?, PEER, brain),
        row("190,000 triangles, the checks alone", checks_alone("brain-good", "brain-on-lab-tray")?, PEER, brain),
        row(
            "660 cubes, the checks alone",
            checks_alone("dragon-good", "voxel-dragon-bust")?,
            "Node, on the 190,000",
            brain,
        ),
    ])
}

/// Runs a module once, and writes down what the checks see of it.
fn snapshot(asset: &Path, name: &str) -> Result<PathBuf> {
    let plumbline = || -> Command { program(root().join("target/release/plumbline")) };
    let found = String::from_utf8(plumbline().arg("setup").output()?.stdout)?;
    let (_, three) = found.trim().split_once(" is at ").context("`plumbline setup` failed")?;
    let path = root().join(format!("target/bench/{name}.snapshot"));
    fs::create_dir_all(path.parent().expect("it is inside target"))?;
    let status =
        plumbline().args(["sandbox", three]).stdin(File::open(asset)?).stdout(File::create(&path)?).status()?;
    ensure!(status.success(), "{name} did not run");
    Ok(path)
}
