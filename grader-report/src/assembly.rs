//! Plumbline's own measurements of an assembly. `spec/assembly.md` defines them.

use serde::{Deserialize, Serialize};

use crate::Figure;
use crate::number::{grouped, optional};

/// The measurements of an assembly. Those that compare placements need a reference.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct AssemblyMetrics {
    /// Which parts are there.
    pub parts: PartCounts,
    /// Whether neighbours are as far apart as in the reference.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gap: Option<Gap>,
    /// Whether parts are in their places.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub position: Option<Position>,
    /// Whether parts face the right way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub orientation: Option<Orientation>,
    /// Overlaps that neither the reference nor the task allows.
    pub interference: Interference,
    /// Parts that nothing holds.
    pub floating: Floating,
    /// The secondary score.
    pub buildability: Buildability,
}

/// Counts of parts. All but `submitted` and `unverified` are null with no reference or parts list.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PartCounts {
    /// Parts that the reference or the parts list has.
    pub reference: Option<usize>,
    /// Solids in the submission.
    pub submitted: usize,
    /// Wanted parts that have a counterpart.
    pub matched: Option<usize>,
    /// Wanted parts that have none.
    pub missing: Option<usize>,
    /// Submitted parts that have none.
    pub extra: Option<usize>,
    /// Submitted parts that are a wanted section cut to another length.
    pub resized: Option<usize>,
    /// Submitted parts that are a plain bar in place of a wanted section.
    pub substituted: Option<usize>,
    /// Submitted parts that could not be measured.
    pub unverified: usize,
}

/// GAP: the change in surface distance over the reference's interfaces.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Gap {
    /// Pairs of reference parts whose surfaces are near one another.
    pub interfaces: usize,
    /// Interfaces whose distance the submission keeps without interfering.
    pub held: usize,
    /// The headline: held interfaces, as a share of all interfaces plus extra parts.
    pub held_pct: f64,
    /// The median error of the interfaces that have both parts.
    pub median_mm: Option<f64>,
}

/// POS: distances between the centres of paired parts. Null when nothing is paired.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Position {
    /// The median, after alignment.
    pub median_mm: Option<f64>,
    /// The greatest, after alignment.
    pub max_mm: Option<f64>,
    /// The median error of each part's offset from its nearest neighbour.
    pub relative_median_mm: Option<f64>,
    /// The median in the frame that the submission was exported in.
    pub raw_median_mm: Option<f64>,
    /// Paired parts that are over the limit.
    pub misplaced: usize,
}

/// ORIENT: rotation angles, least over each part's symmetries.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Orientation {
    /// Reference parts whose counterpart is within the limit, as a share of all reference parts.
    pub aligned_pct: f64,
    /// Paired parts that are over the limit.
    pub misrotated: usize,
}

/// Overlaps that are not allowed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Interference {
    /// How many pairs of parts overlap.
    pub pairs: usize,
    /// Their common volume, summed.
    pub volume_mm3: f64,
    /// Whether the check stopped at its budget, so that both figures are lower bounds.
    pub truncated: bool,
}

/// Parts outside the largest linked group.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Floating {
    /// How many.
    pub parts: usize,
}

/// The weighted share of the inventory, interference and floating gates that pass.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Buildability {
    /// From 0 to 100.
    pub score: f64,
}

impl AssemblyMetrics {
    pub(crate) fn figures(&self) -> Vec<Figure> {
        let mut figures = Vec::new();
        if let Some(gap) = &self.gap {
            let value = format!("{:.1}% ({} of {})", gap.held_pct, gap.held, gap.interfaces);
            figures.push(Figure::new(
                "Interfaces held",
                value,
                "Neighbouring parts that keep the reference's gap; extra parts count against it.",
            ));
        }
        let parts = match (self.parts.matched, self.parts.reference, self.parts.extra) {
            (Some(matched), Some(wanted), Some(0)) => format!("{matched} of {wanted} matched"),
            (Some(matched), Some(wanted), Some(extra)) => format!("{matched} of {wanted} matched, {extra} extra"),
            _ => self.parts.submitted.to_string(),
        };
        figures.push(Figure::new("Parts", parts, "Solids in the file, matched by shape and never by name."));
        if let Some(position) = &self.position {
            let (median, worst) = (optional(position.median_mm, 1, " mm"), optional(position.max_mm, 1, " mm"));
            figures.push(Figure::new(
                "Position",
                format!("{median} median, {worst} worst"),
                "Distance of each part from its place, after aligning the whole.",
            ));
        }
        if let Some(orientation) = &self.orientation {
            let value = format!("{:.1}% aligned", orientation.aligned_pct);
            figures.push(Figure::new(
                "Orientation",
                value,
                "Reference parts that face the right way, allowing for symmetry.",
            ));
        }
        let overlaps = match self.interference {
            Interference { pairs: 0, .. } => "none".to_owned(),
            Interference { pairs, volume_mm3, truncated } => {
                format!("{}{pairs} ({} mm³)", if truncated { "at least " } else { "" }, grouped(volume_mm3, 0))
            }
        };
        figures.extend([
            Figure::new("Overlaps", overlaps, "Pairs of parts that share space where the design does not."),
            Figure::new(
                "Floating parts",
                self.floating.parts.to_string(),
                "Parts that no chain of neighbours links to the rest.",
            ),
            Figure::new(
                "Buildability",
                format!("{} of 100", grouped(self.buildability.score, 1)),
                "The weighted share of the inventory, interference and floating gates that pass.",
            ),
        ]);
        figures
    }
}
