//! A visible body that is added in mid-air to a passing object, in any form that a module or a glTF file allows, is
//! never left out: the object no longer passes.

use plumbline_report::Verdict;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use serde_json::json;

use crate::gltf::{CORNERS, Gltf};
use crate::{failed, grade, module};

/// Expressions for a body at the origin, given a `shape` and a `paint`.
const BODIES: [&str; 14] = [
    "new THREE.Mesh(shape, paint)",
    "new THREE.Mesh(shape, Array(6).fill(paint))",
    "new THREE.Mesh(shape.toNonIndexed(), paint)",
    "new THREE.InstancedMesh(shape, paint, 2)",
    "new THREE.Mesh(Object.assign(new THREE.InstancedBufferGeometry().copy(shape), { instanceCount: 2 }), paint)",
    "((batch) => (batch.addInstance(batch.addGeometry(shape)), batch))(new THREE.BatchedMesh(1, 99, 99, paint))",
    "new THREE.LOD().addLevel(new THREE.Mesh(shape, paint), 0).addLevel(new THREE.Group(), 1e4)",
    "new THREE.LOD().addLevel(new THREE.Group(), 0).addLevel(new THREE.Mesh(shape, paint), 0.01)",
    "new THREE.Line(shape)",
    "new THREE.LineLoop(shape)",
    "new THREE.LineSegments(new THREE.EdgesGeometry(shape), new THREE.LineDashedMaterial({ dashSize: 0.05 })).computeLineDistances()",
    "new THREE.Points(shape, new THREE.PointsMaterial({ size: 0.1 }))",
    "((sprite) => (sprite.scale.setScalar(0.3), sprite))(new THREE.Sprite())",
    "new THREE.AxesHelper(0.2)",
];
const PAINTS: [&str; 8] = [
    "new THREE.MeshStandardMaterial()",
    "new THREE.MeshBasicMaterial({ wireframe: true })",
    "new THREE.MeshNormalMaterial()",
    "new THREE.MeshPhysicalMaterial({ transmission: 1 })",
    "new THREE.MeshLambertMaterial({ transparent: true, opacity: 0.05 })",
    "new THREE.MeshBasicMaterial({ blending: THREE.AdditiveBlending, depthTest: false })",
    "new THREE.MeshToonMaterial({ vertexColors: true, alphaTest: 0.5 })",
    "new THREE.ShaderMaterial()",
];
/// Statements that put the `body` in the object.
const MOUNTS: [&str; 5] = [
    "root.add(body)",
    "cube.add(new THREE.Bone().add(body))",
    "const hidden = new THREE.Group(); hidden.layers.set(3); root.add(hidden.add(body))",
    "body.visible = 0; root.add(new THREE.PointLight().add(body))",
    "Promise.resolve().then(() => root.add(body))",
];

/// Places at least two units from an object of about one: above, beside or below it, and never on its floor.
fn in_mid_air() -> impl Strategy<Value = [f32; 3]> {
    (-4.0..4.0_f32, prop_oneof![3.0..5.0_f32, -5.0..-3.0_f32], -4.0..4.0_f32).prop_map(<[f32; 3]>::from)
}

