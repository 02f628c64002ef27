//! The geometry that a report's findings point at, packed for a viewer.

use serde::{Deserialize, Serialize};

use crate::Side;

/// The parts of a submission and of its reference, all in the submission's frame.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Model {
    /// Each shape once, in its own frame.
    pub shapes: Vec<Shape>,
    /// The submission's parts, then the reference's.
    pub parts: Vec<Part>,
}

/// A mesh as the little-endian buffers that a GPU reads.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Shape {
    /// Three `f32` for each vertex.
    #[serde(with = "serde_bytes")]
    pub positions: Vec<u8>,
    /// Three `u32` vertex numbers for each triangle.
    #[serde(with = "serde_bytes")]
    pub triangles: Vec<u8>,
    /// Two `u32` vertex numbers for each crease or open edge.
    #[serde(with = "serde_bytes")]
    pub edges: Vec<u8>,
}

/// One placement of a shape.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Part {
    /// Which file holds it.
    pub side: Side,
    /// Its position in that file's list of parts, as findings give it.
    pub index: usize,
    /// What to call it.
    pub name: String,
    /// An index into [`Model::shapes`].
    pub shape: usize,
    /// The images of the shape's X, Y and Z axes and of its origin.
    pub placement: [[f32; 3]; 4],
    /// The least and greatest corners of a box round it.
    pub bounds: [[f32; 3]; 2],
    /// Its colour as authored, in sRGB.
    pub colour: Option<[u8; 3]>,
    /// How it fared. A reference part is wrong when the submission lacks it.
    pub status: PartStatus,
    /// Its distance from its place in the reference, if it has one.
    pub error: Option<f64>,
}

/// The worst that was found about a part, from best to worst.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum PartStatus {
    /// No finding names it.
    #[default]
    Right,
    /// Only warnings name it.
    Warning,
    /// It could not be measured or judged.
    Unverified,
    /// An error names it.
    Wrong,
    /// The reference has no such part.
    Extra,
}
