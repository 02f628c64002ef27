//! The script that grades the runs of a pull request.

use std::process::{Command, Output};

use crate::{Bench, FLAWED, HOUSE, in_repository};

fn grade(bench: &Bench) -> Output {
    let mut script = Command::new("bash");
    script.arg(in_repository("action/submissions.sh")).args(["submissions", "keys", "out"]);
    script.env("PLUMBLINE", env!("CARGO_BIN_EXE_plumbline")).current_dir(bench.path("")).output().unwrap()
}

fn proposal() -> Bench {
    let bench = Bench::new();
    bench.copy("tasks/builtin/practice/reference.step", "keys/practice.step");
    bench.copy(FLAWED, "submissions/newcomer/practice/1/export.step");
    bench.copy(HOUSE, "submissions/newcomer/corner-house/1/scene.json");
    bench
}

#[test]
fn runs_that_a_key_grades_are_ranked_and_leave_nothing_of_it() {
    let bench = proposal();
    let output = grade(&bench);
    let [summary, log] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(summary.matches("| newcomer |").count(), 2, "{summary}{log}");
    let kept = bench.tree("out/held-out").into_iter().map(|(_, content)| String::from_utf8(content).unwrap());
    for text in kept.chain([summary, log]) {
        assert!(!text.contains("ISO-10303") && !text.contains("collar"), "{text}");
    }
}

#[test]
fn a_link_stops_the_grading() {
    let bench = proposal();
    bench.link("keys", "submissions/other/practice/1");
    assert_eq!(grade(&bench).status.code(), Some(2));
    assert!(!bench.path("out").exists());
}
