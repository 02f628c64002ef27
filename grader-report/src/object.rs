//! Plumbline's measurements of a Three.js object.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Figure;
use crate::number::grouped;

/// Plumbline's measurements of an object, in its own units. Each is null when the object could not be built.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ObjectMetrics {
    /// Meshes, counting each instance and those that are hidden.
    pub meshes: Option<u64>,
    /// Their triangles.
    pub triangles: Option<u64>,
    /// The least x, y and z of the drawn triangles, then the greatest.
    pub bbox: Option<[f64; 6]>,
    /// How the task's parts were found. Pool only results for which this is equal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub binding: Option<Binding>,
    /// The task's parts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bound_parts: Vec<BoundPart>,
    /// The model or person who was the judge. Pool only results for which this is equal too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub judge: Option<String>,
    /// The mood and finish that the brief asks for, which are not graded.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unchecked: Vec<String>,
}

/// How a task's parts were matched with meshes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Binding {
    /// By a bindings file.
    File,
    /// By the submission alone: what its source calls each mesh, and how the rest look.
    Source,
}

/// One of a task's parts.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct BoundPart {
    /// Its name in the task.
    pub name: String,
    /// The task's other words for it.
    pub words: Vec<String>,
    /// The selectors of each of its items, as a bindings file lists them. Null if the part was not found.
    pub items: Option<Vec<Vec<String>>>,
    /// Whether the vision model looked for it, because nothing in the source names it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_sight: bool,
}

/// A bindings file: which meshes of one submission are which parts of one task.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Bindings {
    /// The SHA-256 of the submission.
    pub asset_sha256: String,
    /// The SHA-256 of the task when the file was written. The file outlasts changes to the task that keep its parts.
    pub task_sha256: String,
    /// The person or model that wrote it.
    #[serde(default)]
    pub made_by: String,
    /// For each part, the selectors of each of its items. An empty list says that the object lacks the part, which
    /// fails its checks. A part that is left out leaves them unverified.
    pub parts: BTreeMap<String, Vec<Vec<String>>>,
}

impl ObjectMetrics {
    pub(crate) fn figures(&self) -> Vec<Figure> {
        let count = |count: u64| grouped(count as f64, 0);
        let size = |bbox: [f64; 6]| [0, 1, 2].map(|axis| grouped(bbox[axis + 3] - bbox[axis], 3)).join(" × ");
        let figures = [
            self.meshes.map(|it| Figure::new("Meshes", count(it), "Each instance counts, and so do hidden meshes")),
            self.triangles.map(|it| Figure::new("Triangles", count(it), "Over all meshes and instances")),
            self.bbox.map(|it| Figure::new("Size", size(it), "Width, height and depth, in the object's own units")),
        ];
        figures.into_iter().flatten().collect()
    }
}
