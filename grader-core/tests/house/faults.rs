//! Each kind of fault, planted in the corner house, is found and nothing else is.

use std::f64::consts::PI;

use plumbline_core::PartStatus;
use serde_json::json;

use crate::scene::{Scene, assert_says, causes, finding, item, number};
use crate::{grade_text, json_of};

#[test]
fn walls_that_are_absent_short_or_the_wrong_size() {
    let report = Scene::right().without("wall_bathroom").has(json!({"walls_wrong": 1}));
    assert_eq!(report["metrics"]["right_pct"], json!(100.0 * 50.0 / 51.0));
    assert_eq!(finding(&report, "walls")["at"], json!([7600.0, 4175.0, 4500.0]));
    Scene::right().set("wall_bathroom", json!({"end": [8.5, 4.5]})).has(json!({"walls_wrong": 1, "free_wall_end": 1}));
    let report = Scene::right().set("wall_bathroom", json!({"height": 2.5})).has(json!({"walls_wrong": 1}));
    assert_says(&finding(&report, "walls")["message"], "is 2.5 m high and should be 2.75 m");
    Scene::right().set("wall_bay", json!({"thickness": 0.1})).has(json!({"walls_wrong": 1}));
}

#[test]
fn a_wall_that_stops_at_a_face_still_closes_its_room() {
    let short = Scene::right().set("wall_bathroom", json!({"end": [8.9, 4.5]})).without("door_bathroom");
    short.has(json!({"walls_wrong": 1, "openings_wrong": 1, "unreachable_room": 1}));
}

#[test]
fn arcs_that_are_straight_or_doubled() {
    let straight = Scene::right().set("wall_bay", json!({"curveOffset": 0}));
    straight.has(json!({"walls_wrong": 1, "wall_extra_m": 3, "item_in_wall": 1}));
    let copy = json!({"type": "wall", "start": [0, 1.5], "end": [0, 4.5], "curveOffset": -0.8, "thickness": 0.2});
    Scene::right().with("wall_copy", "level_0", copy).has(json!({"wall_extra_m": 3.5, "duplicate_wall": 1}));
}

#[test]
fn things_on_the_wrong_level() {
    let wall = Scene::right().set("wall_bathroom", json!({"parentId": "level_0"}));
    wall.has(json!({"walls_wrong": 1, "wall_extra_m": 2.8, "item_in_wall": 1, "unreachable_room": 2}));
    let report =
        Scene::right().set("item_coat-rack-1", json!({"parentId": "level_1"})).has(json!({"items_misplaced": 1}));
    assert_eq!(report["metrics"]["worst_item_mm"], 2800);
}

#[test]
fn upper_rooms_need_a_stair_or_a_lift() {
    let stairless = Scene::right().without("sseg_main").without("stair_main");
    let report = stairless.has(json!({"unreachable_storey": 1, "unreachable_room": 4}));
    assert_eq!(causes(&report), ["stairs"]);
    stairless.with("elevator_1", "building_main", json!({"type": "elevator", "position": [5, 0, 5]})).has(json!({}));
}

#[test]
fn openings_that_are_misplaced_say_what_to_write() {
    let report = Scene::right()
        .set("window_kitchen-splay", json!({"position": [1.0607, 0.9, 0]}))
        .has(json!({"openings_wrong": 1}));
    assert_says(&finding(&report, "openings")["help"], "write 1.5");
    let report = Scene::right().set("window_living-south", json!({"position": [5.5, 1.5, 0]}));
    let report = report.has(json!({"openings_wrong": 1, "overlapping_openings": 1}));
    assert_says(&finding(&report, "openings")["help"], "write 2");
    let tall = Scene::right().set("window_landing-south", json!({"height": 2.6}));
    tall.has(json!({"openings_wrong": 1, "opening_outside_wall": 1}));
    let extra = json!({"type": "window", "position": [2, 1.5, 0]});
    Scene::right().with("window_extra", "wall_east", extra).has(json!({"openings_extra": 1}));
}

