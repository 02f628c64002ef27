//! glTF files as a second way in.

use base64::Engine;
use plumbline_report::{Metrics, Report, Verdict};
use serde_json::{Value, json};

use crate::{Desk, failed, grade_file, refusal};

/// A glTF file in the making. Its first mesh is a tetrahedron at the origin, and its first node has that.
pub struct Gltf {
    pub json: Value,
    pub data: Vec<u8>,
}

pub const CORNERS: [f32; 12] = [0., 0., 0., 1., 0., 0., 0., 1., 0., 0., 0., 1.];

impl Gltf {
    pub fn new() -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }, { "name": "empty" }],
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
            "accessors": [],
            "bufferViews": [],
        });
        let mut file = Self { json, data: Vec::new() };
        file.floats("VEC3", &CORNERS);
        file.accessor(5121, "SCALAR", 12, &[0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3]);
        file
    }

    pub fn push(&mut self, list: &str, entry: Value) -> usize {
        let entries = self.json.as_object_mut().unwrap().entry(list).or_insert(json!([])).as_array_mut().unwrap();
        entries.push(entry);
        entries.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.data.len(), "byteLength": bytes.len() });
        self.data.extend(bytes);
        self.data.resize(self.data.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    pub fn accessor(&mut self, component: u32, shape: &str, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        self.push("accessors", json!({ "bufferView": view, "componentType": component, "count": count, "type": shape }))
    }

    pub fn floats(&mut self, shape: &str, values: &[f32]) -> usize {
        let size = shape[3..].parse::<usize>().unwrap();
        self.accessor(
            5126,
            shape,
            values.len() / size,
            &values.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>(),
        )
    }

    pub fn text(&self, uri: Option<&str>) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "byteLength": self.data.len(), "uri": uri }]);
        json.to_string()
    }

    pub fn binary(&self) -> Vec<u8> {
        let text = self.text(None);
        let text = format!("{text:width$}", width = text.len().next_multiple_of(4));
        let length = |count: usize| (count as u32).to_le_bytes();
        let head = [*b"glTF", length(2), length(28 + text.len() + self.data.len()), length(text.len()), *b"JSON"];
        [head.as_flattened(), text.as_bytes(), &length(self.data.len()), b"BIN\0", &self.data].concat()
    }

    pub fn grade(&self) -> Report {
        grade_file(&Desk::new().write("a.glb", self.binary()), &[])
    }
}

#[test]
fn nodes_place_their_meshes() {
    let stacked = |y: f64| {
        let mut file = Gltf::new();
        file.json["nodes"] = json!([{ "mesh": 0, "children": [1], "scale": [-2, 2, 2] }, { "mesh": 0, "name": "top", "translation": [0, y, 0] }]);
        file.grade()
    };
    let report = stacked(1.0);
    assert_eq!((report.verdict, report.checks.len()), (Verdict::Pass, 10), "{:?}", report.findings);
    let Some(Metrics::Object(metrics)) = report.metrics else { panic!() };
    assert_eq!((metrics.triangles, metrics.bbox), (Some(8), Some([-2.0, 0.0, 0.0, 0.0, 4.0, 2.0])));

    let report = stacked(1.5);
    assert_eq!(failed(&report), ["no-floating-parts"]);
    assert_eq!(report.findings[0].parts[0].name, "top");
}

#[test]
fn a_file_grades_the_same_wherever_its_buffer_is() {
    let (desk, file) = (Desk::new(), Gltf::new());
    let embedded =
        format!("data:application/octet-stream;base64,{}", base64::prelude::BASE64_STANDARD.encode(&file.data));
    desk.write("my data.bin", &file.data);
    for (name, text) in
        [("a.gltf", file.text(Some(&embedded))), ("b.json", format!("\u{feff}{}", file.text(Some("my%20data.bin"))))]
    {
        assert_eq!(grade_file(&desk.write(name, text), &[]).checks, file.grade().checks, "{name}");
    }
    desk.write("c.gltf", file.text(Some("absent.bin")));
    assert!(refusal(&desk.run(&["grade", "c.gltf"])).contains("absent.bin is not beside it"));
}

#[test]
fn an_image_that_cannot_be_read_leaves_flicker_unverified() {
    let mut file = Gltf::new();
    let view = file.view(b"RIFF....WEBP");
    file.push("images", json!({ "bufferView": view }));
    file.push("textures", json!({ "source": 0 }));
    file.push("materials", json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }));
    let primitive = json!({ "attributes": { "POSITION": 0 }, "indices": 1, "material": 0 });
    file.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(primitive);
    assert_eq!(crate::check(&file.grade(), "no-z-fighting").verdict, Verdict::Unverified);
}

#[test]
fn a_damaged_file_is_refused() {
    let edited = |pointer: &str, value: Value| {
        let mut file = Gltf::new();
        file.json["extensionsRequired"] = json!([]);
        *file.json.pointer_mut(pointer).unwrap() = value;
        file.binary()
    };
    let (desk, whole) = (Desk::new(), Gltf::new().binary());
    for (bytes, cause) in [
        (whole[..whole.len() - 9].to_vec(), "cut short"),
        (edited("/nodes/0", json!({ "children": [0] })), "holds itself"),
        (edited("/nodes/0/mesh", json!(7)), "entry 7"),
        (edited("/accessors/0/count", json!(5)), "accessor 0"),
        (edited("/accessors/0", json!({ "componentType": 5126, "type": "VEC3", "count": 4e9 as u64 })), "too large"),
        (edited("/extensionsRequired", json!(["ACME_secret"])), "the extension ACME_secret"),
    ] {
        desk.write("a.glb", bytes);
        assert!(refusal(&desk.run(&["grade", "a.glb"])).contains(cause), "{cause}");
    }
}
