//! GLB files as a second way in.

use plumbline_report::{Metrics, Verdict};
use serde_json::{Value, json};

use crate::{Desk, failed, grade_file, refusal};

/// A file whose one mesh is a tetrahedron at the origin, with these nodes.
fn glb(nodes: Value) -> Vec<u8> {
    let corners = [0f32, 0., 0., 1., 0., 0., 0., 1., 0., 0., 0., 1.];
    let data: Vec<u8> =
        corners.into_iter().flat_map(f32::to_le_bytes).chain([0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3]).collect();
    let text = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": nodes,
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" },
            { "bufferView": 0, "byteOffset": 48, "componentType": 5121, "count": 12, "type": "SCALAR" },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 60 }],
        "buffers": [{ "byteLength": 60 }],
    });
    let text = format!("{:width$}", text.to_string(), width = text.to_string().len().next_multiple_of(4));
    let length = |count: usize| (count as u32).to_le_bytes();
    let head = [*b"glTF", length(2), length(28 + text.len() + data.len()), length(text.len()), *b"JSON"];
    [head.as_flattened(), text.as_bytes(), &length(data.len()), b"BIN\0", &data].concat()
}

#[test]
fn nodes_place_their_meshes() {
    let desk = Desk::new();
    let stacked = |y: f64| json!([{ "mesh": 0, "children": [1], "scale": [-2, 2, 2] }, { "mesh": 0, "name": "top", "translation": [0, y, 0] }]);
    let report = grade_file(&desk.write("good.glb", glb(stacked(1.0))), &[]);
    assert_eq!((report.verdict, report.checks.len()), (Verdict::Pass, 10), "{:?}", report.findings);
    let Some(Metrics::Object(metrics)) = report.metrics else { panic!() };
    assert_eq!((metrics.triangles, metrics.bbox), (Some(8), Some([-2.0, 0.0, 0.0, 0.0, 4.0, 2.0])));

    let report = grade_file(&desk.write("apart.glb", glb(stacked(1.5))), &[]);
    assert_eq!(failed(&report), ["no-floating-parts"]);
    assert_eq!(report.findings[0].parts[0].name, "top");
}

#[test]
fn a_mesh_that_a_morph_target_moves_is_not_measured() {
    let verdict = |weight: f64| {
        grade_file(&Desk::new().write("a.glb", glb(json!([{ "mesh": 0, "weights": [weight] }]))), &[]).verdict
    };
    assert_eq!([0.0, 0.5].map(verdict), [Verdict::Pass, Verdict::Unverified]);
}

#[test]
fn a_damaged_file_is_refused() {
    let (desk, whole) = (Desk::new(), glb(json!([{ "mesh": 0 }])));
    for (bytes, cause) in
        [(&whole[..whole.len() - 9], "cut short"), (&glb(json!([{ "children": [0] }])), "holds itself")]
    {
        desk.write("a.glb", bytes);
        assert!(refusal(&desk.run(&["grade", "a.glb"])).contains(cause));
    }
}
