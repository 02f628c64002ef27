//! Meshes a solid and measures it.
//!
//! Each edge is divided once and both of its faces use those vertices, so the mesh is watertight wherever the solid is.
//! P-curves are never needed: a face's boundary is projected onto its surface. A face that cannot be meshed is
//! reported, never skipped.

mod builder;
mod chart;
mod closure;
mod domain;
mod edges;
mod face;
mod fill;
mod fineness;
mod loops;
mod moments;
mod nesting;
mod outline;
mod patch;
mod refine;
mod rings;
mod seam;
#[cfg(test)]
mod tests;

use std::f64::consts::TAU;

use rustc_hash::FxHashSet;

use self::edges::{Path, Wires};
pub(crate) use self::fineness::{CHORD_ERROR_MM, Detail, afford_triangles};
use self::fineness::{Fineness, size};
use self::moments::Moments;
pub(crate) use self::patch::Patch;
use super::{Brep, Face, Fault, Surface};
use crate::geometry::{Mass, Mesh, Vec3};
use crate::{budget, threads};

/// The most vertices on one solid's edges.
const MAX_EDGE_VERTICES: usize = 5_000_000;
/// A larger mesh with a faulty face is not tried again.
const MAX_RETRIED_TRIANGLES: usize = 625_000;

/// A rough mesh comes first if the fine one would have this many triangles to a face, where a machined part has thirty,
/// and this many times as many as the rough one.
const ROUGH_FROM_TRIANGLES: f64 = 300.0;
const ROUGH_FROM_RATIO: f64 = 3.0;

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
    /// If it is too rough for contacts: the chord error of a mesh for those.
    pub finer: Option<f64>,
    /// Why the mesh is not the whole solid. With none, it is closed and faces outwards.
    pub faults: Vec<Fault>,
    /// Whether every face was meshed, and the fault is that they do not close.
    pub is_open: bool,
    /// The records of each outer shell and its voids. A true solid has one such body.
    pub bodies: Vec<Vec<u64>>,
    /// One for each edge.
    pub(super) paths: Vec<Path>,
}

/// Meshes a solid. `entity` is the record to blame for a fault of the whole.
pub(crate) fn tessellate(brep: &Brep, entity: u64, detail: Detail) -> Tessellation {
    let spans = edges::spans(brep);
    let extent = edges::extent(brep, &spans);
    let origin = if extent.is_empty() { Vec3::zeros() } else { extent.centre() };
    let [finest, rough] = [Detail::Contacts, Detail::Measures].map(|detail| detail.chord_error(size(&extent)));
    let is_heavy = || rounded_triangles(brep, &spans, finest) > ROUGH_FROM_TRIANGLES * brep.faces.len() as f64;
    let starts_rough = detail == Detail::ByNeed && rough >= ROUGH_FROM_RATIO * finest && is_heavy();
    let mut chord_error = if detail == Detail::Measures || starts_rough { rough } else { finest };
    let mut best = attempt(brep, entity, &spans, origin, chord_error, 1.0);

    // A thin, domed wall is the small difference of two large volumes, which then have to be known better.
    let domed = brep
        .faces
        .iter()
        .zip(&best.patches)
        .filter(|(face, _)| !matches!(face.surface, Surface::Plane(_) | Surface::Cone { .. }));
    let thin = 0.02 * best.mass.volume.abs() / domed.map(|(_, patch)| patch.area()).sum::<f64>().abs();
    if chord_error > 2.0 * finest.max(thin) {
        chord_error = finest.max(thin);
        best = attempt(brep, entity, &spans, origin, chord_error, 1.0);
    }
    let blamed: FxHashSet<u64> = best.faults.iter().map(Fault::entity).collect();
    if brep.faces.iter().any(|face| blamed.contains(&face.entity)) && best.mesh.triangles.len() < MAX_RETRIED_TRIANGLES
    {
        // Where a face is thinner than its edges sag, their chords cross, and finer ones do not. Or an arc has the
        // wrong sense in the file, and so goes the long way round.
        for (spans, density) in [(spans.clone(), 4.0), (edges::shortened(brep, spans, &blamed), 1.0)] {
            let again = (!best.faults.is_empty()).then(|| attempt(brep, entity, &spans, origin, finest, density));
            best = again.filter(|again| again.faults.is_empty()).unwrap_or(best);
        }
    }
    best.finer = (starts_rough && best.chord_error > finest && best.faults.is_empty()).then_some(finest);
    best
}

