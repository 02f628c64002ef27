//! Each kind of fault is found, measured and explained, and what is right is left alone.

use plumbline_core::report::Verdict;
use plumbline_tasks::practice::{files, winch};
use plumbline_tasks::prism::{Contour, Placed, Pose, Prism};

use crate::shapes::{block, spun};
use crate::{assert_near, findings, grade, grade_text, message, metrics, step, verdict};

#[test]
fn the_flawed_winch_has_its_four_faults_explained() {
    let [(_, reference), (_, good), (_, flawed)] = files();
    assert_eq!(grade_text(&good, Some(&reference), None).unwrap().verdict, Verdict::Pass);
    let report = grade_text(&flawed, Some(&reference), None).unwrap();
    assert_eq!(message(&report, "inventory"), "`foot` at (-85, -50, 5) is missing / ");
    assert!(message(&report, "orientation").starts_with("`channel` at (0, -50, 20) is turned 180° about its length"));
    assert!(message(&report, "interference").ends_with("move `drum` 35 mm along −X"));
    assert_near(
        findings(&report, "interference")[0].measured.unwrap(),
        std::f64::consts::PI * (121.0 - 36.0) * 3.0,
        8.0,
    );
    assert!(message(&report, "floating").starts_with("`pin` at (-70, -50, 71) floats"));
    assert_eq!(metrics(&report).position.as_ref().unwrap().median_mm, Some(0.0));
}

#[test]
fn a_heap_and_a_fragment_score_low_though_marb_ranks_them_first() {
    let heap: Vec<_> = winch().into_iter().map(|part| Placed { pose: Pose::at([0.0; 3]), ..part }).collect();
    for run in [heap, winch()[..3].to_vec()] {
        let report = grade(&run, &winch());
        assert!(metrics(&report).gap.as_ref().unwrap().held_pct < 20.0);
        assert_eq!(report.marb_v0_9.unwrap().gap.unwrap().overall.median_mm, Some(0.0));
    }
}

#[test]
fn a_long_shaft_in_a_bore_of_its_own_size_is_contact_and_a_press_fit_is_not() {
    let sleeve =
        Placed { prism: Prism::rod("sleeve", 80.0, 300.0).drilled(50.0, &[[0.0; 2]]), pose: Pose::at([0.0; 3]) };
    let fit = |diameter| {
        grade_text(
            &step(&[
                sleeve.clone(),
                Placed { prism: Prism::rod("shaft", diameter, 400.0), pose: spun(sleeve.pose, 2.0) },
            ]),
            None,
            None,
        )
        .unwrap()
    };
    assert_eq!(fit(50.0).verdict, Verdict::Pass);
    assert_eq!(verdict(&fit(50.2), "interference"), Verdict::Unverified);
    assert_near(metrics(&fit(50.2)).interference.volume_mm3, 4721.8, 95.0);
}

#[test]
fn a_part_wholly_inside_another_overlaps_it_and_does_not_float() {
    let report = grade_text(
        &step(&[block("big", [100.0; 3], [0.0; 3]), block("small", [10.0; 3], [0.0, 0.0, 40.0])]),
        None,
        Some("task: any"),
    )
    .unwrap();
    assert_eq!((verdict(&report, "interference"), verdict(&report, "floating")), (Verdict::Fail, Verdict::Pass));
    assert_eq!(metrics(&report).interference.volume_mm3, 1000.0);
}

#[test]
fn what_the_reference_itself_has_is_no_fault() {
    let design = |depth: f64| {
        [
            block("base", [40.0, 30.0, 10.0], [0.0; 3]),
            block("peg", [10.0, 10.0, 25.0], [5.0, 0.0, 10.0 - depth]),
            block("loose", [9.0; 3], [90.0, 0.0, 0.0]),
        ]
    };
    assert_eq!(grade(&design(1.0), &design(1.0)).verdict, Verdict::Pass);
    assert_eq!(verdict(&grade(&design(2.0), &design(1.0)), "interference"), Verdict::Fail);
}

#[test]
fn only_turns_that_change_a_shape_count() {
    let teeth = |count: usize| {
        (0..4 * count).map(move |step| {
            (std::f64::consts::TAU * step as f64 / (4 * count) as f64, if step % 4 < 2 { 30.0 } else { 26.0 })
        })
    };
    let gear = Prism::new(
        "gear",
        Contour::Polygon(
            teeth(7).map(|(angle, radius)| [radius * libm::cos(angle), radius * libm::sin(angle)]).collect(),
        ),
        5.0,
    );
    let flange =
        Prism::rod("flange", 60.0, 5.0).drilled(4.0, &[[20.0, 0.0], [-10.0, 300f64.sqrt()], [-10.0, -300f64.sqrt()]]);
    let cube = Prism::new("cube", Contour::rectangle(20.0, 20.0), 20.0);
    for (prism, harmless) in [(gear, 360.0 / 7.0), (flange, 120.0), (cube, 90.0)] {
        let machine = |degrees| {
            [winch(), vec![Placed { prism: prism.clone(), pose: spun(Pose::at([0.0, 0.0, 200.0]), degrees) }]].concat()
        };
        assert_eq!(grade(&machine(2.0 * harmless), &machine(0.0)).verdict, Verdict::Pass, "{}", prism.name);
        assert_near(
            findings(&grade(&machine(harmless + 12.0), &machine(0.0)), "orientation")[0].measured.unwrap(),
            12.0,
            0.3,
        );
    }
}

