//! STL, binary or text. It has no unit, and is read as millimetres.

use std::io::Cursor;

use super::document::{Document, NamedMesh};
use crate::geometry::{Mesh, Vec3};
use crate::input::{File, is_binary_stl};

const HEADER_BYTES: usize = 80;

pub(super) fn read(file: &File) -> Result<Document, String> {
    if is_binary_stl(&file.content) {
        // Some programs start the header with the word that marks the text form.
        return Ok(Document::of(vec![solid("", [&[0; HEADER_BYTES], &file.content[HEADER_BYTES..]].concat())?]));
    }
    let text = file.text();
    let Some(text) = text.trim_start().strip_prefix("solid") else {
        return Err("the STL file is cut short: its size is not what its count of triangles needs".to_owned());
    };
    // A text file may hold several solids, and the library reads one.
    let mut solids = Vec::new();
    let mut rest = Some(text);
    while let Some(text) = rest {
        let (name, body) = text.split_once('\n').unwrap_or((text, ""));
        let (facets, after) = body.split_once("endsolid").ok_or("the STL file is cut short: it has no `endsolid`")?;
        solids.push(solid(name.trim(), format!("solid \n{facets}endsolid").into_bytes())?);
        rest = after.split_once('\n').and_then(|(_, next)| next.trim_start().strip_prefix("solid"));
    }
    Ok(Document::of(solids))
}

fn solid(name: &str, bytes: Vec<u8>) -> Result<NamedMesh, String> {
    let read =
        stl_io::read_stl(&mut Cursor::new(bytes)).map_err(|error| format!("the STL file is damaged ({error})"))?;
    let vertices = read.vertices.iter().map(|vertex| Vec3::from(vertex.0.map(f64::from))).collect();
    let triangles = read.faces.iter().map(|face| face.vertices.map(|corner| corner as u32)).collect();
    let mut solid = NamedMesh::default();
    solid.append(name, Mesh { vertices, triangles }).map(|()| solid)
}
