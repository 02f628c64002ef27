//! Tasks that ask for rooms and give no coordinates.

use plumbline_core::{Input, Request, grade};
use serde_json::{Value, json};

use crate::json_of;
use crate::scene::{Scene, item};

fn graded(scene: &Scene, requirements: &str) -> Result<plumbline_core::Graded, plumbline_core::Error> {
    let (scene, task) = (scene.bytes(), format!("{{task: brief, lane: house, requirements: {requirements}}}"));
    let task = vec![Input { name: "task.yaml", bytes: task.as_bytes() }];
    grade(&Request { submission: Input { name: "scene.json", bytes: &scene }, task, ..Request::default() })
}

/// Asserts that one requirement is not met, in these words; or with no words, that all are.
#[track_caller]
fn says(scene: &Scene, requirements: &str, words: &str) {
    let report = json_of(graded(scene, requirements));
    let unmet = report["findings"].as_array().unwrap().iter().filter(|finding| finding["check"] == "requirements");
    let unmet: Vec<_> = unmet.map(|finding| finding["message"].as_str().unwrap()).collect();
    assert!(unmet.len() == usize::from(!words.is_empty()) && unmet.iter().all(|it| it.contains(words)), "{unmet:?}");
}

fn room(fields: &str) -> String {
    format!("{{rooms: [{{{fields}}}]}}")
}

#[test]
fn each_kind_of_demand_is_measured() {
    let cottage = Scene::good("garden-cottage");
    // The bedroom is 3.65 m by 4.15 m between the faces of its walls.
    let demands = [
        ("min_area_m2: 15.1, max_area_m2: 15.2, storey: 0, next_to: [bathroom], opens_to: [hall, living]", ""),
        ("min_area_m2: 16", "needs 16 m²"),
        ("max_area_m2: 14", "may have 14 m²"),
        ("count: 2", "is missing"),
        ("count: 0", "one too many"),
        ("count: 0, or_more: true", ""),
        ("storey: 1", "should be on 1"),
        ("opens_to: [bathroom, outside]", "no door to"),
        ("never_opens_to: [kitchen]", "must not open"),
        ("next_to: [study]", "shares no wall"),
        ("items: [single-bed]", "has no `single-bed`"),
    ];
    for (demand, words) in demands {
        says(&cottage, &room(&format!("kind: bedroom, {demand}")), words);
    }
    let whole = |demand: &str| format!("{{{demand}, rooms: [{{kind: bedroom}}]}}");
    says(&cottage, &whole("storeys: 2"), "1 storey");
    says(&cottage, &whole("floor_area_m2: [60, 70]"), "of floor");
    says(&cottage.clone().without("rseg_main"), &whole("roof: true"), "no roof");
    says(&cottage.clone().without("slab_0"), &whole("floors: true"), "no slab");
    says(&cottage.without("window_bedroom"), &room("kind: bedroom, window: true"), "no window");
}

#[test]
fn rooms_are_shared_out_so_that_most_demands_are_met() {
    let both = "{rooms: [{kind: bedroom, count: 2, min_area_m2: 9}, {kind: bedroom, items: [double-bed]}]}";
    says(&Scene::good("family-house"), both, "");
}

#[test]
fn labels_and_furniture_make_no_rooms() {
    let cottage = Scene::good("garden-cottage");
    let open = cottage.clone().without("wall_bathroom");
    says(&open, &room("kind: bedroom"), "is missing");
    says(&open.each("zone", |zone| zone["name"] = Value::Null), &room("kind: bathroom"), "is missing");
    let zone = json!({"type": "zone", "name": "Bedroom 2", "polygon": [[5, 0], [8, 0], [8, 2], [5, 2]]});
    let crowded = cottage.clone().with("zone_2", "level_0", zone).with(
        "item_2",
        "level_0",
        item("single-bed", [1.0; 3], [6.0, 0.0, 3.5]),
    );
    says(&crowded, &room("kind: bedroom, count: 2"), "is missing");
    says(&cottage, "{rooms: [{kind: living, min_area_m2: 20}, {kind: kitchen}, {kind: bedroom}]}", "");
    let report =
        json_of(graded(&cottage, "{rooms: [{kind: living, min_area_m2: 20}, {kind: kitchen, min_area_m2: 20}]}"));
    assert_eq!(report["metrics"]["requirements"], json!({"asked": 2, "met": 0, "met_pct": 0.0}));
}

#[test]
fn a_mistake_in_a_task_is_refused_by_name() {
    let mistakes = [
        (room("kind: bedrom"), "bedrom"),
        (room("kind: hall, min_area: 3"), "min_area"),
        (room("kind: hall, min_area_m2: 3, max_area_m2: 2"), "rooms[0]"),
        ("{storeys: 1}".to_owned(), "rooms"),
        (room("kind: hall") + ", tolerance: {}", "tolerance"),
        (room("kind: hall") + ", orientation: {skips: []}", "skips"),
    ];
    for (requirements, named) in mistakes {
        let message = graded(&Scene::right(), &requirements).unwrap_err().to_string();
        assert!(message.contains(named), "{message}");
    }
}
