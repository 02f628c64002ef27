//! Grading real STEP files, each against itself, beside the time that Open CASCADE takes only to load it.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::measure;
use super::row::{Row, median_and_worst};
use super::setting::Setting;

/// A smaller file measures little but the start of a process.
const LEAST_BYTES: u64 = 100_000;

pub fn race(setting: &Setting) -> Result<Vec<Row>> {
    let mut files: Vec<PathBuf> = match &setting.step_files {
        Some(folder) => fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?,
        None => setting.step_corpus(|solids| solids > 0)?,
    };
    files.retain(|file| file.metadata().is_ok_and(|file| file.len() >= LEAST_BYTES));
    ensure!(!files.is_empty(), "there is no STEP file of {LEAST_BYTES} bytes or more");
    let (loads, mut costs) = (setting.load_times(&files)?, Vec::new());
    for (index, file) in files.iter().enumerate() {
        let ours = measure::plumbline(setting.plumbline("grade", file).arg("--ref").arg(file))?;
        costs.push((ours, loads.as_ref().map(|loads| loads[index])));
    }
    let jobs = ["A real file against itself, the median ratio", "A real file against itself, the worst ratio"];
    Ok(median_and_worst(jobs, "Open CASCADE, loading only", costs).into())
}
