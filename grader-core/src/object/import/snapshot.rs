//! The snapshot that the capture script writes. A glTF file is read into the same form.
//!
//! Untrusted code had a hand in every value, so no index or length is taken on trust.

use nalgebra::Matrix4;
use serde::{Deserialize, Deserializer};

use crate::view::appearance::Writing;

#[derive(Debug, Default)]
pub struct Snapshot {
    /// Absent when there was no module: a glTF file, or an object that the caller built.
    pub source: Option<Source>,
    pub run: Run,
}

#[derive(Debug, Default, Deserialize)]
pub struct Source {
    pub error: Option<Mention>,
    pub foreign: Vec<Mention>,
    pub imported: Vec<Mention>,
    pub labels: Vec<Label>,
    /// For each line of the module as it ran: its line in the text, and the labels in force there.
    lines: Vec<(u32, Vec<usize>)>,
}

impl Source {
    /// The innermost line of the text on a call stack.
    pub fn line_of(&self, stack: &[u32]) -> Option<u32> {
        self.frames(stack).next().map(|(line, _)| *line)
    }

    /// The line of the text and the labels for each frame of a call stack.
    pub fn frames<'a>(&'a self, stack: &'a [u32]) -> impl Iterator<Item = &'a (u32, Vec<usize>)> {
        stack.iter().filter_map(|&line| self.lines.get((line as usize).checked_sub(1)?))
    }
}

#[derive(Debug, Deserialize)]
pub struct Mention {
    pub text: String,
    pub line: Option<u32>,
}

#[derive(Debug, Deserialize)]
pub struct Label {
    pub text: String,
    pub kind: LabelKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LabelKind {
    Word,
    Function,
    Comment,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Run {
    /// The type of the default export.
    pub exported: Option<String>,
    /// The second is left out if it `repeats` the first.
    #[serde(skip)]
    pub calls: Vec<Call>,
    #[serde(skip)]
    pub repeats: bool,
    /// Whether the engine has less stack than a browser's.
    #[serde(skip)]
    pub short_stack: bool,
    /// Whether the module waits for something that never comes.
    pub waits: bool,
    /// The function by which it left code to run later.
    pub deferred: Option<String>,
    pub scripted: Vec<Scripted>,
    pub external: Vec<External>,
    pub thrown: Option<Thrown>,
    pub stopped: Option<Stopped>,
}

#[derive(Debug, Deserialize)]
pub struct External {
    pub means: String,
    pub address: String,
    pub stack: Vec<u32>,
}

#[derive(Debug, Deserialize)]
pub struct Thrown {
    pub message: String,
    pub stack: Vec<u32>,
}

#[derive(Debug, Deserialize)]
pub struct Stopped {
    pub cause: String,
    pub stack: Vec<u32>,
}

/// A node of the first result that runs the module's code when it is drawn.
#[derive(Debug, Deserialize)]
pub struct Scripted {
    pub node: usize,
    /// The hook or property.
    pub through: String,
}

/// What one call returned.
#[derive(Debug, Default, Deserialize)]
pub struct Call {
    pub returned: String,
    pub group: bool,
    /// How many of its nodes an earlier call returned too.
    pub shared: usize,
    /// Parents come before their children.
    pub nodes: Vec<Node>,
    pub geometries: Vec<Geometry>,
    pub materials: Vec<Material>,
    pub textures: Vec<Texture>,
    pub arrays: Vec<Array>,
}

/// A JavaScript number, in which JSON's `null` stands for all that are not finite.
#[derive(Debug, Clone, Copy, Default)]
pub struct Number(pub f64);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(Option::deserialize(deserializer)?.unwrap_or(f64::NAN)))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 || self.0.is_nan() && other.0.is_nan()
    }
}

impl From<usize> for Number {
    fn from(constant: usize) -> Self {
        Self(constant as f64)
    }
}

impl Number {
    pub fn or(self, fallback: f32) -> f32 {
        Some(self.0 as f32).filter(|value| value.is_finite()).unwrap_or(fallback)
    }

    /// As a count, within what a 32-bit platform holds.
    pub fn count(self) -> usize {
        self.0 as u32 as usize
    }

