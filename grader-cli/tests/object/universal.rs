//! The thirteen checks that every object gets.

use std::io::Write;

use plumbline_report::{Metrics, Verdict};

use crate::{Desk, check, failed, grade, grade_file, module};

const CUBE: &str = "box('cube', [1, 1, 1], [0, 0.5, 0]);";

/// Asserts which checks fail for a unit cube and whatever `more` adds.
fn assert_fails(more: &str, expected: &[&str]) {
    let report = grade(&module(&format!("const cube = {CUBE} {more}")));
    assert_eq!(failed(&report), expected, "{more}: {:?}", report.findings);
}

#[test]
fn a_cube_passes_all_thirteen() {
    let report = grade(&module(CUBE));
    assert_eq!(report.outcome(), "pass (13/13; no task: sound geometry only)");
    let Some(Metrics::Object(metrics)) = report.metrics else { panic!() };
    assert_eq!((metrics.meshes, metrics.triangles), (Some(1), Some(12)));
    assert_eq!(metrics.bbox, Some([-0.5, 0.0, -0.5, 0.5, 1.0, 0.5]));
}

#[test]
fn a_reply_that_does_not_load_says_why_and_where() {
    let types = "interface A {\n  a: number;\n}\nenum B {\n  C,\n}\n";
    for (source, reason) in [
        (String::new(), "the file is empty"),
        (format!("```ts\n{}\n```", module(CUBE)), "line 1"),
        (format!("{types}export default () => f(1,"), "does not parse at line 7"),
        (format!("{types}export default () => {{\n\n  throw new RangeError('no');\n}};"), "at line 9: RangeError: no"),
        (format!("{types}export default () => {{\n  for (let i = 0; i < 1; ) i *= 2;\n}};"), "step limit, near line 8"),
        (
            "export default () => {\nconst all = [];\nwhile (true) all.push(new Float64Array(1e6));\n}".into(),
            "out of memory, near line 3",
        ),
        ("export default function f() {\n  return 1 + f();\n}".into(), "at line 2: RangeError"),
        (
            "\nimport { Geometry } from 'three';\nexport default () => new Geometry();".into(),
            "`Geometry`, which it imports at line 2",
        ),
        ("export default 3;".into(), "of type number"),
        ("await new Promise(() => {});".into(), "did not finish"),
        (format!("export default {}", "[".repeat(1_000_000)), ""),
    ] {
        let report = grade(&source);
        assert_eq!(failed(&report), ["loads"], "{source:.80}");
        assert!(check(&report, "loads").summary.contains(reason), "{:?}", check(&report, "loads"));
        assert_eq!(check(&report, "grounded").verdict, Verdict::Unverified);
    }
}

#[test]
fn only_imports_that_outlive_the_types_count() {
    let with = |line: &str| grade(&format!("{line}\n{}", module(CUBE)));
    assert_eq!(with("import type { A } from 'a'; import { type B } from 'b'; // import 'c'").verdict, Verdict::Pass);
    for line in
        ["import 'three/addons';", "export * from './a';", "export { a } from 'a';", "() => import('thr' + 'ee');"]
    {
        assert_eq!(failed(&with(line)), ["imports"], "{line}");
    }
}

#[test]
fn the_result_has_to_be_a_group_with_something_drawn() {
    for body in ["return box('cube', [1, 1, 1], [0, 0.5, 0]);", "return Promise.resolve(root);", "return null;", ""] {
        assert_eq!(failed(&grade(&module(body))), ["returns-group"], "{body}");
    }
    assert_fails("cube.material.visible = false;", &["returns-group"]);
}

#[test]
fn two_calls_have_to_be_equal_and_separate() {
    assert_fails("cube.material.color.setScalar(Math.random());", &["deterministic"]);
    assert_fails("cube.position.x = new Date().getTime() % 1000;", &["deterministic"]);
    let noise = "new THREE.DataTexture(new Uint8Array(4).map(() => 255 * Math.random()), 1, 1)";
    assert_fails(&format!("cube.material.map = {noise};"), &["deterministic"]);
    assert_fails("cube.material = globalThis.kept ??= cube.material; Math.random();", &[]);
    assert_fails("root.clear().add(globalThis.kept ??= cube);", &["fresh-copy"]);
}

#[test]
fn budgets_count_instances_and_hidden_meshes() {
    let copies = |geometry: &str, count: u32| {
        format!(
            "const many = new THREE.InstancedMesh({geometry}, cube.material, 1); many.count = {count}; many.visible = false; root.add(many);"
        )
    };
    assert_fails(&copies("cube.geometry", 999), &[]);
    assert_fails(&copies("cube.geometry", 1000), &["mesh-budget"]);
    assert_fails(&copies("new THREE.PlaneGeometry(1, 1, 10, 20)", 500), &["triangle-budget"]);
    assert_fails(
        &(copies("cube.geometry", 2_000_000_000) + "many.visible = true;"),
        &["mesh-budget", "triangle-budget"],
    );
}

#[test]
fn numbers_and_indices_have_to_be_drawable() {
    let sheet = "const sheet = add('sheet', new THREE.PlaneGeometry(0.5, 0.5).translate(0, 0.5, 0)).geometry;";
    assert_fails(&format!("{sheet} sheet.attributes.position.array[0] = NaN;"), &["finite"]);
    assert_fails(&format!("{sheet} sheet.index.array[5] = 4;"), &["finite"]);
    assert_fails(&format!("{sheet} sheet.index.array[5] = 4; sheet.setDrawRange(0, 3);"), &[]);
}

