//! Screws and nuts spin, and are the same with their threads modelled or plain. Parts that look a little like them do not.

use std::f64::consts::TAU;

use plumbline_core::geometry::{Mesh, Rigid, Vec3};
use plumbline_core::report::Verdict;
use plumbline_tasks::prism::{Placed, Pose, Prism};

use crate::joints::boxed;
use crate::shapes::{block, hexagon, lathe, meshed, moved, polygon, spun, stl};
use crate::{grade_text, message, step, verdict};

type Ring = Box<dyn Fn(f64) -> (f64, f64)>;

fn round(radius: f64, height: f64) -> Ring {
    Box::new(move |_| (radius, height))
}

fn hex(across_flats: f64, height: f64) -> Ring {
    Box::new(move |angle| (hexagon(across_flats, angle), height))
}

/// A shank of 16 mm under a head, with a helical thread of 0.8 mm or none.
fn screw(diameter: f64, is_threaded: bool, head: Vec<Ring>) -> Mesh {
    let threaded = |step: usize| -> Ring {
        let height = step as f64 / 10.0;
        Box::new(move |angle| {
            (diameter / 2.0 - 0.45 * (2.0 * (height / 0.8 - angle / TAU).rem_euclid(1.0) - 1.0).abs(), height)
        })
    };
    let mut rings = vec![round(0.0, 0.0)];
    rings.extend(if is_threaded { (0..140).map(threaded).collect() } else { vec![round(diameter / 2.0, 0.0)] });
    rings.extend([round(diameter / 2.0, 14.0), round(diameter / 2.0, 16.0)].into_iter().chain(head));
    lathe(&rings)
}

fn hex_head() -> Vec<Ring> {
    vec![hex(7.0, 16.0), hex(7.0, 19.0), round(0.0, 19.0)]
}

fn socket_head() -> Vec<Ring> {
    vec![round(3.5, 16.0), round(3.5, 20.0), hex(3.0, 20.0), hex(3.0, 17.5), round(0.0, 17.5)]
}

/// The verdict on a screw, turned, in the place of another. The hole is 4.5 mm wide.
fn in_place_of(built: &Mesh, degrees: f64, wanted: &Mesh) -> Verdict {
    let machine = |screw: &Mesh, degrees: f64| {
        let pose = Rigid::shift(Vec3::new(80.0, 40.0, -3.0)).after(&Rigid::turn(&Vec3::z(), degrees.to_radians()));
        stl(&[meshed(&step(&boxed(false))), vec![moved(screw, &pose)]].concat())
    };
    grade_text(&machine(built, degrees), Some(&machine(wanted, 0.0)), None).unwrap().verdict
}

#[test]
fn a_screw_spins_and_may_have_a_plain_shank_of_its_own_size() {
    for head in [hex_head, socket_head] {
        let (threaded, plain) = (screw(5.0, true, head()), screw(5.0, false, head()));
        assert_eq!(in_place_of(&threaded, 17.0, &threaded), Verdict::Pass);
        assert_eq!(in_place_of(&plain, 23.0, &threaded), Verdict::Pass);
        assert_eq!(in_place_of(&threaded, 0.0, &plain), Verdict::Pass);
        assert_eq!(in_place_of(&screw(3.0, false, head()), 0.0, &threaded), Verdict::Fail);
    }
    assert_eq!(in_place_of(&screw(5.0, false, hex_head()), 0.0, &screw(5.0, true, socket_head())), Verdict::Fail);
}

fn turned(prism: &Prism, others: &[Placed], task: Option<&str>) -> plumbline_core::report::Report {
    let machine = |degrees| {
        let part = Placed { prism: prism.clone(), pose: spun(Pose::at([0.0, 0.0, 13.0]), degrees) };
        step(&[&boxed(false), &[part][..], others].concat())
    };
    grade_text(&machine(25.0), Some(&machine(0.0)), task).unwrap()
}

#[test]
fn a_nut_spins_unless_the_task_clocks_it_or_it_hits_something() {
    let nut = Prism::new("nut", polygon(6, 9.8), 8.0).drilled(10.0, &[[0.0; 2]]);
    let wall = |face: f64| [block("wall", [40.0, 10.0, 20.0], [0.0, face + 5.0, 13.0])];
    assert_eq!(turned(&nut, &wall(11.0), None).verdict, Verdict::Pass);
    assert!(message(&turned(&nut, &wall(8.6), None), "interference").contains("turn `nut` −25° about +Z"));
    let clocked = "task: t\nparts: [{label: nut, count: 1, size_mm: [8, 16.97, 19.6], clocked: true}]";
    assert_eq!(verdict(&turned(&nut, &[], Some(clocked)), "orientation"), Verdict::Fail);
}

#[test]
fn what_only_looks_like_a_nut_does_not_spin() {
    let eccentric = Prism::new("eccentric", polygon(6, 5.8), 6.0).drilled(5.0, &[[0.8, 0.0]]);
    let flange = Prism::new("flange", polygon(6, 30.0), 6.0)
        .drilled(20.0, &[[0.0; 2]])
        .drilled(4.0, &[[18.0, 0.0], [-18.0, 0.0]]);
    let square = Prism::new("square", polygon(4, 12.0), 6.0).drilled(8.0, &[[0.0; 2]]);
    for prism in [eccentric, flange, square, Prism::new("bar", polygon(6, 8.0), 40.0)] {
        assert_eq!(verdict(&turned(&prism, &[], None), "orientation"), Verdict::Fail, "{}", prism.name);
    }
}
