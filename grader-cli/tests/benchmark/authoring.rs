//! `task new`, `task check` and `kit`.

use plumbline_core::authoring::{AnswerKey, unzip};
use plumbline_core::{Input, Request};
use plumbline_report::Verdict;
use plumbline_tasks::prism::{Contour, Placed, Pose, Prism};
use plumbline_tasks::step::{Export, write};
use plumbline_tasks::{frame, practice};

use crate::{Desk, assert_has};

fn part_files(parts: &[Placed], export: Export) -> Vec<String> {
    let text = write("key", parts, export);
    let Ok(AnswerKey::Assembly(assembly)) =
        AnswerKey::read(Input { name: "key.step", bytes: text.as_bytes() }, &[], None)
    else {
        panic!("the key is an assembly")
    };
    assembly.parts.into_iter().map(|part| part.step).collect()
}

#[test]
fn a_kits_parts_are_the_same_bytes_wherever_the_key_had_them() {
    let expected = part_files(&practice::winch(), Export::default());
    assert_eq!(expected.len(), 10);
    for (z, x) in [([2.0, 3.0, 6.0], [3.0, -6.0, 2.0]), ([0.0, -7.0, 0.0], [0.0, 0.0, -7.0])] {
        let away = Pose { origin: [812.3, -77.7, 4321.9], z: z.map(|it| it / 7.0), x: x.map(|it| it / 7.0) };
        let moved: Vec<_> =
            practice::winch().into_iter().rev().map(|it| Placed { pose: away.after(&it.pose), ..it }).collect();
        for (found, expected) in part_files(&moved, Export { flattened: true, inches: false }).iter().zip(&expected) {
            assert_eq!(found.lines().zip(expected.lines()).find(|(a, b)| a != b), None, "{:.140}", expected);
        }
    }
}

#[test]
fn a_task_from_an_assembly_is_sound_and_its_kit_is_reproducible() {
    let desk = Desk::new();
    desk.write("winch.step", write("winch", &practice::winch(), Export { flattened: true, inches: true }));
    desk.run(0, "task new --ref winch.step --out task");
    assert_has(&desk.run(2, "task new --ref winch.step --out task"), "not empty");
    let text = desk.run(0, "task check task");
    ["moved", "turned", "removed", "at the origin: fail"].iter().for_each(|change| assert_has(&text, change));

    let [first, second] = ["a.zip", "b.zip"].map(|name| {
        desk.run(0, &format!("kit task --out {name}"));
        std::fs::read(desk.path(name)).unwrap()
    });
    assert!(first == second);
    let names: Vec<String> =
        unzip(Input { name: "a.zip", bytes: &first }).unwrap().into_iter().map(|file| file.0).collect();
    assert_eq!(names.iter().filter(|name| name.ends_with(".step")).count(), 10);
    let others = ["BRIEF.md", "kit.json", "run_log.template.yaml", "reference_overview.png", "reference_side.png"];
    others.iter().for_each(|name| assert_has(&names.join(" "), name));

    desk.write(
        "task/task.yaml",
        desk.read("task/task.yaml") + "limits: {position_mm: 900, gap_mm: 900, overlap_mm3: 1e9, floating_mm: 900}\n",
    );
    assert_has(&desk.run(1, "task check task"), "WRONG  `drum` moved");
}

#[test]
fn house_tasks_are_sound_with_a_scene_or_a_layout_as_the_key() {
    let desk = Desk::new();
    desk.copy("tasks/examples/corner-house/good.json", "drawn.json");
    desk.run(0, "task new --ref drawn.json --out task");
    assert_has(
        &desk.run(0, "generate --base-url http://127.0.0.1:1 --model m --task task --out o --dry-run"),
        "| `bedside-table` | 2 | 0.5 × 0.5 × 0.5 |",
    );
    ["task", "corner-house", "ph1-practice"]
        .iter()
        .for_each(|task| assert_has(&desk.run(0, &format!("task check {task}")), "turned"));
}

#[test]
fn a_made_up_house_is_sound_and_comes_again_from_its_seed() {
    let desk = Desk::new();
    desk.run(0, "task new --generate house --held-out --out fresh");
    assert_has(&desk.run(0, "task check fresh --ref fresh.key.json"), "roof-segment");
    assert_has(&desk.run(0, "inspect fresh.key.json"), "wall `wall_");
    let key = desk.read("fresh.key.json");
    let seed = &key.split("--seed ").nth(1).unwrap()[..32];
    assert!(!(desk.read("fresh/task.yaml") + &desk.read("fresh/brief.md")).contains(seed));
    desk.run(0, &format!("task new --generate house --seed {seed} --out again"));
    assert!(desk.read("again/reference.json") == key);
    assert_has(&desk.run(2, "task new --generate house --parts 40 --out other"), "for frames");
    assert_has(&desk.run(2, "render fresh.key.json --storey 2 --out plan.png"), "no storey 2");
}

