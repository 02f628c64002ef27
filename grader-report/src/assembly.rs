//! Plumbline's own measurements of an assembly. `spec/assembly.md` defines them.

use serde::{Deserialize, Serialize};

use crate::Figure;
use crate::number::{counted, grouped, optional};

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
    /// How like the reference the submission is, when that is a single part.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shape: Option<ShapeMetrics>,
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
    /// Wanted parts that have a counterpart of their shape or section.
    pub matched: Option<usize>,
    /// Wanted parts in whose place there is a revised or wrong-handed one. It needs a reference.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changed: Option<usize>,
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
    /// Interfaces that are still the same joint: as far apart, with holes in line and faces seated, and no overlap.
    pub held: usize,
    /// Parts that have a fault of their own or could not be measured. Scoring 1.0 counted only extra parts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub faulty_parts: Option<usize>,
    /// The headline: held interfaces, as a share of all interfaces plus faulty parts.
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

/// The likeness of two solids, after alignment.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ShapeMetrics {
    /// The volume of their intersection over that of their union, from 0 to 1.
    pub iou: f64,
    /// The harmonic mean of the shares of either surface that are within 1% of the reference's diagonal of the other.
    pub f_score: f64,
    /// The mean distance from either surface to the other, averaged over both ways.
    pub chamfer_mm: f64,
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

impl Gap {
    /// The headline with the numbers that it is made of.
    fn told(&self, faulty: usize) -> String {
        let Self { held_pct, held, interfaces, .. } = *self;
        match (interfaces, faulty) {
            (0, _) => format!("{held_pct:.1}% (of its parts, since the reference has no interfaces)"),
            (_, 0) => format!("{held_pct:.1}% ({held} of {interfaces})"),
            _ => {
                let sum = format!("{} and {}", counted(interfaces, "interface"), counted(faulty, "faulty part"));
                format!("{held_pct:.1}% ({held} of {}: {sum})", interfaces + faulty)
            }
        }
    }
}

impl AssemblyMetrics {
    pub(crate) fn figures(&self) -> Vec<Figure> {
        let mut figures = Vec::new();
        if let Some(gap) = &self.gap {
            figures.push(Figure::new(
                "Interfaces held",
                gap.told(gap.faulty_parts.or(self.parts.extra).unwrap_or(0)),
                "Neighbouring parts that are joined as in the reference. Each faulty part counts as one more that is not.",
            ));
        }
        if let Some(ShapeMetrics { iou, f_score, chamfer_mm }) = self.shape {
            let [iou, f_score, chamfer] = [iou, f_score, chamfer_mm].map(|value| grouped(value, 4));
            figures.push(Figure::new(
                "Shape",
                format!("IoU {iou}, F-score {f_score}, Chamfer {chamfer} mm"),
                "The likeness of its volume and its surface to the reference part's, after alignment.",
            ));
        }
        let others = [(self.parts.changed, "changed"), (self.parts.extra, "extra")].into_iter();
        let others = others.filter_map(|(count, what)| count.filter(|it| *it > 0).map(|it| format!(", {it} {what}")));
        let parts = match self.parts.matched.zip(self.parts.reference) {
            Some((matched, wanted)) => format!("{matched} of {wanted} matched{}", others.collect::<String>()),
            None => self.parts.submitted.to_string(),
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
        ]);
        // With nothing to count the parts against, the inventory gate cannot be earned.
        figures.extend(self.parts.reference.map(|_| {
            Figure::new(
                "Buildability",
                format!("{} of 100", grouped(self.buildability.score, 1)),
                "The weighted share of the inventory, interference and floating gates that pass.",
            )
        }));
        figures
    }
}