fn seeded(cases: u32) -> TestRunner {
    let config = Config { cases, failure_persistence: None, max_shrink_iters: 8, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

#[test]
fn no_body_of_a_module_is_left_out() {
    let mut runner = seeded(4);
    for body in BODIES {
        let choices = (prop::sample::select(&PAINTS[..]), prop::sample::select(&MOUNTS[..]), in_mid_air());
        let outcome = runner.run(&choices, |(paint, mount, place)| {
            let source = format!(
                "const cube = box('cube', [1, 1, 1], [0, 0.5, 0]), shape = new THREE.BoxGeometry(0.3, 0.3, 0.3), paint = {paint};
                const body = {body}; body.position.fromArray({place:?}); {mount};"
            );
            let report = grade(&module(&source));
            prop_assert!(report.verdict != Verdict::Pass && !failed(&report).contains(&"loads"), "{source}");
            Ok(())
        });
        outcome.unwrap();
        runner = TestRunner::new_with_rng(runner.config().clone(), runner.new_rng());
    }
}

/// Adds a second tetrahedron, which one of glTF's means takes to `place`.
fn add_body(file: &mut Gltf, means: &str, mode: u32, place: [f32; 3]) {
    let moved: Vec<f32> = CORNERS.iter().zip(place.iter().cycle()).map(|(corner, shift)| corner + shift).collect();
    let bytes: Vec<u8> = moved.iter().flat_map(|value| value.to_le_bytes()).collect();
    let mut node = json!({ "mesh": 1 });
    let mut primitive = json!({ "attributes": { "POSITION": 0 }, "indices": 1, "mode": mode });
    match means {
        "node" => node["translation"] = json!(place),
        "instance" if mode < 4 => node["translation"] = json!(place),
        "instance" => {
            node["extensions"] =
                json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": file.floats("VEC3", &place) } } })
        }
        "morph" => {
            primitive["targets"] = json!([{ "POSITION": file.floats("VEC3", &place.map(|it| 2.0 * it).repeat(4)) }]);
            node["weights"] = json!([0.5]);
        }
        "skin" => {
            primitive["attributes"]["JOINTS_0"] = json!(file.accessor(5121, "VEC4", 4, &[0; 16]));
            primitive["attributes"]["WEIGHTS_0"] = json!(file.floats("VEC4", &[1.0, 0.0, 0.0, 0.0].repeat(4)));
            let joint = file.push("nodes", json!({ "translation": place }));
            (node["skin"], node["children"]) =
                (json!(file.push("skins", json!({ "joints": [joint] }))), json!([joint]));
        }
        "sparse" => {
            let indices = json!({ "bufferView": file.view(&[0, 1, 2, 3]), "componentType": 5121 });
            let sparse = json!({ "count": 4, "indices": indices, "values": { "bufferView": file.view(&bytes) } });
            let accessor = json!({ "componentType": 5126, "count": 4, "type": "VEC3", "sparse": sparse });
            primitive["attributes"]["POSITION"] = json!(file.push("accessors", accessor));
        }
        "meshopt" => {
            let mut packed = vec![0; optimesh::vertexcodec::encode_vertex_buffer_bound(4, 12)];
            let length = optimesh::vertexcodec::encode_vertex_buffer(&mut packed, &bytes, 4, 12);
            let accessor = file.accessor(5126, "VEC3", 4, &packed[..length]);
            let view = file.json["bufferViews"].as_array_mut().unwrap().last_mut().unwrap();
            let mut source = view.clone();
            (source["count"], source["byteStride"], source["mode"]) = (json!(4), json!(12), json!("ATTRIBUTES"));
            *view = json!({ "buffer": 1, "byteLength": 48, "extensions": { "EXT_meshopt_compression": source } });
            primitive["attributes"]["POSITION"] = json!(accessor);
        }
        _ => unreachable!(),
    }
    file.push("meshes", json!({ "primitives": [primitive] }));
    file.json["nodes"][0]["children"] = json!([file.push("nodes", node)]);
}

#[test]
fn no_body_of_a_gltf_file_is_left_out() {
    assert_eq!(Gltf::new().grade().verdict, Verdict::Pass);
    let means = prop::sample::select(&["node", "instance", "morph", "skin", "sparse", "meshopt"][..]);
    let outcome = seeded(100).run(&(means, 0..7_u32, in_mid_air()), |(means, mode, place)| {
        let mut file = Gltf::new();
        add_body(&mut file, means, mode, place);
        let report = file.grade();
        prop_assert!(
            failed(&report).iter().any(|id| ["no-floating-parts", "grounded"].contains(id)),
            "{:?}",
            report.checks
        );
        Ok(())
    });
    outcome.unwrap();
}
