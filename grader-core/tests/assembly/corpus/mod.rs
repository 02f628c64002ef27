//! Checks against the assembly and STEP corpora, which are not part of the repository.

#[cfg(feature = "authoring")]
mod seeded;

use std::fs;
use std::path::{Path, PathBuf};

use plumbline_core::geometry::{Vec3, nearest};
use plumbline_core::report::{Solid, Verdict};
use plumbline_core::{Graded, Memo, Request};
use serde_json::Value;

use crate::{assert_near, file, findings, inspect, metrics, verdict};

const PERFECT: [&str; 10] = [
    "reference",
    "reference_flat",
    "shuffled",
    "inch",
    "metre",
    "nested",
    "translated",
    "y_up",
    "turned_180",
    "rotated_any",
];

/// Most of their parts have moved, so where the rest should be depends on the fit.
const FIT_DEPENDENT: [&str; 4] = ["mirrored", "scatter", "pile", "frontier"];

fn corpus(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/corpus").join(name)
}

fn json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

fn entries(folder: &Path) -> Vec<(String, PathBuf)> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap())
        .map(|entry| (entry.file_name().into_string().unwrap(), entry.path()))
        .collect()
}

fn vector(value: &Value) -> Vec3 {
    Vec3::from_fn(|axis, _| value[axis].as_f64().unwrap())
}

/// Every number is equal, except those with a `spread`. An overlap's volume comes from another method.
fn assert_same(ours: &Value, theirs: &Value, pointer: &str, spread: &Value) {
    match theirs {
        _ if spread.get(pointer).is_some() => {}
        Value::Object(fields) => {
            assert_eq!(ours.as_object().unwrap().len(), fields.len(), "{pointer}");
            fields.iter().for_each(|(key, value)| assert_same(&ours[key], value, &format!("{pointer}/{key}"), spread));
        }
        Value::Array(items) => {
            assert_eq!(ours.as_array().unwrap().len(), items.len(), "{pointer}");
            items.iter().enumerate().for_each(|(index, item)| assert_same(&ours[index], item, pointer, spread));
        }
        Value::Number(volume) if pointer.ends_with("volume_mm3") => {
            assert_near(ours.as_f64().unwrap(), volume.as_f64().unwrap(), 0.02 * volume.as_f64().unwrap() + 2.0)
        }
        Value::Number(number) => assert_eq!(ours.as_f64(), number.as_f64(), "{pointer}"),
        _ => assert_eq!(ours, theirs, "{pointer}"),
    }
}

fn assert_truth(name: &str, graded: &Graded, truth: &Value, placements: &Value) {
    let (report, found) = (&graded.report, metrics(&graded.report));
    let held = found.gap.as_ref().unwrap().held_pct;
    assert_eq!(
        (report.verdict, held == 100.0),
        if PERFECT.contains(&name) { (Verdict::Pass, true) } else { (Verdict::Fail, false) },
        "{name}"
    );
    assert!(held < 20.0 || !["pile", "partial_15"].contains(&name));
    let mut counts = vec![
        ("matched", found.parts.matched),
        ("missing", found.parts.missing),
        ("extra", found.parts.extra),
        ("resized", found.parts.resized),
        ("floating", Some(found.floating.parts)),
    ];
    if !FIT_DEPENDENT.contains(&name) {
        counts.extend([
            ("misplaced_over_5mm", found.position.as_ref().map(|found| found.misplaced)),
            ("misrotated", found.orientation.as_ref().map(|found| found.misrotated)),
        ]);
    }
    for (key, count) in counts.into_iter().filter(|(key, _)| !truth[key].is_null()) {
        assert_eq!(count.map(|count| count as u64), truth[key].as_u64(), "{name}: {key}");
    }
    let index =
        |id: &Value| placements["solids"].as_array().unwrap().iter().position(|solid| solid["id"] == *id).unwrap();
    for overlap in truth["interferences"].as_array().into_iter().flatten() {
        let names = |finding: &&plumbline_core::report::Finding| {
            finding.parts.iter().all(|part| [index(&overlap[0]), index(&overlap[1])].contains(&part.index))
        };
        let volume = overlap[2].as_f64().unwrap();
        assert_near(
            findings(report, "interference").into_iter().find(names).unwrap().measured.unwrap(),
            volume,
            0.02 * volume + 2.0,
        );
    }
}

