//! Grading the gantry on the site, against the time that Open CASCADE as WebAssembly takes to open one file.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::Value;

use super::measure::Cost;
use super::row::Row;
use super::setting::Setting;
use crate::process::{Run, command};
use crate::{build, tools};

pub fn race(setting: &Setting) -> Result<Vec<Row>> {
    build::site()?;
    let files = setting.gantry()?;
    let ours = on_site(&files)?;
    let theirs = setting.peer(|| {
        let mut node = setting.node_with("occt-import-js@0.0.23")?;
        seconds(
            &node.arg(setting.shared("peers/occt_wasm_time.mjs")).arg(&files[0]).read()?,
            "/first_read_seconds/wall",
        )
    })?;
    let job = "Gantry in Chromium, from choosing the file to the verdict";
    Ok(vec![Row { job, ours, peer: "occt-import-js, opening one file", theirs }])
}

/// The time from choosing a submission to seeing its verdict. A reference may follow it in `files`.
pub fn on_site(files: &[PathBuf]) -> Result<Cost> {
    let mut visit = command("node web/bench/site.js");
    visit.args(files).env("CHROMIUM", tools::chromium()?);
    Cost::typical(|| seconds(&visit.read()?, "/seconds"))
}

/// A time in the JSON on the last line printed.
fn seconds(printed: &str, pointer: &str) -> Result<Cost> {
    let result: Value = serde_json::from_str(printed.lines().last().unwrap_or_default())?;
    result.pointer(pointer).and_then(Value::as_f64).map(Cost::seconds).with_context(|| format!("no time in {result}"))
}
