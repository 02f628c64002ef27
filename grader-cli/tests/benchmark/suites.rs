//! `plumbline run`.

use serde_json::{Value, json};

use crate::agents::{EDITOR, build_house, desk_with_editor};
use crate::builds::winch;
use crate::mock::{Mock, says};
use crate::{Desk, assert_has, finish};

#[test]
fn models_go_through_every_lane_to_a_board_and_a_site_and_a_stopped_run_goes_on() {
    let (list, (object, _)) = (winch(), plumbline_tasks::object_briefs()[0]);
    let asset =
        plumbline_tasks::files(object).unwrap().into_iter().find(|(name, _)| *name == "reference.ts").unwrap().1;
    let mock = Mock::start(move |request| match request.brief() {
        _ if request.json()["model"] == "poor" => says("I cannot."),
        brief if brief.contains("Corner house") => build_house(request),
        brief if brief.contains("kit/") => says(&list),
        _ => says(std::str::from_utf8(asset).unwrap()),
    });
    let desk = desk_with_editor();
    let tasks = format!(
        "[practice, {{name: frame, generate: {{parts: 20, seed: 1}}}}, {{task: corner-house, mcp: {EDITOR}}}, {object}]"
    );
    let models = "[{model: m, name: good}, {model: poor, reasoning: off}]";
    desk.write(
        "suite.yaml",
        format!("attempts: 1\nunsighted: true\nbase_url: {}\nmodels: {models}\ntasks: {tasks}\n", mock.url),
    );
    ["results.html", "plumbline-results.js"].iter().for_each(|file| desk.write(&format!("dist/{file}"), ""));
    let run = |status, flags: &str| {
        finish(
            status,
            desk.command(&format!("run suite.yaml --out out{flags}")).env("PLUMBLINE_DIST", desk.path("dist")),
        )
    };

    assert_has(&run(0, " --dry-run"), "1 of 1 attempt to begin");
    assert!(mock.seen().is_empty() && !desk.path("out").exists());
    assert_has(&run(3, " --max-cost 0.75 --concurrency 1"), "practice, good, good_1: complete");
    assert_has(&run(0, ""), "$2.0000 in this run, $0.7500 before it");
    assert_eq!(mock.seen().len(), 11);
    assert!(desk.path("out/site/index.html").exists());

    let board = desk.json("out/board.json");
    let scores = |table: &Value| {
        Value::from_iter(table["rows"].as_array().unwrap().iter().map(|row| json!([row["cell"], row["score"]])))
    };
    let cohorts = board["cohorts"].as_array().unwrap();
    let winners = cohorts.iter().filter(|cohort| cohort["rows"][0]["score"] == 100.0);
    assert_eq!(
        (cohorts.len(), winners.map(|it| scores(it)[0][0].clone()).collect()),
        (4, json!(["good", "good · mcp"]))
    );
    // The object is built, but with no vision model it does not pass.
    assert!(cohorts.iter().flat_map(|it| it["rows"].as_array().unwrap()).any(|row| {
        row["stats"]["checks_unverified_pct"]["mean"].as_f64() > Some(0.0)
            && row["cell"] == "good"
            && row["stats"]["pass_at_1_pct"]["mean"] == 0.0
    }));
    assert_eq!(scores(&board["overall"][0]), json!([["good", 50.0], ["poor · reasoning-off", 0.0]]));
}

#[test]
fn a_mistake_in_a_suite_is_named_before_anything_is_sent() {
    let (desk, mock) = (Desk::new(), Mock::start(|_| says("x")));
    let cases = [
        ("tasks: [practice]", "lists no models"),
        ("models: [m, m]\ntasks: [practice]", "two models are called m"),
        ("models: [m]\ntasks: [practice, practice]", "two tasks are called practice"),
        ("models: [m]\ntasks: [practice, absent]", "absent: no such file"),
        ("models: [{model: m, tempreature: 1}]\ntasks: [practice]", "--tempreature"),
        ("models: [m]\ntasks: [{generate: {parts: 2}}]", "--parts"),
        ("models: [m, {model: n, base_url: 'http://localhost:1'}]\ntasks: [objects]", "would go to several servers"),
    ];
    for (suite, cause) in cases {
        desk.write("suite.yaml", suite);
        let mut command = desk.command(&format!("run suite.yaml --base-url {} --out out", mock.url));
        assert_has(&finish(2, command.env("THREEJSBENCH_ENDPOINT_KEY", "sk-own-4417")), cause);
    }
    assert!(mock.seen().is_empty());
}

#[test]
fn the_shipped_suites_can_be_run() {
    for suite in ["assemblies", "houses", "objects"] {
        let line = format!("run {suite} --model m --base-url http://127.0.0.1:1 --set attempts=2 --out out --dry-run");
        assert_has(&Desk::new().run(0, &line), "to begin");
    }
}

#[test]
fn a_lane_is_ranked_overall_only_on_equal_work() {
    let desk = Desk::new();
    let runs = [("steady", "good", "good"), ("uneven", "good", "absent"), ("cut-off", "good", "no_reply")];
    for (model, first, second) in runs {
        for (task, outcome) in [("corner-house", first), ("ph1-practice", second)] {
            desk.write(&format!("runs/{model}/{task}/1/run_log.yaml"), format!("status: {outcome}"));
            if outcome == "good" {
                desk.copy(&format!("tasks/examples/{task}/good.json"), &format!("runs/{model}/{task}/1/scene.json"));
            }
        }
    }
    // A task that one model alone took up does not unrank the others.
    desk.copy("tasks/examples/garden-cottage/flawed.json", "runs/steady/garden-cottage/1/scene.json");
    desk.board("runs");
    let rows = desk.json("board.json")["overall"][0]["rows"].take();
    let rows = rows.as_array().unwrap().iter().map(|row| json!([row["cell"], row["rank"], row["score"], row["lacks"]]));
    assert_eq!(
        Value::from_iter(rows),
        json!([["steady", 1, 100.0, null], ["uneven", 2, 50.0, null], ["cut-off", null, 100.0, ["ph1-practice"]]])
    );
}
