//! Checks see what Three.js draws, and raise no alarm over what it does not.

use plumbline_report::Verdict::{self, Fail, Pass, Unverified};

use crate::{check, failed, grade, grade_with, module};

const CUBE: &str = "box('cube', [1, 1, 1], [0, 0.5, 0]);";

fn floating(body: &str) -> Verdict {
    check(&grade(&module(body)), "no-floating-parts").verdict
}

#[test]
fn every_map_and_attribute_counts() {
    let verdict = |edit: &str, kind: &str| {
        let body = format!(
            "const thing = box('thing', [1, 1, 1], [0, 0.5, 0]), m = thing.material, shape = thing.geometry;
            const texture = (...texels) => Object.assign(new THREE.DataTexture(new Uint8Array(texels), texels.length / 4, 1), {{ needsUpdate: true }});
            {edit};"
        );
        check(&grade_with(&module(&body), &format!("it: {{{kind}}}")), "it").verdict
    };
    let second_channel = "m.map = texture(0, 0, 255, 255, 255, 0, 0, 255); shape.attributes.uv.array.fill(0);
        shape.setAttribute('uv1', shape.attributes.uv.clone()).attributes.uv1.array.fill(1); m.map.channel = 1";
    for (edit, kind, wanted) in [
        ("m.metalness = 1; m.metalnessMap = texture(255, 255, 0, 255)", "material: thing, is: metal", Fail),
        ("m.roughnessMap = texture(255, 40, 255, 255)", "material: thing, is: glossy", Pass),
        ("m.emissive.set('white'); m.emissiveMap = texture(0, 0, 0, 255)", "material: thing, is: emissive", Fail),
        ("m.transparent = true; m.alphaMap = texture(0, 80, 0, 255)", "material: thing, is: clear", Pass),
        ("m.map = texture(255, 255, 255, 80)", "material: thing, is: clear", Fail),
        ("m.color.set('red'); m.vertexColors = true", "colour: thing, is: black", Pass),
        (second_channel, "colour: thing, is: red", Pass),
        ("m.color.set('red'); m.onBeforeCompile = () => {}", "colour: thing, is: red", Unverified),
    ] {
        assert_eq!(verdict(edit, kind), wanted, "{edit}");
    }
}

#[test]
fn a_running_fit_holds_and_a_gap_does_not() {
    let tube = "add('tube', new THREE.CylinderGeometry(0.1, 0.1, 1, 24, 1, true).translate(0, 0.5, 0), { side: 2 });";
    let shaft =
        |x: f64| format!("{tube} add('shaft', new THREE.CylinderGeometry(0.06, 0.06, 1).translate({x}, 0.8, 0));");
    assert_eq!([0.0, 0.3].map(|x| floating(&shaft(x))), [Pass, Fail]);

    let slot = "box('base', [1, 0.1, 0.3], [0, 0.05, 0]); for (const z of [-0.05, 0.05]) box('plate', [1, 1, 0.04], [0, 0.5, z]);";
    let token = |y: f64| {
        format!("{slot} add('token', new THREE.CylinderGeometry(0.1, 0.1, 0.04).rotateX(PI / 2).translate(0, {y}, 0));")
    };
    assert_eq!([0.21, 0.5].map(|y| floating(&token(y))), [Pass, Fail]);

    let walls =
        "for (const s of [-1, 1]) { box('', [1, 1, 0.1], [0, 0.5, s / 2]); box('', [0.1, 1, 1], [s / 2, 0.5, 0]); }";
    assert_eq!(floating(&format!("{walls} box('shelf', [0.88, 0.04, 0.88], [0, 0.5, 0]);")), Fail);
}

#[test]
fn a_stray_below_the_object_is_what_floats_and_is_named_whole() {
    for lift in [0.0, 7.0] {
        let report = grade(&module(&format!(
            "{CUBE} box('Marker.001', [0.02, 0.02, 0.02], [0, -0.5, 0]); root.position.y = {lift};"
        )));
        let floats: Vec<_> = report.findings.iter().filter(|it| it.check == "no-floating-parts").collect();
        assert!(matches!(floats[..], [only] if only.message.starts_with("`Marker.001`")), "{floats:?}");
    }
    assert_eq!(
        floating("box('weight', [0.02, 0.02, 0.02], [0, 0.01, 0]); box('balloon', [1, 1, 1], [0, 2, 0]);"),
        Fail
    );
}

#[test]
fn a_decal_s_clear_margin_is_no_back_face_but_its_ink_is() {
    let decal = |rows: &str| {
        format!(
            "{CUBE} const map = new THREE.DataTexture(new Uint8Array([{rows}].flatMap((alpha) => [0, 0, 0, alpha])), 1, 2);
            map.needsUpdate = true;
            add('decal', new THREE.PlaneGeometry(0.8, 1).translate(0, 0.99, 0.501), {{ map, transparent: true }});"
        )
    };
    assert_eq!(grade(&module(&decal("255, 0"))).verdict, Pass);
    assert_eq!(failed(&grade(&module(&decal("255, 255")))), ["faces-outward"]);
}

#[test]
fn a_glow_and_an_outline_on_a_part_are_held() {
    let body = format!(
        "const cube = {CUBE} const glow = new THREE.Sprite(); glow.scale.setScalar(3); glow.position.y = 1.1;
        root.add(glow, new THREE.LineSegments(new THREE.EdgesGeometry(cube.geometry)));"
    );
    assert_eq!(grade(&module(&body)).verdict, Pass);
}

#[test]
fn a_geometry_s_own_instances_count() {
    let body = format!(
        "const cube = {CUBE} cube.geometry = new THREE.InstancedBufferGeometry().copy(cube.geometry); cube.geometry.instanceCount = 1e6;"
    );
    assert_eq!(failed(&grade(&module(&body))), ["mesh-budget", "triangle-budget"]);
}
