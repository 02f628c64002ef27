//! Solids as CAD tools describe them: faces on exact surfaces, bounded by edges on exact curves.
//!
//! This is no modelling kernel. It recognises rigid copies, meshes a solid and bounds it, and changes nothing.

mod bounds;
mod copies;
mod curve;
mod fault;
mod mesh;
mod spline;
mod surface;

use std::ops::Range;

pub(crate) use copies::{Catalogue, Fingerprint, Register};
pub(crate) use curve::Curve;
pub(crate) use fault::Fault;
pub(crate) use mesh::{CHORD_ERROR_MM, Detail, Patch, Tessellation, afford_triangles, tessellate};
pub(crate) use spline::{Knots, SplineCurve, SplineSurface};
pub(crate) use surface::Surface;

use crate::geometry::Vec3;

/// One solid, in millimetres. Its parts refer to one another by index.
#[derive(Debug, Default)]
pub(crate) struct Brep {
    pub vertices: Vec<Vec3>,
    pub curves: Vec<Curve>,
    pub edges: Vec<Edge>,
    pub coedges: Vec<Coedge>,
    pub loops: Vec<Loop>,
    pub faces: Vec<Face>,
    /// The outer shell, then the voids.
    pub shells: Vec<Shell>,
    /// The triangles of a solid that came already meshed.
    pub facets: Vec<[u32; 3]>,
    /// What could not be read, and so is not here.
    pub faults: Vec<Fault>,
}

#[derive(Debug, Clone, Copy, Hash)]
pub(crate) struct Edge {
    pub ends: [u32; 2],
    /// `None` for a straight edge.
    pub curve: Option<u32>,
    /// Whether the curve's parameter rises from the first end to the second.
    pub forward: bool,
}

/// An edge as one loop runs along it.
#[derive(Debug, Clone, Copy, Hash)]
pub(crate) struct Coedge {
    pub edge: u32,
    pub forward: bool,
}

/// A boundary of a face. Seen from outside the solid, the face is on its left.
#[derive(Debug, Clone, Hash)]
pub(crate) enum Loop {
    Edges(Range<usize>),
    /// A single point, such as the apex of a cone.
    Vertex(u32),
}

#[derive(Debug)]
pub(crate) struct Face {
    pub entity: u64,
    pub surface: Surface,
    /// Whether the surface's normal points out of the solid.
    pub outward: bool,
    pub loops: Range<usize>,
}

#[derive(Debug)]
pub(crate) struct Shell {
    pub entity: u64,
    pub faces: Range<usize>,
}

impl Brep {
    /// A solid of which nothing could be read.
    pub fn unread(fault: Fault) -> Self {
        Self { faults: vec![fault], ..Self::default() }
    }

    /// Drops the faces that reach no farther than their edges. What is left has the same box, and is quick to mesh.
    pub fn outline(&mut self) {
        self.faces.retain(|face| !matches!(face.surface, Surface::Plane(_) | Surface::Cone { slope: 0.0, .. }));
        self.shells.clear();
    }

    pub fn coedges_of(&self, boundary: &Loop) -> &[Coedge] {
        match boundary {
            Loop::Edges(range) => &self.coedges[range.clone()],
            Loop::Vertex(_) => &[],
        }
    }

    /// Every coedge round a face.
    pub fn boundary_of(&self, face: &Face) -> impl Iterator<Item = &Coedge> {
        self.loops[face.loops.clone()].iter().flat_map(|boundary| self.coedges_of(boundary))
    }

    /// The vertices at which a coedge starts and ends.
    pub fn ends(&self, coedge: &Coedge) -> [u32; 2] {
        let [first, second] = self.edges[coedge.edge as usize].ends;
        if coedge.forward { [first, second] } else { [second, first] }
    }
}