    /// As a count that may be `Infinity`.
    pub fn limit(self) -> usize {
        if self.0.is_nan() { u32::MAX as usize } else { self.count() }
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Node {
    pub parent: Option<usize>,
    /// Its place among its parent's children.
    pub child: usize,
    pub name: String,
    pub visible: bool,
    /// The variables that held it, the latest first.
    pub variables: Vec<String>,
    pub stack: Vec<u32>,
    pub kind: Option<Kind>,
    /// To the world, column by column.
    pub matrix: [Number; 16],
    pub geometry: Option<usize>,
    /// Whether the geometry's groups choose among the materials.
    pub grouped: bool,
    pub materials: Vec<Option<usize>>,
    pub instances: Option<Number>,
    /// The id, first index, index count and visibility of each live instance of a batch.
    pub batch: Option<Vec<[Number; 4]>>,
    pub matrices: Option<Attribute>,
    pub colours: Option<Attribute>,
    /// Whether a renderer moves its vertices in a way that the snapshot does not show.
    pub deformed: bool,
    /// Whether it is off the layer that a camera sees. That does not hide its children.
    pub off_layer: bool,
    /// As a level of detail, the distances from which and up to which it is shown.
    pub distances: Option<[Number; 2]>,
    /// How often an `InstancedBufferGeometry` draws it.
    pub repeats: Option<Number>,
    /// The centre and radius by which the renderer culls it, if they are set already.
    pub sphere: Option<[Number; 4]>,
    /// The point of a sprite that is at its position, as shares of its width and height.
    pub anchor: [Number; 2],
    /// What is not known of how it is drawn, to follow its name in a sentence.
    pub unknown: Option<String>,
}

impl Node {
    pub fn world(&self) -> Matrix4<f64> {
        Matrix4::from_column_slice(&self.matrix.map(|it| it.0))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Mesh,
    Line,
    Loop,
    Segments,
    Points,
    Sprite,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Geometry {
    pub variables: Vec<String>,
    pub position: Option<Attribute>,
    pub colour: Option<Attribute>,
    /// One for each channel.
    pub uvs: [Option<Attribute>; 4],
    /// How far along its line each vertex is, for dashes.
    pub distance: Option<Attribute>,
    pub index: Option<Attribute>,
    /// The first index and the count.
    pub range: [Number; 2],
    /// The first index, count and material of each.
    pub groups: Vec<[Number; 3]>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
pub struct Attribute {
    pub array: usize,
    pub size: Number,
    pub stride: Number,
    pub offset: Number,
    pub count: Number,
    pub normalized: bool,
    /// Whether its 16-bit integers hold half-precision numbers.
    pub half: bool,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Array {
    /// The name of a typed array.
    #[serde(rename = "type")]
    pub kind: String,
    pub start: usize,
    /// In bytes.
    pub length: usize,
}

/// A material, under the names and with the constants of Three.js.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Material {
    pub name: String,
    pub variables: Vec<String>,
    #[serde(rename = "type")]
    pub class: String,
    /// Whether code of its own edits its shader.
    pub edited: bool,
    pub visible: bool,
    pub color_write: bool,
    pub color: Option<[Number; 3]>,
    pub emissive: Option<[Number; 3]>,
    pub emissive_intensity: Option<Number>,
    pub roughness: Option<Number>,
    pub shininess: Option<Number>,
    pub metalness: Number,
    pub clearcoat: Number,
    pub transmission: Number,
    pub ior: Option<Number>,
    pub transparent: bool,
    pub opacity: Number,
    pub alpha_test: Number,
    pub alpha_hash: bool,
    pub alpha_to_coverage: bool,
    pub premultiplied_alpha: bool,
    pub blending: Number,
    pub blend_src: Number,
    pub blend_dst: Number,
    pub blend_equation: Number,
    pub side: Number,
    pub wireframe: bool,
    pub flat_shading: bool,
    pub vertex_colors: bool,
    pub depth_test: bool,
    pub depth_write: bool,
    pub depth_func: Number,
    pub stencil_write: bool,
    pub stencil_func: Number,
    pub polygon_offset: bool,
    pub polygon_offset_factor: Number,
    pub polygon_offset_units: Number,
    /// Of a point.
    pub size: Number,
    pub size_attenuation: bool,
    /// Of a sprite.
    pub rotation: Number,
    pub dash_size: Number,
    pub gap_size: Number,
    pub scale: Number,
    /// `map`, `emissiveMap`, `alphaMap`, `roughnessMap` and `metalnessMap`.
    pub maps: [Option<usize>; 5],
}

/// A texture, under the names and with the constants of Three.js.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Texture {
    pub width: Number,
    pub height: Number,
    pub pixels: Option<usize>,
    /// The number of its image, if that is a canvas. Equal images have one number.
    pub canvas: Option<usize>,
    #[serde(skip)]
    pub writing: Vec<Writing>,
    #[serde(skip)]
    pub inexact: bool,
    pub uploaded: bool,
    pub srgb: bool,
    pub flip_y: bool,
    pub premultiply_alpha: bool,
    pub format: Number,
    #[serde(rename = "type")]
    pub component: Number,
    pub mag_filter: Number,
    pub channel: Number,
    pub wrap_s: Number,
    pub wrap_t: Number,
    pub matrix: [Number; 9],
}
