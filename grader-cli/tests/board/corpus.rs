//! MARB's own files, from `../shared`.

use plumbline_report::board::Board;
use plumbline_report::totals::Metric;

use crate::{Bench, in_repository, row};

fn board_of(bench: &Bench, path: &str) -> Board {
    let output = bench.command("board --format json").arg(in_repository(path)).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
#[ignore = "needs ../shared"]
fn the_site_ships_marbs_figures_and_the_houses_regrade_to_theirs() {
    let (bench, houses) = (Bench::new(), in_repository("../shared/corpus/house/runs"));
    let (published, shipped) = (board_of(&bench, "../shared/corpus/board"), board_of(&bench, "web/published"));
    assert!(published.tables().map(|cohort| &cohort.rows).eq(shipped.tables().map(|cohort| &cohort.rows)));

    assert!(bench.command("batch --task ph1-practice --out out").arg(houses).output().unwrap().status.success());
    let regraded = bench.board("out");
    let cells = [
        ("codex55 · xhigh", "gpt-5.5 · xhigh"),
        ("fable5 · medium", "claude-fable-5 · medium"),
        ("opus48 · max", "claude-opus-4-8 · max"),
    ];
    for (ours, theirs) in cells {
        for metric in Metric::MARB_A {
            let value = |board, cell| row(board, cell).stats[metric.name].median;
            assert_eq!(value(&regraded, ours), value(&published, theirs), "{ours}: {}", metric.name);
        }
    }
}
