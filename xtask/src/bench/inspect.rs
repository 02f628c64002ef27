//! Reading, meshing and measuring real STEP files, against the time that Open CASCADE takes only to load them.

use anyhow::Result;

use super::measure::{self, Cost};
use super::row::Row;
use super::setting::Setting;

pub fn race(setting: &Setting) -> Result<Vec<Row>> {
    let files = setting.step_corpus(|_| true)?;
    let mut ours = Cost::seconds(0.0);
    for file in &files {
        ours = ours.then(measure::plumbline(&setting.plumbline("inspect", file))?);
    }
    let theirs = setting.load_times(&files)?.and_then(|loads| loads.into_iter().reduce(Cost::then));
    Ok(vec![Row { job: "`inspect` on each file of the STEP corpus", ours, peer: "Open CASCADE, loading only", theirs }])
}