fn assert_contacts(graded: &Graded, contacts: &Value) {
    let scene = &graded.submission;
    let part = |described: &Value| {
        let distance = |part: &usize| (scene.parts[*part].placement.translation - vector(&described["centre"])).norm();
        scene.placed((0..scene.parts.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap())
    };
    for contact in contacts["contacts"].as_array().unwrap() {
        assert_near(
            nearest(part(&contact["a"]), part(&contact["b"]), 0.0, 10.0).unwrap().distance,
            contact["distance_mm"].as_f64().unwrap(),
            0.05,
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_run_gives_marb_s_numbers_and_its_truth() {
    let corpus = corpus("assembly");
    let (reference, kit, memo) = (
        fs::read(corpus.join("reference.step.gz")).unwrap(),
        fs::read(corpus.join("m3_cadquery_blind_kit.zip")).unwrap(),
        Memo::default(),
    );
    let runs: Vec<_> =
        entries(&corpus.join("expected")).into_iter().filter(|(name, _)| name.matches('.').count() == 1).collect();
    assert_eq!(runs.len(), 21);
    for (name, path) in runs {
        let (name, expected) = (name.trim_end_matches(".json"), json(&path));
        let run = fs::read(corpus.join(expected["file"].as_str().unwrap())).unwrap();
        let keyed = Request {
            submission: file(name, &run),
            reference: Some(file("key", &reference)),
            kit: vec![file("kit.zip", &kit)],
            memo: Some(&memo),
            ..Request::default()
        };
        let graded = plumbline_core::grade(&keyed).unwrap();
        let mut scores = expected["marb_v0_9"].clone();
        scores["gates"] = expected["gates"].clone();
        assert_same(
            &serde_json::to_value(&graded.report.marb_v0_9).unwrap(),
            &scores,
            "",
            &expected["marb_v0_9_spread"],
        );
        assert_truth(name, &graded, &expected["truth"], &json(&path.with_extension("placements.json")));
        if ["reference", "frontier"].contains(&name) {
            assert_contacts(&graded, &json(&path.with_extension("contacts.json")));
        }

        let task = vec![file("task.yaml", plumbline_tasks::files("m3-crete").unwrap()[0].1)];
        let key_free = plumbline_core::grade(&Request { submission: keyed.submission, task, ..Request::default() })
            .unwrap()
            .report;
        match name {
            "interference" | "floating" => assert_eq!(verdict(&key_free, name), Verdict::Fail),
            "partial_15" => assert_eq!(verdict(&key_free, "inventory"), Verdict::Fail),
            _ if PERFECT.contains(&name) => {
                let open: Vec<_> = key_free.checks.iter().filter(|check| check.verdict != Verdict::Pass).collect();
                assert!(matches!(open[..], [check] if check.id == "placement"), "{name}: {open:?}");
                assert_eq!(key_free.verdict, Verdict::Unverified);
            }
            _ => assert_ne!(key_free.verdict, Verdict::Pass, "{name}"),
        }
    }
}

fn agrees(ours: &Solid, theirs: &Value) -> bool {
    let sides: Vec<f64> = serde_json::from_value(theirs["bbox"].clone()).unwrap();
    let slack = (1e-3 * Vec3::from_fn(|axis, _| sides[axis + 3] - sides[axis]).norm()).max(0.05);
    let close = |ours: Option<f64>, key: &str| {
        ours.is_some_and(|ours| (ours / theirs[key].as_f64().unwrap() - 1.0).abs() <= 0.005)
    };
    close(ours.volume, "volume")
        && close(ours.area, "area")
        && ours.bbox.unwrap().iter().zip(&sides).all(|(a, b)| (a - b).abs() <= slack)
}

fn assert_solids(name: &str, mut ours: Vec<Solid>, theirs: &Value) {
    for solid in theirs.as_array().unwrap() {
        ours.swap_remove(
            ours.iter()
                .position(|own| agrees(own, solid))
                .unwrap_or_else(|| panic!("{name}: nothing agrees with {solid}")),
        );
    }
    assert_eq!(ours, [], "{name}");
}

#[test]
#[ignore = "needs ../shared"]
fn real_files_agree_with_open_cascade() {
    /// The corpus marks these as doubtful.
    const DOUBTFUL: [&str; 7] =
        ["no_sign", "simple_sign", "handle_so101", "distal_shell", "ag9900m_mt", "bmv080", "rot_ec11n"];
    let corpus = corpus("step");
    let files: Vec<_> = entries(&corpus)
        .into_iter()
        .filter(|(_, path)| path.is_dir())
        .flat_map(|(_, folder)| entries(&folder))
        .filter(|(name, _)| name.ends_with(".step.gz"))
        .collect();
    assert_eq!(files.len(), 98);
    for (name, path) in files {
        let (name, found) = (name.trim_end_matches(".step.gz"), inspect(&fs::read(&path).unwrap()).unwrap());
        let mut expected = json(&path.with_file_name(format!("{name}.json")));
        if name == "boxed_sphere" {
            // Open CASCADE integrates this frame to 208.59 mm³, but its own mesh at 0.001 mm encloses this much.
            expected["solids"]
                .as_array_mut()
                .unwrap()
                .iter_mut()
                .filter(|solid| solid["volume"].as_f64() < Some(300.0))
                .for_each(|solid| solid["volume"] = 210.046.into());
        }
        assert!(found.solids.iter().all(|solid| solid.volume.is_some()), "{name}");
        if !DOUBTFUL.contains(&name) {
            assert_solids(name, found.solids, &expected["solids"]);
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_quirk_gives_its_answer() {
    let corpus = corpus("step/quirks");
    let files: Vec<_> = entries(&corpus).into_iter().filter(|(name, _)| name.contains(".st")).collect();
    assert_eq!(files.len(), 26);
    for (name, path) in files {
        let (found, expected) = (inspect(&fs::read(&path).unwrap()), &json(&path.with_extension("json"))["expected"]);
        match name.as_str() {
            "truncated.step" => assert!(found.unwrap_err().cause.contains("ends early")),
            "external_reference.step" => assert!(found.unwrap().unverified[0].reason.contains("bracket.stp")),
            _ => {
                let solids = found.unwrap().solids;
                assert!(
                    expected["names"]
                        .as_array()
                        .into_iter()
                        .flatten()
                        .all(|name| solids.iter().any(|solid| solid.name == *name)),
                    "{name}"
                );
                assert_solids(&name, solids, &expected["solids"]);
            }
        }
    }
}
