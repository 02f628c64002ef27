//! Finds runs in a folder: MARB's `<cell>_<seed>/`, 3JSBench's `<model>/<task>/<n>/`, and loose files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use plumbline_core::{Input, has_step_extension};
use plumbline_report::Lane;
use plumbline_report::board::registry::{describe, text};
use plumbline_report::board::{Run, Status};
use serde_json::Value;

use super::{Planned, Work, lane_by_name};
use crate::{files, output};

/// What a run's submission is called, by precedence. Each may be gzipped. Failing these, any STEP file is taken.
const SUBMISSIONS: [&str; 7] =
    ["export.step", "placements.yaml", "placements.json", "scene.json", "run_scene.json", "asset.ts", "asset.glb"];
const RUN_LOG: &str = "run_log.yaml";
const MAX_DEPTH: usize = 5;

/// The names that MARB gives to six cells.
const ALIASES: [(&str, &str); 6] = [
    ("opus48_cadquery", "Opus 4.8 · CadQuery"),
    ("opus48_fusion", "Opus 4.8 · Fusion"),
    ("opus47_cadquery", "Opus 4.7 · CadQuery"),
    ("opus47_fusion", "Opus 4.7 · Fusion"),
    ("codex_cadquery", "GPT-5 Codex · CadQuery"),
    ("codex_fusion", "GPT-5 Codex · Fusion"),
];

struct Search {
    root: PathBuf,
    /// The batch's own output and inputs, which may lie among the runs.
    ignored: Vec<PathBuf>,
}

/// Every run under a folder, in the order of their names.
pub fn discover(folder: &Path, ignored: &[&Path]) -> Result<Vec<Planned>> {
    let ignored = ignored.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let search = Search { root: folder.canonicalize()?, ignored };
    let mut runs = search.runs_in(&search.root, 0)?;
    // JSON and YAML files beside run folders are far more often notes than submissions.
    let takes_any = runs.iter().all(|planned| matches!(planned.work, Work::Nothing));
    let is_loose_run = |path: &PathBuf| path.is_file() && lane_by_name(path).is_some() && (takes_any || is_step(path));
    if !search.is_run(&search.root) {
        runs.extend(search.entries(&search.root)?.into_iter().filter(is_loose_run).map(|path| search.loose(path)));
    }
    set_lanes_of_absent(&mut runs);
    set_bound_cells_apart(&mut runs);
    Ok(runs)
}

impl Search {
    fn entries(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let wanted = |path: &PathBuf| !name(path).starts_with('.') && !["kit", "__MACOSX"].contains(&&*name(path));
        Ok(files::list(folder)?.into_iter().filter(|path| wanted(path) && !self.ignored.contains(path)).collect())
    }

    fn is_run(&self, folder: &Path) -> bool {
        submission(folder).is_some()
            || [RUN_LOG, "completion.json", "request.json"].iter().any(|file| folder.join(file).is_file())
    }

    fn runs_in(&self, folder: &Path, depth: usize) -> Result<Vec<Planned>> {
        let entries = self.entries(folder)?;
        let is_seeded = split_seed(&name(folder)).is_some() || is_number(&name(folder));
        let any_step = entries.iter().find(|path| is_step(path) && path.is_file()).cloned();
        let is_named_as_run = depth == 1 || (depth > 1 && is_seeded);
        if self.is_run(folder) || (is_named_as_run && any_step.is_some()) {
            return Ok(vec![self.run(folder, submission(folder).or(any_step))]);
        }
        let mut runs = Vec::new();
        for inner in entries.iter().filter(|path| depth < MAX_DEPTH && path.is_dir()) {
            runs.extend(self.runs_in(inner, depth + 1)?);
        }
        if runs.is_empty() && depth > 0 && is_seeded {
            runs.push(self.run(folder, None));
        }
        Ok(runs)
    }

