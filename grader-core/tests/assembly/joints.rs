//! Joints: work that is wrong though every centre is near its place, and what is blamed for it.

use plumbline_core::report::{Report, Verdict};
use plumbline_tasks::prism::{Contour, Placed, Pose, Prism};

use crate::records::{box_faces, document, occurrence, product_with, shape, solid};
use crate::shapes::{block, spun};
use crate::{findings, grade, grade_text, message, metrics, step, verdict};

const HOLES: [[f64; 2]; 3] = [[-80.0, -40.0], [80.0, -40.0], [80.0, 40.0]];

/// A base on two feet, with a lid and, if asked, the pins that go through both.
pub fn boxed(has_pins: bool) -> Vec<Placed> {
    let plate = |name, [x, y, z]: [f64; 3], height| Placed {
        prism: Prism::new(name, Contour::rectangle(x, y), z).drilled(4.5, &HOLES),
        pose: Pose::at([0.0, 0.0, height]),
    };
    let mut parts = vec![plate("lid", [190.0, 110.0, 5.0], 8.0), plate("base", [240.0, 150.0, 8.0], 0.0)];
    parts.extend([
        block("foot", [20.0, 30.0, 6.0], [-105.0, 0.0, -6.0]),
        block("pad", [24.0, 30.0, 6.0], [105.0, 9.0, -6.0]),
    ]);
    let pin = |[x, y]: [f64; 2]| Placed { prism: Prism::rod("pin", 4.5, 13.0), pose: Pose::at([x, y, 0.0]) };
    parts.extend(HOLES.map(pin).into_iter().filter(|_| has_pins));
    parts
}

fn edited(mut parts: Vec<Placed>, edit: impl Fn(&mut [Placed])) -> Report {
    let reference = parts.clone();
    edit(&mut parts);
    grade(&parts, &reference)
}

fn held_pct(report: &Report) -> f64 {
    metrics(report).gap.as_ref().unwrap().held_pct
}

#[test]
fn holes_have_to_stay_in_line_and_a_part_without_any_may_slide_a_little() {
    let report = edited(boxed(false), |parts| parts[0].pose.origin[0] += 2.0);
    assert!(message(&report, "gap").ends_with("have holes 2 mm out of line / move `lid` 2 mm along −X"));
    assert_eq!(edited(boxed(false), |parts| parts[0].pose.origin[0] += 0.3).verdict, Verdict::Pass);
    assert_eq!(edited(boxed(false), |parts| parts[2].pose.origin[0] += 2.0).verdict, Verdict::Pass);
}

#[test]
fn a_part_that_still_touches_along_one_edge_is_not_seated() {
    let (sin, cos) = libm::sincos(4f64.to_radians());
    let about_its_edge = Pose { origin: [-115.0, 0.0, 0.0], z: [sin, 0.0, cos], x: [cos, 0.0, -sin] };
    let report = edited(boxed(false), |parts| parts[2].pose = about_its_edge.after(&Pose::at([10.0, 0.0, -6.0])));
    assert_eq!([verdict(&report, "position"), verdict(&report, "orientation")], [Verdict::Pass; 2]);
    assert!(message(&report, "gap").contains("are not seated"));
}

#[test]
fn a_slight_turn_counts_on_a_long_part_and_not_on_a_short_one() {
    let machine = |length| [boxed(false), vec![block("fence", [length, 20.0, 30.0], [0.0, 0.0, 13.0])]].concat();
    let turned = |length| edited(machine(length), |parts| parts[4].pose = spun(parts[4].pose, 4.0));
    assert!(message(&turned(1000.0), "orientation").contains("which puts its ends 34.9 mm out"));
    assert_eq!(turned(60.0).verdict, Verdict::Pass);
}

#[test]
fn one_shift_is_one_cause_with_the_move_that_undoes_it() {
    let report = edited(boxed(true), |parts| parts[0].pose.origin[0] += 2.0);
    let [cause] = &report.causes()[..] else { panic!("{:#?}", report.causes()) };
    assert_eq!((findings(&report, "interference").len(), cause.finding.parts[0].name.as_str()), (3, "lid"));
    assert_eq!(cause.finding.fix.as_ref().map(|fix| (fix.move_mm, &fix.parts[..])), Some(([-2.0, 0.0, 0.0], &[0][..])));
    assert!(report.findings.iter().all(|it| it.help.as_deref() == Some("move `lid` 2 mm along −X")));
}

#[test]
fn the_headline_adds_up_and_is_full_only_for_a_pass() {
    let report = edited(boxed(false), |parts| parts[2].pose.origin[1] += 30.0);
    assert_eq!(report.figures()[0].value, "50.0% (2 of 4: 3 interfaces and 1 faulty part)");
    let apart = vec![
        block("a", [10.0; 3], [0.0; 3]),
        block("b", [20.0; 3], [99.0, 0.0, 0.0]),
        block("c", [30.0; 3], [0.0, 99.0, 0.0]),
    ];
    assert_eq!(held_pct(&edited(apart, |parts| parts[0].pose.origin[0] -= 30.0)), 66.67);
}

#[test]
fn a_tiny_part_buried_in_a_large_one_is_an_overlap() {
    let machine = [boxed(false), vec![block("resistor", [1.0, 0.5, 0.35], [0.0, 0.0, 13.0])]].concat();
    assert!(message(&edited(machine, |parts| parts[4].pose.origin[2] -= 1.0), "interference").contains("0.175 mm³"));
}

