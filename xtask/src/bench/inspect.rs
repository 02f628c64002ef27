//! Reading, meshing and measuring real STEP files, against the time that Open CASCADE takes only to load them.

use std::fs;

use anyhow::{Context, Result};
use serde_json::{Map, Value};

use super::measure;
use super::measure::Cost;
use super::row::Row;
use super::setting::Setting;
use crate::process::Run;

/// Sums the peer's own `load_seconds` in one process, without the measuring that it would go on to do.
const LOAD_ALL: &str = "import sys; sys.path.insert(0, sys.argv[1]); from occt_inspect import load; \
                        print(sum(load(path)[1] for path in sys.argv[2:]))";

pub fn race(setting: &Setting) -> Result<Vec<Row>> {
    let index: Map<String, Value> = serde_json::from_slice(&fs::read(setting.shared("corpus/step/index.json"))?)?;
    let files: Vec<_> =
        index.keys().map(|name| setting.unzipped(&format!("corpus/step/{name}.step"))).collect::<Result<_>>()?;
    let mut ours = Cost::seconds(0.0);
    for file in &files {
        ours = ours.then(measure::plumbline(&setting.plumbline("inspect", file))?);
    }
    let theirs = setting.peer(|| {
        let printed =
            setting.python()?.args(["-B", "-c", LOAD_ALL]).arg(setting.shared("peers")).args(&files).read()?;
        // Open CASCADE prints its warnings first.
        Ok(Cost::seconds(printed.lines().last().context("the peer printed nothing")?.parse()?))
    })?;
    Ok(vec![Row { job: "`inspect` on each file of the STEP corpus", ours, peer: "Open CASCADE, loading only", theirs }])
}
