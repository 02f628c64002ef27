//! How a task's parts find their meshes.

use plumbline_report::{Metrics, Report, Verdict};
use serde_json::{Value, json};

use crate::{Desk, check, grade_file, grade_with, module, refusal, report_of};

const RULE: &str = "it: {position: thing, above: stand}";

/// The selectors of `thing`, and then of `stand`.
fn selectors(report: &Report) -> Vec<String> {
    let Some(Metrics::Object(metrics)) = &report.metrics else { panic!() };
    metrics.bound_parts.iter().map(|part| part.items.clone().unwrap_or_default().concat().join(" ")).collect()
}

#[test]
fn the_source_trail_binds_meshes_that_have_no_names() {
    let body = |text: &str| module(&format!("const cube = (y) => box('', [1, 1, 1], [0, y, 0]);\n{text}"));
    for text in [
        "const woodenStand = cube(0.5), things = cube(1.5);",
        "// The stand\ncube(0.5);\n\n// Thing, on top of the stand\ncube(1.5);",
        "cube(0.5); // stand\ncube(1.5); // thing",
        "function addStand() {\ncube(0.5);\n}\nconst makeThing = () => cube(1.5);\naddStand();\nmakeThing();",
        "const parts = { stand: cube(0.5), standThing: cube(1.5) };",
        "const thingMaterial = new THREE.MeshBasicMaterial(), standMat = thingMaterial.clone();\ncube(0.5).material = standMat;\ncube(1.5).material = thingMaterial;",
        "const thing = cube(1.5);\nthing.removeFromParent();\n// Stand\ncube(0.5);\n// More\nroot.add(thing.clone());",
        "const thing = cube(0.5), stand = cube(1.5);\nthing.name = 'stand';\nstand.name = 'thing';",
    ] {
        let report = grade_with(&body(text), RULE);
        assert_eq!(selectors(&report), ["1", "0"], "{text}");
        assert_eq!(check(&report, "it").verdict, Verdict::Pass);
    }
}

#[test]
fn a_comment_that_runs_on_past_its_part_binds_nothing() {
    let desk = Desk::new();
    let parts = "{thing: {looks: a red ball, shape: [ball], size: 0.1, colour: [red]}, stand: []}";
    let task = desk.write("task.yaml", format!("task: test\nparts: {parts}\nchecks: {{{RULE}}}\n"));
    let thing = |more: &str| {
        let ball = "add('', new THREE.SphereGeometry(0.15).translate(0, 1.15, 0), { color: 0xff0000 });";
        let source = module(&format!("box('stand', [1, 1, 1], [0, 0.5, 0]);\n// Thing\n{ball}\n{more}"));
        let report = grade_file(&desk.write("asset.ts", source), &["--task", task.to_str().unwrap()]);
        (selectors(&report).remove(0), check(&report, "it").verdict)
    };
    assert_eq!(thing(""), ("1".to_owned(), Verdict::Pass));
    let fence = "for (const x of [1, 1.2, 1.4]) box('', [0.2, 2, 1], [x - 0.4, 1, 0], { color: 0x0000ff });";
    assert_eq!(thing(fence), (String::new(), Verdict::Unverified));
}

#[test]
fn one_name_can_cover_a_pile_of_items() {
    let desk = Desk::new();
    let task = "task: test\nparts: {log: {words: [pile], count: [3, 9]}}\nchecks: {it: {count: log, min: 3}}\n";
    let task = desk.write("task.yaml", task);
    for (logs, verdict) in [(3, Verdict::Pass), (2, Verdict::Fail)] {
        let source = module(&format!(
            "const pile = Object.assign(new THREE.Group(), {{ name: 'pile' }});
            for (let i = 0; i < {logs}; i++) pile.add(box('', [1, 0.2, 0.2], [0, 0.1, i / 5]));
            root.add(pile); box('stump', [0.3, 0.3, 0.3], [2, 0.15, 0]);"
        ));
        let report = grade_file(&desk.write("asset.ts", source), &["--task", task.to_str().unwrap()]);
        assert_eq!(check(&report, "it").verdict, verdict, "{logs} logs");
    }
}

#[test]
fn an_unnamed_piece_in_a_parts_paint_belongs_to_it_however_large() {
    let desk = Desk::new();
    let parts = "{thing: {looks: a red tower, size: 0.5}, stand: []}";
    let task = desk.write("task.yaml", format!("task: test\nparts: {parts}\nchecks: {{{RULE}}}\n"));
    let thing = |paint: &str| {
        let body = format!(
            "box('stand', [1, 1, 1], [0, 0.5, 0]);
            const red = box('thing', [0.4, 0.1, 0.4], [0, 1.05, 0], {{ color: 0xff0000 }}).material;
            box('', [0.4, 0.8, 0.4], [0, 1.5, 0]).material = {paint};"
        );
        selectors(&grade_file(&desk.write("asset.ts", module(&body)), &["--task", task.to_str().unwrap()])).remove(0)
    };
    assert_eq!([thing("red"), thing("new THREE.MeshBasicMaterial({ color: 0x00ff00 })")], ["1 2", "1"]);
}

