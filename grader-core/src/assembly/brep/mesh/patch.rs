//! The part of a mesh that covers one face.

use std::ops::Range;

use super::moments::Moments;
use crate::geometry::{Mesh, Vec2, Vec3};

/// The part of a mesh that covers one face.
#[derive(Debug, Clone, Default)]
pub(crate) struct Patch {
    pub triangles: Range<usize>,
    /// The vertices that are on no edge.
    pub inner_vertices: Range<usize>,
    /// The vertices that refinement added to a free-form face, with their parameters.
    pub(in crate::assembly::brep) samples: Vec<(Vec2, Vec3)>,
    pub(super) moments: Moments,
}

impl Patch {
    pub fn area(&self) -> f64 {
        self.moments.area
    }

    /// Makes its triangles face the other way.
    pub(super) fn flip(&mut self, mesh: &mut Mesh) {
        mesh.triangles[self.triangles.clone()].iter_mut().for_each(|triangle| triangle.swap(1, 2));
        self.moments.flip();
    }
}
