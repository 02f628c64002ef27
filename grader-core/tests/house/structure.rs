//! Slabs, ceilings, roofs, stairs, columns and storeys against a key.

use std::f64::consts::{FRAC_PI_2, PI};

use serde_json::{Value, json};

use crate::scene::{Scene, assert_says, causes, finding};
use crate::{grade_text, json_of};

/// The family house, with a ceiling and a column as well.
pub fn key() -> Scene {
    let column =
        json!({"type": "column", "position": [2.5, 0, 6], "crossSection": "rectangular", "width": 0.4, "depth": 0.2});
    Scene::good("family-house").with("column_1", "level_0", column).with(
        "ceiling_1",
        "level_1",
        sheet("ceiling", [0.0, 10.0]),
    )
}

fn sheet(kind: &str, [west, east]: [f64; 2]) -> Value {
    json!({"type": kind, "polygon": [[west, 0], [east, 0], [east, 7.6], [west, 7.6]]})
}

#[track_caller]
fn only_fault(scene: Scene, check: &str, words: &str) {
    let report = scene.against(&key());
    assert_eq!(causes(&report), [check], "{:#}", report["findings"]);
    assert_says(&finding(&report, check)["message"], words);
    assert!(report["metrics"]["right_pct"].as_f64().unwrap() < 100.0);
}

#[test]
fn the_same_structure_may_be_drawn_in_other_ways() {
    let ways = [
        key().set("building_main", json!({"position": [7, 1, -3], "rotation": [0, 2, 0]})),
        key().without("slab_0").with("slab_a", "level_0", sheet("slab", [0.0, 3.0])).with(
            "slab_b",
            "level_0",
            sheet("slab", [3.0, 10.0]),
        ),
        key().set("slab_0", sheet("slab", [0.1, 10.1])),
        key().set("roof_main", json!({"rotation": PI})),
        key().set("rseg_main", json!({"rotation": FRAC_PI_2, "width": 7.6, "depth": 10})),
        key().set("sseg_main", json!({"stepCount": 17, "fillToFloor": false})),
        key().set("column_1", json!({"rotation": FRAC_PI_2, "width": 0.2, "depth": 0.4})),
    ];
    for scene in ways {
        let report = scene.against(&key());
        assert_eq!((causes(&report), &report["metrics"]["right_pct"]), (vec![], &json!(100.0)));
    }
}

#[test]
fn each_kind_counts_when_it_is_absent_or_wrong() {
    only_fault(key().without("rseg_main").without("roof_main"), "roofs", "is missing");
    only_fault(key().set("rseg_main", json!({"pitch": 40})), "roofs", "too high");
    only_fault(key().set("rseg_main", json!({"roofType": "gable"})), "roofs", "too high");
    only_fault(key().set("slab_0", json!({"holes": [[[2, 2], [3, 2], [3, 3], [2, 3]]]})), "slabs", "1 m² of");
    only_fault(key().set("ceiling_1", json!({"height": 2.3})), "ceilings", "too low");
    only_fault(key().without("ceiling_1"), "ceilings", "is missing");
    only_fault(key().set("sseg_main", json!({"width": 0.8})), "stairs", "should measure");
    only_fault(key().set("sseg_main", json!({"length": 3.6})), "stairs", "100 mm from its place");
    only_fault(key().without("sseg_main").without("stair_main"), "stairs", "is missing");
    only_fault(key().set("column_1", json!({"rotation": FRAC_PI_2})), "columns", "should measure");
    only_fault(key().set("door_living", json!({"openingKind": "opening"})), "openings", "bare opening");
    only_fault(key().set("item_sofa-1", json!({"scale": [1, 1, -1]})), "facing", "180°");
}

#[test]
fn a_wrong_level_height_is_one_cause() {
    only_fault(key().set("level_0", json!({"height": 2.5})), "storey_height", "300 mm too low");
    let report = Scene::right().set("level_0", json!({"height": 2.5})).report();
    assert_eq!((causes(&report), &report["metrics"]["items_misplaced"]), (vec!["storey_height"], &json!(8)));
    assert!(!report.to_string().contains("missing"));
}

#[test]
fn a_house_in_millimetres_or_with_no_door_is_one_cause() {
    let alone = |scene: Scene| json_of(grade_text(&scene.bytes(), None, None));
    let report = alone(key().each("door", |door| door["height"] = json!(2100)));
    assert_eq!(causes(&report), ["house_scale"]);
    assert_says(&finding(&report, "house_scale")["help"], "millimetres");
    let report = alone(key().without("door_front"));
    assert_eq!((causes(&report), &report["metrics"]["findings"]["unreachable_room"]), (vec!["no_entrance"], &json!(9)));
}

#[test]
fn a_layout_leaves_open_what_it_does_not_list() {
    let roofed = Scene::right()
        .with("roof_1", "level_1", json!({"type": "roof", "position": [4.5, 2.8, 3.5], "children": []}))
        .with("rseg_1", "roof_1", json!({"type": "roof-segment", "width": 9, "depth": 7}));
    assert_eq!(roofed.report()["verdict"], "pass");
    assert_eq!(causes(&roofed.against(&Scene::right())), ["roofs"]);
}

#[test]
fn a_picture_can_show_one_storey() {
    let graded = grade_text(&key().bytes(), None, None).unwrap();
    assert_eq!(graded.submission.storeys.iter().map(|storey| storey.floor).collect::<Vec<_>>(), [0.0, 2800.0]);
    let upper = graded.storey(1).unwrap().submission;
    let has = |word: &str| upper.parts.iter().any(|part| part.name.contains(word));
    assert!(has("double-bed") && has("slab_1") && !has("sofa") && !has("roof") && !has("ceiling"));
    assert!(graded.storey(2).is_none());
}
