//! Folders and registries of assemblies.

use std::fs;
use std::process::Stdio;

use plumbline_report::board::Provenance;
use serde_json::{Value, json};

use crate::{Bench, FLAWED, GOOD, row};

const BATCH: &str = "batch runs --task practice --out";

fn runs() -> Bench {
    let bench = Bench::new();
    for (folder, source) in [("able_cad_01", GOOD), ("able_cad_seed2", GOOD), ("patchy_1", GOOD), ("weak_1", FLAWED)] {
        bench.copy(source, &format!("runs/{folder}/export.step"));
    }
    bench.copy(GOOD, "runs/twin_1/my assembly.STEP");
    bench.write("runs/patchy_2/export.step", "ISO-10303-21;\nHEADER;");
    bench.write("runs/patchy_3/build.py", "raise SystemExit");
    bench.write("runs/patchy_4/run_log.yaml", "status: no_reply");
    bench.write(
        "runs/patchy_5/run_log.yaml",
        "timing: {elapsed_minutes: 7}\ntoken_usage: {total_tokens: 900}\ncost_usd: 0.0042",
    );
    bench
}

#[test]
fn runs_that_are_absent_or_broken_stay_in_the_denominator_and_a_silent_provider_does_not() {
    let bench = runs();
    bench.run(&format!("{BATCH} out"));
    let board = bench.board("out");
    let patchy = row(&board, "patchy");
    assert_eq!((board.cohorts.len(), patchy.n, patchy.loaded, patchy.no_reply), (1, 4, 1, 1));
    assert_eq!((patchy.score, patchy.loadable_pct, patchy.stats["held_pct"].std), (Some(25.0), Some(25.0), 43.3));
    assert_eq!(["minutes", "tokens", "cost_usd"].map(|name| patchy.stats[name].median), [7.0, 900.0, 0.0042]);
    let places: Vec<_> = board.cohorts[0].rows.iter().map(|row| format!("{} {}", row.place(), row.cell)).collect();
    assert_eq!(places, ["=1 able · cad", "=1 twin", "3 weak", "4 patchy"]);
}

#[test]
fn a_stored_report_is_that_of_a_single_grade() {
    let bench = runs();
    bench.run(&format!("{BATCH} out"));
    let stored =
        bench.tree("out/runs").into_iter().find(|(path, _)| path.starts_with("weak") && path.ends_with("report.json"));
    assert_eq!(stored.unwrap().1, bench.attempt("grade runs/weak_1/export.step --task practice --format json").stdout);
}

#[test]
fn shards_merge_into_the_unsharded_board_and_site() {
    let bench = runs();
    bench.provide_app();
    for out in ["whole", "one --shard 1/2", "two --shard 2/2 --jobs 1"] {
        bench.run(&format!("{BATCH} {out}"));
    }
    let whole = bench.run("board whole --format json --site a --dist dist");
    assert_eq!(whole, bench.run("board two one two --format json --site b --dist dist"));
    assert!(bench.tree("a") == bench.tree("b"));
    assert_eq!(bench.read("a/index.html"), "the results page");
    assert!(bench.board("one").notes[0].contains("lacks 4 runs"));
    assert!(bench.refusal(&format!("{BATCH} out --shard 0/2")).contains("from 1 to N"));
}

#[test]
fn a_batch_that_is_killed_and_started_again_gives_the_same_output() {
    let bench = runs();
    (1..=24).for_each(|seed| bench.copy(FLAWED, &format!("runs/many_{seed}/export.step")));
    let mut child = bench.command(&format!("{BATCH} out --jobs 1")).stdout(Stdio::null()).spawn().unwrap();
    while fs::read_dir(bench.path("out/runs")).map_or(0, Iterator::count) < 4 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(!bench.run(&format!("{BATCH} out")).contains(" 0 unchanged"));
    bench.run(&format!("{BATCH} whole"));
    assert!(bench.tree("out/runs") == bench.tree("whole/runs"));
    assert_eq!(bench.board("out"), bench.board("whole"));
}

#[test]
fn a_second_batch_grades_what_changed_and_drops_what_has_gone() {
    let bench = runs();
    assert!(bench.run(&format!("{BATCH} runs/out")).contains("9 new or changed"));
    assert!(bench.run(&format!("{BATCH} runs/out")).contains("0 new or changed, 9 unchanged"));
    bench.copy(GOOD, "runs/weak_1/export.step");
    fs::remove_dir_all(bench.path("runs/twin_1")).unwrap();
    assert!(bench.run(&format!("{BATCH} runs/out")).contains("1 new or changed, 7 unchanged"));
    let board = bench.board("runs/out");
    assert_eq!((board.cohorts[0].rows.len(), row(&board, "weak").score), (3, Some(100.0)));

    bench.run("batch runs --ref runs/weak_1/export.step --out runs/out");
    assert_eq!(bench.board("runs/out").cohorts.len(), 1, "grades against the earlier key are replaced");
}

