//! Meshes one face: traces its loops, makes polygons of them, triangulates and refines.

use super::builder::{Builder, FaceMesh, Problem};
use super::chart::Chart;
use super::edges::Wires;
use super::fineness::Fineness;
use super::loops;
use super::rings::Ring;
use crate::assembly::brep::{Brep, Coedge, Face, Loop, Surface};
use crate::budget;
use crate::geometry::Vec3;

/// Past this, in millimetres, a vertex comes from parameters that have run away.
const FARTHEST_VERTEX: f64 = 1e12;
/// What it costs to find a vertex of the boundary on the surface, whether or not the face can then be meshed.
const BOUNDARY_STEPS: u64 = 60;

/// A face's seams are evidence of what it is, and outweigh its sense flags.
pub(super) fn mesh(
    brep: &Brep,
    face: &Face,
    wires: &Wires,
    fineness: Fineness,
    origin: &Vec3,
) -> Result<FaceMesh, Problem> {
    let mesher = Mesher { brep, face, wires, fineness, origin };
    let loops: Vec<_> =
        brep.loops[face.loops.clone()].iter().map(|it| loops::ordered(brep, brep.coedges_of(it))).collect();
    let as_written = mesher.mesh(&loops, face.outward);
    if as_written.is_ok() && matches!(face.surface, Surface::Plane(_) | Surface::Cone { .. }) {
        return as_written;
    }
    let seams = loops::seams(&loops);
    match as_written {
        // On a closed surface a loop bounds two faces, and the flag has chosen the one that lacks the seam.
        Ok(mesh) if !mesher.covers(&mesh, &seams) => {
            Ok(mesher.mesh(&loops, !face.outward).ok().filter(|other| mesher.covers(other, &seams)).unwrap_or(mesh))
        }
        // The sense of a whole circle does not follow from its vertices. Apart, the two sides of a band need none.
        Err(problem) if !seams.is_empty() => {
            let again = mesher.mesh(&loops::without_seams(&loops, &seams), face.outward);
            again.ok().filter(|_| matches!(face.surface, Surface::Cone { .. })).ok_or(problem)
        }
        as_written => as_written,
    }
}

struct Mesher<'a> {
    brep: &'a Brep,
    face: &'a Face,
    wires: &'a Wires,
    fineness: Fineness,
    origin: &'a Vec3,
}

impl Mesher<'_> {
    fn mesh(&self, loops: &[Vec<Coedge>], outward: bool) -> Result<FaceMesh, Problem> {
        let vertices = &self.wires.vertices;
        let mut chains: Vec<_> =
            loops.iter().map(|it| loops::chain(it, self.wires)).filter(|it| it.len() > 1).collect();
        let lone = self.brep.loops[self.face.loops.clone()].iter().filter_map(|boundary| match boundary {
            Loop::Vertex(vertex) => Some(vertex),
            Loop::Edges(_) => None,
        });
        let points: Vec<Vec3> = chains.iter().flatten().chain(lone).map(|&vertex| vertices[vertex as usize]).collect();
        budget::spend(points.len(), BOUNDARY_STEPS).then_some(()).ok_or(budget::SPENT)?;
        let mut builder = Builder::new(Chart::new(&self.face.surface, &points), self.fineness, self.wires, self.origin);

        let inward = outward == builder.chart.flipped;
        let mut rings = Vec::with_capacity(chains.len());
        for chain in &mut chains {
            if inward {
                chain.reverse();
            }
            let (ring, miss) = Ring::trace(&builder.chart, chain, vertices);
            if miss.is_nan() || miss > (0.1 * builder.chart.size).max(10.0 * self.fineness.sag) {
                return Err("its edges do not lie on its surface");
            }
            rings.extend((!ring.nodes.is_empty()).then_some(ring));
        }
        let polygons = builder.polygons(rings)?;
        builder.fill(&polygons)?;

        let mut mesh = builder.mesh;
        if inward {
            mesh.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
            mesh.moments.flip();
        }
        let finite = (mesh.moments.volume + mesh.moments.area).is_finite()
            && mesh.vertices.iter().all(|vertex| vertex.abs().sum() < FARTHEST_VERTEX);
        if finite { Ok(mesh) } else { Err("its surface has no usable parameters") }
    }

    /// Whether the mesh reaches the middle of the first seam. They all lie on one side of the boundary.
    fn covers(&self, mesh: &FaceMesh, seams: &[u32]) -> bool {
        seams.first().is_none_or(|&seam| {
            let path = &self.wires.paths[seam as usize].vertices;
            mesh.triangles.as_flattened().contains(&path[path.len() / 2])
        })
    }
}
