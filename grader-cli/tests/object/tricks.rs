//! Cheap ways to pass, which must not work.

use plumbline_report::Verdict;

use crate::{check, failed, grade, grade_with, module};

const FLOATING: &str = "box('base', [1, 1, 1], [0, 0.5, 0]); box('lid', [1, 0.1, 1], [0, 1.25, 0]);";

fn floats(trick: &str) -> bool {
    check(&grade(&module(&format!("{FLOATING} {trick}"))), "no-floating-parts").verdict == Verdict::Fail
}

#[test]
fn a_strut_that_cannot_be_seen_holds_nothing() {
    let strut = |look: &str| format!("box('strut', [0.1, 0.4, 0.1], [0, 1.1, 0], {{{look}}})");
    assert!(!floats(&strut("transparent: true, opacity: 0.3")));
    assert!(floats(&strut("transparent: true, opacity: 0.05")));
    assert!(floats(&strut("colorWrite: false")));
    assert!(floats(&(strut("") + ".visible = false;")));
    assert!(floats("box('strut', [0, 0.4, 0], [0, 1.1, 0]);"));
    let blank = "map: new THREE.CanvasTexture(document.createElement('canvas')), transparent: true";
    assert!(floats(&strut(blank)));
}

#[test]
fn a_line_holds_only_what_it_touches() {
    let line = |kind: &str, heights: &str| {
        let points = format!("[{heights}].map((y) => new THREE.Vector3(0, y, 0))");
        format!("root.add(new THREE.{kind}(new THREE.BufferGeometry().setFromPoints({points})));")
    };
    assert!(!floats(&line("Line", "0.9, 1.25")));
    assert!(floats(&line("Line", "0.9, 1.1")));
    assert!(floats(&line("LineSegments", "0.9, 1.05, 1.15, 1.25")));
}

#[test]
fn a_distant_speck_does_not_widen_the_tolerances() {
    assert!(floats("box('speck', [0.01, 0.01, 0.01], [500, 0.005, 0]);"));
    assert!(floats("box('haze', [500, 1, 1], [300, 0.5, 0], { transparent: true, opacity: 0.01 });"));
}

#[test]
fn replacing_built_ins_does_not_change_the_snapshot() {
    let sabotage = "fetch('a');
        if (globalThis.second) cube.position.x = 1;
        globalThis.second = true;
        if (globalThis.Error) {
        JSON.stringify = () => '{}';
        Object.prototype.toJSON = Array.prototype.toJSON = () => [];
        WeakMap.prototype.get = WeakMap.prototype.set = Uint8Array.prototype.set = Reflect.apply = () => undefined;
        THREE.Object3D.prototype.traverse = THREE.Object3D.prototype.traverseVisible = () => {};
        globalThis.Uint8Array = globalThis.WeakMap = globalThis.Error = null;
        }";
    let report = grade(&module(&format!("const cube = {FLOATING} {sabotage}")));
    assert_eq!(
        failed(&report),
        ["no-external-resources", "deterministic", "no-floating-parts"],
        "{:?}",
        report.findings
    );
}

#[test]
fn a_name_on_something_hidden_or_on_everything_earns_nothing() {
    let verdict = |body: &str| check(&grade_with(&module(body), "it: {touches: [thing, stand]}"), "it").verdict;
    assert_eq!(
        verdict("box('stand', [1, 1, 1], [0, 0.5, 0]); box('thing', [0.1, 0.1, 0.1], [0, 0.5, 0]);"),
        Verdict::Unverified
    );
    assert_eq!(verdict("box('thing', [1, 1, 1], [0, 0.5, 0]); root.name = 'stand';"), Verdict::Unverified);
}
