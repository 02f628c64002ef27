//! Wavefront OBJ. It has no unit, and is read as millimetres.

use super::document::{Document, NamedMesh};
use crate::geometry::{Mesh, Rigid, Triangle, Vec3};
use crate::input::File;

/// What the library calls triangles that are in no object or group.
const UNNAMED: &str = "unnamed_object";

/// A solid may be spread over groups and materials, so the file is one mesh.
pub(super) fn read(file: &File) -> Result<Document, String> {
    let options = tobj::LoadOptions { ignore_points: true, ignore_lines: true, ..Default::default() };
    let (models, _) = tobj::load_obj_buf(&mut file.text().as_bytes(), &options, |_| Ok(Default::default()))
        .map_err(|error| format!("the OBJ file is damaged ({error})"))?;
    let mut whole = NamedMesh::default();
    for tobj::Model { mesh, name } in models {
        let vertices: Vec<Vec3> = mesh.positions.as_chunks::<3>().0.iter().map(|&vertex| vertex.into()).collect();
        let (mut triangles, mut rest) = (Vec::new(), &mesh.indices[..]);
        // With only triangles, no counts of corners are listed.
        for count in mesh.face_arities.iter().map(|&count| count as usize).chain(std::iter::repeat(3)) {
            let Some((corners, after)) = rest.split_at_checked(count) else { break };
            triangles.extend(triangulated(corners, &vertices));
            rest = after;
        }
        whole.append(if name == UNNAMED { "" } else { &name }, Mesh { vertices, triangles })?;
    }
    Ok(Document::of(vec![whole]))
}

/// Blender writes faces of any number of corners, which need not be convex.
fn triangulated(corners: &[u32], vertices: &[Vec3]) -> Vec<[u32; 3]> {
    if let &[a, b, c] = corners {
        return vec![[a, b, c]];
    }
    let points: Vec<Vec3> = corners.iter().map(|&corner| vertices[corner as usize]).collect();
    let normal: Vec3 = points.windows(2).map(|side| Triangle([points[0], side[0], side[1]]).scaled_normal()).sum();
    let Some(normal) = normal.try_normalize(0.0).filter(|normal| normal.sum().is_finite()) else { return Vec::new() };
    let (plane, mut cut) = (Rigid::frame(points[0], normal, Vec3::x()), Vec::<u32>::new());
    earcut::Earcut::new().earcut(points.iter().map(|point| <[f64; 2]>::from(plane.unapply(point).xy())), &[], &mut cut);
    let facing_out = |&[a, b, c]: &[u32; 3]| {
        let agrees = Triangle([a, b, c].map(|corner| points[corner as usize])).scaled_normal().dot(&normal) >= 0.0;
        if agrees { [a, b, c] } else { [a, c, b] }.map(|corner| corners[corner as usize])
    };
    cut.as_chunks().0.iter().map(facing_out).collect()
}
