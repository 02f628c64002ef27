//! `generate` for assemblies and houses.

use plumbline_core::Input;
use plumbline_core::authoring::{AnswerKey, zip};
use serde_json::{Value, json};

use crate::mock::{Mock, reply, says};
use crate::{Desk, assert_has, in_repository};

/// The right placement list for the practice task's kit.
pub fn winch() -> String {
    let bytes = std::fs::read(in_repository("tasks/builtin/practice/reference.step")).unwrap();
    AnswerKey::read(Input { name: "key.step", bytes: &bytes }, &[], None).unwrap().trials().remove(0).json
}

#[test]
fn assemblies_go_from_brief_to_board_in_cohorts_by_their_conditions() {
    let (desk, list) = (Desk::new(), winch());
    let mock = Mock::start(move |request| {
        let call = |name: &str| json!({ "id": name, "type": "function", "function": { "name": name, "arguments": json!({ "draft": list }).to_string() } });
        match (request.json()["tools"].is_array(), request.json()["messages"][2].is_null()) {
            (true, true) => reply(
                json!({ "content": null, "tool_calls": (["check", "inspect", "render"].map(call)) }),
                json!("tool_calls"),
            ),
            (true, false) => says("That passes."),
            _ => says(&format!("Here:\n```yaml\n{list}\n```\nDone.")),
        }
    });
    desk.run(0, &mock.generate("--task practice --out runs/plain --attempts 2"));
    desk.run(0, "kit practice --out kit.zip");
    let helped = mock.generate("--task practice --kit kit.zip --out runs/helped --attempts 1 --sighted --turns 2");
    desk.run(0, &helped);

    let seen = mock.seen();
    assert!(!seen[0].body.contains("image_url") && seen[2].body.contains("data:image/png;base64,iVBOR"));
    assert!(!seen[0].brief().contains("picture"));
    assert_has(&seen[0].brief(), "`kit/shaft.step`\n- Box from (-93, -6, -6) to (93, 6, 6)");
    assert_has(&seen[0].brief(), "- Hole of diameter 6, axis from (50, 0, -2.5) to (50, 0, 2.5)");
    assert_has(&seen[0].brief(), "- Round of diameter 12, axis from (-93, 0, 0) to (93, 0, 0)");
    assert_has(&seen[0].brief(), "- Flat facing (0, 0, 1), from (-65, -20, 2.5) to (65, 20, 2.5)");
    let last = seen[3].json();
    assert_has(last["messages"][3]["content"].as_str().unwrap(), "placement was not graded");
    assert_has(last["messages"][4]["content"].as_str().unwrap(), "20 parts");
    assert_eq!(
        (&last["messages"][6]["content"][0]["type"], &last["tool_choice"]),
        (&json!("image_url"), &json!("none"))
    );

    // A dry run into an earlier run's folder has the very kit of that run.
    assert_has(&desk.run(0, &mock.generate("--task practice --out runs/plain --attempts 3 --dry-run")), "1 of 3");

    // The first turn is replayed, and only the second is sent again.
    std::fs::remove_dir_all(desk.path("runs/helped/m_sighted_assisted_1/turn-2")).unwrap();
    desk.run(0, &helped);
    assert!(mock.seen().len() == 5 && mock.seen()[4].body == seen[3].body);

    let cohorts = desk.board("runs");
    let mut rows: Vec<&Value> = cohorts.iter().map(|cohort| &cohort["rows"][0]).collect();
    rows.sort_by_key(|row| row["n"].as_u64());
    let figures = |row: &Value| {
        json!([row["cell"], row["n"], row["stats"]["held_pct"]["median"], row["stats"]["tokens"]["median"]])
    };
    assert_eq!(
        rows.into_iter().map(figures).collect::<Value>(),
        json!([["m · sighted · assisted", 1, 100.0, 60.0], ["m", 2, 100.0, 30.0]])
    );
}

#[test]
fn houses_go_from_brief_to_board_and_a_silent_server_is_not_the_models_fault() {
    let (desk, scene) =
        (Desk::new(), std::fs::read_to_string(in_repository("tasks/examples/corner-house/good.json")).unwrap());
    let mock =
        Mock::start(move |request| if request.json()["seed"] == 2 { (500, String::new()) } else { says(&scene) });
    assert_has(
        &desk.run(0, &mock.generate("--tasks corner-house --out runs --attempts 2")),
        "1 with a reply, 1 without",
    );
    assert_has(&mock.seen()[0].brief(), "the south-east corner is splayed");
    let row = &desk.board("runs")[0]["rows"][0];
    assert_eq!((&row["n"], &row["stats"]["right_pct"]["mean"]), (&json!(1), &json!(100.0)), "{row}");
}

#[test]
fn the_example_in_the_house_prompt_is_a_scene_that_pascal_keeps() {
    let prompt = std::fs::read_to_string(in_repository("grader-cli/src/generate/prompts/house.txt")).unwrap();
    let scene = prompt.split("```").nth(1).unwrap().trim_start_matches("json");
    let key = AnswerKey::read(Input { name: "scene.json", bytes: scene.as_bytes() }, &[], None);
    assert!(matches!(key, Ok(AnswerKey::House(house)) if house.elements().total() == 3));
    let asset = serde_json::from_str::<Value>(scene).unwrap()["nodes"]["item_1"]["asset"].take();
    assert!(["id", "name", "category", "thumbnail"].iter().all(|field| asset[field].is_string()));
    assert!(asset["src"].as_str().unwrap().starts_with('/'));
}

#[test]
fn a_brief_that_refers_to_pictures_gets_them_unless_the_user_says_not() {
    let (desk, mock) = (Desk::new(), Mock::start(|_| says("x")));
    // This is how MARB lays out its kit for a house.
    let files = [
        ("kit/PASCAL_TASK_BRIEF.md", "Build the bungalow in `reference_floorplan.png`."),
        ("kit/catalog_manifest.yaml", "assets_used:\n  sofa: [2.5, 0.8, 1.5]\n"),
        ("kit/reference_floorplan.png", "P"),
    ];
    desk.write("house.zip", zip(&files.map(|(name, content)| (name.to_owned(), content.into()))));
    desk.run(0, &mock.generate("--kit house.zip --out a --attempts 1"));
    desk.run(0, &mock.generate("--kit house.zip --out b --attempts 1 --unsighted"));
    let seen = mock.seen();
    assert_has(&seen[0].brief(), "sofa: [2.5, 0.8, 1.5]");
    assert!(seen[0].body.contains("base64,UA==") && desk.path("a/m_sighted_1/scene.json").exists());
    assert!(!seen[1].body.contains("image_url") && seen[1].brief().contains("no pictures"));
}

#[test]
fn a_house_by_requirement_needs_no_key() {
    let (desk, mock) = (Desk::new(), Mock::start(|_| says(&crate::example("garden-cottage/good.json"))));
    desk.run(0, &mock.generate("--task garden-cottage --out runs --attempts 1"));
    assert_has(&mock.seen()[0].brief(), "`sofa` 2.5 × 0.8 × 1.5");
    assert_eq!(desk.board("runs")[0]["rows"][0]["stats"]["right_pct"]["mean"], 100.0);
}
