//! Plumbline's own measurements of a house. `spec/house.md` defines them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Figure;
use crate::number::{counted, grouped};

/// The measurements of a house. Those that compare placements need a reference.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct HouseMetrics {
    /// How it differs from the reference.
    #[serde(flatten)]
    pub comparison: Option<Comparison>,
    /// How much of the task's brief it meets, if the task has requirements.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub requirements: Option<Requirements>,
    /// Pairs of items whose boxes overlap, except those that overlap as much in the reference.
    pub collisions: usize,
    /// How many findings each key-free check has. A check with none is left out.
    pub findings: BTreeMap<String, usize>,
    /// What the scene holds.
    pub submitted: Elements,
    /// How many nodes of each type are not modelled, and so were not checked.
    pub not_checked: BTreeMap<String, usize>,
}

/// Counts of the things that are graded.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Elements {
    /// Walls.
    pub walls: usize,
    /// Doors and windows.
    pub openings: usize,
    /// Furniture and fittings.
    pub items: usize,
    /// Floor slabs.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub slabs: usize,
    /// Ceilings.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub ceilings: usize,
    /// Segments of roofs.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub roofs: usize,
    /// Stairs.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub stairs: usize,
    /// Columns.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub columns: usize,
}

/// How a house answers a brief by requirement.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Requirements {
    /// The rooms asked for, the demands on the whole house, and any rooms too many.
    pub asked: usize,
    /// Those that are met.
    pub met: usize,
    /// The headline: that share.
    pub met_pct: f64,
}

/// A level of a house that has something to see in plan.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Storey {
    /// What findings call it.
    pub name: String,
    /// The height of its level, in millimetres.
    pub floor: f64,
    /// The parts that stand on it. Roofs and ceilings, which would hide them, belong to no storey.
    pub parts: Vec<usize>,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// How a house differs from its reference.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Comparison {
    /// The headline: right elements, as a share of the reference's elements plus the extra ones.
    pub right_pct: f64,
    /// What the reference holds.
    pub reference: Elements,
    /// Reference elements that are there with the right place, size and facing.
    pub right: Elements,
    /// Reference walls that are not wholly there with the right thickness and height.
    pub walls_wrong: usize,
    /// Submitted walls that have extra length.
    pub walls_extra: usize,
    /// Submitted wall length that is off the reference, doubled or on another level, in metres.
    pub wall_extra_m: f64,
    /// Reference doors and windows that are absent, out of place or the wrong size.
    pub openings_wrong: usize,
    /// Submitted doors and windows left over after pairing.
    pub openings_extra: usize,
    /// Reference items that are absent, out of place or the wrong size.
    pub items_misplaced: usize,
    /// Paired items that face the wrong way.
    pub items_misturned: usize,
    /// Submitted items left over after pairing.
    pub items_extra: usize,
    /// Reference slabs, ceilings, roofs, stairs and columns that are absent, out of place or the wrong size.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub structure_wrong: usize,
    /// Submitted ones that the reference does not have.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub structure_extra: usize,
    /// The largest distance within a pair of openings, to the nearest millimetre; 0 with no pairs.
    pub worst_opening_mm: u64,
    /// The same for items.
    pub worst_item_mm: u64,
    /// Whether the reference's mirror image fits better than the reference.
    pub mirrored: bool,
}

impl Elements {
    /// All kinds together.
    pub fn total(&self) -> usize {
        self.walls + self.openings + self.items + self.structure()
    }

    /// Slabs, ceilings, roofs, stairs and columns together.
    pub fn structure(&self) -> usize {
        self.slabs + self.ceilings + self.roofs + self.stairs + self.columns
    }

    /// Those of them that there are, as in "2 slabs, 1 stair".
    pub fn structure_in_words(&self) -> String {
        let Self { slabs, ceilings, roofs, stairs, columns, .. } = *self;
        let kinds =
            [(slabs, "slab"), (ceilings, "ceiling"), (roofs, "roof segment"), (stairs, "stair"), (columns, "column")];
        let kinds = kinds.iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(*count, noun));
        kinds.collect::<Vec<_>>().join(", ")
    }
}

impl HouseMetrics {
    /// The headline, in per cent: the share that is right by the reference, or else by the task's requirements.
    pub fn score(&self) -> Option<f64> {
        self.comparison.as_ref().map(|it| it.right_pct).or(self.requirements.map(|it| it.met_pct))
    }

    pub(crate) fn figures(&self) -> Vec<Figure> {
        let mut figures = self.comparison.as_ref().map_or_else(|| self.contents(), Comparison::figures);
        if let Some(Requirements { asked, met, met_pct }) = self.requirements {
            let meaning = "Rooms and other demands of the brief that are met; a room too many counts against it.";
            figures.insert(
                usize::from(self.comparison.is_some()),
                Figure::new("Brief", format!("{met_pct:.1}% ({met} of {asked})"), meaning),
            );
        }
        let collisions = if self.collisions == 0 { "none".to_owned() } else { counted(self.collisions, "pair") };
        figures.push(Figure::new("Overlaps", collisions, "Items whose turned boxes share space."));
        figures
    }

    fn contents(&self) -> Vec<Figure> {
        let structure = (self.submitted.structure() > 0)
            .then(|| Figure::new("Structure", self.submitted.structure_in_words(), "The rest of what is built."));
        let figures = [
            Figure::new("Walls", self.submitted.walls.to_string(), "Walls in the scene, on all levels."),
            Figure::new("Openings", self.submitted.openings.to_string(), "Doors and windows in the scene."),
            Figure::new("Items", self.submitted.items.to_string(), "Furniture and fittings in the scene."),
        ];
        figures.into_iter().chain(structure).collect()
    }
}

impl Comparison {
    fn figures(&self) -> Vec<Figure> {
        let tally = |right: usize, wanted: usize, faults: &[(f64, &str)]| {
            let faults = faults.iter().filter(|(amount, _)| *amount > 0.0);
            let faults: String = faults.map(|(amount, what)| format!(", {} {what}", grouped(*amount, 2))).collect();
            format!("{right} of {wanted} right{faults}")
        };
        let (right, wanted) = (self.right, self.reference);
        let extra = match self.walls_extra + self.openings_extra + self.items_extra + self.structure_extra {
            0 => String::new(),
            count => format!(", {count} extra"),
        };
        let item_faults = [
            (self.items_misplaced as f64, "misplaced"),
            (self.items_misturned as f64, "misturned"),
            (self.items_extra as f64, "extra"),
        ];
        let structure = (wanted.structure() + self.structure_extra > 0).then(|| {
            Figure::new(
                "Structure",
                tally(right.structure(), wanted.structure(), &[(self.structure_extra as f64, "extra")]),
                "Slabs, ceilings, roofs, stairs and columns of the right size, in the right place.",
            )
        });
        let figures = [
            Figure::new(
                "Elements right",
                format!("{:.1}% ({} of {}{extra})", self.right_pct, right.total(), wanted.total()),
                "The reference's elements that are right; extra ones count against it.",
            ),
            Figure::new(
                "Walls",
                tally(right.walls, wanted.walls, &[(self.wall_extra_m, "m extra")]),
                "Reference walls that are wholly there, with the right thickness and height.",
            ),
            Figure::new(
                "Openings",
                tally(right.openings, wanted.openings, &[(self.openings_extra as f64, "extra")]),
                "Doors and windows of the right size, in the right place.",
            ),
            Figure::new(
                "Items",
                tally(right.items, wanted.items, &item_faults),
                "Furniture of the right size, in the right place and facing the right way.",
            ),
        ];
        figures.into_iter().chain(structure).collect()
    }
}
