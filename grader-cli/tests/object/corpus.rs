//! The labelled cases in `../shared`.

use plumbline_report::Metrics;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::{check, grade_file, repository};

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
