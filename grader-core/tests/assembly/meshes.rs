//! STL, OBJ, 3MF and glTF files as assemblies.

use std::io::Write;

use plumbline_core::geometry::{Mesh, Rigid, Vec3};
use plumbline_core::report::{Report, Verdict};
use plumbline_core::{Error, Request};
use plumbline_tasks::practice::{files, winch};
use plumbline_tasks::prism::{Contour, Placed};
use serde_json::json;

use crate::shapes::{meshed, moved, polygon, stl};
use crate::{file, inspect, metrics, step};

fn graded(name: &str, bytes: &[u8]) -> Result<Report, Error> {
    let key = step(&winch());
    let request =
        Request { submission: file(name, bytes), reference: Some(file("key.step", &key)), ..Request::default() };
    plumbline_core::grade(&request).map(|graded| graded.report)
}

fn singles(point: Vec3) -> impl Iterator<Item = u8> {
    [point.x, point.y, point.z].into_iter().flat_map(|value| (value as f32).to_le_bytes())
}

/// One soup, under a header that starts as the text form does.
fn binary_stl(meshes: &[Mesh]) -> Vec<u8> {
    let triangles: Vec<_> = meshes.iter().flat_map(Mesh::iter).collect();
    let facets =
        triangles.iter().flat_map(|it| [0; 12].into_iter().chain(it.0.into_iter().flat_map(singles)).chain([0; 2]));
    format!("{:80}", "solid binary").bytes().chain((triangles.len() as u32).to_le_bytes()).chain(facets).collect()
}

/// In metres.
fn obj(meshes: &[Mesh]) -> Vec<u8> {
    let object = |mesh: &Mesh| {
        let vertices = mesh.vertices.iter().map(|at| format!("v {} {} {}\n", at.x / 1e3, at.y / 1e3, at.z / 1e3));
        let back = |corner: u32| i64::from(corner) - mesh.vertices.len() as i64;
        let faces = mesh.triangles.iter().map(|&[a, b, c]| format!("f {} {} {}\n", back(a), back(b), back(c)));
        format!("o part\nusemtl steel\n{}", vertices.chain(faces).collect::<String>())
    };
    format!("mtllib absent.mtl\n{}", meshes.iter().map(object).collect::<String>()).into_bytes()
}