#[test]
fn fractions_written_for_metres_are_recognised() {
    let halve = |opening: &mut serde_json::Value| opening["position"][0] = json!(0.25);
    let report = Scene::right().each("door", halve).each("window", halve).report();
    assert_eq!(report["metrics"]["findings"]["opening_outside_wall"], 16);
    assert_says(&finding(&report, "opening_outside_wall")["help"], "fractions");
}

#[test]
fn items_that_are_misplaced_resized_or_extra() {
    let moved = |id: &str, x: f64, z: f64| Scene::right().set(id, json!({"position": [x, 0, z]}));
    moved("item_coat-rack-1", 5.85, 3.075).is_right();
    moved("item_coat-rack-1", 5.85, 3.08).has(json!({"items_misplaced": 1}));
    moved("item_coat-rack-1", 8.9, 0.1).has(json!({"items_misplaced": 1, "item_outside": 1}));
    moved("item_coat-rack-1", -0.3, 3.2).has(json!({"items_misplaced": 1}));
    moved("item_coat-rack-1", -0.6, 3.2).has(json!({"items_misplaced": 1, "item_in_wall": 1}));
    moved("item_bedside-table-1", 0.9, 0.35).has(json!({"items_misplaced": 1, "collisions": 1}));
    Scene::right().set("item_fridge-1", json!({"scale": [1, 0.9, 1]})).has(json!({"items_misplaced": 1}));
    let rug = Scene::right().with("item_rug", "level_0", item("rug", [3.0, 0.02, 3.0], [2.3, 0.0, 2.8]));
    rug.has(json!({"items_extra": 1}));
}

#[test]
fn hung_items_are_placed_by_their_hosts() {
    let mut shelf = item("shelf", [1.0, 0.5, 0.7], [4.0, 0.3, 9.0]);
    shelf["asset"]["attachTo"] = json!("wall-side");
    let hung = Scene::right().with("item_shelf", "wall_landing-west", shelf);
    hung.clone().set("item_shelf", json!({"side": "front"})).has(json!({"items_extra": 1, "collisions": 1}));
    hung.set("item_shelf", json!({"side": "back", "rotation": [0, PI, 0]})).has(json!({"items_extra": 1}));

    let ceiling = Scene::right().with(
        "ceiling_0",
        "level_0",
        json!({"type": "ceiling", "polygon": [[6.2, 0], [9, 0], [9, 7], [6.2, 7]]}),
    );
    let lamp =
        |drop: f64| ceiling.clone().with("item_lamp", "ceiling_0", item("lamp", [0.3, drop, 0.3], [6.76, -drop, 2.8]));
    lamp(0.7).has(json!({"items_extra": 1}));
    lamp(0.8).has(json!({"items_extra": 1, "collisions": 1}));
}

#[test]
fn a_wrong_facing_in_degrees_gives_the_value_to_write() {
    let turned = |id: &str, rotation: [f64; 3]| Scene::right().set(id, json!({"rotation": rotation}));
    turned("item_coffee-table-1", [0.0, 0.2, 0.0]).is_right();
    turned("item_sofa-1", [PI, 0.0, PI]).is_right();
    turned("item_sofa-1", [0.0; 3]).has(json!({"items_misturned": 1}));
    let report = turned("item_fridge-1", [0.0, 90.0, 0.0])
        .has(json!({"items_misturned": 1, "degrees_as_radians": 1, "item_in_wall": 1}));
    assert_says(&finding(&report, "facing")["help"], "right in degrees; Pascal reads radians, so write 1.5708");
    assert_eq!(finding(&report, "facing")["measured"], 26.6);
    assert_says(
        &finding(&turned("item_fridge-1", [0.0, 180.0, 0.0]).report(), "facing")["help"],
        "wrong in degrees too",
    );
}

#[test]
fn a_door_is_blocked_only_where_its_leaves_sweep() {
    // The front door's left hinge is at x = 4.65, and this stands just inside its other jamb.
    let scene = Scene::right().with("item_bin", "level_0", item("bin", [0.1, 0.5, 0.1], [4.8, 0.0, 0.85]));
    let blocked =
        |fields| scene.clone().set("door_entrance", fields).report()["metrics"]["findings"]["blocked_door_swing"] == 1;
    assert!(
        blocked(json!({}))
            && blocked(json!({"rotation": [0, PI, 0], "hingesSide": "right", "swingDirection": "outward"}))
    );
    for clear in [
        json!({"hingesSide": "right"}),
        json!({"swingDirection": "outward"}),
        json!({"doorType": "double"}),
        json!({"doorType": "sliding"}),
    ] {
        assert!(!blocked(clear.clone()), "{clear}");
    }
}

