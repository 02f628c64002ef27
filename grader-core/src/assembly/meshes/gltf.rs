//! glTF 2.0, as GLB or as JSON. It is in metres with Y up, and is turned to Z up.

use nalgebra::Matrix4;

use super::document::{Document, NamedMesh, Use};
use crate::input::{File, Kit};
use crate::object::BareScene;

#[rustfmt::skip]
const TO_MILLIMETRES_Z_UP: Matrix4<f64> = Matrix4::new(
    1e3, 0.0, 0.0, 0.0,
    0.0, 0.0, -1e3, 0.0,
    0.0, 1e3, 0.0, 0.0,
    0.0, 0.0, 0.0, 1.0,
);

/// Buffers that lie in other files are sought in `kit`.
pub(super) fn read(file: &File, kit: &Kit) -> Result<Document, String> {
    let (BareScene { meshes, nodes }, mut document) = (BareScene::read(&file.content, kit)?, Document::default());
    // Exporters write a primitive for each face or material, so only a whole mesh closes.
    for primitives in meshes {
        let mut whole = NamedMesh::default();
        primitives.into_iter().try_for_each(|primitive| whole.append("", primitive))?;
        document.meshes.push(whole);
    }
    let mut occurrences = Vec::new();
    for node in nodes {
        let occurrence =
            document.visit(node.names.each_ref().map(String::as_str), node.parent.map(|it| &occurrences[it]))?;
        let matrix = TO_MILLIMETRES_Z_UP * node.world;
        document.uses.extend(node.mesh.map(|mesh| Use { mesh, matrix, occurrence: Some(occurrence.clone()) }));
        occurrences.push(occurrence);
    }
    Ok(document)
}
