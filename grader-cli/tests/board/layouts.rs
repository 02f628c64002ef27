//! Nothing in a folder of runs is merged, dropped or misfiled in silence.

use crate::{Bench, HOUSE};

fn block() -> String {
    plumbline_tasks::step::write("block", &plumbline_tasks::practice::winch()[1..2], Default::default())
}

#[test]
fn model_task_and_number_work_in_every_lane() {
    let bench = Bench::new();
    for (model, n) in [("alpha", 1), ("alpha", 2), ("beta", 1)] {
        bench.write(&format!("runs/{model}/practice/{n}/export.step"), block());
        bench.copy(HOUSE, &format!("runs/{model}/corner-house/{n}/scene.json"));
        bench.write(&format!("runs/{model}/ring-toss/{n}/asset.ts"), "export default (");
    }
    assert!(
        bench.log("batch runs --out all --redact").contains("Tasks: corner-house (3), practice (3), ring-toss (3)")
    );
    assert_eq!(bench.cells("all"), ["alpha 0/2", "alpha 2/2", "alpha 2/2", "beta 0/1", "beta 1/1", "beta 1/1"]);

    let log = bench.log("batch runs --task corner-house --out one --redact");
    assert!(
        log.contains("Left out: 6") && log.contains("beta/ring-toss/1: left out, since it is object work"),
        "{log}"
    );
    assert_eq!(bench.cells("one"), ["alpha 2/2", "beta 1/1"]);
}

#[test]
fn every_file_is_graded_or_named() {
    let bench = Bench::new();
    for file in ["alpha/run1.step", "alpha/run2.step", "alpha/run3.step", "two_1/a.step", "two_1/b.step"] {
        bench.write(&format!("runs/{file}"), block());
    }
    for file in ["extra_1/export.step", "extra_1/second.step", "extra_1/old_2/export.step", "a/b/c/deep.step"] {
        bench.write(&format!("runs/{file}"), block());
    }
    let log = bench.log("batch runs --out out --redact");
    assert_eq!(bench.cells("out"), ["alpha 3/3", "extra 1/1", "two 0/1"]);
    assert!(["extra_1/second.step", "extra_1/old_2", "a/b/c/deep.step"].iter().all(|file| log.contains(file)), "{log}");
}

#[test]
fn a_run_chooses_neither_its_task_nor_its_cell() {
    let bench = Bench::new();
    bench.copy(HOUSE, "runs/rival_1/scene.json");
    bench.write("runs/cheat_1/run_log.yaml", "cell: rival");
    bench.write("runs/nested/rival_2/scene.json", "{}");
    for (cell, task) in [("other", "ph1-practice"), ("custom", "garden-room")] {
        bench.copy(HOUSE, &format!("runs/{cell}_1/scene.json"));
        bench.write(&format!("runs/{cell}_1/run_log.yaml"), format!("benchmark_id: {task}"));
    }
    let log = bench.log("batch runs --task corner-house --out out --redact");
    assert_eq!(bench.cells("out"), ["cheat 0/1", "custom 1/1", "nested/rival 0/1", "rival 1/1"]);
    assert!(["ph1-practice", "garden-room", "cell rival"].iter().all(|words| log.contains(words)), "{log}");
}

#[test]
fn a_mesh_is_a_run_unless_it_lies_beside_a_step_file() {
    let tetrahedron = "v 0 0 0\nv 9 0 0\nv 0 9 0\nv 0 0 9\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 1 4 3\n";
    let bench = Bench::new();
    bench.write("runs/meshed_1/part.obj", tetrahedron);
    bench.write("runs/both_1/part.step", block());
    bench.write("runs/both_1/preview.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n");
    bench.log("batch runs --out out --redact");
    assert_eq!(bench.cells("out"), ["both 1/1", "meshed 1/1"]);
}
