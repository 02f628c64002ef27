//! `generate --mcp`, with the server in `editor.mjs`.

use std::process::Command;
use std::sync::mpsc;

use plumbline_core::authoring::zip;
use plumbline_tasks::practice;
use plumbline_tasks::step::{Export, write};
use serde_json::{Value, json};

use crate::kills::{kill, start};
use crate::mock::{Answer, Mock, Request, calls, says};
use crate::{Desk, assert_has, example, finish};

pub const EDITOR: &str = "node editor.mjs";

pub fn desk_with_editor() -> Desk {
    let desk = Desk::new();
    desk.write("editor.mjs", include_str!("editor.mjs"));
    // Kits with no pictures save drawing them.
    let part = write("part", &practice::winch()[..1], Export::default());
    for (kit, name, content) in [("house.zip", "catalog_manifest.yaml", ""), ("parts.zip", "part.step", &part)] {
        desk.write(kit, zip(&[("BRIEF.md".to_owned(), "Corner house".into()), (name.to_owned(), content.into())]));
    }
    desk
}

fn agent(desk: &Desk, mock: &Mock, flags: &str) -> Command {
    let mut command = desk.command(&mock.generate(&format!("--out out --attempts 1 {flags}")));
    command.args(["--mcp", EDITOR]);
    command
}

/// Writes the corner house in two halves, into a draft whose id it has from the server.
pub fn build_house(request: &Request) -> Answer {
    let (scene, results) = (example("corner-house/good.json"), request.results());
    let (first, second) = scene.split_at(scene.len() / 2);
    match results.len() {
        0 => calls(&[("draft_new", json!({}))]),
        1 => calls(&[("append", json!({ "id": results[0], "words": first }))]),
        2 => calls(&[("append", json!({ "id": results[0], "words": second }))]),
        _ => says("Done."),
    }
}

fn save(name: &str) -> (&'static str, Value) {
    ("save", json!({ "name": name, "words": example("practice/good.step") }))
}

#[test]
fn an_agent_gets_the_kit_and_no_key_and_its_export_reaches_a_cohort_of_its_own() {
    let mock = Mock::start(|request| match request.results().len() {
        0 => calls(&[("look", json!({})), ("draw", json!({})), ("absent", json!({})), save("winch.step")]),
        _ => says("Done."),
    });
    let desk = desk_with_editor();
    let text =
        finish(0, agent(&desk, &mock, "--task practice --sighted").env("THREEJSBENCH_ENDPOINT_KEY", "sk-own-4417"));
    assert_has(&text, "with your rights");

    let (last, run) = (&mock.seen()[1], "out/m_sighted_mcp_1");
    let [files, _, absent, _] = &last.results()[..] else { panic!("each call has a result") };
    assert!(files.contains("kit/shaft.step") && files.contains("BRIEF.md") && files.ends_with(",null]"), "{files}");
    assert!(!files.contains("reference.step") && absent.starts_with("error") && last.body.contains("base64,AAAA"));
    assert_has(last.json()["messages"][0]["content"].as_str().unwrap(), "You work in");
    assert_eq!(desk.json(&format!("{run}/transcript.json"))[8]["content"], "Done.");
    assert_has(&desk.read(&format!("{run}/run_log.yaml")), "host_application: \"editor 1\"");

    let cohort = &desk.board("out")[0];
    assert_eq!(cohort["terms"]["prompt_variant"], "plumbline, MCP editor, 100 turns, 60 min");
    assert_eq!(cohort["rows"][0]["score"], 100.0);
}

#[test]
fn an_agent_that_is_stopped_or_killed_goes_on_with_a_new_server_and_buys_no_reply_twice() {
    let ((arrive, arrived), (release, released)) = (mpsc::channel(), mpsc::channel::<()>());
    let mock = Mock::start(move |request| {
        if request.results().len() == 2 {
            let _ = (arrive.send(()), released.recv());
        }
        build_house(request)
    });
    let desk = desk_with_editor();
    assert_has(&finish(3, &mut agent(&desk, &mock, "--kit house.zip --max-cost 0.25")), "paused between turns");
    let child = start(&mut agent(&desk, &mock, "--kit house.zip"));
    arrived.recv().unwrap();
    kill(child);
    drop(release);
    assert_has(&finish(0, &mut agent(&desk, &mock, "--kit house.zip")), "perhaps billed");
    (0..2).for_each(|_| assert_has(&finish(0, &mut agent(&desk, &mock, "--kit house.zip --retry-failed")), "1 with"));

    let seen = mock.seen();
    assert_eq!(Vec::from_iter(seen.iter().map(|request| request.results().len())), [0, 1, 2, 2, 3]);
    let results = seen[4].results();
    assert_eq!(results[2], format!("{} grew", results[0]));
    assert_eq!(desk.read("out/m_mcp_1/scene.json"), example("corner-house/good.json"));
}

#[test]
fn at_a_limit_what_is_built_is_graded() {
    let too_long =
        (400, json!({ "error": { "message": "This model's maximum context length is 8 tokens" } }).to_string());
    let cases = [
        ("--turns 2", calls(&[("look", json!({}))]), "turn-limit"),
        ("--max-minutes 0.08", calls(&[("hang", json!({}))]), "time-limit"),
        ("--turns 3", too_long, "context-exceeded"),
        ("--turns 3", calls(&[("crash", json!({}))]), "tool-server-stopped"),
    ];
    for (flags, second, status) in cases {
        let mock =
            Mock::start(move |it| if it.results().is_empty() { calls(&[save("export.step")]) } else { second.clone() });
        let desk = desk_with_editor();
        finish(0, &mut agent(&desk, &mock, &format!("--kit parts.zip {flags}")));
        assert_has(&desk.read("out/m_mcp_1/run_log.yaml"), &format!("status: \"{status}\""));
        assert!(mock.seen().len() == 2 && desk.path("out/m_mcp_1/export.step").exists());
    }
}

#[test]
fn neither_a_link_nor_a_part_of_the_kit_is_an_export() {
    let desk = desk_with_editor();
    desk.copy("tasks/builtin/practice/reference.step", "key.step");
    let link = json!({ "name": "export.step", "target": desk.path("key.step") });
    let mock =
        Mock::start(move |it| if it.results().is_empty() { calls(&[("link", link.clone())]) } else { says("Done.") });
    assert_has(&finish(0, &mut agent(&desk, &mock, "--kit parts.zip")), "with no export");
    let row = &desk.board("out")[0]["rows"][0];
    assert_eq!((&row["n"], &row["score"]), (&json!(1), &json!(0.0)));
}

#[test]
fn a_server_that_does_not_start_costs_nothing() {
    let (desk, mock) = (desk_with_editor(), Mock::start(|_| says("x")));
    desk.write("editor.mjs", "console.error('no licence'); process.exit(1);");
    assert_has(&finish(2, &mut agent(&desk, &mock, "--kit house.zip")), "it said: no licence");
    assert!(mock.seen().is_empty() && !desk.path("out/m_mcp_1").exists());
}