#[test]
fn support_is_judged_from_the_lowest_point() {
    assert_fails("root.position.y = 0.008;", &[]);
    assert_fails("root.position.y = 0.01;", &["grounded"]);
    assert_fails("box('other', [1, 1, 1], [3, 0.5, 0]); box('core', [0.1, 0.1, 0.1], [0, 0.5, 0]);", &[]);
    assert_fails("box('lid', [1, 0.1, 1], [0, 1.054, 0]);", &[]);
    let report = grade(&module(&format!(
        "{CUBE} box('lid', [1, 0.1, 1], [0, 1.1, 0]); box('knob', [0.1, 0.1, 0.1], [0, 1.2, 0]);"
    )));
    let [finding] = &report.findings[..] else { panic!("{:?}", report.findings) };
    assert_eq!((&*finding.check, finding.measured, finding.parts.len()), ("no-floating-parts", Some(0.05), 2));
}

#[test]
fn flicker_needs_a_visible_shared_plane_and_a_difference() {
    let patch = |z: f64, look: &str| format!("box('patch', [0.3, 0.3, 0.2], [0, 0.5, {z}], {{{look}}});");
    assert_fails(&patch(0.4, "color: 'red'"), &["no-z-fighting"]);
    assert_fails(&patch(0.4, "metalness: 1"), &["no-z-fighting"]);
    assert_fails(&patch(0.4, ""), &[]);
    assert_fails(&patch(0.401, "color: 'red'"), &[]);
    assert_fails(&patch(0.6, "color: 'red'"), &[]);
    assert_fails(&patch(0.4, "color: 'red', polygonOffset: true, polygonOffsetFactor: -1"), &[]);
    assert_fails(&(patch(0.4, "color: 'red'") + "box('cover', [0.6, 0.6, 0.1], [0, 0.5, 0.55]);"), &[]);
}

#[test]
fn a_mirror_turns_faces_inward_only_where_the_renderer_does_not_make_up_for_it() {
    assert_fails("cube.scale.x = -1;", &[]);
    assert_fails("cube.geometry.scale(-1, 1, 1);", &["faces-outward"]);
    assert_fails("cube.geometry.scale(-1, 1, 1); cube.material.side = THREE.BackSide;", &[]);
    let instance = "const one = new THREE.InstancedMesh(cube.geometry, cube.material, 1); root.clear().add(one);";
    assert_fails(
        &format!("{instance} one.setMatrixAt(0, new THREE.Matrix4().makeScale(-1, 1, 1));"),
        &["faces-outward"],
    );
    let flag = "add('flag', new THREE.PlaneGeometry().translate(0, 1.5, 0)";
    assert_fails(&format!("{flag});"), &["faces-outward"]);
    assert_fails(&format!("{flag}, {{ side: THREE.DoubleSide }});"), &[]);
}

#[test]
fn a_file_grades_the_same_however_it_was_saved() {
    let source = module(&format!("{CUBE}\n// Lid\nbox('', [1, 0.1, 1], [0, 2, 0]);"));
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(source.as_bytes()).unwrap();
    let utf16: Vec<u8> = format!("\u{feff}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{feff}{}", source.replace('\n', "\r\n")).into_bytes();
    let (desk, plain) = (Desk::new(), grade(&source));
    assert!(plain.findings[0].message.starts_with("`Lid` (line 11)"), "{:?}", plain.findings);
    for (name, bytes) in [("a.ts.gz", packed.finish().unwrap()), ("b.TS", utf16), ("c.mjs", windows)] {
        assert_eq!(grade_file(&desk.write(name, bytes), &[]).findings, plain.findings, "{name}");
    }
}

#[test]
fn vertices_count_where_a_renderer_moves_them() {
    let grounded = |body: &str| check(&grade(&module(body)), "grounded").verdict;
    let morphed = |weight: f64| {
        format!(
            "const cube = box('', [1, 1, 1], [0, 0.5, 0]);
            cube.geometry.morphAttributes.position = [cube.geometry.clone().translate(0, 1, 0).attributes.position];
            cube.updateMorphTargets();
            cube.morphTargetInfluences[0] = {weight};"
        )
    };
    assert_eq!([0.0, 0.5].map(|weight| grounded(&morphed(weight))), [Verdict::Pass, Verdict::Fail]);
    let skinned = |lift: f64| {
        format!(
            "const shape = new THREE.BoxGeometry(), bone = new THREE.Bone();
            shape.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(new Uint16Array(96), 4));
            shape.setAttribute('skinWeight', new THREE.Float32BufferAttribute(Array(24).fill([1, 0, 0, 0]).flat(), 4));
            const cube = new THREE.SkinnedMesh(shape, new THREE.MeshBasicMaterial());
            root.add(cube.add(bone));
            cube.bind(new THREE.Skeleton([bone]));
            bone.position.y = {lift};"
        )
    };
    assert_eq!([0.0, 0.5].map(|lift| grounded(&skinned(lift))), [Verdict::Fail, Verdict::Pass]);
    assert_eq!(
        grounded("box('', [1, 1, 1], [0, 0.5, 0], { displacementMap: new THREE.DataTexture() });"),
        Verdict::Unverified
    );
}