/// Roughly how many triangles the faces that curve both ways would take: a radian of radius r needs r / (3 × error).
fn rounded_triangles(brep: &Brep, spans: &[[f64; 2]], chord_error: f64) -> f64 {
    let is_ruled =
        |face: &&Face| matches!(face.surface, Surface::Plane(_) | Surface::Cone { .. } | Surface::Extrusion { .. });
    let sizes =
        brep.faces.iter().filter(|face| !is_ruled(face)).map(|face| size(&edges::face_extent(brep, face, spans)));
    sizes.sum::<f64>() / (3.0 * chord_error)
}

/// `origin` is a point near the solid, from which its moments are summed.
fn attempt(
    brep: &Brep,
    entity: u64,
    spans: &[[f64; 2]],
    origin: Vec3,
    chord_error: f64,
    edge_density: f64,
) -> Tessellation {
    let fineness = Fineness { sag: 0.75 * chord_error, turn: TAU / 16.0 };
    let for_edges = Fineness { sag: fineness.sag / (edge_density * edge_density), turn: fineness.turn / edge_density };
    let too_large = || {
        let faults =
            [&brep.faults[..], &[Fault::new(entity, "needs more than the limit of 10 million triangles")]].concat();
        Tessellation { chord_error, faults, ..Tessellation::default() }
    };
    let wires = Wires::new(brep, spans, for_edges, MAX_EDGE_VERTICES);
    let Some(wires) = wires.filter(|_| afford_triangles(brep.facets.len())) else { return too_large() };
    let mesh_face = |face| {
        let meshed = budget::is_left().then(|| face::mesh(brep, face, &wires, fineness, &origin))?;
        afford_triangles(meshed.as_ref().map_or(0, |meshed| meshed.triangles.len())).then_some(meshed)
    };
    let Some(faces) = threads::map(&brep.faces, mesh_face).into_iter().collect::<Option<Vec<_>>>() else {
        return too_large();
    };

    let shared = wires.vertices.len() as u32;
    let mesh = Mesh { vertices: wires.vertices, triangles: Vec::new() };
    let mut result =
        Tessellation { mesh, chord_error, faults: brep.faults.clone(), paths: wires.paths, ..Tessellation::default() };
    for (face, meshed) in brep.faces.iter().zip(faces) {
        let meshed = meshed.unwrap_or_else(|problem| {
            result.faults.push(Fault::new(face.entity, format!("is a face that cannot be meshed: {problem}")));
            builder::FaceMesh::default()
        });
        let mesh = &mut result.mesh;
        let (first_triangle, first_vertex) = (mesh.triangles.len(), mesh.vertices.len());
        let global = |vertex: u32| if vertex < shared { vertex } else { vertex - shared + first_vertex as u32 };
        mesh.triangles.extend(meshed.triangles.iter().map(|triangle| triangle.map(global)));
        mesh.vertices.extend(meshed.vertices);
        let (triangles, inner_vertices) = (first_triangle..mesh.triangles.len(), first_vertex..mesh.vertices.len());
        result.patches.push(Patch { triangles, inner_vertices, samples: meshed.samples, moments: meshed.moments });
    }
    for &facet in &brep.facets {
        let (index, mut moments) = (result.mesh.triangles.len(), Moments::default());
        result.mesh.triangles.push(facet);
        let triangle = result.mesh.triangle(index);
        moments.add(&triangle.0, &origin, 1.0, triangle.area());
        result.patches.push(Patch { triangles: index..index + 1, moments, ..Patch::default() });
    }

    if result.faults.is_empty() {
        let mut shells: Vec<_> = brep.shells.iter().map(|shell| (shell.entity, shell.faces.clone())).collect();
        shells.extend((!brep.facets.is_empty()).then_some((entity, 0..brep.facets.len())));
        match closure::close(&mut result.mesh, &mut result.patches, &shells, chord_error) {
            Ok(()) => result.bodies = nesting::face_outwards(&mut result.mesh, &mut result.patches, &shells),
            Err(fault) => (result.is_open, result.faults) = (true, vec![fault]),
        }
    }
    result.mass = result.patches.iter().map(|patch| &patch.moments).sum::<Moments>().mass(&origin);
    if result.faults.is_empty()
        && result.mass.volume.partial_cmp(&(1e-9 * result.mass.area)) != Some(std::cmp::Ordering::Greater)
    {
        result.faults.push(Fault::new(entity, "encloses no volume"));
    }
    result
}
