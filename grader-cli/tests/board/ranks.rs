//! Rows are ranked on equal work, and on figures that a grade can give.

use plumbline_report::board::{Board, Provenance, Run, Status};
use plumbline_report::{Lane, Outcome, Verdict, to_json};

use crate::{Bench, HOUSE, row};

/// An attempt at an object, which is of a known task unless that is `made-up`.
fn attempt(cell: &str, task: &str, status: Status, verdict: Option<Verdict>) -> Run {
    let mut run = Run { status, verdict, ..Run::new(cell, "1", task, Lane::Object) };
    (run.terms.task, run.terms.task_sha256) = (Some(task.to_owned()), (task != "made-up").then(|| task.to_owned()));
    run.checks.extend(verdict.map(|verdict| Outcome { id: "loads".to_owned(), verdict }));
    run
}

fn passed(cell: &str, task: &str) -> Run {
    attempt(cell, task, Status::Graded, Some(Verdict::Pass))
}

#[test]
fn an_outage_earns_no_rank_and_the_row_says_what_it_lacks() {
    let mut runs = vec![passed("steady", "easy"), passed("silent", "easy")];
    for task in ["hard", "harder"] {
        runs.push(attempt("steady", task, Status::Graded, Some(Verdict::Fail)));
        runs.push(attempt("silent", task, Status::NoReply, None));
    }
    let (board, _) = Board::new(&runs);
    assert_eq!((row(&board, "steady").rank, row(&board, "silent").rank), (Some(1), None));
    assert!(plumbline_report::forms::board_text(&board).contains("hard, harder"));
}

#[test]
fn one_cell_cannot_unrank_the_others_by_adding_a_task() {
    for (added, rivals) in [("made-up", &["a"][..]), ("real", &["a", "b"])] {
        let mut runs = vec![passed("cheat", "easy"), passed("cheat", added)];
        runs.extend(rivals.iter().map(|cell| passed(cell, "easy")));
        let (board, _) = Board::new(&runs);
        assert_eq!((board.cohorts.len(), row(&board, "a").rank), (2, Some(1)));
    }
}

#[test]
fn what_will_not_load_earns_nothing_and_shares_have_one_denominator() {
    let with = |mut run: Run, passed: f64| {
        run.values = [("checks_passed_pct".into(), passed), ("checks_unverified_pct".into(), 100.0 - passed)].into();
        run
    };
    let (board, _) = Board::new(&[
        with(passed("m", "a"), 100.0),
        with(attempt("m", "b", Status::Unloadable, Some(Verdict::Fail)), 6.0),
        attempt("m", "b", Status::Absent, None),
    ]);
    let shares = ["checks_passed_pct", "checks_unverified_pct"].map(|name| row(&board, "m").stats[name].mean);
    assert_eq!(shares, [50.0, 23.5]);
}

#[test]
fn a_lone_file_is_self_reported_and_left_out_if_it_is_impossible() {
    let bench = Bench::new();
    bench.provide_app();
    bench.copy(HOUSE, "runs/rival_1/scene.json");
    bench.run("batch runs --task corner-house --out out --redact");
    let (_, record) = bench.tree("out/runs").into_iter().find(|(path, _)| path.ends_with("run.json")).unwrap();
    let mut run: Run = serde_json::from_slice(&record).unwrap();
    run.values.insert("right_pct".to_owned(), 0.0);
    bench.write(&format!("inbox/runs/{}/run.json", run.id), to_json(&run));
    run.values.insert("right_pct".to_owned(), 1e6);
    bench.write("inbox/boastful_1.json", to_json(&run));
    bench.write("inbox/broken_1.json", r#"{"schema": "plumbline.report/1"}"#);

    let log = bench.log("board out inbox --site site --dist dist");
    assert!(log.contains("no grade gives right_pct = 1000000") && log.contains("broken_1.json"), "{log}");
    let rows = bench.board("out inbox").cohorts.remove(0).rows;
    let rows: Vec<_> = rows.iter().map(|row| (row.provenance, row.score)).collect();
    assert_eq!(rows, [(Provenance::Reproduced, Some(100.0)), (Provenance::SelfReported, Some(0.0))]);
}

#[test]
fn a_stored_board_keeps_what_its_rows_lack() {
    let stored = std::fs::read(crate::in_repository("grader-cli/tests/fixtures/2/board.json")).unwrap();
    assert_eq!(row(&serde_json::from_slice(&stored).unwrap(), "b").lacks, ["candy-cane"]);
}
