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
fn a_strut_that_three_js_does_not_draw_never_lets_a_part_pass() {
    let verdict = |edit: &str| {
        let body =
            format!("{FLOATING} const strut = box('strut', [0.1, 0.4, 0.1], [0, 1.1, 0]), m = strut.material; {edit};");
        let report = grade(&module(&body));
        assert_ne!(report.verdict, Verdict::Pass, "{edit}");
        check(&report, "no-floating-parts").verdict
    };
    let texture = |texels: &str| {
        format!(
            "Object.assign(new THREE.DataTexture(new Uint8Array([{texels}].flatMap((v) => [v, v, v, v])), 1, 3), {{ needsUpdate: true }})"
        )
    };
    for absent in [
        "strut.layers.set(5)",
        "root.add(new THREE.LOD().addLevel(new THREE.Group(), 0).addLevel(strut, 1e9))",
        "root.add(new THREE.LOD().addLevel(strut, 0).addLevel(new THREE.Group(), 1e-3))",
        "m.opacity = 0.4; m.alphaTest = 0.5",
        "m.opacity = 0; m.alphaHash = true",
        "m.depthFunc = THREE.NeverDepth",
        "m.stencilWrite = true; m.stencilFunc = THREE.NeverStencilFunc",
        "m.blending = THREE.AdditiveBlending; m.color.set(0)",
        "m.blending = THREE.MultiplyBlending; m.premultipliedAlpha = true",
        "m.blending = THREE.CustomBlending; m.blendSrc = THREE.ZeroFactor; m.blendDst = THREE.OneFactor",
        "m.transmission = m.ior = 1",
        "strut.material = new THREE.ShadowMaterial()",
        "strut.geometry.scale(1e-5, 1, 1e-5)",
        "strut.geometry = Object.assign(new THREE.InstancedBufferGeometry().copy(strut.geometry), { instanceCount: 0 })",
        "m.transparent = m.vertexColors = true; strut.geometry.setAttribute('color', new THREE.BufferAttribute(new Float32Array(96), 4))",
        &format!("m.transparent = true; m.alphaMap = {}", texture("0, 0, 0")),
    ] {
        assert_eq!(verdict(absent), Verdict::Fail, "{absent}");
    }
    for unknown in [
        "strut.material = new THREE.ShaderMaterial({ fragmentShader: 'void main() { discard; }' })",
        "m.onBeforeCompile = (shader) => (shader.fragmentShader = 'void main() { discard; }')",
        "m.depthFunc = THREE.GreaterDepth",
        "strut.onBeforeRender = () => (m.colorWrite = false)",
        "THREE.Object3D.prototype.onBeforeRender = () => (m.colorWrite = false)",
        "let reads = 0; Object.defineProperty(strut, 'visible', { get: () => reads++ < 1 })",
        "strut.material = new Proxy(m, {})",
        "strut.geometry.boundingSphere = new THREE.Sphere(new THREE.Vector3(1e6, 0, 0), 1)",
        &format!("m.alphaTest = 0.5; m.map = {}", texture("255, 0, 255")),
    ] {
        assert_eq!(verdict(unknown), Verdict::Unverified, "{unknown}");
    }
    assert_eq!(verdict("Promise.resolve().then(() => 0).then(() => (strut.visible = false))"), Verdict::Fail);
    verdict("setTimeout(() => (strut.visible = false))");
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
