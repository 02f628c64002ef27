//! A face while it is being meshed.

use rustc_hash::FxHashMap;

use super::chart::Chart;
use super::edges::Wires;
use super::fineness::Fineness;
use super::moments::Moments;
use crate::geometry::{Vec2, Vec3};

/// Why a face cannot be meshed.
pub(super) type Problem = &'static str;

/// The triangles of one face. Vertex numbers past those of the edges refer to its own.
#[derive(Default)]
pub(super) struct FaceMesh {
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    pub samples: Vec<(Vec2, Vec3)>,
    pub moments: Moments,
}

/// A face while it is being meshed.
pub(super) struct Builder<'a> {
    pub chart: Chart<'a>,
    pub fineness: Fineness,
    pub wires: &'a Wires,
    pub origin: &'a Vec3,
    /// The true midpoints of the chords of its seam.
    middles: FxHashMap<[u32; 2], Vec3>,
    pub mesh: FaceMesh,
}

impl<'a> Builder<'a> {
    pub fn new(chart: Chart<'a>, fineness: Fineness, wires: &'a Wires, origin: &'a Vec3) -> Self {
        Self { chart, fineness, wires, origin, middles: FxHashMap::default(), mesh: FaceMesh::default() }
    }

    /// Adds a vertex of the face's own.
    pub fn add(&mut self, point: Vec3) -> u32 {
        self.mesh.vertices.push(point);
        (self.wires.vertices.len() + self.mesh.vertices.len() - 1) as u32
    }

    pub fn point(&self, vertex: u32) -> Vec3 {
        let shared = &self.wires.vertices;
        *shared.get(vertex as usize).unwrap_or_else(|| &self.mesh.vertices[vertex as usize - shared.len()])
    }

    pub fn set_middle(&mut self, a: u32, b: u32, middle: Vec3) {
        self.middles.insert([a.min(b), a.max(b)], middle);
    }

    /// The true midpoint of a curved stretch of the boundary.
    pub fn middle(&self, a: u32, b: u32) -> Option<Vec3> {
        self.wires.middle(a, b).or_else(|| self.middles.get(&[a.min(b), a.max(b)]).copied())
    }
}