#[test]
fn a_mirror_image_of_a_chiral_solid_is_another_part() {
    use crate::records::*;
    let corners = [[0.0; 3], [30.0, 0.0, 0.0], [0.0, 20.0, 0.0], [0.0, 0.0, 10.0]];
    let wedge = |side: f64| {
        let facet = |ids: [usize; 3]| {
            format!(
                "{{FACE('',({{FACE_BOUND('',{{POLY_LOOP('',({}))}},.T.)}}))}}",
                points(&ids.map(|id| corners[id]).map(|[x, y, z]| [side * x, y, z]))
            )
        };
        part(&[&solid(&[[0, 2, 1], [0, 1, 3], [1, 2, 3], [0, 3, 2]].map(facet))])
    };
    let report = grade_text(&wedge(-1.0), Some(&wedge(1.0)), None).unwrap();
    assert_eq!((metrics(&report).parts.matched, metrics(&report).parts.changed), (Some(0), Some(1)));
    assert!(message(&report, "inventory").contains("is the mirror image"));
}

#[test]
fn cut_and_substituted_stock_is_matched_and_judged_by_the_task() {
    let with_channel = |change: &dyn Fn(&mut Prism)| {
        let mut parts = winch();
        parts[0].prism.name = "made".to_owned();
        change(&mut parts[0].prism);
        step(&parts)
    };
    let cut = with_channel(&|prism| prism.length = 196.0);
    let bar = with_channel(&|prism| {
        prism.outline = Contour::Polygon(vec![[-15.0, 0.0], [15.0, 0.0], [15.0, 20.0], [-15.0, 20.0]])
    });
    let outcome = |run: &str, stock: &str| {
        let task = format!(
            "task: t\nparts: [{{label: channel, count: 2, size_mm: [20, 30, 200], volume_mm3: 38400, stock: [{stock}]}}]"
        );
        let report = grade_text(run, Some(&step(&winch())), Some(&task)).unwrap();
        let parts = &metrics(&report).parts;
        assert_eq!(verdict(&report, "orientation"), Verdict::Pass);
        (verdict(&report, "inventory"), [parts.matched, parts.resized, parts.substituted].map(Option::unwrap))
    };
    assert_eq!(outcome(&cut, ""), (Verdict::Fail, [20, 1, 0]));
    assert_eq!(outcome(&cut, "cut"), (Verdict::Pass, [20, 1, 0]));
    assert_eq!(outcome(&bar, "cut"), (Verdict::Fail, [19, 0, 0]));
    assert_eq!(outcome(&bar, "bar"), (Verdict::Pass, [20, 0, 1]));
}

#[test]
fn faults_of_the_whole_model_are_named() {
    let reference = step(&winch());
    for (unit, wording) in [("$", "1000× too large"), (".MICRO.", "1000× too small")] {
        let report = grade_text(&reference.replace(".MILLI.", unit), Some(&reference), None).unwrap();
        assert!(message(&report, "inventory").contains(wording));
    }
    let pair = [block("a", [40.0, 30.0, 10.0], [0.0; 3]), block("b", [20.0, 20.0, 10.0], [30.0, 0.0, 0.0])];
    let outline = [
        [-20.0, -15.0],
        [20.0, -15.0],
        [20.0, -10.0],
        [40.0, -10.0],
        [40.0, 10.0],
        [20.0, 10.0],
        [20.0, 15.0],
        [-20.0, 15.0],
    ];
    let union = [Placed { prism: Prism::new("all", Contour::Polygon(outline.into()), 10.0), pose: Pose::at([0.0; 3]) }];
    assert!(message(&grade(&union, &pair), "inventory").contains("fused into one solid"));

    let corner = |side: f64| {
        [(10.0, [0.0; 3]), (14.0, [90.0, 0.0, 0.0]), (18.0, [0.0, 60.0, 0.0]), (22.0, [0.0, 0.0, 120.0])]
            .map(|(size, [x, y, z])| block(&size.to_string(), [size; 3], [side * x, y, z]))
    };
    assert!(message(&grade(&corner(-1.0), &corner(1.0)), "position").contains("mirrored"));
}

#[test]
fn round_parts_alone_and_parts_that_are_all_slightly_off_still_align() {
    let elsewhere = spun(Pose { origin: [300.0, -20.0, 7.0], z: [0.6, 0.0, 0.8], x: [0.8, 0.0, -0.6] }, 71.0);
    let pins: Vec<_> = [[0.0; 3], [70.0, 0.0, 0.0], [0.0, 110.0, 5.0], [90.0, 150.0, 0.0]]
        .map(|at| Placed { prism: Prism::rod("pin", 6.0, 20.0), pose: Pose::at(at) })
        .into();
    for count in [2, 4] {
        let moved: Vec<_> =
            pins[..count].iter().map(|part| Placed { pose: elsewhere.after(&part.pose), ..part.clone() }).collect();
        assert_eq!(grade(&moved, &pins[..count]).verdict, Verdict::Pass);
    }
    let jitter = |(index, part): (usize, Placed)| {
        let nudge = Pose::at([1.0, 2.0, 3.0].map(|rate| libm::sin(rate * index as f64)));
        Placed { pose: elsewhere.after(&nudge).after(&spun(part.pose, 0.3)), ..part }
    };
    let report = grade(&winch().into_iter().enumerate().map(jitter).collect::<Vec<_>>(), &winch());
    assert!(metrics(&report).position.as_ref().unwrap().max_mm.unwrap() < 3.5);
}