#[test]
fn a_brief_by_requirement_is_tried_on_a_right_answer() {
    let desk = Desk::new();
    desk.copy("tasks/examples/garden-cottage/good.json", "right.json");
    desk.run(0, "task check garden-cottage --ref right.json");
    desk.run(1, "task check family-house --ref right.json");
    assert_has(&desk.run(2, "task check family-house"), "--ref");
}

#[test]
fn a_held_out_frame_keeps_its_seed_with_its_key_and_out_of_its_folder() {
    let desk = Desk::new();
    ["a", "b"]
        .iter()
        .for_each(|name| _ = desk.run(0, &format!("task new --generate --parts 33 --held-out --out {name}")));
    let key = desk.read("a.key.step");
    let seed = key.split("--seed ").nth(1).unwrap().split(' ').next().unwrap();
    assert!(seed.len() == 32 && !desk.read("b.key.step").contains(seed));
    assert!(!(desk.read("a/task.yaml") + &desk.read("a/brief.md")).contains(seed));
    assert_eq!(std::fs::read_dir(desk.path("a")).unwrap().count(), 2);

    desk.run(0, "task check a --ref a.key.step");
    assert_has(&desk.run(2, "kit a --out kit.zip"), "--ref");
    assert_has(&desk.run(2, "kit a --ref b.key.step --out kit.zip"), "not the key");
    assert_has(&desk.run(2, "task new --generate --held-out --out c --key-out c/key.step"), "public");
    desk.run(2, "task new --generate --held-out --seed 7 --out d");
    desk.run(0, &format!("task new --generate --parts 33 --seed {seed} --out again"));
    assert!(desk.read("again/reference.step") == key);
}

#[test]
fn frames_have_the_parts_asked_for_and_none_collide_or_float() {
    for count in frame::PART_COUNTS {
        let mut state = count as u64;
        let parts = frame::frame(count, &mut |sides| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (state >> 33) as usize % sides
        });
        assert_eq!(parts.len(), count);
        if count % 12 == 8 {
            let text = write("frame", &parts, Export::default());
            let request =
                Request { submission: Input { name: "frame.step", bytes: text.as_bytes() }, ..Request::default() };
            let report = plumbline_core::grade(&request).unwrap().report;
            assert_eq!(report.verdict, Verdict::Pass, "{count}: {:?}", report.findings.first());
        }
    }
}

#[test]
fn task_check_says_when_a_brief_cannot_be_met() {
    let desk = Desk::new();
    ["task.yaml", "layout.yaml", "brief.md"]
        .iter()
        .for_each(|it| desk.copy(&format!("tasks/builtin/ph1-practice/{it}"), &format!("house/{it}")));
    assert_has(&desk.run(0, "task check house"), "leave out no name or figure");
    let brief = desk.read("house/brief.md").replace(" and 2.6 high", "").replace("`toilet`", "a seat");
    desk.write("house/brief.md", brief.replace("(3.1, 0.1)", "the south"));
    let omitted = "a wall's height of 2.6 m, the place of `toilet`, the window at (3.1, 0.1)";
    assert_has(
        &desk.run(1, "task check house"),
        &format!("cannot be met: it refers to no pictures, and does not give {omitted}\n"),
    );

    let (block, lid) = (Contour::rectangle(40.0, 40.0), Prism::new("lid", Contour::rectangle(40.0, 40.0), 5.0));
    let parts = [
        (Prism::new("block", block, 20.0).drilled(10.0, &[[0.0; 2]]), 0.0),
        (Prism::rod("core", 10.0, 20.0), 0.0),
        (lid.clone(), 20.0),
        (lid, -5.0),
    ];
    desk.write(
        "box.step",
        write("box", &parts.map(|(prism, z)| Placed { prism, pose: Pose::at([0.0, 0.0, z]) }), Export::default()),
    );
    desk.run(0, "task new --ref box.step --out box");
    assert_has(&desk.run(0, "task check box"), "cannot be met until it places what no picture shows: `core`\n");
}
