//! Reads what a run says of itself. A run counts even if that is absent or damaged.

use std::path::Path;

use anyhow::{Result, ensure};
use plumbline_report::Lane;
use plumbline_report::board::Status;
use plumbline_report::board::registry::{describe, text};
use serde_json::Value;

use super::names::{BINDINGS, COMPLETION, GENERATION, REQUEST, RUN_LOG};
use super::plan::{Found, Remarks, Work};
use crate::files::{self, Loaded};

/// These files are read before any run is isolated. A log is a page long.
const MAX_LOG_BYTES: u64 = 1 << 20;
/// Twice the longest response that `generate` takes.
const MAX_COMPLETION_BYTES: u64 = 16 << 20;

/// Adds what its own records say, and the `generation.json` in its model's folder.
pub fn read(found: &mut Found, model_folder: Option<&Path>, remarks: &mut Remarks) {
    let (folder, origin) = (found.planned.folder().to_owned(), found.planned.run.origin.clone());
    let has = |file: &str| folder.join(file).symlink_metadata().is_ok();
    let mut lenient = |folder: &Path, name: &str| {
        record(folder, name).unwrap_or_else(|error| {
            remarks.note(&origin, format!("counted without its {name}: {:.200}", error.root_cause().to_string()));
            Value::Null
        })
    };
    let log = lenient(&folder, RUN_LOG);
    found.logged_task = text(&log, &["/task", "/benchmark_id"]);
    let is_object = found.lane == Some(Lane::Object);
    found.planned.has_bindings = is_object && !found.planned.shares_folder && has(BINDINGS);
    match model_folder.filter(|_| is_object || (found.lane.is_none() && !has(RUN_LOG))) {
        Some(model) => from_attempt(found, &lenient(model, GENERATION), &lenient(&folder, COMPLETION), has(REQUEST)),
        None => from_log(found, &log),
    }
    if let Some(cell) = text(&log, &["/cell"]).filter(|cell| *cell != found.planned.run.cell) {
        remarks.note(&origin, format!("its log names the cell {cell:.80}, and only its folder's name counts"));
    }
}

/// Null if there is no such file.
fn record(folder: &Path, name: &str) -> Result<Value> {
    let path = folder.join(name);
    if path.symlink_metadata().is_err() {
        return Ok(Value::Null);
    }
    files::own_file(&path, folder)?;
    let limit = if name == COMPLETION { MAX_COMPLETION_BYTES } else { MAX_LOG_BYTES };
    ensure!(path.metadata()?.len() <= limit, "it is larger than {} MiB", limit >> 20);
    let file = Loaded::read(&path)?;
    ensure!(![&b"\x1f\x8b"[..], b"PK\x03\x04"].iter().any(|mark| file.bytes.starts_with(mark)), "it is compressed");
    Ok(if name == RUN_LOG { file.input().yaml()? } else { serde_json::from_str(&file.input().text()?)? })
}

fn from_log(found: &mut Found, log: &Value) {
    let run = &mut found.planned.run;
    describe(run, log);
    let status = text(log, &["/status"]).unwrap_or_default().to_ascii_lowercase().replace(['_', ' '], "-");
    if matches!(found.planned.work, Work::Nothing) && (status.starts_with("no-reply") || status.starts_with("provider"))
    {
        (run.status, run.reason) = (Status::NoReply, text(log, &["/reason", "/status"]));
    }
}

/// An attempt in 3JSBench's layout, with its rule for what is no reply.
fn from_attempt(found: &mut Found, generation: &Value, completion: &Value, has_request: bool) {
    let (run, work) = (&mut found.planned.run, &mut found.planned.work);
    describe(run, completion);
    run.terms.prompt_sha256 = text(generation, &["/promptSha256"]);
    run.details.extend(text(generation, &["/model"]).map(|model| ("Model".to_owned(), model)));
    let calls = completion["calls"].as_array().into_iter().flatten();
    let durations = calls.filter_map(|call| call["durationMs"].as_f64().filter(|time| (0.0..1e15).contains(time)));
    run.values.extend(durations.reduce(|sum, call| sum + call).map(|time| ("minutes".to_owned(), time / 60_000.0)));

    let is_an_answer = |reason: &&str| *reason == "empty-output" || reason.starts_with("incomplete-output:");
    let is_absent = matches!(work, Work::Nothing);
    let unfinished = (is_absent && has_request && !completion.is_object()).then_some("unfinished");
    if let Some(reason) = completion["reason"].as_str().filter(|reason| !is_an_answer(reason)).or(unfinished) {
        (*work, run.status, run.reason) = (Work::Nothing, Status::NoReply, Some(reason.to_owned()));
    } else if is_absent && completion.is_object() {
        *work = Work::Reply;
    }
}
