//! Meshes a solid and measures it.
//!
//! Each edge is divided once and both of its faces use those vertices, so the mesh is watertight wherever the solid is.
//! P-curves are never needed: a face's boundary is projected onto its surface. A face that cannot be meshed is
//! reported, never skipped.

mod chart;
mod closure;
mod domain;
mod edges;
mod face;
mod moments;
mod outline;
mod refine;
mod rings;
mod seam;

use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use self::edges::{Path, Wires};
use self::moments::Moments;
use super::{Brep, Fault};
use crate::geometry::{Aabb, Mass, Mesh};

/// How far the mesh of a part up to a metre across may be from its true surface.
pub(crate) const CHORD_ERROR_MM: f64 = 0.02;

/// The most triangles in one solid's mesh.
const MAX_TRIANGLES: usize = 10_000_000;

/// How closely a mesh has to follow curves.
#[derive(Debug, Clone, Copy)]
struct Fineness {
    /// The most that a side of a triangle may sag. Its middle can then sag a third more, which is the chord error.
    sag: f64,
    /// The most that a curve may turn along one side, in radians. This is what meshes small features.
    turn: f64,
}

/// A solid's mesh, and its measures.
#[derive(Debug, Default)]
pub(crate) struct Tessellation {
    pub mesh: Mesh,
    /// One for each face, or for each triangle of a solid that came meshed.
    pub patches: Vec<Patch>,
    /// Of the exact solid, not of the mesh: see [`moments`].
    pub mass: Mass,
    /// How far the mesh may be from the true surface.
    pub chord_error: f64,
    /// Why the mesh is not the whole solid. With none, it is closed and faces outwards.
    pub faults: Vec<Fault>,
    /// One for each edge.
    pub(super) paths: Vec<Path>,
}

/// The part of a mesh that covers one face.
#[derive(Debug, Clone, Default)]
pub(crate) struct Patch {
    pub triangles: Range<usize>,
    /// The vertices that are on no edge.
    pub inner_vertices: Range<usize>,
    moments: Moments,
}

impl Patch {
    pub fn area(&self) -> f64 {
        self.moments.area
    }
}

/// Meshes a solid. `entity` is the record to blame for a fault of the whole.
pub(crate) fn tessellate(brep: &Brep, entity: u64) -> Tessellation {
    let first = attempt(brep, entity, 1.0);
    let blames_a_face = |fault: &Fault| brep.faces.iter().any(|face| face.entity == fault.entity());
    if !first.faults.last().is_some_and(blames_a_face) || first.mesh.triangles.len() > MAX_TRIANGLES / 16 {
        return first;
    }
    // Where a face is thinner than its edges sag, their chords cross. Finer ones do not.
    Some(attempt(brep, entity, 4.0)).filter(|second| second.faults.len() < first.faults.len()).unwrap_or(first)
}

fn attempt(brep: &Brep, entity: u64, edge_density: f64) -> Tessellation {
    let spans = edges::spans(brep);
    let extent = edges::extent(brep, &spans);
    let origin = if extent.is_empty() { Default::default() } else { extent.centre() };
    // The error grows with parts over a metre, so that a model in the wrong unit is not a thousand times the work.
    let chord_error = CHORD_ERROR_MM * (size(&extent) / 1005.0).max(1.0);
    let fineness = Fineness { sag: 0.75 * chord_error, turn: TAU / 16.0 };
    let for_edges = Fineness { sag: fineness.sag / (edge_density * edge_density), turn: fineness.turn / edge_density };
    let too_large = |mut faults: Vec<Fault>| {
        faults.push(Fault::new(
            entity,
            format!("needs more than the limit of {} million triangles", MAX_TRIANGLES / 1_000_000),
        ));
        Tessellation { chord_error, faults, ..Tessellation::default() }
    };
    let Some(wires) = Wires::new(brep, &spans, for_edges, MAX_TRIANGLES / 2) else {
        return too_large(brep.faults.clone());
    };

    let made = AtomicUsize::new(brep.facets.len());
    let mesh_face = |face| {
        let meshed = (made.load(Ordering::Relaxed) <= MAX_TRIANGLES)
            .then(|| face::mesh(brep, face, &wires, fineness, &origin))?;
        made.fetch_add(meshed.as_ref().map_or(0, |meshed| meshed.triangles.len()), Ordering::Relaxed);
        Some(meshed)
    };
    let faces: Option<Vec<_>> = brep.faces.par_iter().map(mesh_face).collect();
    let Some(faces) = faces.filter(|_| made.into_inner() <= MAX_TRIANGLES) else {
        return too_large(brep.faults.clone());
    };

    let shared = wires.vertices.len() as u32;
    let mesh = Mesh { vertices: wires.vertices, triangles: Vec::new() };
    let mut result =
        Tessellation { mesh, chord_error, faults: brep.faults.clone(), paths: wires.paths, ..Tessellation::default() };
    for (face, meshed) in brep.faces.iter().zip(faces) {
        let meshed = meshed.unwrap_or_else(|problem| {
            result.faults.push(Fault::new(face.entity, format!("is a face that cannot be meshed: {problem}")));
            face::FaceMesh::default()
        });
        let mesh = &mut result.mesh;
        let (first_triangle, first_vertex) = (mesh.triangles.len(), mesh.vertices.len());
        let global = |vertex: u32| if vertex < shared { vertex } else { vertex - shared + first_vertex as u32 };
        mesh.triangles.extend(meshed.triangles.iter().map(|triangle| triangle.map(global)));
        mesh.vertices.extend(meshed.vertices);
        let (triangles, inner_vertices) = (first_triangle..mesh.triangles.len(), first_vertex..mesh.vertices.len());
        result.patches.push(Patch { triangles, inner_vertices, moments: meshed.moments });
    }
    for &facet in &brep.facets {
        let (index, mut moments) = (result.mesh.triangles.len(), Moments::default());
        result.mesh.triangles.push(facet);
        let triangle = result.mesh.triangle(index);
        moments.add(&triangle.0, &origin, 1.0, triangle.area());
        result.patches.push(Patch { triangles: index..index + 1, inner_vertices: 0..0, moments });
    }

    if result.faults.is_empty() {
        let mut shells: Vec<_> = brep.shells.iter().map(|shell| (shell.entity, shell.faces.clone())).collect();
        shells.extend((!brep.facets.is_empty()).then_some((entity, 0..brep.facets.len())));
        result.faults.extend(closure::close(&mut result.mesh, &mut result.patches, &shells, chord_error).err());
    }
    result.mass = result.patches.iter().map(|patch| &patch.moments).sum::<Moments>().mass(&origin);
    if result.faults.is_empty()
        && result.mass.volume.partial_cmp(&(1e-9 * result.mass.area)) != Some(std::cmp::Ordering::Greater)
    {
        result.faults.push(Fault::new(entity, "encloses no volume"));
    }
    result
}

/// The diagonal of a box; 0 for an empty one.
fn size(bounds: &Aabb) -> f64 {
    if bounds.is_empty() { 0.0 } else { bounds.extents().norm() }
}
