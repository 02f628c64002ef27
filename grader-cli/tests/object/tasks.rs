//! The built-in tasks: the suite's references, a plain box, and the labelled trial.

use std::collections::BTreeMap;

use plumbline_core::{Input, Request};
use plumbline_report::{Finding, Lane, Verdict};
use rayon::prelude::*;

use crate::{grade_file, module, repository};

#[test]
fn each_brief_of_the_suite_has_a_reference_that_geometry_passes() {
    let briefs = plumbline_tasks::object_briefs();
    assert_eq!(briefs.len(), 20);
    briefs.par_iter().for_each(|(name, _)| {
        let report = grade_file(&repository().join(format!("tasks/objects/{name}/reference.ts")), &["--task", name]);
        let needs_sight = |it: &&Finding| it.message.contains("only the vision model can tell");
        let others: Vec<_> = report.findings.iter().filter(|it| !needs_sight(it)).collect();
        assert!(others.is_empty(), "{name}: {others:?}");
    });
}

#[test]
fn every_kind_of_check_serves_three_tasks() {
    let task_text = |name| String::from_utf8_lossy(plumbline_tasks::files(name).unwrap()[0].1).into_owned();
    let texts: Vec<String> = plumbline_tasks::names().into_iter().map(task_text).collect();
    let uses = |words: &str| texts.iter().filter(|text| text.contains(words)).count();
    let kinds = "angle around clear colour count curved direction form hangs-on hollow inside leans-on level looks \
        material position rests-on shows size tapers text through touches";
    for kind in kinds.split(' ') {
        assert!(uses(&format!("{{{kind}:")) >= 3, "{kind}");
    }
    assert!(uses("ask: \"") <= 30);
}

#[test]
fn a_plain_box_passes_no_task() {
    let source = module("box('', [1, 1, 1], [0, 0.5, 0]);");
    let snapshot = crate::snapshot(&source);

    let mut count = 0;
    for name in plumbline_tasks::names() {
        let task: Vec<_> =
            plumbline_tasks::files(name).unwrap().into_iter().map(|(name, bytes)| Input { name, bytes }).collect();
        if plumbline_core::Task::open(&task).unwrap().unwrap().header.lane == Some(Lane::Object) {
            let submission = Input { name: "asset.ts", bytes: source.as_bytes() };
            let request = Request { submission, snapshot: Some(&snapshot), task, ..Request::default() };
            let report = plumbline_core::grade(&request).unwrap_or_else(|error| panic!("{name}: {error}")).report;
            assert!(report.verdict != Verdict::Pass && report.checks.iter().any(|it| it.id == "likeness"), "{name}");
            count += 1;
        }
    }
    assert_eq!(count, 120);
}

/// `labels.json` names the checks that each asset deserves to fail; it deserves to pass all others.
#[test]
fn the_trial_assets_are_graded_as_their_pictures_deserve() {
    let folder = repository().join("grader-cli/tests/fixtures/trial");
    let labels: BTreeMap<String, Vec<String>> =
        serde_json::from_slice(&std::fs::read(folder.join("labels.json")).unwrap()).unwrap();
    let grade = |(task, faults): (&String, &Vec<String>)| {
        let report = grade_file(&folder.join(format!("{task}.ts")), &["--task", task]);
        let deserved = |id: &String| if faults.contains(id) { Verdict::Fail } else { Verdict::Pass };
        // What needs an eye is not measured here.
        let needs_eye = |id: &String| {
            let mut helps = report.findings.iter().filter(|it| it.check == *id).filter_map(|it| it.help.as_deref());
            helps.any(|help| help.contains("plumbline setup") || help.contains("--judge"))
        };
        let measured = report.checks.iter().filter(|check| !needs_eye(&check.id)).cloned();
        measured.map(|check| (task.clone(), deserved(&check.id), check)).collect::<Vec<_>>()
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
