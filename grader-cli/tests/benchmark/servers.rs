//! What real servers do. The errors have the form that each provider documents.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::agents::desk_with_editor;
use crate::mock::{Answer, Mock, Request, calls, reply, says};
use crate::{Desk, ONCE, assert_has, finish, in_repository};

fn error(status: u16, error: Value) -> Answer {
    (status, json!({ "error": error }).to_string())
}

/// Gives these answers in turn, and then replies.
fn at_first(answers: Vec<Answer>) -> impl Fn(&Request) -> Answer {
    let asked = AtomicUsize::new(0);
    move |_| answers.get(asked.fetch_add(1, Ordering::SeqCst)).cloned().unwrap_or(says("x"))
}

#[test]
fn a_refusal_stops_at_the_first_request_in_the_servers_words_and_spends_no_attempt() {
    let refusals = [
        error(401, json!({ "message": "No, thanks", "code": "invalid_api_key" })),
        error(402, json!({ "message": "No, thanks", "code": 402 })),
        error(403, json!("No, thanks")),
        error(404, json!({ "message": "No, thanks", "code": "model_not_found" })),
        error(429, json!({ "message": "No, thanks", "type": "insufficient_quota" })),
        error(200, json!({ "message": "Provider returned error", "code": 400, "metadata": { "raw": "No, thanks" } })),
        (400, json!([{ "error": { "message": "No, thanks" } }]).to_string()),
        (422, "No, thanks".to_owned()),
    ];
    for refusal in refusals {
        let (desk, mock) = (Desk::with_briefs(&["a", "b", "c"]), Mock::start(at_first(vec![refusal])));
        assert_has(&desk.run(2, &mock.generate(ONCE)), "No, thanks");
        assert!(mock.seen().len() == 1 && !desk.path("out/a").exists() && !desk.path("out/b").exists());
        // The settings that were refused do not bind the folder.
        assert_has(&desk.run(0, &mock.generate(&format!("{ONCE} --reasoning off"))), "3 with a reply");
    }
}

#[test]
fn a_refused_build_leaves_no_run_and_the_flag_that_helps_is_named() {
    let refusal = error(400, json!({ "message": "Unrecognized request argument supplied: reasoning_effort" }));
    let (desk, mock) = (desk_with_editor(), Mock::start(at_first(vec![refusal])));
    assert_has(&desk.run(2, &mock.generate("--kit house.zip --out out")), "try --reasoning off");
    assert!(mock.seen().len() == 1 && (1..=3).all(|seed| !desk.path(&format!("out/m_{seed}")).exists()));
}

#[test]
fn a_brief_that_moderation_flags_does_not_stop_the_others() {
    let flagged = error(403, json!({ "message": "Flagged", "metadata": { "flagged_input": "a" } }));
    let (desk, mock) = (Desk::with_briefs(&["a", "b"]), Mock::start(at_first(vec![flagged])));
    let text = desk.run(0, &mock.generate(ONCE));
    ["http-403 (Flagged)", "1 with a reply, 1 without"].iter().for_each(|words| assert_has(&text, words));
}

#[test]
fn a_certificate_is_refused_until_the_system_trusts_it() {
    let (desk, mock) = (Desk::with_briefs(&["a"]), Mock::secure(|_| says("x")));
    assert_has(&desk.run(2, &mock.generate(ONCE)), "certificate");
    assert!(mock.seen().is_empty() && !desk.path("out/a").exists());
    if cfg!(target_os = "linux") {
        let trusted = in_repository("grader-cli/tests/benchmark/loopback.pem");
        assert_has(&finish(0, desk.command(&mock.generate(ONCE)).env("SSL_CERT_FILE", trusted)), "1 with a reply");
    }
}

#[test]
fn retry_after_holds_every_request_back_and_a_spent_quota_stops_the_run() {
    let desk = Desk::with_briefs(&["a", "b"]);
    let (answer, start) = (at_first(vec![(429, String::new())]), Instant::now());
    let mock = Mock::with_header("Retry-After: 2", move |request| match answer(request) {
        (200, _) if start.elapsed() < Duration::from_secs(2) => (500, "too soon".to_owned()),
        other => other,
    });
    assert_has(&desk.run(0, &mock.generate(ONCE)), "2 with a reply");

    let mock = Mock::with_header("Retry-After: 7200", |_| (429, "Daily limit".to_owned()));
    assert_has(&Desk::with_briefs(&["a"]).run(2, &mock.generate(ONCE)), "Daily limit (try again in 120 minutes)");
}

#[test]
fn the_flags_shape_the_request() {
    let cases = [
        ("--reasoning off", json!({ "max_completion_tokens": 64000 })),
        (
            "--reasoning low --temperature 0.5 --max-tokens-field max_tokens",
            json!({ "max_tokens": 64000, "reasoning_effort": "low", "temperature": 0.5 }),
        ),
        (
            "--api openrouter --reasoning off --provider deepinfra/turbo",
            json!({ "max_tokens": 64000, "usage": { "include": true }, "provider": { "only": ["deepinfra/turbo"],
                "allow_fallbacks": false, "require_parameters": true, "data_collection": "deny" } }),
        ),
    ];
    for (flags, expected) in cases {
        let mock = Mock::start(|_| says("x"));
        Desk::with_briefs(&["a"]).run(0, &mock.generate(&format!("{ONCE} {flags}")));
        let mut body = mock.seen()[0].json();
        body.as_object_mut().unwrap().retain(|field, _| !["model", "messages", "stream"].contains(&&**field));
        assert_eq!(body, expected);
    }
}

