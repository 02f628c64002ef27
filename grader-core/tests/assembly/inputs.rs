//! Tasks, kits, placement lists and profiles.

use plumbline_core::report::{Report, Verdict, to_json};
use plumbline_core::{Error, Input, Memo, Profile, Request};
use plumbline_tasks::practice::{files, winch};
use plumbline_tasks::prism::{Contour, Placed, Pose, Prism};

use crate::{file, findings, grade_text, metrics, step, verdict};

fn parts_list() -> String {
    let task = str::from_utf8(plumbline_tasks::files("practice").unwrap()[0].1).unwrap();
    task.lines().filter(|line| !line.starts_with("key")).collect::<Vec<_>>().join("\n")
}

#[test]
fn with_no_key_a_parts_list_still_counts_and_says_that_placement_was_not_graded() {
    let [_, (_, good), (_, flawed)] = files();
    let report = grade_text(&good, None, Some(&parts_list())).unwrap();
    assert_eq!((report.verdict, metrics(&report).buildability.score), (Verdict::Pass, 100.0));
    assert!(report.notes[0].contains("placement was not graded") && metrics(&report).gap.is_none());
    let report = grade_text(&flawed, None, Some(&parts_list())).unwrap();
    assert_eq!(["inventory", "interference", "floating"].map(|check| verdict(&report, check)), [Verdict::Fail; 3]);
    assert!(findings(&report, "inventory")[0].message.starts_with("1 of 4 `foot`"));
}

#[test]
fn a_task_sets_seats_limits_and_weights() {
    let [(_, reference), _, (_, flawed)] = files();
    let seats = "overlaps: [{between: [drum, collar], up_to_mm3: 900}, {between: [pin, channel], up_to_mm3: 90}]";
    let task = format!("{}\n{seats}\nlimits: {{position_mm: 38}}\nbuildability: {{interference: 6}}", parts_list());
    let report = grade_text(&flawed, Some(&reference), Some(&task)).unwrap();
    assert_eq!(
        (verdict(&report, "interference"), findings(&report, "position").len(), metrics(&report).buildability.score),
        (Verdict::Pass, 1, 75.0)
    );
    assert!(grade_text(&flawed, None, Some("task: t\nlimits: {gap: 1}")).unwrap_err().cause.contains("gap"));
}

#[test]
fn a_held_out_task_is_secret_with_any_reference_or_none() {
    let reference = step(&winch()[..2]);
    let hash = grade_text(&reference, None, None).unwrap().inputs.submission.sha256;
    for (pin, key, is_other) in
        [(&*hash, Some(&*reference), false), ("00", Some(&*reference), true), ("00", None, false)]
    {
        let report = grade_text(&reference, key, Some(&format!("task: t\nkey: {{sha256: '{pin}'}}"))).unwrap();
        assert!(report.inputs.is_held_out());
        assert_eq!(report.notes.iter().any(|note| note.contains("not the key that task t pins")), is_other);
    }
    assert!(!grade_text(&reference, Some(&reference), None).unwrap().inputs.is_held_out());
}

fn with_kit(submission: Input, reference: &str, profile: Profile) -> Result<Report, Error> {
    let bar =
        step(&[Placed { prism: Prism::new("bar", Contour::rectangle(20.0, 40.0), 100.0), pose: Pose::at([0.0; 3]) }]);
    let request = Request {
        submission,
        reference: Some(file("key.step", reference)),
        kit: vec![file("Rail 20x40.step", &bar)],
        profile,
        ..Request::default()
    };
    plumbline_core::grade(&request).map(|graded| graded.report)
}

