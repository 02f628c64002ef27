//! Finds the triangles that a file stores for viewers, beside the B-rep of the same body.

use super::group::{Content, Item};
use super::index::Index;
use super::space::Space;
use super::topology::read_solid;
use crate::assembly::brep::{Brep, Detail, Tessellation, tessellate};
use crate::geometry::{Body, Mesh, Triangle, Vec3};

/// How far the middle of a triangle may sag from the surface, as a share of its longest side. Six sides to a circle sag
/// by 0.13, and a triangle across a hole is a third of its length from the rim.
const MAX_SAG: f64 = 0.15;

/// Takes out each mesh that agrees with the B-reps beside it: its corners lie on them, and its triangles follow them.
pub(super) fn remove(index: &Index, items: &mut Vec<Item>) {
    let is_exact = |item: &&Item| matches!(item.content, Content::Solid | Content::OpenShell);
    if !(items.iter().any(|item| item.content == Content::Triangles) && items.iter().any(|item| is_exact(&item))) {
        return;
    }
    let read = |item: &Item| read_solid(Space { index, units: item.units }, item.id);
    let exact: Vec<_> =
        items.iter().filter(is_exact).map(|item| tessellate(&read(item), item.id, Detail::Measures)).collect();
    // Nothing can be compared with a B-rep that has faces missing, and that is reported already.
    let is_damaged = exact.iter().any(|meshed| !meshed.faults.is_empty() && !meshed.is_open);
    let surfaces = Surfaces::new(exact);
    items.retain(|item| item.content != Content::Triangles || !(is_damaged || surfaces.agree_with(&read(item))));
}

struct Surfaces {
    body: Body,
    /// How far a point on the true surfaces can be from their mesh.
    error: f64,
}

impl Surfaces {
    fn new(exact: Vec<Tessellation>) -> Self {
        let mut all = Mesh::default();
        // The writer's own mesh may be as far off the surface as ours.
        let error = 2.0 * exact.iter().map(|meshed| meshed.chord_error).fold(0.0, f64::max);
        for Tessellation { mesh, .. } in exact {
            let first = all.vertices.len() as u32;
            all.vertices.extend(mesh.vertices);
            all.triangles.extend(mesh.triangles.iter().map(|triangle| triangle.map(|vertex| first + vertex)));
        }
        Self { body: Body::new(all), error }
    }

    fn agree_with(&self, mesh: &Brep) -> bool {
        let is_near = |point: &Vec3, sag: f64| self.body.is_near(point, self.error + sag);
        let follows = |facet: &[u32; 3]| {
            let triangle = Triangle(facet.map(|vertex| mesh.vertices[vertex as usize]));
            let longest = triangle.edges().iter().map(|(from, to)| (to - from).norm()).fold(0.0, f64::max);
            triangle.0.iter().all(|corner| is_near(corner, 0.0)) && is_near(&triangle.centre(), MAX_SAG * longest)
        };
        mesh.faults.is_empty() && mesh.facets.iter().all(follows)
    }
}