#[test]
fn an_unnamed_fitting_carries_its_part_and_the_floor_does_not() {
    let verdict = |link: &str| {
        let body =
            format!("box('stand', [1, 1, 1], [0, 0.55, 0]); box('thing', [1, 1, 1], [1.2, 0.55, 0]); box('', {link});");
        check(&grade_with(&module(&body), "it: {touches: [thing, stand]}"), "it").verdict
    };
    assert_eq!(verdict("[0.3, 0.1, 0.1], [0.6, 0.5, 0]"), Verdict::Pass);
    assert_eq!(verdict("[0.5, 0.05, 0.1], [0.6, 0.025, 0]"), Verdict::Fail);
}

#[test]
fn an_unbound_part_is_unverified_and_says_how_to_bind_it() {
    let report = grade_with(&module("box('stand', [1, 1, 1], [0, 0.5, 0]); box('', [1, 1, 1], [0, 1.5, 0]);"), RULE);
    assert_eq!(report.outcome(), "unverified (13/14, 1 not checked)");
    assert!(report.findings[0].help.as_ref().unwrap().contains("plumbline bind"));
}

#[test]
fn a_bindings_file_overrules_the_source() {
    let desk = Desk::new();
    let pair = "const pair = new THREE.InstancedMesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial(), 2);
        [0.5, 1.5].forEach((y, i) => pair.setMatrixAt(i, new THREE.Matrix4().makeTranslation(0, y, 0)));
        root.add(pair); box('thing', [1, 1, 1], [2, 0.5, 0]);";
    desk.write("asset.ts", module(pair));
    desk.write("task.yaml", format!("task: test\nparts: {{thing: [], stand: []}}\nchecks: {{{RULE}}}\n"));
    let start: Value = serde_json::from_slice(&desk.run(&["bind", "asset.ts", "--task", "."]).stdout).unwrap();
    assert_eq!(start["parts"], json!({ "thing": [["1"]] }));
    let graded = |key: &str, value: Value| {
        let mut bindings = start.clone();
        bindings[key] = value;
        desk.write("bindings.json", bindings.to_string());
        desk.run(&["grade", "asset.ts", "--task", ".", "--bindings", "bindings.json", "--format", "json"])
    };
    for (parts, verdict) in [
        (json!({ "thing": [["0#1"]], "stand": [["0#0"]] }), Verdict::Pass),
        (json!({ "thing": [["0#0"]], "stand": [["0#1"]] }), Verdict::Fail),
        (json!({ "thing": [], "stand": [["0"]] }), Verdict::Fail),
        (json!({ "stand": [["0"]] }), Verdict::Unverified),
        (json!({ "thing": [["0#1"]], "stand": [["0"]] }), Verdict::Unverified),
    ] {
        let report = report_of(&graded("parts", parts.clone()));
        assert_eq!(check(&report, "it").verdict, verdict, "{parts}");
        assert_eq!(report.inputs.bindings.unwrap().name, "bindings.json");
    }
    assert!(refusal(&graded("asset_sha256", json!("00"))).contains("stale"));
    assert_eq!(report_of(&graded("task_sha256", json!("00"))).verdict, Verdict::Unverified, "the task has changed");
    assert!(refusal(&graded("parts", json!({ "lid": [["0"]] }))).contains("the task has no part `lid`"));
    assert!(refusal(&graded("parts", json!({ "thing": [["7"]] }))).contains("names nothing"));
}

#[test]
fn a_body_takes_no_distant_namesake_from_another_part_s_group() {
    let desk = Desk::new();
    let task =
        "task: test\nparts: {bike: {words: [seat], size: 0.5}, lamp: []}\nchecks: {it: {touches: [bike, lamp]}}\n";
    let task = desk.write("task.yaml", task);
    for (x, verdict) in [(0.6, Verdict::Pass), (2.0, Verdict::Fail)] {
        let source = module(&format!(
            "const group = (name, ...meshes) => root.add(Object.assign(new THREE.Group(), {{ name }}).add(...meshes));
            group('lamp', box('pole', [0.2, 3, 0.2], [0, 1.5, 0]), box('lanternSeat', [0.4, 0.2, 0.4], [0, 3.1, 0]));
            group('bike', box('frame', [1, 1, 0.1], [{x}, 0.5, 0]));"
        ));
        let report = grade_file(&desk.write("asset.ts", source), &["--task", task.to_str().unwrap()]);
        assert_eq!(check(&report, "it").verdict, verdict);
    }
}

#[test]
fn a_large_bed_does_not_hide_the_named_items_in_it() {
    let source = module(
        "// Things, in mortar
        box('bed', [4, 0.1, 4], [0, 0.05, 0]);
        for (const x of [-1, 0, 1]) box('thing', [0.2, 0.2, 0.2], [x, 0.15, 0]);

        // Stand
        box('stand', [1, 1, 1], [3, 0.5, 0]);",
    );
    assert_eq!(check(&grade_with(&source, "it: {count: thing, min: 3}"), "it").verdict, Verdict::Pass);
}
