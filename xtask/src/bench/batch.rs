//! Batches against single grades and smaller batches, and a board of 10,000 runs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::measure::{self, Cost};
use super::row::Row;
use super::setting::Setting;
use crate::process::{Run, root};

const GANTRY_RUNS: usize = 12;

pub fn race(setting: &Setting) -> Result<Vec<Row>> {
    let work = root().join("target/bench/batch");
    remove(&work)?;
    let [frontier, reference] = setting.gantry()?;
    let against = |mut command: Command| {
        command.arg("--ref").arg(&reference).arg("--kit").arg(setting.shared("corpus/assembly/kit"));
        command
    };
    let gantries =
        lay_out(&work.join("gantries"), GANTRY_RUNS, |run| (format!("model_{run}/export.step"), frontier.clone()))?;
    let in_batch = Cost::typical(|| afresh(&work, against(setting.subcommand("batch", &gantries))))?;
    let alone = measure::plumbline(&against(setting.plumbline("grade", &frontier)))?;

    let tasks = plumbline_tasks::object_briefs();
    let attempt = |run: usize| {
        let (task, _) = tasks[run % tasks.len()];
        let folder = format!("model{}/{task}/{}", run / tasks.len() / 3, run / tasks.len() % 3 + 1);
        (folder + "/asset.ts", root().join(format!("tasks/objects/{task}/reference.ts")))
    };
    let (many, few) = (lay_out(&work.join("300"), 300, attempt)?, lay_out(&work.join("60"), 60, attempt)?);
    let objects = afresh(&work, setting.subcommand("batch", &many))?;
    let mut serial = setting.subcommand("batch", &many);
    serial.args(["--jobs", "1"]);

    let row = |job, ours, peer, theirs| Row { job, ours, peer, theirs: Some(theirs) };
    Ok(vec![
        row(
            "Gantry, one run of a batch of 12",
            Cost { seconds: in_batch.seconds / GANTRY_RUNS as f64, ..in_batch },
            "A single `grade`",
            alone,
        ),
        row("Batch of 300 objects", objects, "The same with `--jobs 1`", afresh(&work, serial)?),
        row("Batch of 60 objects", afresh(&work, setting.subcommand("batch", &few))?, "Batch of 300", objects),
        board(setting, &work)?,
    ])
}

/// The runs are houses, which are the quickest to grade.
fn board(setting: &Setting, work: &Path) -> Result<Row> {
    let scene = |run: usize| {
        root().join(format!("tasks/examples/corner-house/{}.json", if run % 7 < 3 { "good" } else { "flawed" }))
    };
    let cost = |count: usize| {
        let runs = lay_out(&work.join(format!("{count}")), count, |run| {
            (format!("model{}_{run}/scene.json", run % 50), scene(run))
        })?;
        let graded = work.join(format!("graded-{count}"));
        setting.subcommand("batch", &runs).args(["--task", "corner-house", "--redact", "--out"]).arg(&graded).read()?;
        measure::plumbline(&setting.subcommand("board", &graded))
    };
    Ok(Row {
        job: "Board of 1,000 runs",
        ours: cost(1_000)?,
        peer: "Board of 10,000 runs",
        theirs: Some(cost(10_000)?),
    })
}

/// The cost of a batch that has no earlier output to reuse.
fn afresh(work: &Path, mut batch: Command) -> Result<Cost> {
    let out = work.join("out");
    remove(&out)?;
    measure::peer(batch.arg("--out").arg(&out))
}

/// A folder of runs, given the path and the source of each one's file.
fn lay_out(folder: &Path, count: usize, file: impl Fn(usize) -> (String, PathBuf)) -> Result<PathBuf> {
    for (path, source) in (0..count).map(file) {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().expect("it is inside the folder"))?;
        fs::copy(source, path)?;
    }
    Ok(folder.to_owned())
}

pub fn remove(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(())
}
