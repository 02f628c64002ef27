//! Large, round parts keep their accuracy, and small files cannot ask for unbounded work.

use std::f64::consts::PI;

use plumbline_core::report::{Report, Verdict};

use crate::records::*;
use crate::{assert_near, grade_text, inspect, metrics, verdict};

fn sphere(radius: f64, [x, y, z]: Point) -> String {
    let surface = format!("{{SPHERICAL_SURFACE('',{},{radius:?})}}", frame([x, y, z]));
    shell(&[face(&surface, &[vertex_loop([x, y, z + radius])], true)])
}

fn ball(radius: f64, centre: Point) -> String {
    format!("{{MANIFOLD_SOLID_BREP('',{})}}", sphere(radius, centre))
}

fn hollow_ball(outer: f64, inner: f64, void_centre: Point) -> String {
    format!("{{BREP_WITH_VOIDS('',{},({}))}}", sphere(outer, [0.0; 3]), sphere(inner, void_centre))
}

fn checked(solids: &[String]) -> Report {
    let solids: Vec<_> = solids.iter().map(String::as_str).collect();
    grade_text(&part(&solids), None, Some("{task: large, lane: assembly}")).unwrap()
}

#[test]
fn a_gap_near_the_limit_is_measured_finely() {
    let apart = |gap: f64| checked(&[ball(150.0, [0.0; 3]), ball(100.0, [0.6, 0.0, 0.8].map(|it| it * (250.0 + gap)))]);
    assert_eq!([2.0, 4.95, 5.08, 9.0].map(|gap| metrics(&apart(gap)).floating.parts), [0, 0, 1, 1]);
}

#[test]
fn an_overlap_shallower_than_a_rough_mesh_is_found() {
    let slab = solid(&box_faces([-200.0, -200.0, -10.0], [200.0, 200.0, 0.0]));
    let sunk = |depth: f64| checked(&[slab.clone(), ball(150.0, [3.0, 7.0, 150.0 - depth])]);
    assert_eq!([-0.05, 0.0, 0.12].map(|depth| metrics(&sunk(depth)).interference.pairs), [0, 0, 1]);
    let cap = PI * 2.0 * 2.0 * (150.0 - 2.0 / 3.0);
    assert_near(metrics(&sunk(2.0)).interference.volume_mm3, cap, 0.02 * cap);
}

#[test]
fn a_ball_may_fill_its_seat_and_no_more() {
    let seated = |radius: f64| checked(&[hollow_ball(150.0, 100.0, [0.0; 3]), ball(radius, [0.0; 3])]);
    assert_eq!([100.0, 100.1].map(|radius| verdict(&seated(radius), "interference")), [Verdict::Pass, Verdict::Fail]);
}

#[test]
fn a_deep_overlap_is_right_to_a_hundredth() {
    let volume = 4.0 / 3.0 * PI * 400.0 * 400.0 * 400.0;
    let report = checked(&[ball(400.0, [0.0; 3]), ball(401.0, [0.0; 3])]);
    assert_near(metrics(&report).interference.volume_mm3, volume, 0.01 * volume);
}

#[test]
fn a_lopsidedness_that_a_rough_mesh_hides_still_shows_a_turn() {
    let base = solid(&box_faces([-40.0, -70.0, -160.0], [90.0, 30.0, -150.0]));
    let peg = solid(&box_faces([80.0, 20.0, -170.0], [90.0, 30.0, -160.0]));
    let with_void_at = |x: f64| part(&[&base, &peg, &hollow_ball(150.0, 100.0, [x, 0.0, 0.0])]);
    let turned = |x: f64| verdict(&grade_text(&with_void_at(-x), Some(&with_void_at(x)), None).unwrap(), "orientation");
    assert_eq!([0.0, 0.3].map(turned), [Verdict::Pass, Verdict::Fail]);
}

#[test]
fn a_long_name_is_abridged() {
    let found = inspect(&document(&[&product_with(&"é".repeat(100_000), &shape(&[&brick()]))])).unwrap();
    assert_eq!(found.solids[0].name, "é".repeat(100));
}