#[test]
fn a_placement_list_turns_about_x_then_y_then_z() {
    let prism = Prism::new("bar", Contour::rectangle(20.0, 40.0), 100.0);
    let reference = step(
        &[Pose::at([0.0; 3]), Pose { origin: [10.0, 0.0, 50.0], z: [1.0, 0.0, 0.0], x: [0.0, 1.0, 0.0] }]
            .map(|pose| Placed { prism: prism.clone(), pose }),
    );
    let list = "instances:\n- {id: a, source_path: kit/Rail 20x40.step}\n- id: b\n  source_path: 'C:\\kit\\Rail 20x40.step'\n  transform: {source_origin_mm: [0, 0, 50], rotate_deg: [90, 0, 90], translate_mm: [60, 0, 50]}\n";
    let report = with_kit(file("list.yaml", list), &reference, Profile::Exact).unwrap();
    assert_eq!((report.verdict, metrics(&report).position.as_ref().unwrap().raw_median_mm), (Verdict::Pass, Some(0.0)));
    assert_eq!(report.marb_v0_9.unwrap().gates.inventory.observed["vslot_2040"], 2);

    let refusal = |list: &str| with_kit(file("list.yaml", list), &reference, Profile::Exact).unwrap_err().cause;
    assert!(refusal(&list.replace("kit/Rail", "kit/Beam")).contains("Beam 20x40.step"));
    assert!(refusal(&list.replace("rotate_deg", "rotation")).contains("line 5"));
    let report = with_kit(
        file("list.json", r#"{"instances": [{"id": "a", "source_path": "Rail 20x40.step"}]}"#),
        &reference,
        Profile::Marb,
    )
    .unwrap();
    assert_eq!(
        (report.verdict, &report.metrics, report.findings[0].message.as_str()),
        (Verdict::Fail, &None, "vslot_2040: got 1, expected 2")
    );
}

#[test]
fn neither_a_memo_nor_the_number_of_threads_changes_a_byte() {
    let ([(_, reference), (_, good), (_, flawed)], memo) = (files(), Memo::default());
    for run in [&good, &flawed] {
        let json = |memo, threads| {
            let request = Request {
                submission: file("run.step", run),
                reference: Some(file("key.step", &reference)),
                memo,
                ..Request::default()
            };
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(|| to_json(&plumbline_core::grade(&request).unwrap().report))
        };
        assert_eq!(json(Some(&memo), 4), json(None, 1));
    }
}

#[test]
fn an_instance_is_seated_on_another_by_their_connector_frames() {
    let bar = |pose| Placed { prism: Prism::new("bar", Contour::rectangle(20.0, 40.0), 100.0), pose };
    let (part, turned) = (step(&[bar(Pose::at([0.0; 3]))]), Pose { x: [0.0, 1.0, 0.0], ..Pose::at([0.0, 0.0, 102.0]) });
    let key = step(&[Pose::at([0.0; 3]), turned, Pose::at([0.0, 15.0, 202.0])].map(bar));
    let frames =
        "components: [{id: bar, source_path: CAD/bar.step, frames: [{id: foot}, {id: top, origin_mm: [0, 0, 100]}]}]";
    let list = "connector_metadata: frames.yaml\ninstances:\n\
        - {id: c, source_path: bar.step, transform: {translate_mm: [0, 15, 7]}, place_relative_to: {ref: b, parent_frame: top, frame: foot, axis: z, lock: axis}}\n\
        - {id: b, source_path: bar.step, place_relative_to: {ref: a, parent_frame: top, frame: foot, axis: z, offset_mm: 2, rotate_deg: [0, 0, 90]}}\n\
        - {id: a, source_path: bar.step}\n";
    let graded = |list: &str| {
        let (kit, reference) =
            (vec![file("bar.step", &part), file("frames.yaml", frames)], Some(file("key.step", &key)));
        plumbline_core::grade(&Request { submission: file("list.yaml", list), reference, kit, ..Request::default() })
    };
    let position = metrics(&graded(list).unwrap().report).position.clone().unwrap();
    assert_eq!((position.max_mm, position.raw_median_mm), (Some(0.0), Some(0.0)));
    for (from, to, cause) in
        [("ref: a", "ref: c", "on itself"), ("ref: a", "ref: z", "no instance"), ("frame: foot", "frame: toe", "`toe`")]
    {
        assert!(graded(&list.replace(from, to)).unwrap_err().cause.contains(cause), "{cause}");
    }
}
