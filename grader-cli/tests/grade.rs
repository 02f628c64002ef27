//! `plumbline grade` and `inspect`, run as a user runs them, and the schemas of what they write.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use plumbline_report::{Inspection, Report, to_json};
use plumbline_tasks::practice::winch;
use plumbline_tasks::step::{Export, write};

const GOOD: &str = "../tasks/examples/practice/good.step";
const FLAWED: &str = "../tasks/examples/practice/flawed.step";
const KEY: &str = "../tasks/builtin/practice/reference.step";

/// The exit status, standard output and standard error.
fn plumbline(args: &[&str]) -> (i32, String, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_plumbline")).args(args).env_remove("CLICOLOR_FORCE").output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn saved(folder: &Path, name: &str, text: &str) -> String {
    fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
    fs::write(folder.join(name), text).unwrap();
    folder.join(name).to_str().unwrap().to_owned()
}

#[test]
fn the_exit_status_tells_pass_fail_error_and_unverified_apart() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(plumbline(&["grade", GOOD, "--task", "practice"]).0, 0);
    let (status, text, _) = plumbline(&["grade", FLAWED, "--ref", KEY]);
    assert!(status == 1 && text.starts_with("Fail  flawed.step against reference.step\n") && !text.contains('\x1b'));
    let (status, text, error) = plumbline(&["grade", &saved(folder.path(), "café run.step", ""), "--ref", KEY]);
    assert_eq!(
        (status, text.as_str(), error.as_str()),
        (2, "", "error: café run.step: this is not a STEP file: it is empty\n")
    );
    let twice = write("twice", &[&winch()[..1], &winch()[..1]].concat(), Export::default());
    assert_eq!(plumbline(&["grade", &saved(folder.path(), "twice.step", &twice)]).0, 3);
    assert_eq!(plumbline(&["inspect", GOOD]).0, 0);
    assert_eq!(
        plumbline(&["inspect", &saved(folder.path(), "none.step", &write("none", &[], Export::default()))]).0,
        3
    );
}

#[test]
fn marb_s_flags_and_a_placement_list_find_their_parts() {
    let folder = tempfile::tempdir().unwrap();
    saved(folder.path(), "run/kit/Shim.step", &write("shim", &winch()[1..2], Export::default()));
    let list = saved(folder.path(), "run/list.yaml", "\u{feff}instances:\r\n- {id: a, source_path: kit/Shim.step}\r\n");
    let spec = saved(
        folder.path(),
        "run/spec.yaml",
        "instances: [{id: a, source_path: kit/Shim.step}, {id: b, source_path: kit/Shim.step}]",
    );
    let out = folder.path().join("out.json");
    assert_eq!(
        plumbline(&[
            "grade",
            "--run",
            &list,
            "--ref",
            &list,
            "--spec",
            &spec,
            "--profile",
            "marb",
            "--json",
            out.to_str().unwrap()
        ])
        .0,
        1
    );
    let report: Report = serde_json::from_slice(&fs::read(out).unwrap()).unwrap();
    assert_eq!(report.marb_v0_9.unwrap().gates.inventory.mismatches, ["spacer_flat: got 1, expected 2"]);

    let key = saved(folder.path(), "key.step", &fs::read_to_string(KEY).unwrap());
    for path in ["../key.step", &key] {
        let cheat = saved(folder.path(), "run/cheat.yaml", &format!("instances: [{{id: a, source_path: '{path}'}}]"));
        let (status, _, error) = plumbline(&["grade", &cheat, "--ref", &key]);
        assert!(status == 2 && error.contains("not in the kit"), "{error}");
    }
}

#[test]
fn a_part_s_name_stays_text_in_every_form() {
    let folder = tempfile::tempdir().unwrap();
    let named = fs::read_to_string(FLAWED).unwrap().replace("'drum'", r"'<b>|[x](y)&\X\1B\X\0A]]>'");
    let run = saved(folder.path(), "run.step", &named);
    let form = |format| plumbline(&["grade", &run, "--ref", KEY, "--format", format]).1;
    assert!(form("markdown").contains(r"&lt;b&gt;\|\[x\](y)&amp;  \]\]&gt;"));
    assert!(
        form("junit").contains("&lt;b&gt;|[x](y)&amp;")
            && !form("junit").contains(['\x1b'])
            && form("junit").contains(r#"failures="6""#)
    );
    assert!(form("text").contains("`<b>|[x](y)&  ]]>`"));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_plumbline"))
        .args(["inspect", GOOD])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn the_published_schemas_are_those_of_the_types() {
    let schemas = [
        ("report", schemars::schema_for!(Report)),
        ("inspection", schemars::schema_for!(Inspection)),
        ("assembly-task", schemars::schema_for!(plumbline_core::AssemblyTask)),
    ];
    for (name, schema) in schemas {
        let path = format!("../spec/schemas/{name}.schema.json");
        if std::env::var_os("UPDATE_SCHEMAS").is_some() {
            fs::write(&path, to_json(&schema)).unwrap();
        }
        assert!(
            fs::read_to_string(&path).unwrap() == to_json(&schema),
            "{path} is stale: run this test with UPDATE_SCHEMAS=1"
        );
    }
}

#[test]
fn an_output_that_cannot_be_written_is_named() {
    let folder = tempfile::tempdir().unwrap();
    // A file in the way stops even a user who may write anywhere.
    let out = saved(folder.path(), "dossier été", "") + "/out";
    for command in [&["grade", GOOD][..], &["render", GOOD], &["batch", "../tasks/examples/practice"], &["prompts"]] {
        let (status, text, error) = plumbline(&[command, &["--out", &out]].concat());
        assert!(
            status == 2 && text.is_empty() && error.contains("dossier été") && error.lines().count() == 1,
            "{error}"
        );
    }
}

#[test]
fn help_has_examples_and_completions_have_flags() {
    assert!(plumbline(&["--version"]).1.contains(&format!("(scoring {})", plumbline_report::SCORING_VERSION)));
    let listing = plumbline(&["--help"]).1;
    for command in ["grade", "batch", "board", "inspect", "render", "bind", "generate", "run", "kit", "mcp", "task"] {
        let help = plumbline(&[command, "--help"]).1;
        assert!(help.contains(&format!("Examples:\n  plumbline {command} ")), "{command}");
        assert!(listing.contains(help.lines().next().unwrap()), "{command} has another summary: {help}");
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(plumbline(&["completions", shell]).1.contains("baseline"), "{shell}");
    }
}
