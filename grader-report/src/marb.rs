//! The scores of MARB v0.9, under MARB's own field names. `spec/marb-v0.9.md` describes the method.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Figure;
use crate::number::optional;

/// MARB's three metrics and its gates. The metrics need a reference with which the run shares a label.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct MarbScores {
    /// POS.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<Position>,
    /// GAP, which MARB ranks by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gap: Option<Gap>,
    /// ORIENT.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub orientation: Option<Orientation>,
    /// Why the metrics are absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The three gates.
    pub gates: Gates,
}

/// Distances between the box centres of matched solids.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Position {
    /// Matched pairs.
    pub matched: usize,
    /// Solids in the run.
    pub total_run: usize,
    /// After MARB's alignment.
    pub absolute: Errors,
    /// Relative to each solid's nearest neighbour.
    pub relative: Errors,
}

/// A summary of errors.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Errors {
    /// How many there are. GAP alone gives it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub n: Option<usize>,
    /// Their median; null when there are none.
    pub median_mm: Option<f64>,
    /// The percentage at or under each limit, by keys such as `<= 1.0 mm`.
    pub bands_pct: BTreeMap<String, f64>,
}

/// Changes in the gaps between boxes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Gap {
    /// Boxes this near in the reference form an interface.
    pub interface_threshold_mm: f64,
    /// All interfaces, also those left out for an unmatched solid.
    pub total_interfaces: usize,
    /// Errors of the `attachment`, `motion` and `standoff` interfaces.
    pub by_type: BTreeMap<String, Errors>,
    /// Errors of all three kinds.
    pub overall: Errors,
}

/// Agreement of box extents.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Orientation {
    /// Pairs whose three extents differ.
    pub asymmetric_graded: usize,
    /// The other pairs.
    pub symmetric_skipped: usize,
    /// Share of the graded whose extents agree.
    pub aligned_pct: f64,
    /// Share whose extents agree in another order.
    pub rotated_pct: f64,
    /// Share whose extents do not agree.
    pub wrong_pct: f64,
    /// The same as counts.
    pub counts: OrientationCounts,
    /// The counts for each label with a graded pair.
    pub by_label: BTreeMap<String, OrientationCounts>,
}

/// Pairs by how their extents agree.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct OrientationCounts {
    /// In the same order.
    pub aligned: usize,
    /// In another order.
    pub rotated: usize,
    /// In none.
    pub wrong: usize,
}

/// MARB's gates, which see the run alone.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Gates {
    /// Whether all three pass.
    pub passed: bool,
    /// Parts of the first root, after merging equal boxes.
    pub total_parts: usize,
    /// Counts by label.
    pub inventory: InventoryGate,
    /// Overlaps between structural parts.
    pub interference: InterferenceGate,
    /// Unrecognised parts far from the structure.
    pub floating: FloatingGate,
}

/// Counts by label.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct InventoryGate {
    /// Whether every count is as expected.
    pub passed: bool,
    /// The counts wanted.
    pub expected: BTreeMap<String, usize>,
    /// The counts found.
    pub observed: BTreeMap<String, usize>,
    /// MARB's message for each difference.
    pub mismatches: Vec<String>,
}

/// Overlaps between structural parts.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct InterferenceGate {
    /// Whether every pair was measured and none overlaps.
    pub passed: bool,
    /// Pairs whose boxes overlap enough to be examined.
    pub checked_pairs: usize,
    /// Pairs with over 1 mm³ in common.
    pub pairs: Vec<Clash>,
    /// Examined pairs left unmeasured: past the budget of a failed gate, or with a part that cannot be meshed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unmeasured_pairs: Option<usize>,
}

/// Two parts that overlap.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Clash {
    /// The earlier part's label.
    pub label_a: String,
    /// The later part's label.
    pub label_b: String,
    /// The earlier part's box centre.
    pub center_a: [f64; 3],
    /// The later part's box centre.
    pub center_b: [f64; 3],
    /// Their common volume.
    pub volume_mm3: f64,
}

/// Unrecognised parts far from the structure.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FloatingGate {
    /// Whether there are none.
    pub passed: bool,
    /// Parts tested.
    pub checked: usize,
    /// Those that float.
    pub parts: Vec<LoosePart>,
}

/// A part far from the structure.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct LoosePart {
    /// Its label.
    pub label: String,
    /// Its box centre.
    pub center: [f64; 3],
    /// The gap from its box to the nearest structural part's.
    pub nearest_distance_mm: f64,
}

impl MarbScores {
    pub(crate) fn figures(&self) -> Vec<Figure> {
        let mut figures = Vec::new();
        if let (Some(gap), Some(position), Some(orientation)) = (&self.gap, &self.position, &self.orientation) {
            let (absolute, relative) =
                (optional(position.absolute.median_mm, 1, " mm"), optional(position.relative.median_mm, 1, " mm"));
            figures.extend([
                Figure::new(
                    "GAP",
                    optional(gap.overall.median_mm, 2, " mm"),
                    "Median change in the gaps between bounding boxes. MARB ranks by it.",
                ),
                Figure::new(
                    "POS",
                    format!("{relative} relative, {absolute} absolute"),
                    "Median distance between matched box centres.",
                ),
                Figure::new(
                    "ORIENT",
                    format!("{:.1}%", orientation.aligned_pct),
                    "Matched boxes whose three sides lie the same way.",
                ),
            ]);
        }
        let gates = &self.gates;
        let outcomes = [
            ("inventory", gates.inventory.passed),
            ("interference", gates.interference.passed),
            ("floating", gates.floating.passed),
        ];
        figures.push(Figure::gates(&outcomes, "MARB's inventory, interference and floating gates."));
        figures
    }
}
