//! Whatever one run does becomes that run's result.

use std::process::{Command, Stdio};

use crate::{Bench, HOUSE};

fn fifo(bench: &Bench, name: &str) {
    std::fs::create_dir_all(bench.path(name).parent().unwrap()).unwrap();
    assert!(Command::new("mkfifo").arg(bench.path(name)).status().unwrap().success());
}

#[test]
fn pipes_links_and_broken_bindings_stop_neither_a_batch_nor_a_board() {
    let bench = Bench::new();
    bench.copy(HOUSE, "runs/sound_1/scene.json");
    fifo(&bench, "runs/sound_1/run_log.yaml");
    fifo(&bench, "runs/piped_1/scene.json");
    bench.link("runs/sound_1/scene.json", "runs/thief_1/scene.json");
    bench.link("runs", "runs/loop_1");
    bench.copy("tasks/objects/ring-toss/reference.ts", "runs/bound/ring-toss/1/asset.ts");
    bench.write("runs/bound/ring-toss/1/bindings.json", "{\"parts\": ");
    assert!(bench.log("batch runs --out out --redact").contains("loop_1: left out"));
    fifo(&bench, "inbox/report.json");
    assert_eq!(bench.cells("out inbox"), ["bound 0/1", "piped 0/1", "sound 1/1", "thief 0/1"]);
    assert!(bench.refusal("board inbox/report.json").contains("not an ordinary file"));
}

#[test]
fn a_run_that_takes_too_long_is_recorded_and_not_tried_again() {
    let bench = Bench::new();
    bench.write("runs/slow/ring-toss/1/asset.ts", "export default function () { for (;;); }");
    let line = "batch runs --out out --timeout 1";
    assert!(bench.log(line).contains("took more than 1 s"));
    assert!(bench.log(line).contains("1 will not load (0 new or changed"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_that_exhausts_memory_is_told_from_those_beside_it() {
    let bench = Bench::new();
    (1..=3).for_each(|seed| bench.copy(HOUSE, &format!("runs/sound_{seed}/scene.json")));
    // Each short list takes thirty times as much memory as text.
    bench.write(
        "runs/greedy_1/scene.json",
        format!(r#"{{"rootNodeIds": [], "nodes": {{"a": {{"position": [{}0]}}}}}}"#, "[0],".repeat(2 << 20)),
    );
    let mut shell = Command::new("sh");
    let line = "ulimit -d 150000; exec \"$0\" batch runs --task corner-house --out out --redact --jobs 2";
    shell.args(["-c", line, env!("CARGO_BIN_EXE_plumbline")]).current_dir(bench.path(""));
    let output = shell.output().unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && log.contains("greedy_1: grading it crashed"), "{log}");
    assert_eq!(bench.cells("out"), ["greedy 0/1", "sound 3/3"]);
    assert!(String::from_utf8_lossy(&shell.output().unwrap().stdout).contains("4 unchanged"));
}

#[test]
fn two_batches_can_share_an_output_and_a_key_can_come_through_a_pipe() {
    let bench = Bench::new();
    (1..=12).for_each(|seed| bench.copy(HOUSE, &format!("runs/m_{seed}/scene.json")));
    let start = |_| {
        let key = std::fs::File::open(crate::in_repository("tasks/builtin/corner-house/layout.yaml")).unwrap();
        bench.command("batch runs --ref - --out out --redact").stdin(key).stdout(Stdio::null()).spawn().unwrap()
    };
    assert!([0, 1].map(start).iter_mut().all(|batch| batch.wait().unwrap().success()));
    assert_eq!(bench.cells("out"), ["m 12/12"]);
}
