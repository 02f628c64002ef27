//! The snapshot that the capture script writes. A GLB file is read into the same form.
//!
//! Untrusted code had a hand in every value, so no index or length is taken on trust.

use serde::{Deserialize, Deserializer};

pub const SIGNATURE: &[u8] = b"PLUMBSN1";

#[derive(Debug, Default, Deserialize)]
pub struct Snapshot {
    /// Absent when there was no module: a GLB file, or an object that the caller built.
    pub source: Option<Source>,
    pub run: Run,
}

impl Snapshot {
    /// The snapshot and the bytes that its arrays point into.
    pub fn parse(bytes: &[u8]) -> Result<(Self, &[u8]), String> {
        let split = || {
            let (length, rest) = bytes.strip_prefix(SIGNATURE)?.split_first_chunk()?;
            rest.split_at_checked(u32::from_le_bytes(*length) as usize)
        };
        let (json, data) = split().ok_or("its snapshot is cut short")?;
        Ok((serde_json::from_slice(json).map_err(|error| format!("its snapshot cannot be read ({error})"))?, data))
    }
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
    pub calls: Vec<Call>,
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
    pub line: Option<u32>,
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
#[serde(default)]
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
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Mesh,
    Line,
    Loop,
    Segments,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Geometry {
    pub variables: Vec<String>,
    pub position: Option<Attribute>,
    pub colour: Option<Attribute>,
    pub uv: Option<Attribute>,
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

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Material {
    pub name: String,
    pub variables: Vec<String>,
    #[serde(rename = "type")]
    pub class: String,
    pub visible: bool,
    pub colour: Option<[Number; 3]>,
    pub emissive: Option<[Number; 3]>,
    pub intensity: Number,
    pub roughness: Number,
    pub shininess: Number,
    pub metalness: Number,
    pub clearcoat: Number,
    pub transmission: Number,
    pub transparent: bool,
    pub opacity: Number,
    pub alpha_test: Number,
    /// 0 for the front, 1 for the back, 2 for both.
    pub side: Number,
    pub wireframe: bool,
    pub vertex_colours: bool,
    pub depth_write: bool,
    pub offset: Option<[Number; 2]>,
    pub map: Option<usize>,
    pub emissive_map: Option<usize>,
    pub alpha_map: Option<usize>,
}

impl Material {
    pub fn is_drawn(&self) -> bool {
        self.visible && !(self.transparent && self.opacity.0 <= 0.0)
    }
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Texture {
    pub width: Number,
    pub height: Number,
    pub pixels: Option<usize>,
    /// What was drawn, if the image is a canvas.
    pub marks: Option<Vec<Mark>>,
    pub inexact: bool,
    pub uploaded: bool,
    pub srgb: bool,
    pub flip: bool,
    /// Three.js's constants: 1000 repeats, 1001 clamps and 1002 mirrors.
    pub wrap: [Number; 2],
    pub matrix: [Number; 9],
}

/// One drawing call on a canvas.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Mark {
    pub kind: String,
    /// sRGB and alpha, from 0 to 1.
    pub colour: [Number; 4],
    /// Lists of x and y.
    pub rings: Vec<Vec<Number>>,
    pub width: Number,
    pub text: String,
    pub pixels: Option<usize>,
}