#[test]
fn a_watch_has_limits_of_its_own_size() {
    let watch = vec![block("plate", [24.0, 20.0, 1.0], [0.0; 3]), block("bridge", [9.0, 3.0, 1.0], [4.0, 2.0, 1.0])];
    assert!(message(&edited(watch, |parts| parts[1].pose.origin[0] += 1.5), "position").starts_with("`bridge`"));
}

#[test]
fn a_carriage_that_outnumbers_its_frame_is_named_and_the_frame_is_not_blamed() {
    let slide = |at: f64, rise: f64| {
        let body = |min: [f64; 3], max: [f64; 3]| {
            solid(&box_faces([min[0], min[1], min[2] + rise], [max[0], max[1], max[2] + rise]))
        };
        let mut records = Vec::new();
        let mut add = |parent, name: &str, solid: String| {
            records.extend([product_with(name, &shape(&[&solid])), occurrence(parent, name)])
        };
        add("slide", "rail", body([0.0, 0.0, -20.0], [400.0, 20.0, 0.0]));
        add("slide", "stop", body([390.0, 0.0, 0.0], [400.0, 20.0, 15.0]));
        add("carriage", "deck", body([at, -10.0, 0.0], [at + 90.0, 30.0, 6.0]));
        for stud in [7.0, 31.0, 68.0] {
            add("carriage", &format!("stud{stud}"), body([at + stud, 0.0, 6.0], [at + stud + 5.0, 6.0, 14.0]));
        }
        records.push(occurrence("slide", "carriage"));
        document(&Vec::from_iter(records.iter().map(String::as_str)))
    };
    for rise in [0.0, 55.0] {
        let report = grade_text(&slide(130.0, rise), Some(&slide(100.0, 0.0)), None).unwrap();
        let [cause] = &report.causes()[..] else { panic!("{:#?}", report.causes()) };
        assert_eq!(cause.finding.help.as_deref(), Some("move `carriage` 30 mm along −X"));
        assert!(cause.effects.iter().any(|effect| effect.message.starts_with("`carriage/deck`")));
        assert_eq!(metrics(&report).position.as_ref().unwrap().misplaced, 4);
    }
}

#[test]
fn with_no_key_a_task_asks_for_an_envelope_contacts_and_clearances() {
    let list = "task: t\nparts:\n- {label: lid, count: 1, size_mm: [190, 110, 5]}\n- {label: base, count: 1, size_mm: [240, 150, 8]}\n\
        - {label: foot, count: 1, size_mm: [20, 30, 6]}\n- {label: pad, count: 1, size_mm: [24, 30, 6]}\n";
    let askew = spun(Pose { origin: [9.0; 3], z: [0.6, 0.0, 0.8], x: [0.8, 0.0, -0.6] }, 20.0);
    let machine =
        step(&Vec::from_iter(boxed(false).into_iter().map(|it| Placed { pose: askew.after(&it.pose), ..it })));
    let graded = |rule: &str| grade_text(&machine, None, Some(&format!("{list}{rule}")));
    for (check, met, broken) in [
        ("envelope", "envelope_mm: [19, 240, 150]", "envelope_mm: [18, 240, 150]"),
        ("contacts", "contacts: [{each: foot, touches: base}]", "contacts: [{each: foot, touches: lid}]"),
        (
            "clearance",
            "clearances: [{between: [foot, lid], at_least_mm: 8}]",
            "clearances: [{between: [foot, lid], at_least_mm: 8.1}]",
        ),
    ] {
        assert_eq!([met, broken].map(|rule| verdict(&graded(rule).unwrap(), check)), [Verdict::Pass, Verdict::Fail]);
    }
    assert!(graded("contacts: [{each: foot, touches: floor}]").unwrap_err().cause.contains("`floor`"));
    assert!(graded("limits: {shape_mm: 0.01}").unwrap_err().cause.contains("shape_mm"));
}

#[test]
fn a_list_gives_each_part_its_nearest_line_and_takes_no_slice_for_a_rail() {
    let pins = [12.0, 11.9].map(|length| Placed {
        prism: Prism::rod(&format!("p{length}"), 4.0, length),
        pose: Pose::at([0.0, 0.0, length * 120.0 - 1428.0]),
    });
    let list = "task: t\nparts: [{label: short, count: 1, size_mm: [4, 4, 11.9]}, {label: long, count: 1, size_mm: [4, 4, 12]}]";
    let report = grade_text(&step(&pins[..1]), None, Some(list)).unwrap();
    assert!(message(&report, "inventory").starts_with("1 of 1 `short`"));

    let list = "task: t\nparts: [{label: rail, count: 1, size_mm: [20, 40, 1000], stock: [cut]}]";
    let cut =
        |length| grade_text(&step(&[block("rail", [20.0, 40.0, length], [0.0; 3])]), None, Some(list)).unwrap().verdict;
    assert_eq!([cut(900.0), cut(3.0)], [Verdict::Pass, Verdict::Fail]);
}

#[test]
fn bodies_are_named_after_their_product_and_not_after_a_feature() {
    let named = |name: &str, z: f64| {
        solid(&box_faces([0.0, 0.0, z], [9.0, 9.0, z + 9.0])).replacen("''", &format!("'{name}'"), 1)
    };
    let motor = shape(&[&named("Cut-Extrude46", 0.0), &named("shaft", 5.0)]);
    let text = document(&[&product_with("motor", &motor), &occurrence("rig", "motor")]);
    let names: Vec<_> = crate::inspect(&text).unwrap().solids.into_iter().map(|solid| solid.name).collect();
    assert_eq!(names, ["motor/body 1", "motor/shaft"]);
}
