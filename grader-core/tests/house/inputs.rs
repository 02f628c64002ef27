//! Files as people save them, and files that are not what they should be.

use serde_json::{Value, json};

use crate::scene::{Scene, item};
use crate::{assert_close, grade_text, json_of, own_file};

fn refusal(scene: &str, reference: Option<&str>) -> String {
    grade_text(scene.as_bytes(), reference.map(str::as_bytes), None).unwrap_err().to_string()
}

#[test]
fn every_envelope_holds_the_same_house() {
    let graph = Scene::right().0;
    let export = json!({"json": graph.to_string()});
    let content = json!([{"type": "text", "text": "Exported."}, {"type": "text", "text": export.to_string()}]);
    let marb_walls = |envelope: Value| {
        Scene(envelope.clone()).is_right();
        Scene(envelope).report()["marb_a_v0_1"]["WALL"]["run_total"].clone()
    };
    assert_eq!(marb_walls(export.clone()), 18);
    assert_eq!(marb_walls(json!({"content": content})), 0);
    assert_eq!(marb_walls(json!({"structuredContent": export})), 0);
    assert_eq!(marb_walls(json!({"contents": [{"uri": "pascal://scene/current", "text": graph.to_string()}]})), 0);
    assert_eq!(marb_walls(json!({"id": "a", "version": 2, "graph": graph})), 0);
    assert_eq!(marb_walls(content), Value::Null);
}

#[test]
fn the_way_that_a_file_was_saved_changes_no_score() {
    let (scene, layout) = (own_file("examples/ph1-practice/flawed.json"), own_file("builtin/ph1-practice/layout.yaml"));
    let scores = |scene: &[u8], layout: &[u8]| {
        let mut report = json_of(grade_text(scene, Some(layout), None));
        // MARB-A lists colliding pairs in file order.
        report["marb_a_v0_1"]["gates"]["collisions"]["pairs"].take();
        report["inputs"].take();
        report
    };
    let clean = scores(scene.as_bytes(), layout.as_bytes());
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |text: &str| windows(text).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    assert_eq!(scores(windows(&scene).as_bytes(), windows(&layout).as_bytes()), clean);
    assert_eq!(scores(&utf16(&scene), &utf16(&layout)), clean);

    let sorted = serde_json::from_str::<Value>(&scene).unwrap().to_string();
    let sorted = sorted.replace(":0.2,", ":2E-1,").replace("[0,", "[-0.0,").replace("\"level\":0", "\"level\":0.0");
    let respelt = layout
        .replace("0.9,", "9e-1,")
        .replace("0.1,", ".1,")
        .replace("doors: 6", "doors: 6.0")
        .replace("yaw_deg: 90", "yaw_deg: +90.");
    assert_close(&scores(sorted.as_bytes(), respelt.as_bytes()), &clean, "report");
}

#[test]
fn the_published_method_keeps_its_blind_spots() {
    let report =
        json_of(grade_text(own_file("examples/ph1-practice/flawed.json").as_bytes(), None, Some("ph1-practice")));
    let published = &report["marb_a_v0_1"];
    assert_close(
        &published["WALL"],
        &json!({"median_mm": 0, "covered": 8, "ref_total": 9, "run_total": 8, "extra_length_m": 0}),
        "WALL",
    );
    assert_close(&published["OPEN"]["windows"]["median_mm"], &json!(0), "OPEN");
    assert_close(&published["ITEMS"]["orient_pct"], &json!(1800.0 / 19.0), "ORIENT-A");
    assert_eq!(
        published["gates"]["collisions"],
        json!({"count": 1, "pairs": [["coffee-table", "livingroom-chair", 0.2]]})
    );
}

#[test]
fn json_with_no_scene_is_an_error_and_not_an_empty_house() {
    let rootless = r#"{"nodes": {"a": {"type": "site"}}, "rootNodeIds": ["b"]}"#;
    let deep = format!("{}{}", "[".repeat(100_000), "]".repeat(100_000));
    for text in
        ["{}", "[]", "null", r#"{"nodes": {}}"#, r#"{"nodes": [{"mesh": 0}]}"#, r#"{"json": "hello"}"#, rootless, &deep]
    {
        assert!(refusal(text, None).contains("holds no Pascal scene"), "{text:.80}");
    }
    let quoted = Scene::right().set("building_main", json!({"position": ["0", "0", "0"]})).0.to_string();
    assert!(refusal(&quoted, None).contains("`building_main` is malformed: its `position`"));
    assert!(refusal("{\n\"nodes\": {", None).contains("line 2"));
    assert!(refusal(r#"{"json": "{\"nodes\": "}"#, None).contains("text inside it is not valid JSON"));
}

#[test]
fn a_mistake_in_a_layout_names_its_line_or_key() {
    let (scene, layout) = (Scene::right().0.to_string(), own_file("builtin/corner-house/layout.yaml"));
    let mistakes = [
        ("end: [7.5, 0]", "end: [7.5]", "line 7"),
        ("end: [7.5, 0]", "end: [7.5, far]", "line 7"),
        ("end: [7.5, 0]", "end: [7.5, .nan]", "line 7"),
        ("wall_thickness: 0.2", "wall_thickness: -1", "line 4"),
        ("wall: south", "wall: sooth", "doors[0].wall"),
        ("id: splay", "id: south", "walls[1].id"),
        ("\nitems:", "\nitmes:", "`items`"),
        ("yaw_deg", "yaw", "yaw_deg"),
        ("v0.1", "v9", "schema_version"),
        ("coffee-table: 180", "coffee-table: 0", "symmetry_mod_deg.coffee-table"),
    ];
    for (right, wrong, named) in mistakes {
        let message = refusal(&scene, Some(&layout.replacen(right, wrong, 1)));
        assert!(message.starts_with("key: ") && message.contains(named), "{wrong}: {message}");
    }
}

#[test]
fn heaps_stop_at_their_budgets() {
    let heap = |node: Value| {
        (0..600).fold(Scene::right(), |scene, index| scene.with(&format!("heap_{index}"), "level_0", node.clone()))
    };
    let items = heap(item("box", [1.0; 3], [50.0, 0.0, 0.0])).report();
    assert_eq!((&items["metrics"]["collisions"], &items["metrics"]["items_extra"]), (&json!(20_000), &json!(600)));
    assert_eq!(items["marb_a_v0_1"]["gates"]["collisions"]["truncated"], true);
    let walls = heap(json!({"type": "wall", "start": [0, 0], "end": [1, 1]}));
    assert!(refusal(&walls.0.to_string(), None).contains("walls lie in a heap"));
}

#[test]
fn no_value_in_any_field_makes_a_panic() {
    let values = [
        json!(0),
        json!(-1e8),
        json!(1e300),
        json!([1e8, -1e8]),
        json!([0, 0]),
        json!([1e8, 1e-300, 3]),
        json!([[0, 0], [1, 1]]),
        json!("x"),
    ];
    for id in
        ["building_main", "level_0", "slab_1", "wall_bay", "wall_south", "door_entrance", "item_sofa-1", "sseg_main"]
    {
        for key in Scene::right().nodes()[id].as_object().unwrap().keys() {
            for value in &values {
                let scene = Scene::right().set(id, json!({key: value})).bytes();
                let share = json_of(grade_text(&scene, None, Some("corner-house")))["metrics"]["right_pct"].as_f64();
                assert!(share.is_some_and(|share| (0.0..=100.0).contains(&share)), "{id}.{key} = {value}");
            }
        }
    }
}
