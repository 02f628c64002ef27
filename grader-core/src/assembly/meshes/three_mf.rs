//! 3MF: the core specification, and objects in other parts of the package, as slicers write them.

use std::sync::Arc;

use nalgebra::Matrix4;
use roxmltree::Node;
use rustc_hash::FxHashMap;

use super::document::{Document, NamedMesh, Use};
use crate::assembly::cad::Occurrence;
use crate::geometry::{Mesh, Vec3};
use crate::input::{File, Input, file_name, zip_members};

const UNITS: [(&str, f64); 6] =
    [("micron", 1e-3), ("millimeter", 1.0), ("centimeter", 10.0), ("inch", 25.4), ("foot", 304.8), ("meter", 1e3)];

/// An object is known by the name of its model part, and its id there.
type Id = (String, String);

struct Object {
    name: String,
    mesh: Option<usize>,
    components: Vec<(Id, Matrix4<f64>)>,
}

pub(super) fn read(file: &File) -> Result<Document, String> {
    let package = Input { bytes: &file.content, ..file.input };
    let parts = zip_members(package, |name| name.to_ascii_lowercase().ends_with(".model")).map_err(|it| it.cause)?;
    let (mut document, mut objects, mut items) = (Document::default(), FxHashMap::default(), Vec::new());
    for (part, bytes) in &parts {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let xml = roxmltree::Document::parse(&text).map_err(|error| format!("its part {part} is damaged ({error})"))?;
        let model = xml.root_element();
        for node in children(model, "resources", "object") {
            let mesh = mesh_of(node)?.map(|mesh| {
                document.meshes.push(mesh);
                document.meshes.len() - 1
            });
            let components = children(node, "components", "component").map(|it| reference(it, part));
            let name = node.attribute("name").unwrap_or_default().to_owned();
            let object = Object { name, mesh, components: components.collect::<Result<_, _>>()? };
            objects.insert((part.clone(), node.attribute("id").unwrap_or_default().to_owned()), object);
        }
        let unit = model.attribute("unit").unwrap_or("millimeter");
        let (_, scale) = UNITS.iter().find(|known| known.0 == unit).ok_or(format!("its unit {unit:?} is not 3MF's"))?;
        for item in children(model, "build", "item") {
            let (id, matrix) = reference(item, part)?;
            items.push((id, Matrix4::new_scaling(*scale) * matrix));
        }
    }
    items.iter().try_for_each(|(id, matrix)| place(&mut document, &objects, id, matrix, None)).map(|()| document)
}

fn place(
    document: &mut Document,
    objects: &FxHashMap<Id, Object>,
    id: &Id,
    matrix: &Matrix4<f64>,
    parent: Option<&Arc<Occurrence>>,
) -> Result<(), String> {
    let object = objects.get(id).ok_or_else(|| format!("it uses object {} of {}, which is not there", id.1, id.0))?;
    let occurrence = document.visit(["", &object.name], parent)?;
    document.uses.extend(object.mesh.map(|mesh| Use { mesh, matrix: *matrix, occurrence: Some(occurrence.clone()) }));
    let inner = |(id, own): &(Id, Matrix4<f64>)| place(document, objects, id, &(matrix * own), Some(&occurrence));
    object.components.iter().try_for_each(inner)
}

/// The elements of one name inside those of another.
fn children<'a>(node: Node<'a, 'a>, list: &'a str, item: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    let named = |node: Node<'a, 'a>, name: &'a str| node.children().filter(move |it| it.tag_name().name() == name);
    named(node, list).flat_map(move |list| named(list, item))
}

fn numbers<T: std::str::FromStr>(node: Node, names: [&str; 3]) -> Result<[T; 3], String> {
    let [a, b, c] = names.map(|name| node.attribute(name).and_then(|text| text.trim().parse().ok()));
    let damaged = || format!("a {} lacks one of its numbers", node.tag_name().name());
    Ok([a.ok_or_else(damaged)?, b.ok_or_else(damaged)?, c.ok_or_else(damaged)?])
}

fn mesh_of(object: Node) -> Result<Option<NamedMesh>, String> {
    let Some(node) = object.children().find(|child| child.tag_name().name() == "mesh") else { return Ok(None) };
    let vertices = children(node, "vertices", "vertex").map(|it| numbers(it, ["x", "y", "z"]).map(Vec3::from));
    let triangles = children(node, "triangles", "triangle").map(|it| numbers(it, ["v1", "v2", "v3"]));
    let mesh = Mesh { vertices: vertices.collect::<Result<_, _>>()?, triangles: triangles.collect::<Result<_, _>>()? };
    let mut named = NamedMesh::default();
    named.append("", mesh).map(|()| Some(named))
}

/// The object that an item or a component of some model part uses, and its transform.
fn reference(node: Node, part: &str) -> Result<(Id, Matrix4<f64>), String> {
    let path =
        node.attributes().find(|attribute| attribute.name() == "path").map_or(part, |path| file_name(path.value()));
    let id = (path.to_owned(), node.attribute("objectid").unwrap_or_default().to_owned());
    let Some(transform) = node.attribute("transform") else { return Ok((id, Matrix4::identity())) };
    let entries: Option<Vec<f64>> = transform.split_whitespace().map(|entry| entry.parse().ok()).collect();
    let entries = entries.filter(|entries| entries.len() == 12).ok_or("a transform is not twelve numbers")?;
    // They are the images of the three axes and of the origin.
    Ok((id, Matrix4::from_fn(|row, column| if row < 3 { entries[3 * column + row] } else { f64::from(column == 3) })))
}