#[test]
fn openrouter_s_spellings_and_content_as_a_list_are_taken() {
    let pieces = json!([{ "type": "thinking", "thinking": [] }, { "type": "text", "text": "a" }, { "type": "text", "text": "b" }]);
    let cases = [
        ("google-vertex", "Google", "m-2026-01-31", pieces, "stop", Value::Null),
        ("deepinfra/turbo", "DeepInfra", "m", Value::Null, "length", json!("incomplete-output:length")),
        ("DeepInfra", "DeepInfra", "m-mini", json!("x"), "stop", json!("served-model-mismatch-or-missing")),
        ("google-ai-studio", "Google", "m", json!("x"), "stop", json!("served-provider-mismatch-or-missing")),
    ];
    for ((asked, provider, model, content, finish, reason), asset) in
        cases.into_iter().zip([Some("ab"), Some(""), None, None])
    {
        let choice = json!({ "message": { "content": content }, "finish_reason": finish });
        let body = json!({ "choices": [choice], "provider": provider, "model": model }).to_string();
        let (desk, mock) = (Desk::with_briefs(&["a"]), Mock::start(move |_| (200, body.clone())));
        desk.run(0, &mock.generate(&format!("{ONCE} --api openrouter --provider {asked}")));
        assert_eq!(desk.json("out/a/1/completion.json")["reason"], reason);
        assert_eq!(std::fs::read_to_string(desk.path("out/a/1/asset.ts")).ok().as_deref(), asset);
    }
}

#[test]
fn a_server_that_refuses_the_seed_or_the_limit_s_field_is_asked_without_and_gets_its_reasoning_back() {
    let mock = Mock::start(|request| match request.json() {
        body if body["seed"].is_number() => {
            error(400, json!({ "message": "Unknown name \"seed\": Cannot find field." }))
        }
        body if body["max_tokens"].is_null() => (
            422,
            json!({ "detail": [{ "type": "extra_forbidden", "loc": ["body", "max_completion_tokens"] }] }).to_string(),
        ),
        _ if request.results().is_empty() => calls(&[("inspect", json!({ "draft": "{}" }))]),
        body if body["messages"][2]["reasoning_content"] == "hm" => says("x"),
        _ => error(400, json!({ "message": "The `reasoning_content` must be passed back" })),
    });
    let line = mock.generate("--kit house.zip --turns 2 --attempts 2 --concurrency 1 --out out");
    assert_has(&desk_with_editor().run(0, &line), "2 with a reply");
    assert_eq!(mock.seen().len(), 6);
}

#[test]
fn a_request_that_timed_out_is_sent_again_only_on_demand() {
    let (release, released) = std::sync::mpsc::channel::<()>();
    let mock = Mock::start(move |_| (released.recv(), says("x")).1);
    let desk = Desk::with_briefs(&["a"]);
    assert_has(&desk.run(0, &mock.generate(&format!("{ONCE} --timeout 2"))), "transport-failure (timeout");
    drop(release);
    assert_has(&desk.run(0, &mock.generate(ONCE)), "0 with a reply, 1 without");
    (0..2).for_each(|_| assert_has(&desk.run(0, &mock.generate(&format!("{ONCE} --retry-failed"))), "1 with a reply"));
    assert!(mock.seen().len() == 2 && desk.path("out/a/.1.failed-1/completion.json").exists());
    assert_eq!(desk.board("out")[0]["rows"][0]["no_reply"], 0);
}

#[test]
fn the_limit_on_cost_counts_earlier_runs_and_requests_under_way() {
    let (desk, mock) = (Desk::with_briefs(&["a", "b", "c", "d", "e", "f"]), Mock::start(|_| says("x")));
    for (limit, status, sent) in [("0", 3, 0), ("0.6", 3, 3), ("0.6", 3, 3), ("1.5", 0, 6), ("1.5", 0, 6)] {
        desk.run(status, &mock.generate(&format!("{ONCE} --max-cost {limit}")));
        assert_eq!(mock.seen().len(), sent, "{limit}");
    }
}

#[test]
fn a_limit_on_cost_needs_a_price_where_the_server_gives_none() {
    let mock = Mock::start(|_| {
        let mut body: Value = serde_json::from_str(&reply(json!({ "content": "x" }), json!("stop")).1).unwrap();
        body["usage"] = json!({ "prompt_tokens": 1000, "completion_tokens": 2000 });
        (200, body.to_string())
    });
    let desk = Desk::with_briefs(&["a", "b"]);
    assert_has(&desk.run(2, &mock.generate(&format!("{ONCE} --max-cost 1"))), "give --price");
    assert_has(&desk.run(0, &mock.generate(&format!("{ONCE} --max-cost 1 --price 3,15"))), "$0.0330 in this run");
    assert_eq!((mock.seen().len(), desk.read("out/a/1/asset.ts")), (2, "x".to_owned()));
}

#[test]
fn a_dry_run_shows_the_request_and_does_nothing() {
    let (desk, mock) = (Desk::with_briefs(&["a", "b"]), Mock::start(|_| says("x")));
    let text = desk.run(0, &mock.generate(&format!("{ONCE} --dry-run")));
    ["\"reasoning_effort\": \"high\"", "2 of 2 attempts to begin"].iter().for_each(|words| assert_has(&text, words));
    assert!(mock.seen().is_empty() && !desk.path("out").exists());
}
