//! Packs a grade's scenes for a viewer.

use std::collections::BTreeMap;
use std::sync::Arc;

use plumbline_core::geometry::{Mesh, Vec3};
use plumbline_core::{Graded, PartOutcome};
use plumbline_report::Side;
use plumbline_report::model::{Model, Part, PartStatus, Shape};

/// Faces that meet at over 40° have a line between them. The facets of a curved face meet at less.
const CREASE_COSINE: f64 = 0.766;

pub fn pack(graded: &Graded) -> Model {
    let mut model = Model::default();
    // The two scenes share the shapes that they have in common.
    let mut packed = BTreeMap::new();
    for (side, scene) in [(Side::Submission, Some(&graded.submission)), (Side::Reference, graded.reference.as_ref())] {
        let Some(scene) = scene else { continue };
        for (index, part) in scene.parts.iter().enumerate() {
            let body = &scene.shapes[part.shape];
            let shape = *packed.entry(Arc::as_ptr(body)).or_insert_with(|| {
                model.shapes.push(pack_mesh(body.mesh()));
                model.shapes.len() - 1
            });
            let outcome = match side {
                Side::Submission => graded.outcomes.get(index).copied().unwrap_or_default(),
                Side::Reference => PartOutcome::default(),
            };
            let (bounds, frame) = (scene.placed(index).bounds(), &part.placement);
            model.parts.push(Part {
                side,
                index,
                name: part.name.clone(),
                shape,
                placement: [frame.axis(0), frame.axis(1), frame.axis(2), frame.translation].map(single),
                bounds: [bounds.min, bounds.max].map(single),
                colour: part.colour,
                status: outcome.status,
                error: outcome.error,
            });
        }
    }
    for missing in &graded.missing {
        model.parts[graded.submission.parts.len() + missing].status = PartStatus::Wrong;
    }
    model
}

fn single(vector: Vec3) -> [f32; 3] {
    vector.cast().into()
}

fn pack_mesh(mesh: &Mesh) -> Shape {
    let bytes = |indices: &[u32]| indices.iter().flat_map(|index| index.to_le_bytes()).collect();
    Shape {
        positions: mesh.vertices.iter().copied().flat_map(single).flat_map(f32::to_le_bytes).collect(),
        triangles: bytes(mesh.triangles.as_flattened()),
        edges: bytes(creases(mesh).as_flattened()),
    }
}

/// The edges that do not join exactly two faces smoothly.
fn creases(mesh: &Mesh) -> Vec<[u32; 2]> {
    let normals: Vec<Vec3> =
        mesh.iter().map(|face| face.0).map(|[a, b, c]| (b - a).cross(&(c - a)).normalize()).collect();
    let mut uses = Vec::with_capacity(3 * mesh.triangles.len());
    for (face, &[a, b, c]) in mesh.triangles.iter().enumerate() {
        uses.extend([(a, b), (b, c), (c, a)].map(|(from, to)| ([from.min(to), from.max(to)], face)));
    }
    uses.sort_unstable();
    let is_crease = |faces: &&[([u32; 2], usize)]| match faces {
        [(_, first), (_, second)] => normals[*first].dot(&normals[*second]) < CREASE_COSINE,
        _ => true,
    };
    uses.chunk_by(|a, b| a.0 == b.0).filter(is_crease).map(|faces| faces[0].0).collect()
}
