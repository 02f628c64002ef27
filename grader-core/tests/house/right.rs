//! A right house is right however it was drawn.

use std::f64::consts::PI;

use plumbline_core::report::Report;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::scene::{Scene, item, number};
use crate::{grade_text, json_of, own_file};

#[test]
fn the_examples_pass_and_fail_their_tasks() {
    for task in ["ph1-practice", "corner-house", "garden-cottage", "family-house", "guest-bungalow"] {
        for (name, verdict) in [("good", "pass"), ("flawed", "fail")] {
            let graded =
                grade_text(own_file(&format!("examples/{task}/{name}.json")).as_bytes(), None, Some(task)).unwrap();
            let json = serde_json::to_value(&graded.report).unwrap();
            assert_eq!(json["verdict"], verdict, "{task} {name}");
            assert_eq!(serde_json::from_value::<Report>(json).unwrap(), graded.report);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_turn_and_shift_is_right(yaw in -PI..PI, x in -1e3..1e3, z in -1e3..1e3) {
        Scene::right().moved(yaw, [x, z]).is_right();
        Scene::right().set("building_main", json!({"position": [x, 3, z], "rotation": [0, yaw, 0]})).is_right();
    }

    #[test]
    fn wall_ends_may_be_a_little_off(yaw in -PI..PI, noise in prop::collection::vec(-0.005..0.005, 72)) {
        let mut noise = noise.into_iter();
        let rough = Scene::right().moved(yaw, [0.0; 2]).each("wall", |wall| {
            for (end, axis) in [("start", 0), ("start", 1), ("end", 0), ("end", 1)] {
                wall[end][axis] = json!(number(&wall[end][axis]) + noise.next().unwrap());
            }
        });
        prop_assert_eq!(&rough.report()["metrics"]["right_pct"], &json!(100.0));
    }

    #[test]
    fn walls_that_all_overshoot_move_nothing_else(yaw in -PI..PI) {
        let long = Scene::right().each("wall", |wall| {
            for axis in 0..2 {
                let [start, end] = ["start", "end"].map(|end| number(&wall[end][axis]));
                (wall["start"][axis], wall["end"][axis]) = (json!(start + (start - end) * 0.02), json!(end + (end - start) * 0.03));
            }
        });
        let metrics = &long.moved(yaw, [3.0, 8.0]).report()["metrics"];
        prop_assert_eq!([&metrics["walls_wrong"], &metrics["items_misplaced"], &metrics["worst_item_mm"]], [1, 0, 0]);
    }

    #[test]
    fn a_stray_wall_moves_nothing_else(yaw in -PI..PI, length in 1..30) {
        let stray = json!({"type": "wall", "start": [15, 0], "end": [15, length]});
        let scene = Scene::right().with("wall_stray", "level_0", stray).moved(yaw, [4.0, 2.0]);
        scene.has(json!({"wall_extra_m": length, "free_wall_end": 2}));
    }
}

#[test]
fn walls_may_be_split_and_reversed() {
    let wall = |start: [f64; 2], end: [f64; 2], bow: f64| json!({"type": "wall", "start": start, "end": end, "thickness": 0.2, "height": 2.75, "curveOffset": bow});
    // Each half of the bay has the same radius, and so this offset.
    let half_bow = 1.80625 - (1.80625f64 * 1.80625 - 0.85 * 0.85).sqrt();
    Scene::right()
        .without("wall_east")
        .with("wall_east-1", "level_0", wall([9.0, 4.0], [9.0, 1.5], 0.0))
        .with("wall_east-2", "level_0", wall([9.0, 4.0], [9.0, 7.0], 0.0))
        .without("wall_bay")
        .with("wall_bay-1", "level_0", wall([0.0, 4.5], [-0.8, 3.0], half_bow))
        .with("wall_bay-2", "level_0", wall([0.0, 1.5], [-0.8, 3.0], -half_bow))
        .moved(0.7, [1.0, 1.0])
        .is_right();
}

#[test]
fn a_justified_wall_is_where_its_body_is() {
    Scene::right()
        .set("wall_utility", json!({"start": [6.2, 4.94], "end": [9, 4.94], "justification": "a"}))
        .set("wall_bathroom", json!({"start": [6.2, 4.56], "end": [9, 4.56], "justification": "b"}))
        .is_right();
}

#[test]
fn slabs_lift_what_stands_on_them_and_change_no_score() {
    Scene::right().each("slab", |slab| slab["elevation"] = json!(0.15)).is_right();
    for scene in [
        Scene::right().each("slab", |slab| slab["elevation"] = json!(0.3)),
        Scene::right().without("slab_0").without("slab_1"),
    ] {
        assert_eq!(scene.report()["metrics"]["right_pct"], 100.0);
    }
}

#[test]
fn old_files_and_defaults_give_the_same_house() {
    let forget = |key: &'static str| move |node: &mut Value| node[key] = Value::Null;
    Scene::right().each("level", forget("height")).is_right();
    Scene::right()
        .each("wall", forget("height"))
        .each("door", forget("width"))
        .each("item", forget("parentId"))
        .is_right();
    let layers = json!({"thickness": null, "assemblyLayers": [{"thickness": 0.05}, {"thickness": 0.15}]});
    let mut window = item("window-simple", [1.2, 1.2, 0.3], [2.0, 0.9, 0.0]);
    window["asset"]["category"] = json!("window");
    Scene::right().set("wall_east", layers).with("window_living-south", "wall_south", window).is_right();

    let mut embedded = Scene::right();
    let building = embedded.nodes().remove("building_main").unwrap();
    embedded.set("site_main", json!({"children": [null, building]})).is_right();
}

#[test]
fn an_item_may_be_placed_in_another_item_s_frame() {
    let in_closet = json!({"parentId": "item_closet-1", "position": [1.0, 0, 2.84], "rotation": [0, PI, 0]});
    let halved = json!({"scale": [2, 2, 2], "asset": item("closet", [1.0, 1.25, 0.5], [0.0; 3])["asset"]});
    Scene::right().set("item_dresser-1", in_closet).set("item_closet-1", halved).is_right();
}

#[test]
fn an_overlap_that_the_reference_has_is_no_fault() {
    let tucked = Scene::right().with("item_stool", "level_0", item("stool", [0.4; 3], [2.9, 0.0, 4.3])).bytes();
    assert_eq!(json_of(grade_text(&tucked, Some(&tucked), None))["verdict"], "pass");
    let alone = json_of(grade_text(&tucked, None, None));
    assert_eq!((&alone["verdict"], &alone["metrics"]["collisions"]), (&json!("pass"), &json!(1)));
    assert_eq!(alone["metrics"]["right_pct"], Value::Null);
}

#[test]
fn a_layout_grades_only_the_sizes_that_it_states() {
    let layout = own_file("builtin/corner-house/layout.yaml").replace(", width: 1.2, height: 1.2, sill: 0.9", "");
    let scene = Scene::right().set("window_living-south", json!({"width": 2, "position": [2, 1.8, 0]}));
    assert_eq!(json_of(grade_text(&scene.bytes(), Some(layout.as_bytes()), None))["verdict"], "pass");
}

#[test]
fn the_picture_is_in_millimetres_with_y_up_and_has_its_holes() {
    let picture = grade_text(&Scene::right().bytes(), None, None).unwrap().submission;
    let part = |id: &str| picture.placed(picture.parts.iter().position(|part| part.name.contains(id)).unwrap());
    let bed = part("item_double-bed-1").bounds().to_array().map(f64::round);
    assert_eq!(bed, [1000.0, 2850.0, 100.0, 3000.0, 3650.0, 2600.0]);
    let litres = |id: &str| (part(id).body.mesh().mass().volume / 1e6).round();
    assert_eq!(litres("wall_south"), ((7.6386f64 * 2.75 - 0.9 * 2.1 - 1.2 * 1.2) * 200.0).round());
    assert_eq!(litres("slab_1"), ((63.0f64 - 1.125 - 3.6) * 50.0).round());
}
