//! Grading a house, against a Python process that only loads the same two files.

use anyhow::Result;

use super::measure;
use super::row::Row;
use super::setting::Setting;

/// About all that MARB-A's grader spends its time on.
const LOAD_BOTH: &str = "import json, sys, yaml; json.load(open(sys.argv[1])); yaml.safe_load(open(sys.argv[2]))";

pub fn race(setting: &Setting) -> Result<Vec<Row>> {
    let scene = setting.shared("corpus/house/runs/fable5_medium/scene.json");
    let layout = setting.shared("corpus/house/ph1_practice_layout.yaml");
    let theirs =
        setting.peer(|| measure::brief_peer(setting.python()?.args(["-c", LOAD_BOTH]).args([&scene, &layout])))?;
    let ours = measure::plumbline(setting.plumbline("grade", &scene).arg("--ref").arg(&layout))?;
    Ok(vec![Row { job: "A model's PH-1 house", ours, peer: "Python, only loading the two files", theirs }])
}
