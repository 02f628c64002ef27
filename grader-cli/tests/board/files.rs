//! No command harms a file, and none is harmed by one.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use crate::{Bench, FLAWED, GOOD};

const KEY: &str = "tasks/builtin/practice/reference.step";

#[test]
fn no_command_writes_over_its_input() {
    let bench = Bench::new();
    bench.copy(KEY, "key.step");
    bench.copy(GOOD, "runs/m_1/export.step");
    bench.write("task.yaml", "task: t");
    bench.run("grade runs/m_1/export.step --ref key.step --json base.json");
    let before = bench.tree(".");
    let grade = "grade runs/m_1/export.step --ref key.step";
    for line in [
        "kit task.yaml --ref key.step --out key.step",
        &format!("{grade} --out ./runs/../key.step --json new.json"),
        &format!("{grade} --json runs/m_1/export.step"),
        &format!("{grade} --task task.yaml --junit task.yaml"),
        &format!("{grade} --baseline base.json --json base.json"),
        "render key.step --out key.step",
        "board base.json --out base.json",
        "batch runs --ref key.step --json key.step",
        "batch runs --ref key.step --json runs/m_1/export.step",
    ] {
        assert!(bench.refusal(line).contains("it is an input"), "{line}");
    }
    assert!(bench.refusal("batch runs --out .").contains("among its input"));
    assert!(bench.tree(".") == before);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_old_file_whole() {
    let bench = Bench::new();
    bench.copy(FLAWED, "work.step");
    bench.write("report.json", "earlier");
    let line = "trap '' XFSZ; ulimit -f 1; exec \"$0\" grade work.step --task practice --json report.json";
    let mut shell = std::process::Command::new("sh");
    let output =
        shell.args(["-c", line, env!("CARGO_BIN_EXE_plumbline")]).current_dir(bench.path("")).output().unwrap();
    assert_eq!((output.status.code(), &*bench.read("report.json"), bench.tree(".").len()), (Some(2), "earlier", 2));
}

#[test]
fn a_dash_is_standard_input_or_output() {
    let bench = Bench::new();
    let piped = |line: &str, source: &str| {
        let input = fs::File::open(crate::in_repository(source)).unwrap();
        bench.command(line).stdin(input).output().unwrap()
    };
    assert!(piped("grade - --task practice --json -", GOOD).stdout.starts_with(b"{"));
    assert!(piped("grade - --task ring-toss", "tasks/objects/ring-toss/reference.ts").status.code() != Some(2));
    assert!(piped("render - --size 32x32 --out -", GOOD).stdout.starts_with(b"\x89PNG"));
    assert!(piped("inspect -", GOOD).status.success());
    assert_eq!(piped("grade - --ref -", GOOD).status.code(), Some(2));
    assert!(bench.tree(".").is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn an_input_that_shrinks_is_named() {
    let bench = Bench::new();
    bench.copy(GOOD, "large.step");
    bench.write("large.step", bench.read("large.step") + &" ".repeat(4 << 20));
    // The grade waits for its key, with the submission mapped.
    let mut command = bench.command("grade large.step --ref -");
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !fs::read_to_string(format!("/proc/{}/maps", child.id())).unwrap().contains("large.step") {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    bench.write("large.step", "");
    child.stdin.take().unwrap().write_all(&fs::read(crate::in_repository(KEY)).unwrap()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(output.stderr, b"error: large.step: it changed while it was being read\n");
}

#[test]
fn a_stored_submission_does_not_change_with_its_source() {
    let bench = Bench::new();
    bench.provide_app();
    bench.copy(GOOD, "work.step");
    bench.write("runs/m_1/export.step", bench.read("work.step") + &" ".repeat(4 << 20));
    bench.run("batch runs --task practice --out out");
    let before = bench.tree("out");
    bench.write("runs/m_1/export.step", "edited in place");
    assert!(bench.tree("out") == before);
    bench.run("board out --site site --dist dist");

    let (stored, _) = before.iter().find(|(_, content)| content.len() > 4 << 20).unwrap();
    bench.write(&format!("out/{stored}"), "damaged");
    assert!(bench.refusal("board out --site site --dist dist").contains("has changed since it was graded"));
}

#[test]
fn no_form_gives_a_ci_runner_a_command() {
    let bench = Bench::new();
    let name = r"::error::x ##[error]y \X\0A::add-mask::z";
    bench.copy(FLAWED, "work.step");
    bench.write("work.step", bench.read("work.step").replace("'drum'", &format!("'{name}'")));
    let forms = plumbline_report::forms::Format::ALL.iter();
    let grades = forms.map(|(form, _)| format!("grade work.step --task practice --format {form}"));
    for line in grades.chain(["inspect work.step".into(), "grade ##[error]absent".into()]) {
        let output = bench.attempt(&line);
        let log = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(log.contains("error") && !log.contains("##["), "{line}");
        assert!(!log.lines().any(|line| line.trim_start().starts_with("::")), "{line}");
    }
    let json: serde_json::Value = serde_json::from_str(&bench.run("inspect work.step --format json")).unwrap();
    assert!(json.to_string().contains("::error::x ##[error]y"), "JSON keeps the name as it is");
}

#[test]
fn junit_has_times_and_a_class_for_each_file() {
    let bench = Bench::new();
    bench.copy(GOOD, "frame.step");
    let junit = bench.run("grade frame.step --task practice --format junit");
    let tags = junit.lines().filter(|line| line.contains("<test"));
    assert!(tags.clone().count() > 3 && tags.into_iter().all(|tag| tag.contains(" time=\"0")));
    assert!(junit.contains("classname=\"plumbline.assembly.frame.step\""));
}

#[test]
fn a_scene_in_a_reply_grades_as_the_scene_does() {
    let bench = Bench::new();
    bench.copy("tasks/examples/corner-house/flawed.json", "scene.json");
    bench.write(
        "reply.md",
        format!("<think>Walls first.</think>\nHere:\n~~~json\n{}\n~~~\nEnjoy!", bench.read("scene.json")),
    );
    let [bare, replied] = ["scene.json", "reply.md"].map(|file| {
        let json = bench.attempt(&format!("grade {file} --task corner-house --format json")).stdout;
        plumbline_report::Report { inputs: Default::default(), ..serde_json::from_slice(&json).unwrap() }
    });
    assert_eq!(bare, replied);
}
