//! The scores of MARB-A v0.1.1, under its own field names. `spec/house.md` gives the method.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Figure;
use crate::number::optional;

/// What MARB-A's grader makes of a file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum MarbA {
    /// Its scores.
    Scores(Box<Scores>),
    /// It cannot read the file.
    Unreadable {
        /// Why not.
        error: String,
    },
}

/// MARB-A's scores.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Scores {
    /// `pascal_house_grades.v0.1`.
    pub schema_version: String,
    /// The quarter turn that fitted best.
    pub alignment_rotation_deg: u32,
    /// WALL.
    #[serde(rename = "WALL")]
    pub walls: Walls,
    /// OPEN.
    #[serde(rename = "OPEN")]
    pub openings: Openings,
    /// POS-A and ORIENT-A.
    #[serde(rename = "ITEMS")]
    pub items: Items,
    /// The pass-or-fail tests.
    pub gates: Gates,
}

/// Distances from nine points on each reference wall to the nearest submitted wall.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Walls {
    /// The median over all points.
    pub median_mm: Option<f64>,
    /// Reference walls whose nine points are all near a submitted wall.
    pub covered: usize,
    /// Walls in the reference.
    pub ref_total: usize,
    /// Walls in the submission.
    pub run_total: usize,
    /// Submitted wall length that is far from every reference wall.
    pub extra_length_m: f64,
}

/// Distances between paired openings.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Openings {
    /// Of doors.
    pub doors: Paired,
    /// Of windows.
    pub windows: Paired,
}

/// The pairs of one kind of opening.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Paired {
    /// The median distance within a pair.
    pub median_mm: Option<f64>,
    /// How many pairs there are.
    pub matched: usize,
    /// How many the reference has.
    pub ref_total: usize,
    /// How many the submission has.
    pub run_total: usize,
}

/// The places and facings of paired items.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Items {
    /// POS-A: the median distance within a pair.
    pub pos_median_mm: Option<f64>,
    /// How many pairs there are.
    pub matched: usize,
    /// Items in the reference.
    pub ref_total: usize,
    /// ORIENT-A: the share of gradeable pairs that face the right way.
    pub orient_pct: Option<f64>,
    /// Pairs whose asset has a graded facing.
    pub orient_gradeable: usize,
    /// The same for each asset of the reference.
    pub per_asset: BTreeMap<String, Asset>,
}

/// The pairs of one asset.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Asset {
    /// How many pairs there are.
    pub matched: usize,
    /// How many the reference has.
    #[serde(rename = "ref")]
    pub reference: usize,
    /// How many the submission has.
    pub run: usize,
    /// The median distance within a pair.
    pub median_mm: Option<f64>,
    /// `right/paired`, or null if its facing is not graded.
    pub orient: Option<String>,
}

/// MARB-A's gates.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Gates {
    /// Whether the counts are right.
    pub bom: Bom,
    /// Whether items overlap.
    pub collisions: Collisions,
    /// Whether the house has the right width and depth.
    pub envelope: Envelope,
    /// A gate that v0.1.1 names and does not run.
    pub connectivity: Connectivity,
}

/// The bill of materials.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Bom {
    /// Whether every asset has the right count.
    pub items_match: bool,
    /// The assets that do not.
    pub item_diffs: BTreeMap<String, Difference>,
    /// The count of doors.
    pub doors: Count,
    /// The count of windows.
    pub windows: Count,
}

/// An asset with the wrong count.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Difference {
    /// The count asked for.
    pub want: usize,
    /// The count submitted.
    pub have: usize,
}

/// The count of one kind of opening.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Count {
    /// The count asked for.
    pub want: usize,
    /// The count submitted.
    pub have: usize,
    /// Whether they are equal.
    pub ok: bool,
}

/// Overlaps between footprints snapped to quarter turns.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Collisions {
    /// How many pairs overlap.
    pub count: usize,
    /// Both assets, and the smaller overlap in metres.
    pub pairs: Vec<(String, String, f64)>,
    /// Whether the search stopped at its budget.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub truncated: bool,
}

/// The size of the box round all walls, against the reference's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Envelope {
    /// Whether both differences are within the tolerance.
    pub ok: bool,
    /// The difference in width.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dx_mm: Option<f64>,
    /// The difference in depth.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dz_mm: Option<f64>,
    /// Why there is no box.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// A gate that is not run.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Connectivity {
    /// `not_gated_v0.1`.
    pub status: String,
}

impl Gates {
    /// The name of each gate that is run, and whether it passed.
    pub fn outcomes(&self) -> [(&'static str, bool); 3] {
        let bom = self.bom.items_match && self.bom.doors.ok && self.bom.windows.ok;
        [("bom", bom), ("collisions", self.collisions.count == 0), ("envelope", self.envelope.ok)]
    }
}

impl MarbA {
    pub(crate) fn figures(&self) -> Vec<Figure> {
        let Scores { walls, openings, items, gates, .. } = match self {
            Self::Scores(scores) => &**scores,
            Self::Unreadable { error } => {
                return vec![Figure::new("No scores", error.clone(), "MARB-A's grader cannot read this file.")];
            }
        };
        let mm = |median| optional(median, 1, " mm");
        let paired = |pairs: &Paired| format!("{} ({} of {})", mm(pairs.median_mm), pairs.matched, pairs.ref_total);
        vec![
            Figure::new(
                "WALL",
                format!("{} ({} of {} covered)", mm(walls.median_mm), walls.covered, walls.ref_total),
                "Median distance from points on the reference's walls to the nearest wall.",
            ),
            Figure::new(
                "OPEN",
                format!("doors {}, windows {}", paired(&openings.doors), paired(&openings.windows)),
                "Median distance between paired openings, in plan.",
            ),
            Figure::new(
                "POS-A",
                format!("{} ({} of {})", mm(items.pos_median_mm), items.matched, items.ref_total),
                "Median distance between paired items, in plan.",
            ),
            Figure::new("ORIENT-A", optional(items.orient_pct, 1, "%"), "Paired items that face the right way."),
            Figure::gates(&gates.outcomes(), "MARB-A's bill of materials, collision and envelope gates."),
        ]
    }
}
