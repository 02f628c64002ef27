//! A held-out key's coordinates reach no file that is written by default.

use plumbline_tasks::practice::winch;
use plumbline_tasks::prism::{Placed, Pose};
use plumbline_tasks::step::{Export, write};

use crate::Bench;

/// The winch stands here, so that every coordinate of the key has digits that nothing else has.
const CORNER: [f64; 3] = [71_000.37, 82_000.37, 93_000.37];

/// A held-out task, a perfect run, which is a copy of the key, and a flawed one.
fn held_out() -> Bench {
    let bench = Bench::new();
    let mut parts: Vec<_> =
        winch().into_iter().map(|part| Placed { pose: Pose::at(CORNER).after(&part.pose), ..part }).collect();
    let key = write("winch", &parts, Export::default());
    bench.write("key.step", &key);
    bench.write("task.yaml", format!("task: secret\nkey: {{sha256: \"{}\"}}", plumbline_core::sha256(key.as_bytes())));
    bench.write("runs/perfect_1/export.step", &key);
    parts.remove(3);
    parts[5].pose.origin[2] += 30.0;
    bench.write("runs/flawed_1/export.step", write("winch", &parts, Export::default()));
    bench.write("runs/broken_1/export.step", &key[..key.len() - 500]);
    bench.provide_app();
    bench
}

/// The files that are pictures, or that hold a number near one of the key's coordinates.
fn leaks(bench: &Bench, folder: &str) -> Vec<String> {
    let is_near =
        |word: &str| word.parse::<f64>().is_ok_and(|number| CORNER.iter().any(|at| (number - at).abs() < 300.0));
    let reveals = |content: &[u8]| {
        let grouped = |word: &str| is_near(word) || is_near(&word.replace(',', "")) || word.split(',').any(is_near);
        let is_part_of_word = |letter: char| letter.is_ascii_alphanumeric() || ".,".contains(letter);
        std::str::from_utf8(content).map_or(true, |text| text.split(|letter| !is_part_of_word(letter)).any(grouped))
    };
    let files = bench.tree(folder);
    assert!(!files.is_empty());
    files.into_iter().filter(|(_, content)| reveals(content)).map(|(path, _)| path).collect()
}

#[test]
fn the_batch_and_the_site_hold_none_even_where_the_key_once_was_open() {
    let bench = held_out();
    let publish = |flags: &str| {
        bench.run(&format!("batch runs --ref key.step --out out {flags}"));
        bench.run("board out --site site --dist dist");
        [leaks(&bench, "out"), leaks(&bench, "site")]
    };
    let [kept, published] = publish("--task task.yaml --redact=never");
    assert!(["report.json", "picture.png", "inputs/"].iter().all(|kind| kept.iter().any(|path| path.contains(kind))));
    assert_eq!(published, [""; 0]);
    assert_eq!(publish("--task task.yaml --json out/stats.json"), [[""; 0]; 2]);
    assert_eq!(bench.board("out").cohorts[0].rows[0].score, Some(100.0));
    assert!(!publish("--jobs 1")[0].is_empty());
    assert_eq!(publish("--redact"), [[""; 0]; 2]);
}

#[test]
fn a_full_report_is_redacted_on_its_way_to_the_site() {
    let bench = held_out();
    bench.write(
        "reports/full.json",
        bench.attempt("grade runs/flawed_1/export.step --task task.yaml --ref key.step --format json").stdout,
    );
    bench.run("board reports --site site --dist dist");
    assert_eq!((leaks(&bench, "reports").len(), leaks(&bench, "site").len()), (1, 0));
}

#[test]
fn no_form_of_a_redacted_report_holds_any() {
    let bench = held_out();
    for (format, _) in plumbline_report::forms::Format::ALL {
        let output =
            bench.attempt(&format!("grade runs/flawed_1/export.step --ref key.step --redact --format {format}"));
        assert!(output.status.code() == Some(1) && output.stdout.len() > 200);
        bench.write(&format!("forms/{format}"), output.stdout);
    }
    assert_eq!(leaks(&bench, "forms"), [""; 0]);
}

/// Runs the Action's script, and keeps its log beside its output in `job`.
#[cfg(unix)]
fn action(bench: &Bench, submission: &str, extra: &[(&str, &str)]) -> Option<i32> {
    let settings = [
        ("INPUT_PROGRAM", env!("CARGO_BIN_EXE_plumbline")),
        ("INPUT_SUBMISSION", submission),
        ("INPUT_TASK", "task.yaml"),
        ("INPUT_REF", "key.step"),
        ("INPUT_OUT", "job"),
        ("GITHUB_STEP_SUMMARY", "job/step-summary"),
        ("GITHUB_OUTPUT", "job/outputs"),
    ];
    let mut bash = std::process::Command::new("bash");
    bash.arg(crate::in_repository("action/grade.sh")).current_dir(bench.path(""));
    let output = bash.envs(settings).envs(extra.iter().copied()).output().unwrap();
    bench.write("job/log", [output.stdout, output.stderr].concat());
    output.status.code()
}

