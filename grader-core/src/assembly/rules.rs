//! What a task file says about an assembly.

use serde::Deserialize;

use crate::assembly::matching::pairing::Latitude;
use crate::assembly::matching::stock::SAME_SIDE_MM;
use crate::assembly::matching::symmetry::{Freedom, Symmetry};
use crate::assembly::model::Shape;
use crate::geometry::{Mat3, Rigid, Vec3, perpendicular};
use crate::{Error, KeySource, Task};

/// A listed volume is met within this share.
pub(super) const SAME_VOLUME: f64 = 0.02;

/// An assembly task.
// `Task` reads the header. Its keys are listed here so that any other key is an error.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct AssemblyTask {
    /// `plumbline.task/1`.
    schema: Option<String>,
    /// The task's name.
    task: String,
    /// `assembly`.
    lane: Option<String>,
    /// What it asks for, in a line.
    title: Option<String>,
    /// Its answer key.
    key: KeySource,
    /// The thresholds of the checks.
    pub(crate) limits: Limits,
    /// The parts that the assembly is made of.
    pub(super) parts: Vec<Listed>,
    /// The pairs of labels that may overlap.
    overlaps: Vec<Seat>,
    /// How much each gate counts towards the buildability score.
    pub(super) buildability: Weights,
}

/// The thresholds of the checks.
#[derive(Debug, Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Limits {
    /// Reference parts this near form an interface.
    pub interface_mm: f64,
    /// An interface is held while its distance changes by at most this.
    pub gap_mm: f64,
    /// A part farther than this from its place is misplaced.
    pub position_mm: f64,
    /// A part turned by more than this is misrotated.
    pub angle_deg: f64,
    /// Overlaps up to this volume count as none.
    pub overlap_mm3: f64,
    /// Gaps up to this link parts.
    pub floating_mm: f64,
    /// Surfaces this near are the same, in finding shapes and their symmetries.
    pub shape_mm: f64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            interface_mm: 5.0,
            gap_mm: 0.5,
            position_mm: 5.0,
            angle_deg: 5.0,
            overlap_mm3: 1.0,
            floating_mm: 5.0,
            shape_mm: 0.1,
        }
    }
}

/// One line of a parts list.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Listed {
    /// What to call it. Several lines may share a label.
    pub label: String,
    /// How many there are.
    pub count: usize,
    /// The sides of its box along its own axes, in any order.
    pub size_mm: [f64; 3],
    /// Its volume, which tells it from another part of the same size.
    pub volume_mm3: Option<f64>,
    /// What a builder may make in its place.
    #[serde(default)]
    pub stock: Vec<Stock>,
    /// The turns that do it no harm, beyond its own symmetries.
    #[serde(default)]
    harmless: Vec<Harmless>,
}

/// A way to make a prismatic part.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Stock {
    /// The same section at another length.
    Cut,
    /// Any bar of the same outer section.
    Bar,
}

/// A turn that does not count.
#[derive(Debug, Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum Harmless {
    /// Any turn about the axis of its round faces.
    Spin,
    /// A half turn about any of its own axes.
    Flip,
    /// Any turn at all.
    Any,
}

/// Two labels whose parts may overlap.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct Seat {
    /// The labels, in either order.
    between: [String; 2],
    /// The most that one pair may overlap.
    up_to_mm3: f64,
}

/// The weights of the three gates.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Weights {
    /// Of the `inventory` check.
    pub inventory: f64,
    /// Of the `interference` check.
    pub interference: f64,
    /// Of the `floating` check.
    pub floating: f64,
}

impl Default for Weights {
    fn default() -> Self {
        Self { inventory: 1.0, interference: 1.0, floating: 1.0 }
    }
}

impl Listed {
    pub fn sorted_size(&self) -> [f64; 3] {
        let mut sides = self.size_mm;
        sides.sort_by(f64::total_cmp);
        sides
    }

