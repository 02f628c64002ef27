//! Revised parts, and the likeness of single parts.

use std::f64::consts::PI;

use plumbline_core::report::{Report, Verdict};
use plumbline_core::{PartStatus, Request};
use plumbline_tasks::prism::{Contour, Placed, Pose, Prism};

use crate::joints::boxed;
use crate::shapes::{block, polygon, spun};
use crate::{assert_near, file, findings, grade, message, metrics, step};

fn elsewhere(parts: &[Placed]) -> Vec<Placed> {
    let frame = spun(Pose { origin: [300.0, -20.0, 7.0], z: [0.6, 0.0, 0.8], x: [0.8, 0.0, -0.6] }, 71.0);
    parts.iter().map(|part| Placed { pose: frame.after(&part.pose), ..part.clone() }).collect()
}

fn counts(report: &Report) -> [usize; 4] {
    let parts = &metrics(report).parts;
    [parts.matched, parts.changed, parts.missing, parts.extra].map(Option::unwrap)
}

#[test]
fn a_revised_part_is_one_change_with_its_place_and_volume_and_keeps_its_joints() {
    let mut revised = boxed(true);
    revised[0].prism = revised[0].prism.clone().drilled(10.0, &[[20.0, 5.0]]);
    let (run, key) = (step(&revised), step(&boxed(true)));
    let request =
        Request { submission: file("a.step", &run), reference: Some(file("b.step", &key)), ..Request::default() };
    let graded = plumbline_core::grade(&request).unwrap();
    assert!(
        message(&graded.report, "inventory")
            .contains("is changed: 393 mm³ removed at (20, 5, 10.5) within 10 × 10 × 5 mm")
    );
    assert_eq!((graded.outcomes[0].status, graded.changes[0].status), (PartStatus::Changed, PartStatus::Removed));
    let report = grade(&elsewhere(&revised), &boxed(true));
    assert_eq!((counts(&report), report.findings.len()), ([6, 1, 0, 0], 1));
}

#[test]
fn a_revision_that_moves_a_hole_adds_and_removes_and_breaks_its_joint() {
    let mut revised = boxed(false);
    revised[0].prism.holes[0] = Contour::Circle { centre: [-70.0, -40.0], diameter: 4.5 };
    let report = grade(&revised, &boxed(false));
    assert_near(findings(&report, "inventory")[0].measured.unwrap(), 2.0 * PI * 2.25 * 2.25 * 5.0, 2.0);
    assert!(message(&report, "gap").contains("holes 10 mm out of line") && report.causes().len() == 1);
}

#[test]
fn a_thin_shim_needs_its_holes_and_a_faceted_dowel_is_a_dowel() {
    let with = |prism: Prism| [boxed(false), vec![Placed { prism, pose: Pose::at([0.0, 0.0, 13.0]) }]].concat();
    let shim = Prism::new("shim", Contour::rectangle(90.0, 60.0), 0.2);
    let report = grade(&with(shim.clone()), &with(shim.drilled(4.0, &[[38.0, 22.0]])));
    assert!(message(&report, "inventory").contains("2.51 mm³ added"));
    let dowel =
        |sides| grade(&with(Prism::new("dowel", polygon(sides, 2.0), 16.0)), &with(Prism::rod("dowel", 4.0, 16.0)));
    assert_eq!([dowel(20).verdict, dowel(8).verdict], [Verdict::Pass, Verdict::Fail]);
}

#[test]
fn a_single_part_is_measured_against_its_reference_in_any_frame() {
    let plate = block("plate", [60.0, 40.0, 10.0], [0.0; 3]);
    let shape = |run: &[Placed]| metrics(&grade(run, std::slice::from_ref(&plate))).shape.clone().unwrap();
    let same = shape(&elsewhere(std::slice::from_ref(&plate)));
    assert_eq!([same.iou, same.f_score, same.chamfer_mm], [1.0, 1.0, 0.0]);

    let holed = [Placed { prism: plate.prism.clone().drilled(20.0, &[[15.0, 5.0]]), ..plate.clone() }];
    for run in [holed.to_vec(), elsewhere(&holed)] {
        let found = shape(&run);
        assert_near(found.iou, 1.0 - PI * 100.0 / 2400.0, 0.001);
        assert!((0.85..0.96).contains(&found.f_score) && (0.1..0.5).contains(&found.chamfer_mm), "{found:?}");
    }
    assert_eq!(shape(&[plate.clone(), plate.clone()]).iou, 0.5);
    assert!(metrics(&grade(&boxed(false), &boxed(false))).shape.is_none());
}