#[cfg(unix)]
#[test]
fn hostile_runs_get_neither_the_key_nor_a_private_file_published() {
    const PRIVATE: &str = "a planted private file";
    let bench = Bench::new();
    let parts = winch().into_iter().filter(|part| part.prism.name == "channel");
    let parts: Vec<_> = parts.map(|part| Placed { pose: Pose::at(CORNER).after(&part.pose), ..part }).collect();
    let key = write("frame", &parts, Export::default());
    bench.provide_app();
    bench.write("key.step", &key);
    bench.write("resaved.step", key.replace('\n', "\r\n"));
    bench.write("task.yaml", format!("task: secret\nkey: {{sha256: \"{}\"}}", plumbline_core::sha256(key.as_bytes())));
    bench.write("private.txt", format!("kit_version: {PRIVATE}"));

    let list = |part: &str| format!("instances: [{{id: all, source_path: '{part}'}}]");
    bench.write("runs/close_1/export.step", write("frame", &parts[1..], Export::default()));
    bench.write("runs/swap_1/asset.glb", write("frame", &parts[1..], Export::default()));
    bench.write("runs/swap_1/run_log.yaml", "task: m3-crete");
    bench.write("runs/climb_1/placements.yaml", list("../../key.step"));
    bench.write("runs/copy_1/placements.yaml", list("part.step"));
    bench.write("runs/copy_1/part.step", bench.read("resaved.step"));
    bench.write("runs/part_1/placements.yaml", list("part.step"));
    bench.link("key.step", "runs/part_1/part.step");
    bench.link("key.step", "runs/link_1/export.step");
    bench.link("private.txt", "runs/link_1/run_log.yaml");
    bench.link("private.txt", "runs/peek/ring-toss/1/asset.ts");
    bench.link("private.txt", "runs/peek_1/export.step");
    bench.link(".", "runs/folder_1");
    let holding = |folder: &str, secret: &str| {
        let files = bench.tree(folder).into_iter();
        Vec::from_iter(files.filter(|(_, content)| String::from_utf8_lossy(content).contains(secret)).map(|it| it.0))
    };
    let assert_safe = |folder: &str, keeps_key: bool, case: &str| {
        assert_eq!(holding(folder, PRIVATE), [""; 0], "{folder}: {case}");
        if keeps_key {
            assert_eq!([holding(folder, "ISO-10303-21"), leaks(&bench, folder)], [[""; 0]; 2], "{folder}: {case}");
        }
    };

    for (index, redact) in ["held-out", "always", "never"].into_iter().enumerate() {
        for (variant, key) in [" --ref key.step", " --ref resaved.step", ""].into_iter().enumerate() {
            let (flags, out) = (format!("--task task.yaml --redact={redact}{key}"), format!("out-{index}-{variant}"));
            bench.write("logs/batch", bench.log(&format!("batch runs --out {out} {flags}")));
            bench.write("logs/board", bench.log(&format!("board {out} --site site --dist dist")));
            assert_safe(&out, redact != "never", &flags);
            ["site", "logs"].iter().for_each(|folder| assert_safe(folder, true, &flags));
            let graded = bench.cells(&out).into_iter().filter(|cell| cell.ends_with(" 1/1"));
            assert!(key.is_empty() || graded.eq(["close 1/1"]), "{flags}");
        }
        let linked = ["link_1/export.step", "peek/ring-toss/1/asset.ts", "folder_1/key.step"];
        for file in
            linked.into_iter().chain(["climb_1/placements.yaml", "copy_1/placements.yaml", "part_1/placements.yaml"])
        {
            assert_eq!(action(&bench, &format!("runs/{file}"), &[("INPUT_REDACT", redact)]), Some(2), "{file}");
            assert_safe("job", true, file);
        }
        let settings = [("INPUT_REDACT", redact), ("INPUT_REF", "resaved.step")];
        assert_eq!(action(&bench, "runs/close_1/export.step", &settings), Some(1));
        assert_safe("job", redact != "never", redact);
    }
    bench.run("batch runs --out open");
    assert_safe("open", false, "no task");
}

#[cfg(unix)]
#[test]
fn the_action_writes_a_summary_and_junit_that_hold_none() {
    let bench = held_out();
    bench.write("-$(touch run).step", bench.read("runs/flawed_1/export.step"));
    let step = |extra: &[(&str, &str)]| action(&bench, "-$(touch run).step", extra);
    assert_eq!((step(&[]), leaks(&bench, "job")), (Some(1), Vec::new()));
    assert!(
        bench.read("job/step-summary").contains("Plumbline: fail") && bench.read("job/junit.xml").contains("<failure")
    );
    bench.write("baseline.json", bench.read("job/report.json"));
    assert_eq!(step(&[("INPUT_BASELINE", "baseline.json")]), Some(0));
    assert_eq!(
        (bench.read("job/outputs").as_str(), bench.path("run").exists()),
        ("verdict=fail\nverdict=pass\n", false)
    );
    assert_eq!(step(&[("INPUT_REDACT", "never")]), Some(1));
    assert!(leaks(&bench, "job").contains(&"step-summary".to_owned()));
}
