//! 3JSBench's contract for `prompts` and `generate`.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use plumbline_core::sha256;
use serde_json::{Value, json};

use crate::mock::{Mock, reply, says};
use crate::{Desk, ONCE, assert_has, finish, in_repository};

#[test]
#[ignore = "needs ../shared"]
fn prompts_are_those_of_the_3jsbench_corpus() {
    let suite = in_repository("../shared/corpus/object/upstream");
    let prompt = std::fs::read_to_string(suite.join("system-prompt.txt")).unwrap();
    let desk = Desk::new();
    assert_has(&finish(0, desk.command("prompts --out out --suite").arg(&suite)), "100 prompts");
    for task in std::fs::read_dir(suite.join("tasks")).unwrap().map(Result::unwrap) {
        let brief = std::fs::read_to_string(task.path().join("prompt.md")).unwrap();
        let user = json!({ "role": "user", "content": [{ "type": "text", "text": brief.strip_suffix('\n') }] });
        let written = desk.json(&format!("out/{}.json", task.file_name().display()));
        assert_eq!(written, json!({ "messages": [{ "role": "system", "content": prompt }, user] }));
    }
}

#[test]
fn a_malformed_suite_is_refused() {
    let desk = Desk::with_briefs(&["a"]);
    desk.write("suite/README.md", "> some other quotation\n");
    assert_has(&desk.run(2, "prompts --out out --suite suite"), "does not quote");
    for brief in ["a", "a\n\n", " \n", "a\r\n"] {
        desk.write("suite/tasks/a/prompt.md", brief);
        assert_has(&desk.run(2, "prompts --out out --suite suite --system-prompt prompt.txt"), "prompt.md");
    }
}

#[test]
fn an_attempt_is_sent_and_recorded_as_3jsbench_does() {
    let (desk, mock) = (Desk::with_briefs(&["a", "b"]), Mock::start(|_| says("```ts\ncode")));
    let line = mock.generate("--out out --suite suite --system-prompt prompt.txt --tasks b,a --concurrency 1");
    let text = desk.run(0, &line.replace("/v1", "/v1//"));
    assert_has(&text, "6 with a reply, 0 without, 0 unfinished\n[1/6] b/1: ok");
    assert_has(&text, "$1.5000 so far");

    let seen = mock.seen();
    assert_eq!(seen.iter().map(|request| request.brief()).collect::<String>(), "bbbaaa");
    let body = r#"{"model":"m","messages":[{"role":"system","content":"P"},{"role":"user","content":[{"type":"text","text":"b"}]}],"max_completion_tokens":64000,"reasoning_effort":"high","stream":false}"#;
    assert_eq!(seen[0].body, body);
    assert!(seen[0].head.starts_with("post /v1/chat/completions ") && !seen[0].head.contains("authorization"));
    assert_has(&seen[0].head, "content-type: application/json\r");

    let transport = json!({ "attempts": 3, "maxResponseBytes": 8388608 });
    let generation = json!({ "model": "m", "api": "openai-compatible", "baseUrl": mock.url, "reasoning": "high",
        "maxTokens": 64000, "promptSha256": sha256(b"P"), "transport": transport });
    assert_eq!(desk.json("out/generation.json"), generation);
    assert_eq!(desk.json("out/b/3/request.json"), seen[0].json());
    assert_eq!(
        [desk.read("out/b/3/asset.ts"), desk.read("out/b/3/response-1.json")],
        ["```ts\ncode".into(), says("```ts\ncode").1]
    );
    let completion = desk.json("out/b/3/completion.json");
    let expected = [
        ("/ok", json!(true)),
        ("/reason", Value::Null),
        ("/completionId", json!("c1")),
        ("/provider", json!(mock.url.split('/').nth(2))),
        ("/reasoningTokens", json!(7)),
        ("/cost", json!(0.25)),
        ("/requestSha256", json!(sha256(body.as_bytes()))),
        ("/calls/0/requestId", json!("r1")),
        ("/calls/0/responseSha256", json!(sha256(says("```ts\ncode").1.as_bytes()))),
    ];
    expected.iter().for_each(|(place, value)| assert_eq!(completion.pointer(place), Some(value), "{place}"));
    #[cfg(unix)]
    for file in std::fs::read_dir(desk.path("out/b/3")).unwrap() {
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.unwrap().metadata().unwrap()) & 0o777, 0o600);
    }
}

