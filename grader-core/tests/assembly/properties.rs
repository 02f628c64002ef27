//! What holds for any machine: seeded, so that a failure repeats.

use plumbline_core::geometry::{Rigid, Vec3};
use plumbline_core::report::Report;
use plumbline_core::report::assembly::AssemblyMetrics;
use plumbline_tasks::practice::winch;
use plumbline_tasks::prism::{Placed, Pose};
use plumbline_tasks::step::{Export, write};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{assert_near, findings, grade, grade_text, metrics, step};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 16,
        ..ProptestConfig::default()
    }
}

fn pose(motion: Rigid) -> Pose {
    Pose { origin: motion.translation.into(), z: motion.axis(2).into(), x: motion.axis(0).into() }
}

fn direction() -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-1.0..1.0f64).prop_filter_map("too short", |vector| Vec3::from(vector).try_normalize(0.1))
}

fn motion() -> impl Strategy<Value = Pose> {
    (direction(), 0.0..3.2, prop::array::uniform3(-2000.0..2000.0f64))
        .prop_map(|(axis, angle, shift)| pose(Rigid::shift(shift.into()).after(&Rigid::turn(&axis, angle))))
}

fn moved(parts: &[Placed], motion: &Pose) -> Vec<Placed> {
    parts.iter().map(|part| Placed { pose: motion.after(&part.pose), ..part.clone() }).collect()
}

fn held_pct(report: &Report) -> f64 {
    metrics(report).gap.as_ref().unwrap().held_pct
}

/// All but the one metric that is defined in the exported frame.
fn frameless(report: &Report) -> AssemblyMetrics {
    let mut metrics = metrics(report).clone();
    metrics.position.as_mut().unwrap().raw_median_mm = None;
    metrics
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn frame_unit_order_and_flattening_change_no_metric(
        motion in motion(), order in Just((0..20).collect::<Vec<usize>>()).prop_shuffle(), inches: bool, flattened: bool,
        faults in prop::collection::vec((0..20usize, direction(), 1.0..30.0f64), 0..4),
    ) {
        let mut run = winch();
        for (part, direction, distance) in faults {
            run[part].pose = Pose::at((direction * distance).into()).after(&run[part].pose);
        }
        let other = moved(&order.iter().map(|&part| run[part].clone()).collect::<Vec<_>>(), &motion);
        let report = grade_text(&write("other", &other, Export { inches, flattened }), Some(&step(&winch())), None).unwrap();
        prop_assert_eq!(frameless(&report), frameless(&grade(&run, &winch())));
    }

    #[test]
    fn leaving_a_part_out_or_adding_a_spare_costs(part in 0..20usize, spot in motion(), motion in motion()) {
        let (mut fewer, mut more) = (winch(), winch());
        more.push(Placed { pose: spot, ..fewer.remove(part) });
        prop_assert_eq!(held_pct(&grade(&moved(&winch(), &motion), &winch())), 100.0);
        prop_assert!(held_pct(&grade(&moved(&fewer, &motion), &winch())) < 100.0);
        prop_assert!(held_pct(&grade(&moved(&more, &motion), &winch())) < 100.0);
    }

    #[test]
    fn a_planted_move_is_found_on_its_part(part in 0..20usize, direction in direction(), distance in 6.0..300.0f64, motion in motion()) {
        let mut run = winch();
        run[part].pose = Pose::at((direction * distance).into()).after(&run[part].pose);
        let report = grade(&moved(&run, &motion), &winch());
        let found = findings(&report, "position");
        prop_assert_eq!(found.iter().map(|finding| finding.parts[0].index).collect::<Vec<_>>(), [part]);
        assert_near(found[0].measured.unwrap(), distance, 0.002);
    }

    #[test]
    fn a_planted_turn_is_found_on_its_part(part in 0..20usize, degrees in 6.0..40.0f64, motion in motion()) {
        let mut run = winch();
        let middle = Vec3::z() * run[part].prism.length / 2.0;
        run[part].pose = run[part].pose.after(&pose(Rigid::shift(middle).after(&Rigid::turn(&Vec3::y(), degrees.to_radians())).after(&Rigid::shift(-middle))));
        let report = grade(&moved(&run, &motion), &winch());
        let found = findings(&report, "orientation");
        prop_assert_eq!(found.iter().map(|finding| finding.parts[0].index).collect::<Vec<_>>(), [part]);
        assert_near(found[0].measured.unwrap(), degrees, 0.05);
        prop_assert!(findings(&report, "position").is_empty());
    }
}
