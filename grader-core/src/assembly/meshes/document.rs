//! What every mesh format comes down to: triangles, and where they are used.

use std::sync::Arc;

use nalgebra::Matrix4;

use crate::assembly::cad::{MAX_PLACEMENTS, Occurrence, too_many_placements};
use crate::geometry::Mesh;
use crate::input::abridged;

/// The deepest that nodes or components may nest.
const MAX_DEPTH: usize = 200;

#[derive(Default)]
pub(super) struct Document {
    pub meshes: Vec<NamedMesh>,
    pub uses: Vec<Use>,
    /// How many nodes have been visited, with a mesh or without.
    visits: usize,
}

/// Triangles that may make up any number of solids.
#[derive(Default)]
pub(super) struct NamedMesh {
    pub mesh: Mesh,
    /// The name of each run of triangles, after the index of its first.
    pub names: Vec<(usize, String)>,
}

/// One placement of a mesh.
pub(super) struct Use {
    pub mesh: usize,
    /// To millimetres, with Z up.
    pub matrix: Matrix4<f64>,
    pub occurrence: Option<Arc<Occurrence>>,
}

impl Document {
    /// Meshes that are each used once, where they are.
    pub fn of(meshes: Vec<NamedMesh>) -> Self {
        let uses = (0..meshes.len()).map(|mesh| Use { mesh, matrix: Matrix4::identity(), occurrence: None }).collect();
        Self { meshes, uses, visits: 0 }
    }

    /// The occurrence of one more node of a tree. The error names the limit that the tree has passed.
    pub fn visit(
        &mut self,
        [name, product]: [&str; 2],
        parent: Option<&Arc<Occurrence>>,
    ) -> Result<Arc<Occurrence>, String> {
        self.visits += 1;
        if self.visits > 4 * MAX_PLACEMENTS {
            return Err(too_many_placements());
        } else if std::iter::successors(parent, |it| it.parent.as_ref()).count() >= MAX_DEPTH {
            return Err(format!("it holds itself, or is nested deeper than the limit of {MAX_DEPTH} levels"));
        }
        let [name, product] = [if name.is_empty() { product } else { name }, product].map(abridged);
        Ok(Arc::new(Occurrence { name: name.to_owned(), product: product.to_owned(), parent: parent.cloned() }))
    }
}

impl NamedMesh {
    /// Adds triangles over vertices of their own.
    pub fn append(&mut self, name: &str, Mesh { vertices, triangles }: Mesh) -> Result<(), String> {
        if triangles.as_flattened().iter().any(|&corner| corner as usize >= vertices.len()) {
            return Err("a triangle refers to a vertex that is not there".to_owned());
        } else if !vertices.iter().all(|vertex| vertex.abs().sum() < 1e12) {
            return Err("a vertex is not a number, or is out of range".to_owned());
        }
        let first = self.mesh.vertices.len() as u32;
        self.names.push((self.mesh.triangles.len(), name.to_owned()));
        self.mesh.vertices.extend(vertices);
        self.mesh.triangles.extend(triangles.into_iter().map(|triangle| triangle.map(|corner| first + corner)));
        Ok(())
    }

    pub fn name_of(&self, triangle: usize) -> &str {
        let run = self.names.partition_point(|(first, _)| *first <= triangle);
        run.checked_sub(1).map_or("", |run| &self.names[run].1)
    }
}
