//! `plumbline bind` against a mock server on loopback.

use std::process::Output;

use plumbline_report::Verdict;
use serde_json::Value;

use crate::{Desk, check, module, plumbline, refusal, report_of, stderr};

/// Runs `bind` against a server that gives these statuses and replies in turn, and returns each request's head and body.
fn bind(desk: &Desk, answers: &[(u16, &str)]) -> (Output, Vec<(String, Value)>) {
    desk.write("asset.ts", module("box('', [1, 1, 1], [0, 0.5, 0]); box('', [1, 1, 1], [0, 1.5, 0]);"));
    desk.write(
        "task.yaml",
        "task: test\nparts: {thing: [], stand: []}\nchecks: {secret-id: {position: thing, above: stand}}\n",
    );
    let (url, requests) = crate::mock::serve(answers);
    let mut command = plumbline();
    command.args(["bind", "asset.ts", "--task", ".", "--model", "mock", "--base-url", &url, "--out", "bindings.json"]);
    command
        .current_dir(desk.path(""))
        .env("THREEJSBENCH_ENDPOINT_KEY", "own-key")
        .env("OPENROUTER_API_KEY", "other-key");
    (command.output().unwrap(), requests.try_iter().collect())
}

#[test]
fn a_model_binds_what_the_source_does_not_name() {
    let desk = Desk::new();
    let (wrong, right) = (
        r#"{"parts": {"thing": [["9"]]}}"#,
        "Here:\n```json\n{\"parts\": {\"thing\": [[\"1\"]], \"stand\": [[\"0\"]]}}\n```",
    );
    let (output, requests) = bind(&desk, &[(503, ""), (200, wrong), (200, right)]);
    assert!(output.status.success(), "{}", stderr(&output));

    let [(head, first), _, (_, last)] = &requests[..] else { panic!("{} requests", requests.len()) };
    assert!(
        head.starts_with("post /v1/chat/completions ")
            && head.contains("bearer own-key")
            && !head.contains("other-key")
    );
    assert!(
        first["messages"][1]["content"][2]["image_url"]["url"].as_str().unwrap().starts_with("data:image/png;base64,")
    );
    assert!(!first.to_string().contains("secret-id"));
    assert!(last["messages"][3]["content"].as_str().unwrap().contains("names nothing"));

    let graded = desk.run(&["grade", "asset.ts", "--task", ".", "--bindings", "bindings.json", "--format", "json"]);
    assert_eq!(check(&report_of(&graded), "secret-id").verdict, Verdict::Pass);
    assert!(refusal(&bind(&desk, &[]).0).contains("it exists"));
}

#[test]
fn a_refusal_is_not_retried_and_writes_nothing() {
    let desk = Desk::new();
    let (output, requests) = bind(&desk, &[(401, "bad key own-key"), (200, "")]);
    assert!(refusal(&output).contains("answered 401") && !stderr(&output).contains("own-key"));
    assert_eq!(requests.len(), 1);
    assert!(!desk.path("bindings.json").exists());
}
