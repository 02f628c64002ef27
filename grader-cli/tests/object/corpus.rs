//! The labelled cases in `../shared`.

use plumbline_report::{Check, Metrics, Verdict};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::{check, grade_file, plumbline, report_of, repository};

#[test]
#[ignore = "needs ../shared"]
fn every_case_gives_its_expected_verdicts_counts_and_box() {
    let cases = std::fs::read_dir(repository().join("../shared/corpus/object/cases")).unwrap();
    cases.map(|entry| entry.unwrap().path()).collect::<Vec<_>>().par_iter().for_each(|case| {
        let expected: Value = serde_json::from_slice(&std::fs::read(case.join("expected.json")).unwrap()).unwrap();
        let report = grade_file(&case.join("asset.ts"), &["--task", expected["brief"].as_str().unwrap()]);
        for (id, verdict) in expected["checks"].as_object().unwrap() {
            assert_eq!(json!(check(&report, id).verdict), *verdict, "{case:?}: {:?}", check(&report, id));
        }
        let Some(Metrics::Object(metrics)) = &report.metrics else { panic!("{case:?} has no metrics") };
        for (name, measured) in [("meshes", metrics.meshes), ("triangles", metrics.triangles)] {
            assert!(expected[name].is_null() || expected[name].as_u64() == measured, "{case:?}: {name}");
        }
        for (side, value) in expected["bbox"].as_array().into_iter().flatten().enumerate() {
            assert!((metrics.bbox.unwrap()[side] - value.as_f64().unwrap()).abs() < 2e-6, "{case:?}: bbox");
        }
        if case.to_string_lossy().ends_with("-good") {
            assert_eq!(crate::failed(&report), [""; 0], "{case:?}: {:?}", report.findings);
        }
    });
}

#[test]
#[ignore = "needs ../shared"]
fn each_upstream_brief_has_a_check_file() {
    let briefs = std::fs::read_dir(repository().join("../shared/corpus/object/upstream/tasks")).unwrap();
    for name in briefs.map(|entry| entry.unwrap().file_name()) {
        assert!(plumbline_tasks::files(name.to_str().unwrap()).is_some(), "{name:?}");
    }
}

/// A sound asset is right too if only questions are open, since there is no judge to answer them.
#[test]
#[ignore = "needs ../shared and the vision model"]
fn the_vision_model_gives_most_blind_assets_a_fair_judge_s_verdict() {
    let (mut right, mut wrong, mut open) = (0, Vec::new(), Vec::new());
    for entry in std::fs::read_dir(repository().join("../shared/cases/object-blind")).unwrap() {
        let folder = entry.unwrap().path();
        let case: Value = serde_json::from_slice(&std::fs::read(folder.join("case.json")).unwrap()).unwrap();
        let arguments: Vec<String> = serde_json::from_value(case["args"].clone()).unwrap();
        let mut grade = plumbline();
        grade.env_remove("PLUMBLINE_SIGHT").current_dir(&folder).args(arguments).args(["--format", "json"]);
        let report = report_of(&grade.output().unwrap());
        for (id, verdict) in case["checks"].as_object().into_iter().flatten() {
            assert_eq!(json!(check(&report, id).verdict), *verdict, "{folder:?}: {id}");
        }
        let is_settled = |check: &Check| check.verdict == Verdict::Pass || check.question && check.id != "likeness";
        match (report.verdict, case["judge"]["pass"] == true) {
            (Verdict::Pass, true) | (Verdict::Fail, false) => right += 1,
            (Verdict::Unverified, true) if report.checks.iter().all(is_settled) => right += 1,
            (Verdict::Unverified, _) => open.push(folder),
            _ => wrong.push(folder),
        }
    }
    let all = right + wrong.len() + open.len();
    println!("{right} of {all} right; false: {wrong:?}; unverified: {open:?}");
    assert!(all > 0 && 100 * right >= 85 * all && 100 * wrong.len() <= 5 * all);
}
