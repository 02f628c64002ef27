//! MARB's contamination check.

use plumbline_tasks::prism::{Placed, Pose, Prism};
use plumbline_tasks::step::{Export, write};
use serde_json::{Value, json};

use crate::{Desk, assert_has};

/// How far along X each of six rods stood before it was corrected to 0.
const OLD: [f64; 6] = [100.0, 250.0, 20.0, 30.0, 40.0, 50.0];

#[test]
fn lists_and_step_files_get_the_same_verdicts() {
    let (desk, rod) = (Desk::new(), Prism::rod("rod", 8.0, 30.0));
    let step = |places: &[[f64; 3]]| {
        let parts: Vec<_> = places.iter().map(|place| Placed { prism: rod.clone(), pose: Pose::at(*place) }).collect();
        write("rods", &parts, Export { flattened: true, inches: false })
    };
    let at = |index: usize, x: f64| [x, 60.0 * index as f64, 0.0];
    let marker = |index: usize| {
        let old = json!({ "translate_mm": at(index, OLD[index]), "rotate_deg": [0, 0, 90] });
        json!({ "instance_id": format!("r{index}"), "superseded": old, "current": { "translate_mm": at(index, 0.0) }, "max_delta_mm": OLD[index] })
    };
    desk.write("signature.json", json!({ "markers": (0..6).map(marker).collect::<Value>() }).to_string());
    desk.write("rod.step", step(&[[0.0; 3]]));

    let cases: [(&[usize], f64, &str); 6] = [
        (&[], 0.0, "CLEAN"),
        (&[0, 1], 0.06, "CLEAN"),
        (&[0, 2, 3], 0.0, "REVIEW"),
        (&[2], 0.0, "REVIEW"),
        (&[0, 1], 0.04, "CONTAMINATED"),
        (&[2, 3, 4, 5], 0.0, "CONTAMINATED"),
    ];
    for (copied, noise, verdict) in cases {
        let places: Vec<_> =
            (0..6).map(|index| at(index, if copied.contains(&index) { OLD[index] + noise } else { 0.0 })).collect();
        let instance = |(index, place)| json!({ "id": format!("r{index}"), "source_path": "rod.step", "transform": { "translate_mm": place } });
        desk.write(
            "list.yaml",
            json!({ "instances": places.iter().enumerate().map(instance).collect::<Value>() }).to_string(),
        );
        desk.write("built.step", step(&places));
        for submission in ["list.yaml", "built.step --spec list.yaml"] {
            let text = desk.run(
                (verdict == "CONTAMINATED").into(),
                &format!("leaks {submission} --signature signature.json --json"),
            );
            let found: Value = serde_json::from_str(&text).unwrap();
            assert_eq!(
                (&found["verdict"], &found["markers_applicable"]),
                (&json!(verdict), &json!(6)),
                "{submission} {copied:?}"
            );
        }
    }
    assert_has(&desk.run(2, "leaks built.step --signature signature.json"), "needs a source_path");
    desk.write("turned.yaml", "instances:\n- {id: r0, transform: {translate_mm: [7, 0, 0], rotate_deg: [0, 0, 90]}}\n");
    assert_has(
        &desk.run(0, "leaks turned.yaml --signature signature.json"),
        "1 of 6 markers apply\n  \"r0\" is only turned",
    );
}
