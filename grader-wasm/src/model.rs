//! Packs a grade's scenes for a viewer.

use std::collections::BTreeMap;
use std::sync::Arc;

use plumbline_core::geometry::{Mesh, Vec3};
use plumbline_core::{Change, Graded, PartOutcome};
use plumbline_report::Side;
use plumbline_report::model::{Model, Part, PartStatus, Shape};

use super::skin;

/// Faces that meet at over 40° have a line between them. The facets of a curved face meet at less.
const CREASE_COSINE: f64 = 0.766;
/// How many of the faces round one edge are compared.
const MAX_FACES: usize = 8;

pub fn pack(graded: &Graded) -> Model {
    let appearance = graded.appearance.as_ref().filter(|_| super::GRADES_OBJECTS);
    let mut model = appearance.map(skin::palette).unwrap_or_default();
    model.storeys.clone_from(&graded.submission.storeys);
    // The two scenes share the shapes that they have in common.
    let mut packed = BTreeMap::new();
    for (side, scene) in [(Side::Submission, Some(&graded.submission)), (Side::Reference, graded.reference.as_ref())] {
        let Some(scene) = scene else { continue };
        for (index, part) in scene.parts.iter().enumerate() {
            let body = &scene.shapes[part.shape];
            let appearance = appearance.filter(|_| side == Side::Submission);
            let mut add = |shape| {
                model.shapes.push(shape);
                model.shapes.len() - 1
            };
            let shape = match appearance {
                Some(appearance) => add(skin::pack_surface(body.mesh(), appearance, index)),
                None => *packed.entry(Arc::as_ptr(body)).or_insert_with(|| add(pack_mesh(body.mesh()))),
            };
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
                selector: appearance.map(|it| it.surfaces[index].selector.clone()).unwrap_or_default(),
            });
        }
    }
    for missing in &graded.missing {
        model.parts[graded.submission.parts.len() + missing].status = PartStatus::Wrong;
    }
    for Change { part, reference, status, surface } in &graded.changes {
        let shape = *packed.entry(Arc::as_ptr(surface)).or_insert_with(|| {
            model.shapes.push(pack_mesh(surface.mesh()));
            model.shapes.len() - 1
        });
        // It has its part's box, so that it goes with the part when the model is exploded.
        let owner = model.parts[*part].clone();
        model.parts.push(Part {
            side: Side::Reference,
            index: *reference,
            shape,
            status: *status,
            error: None,
            ..owner
        });
    }
    model
}

pub fn single(vector: Vec3) -> [f32; 3] {
    vector.cast().into()
}

fn pack_mesh(mesh: &Mesh) -> Shape {
    let corners = mesh.triangles.as_flattened();
    Shape {
        positions: floats(mesh.vertices.iter().copied().flat_map(single)),
        triangles: numbers(corners.iter().copied()),
        edges: numbers(creases(mesh).into_iter().map(|corner| corners[corner as usize])),
        skin: Vec::new(),
        coats: Vec::new(),
    }
}

pub fn floats(values: impl Iterator<Item = f32>) -> Vec<u8> {
    values.flat_map(f32::to_le_bytes).collect()
}

pub fn numbers(values: impl Iterator<Item = u32>) -> Vec<u8> {
    values.flat_map(u32::to_le_bytes).collect()
}

/// The ends of the edges that do not join two faces smoothly. Corner `c` of triangle `t` is numbered `3t + c`.
///
/// A wall is several blocks and a slab several prisms, so edges are matched by position, and faces that lie back to
/// back are left out.
pub fn creases(mesh: &Mesh) -> Vec<u32> {
    let normals: Vec<Vec3> = mesh.iter().map(|face| face.scaled_normal().normalize()).collect();
    let mut welded = BTreeMap::new();
    let mut weld =
        |(index, vertex): (u32, &Vec3)| *welded.entry(single(*vertex).map(|it| (it + 0.0).to_bits())).or_insert(index);
    let places: Vec<u32> = (0..).zip(&mesh.vertices).map(&mut weld).collect();
    let next = |corner: u32| corner - corner % 3 + (corner + 1) % 3;
    let place = |corner: u32| places[mesh.triangles.as_flattened()[corner as usize] as usize];
    let edge = |corner| {
        let (from, to) = (place(corner), place(next(corner)));
        [from.min(to), from.max(to), corner]
    };
    let mut edges: Vec<[u32; 3]> = (0..3 * normals.len() as u32).map(edge).collect();
    edges.sort();
    let is_crease = |uses: &&[[u32; 3]]| {
        let faces = || uses.iter().take(MAX_FACES).map(|[.., corner]| normals[*corner as usize / 3]);
        let mut outer = faces().filter(|face| faces().all(|other| face.dot(&other) > -0.999));
        outer.next().is_some_and(|first| uses.len() == 1 || outer.any(|face| face.dot(&first) < CREASE_COSINE))
    };
    edges.chunk_by(|a, b| a[..2] == b[..2]).filter(is_crease).flat_map(|uses| [uses[0][2], next(uses[0][2])]).collect()
}