#[test]
fn a_mirror_image_is_named_and_never_fitted() {
    let negate = |value: &mut serde_json::Value| *value = json!(-number(value));
    let mirrored = Scene::right()
        .each("wall", |wall| ["start", "end"].into_iter().for_each(|end| negate(&mut wall[end][1])))
        .set("wall_bay", json!({"curveOffset": -0.8}))
        .each("item", |item| negate(&mut item["position"][2]));
    let report = mirrored.report();
    assert_eq!((&report["verdict"], &report["metrics"]["mirrored"]), (&json!("fail"), &json!(true)));
    assert_eq!(Scene::right().without("wall_bay").report()["metrics"]["mirrored"], false);
}

#[test]
fn nodes_that_pascal_discards_are_reported_and_count_as_absent() {
    let orphan = Scene::right().set("wall_utility", json!({"parentId": "level_9"}));
    orphan.has(json!({"walls_wrong": 1, "openings_wrong": 1, "dropped_node": 2}));
    let looped = Scene::right()
        .set("item_sofa-1", json!({"parentId": "item_fridge-1"}))
        .set("item_fridge-1", json!({"parentId": "item_sofa-1"}));
    looped.has(json!({"items_misplaced": 2, "dropped_node": 2}));
    let report = Scene::right()
        .set("item_sofa-1", json!({"position": [1, 2]}))
        .has(json!({"items_misplaced": 1, "dropped_node": 1}));
    assert_says(&finding(&report, "dropped_node")["message"], "`position` is not three numbers");
}

#[test]
fn what_is_not_modelled_is_listed_and_hides_nothing() {
    let fenced = Scene::right().with("fence_1", "level_0", json!({"type": "fence", "start": [0, -3], "end": [9, -3]}));
    assert_eq!(fenced.has(json!({}))["metrics"]["not_checked"], json!({"fence": 1}));
    assert_eq!(fenced.report()["verdict"], "unverified");
    assert_eq!(Scene::right().against(&fenced)["verdict"], "unverified");
    let verdict = |scene: Scene| json_of(grade_text(&scene.bytes(), None, None))["verdict"].clone();
    let one_storey = Scene::right().without("sseg_main").without("stair_main");
    assert_eq!(verdict(one_storey.set("level_1", json!({"height": "2.8"}))), "unverified");
    let point = json!({"type": "wall", "start": [1, 1], "end": [1, 1]});
    assert_eq!(verdict(Scene::right().with("wall_point", "level_0", point)), "pass");
    assert_eq!(verdict(Scene::right().with("zone_1", "level_9", json!({"type": "zone"}))), "pass");
}

#[test]
fn viewers_are_told_which_parts_are_wrong_extra_and_missing() {
    let scene = Scene::right().without("item_sofa-1").set("item_fridge-1", json!({"scale": [1, 0.5, 1]}));
    let scene = scene.with("item_bin", "level_1", item("bin", [0.3; 3], [2.0, 0.0, 4.0])).moved(0.0, [10.0, 0.0]);
    let graded = grade_text(&scene.bytes(), None, Some("corner-house")).unwrap();
    let marked =
        graded.submission.parts.iter().zip(&graded.outcomes).filter(|(_, outcome)| outcome.status != PartStatus::Right);
    let marked: Vec<_> = marked.map(|(part, outcome)| (part.name.as_str(), outcome.status)).collect();
    assert_eq!(marked, [("fridge `item_fridge-1`", PartStatus::Wrong), ("bin `item_bin`", PartStatus::Extra)]);
    let sofa = &graded.reference.unwrap().parts[graded.missing[0]];
    assert_eq!((sofa.name.as_str(), sofa.placement.translation.x.round()), ("sofa", 12000.0));
}