/// In centimetres, as the components of one object.
fn three_mf(meshes: &[Mesh]) -> Vec<u8> {
    let object = |(id, mesh): (usize, &Mesh)| {
        let vertices = mesh
            .vertices
            .iter()
            .map(|at| at / 10.0)
            .map(|at| format!(r#"<vertex x="{}" y="{}" z="{}"/>"#, at.x, at.y - id as f64, at.z));
        let triangles = mesh.triangles.iter().map(|[a, b, c]| format!(r#"<triangle v1="{a}" v2="{b}" v3="{c}"/>"#));
        let (vertices, triangles) = (vertices.collect::<String>(), triangles.collect::<String>());
        format!(
            r#"<object id="{id}"><mesh><vertices>{vertices}</vertices><triangles>{triangles}</triangles></mesh></object>"#
        )
    };
    let objects: String = meshes.iter().enumerate().map(object).collect();
    let uses: String = (0..meshes.len())
        .map(|id| format!(r#"<component objectid="{id}" transform="1 0 0 0 1 0 0 0 1 0 {id} 0"/>"#))
        .collect();
    let model = format!(
        r#"<model unit="centimeter" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02"><resources>{objects}
        <object id="99"><components>{uses}</components></object></resources><build><item objectid="99"/></build></model>"#
    );
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in [("[Content_Types].xml", "<Types/>"), ("3D/3dmodel.model", &model)] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Each mesh is stored mirrored, and its node mirrors it back.
fn gltf(meshes: &[Mesh], is_binary: bool) -> Vec<u8> {
    let (mut data, mut accessors) = (Vec::new(), Vec::new());
    for mesh in meshes {
        let count = 3 * mesh.triangles.len();
        accessors.push(json!({"bufferView": 0, "byteOffset": data.len(), "count": count, "componentType": 5126, "type": "VEC3", "min": [0, 0, 0], "max": [0, 0, 0]}));
        data.extend(mesh.iter().flat_map(|triangle| triangle.0).flat_map(|at| singles(Vec3::new(-at.x, at.z, -at.y))));
    }
    let each = || 0..meshes.len();
    let mut root = json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": Vec::from_iter(each())}], "accessors": accessors,
        "nodes": Vec::from_iter(each().map(|it| json!({"mesh": it, "scale": [-0.001, 0.001, 0.001]}))),
        "meshes": Vec::from_iter(each().map(|it| json!({"primitives": [{"attributes": {"POSITION": it}}]}))),
        "bufferViews": [{"buffer": 0, "byteLength": data.len()}], "buffers": [{"byteLength": data.len()}],
    });
    if !is_binary {
        root["buffers"][0]["uri"] =
            format!("data:,{}", percent_encoding::percent_encode(&data, percent_encoding::NON_ALPHANUMERIC)).into();
        return root.to_string().into_bytes();
    }
    let text = format!("{root}   ");
    let text = &text.as_bytes()[..text.len() / 4 * 4];
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    [
        b"glTF",
        &length(2)[..],
        &length(28 + text.len() + data.len()),
        &length(text.len()),
        b"JSON",
        text,
        &length(data.len()),
        b"BIN\0",
        &data,
    ]
    .concat()
}

fn every_format(meshes: &[Mesh]) -> [(&'static str, Vec<u8>); 6] {
    [
        ("text.stl", stl(meshes).into_bytes()),
        ("binary.stl", binary_stl(meshes)),
        ("metres.obj", obj(meshes)),
        ("parts.3mf", three_mf(meshes)),
        ("scene.gltf", gltf(meshes, false)),
        ("scene.glb", gltf(meshes, true)),
    ]
}

#[test]
fn every_format_gets_the_grade_of_its_step_file() {
    let [_, (_, good), (_, flawed)] = files();
    for (name, bytes) in every_format(&meshed(&good)) {
        let report = graded(name, &bytes).unwrap();
        assert_eq!(report.verdict, Verdict::Pass, "{name}: {:?}", report.findings.first());
    }
    let counts = |report: Report| (metrics(&report).parts.clone(), metrics(&report).gap.as_ref().unwrap().held);
    for (name, bytes) in every_format(&meshed(&flawed)) {
        assert_eq!(
            counts(graded(name, &bytes).unwrap()),
            counts(graded("a.step", flawed.as_bytes()).unwrap()),
            "{name}"
        );
    }
}

#[test]
fn a_coarse_mesh_is_its_b_rep_and_one_without_a_hole_is_not() {
    let faceted = |contour: &Contour| match *contour {
        Contour::Circle { centre, diameter } => {
            let Contour::Polygon(corners) = polygon(12, diameter / 2.0) else { unreachable!() };
            Contour::Polygon(corners.into_iter().map(|[x, y]| [x + centre[0], y + centre[1]]).collect())
        }
        Contour::Polygon(_) => contour.clone(),
    };
    let mut parts = winch();
    for Placed { prism, .. } in &mut parts {
        (prism.outline, prism.holes) = (faceted(&prism.outline), prism.holes.iter().map(faceted).collect());
    }
    let askew = Rigid::turn(&Vec3::new(0.6, 0.0, 0.8), 1.0);
    let as_stl =
        |parts: &[Placed]| binary_stl(&Vec::from_iter(meshed(&step(parts)).iter().map(|it| moved(it, &askew))));
    let report = graded("coarse.stl", &as_stl(&parts)).unwrap();
    assert_eq!(report.verdict, Verdict::Pass, "{:?}", report.findings.first());
    parts.iter_mut().filter(|part| part.prism.name == "drum").for_each(|part| _ = part.prism.holes.pop());
    assert_eq!(metrics(&graded("coarse.stl", &as_stl(&parts)).unwrap()).parts.changed, Some(1));
}

#[test]
fn a_concave_face_of_an_obj_file_is_cut_inside_its_outline() {
    let outline = [[2, 1], [1, 1], [1, 2], [0, 2], [0, 0], [2, 0]];
    let vertices: String = [0, 1].iter().flat_map(|z| outline.map(|[x, y]| format!("v {x} {y} {z}\n"))).collect();
    let walls: String = (1..=6).map(|at| format!("f {at} {} {} {}\n", at % 6 + 1, at % 6 + 7, at + 6)).collect();
    let text = format!("{vertices}{walls}f 1 6 5 4 3 2\nf 7 8 9 10 11 12\n");
    let solids = plumbline_core::inspect(file("corner.obj", &text)).unwrap().solids;
    assert_eq!((solids.len(), solids[0].volume, solids[0].area), (1, Some(3.0), Some(14.0)));
}

#[test]
fn a_damaged_mesh_is_refused_or_unverified_and_never_passes() {
    let meshes = meshed(&step(&winch()));
    for (name, bytes) in every_format(&meshes) {
        for length in [20, 100, bytes.len() / 2] {
            assert!(!graded(name, &bytes[..length]).is_ok_and(|report| report.verdict == Verdict::Pass), "{name}");
        }
    }
    let text = String::from_utf8(gltf(&meshes[..1], false)).unwrap();
    for (from, to) in [
        ("\"POSITION\":0", "\"POSITION\":9"),
        ("\"mesh\":0", "\"children\":[0]"),
        ("\"byteOffset\":0", "\"byteOffset\":9999999"),
    ] {
        assert!(graded("a.gltf", text.replace(from, to).as_bytes()).is_err(), "{to}");
    }
    let open = Mesh { triangles: meshes[0].triangles[1..].to_vec(), ..meshes[0].clone() };
    assert!(inspect(&stl(&[open])).unwrap().unverified[0].reason.contains("open surface"));
}
