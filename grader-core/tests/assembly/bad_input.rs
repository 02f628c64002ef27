//! Bad input gets a message, and a fault stays with its part.

use plumbline_core::report::Verdict;
use plumbline_tasks::practice::winch;
use proptest::prelude::*;

use crate::records::*;
use crate::{findings, grade_text, inspect, metrics, step, verdict};

fn refusal(text: &(impl AsRef<[u8]> + ?Sized)) -> String {
    let error = inspect(text).unwrap_err();
    assert_eq!(error.file, "model.step");
    error.cause
}

#[test]
fn what_is_not_a_whole_step_file_is_refused_with_its_cause() {
    let whole = step(&winch());
    assert!(refusal("").contains("empty"));
    assert!(refusal(b"\x89PNG\r\n").contains("picture"));
    assert!(refusal("version https://git-lfs.github.com/spec/v1\n").contains("Git LFS"));
    assert!(refusal(&whole[..whole.len() / 2]).contains("ends early, at line"));
    assert!(refusal(b"\x1f\x8b\x08\0\0\0\0\0\0\x03\x4b").contains("cut short"));
    assert!(refusal(&whole.replace("#40=", "#40 ")).contains("line 47"));
    assert!(grade_text(&wrap(""), None, None).unwrap_err().cause.contains("no solids"));
}

#[test]
fn brackets_nested_beyond_reason_are_refused() {
    let deep = format!("{}{}", "(".repeat(200_000), ")".repeat(200_000));
    for record in [
        format!("#1=CARTESIAN_POINT('',{deep});\n"),
        format!("#1={deep};\n"),
        format!("#1=THING({});\n", &deep[..200_000]),
    ] {
        assert!(refusal(&wrap(&record)).contains("line 5"));
    }
    assert!(refusal(&wrap("").replace("HEADER;", &format!("HEADER;FILE_NAME{deep};"))).contains("nests brackets"));
}

#[test]
fn cycles_and_explosions_in_the_product_tree_are_refused() {
    assert!(
        refusal(&document(&[&product_with("a", &shape(&[&brick()])), &occurrence("a", "b"), &occurrence("b", "a")]))
            .contains("cycle")
    );
    let chain = |levels: usize, copies: usize| {
        let level = |level: usize| {
            (0..copies).map(move |copy| {
                occurrence(&level.to_string(), &(level + 1).to_string()).replacen("''", &format!("'{copy}'"), 1)
            })
        };
        document(&[
            &(0..levels).flat_map(level).collect::<String>(),
            &product_with(&levels.to_string(), &shape(&[&brick()])),
        ])
    };
    assert!(refusal(&chain(300, 1)).contains("nested deeper"));
    assert!(refusal(&chain(70, 2)).contains("limit of 200,000"));
    assert_eq!(inspect(&chain(10, 2)).unwrap().solids.len(), 1024);
}

#[test]
fn a_face_that_cannot_be_read_leaves_its_part_unverified_and_the_rest_graded() {
    let reference = step(&winch());
    let line = reference.lines().rfind(|line| line.contains("CYLINDRICAL_SURFACE")).unwrap();
    let id = line.split('=').next().unwrap();
    for broken in [reference.replace(line, &line.replace("CYLINDRICAL", "WOBBLY")), reference.replace(line, "")] {
        let report = grade_text(&broken, Some(&reference), None).unwrap();
        assert_eq!((report.verdict, verdict(&report, "gap")), (Verdict::Unverified, Verdict::Unverified));
        assert!(findings(&report, "geometry")[0].message.contains(&format!("record {id} ")));
        let metrics = metrics(&report);
        assert_eq!((metrics.parts.matched, metrics.parts.missing, metrics.parts.unverified), (Some(19), Some(0), 1));
        assert!(metrics.gap.as_ref().unwrap().held_pct < 100.0 && report.marb_v0_9.is_none());
    }
}

/// Found by fuzzing: an arc far larger than its solid's corners was divided into 360,000 chords.
#[test]
fn the_chord_error_follows_the_size_of_arcs_too() {
    let ends = [[1e8, 1.0, 0.0], [1e8, -1.0, 0.0]];
    let arc = edge(ends[0], ends[1], &format!("{{CIRCLE('',{},1E8)}}", frame([0.0; 3])));
    let disc = part(&[&solid(&[lid(&[&arc, &edge(ends[1], ends[0], "$")], 0.0, true)])]);
    let graded = plumbline_core::grade(&plumbline_core::Request {
        submission: crate::file("disc.step", &disc),
        ..Default::default()
    })
    .unwrap();
    assert!((3..2000).contains(&graded.submission.shapes[0].mesh().vertices.len()));
}

proptest! {
    #![proptest_config(crate::properties::seeded(150))]

    #[test]
    fn damage_never_panics(edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(b"0123456789#,()'.-$E;".to_vec())), 1..6)) {
        let reference = step(&winch()[2..4]);
        let mut damaged = reference.clone().into_bytes();
        edits.into_iter().for_each(|(at, byte)| *at.get_mut(&mut damaged) = byte);
        if let Ok(report) = grade_text(str::from_utf8(&damaged).unwrap(), Some(&reference), None) {
            prop_assert!(!report.checks.is_empty());
        }
    }
}