#[test]
fn cohorts_are_never_pooled() {
    let bench = Bench::new();
    let logs = [
        "",
        "{not yaml",
        "kit_version: 1.1",
        "kit_version: 1.2",
        "prompt_variant: lean",
        "sighted: true",
        "assisted: true",
    ];
    for (seed, log) in logs.iter().enumerate() {
        bench.copy(GOOD, &format!("runs/model_{seed}/export.step"));
        bench.write(&format!("runs/model_{seed}/run_log.yaml"), log);
    }
    bench.run(&format!("{BATCH} out"));
    let sizes: Vec<_> = bench.board("out").cohorts.iter().map(|cohort| cohort.rows[0].n).collect();
    assert_eq!(sizes, [2, 1, 1, 1, 1, 1]);
}

#[test]
fn a_damaged_key_is_not_blamed_on_the_models_nor_a_damaged_scene_on_the_key() {
    let bench = runs();
    bench.write("key.step", "not a STEP file");
    assert!(bench.refusal("batch runs --ref key.step --out out").contains("key.step"));

    bench.copy("tasks/builtin/corner-house/layout.yaml", "layout.yaml");
    bench.copy("tasks/examples/corner-house/good.json", "houses/model_1/scene.json");
    bench.write("houses/model_2/scene.json", "I could not finish.");
    bench.write("houses/model_3/notes.txt", "");
    bench.run("batch houses --ref layout.yaml --out houses-out");
    let board = bench.board("houses-out");
    assert_eq!((board.cohorts.len(), row(&board, "model").score), (1, Some(33.33)));
}

#[test]
fn marbs_flags_give_its_statistics_file_which_a_board_imports() {
    let bench = runs();
    bench.copy("tasks/builtin/practice/reference.step", "tasks/winch/key.step");
    let entry = |cell: &str, folder: &str, minutes: f64| json!({"cell": cell, "seed": "01", "step": format!("runs/{folder}/export.step"), "timing": {"elapsed_minutes": minutes}});
    let entries =
        [entry("Z", "weak_1", 2.0), entry("Z", "able_cad_01", 3.5), entry("Z", "lost", 9.0), entry("A", "lost", 1.0)];
    let registry = json!({"schema": "marb_runs.v1", "reference_step": "tasks/winch/key.step", "runs": entries});
    bench.write("results/runs.json", format!("\u{feff}{registry}"));
    bench.run("batch --manifest results/runs.json --json stats.json");
    let statistics: Value = serde_json::from_str(&bench.read("stats.json")).unwrap();
    let (cells, cell) = (statistics["runs"].as_object().unwrap(), &statistics["runs"]["Z"]);
    assert_eq!(Vec::from_iter(cells.keys()), ["Reference (self / ceiling)", "Z"]);
    assert_eq!(
        [&cell["_n"], &cell["_build_min"], &cell["_provenance"][1]["seed"]],
        [&json!(2), &json!(2.8), &json!("01")]
    );
    let single = bench.attempt("grade runs/weak_1/export.step --ref tasks/winch/key.step --format json").stdout;
    let single: Value = serde_json::from_slice(&single).unwrap();
    assert_eq!(cell["_agg"]["pos_abs_mm"]["values"][0], single["marb_v0_9"]["position"]["absolute"]["median_mm"]);
    assert_eq!(row(&bench.board("stats.json"), "Z").provenance, Provenance::Imported);

    bench.run("batch results/runs.json --out out --json again.json");
    bench.run("batch results/runs.json --out out --json again.json");
    assert_eq!(bench.read("again.json"), bench.read("stats.json"));
    assert_eq!(["Z", "A"].map(|cell| row(&bench.board("out"), cell).n), [3, 1]);

    bench.write("config.json", json!({"Z": ["runs/weak_1/export.step", "runs/able_cad_01/export.step"]}).to_string());
    bench.run("batch --config config.json --ref tasks/winch/key.step --json stats.json");
    assert_eq!(serde_json::from_str::<Value>(&bench.read("stats.json")).unwrap()["runs"]["Z"]["_agg"], cell["_agg"]);
    assert!(bench.refusal("batch --runs-dir runs --json stats.json").contains("--ref"));
}

#[test]
fn names_stay_text_and_never_become_paths() {
    let bench = runs();
    let cell = "=SUM(A1), \"x\" | <img src=x>\n../../*b*";
    bench.write("config.json", json!({cell: ["runs/weak_1/export.step"]}).to_string());
    bench.run("batch config.json --task practice --out out");
    assert_eq!(row(&bench.board("out"), cell).n, 1);
    assert!(bench.run("board out --format csv").contains(r#","'=SUM(A1), ""x"" | <img src=x> ../../*b*","#));
    assert!(
        bench.run("board out --format markdown").contains(r#"| \=SUM(A1), "x" \| &lt;img src=x&gt; ../../\*b\* |"#)
    );
    assert!(bench.tree("out/runs").iter().all(|(path, _)| path.starts_with("sum-a1-x-img-src-x-b-1-")));
}

#[test]
fn a_site_replaces_nothing_that_is_not_its_own() {
    let bench = runs();
    bench.run(&format!("{BATCH} out"));
    assert!(bench.refusal("board out --site site --dist nowhere").contains("cargo xtask site"));
    bench.provide_app();
    bench.write("site/results/thesis.txt", "years of work");
    assert!(bench.refusal("board out --site site --dist dist").contains("will not replace"));
    assert_eq!(bench.read("site/results/thesis.txt"), "years of work");
}