    fn origin(&self, path: &Path) -> String {
        let inside = path.strip_prefix(&self.root).ok().filter(|inside| inside.file_name().is_some());
        inside.map_or_else(|| name(path), |inside| inside.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
    }

    fn loose(&self, path: PathBuf) -> Planned {
        let file = name(&path);
        let stem = file.trim_end_matches(".gz").rsplit_once('.').map_or(file.as_str(), |(stem, _)| stem);
        let (cell, seed) = cell_and_seed(stem);
        Planned::new(Run::new(&cell, seed, &file, lane_by_name(&path).unwrap_or(Lane::Assembly)), Some(path))
    }

    fn run(&self, folder: &Path, file: Option<PathBuf>) -> Planned {
        let (own, parent) = (name(folder), folder.parent().unwrap_or(folder));
        let lane = file.as_deref().and_then(lane_by_name);
        let is_attempt = || {
            let has_requests =
                |folder: &PathBuf| folder.join("request.json").exists() || folder.join("asset.ts").exists();
            let is_generated =
                parent.with_file_name("generation.json").is_file() || folder.join("completion.json").is_file();
            !folder.join(RUN_LOG).exists()
                && (is_generated || files::list(parent).is_ok_and(|all| all.iter().any(has_requests)))
        };
        if is_number(&own) && lane.map_or_else(is_attempt, |lane| lane == Lane::Object) {
            return self.attempt(folder, file);
        }
        let (cell, seed) = match split_seed(&own) {
            Some(("run" | "seed", seed)) => (name(parent), seed),
            Some((cell, seed)) => (cell.to_owned(), seed),
            None if is_number(&own) => (name(parent), own.as_str()),
            None => (own.clone(), "1"),
        };
        let log = run_log(&folder.join(RUN_LOG));
        let cell = text(&log, &["/cell"]).unwrap_or_else(|| cell_name(&cell));
        let mut run = Run::new(&cell, seed, &self.origin(folder), lane.unwrap_or(Lane::Assembly));
        describe(&mut run, &log);
        let status = text(&log, &["/status"]).unwrap_or_default().to_ascii_lowercase().replace(['_', ' '], "-");
        if file.is_none() && (status.starts_with("no-reply") || status.starts_with("provider")) {
            (run.status, run.reason) = (Status::NoReply, text(&log, &["/reason", "/status"]));
        }
        Planned { task: text(&log, &["/task", "/benchmark_id"]), bindings: bindings(folder), ..Planned::new(run, file) }
    }

    /// An attempt in 3JSBench's layout.
    fn attempt(&self, folder: &Path, file: Option<PathBuf>) -> Planned {
        let task = folder.parent().unwrap_or(folder);
        let model = task.parent().unwrap_or(task);
        let (generation, reply) = (optional_json(&model.join("generation.json")), folder.join("completion.json"));
        let mut run = Run::new(&name(model), &name(folder), &self.origin(folder), Lane::Object);
        let completion = optional_json(&reply);
        describe(&mut run, &completion);
        run.terms.prompt_sha256 = text(&generation, &["/promptSha256"]);
        run.details.extend(text(&generation, &["/model"]).map(|model| ("Model".to_owned(), model)));
        let calls = completion["calls"].as_array().into_iter().flatten();
        let milliseconds = calls.filter_map(|call| call["durationMs"].as_f64()).reduce(|sum, call| sum + call);
        run.values.extend(milliseconds.map(|time| ("minutes".to_owned(), time / 60_000.0)));

        let mut planned = Planned { task: Some(name(task)), bindings: bindings(folder), ..Planned::new(run, file) };
        let reason = completion["reason"].as_str();
        let is_an_answer =
            reason.is_none_or(|reason| reason == "empty-output" || reason.starts_with("incomplete-output:"));
        let no_reply = match (&planned.work, completion.is_object()) {
            (_, true) if !is_an_answer => reason,
            (Work::Nothing, true) => {
                planned.work = Work::Reply(reply);
                None
            }
            (Work::Nothing, false) if folder.join("request.json").exists() => Some("unfinished"),
            _ => None,
        };
        if let Some(reason) = no_reply {
            (planned.work, planned.run.status, planned.run.reason) =
                (Work::Nothing, Status::NoReply, Some(reason.to_owned()));
        }
        planned
    }
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn is_step(path: &Path) -> bool {
    has_step_extension(&name(path))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The cell and the seed of a name that ends in `_<digits>` or `_seed<digits>`.
fn split_seed(name: &str) -> Option<(&str, &str)> {
    let (cell, seed) = name.rsplit_once('_')?;
    Some((cell, seed.strip_prefix("seed").unwrap_or(seed))).filter(|(_, seed)| is_number(seed))
}

/// The cell and the seed that a file's name stands for.
pub fn cell_and_seed(stem: &str) -> (String, &str) {
    split_seed(stem).map_or((stem.to_owned(), "1"), |(cell, seed)| (cell_name(cell), seed))
}

fn cell_name(folder: &str) -> String {
    ALIASES
        .iter()
        .find(|(known, _)| *known == folder)
        .map_or_else(|| folder.replace('_', " · "), |(_, name)| name.to_string())
}

fn submission(folder: &Path) -> Option<PathBuf> {
    let names = SUBMISSIONS.iter().flat_map(|name| [name.to_string(), format!("{name}.gz")]);
    names.map(|name| folder.join(name)).find(|path| path.is_file())
}

fn bindings(folder: &Path) -> Option<PathBuf> {
    Some(folder.join("bindings.json")).filter(|path| path.is_file())
}

fn run_log(path: &Path) -> Value {
    lenient(path, |path| Ok(Input { name: &path.to_string_lossy(), bytes: &std::fs::read(path)? }.yaml()?))
}

fn optional_json(path: &Path) -> Value {
    lenient(path, files::json)
}

/// A run counts even if what describes it is absent or damaged.
fn lenient(path: &Path, read: impl Fn(&Path) -> Result<Value>) -> Value {
    let value = path.is_file().then(|| read(path)).transpose();
    value
        .inspect_err(|error| output::warn(&format!("{error:#}; the run counts without it")))
        .ok()
        .flatten()
        .unwrap_or_default()
}

/// A folder with no submission does not show its lane, so it takes that of its cell, or else of the batch.
fn set_lanes_of_absent(runs: &mut [Planned]) {
    let is_absent = |planned: &Planned| matches!(planned.work, Work::Nothing) && planned.run.terms.lane != Lane::Object;
    let present = runs.iter().filter(|planned| !is_absent(planned));
    let lanes: BTreeSet<_> = present.map(|planned| (planned.run.cell.clone(), planned.run.terms.lane)).collect();
    for planned in runs.iter_mut().filter(|planned| is_absent(planned)) {
        let like = lanes.iter().find(|(cell, _)| *cell == planned.run.cell).or(lanes.first());
        planned.run.terms.lane = like.map_or(Lane::Assembly, |(_, lane)| *lane);
    }
}

/// Parts that a bindings file names are found more surely than by the source, so the two are not compared.
fn set_bound_cells_apart(runs: &mut [Planned]) {
    let bound: BTreeSet<_> = runs.iter().filter(|it| it.bindings.is_some()).map(|it| it.run.cell.clone()).collect();
    for planned in runs.iter_mut().filter(|planned| bound.contains(&planned.run.cell)) {
        planned.run.terms.conditions.push("bindings files".to_owned());
    }
}
