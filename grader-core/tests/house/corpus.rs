//! Checks against the house corpus, which is not part of the repository.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::scene::number;
use crate::{assert_close, grade_text, json_of};

fn corpus() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/corpus/house")
}

#[test]
#[ignore = "needs ../shared"]
fn every_scene_gives_its_published_scores_and_its_truth() {
    let corpus = corpus();
    let layout = fs::read(corpus.join("ph1_practice_layout.yaml")).unwrap();
    let entries = ["cases", "runs"].into_iter().flat_map(|group| fs::read_dir(corpus.join(group)).unwrap());
    let folders: Vec<_> = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect();
    assert_eq!(folders.len(), 38);
    for folder in folders {
        let (name, scene) = (folder.display().to_string(), fs::read(folder.join("scene.json")).unwrap());
        let expected: Value = serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
        for graded in [grade_text(&scene, Some(&layout), None), grade_text(&scene, None, Some("ph1-practice"))] {
            let report = json_of(graded);
            match &expected["marb_a_v0_1"] {
                crash if crash["error"].is_string() => assert!(report["marb_a_v0_1"]["error"].is_string(), "{name}"),
                scores => assert_close(&report["marb_a_v0_1"], scores, &name),
            }
            let metrics = &report["metrics"];
            assert_eq!(metrics["mirrored"], name.ends_with("mirrored"), "{name}");
            for (key, truth) in expected["truth"].as_object().unwrap().iter().filter(|(_, truth)| !truth.is_null()) {
                match key.as_str() {
                    "pass" => assert_eq!(report["verdict"], if truth == true { "pass" } else { "fail" }, "{name}"),
                    "wall_extra_m" => {
                        assert!((number(&metrics[key]) - number(truth)).abs() <= 0.25, "{name}: {}", metrics[key])
                    }
                    _ => assert_close(&metrics[key], truth, &format!("{name}.{key}")),
                }
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_scenes_of_pascal_s_authors_have_their_known_faults() {
    let corpus = corpus();
    let scenes = [
        ("demo_1", "dropped_node", json!(7)),
        ("casa_sol", "opening_outside_wall", json!(8)),
        ("apartment", "opening_outside_wall", json!(2)),
        ("template_two_bedroom", "opening_outside_wall", json!(9)),
        ("template_garden_house", "opening_outside_wall", json!(6)),
        ("coordinate_demo", "opening_outside_wall", Value::Null),
    ];
    for (name, code, count) in scenes {
        let scene = fs::read(corpus.join(format!("real/{name}.json"))).unwrap();
        assert_eq!(json_of(grade_text(&scene, None, None))["metrics"]["findings"][code], count, "{name}");
    }
}
