//! The built-in tasks: the suite's references, a plain box, and the labelled trial.

use std::collections::BTreeMap;

use plumbline_core::{Input, Request};
use plumbline_report::{Lane, Verdict};
use rayon::prelude::*;

use crate::{grade_file, module, plumbline, repository, stderr};

#[test]
fn each_brief_of_the_suite_has_a_reference_that_passes() {
    let briefs = plumbline_tasks::object_briefs();
    assert_eq!(briefs.len(), 20);
    briefs.par_iter().for_each(|(name, _)| {
        let report = grade_file(&repository().join(format!("tasks/objects/{name}/reference.ts")), &["--task", name]);
        assert_eq!(report.verdict, Verdict::Pass, "{name}: {:?}", report.findings);
    });
}

#[test]
fn the_suite_uses_every_kind_of_check() {
    let task_text = |(name, _)| String::from_utf8_lossy(plumbline_tasks::files(name).unwrap()[0].1).into_owned();
    let all: String = plumbline_tasks::object_briefs().into_iter().map(task_text).collect();
    let kinds = "clear colour count curved direction hangs-on hollow inside leans-on material position rests-on size text through touches";
    for kind in kinds.split(' ') {
        assert!(all.contains(&format!("{{{kind}:")), "{kind}");
    }
}

#[test]
fn a_plain_box_passes_no_task() {
    let output = plumbline().arg("setup").output().unwrap();
    let stdout = String::from_utf8_lossy(&output.stdout);
    let three = stdout.trim().split_once(" is at ").unwrap_or_else(|| panic!("{}", stderr(&output))).1;
    let source = module("box('', [1, 1, 1], [0, 0.5, 0]);");
    let three = plumbline_asset::Three { core: std::fs::read_to_string(three).unwrap(), ..Default::default() };
    let mut snapshot = Vec::new();
    plumbline_asset::run(&source, three, |latest| snapshot = latest.to_vec());

    let mut count = 0;
    for name in plumbline_tasks::names() {
        let task: Vec<_> =
            plumbline_tasks::files(name).unwrap().into_iter().map(|(name, bytes)| Input { name, bytes }).collect();
        if plumbline_core::Task::open(&task).unwrap().unwrap().header.lane == Some(Lane::Object) {
            let submission = Input { name: "asset.ts", bytes: source.as_bytes() };
            let request = Request { submission, snapshot: Some(&snapshot), task, ..Request::default() };
            let report = plumbline_core::grade(&request).unwrap_or_else(|error| panic!("{name}: {error}")).report;
            assert!(report.verdict != Verdict::Pass && report.checks.len() >= 15, "{name}");
            count += 1;
        }
    }
    assert_eq!(count, 120);
}

/// `labels.json` names the checks that each asset deserves to fail; it deserves to pass all others. Run with
/// `--nocapture` for the rates that `spec/object.md` gives.
#[test]
fn the_trial_assets_are_graded_as_their_pictures_deserve() {
    let folder = repository().join("grader-cli/tests/fixtures/trial");
    let labels: BTreeMap<String, Vec<String>> =
        serde_json::from_slice(&std::fs::read(folder.join("labels.json")).unwrap()).unwrap();
    let grade = |(task, faults): (&String, &Vec<String>)| {
        let report = grade_file(&folder.join(format!("{task}.ts")), &["--task", task]);
        let deserved = |id: &String| if faults.contains(id) { Verdict::Fail } else { Verdict::Pass };
        report.checks.into_iter().map(|check| (task.clone(), deserved(&check.id), check)).collect::<Vec<_>>()
    };
    let (open, decided): (Vec<_>, Vec<_>) =
        labels.par_iter().flat_map(grade).partition(|it| it.2.verdict == Verdict::Unverified);
    let (right, wrong): (Vec<_>, Vec<_>) =
        decided.into_iter().partition(|(_, deserved, check)| check.verdict == *deserved);
    println!("{} right, {} wrong, {} unverified", right.len(), wrong.len(), open.len());
    // The hook is 0.5% of the object's size short of the mug's handle: twice the tolerance, but hidden in every picture.
    let disputed: Vec<_> = wrong.iter().map(|(task, _, check)| format!("{task}: {}", check.id)).collect();
    assert_eq!(disputed, ["pirate-hook-mug: hook-holds-handle"], "{wrong:#?}");
    assert!(labels.len() >= 25 && 20 * open.len() < right.len(), "{open:#?}");
}
