//! What users stored opens whole. `fixtures/1` was written by version 1 of each format, and is never edited.

use std::path::Path;
use std::process::Command;

use plumbline_report::SavedReport;
use plumbline_report::board::{Board, Run};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

const FIXTURES: &str = "tests/fixtures/1";

fn stored(path: &str) -> Value {
    serde_json::from_slice(&std::fs::read(Path::new(FIXTURES).join(path)).unwrap()).unwrap()
}

/// Later versions may add fields, and may lose none.
fn assert_holds(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().for_each(|(key, value)| assert_holds(&now[key], value, &format!("{place}.{key}")));
        }
        (Value::Array(new), Value::Array(old)) if new.len() == old.len() => {
            new.iter().zip(old).for_each(|(now, then)| assert_holds(now, then, place));
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

fn assert_opens_whole<T: DeserializeOwned + Serialize>(path: &str) {
    let opened: T = serde_json::from_value(stored(path)).unwrap();
    assert_holds(&serde_json::to_value(opened).unwrap(), &stored(path), path);
}

fn plumbline(line: &str, more: &[&Path]) -> Vec<u8> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plumbline"));
    command.env("PLUMBLINE_SIGHT", "off");
    let output = command.args(line.split(' ')).args(more).current_dir(FIXTURES).output().unwrap();
    assert_ne!(output.status.code(), Some(2), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn json(line: &str, more: &[&Path]) -> Value {
    serde_json::from_slice(&plumbline(&format!("{line} --format json"), more)).unwrap()
}

#[test]
fn reports_and_boards_lose_nothing() {
    for name in ["assembly", "house", "object", "redacted"] {
        assert_opens_whole::<SavedReport>(&format!("reports/{name}.json"));
    }
    assert_opens_whole::<Board>("board.json");
}

#[test]
fn a_batch_s_output_still_gives_its_board() {
    for run in std::fs::read_dir(Path::new(FIXTURES).join("graded/runs")).unwrap() {
        assert_opens_whole::<Run>(&format!("graded/runs/{}/run.json", run.unwrap().file_name().display()));
    }
    assert_holds(&json("board graded", &[]), &stored("board.json"), "board");
}

#[test]
fn generated_runs_are_still_graded_with_their_logs() {
    let out = tempfile::tempdir().unwrap();
    plumbline("batch runs --out", &[out.path()]);
    let facts = |board: &Value| -> Vec<Value> {
        let rows = board["cohorts"].as_array().unwrap().iter().flat_map(|cohort| cohort["rows"].as_array().unwrap());
        rows.flat_map(|row| [&row["cell"], &row["n"], &row["loaded"], &row["stats"]["tokens"]]).cloned().collect()
    };
    assert_eq!(facts(&json("board", &[out.path()])), facts(&stored("board.json")));
}

#[test]
fn tasks_and_bindings_still_decide_a_grade() {
    for (lane, line) in [
        ("assembly", "tasks/assembly/built.step.gz --task tasks/assembly --ref key.step.gz"),
        ("house", "runs/house/m_1/scene.json --task tasks/house"),
        ("object", "runs/object/organ-pipes/1/asset.ts --task tasks/object --bindings bindings.json"),
    ] {
        let (now, then) = (json(&format!("grade {line}"), &[]), stored(&format!("reports/{lane}.json")));
        for key in ["task", "reference", "bindings"] {
            assert_eq!(now["inputs"][key], then["inputs"][key], "{lane}");
        }
        for check in then["checks"].as_array().unwrap() {
            let same = |it: &&Value| it["id"] == check["id"];
            assert_eq!(now["checks"].as_array().unwrap().iter().find(same).unwrap()["verdict"], check["verdict"]);
        }
    }
}

#[test]
fn a_house_s_structure_and_requirements_open_whole() {
    assert_opens_whole::<SavedReport>("../2/reports/house.json");
    let now = json("grade ../2/tasks/house-brief/flawed.json --task ../2/tasks/house-brief", &[]);
    assert_eq!(now["metrics"]["requirements"], stored("../2/reports/house.json")["metrics"]["requirements"]);
}

#[test]
fn a_suite_and_an_agent_s_run_still_open() {
    let out = tempfile::tempdir().unwrap();
    let plan = String::from_utf8(plumbline("run ../2/suite.yaml --dry-run --out", &[out.path()])).unwrap();
    assert_eq!(plan.matches("2 of 2 attempts to begin").count(), 4, "{plan}");

    plumbline("batch ../2/runs/agent --out", &[out.path()]);
    let cohort = json("board", &[out.path()])["cohorts"][0].take();
    assert_eq!(cohort["terms"]["prompt_variant"], "plumbline, MCP editor, 100 turns, 60 min");
    let row = &cohort["rows"][0];
    assert_eq!((&row["loaded"], &row["stats"]["cost_usd"]["mean"]), (&1.into(), &0.75.into()));
}

#[test]
fn an_assembly_s_causes_fixes_and_requirements_open_whole() {
    assert_opens_whole::<SavedReport>("../2/reports/assembly.json");
    let now = json("grade tasks/assembly/built.step.gz --task ../2/tasks/assembly-rules --ref key.step.gz", &[]);
    assert_eq!(now["checks"], stored("../2/reports/assembly.json")["checks"]);
}

#[test]
fn a_baseline_of_the_earlier_method_is_refused_with_the_way_to_renew_it() {
    let line = "grade runs/house/m_1/scene.json --task tasks/house --baseline reports/house.json";
    let output =
        Command::new(env!("CARGO_BIN_EXE_plumbline")).args(line.split(' ')).current_dir(FIXTURES).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(message.contains("scoring version 1.0") && message.contains("--json"), "{message}");
}
