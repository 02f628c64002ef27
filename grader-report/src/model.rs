//! The geometry that a report's findings point at, packed for a viewer.

use serde::{Deserialize, Serialize};

use crate::Side;
use crate::house::Storey;

/// The parts of a submission and of its reference, all in the submission's frame.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Model {
    /// Each shape once, in its own frame.
    pub shapes: Vec<Shape>,
    /// The submission's parts, then the reference's. Last, on the reference's side, comes what changed parts have
    /// gained and lost.
    pub parts: Vec<Part>,
    /// The storeys of a submitted house, from the bottom up. Their parts are indices into [`Model::parts`].
    pub storeys: Vec<Storey>,
    /// An object's materials.
    pub materials: Vec<Material>,
    /// What materials point into.
    pub textures: Vec<Texture>,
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
    /// For each vertex of an object, nine `f32`: its normal, its linear tint with alpha, and its place in the textures.
    /// A sprite has the offset from its pivot in place of a normal.
    #[serde(with = "serde_bytes")]
    pub skin: Vec<u8>,
    /// An object's triangles in runs: a material, and how many triangles have it.
    pub coats: Vec<[u32; 2]>,
}

/// How a surface of an object looks.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Material {
    /// Linear red, green and blue, then alpha.
    pub colour: [f32; 4],
    /// The linear light that it gives off, then how much shows through it whatever its alpha.
    pub emission: [f32; 4],
    /// Its roughness, metalness and clearcoat.
    pub finish: [f32; 3],
    /// How it meets what is behind it: 0 replaces, 1 mixes by alpha, 2 adds, 3 multiplies and 4 subtracts.
    pub blend: u8,
    /// Whether it may hide what is behind it.
    pub opaque: bool,
    /// Whether its opacity may vary.
    pub patchy: bool,
    /// Whether only the edges of its triangles are drawn.
    pub wireframe: bool,
    /// Whether it turns to the viewer.
    pub sprite: bool,
    /// Whether it shows its colour whatever the light.
    pub unlit: bool,
    /// Whether the backs of its triangles are drawn.
    pub double_sided: bool,
    /// Texels with less alpha than this are holes.
    pub cutout: f32,
    /// Its polygon offset's factor and units.
    pub offset: [f32; 2],
    /// The textures that multiply its colour, emission, alpha, roughness and metalness.
    pub maps: [Option<usize>; 5],
}

/// An image.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Texture {
    /// Columns and rows.
    pub size: [u32; 2],
    /// Whether its colours are sRGB, or else linear.
    pub srgb: bool,
    /// Whether neighbouring texels are blended.
    pub smooth: bool,
    /// Red, green, blue and alpha, row by row.
    #[serde(with = "serde_bytes")]
    pub texels: Vec<u8>,
    /// OpenGL's wrapping modes, across and down.
    pub wrap: [u32; 2],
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
    /// Its colour as authored, in sRGB. In a house, each kind of part has its own: doors, roofs, stairs and so on.
    pub colour: Option<[u8; 3]>,
    /// How it fared. A reference part is wrong when the submission lacks it.
    pub status: PartStatus,
    /// Its distance from its place in the reference, if it has one.
    pub error: Option<f64>,
    /// How a bindings file names it. Empty outside the object lane.
    pub selector: String,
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
    /// It stands in the place of a part of another shape.
    Changed,
    /// No part, but the material that a changed one has gained.
    Added,
    /// No part, but the material that a changed one has lost.
    Removed,
}
