//! Figures that Plumbline did not compute.

use plumbline_report::board::Provenance;

use crate::{Bench, FLAWED, GOOD, in_repository, row};

#[test]
fn the_published_figures_give_marbs_table() {
    let bench = Bench::new();
    for file in ["marb_runs.json", "marb_grades.json", "marb_a_runs.json"] {
        bench.copy(&format!("web/published/{file}"), file);
    }
    let board = bench.board(".");
    let table = board.as_published.as_ref().unwrap();
    let gaps: Vec<_> = table.rows.iter().map(|row| row.shown(table.metric(), true).replace(" mm", "")).collect();
    assert_eq!(gaps, ["0", "2", "3", "5.7", "6.5", "7", "7", "7.8", "272 ± 149", "341 ± 133", "873 ± 174"]);
    let mechanics = row(&board, "Local · qwen3-coder-next (mechanics v2)");
    assert_eq!((mechanics.n, mechanics.loaded, mechanics.provenance), (10, 9, Provenance::Imported));
    let unversioned = board.cohorts.iter().find(|cohort| cohort.terms.kit_version.is_none()).unwrap();
    assert_eq!((unversioned.rows.len(), row(&board, "Claude · Fusion").stats["minutes"].median), (3, 33.7));

    let changed =
        std::fs::read_to_string(in_repository("web/published/marb_grades.json")).unwrap().replace("271.72", "1");
    bench.write("other.json", changed);
    assert!(bench.refusal("board .").contains("differ from those in marb_grades.json"));
}

#[test]
fn lone_reports_are_self_reported() {
    let bench = Bench::new();
    for (seed, source) in [GOOD, FLAWED].into_iter().enumerate() {
        bench.copy(source, "work.step");
        bench.write(
            &format!("reports/mine_{seed}.json"),
            bench.attempt("grade work.step --task practice --format json").stdout,
        );
    }
    let board = bench.board("reports");
    assert_eq!((row(&board, "mine").n, row(&board, "mine").provenance), (2, Provenance::SelfReported));
    bench.write("other/notes.json", "{}");
    assert!(bench.refusal("board other").contains("no graded runs"));
    assert!(bench.refusal("board other/notes.json").contains("not a report"));
}

#[test]
fn numbers_may_be_respelled_and_text_in_their_place_is_refused() {
    let bench = Bench::new();
    let grades = |values: &str| {
        let cell = format!(r#"{{"_n": 2.0, "_agg": {{"gap_median_mm": {{"values": {values}}}}}}}"#);
        format!(r#"{{"reference_step": "t/key.step", "runs": {{"m": {cell}}}}}"#)
    };
    bench.write("grades.json", grades("[1e1, 30]"));
    assert_eq!(row(&bench.board("grades.json"), "m").n, 2);
    bench.write("grades.json", grades(r#"["10", 30]"#));
    assert!(bench.refusal("board grades.json").contains("which is no number"));
}