#[test]
fn each_outcome_has_its_reason_its_sends_and_its_asset() {
    let with = |content: Value, finish: Value| reply(json!({ "content": content }), finish);
    let raw = |status, body: &str| (status, body.to_owned());
    let cases = [
        (raw(429, "x"), Some("http-429"), 3, None),
        (raw(502, "x"), Some("http-502"), 3, None),
        (raw(503, "x"), Some("http-503"), 3, None),
        (raw(504, "x"), Some("http-504"), 3, None),
        (raw(500, "x"), Some("http-500"), 1, None),
        (raw(307, "x"), Some("http-307"), 1, None),
        (raw(0, ""), Some("transport-failure"), 1, None),
        (raw(200, &" ".repeat((8 << 20) + 1)), Some("transport-failure"), 1, None),
        (raw(200, &" ".repeat(8 << 20)), Some("invalid-provider-json"), 1, None),
        (
            raw(200, &json!({ "error": { "code": 5, "message": "é".repeat(600) } }).to_string()),
            Some("provider-error"),
            1,
            None,
        ),
        (raw(200, r#"{"choices":[{"error":{},"message":{"content":"x"}}]}"#), Some("provider-error"), 1, None),
        (raw(200, r#"{"choices":[]}"#), Some("invalid-provider-response"), 1, None),
        (with(Value::Null, json!("stop")), Some("invalid-provider-response"), 1, None),
        (with(Value::Null, json!("length")), Some("incomplete-output:length"), 1, Some("")),
        (with(json!(" \n"), json!("length")), Some("empty-output"), 1, Some(" \n")),
        (with(json!("x"), json!("length")), Some("incomplete-output:length"), 1, Some("x")),
        (with(json!("x"), Value::Null), Some("incomplete-output:null"), 1, Some("x")),
        (with(json!("x"), json!("eos_token")), None, 1, Some("x")),
        (with(json!("x"), json!("stop_sequence")), None, 1, Some("x")),
    ];
    let names: Vec<String> = (0..cases.len()).map(|case| case.to_string()).collect();
    let answers: Vec<_> = cases.iter().map(|case| case.0.clone()).collect();
    let desk = Desk::with_briefs(&names.iter().map(String::as_str).collect::<Vec<_>>());
    let mock = Mock::start(move |request| answers[request.brief().parse::<usize>().unwrap()].clone());
    let line = mock.generate(&format!("{ONCE} --concurrency 19"));
    // The second run sends nothing, not even what failed.
    (0..2).for_each(|_| assert_has(&desk.run(0, &line), "6 with a reply, 13 without, 0 unfinished"));
    for (name, (_, reason, sends, asset)) in names.iter().zip(cases) {
        let completion = desk.json(&format!("out/{name}/1/completion.json"));
        assert_eq!(
            (completion["reason"].as_str(), completion["calls"].as_array().unwrap().len()),
            (reason, sends),
            "{name}"
        );
        assert_eq!(mock.seen().iter().filter(|request| request.brief() == *name).count(), sends, "{name}");
        assert_eq!(
            std::fs::read_to_string(desk.path(&format!("out/{name}/1/asset.ts"))).ok().as_deref(),
            asset,
            "{name}"
        );
    }
    assert_eq!(
        (desk.read("out/0/1/response-3.json"), desk.json("out/0/1/completion.json")["complaint"].clone()),
        ("x".into(), json!("x"))
    );
    assert_eq!(desk.json("out/9/1/completion.json")["providerError"], json!({ "code": 5, "message": "é".repeat(500) }));
}

#[test]
fn a_refused_connection_is_tried_three_times_with_pauses() {
    let (desk, start) = (Desk::with_briefs(&["a"]), Instant::now());
    // The near end of a connection holds a port on which nothing listens.
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let held = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    desk.run(0, &format!("generate --base-url http://{} --model m {ONCE}", held.local_addr().unwrap()));
    assert!(start.elapsed() >= Duration::from_secs(3));
    let calls = desk.json("out/a/1/completion.json")["calls"].take();
    assert!(calls[2]["status"].is_null() && calls[2]["transportError"].is_string() && calls[3].is_null());
}

#[test]
fn a_second_run_sends_only_what_has_no_folder() {
    let (desk, mock) = (Desk::with_briefs(&["a", "b", "c"]), Mock::start(|_| says("x")));
    desk.run(0, &mock.generate(ONCE));
    ["out/a/1/asset.ts", "out/b/1/completion.json", "out/b/1/response-1.json"]
        .iter()
        .for_each(|file| std::fs::remove_file(desk.path(file)).unwrap());
    std::fs::remove_dir_all(desk.path("out/c/1")).unwrap();
    let text = desk.run(0, &mock.generate(ONCE));
    assert_has(&text, "2 with a reply, 0 without, 1 unfinished");
    assert_has(&text, "b/1: unfinished");
    assert_eq!((mock.seen().len(), desk.read("out/a/1/asset.ts")), (4, "x".to_owned()));

    assert_has(&desk.run(2, &mock.generate(ONCE).replace("--model m", "--model n")), "generation.json");
    desk.write("suite/tasks/c/prompt.md", "changed\n");
    assert_has(&desk.run(2, &mock.generate(ONCE).replace("--attempts 1", "--attempts 2")), "other messages");
    assert_eq!(mock.seen().len(), 4);
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_the_reply_under_way_and_starts_no_other() {
    let (desk, (arrive, arrived), (release, released)) =
        (Desk::with_briefs(&["a", "b"]), mpsc::channel(), mpsc::channel::<()>());
    let mock = Mock::start(move |_| {
        let _ = (arrive.send(()), released.recv());
        says("x")
    });
    let line = mock.generate(&format!("{ONCE} --concurrency 1"));
    let mut child =
        desk.command(&line).stdout(std::process::Stdio::null()).stderr(std::process::Stdio::piped()).spawn().unwrap();
    arrived.recv().unwrap();
    finish(0, std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]));
    let mut notice = [0; 7];
    std::io::Read::read_exact(child.stderr.as_mut().unwrap(), &mut notice).unwrap();
    drop(release);
    assert_eq!((&notice, child.wait().unwrap().code()), (b"Waiting", Some(130)));
    assert!(desk.path("out/a/1/asset.ts").exists() && !desk.path("out/b").exists());
    assert_has(&desk.run(0, &line), "2 with a reply");
    assert_eq!(mock.seen().len(), 2);
}

#[test]
fn a_key_goes_to_its_own_server_and_into_no_file_or_message() {
    let desk = Desk::with_briefs(&["200", "500", "401"]);
    let mock = Mock::start(|request| {
        (request.brief().parse().unwrap(), json!({ "error": { "message": request.head } }).to_string())
    });
    let keys = [("THREEJSBENCH_ENDPOINT_KEY", "sk-own-4417"), ("OPENROUTER_API_KEY", "sk-other-9021")];
    let line = mock.generate(&format!("{ONCE} --tasks 200,500,401 --concurrency 1"));
    let mut written = finish(2, desk.command(&line).envs(keys)) + &desk.read("out/generation.json");
    for file in ["out/200/1", "out/500/1"].iter().flat_map(|folder| std::fs::read_dir(desk.path(folder)).unwrap()) {
        written += &std::fs::read_to_string(file.unwrap().path()).unwrap();
    }
    assert!(written.contains("bearer [key]") && !written.contains("sk-"), "{written}");
    assert!(
        mock.seen()
            .iter()
            .all(|it| it.head.contains("authorization: bearer sk-own-4417") && !it.head.contains("other"))
    );
}

#[test]
fn bad_flags_are_refused_before_anything_is_made() {
    let (desk, mock) = (Desk::with_briefs(&["a"]), Mock::start(|_| says("x")));
    for flags in ["--tasks a,a", "--tasks z", "--concurrency 0", "--provider p", "--sighted", "--unknown"] {
        desk.run(2, &mock.generate(&format!("{ONCE} {flags}")));
    }
    desk.run(2, &mock.generate(ONCE).replace("--model m", "--model \t"));
    assert!(!desk.run(2, &mock.generate(ONCE).replace("//", "//me:secret@")).contains("secret"));
    assert!(
        !finish(2, desk.command(&mock.generate(ONCE)).env("THREEJSBENCH_ENDPOINT_KEY", "se\ncret")).contains("cret")
    );
    assert!(mock.seen().is_empty() && !desk.path("out").exists());
}

#[test]
fn objects_go_from_brief_to_board() {
    let (task, _) = plumbline_tasks::object_briefs()[0];
    let model = plumbline_tasks::files(task).unwrap().into_iter().find(|(name, _)| *name == "reference.ts").unwrap().1;
    let (desk, mock) = (Desk::new(), Mock::start(|_| says(std::str::from_utf8(model).unwrap())));
    desk.run(0, &mock.generate(&format!("--out runs/m --tasks {task} --attempts 2")));
    let judge = Mock::start(|_| says(r#"{"answers": {"likeness": true}}"#));
    let row = &desk.board(&format!("runs --judge j --base-url {}", judge.url))[0]["rows"][0];
    assert_eq!((&row["cell"], &row["n"]), (&json!("m"), &json!(2)));
    assert_eq!(row["stats"]["pass_at_1_pct"]["mean"], 100.0, "{row}");
}