    pub fn describes(&self, shape: &Shape) -> bool {
        let same_size = self
            .sorted_size()
            .iter()
            .zip(shape.sorted_size())
            .all(|(listed, own)| (listed - own).abs() <= SAME_SIDE_MM);
        same_size
            && shape.faults().is_empty()
            && self.volume_mm3.is_none_or(|volume| (shape.mass.volume - volume).abs() <= SAME_VOLUME * volume)
    }
}

impl AssemblyTask {
    pub(crate) fn read(task: Option<&Task>) -> Result<Self, Error> {
        let Some(task) = task else { return Ok(Self::default()) };
        let rules: Self = task.rules()?;
        let (limits, weights) = (&rules.limits, &rules.buildability);
        let positive = [
            limits.interface_mm,
            limits.position_mm,
            limits.angle_deg,
            limits.floating_mm,
            limits.shape_mm,
            weights.inventory + weights.interference + weights.floating,
        ];
        let sizes = rules.parts.iter().flat_map(|part| part.size_mm.into_iter().chain(part.volume_mm3));
        let others = [limits.gap_mm, limits.overlap_mm3, weights.inventory, weights.interference, weights.floating]
            .into_iter()
            .chain(rules.overlaps.iter().map(|seat| seat.up_to_mm3));
        if !positive.into_iter().chain(sizes).all(|value| value > 0.0 && value < 1e15)
            || !others.into_iter().all(|value| (0.0..1e15).contains(&value))
        {
            return Err(task.error("a limit, size or weight is negative, zero or not a number"));
        }
        if rules.parts.iter().any(|part| part.count > crate::assembly::cad::MAX_PLACEMENTS) {
            return Err(task.error("a part's count is above the limit on placed solids"));
        }
        let is_listed = |label: &&String| rules.parts.iter().any(|part| part.label == **label);
        match rules.overlaps.iter().flat_map(|seat| &seat.between).find(|label| !is_listed(label)) {
            Some(label) => Err(task.error(format!("`overlaps` names `{label}`, which is not in `parts`"))),
            None => Ok(rules),
        }
    }

    /// The line of the parts list that describes a shape.
    pub(crate) fn listing(&self, shape: &Shape) -> Option<&Listed> {
        self.parts.iter().find(|listed| listed.describes(shape))
    }

    /// How much parts with these labels may overlap.
    pub(super) fn seat(&self, labels: [&str; 2]) -> Option<f64> {
        let fits = |seat: &&Seat| seat.between == labels || seat.between == [labels[1], labels[0]];
        self.overlaps.iter().find(fits).map(|seat| seat.up_to_mm3)
    }
}

impl Latitude for AssemblyTask {
    fn may_substitute(&self, shape: &Shape) -> bool {
        self.listing(shape).is_some_and(|listed| listed.stock.contains(&Stock::Bar))
    }

    fn add_harmless_turns(&self, shape: &Shape, symmetry: &mut Symmetry) {
        for harmless in self.listing(shape).into_iter().flat_map(|listed| &listed.harmless) {
            match harmless {
                Harmless::Any => symmetry.freedom = Freedom::All,
                Harmless::Spin if symmetry.freedom == Freedom::None => {
                    let roundest = shape
                        .directions
                        .iter()
                        .filter(|direction| direction.round_area > 0.0)
                        .max_by(|a, b| a.round_area.total_cmp(&b.round_area));
                    symmetry.freedom =
                        Freedom::About(roundest.map_or(Vec3::ith(shape.size.imax(), 1.0), |direction| direction.along));
                }
                Harmless::Spin => {}
                Harmless::Flip => {
                    let half_turn = |axis: Vec3| -> Mat3 { Rigid::turn(&axis, std::f64::consts::PI).rotation };
                    [Vec3::z(), perpendicular(&Vec3::z())].into_iter().for_each(|axis| symmetry.allow(half_turn(axis)));
                }
            }
        }
    }
}
