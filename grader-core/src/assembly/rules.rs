//! What a task file says about an assembly.

use serde::Deserialize;

use crate::assembly::limits::{FINEST_SHAPE_MM, TaskLimits};
use crate::assembly::matching::kind::Latitude;
use crate::assembly::matching::stock::SAME_SIDE_MM;
use crate::assembly::matching::symmetry::{Freedom, Symmetry};
use crate::assembly::model::Shape;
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
    pub(super) limits: TaskLimits,
    /// The parts that the assembly is made of.
    pub(super) parts: Vec<Listed>,
    /// The pairs of labels that may overlap.
    overlaps: Vec<Seat>,
    /// The sides of a box that the whole has to fit in, in any order.
    pub(super) envelope_mm: Option<[f64; 3]>,
    /// The labels that have to touch.
    pub(super) contacts: Vec<Contact>,
    /// The labels that have to stay apart.
    pub(super) clearances: Vec<Clearance>,
    /// How much each gate counts towards the buildability score.
    pub(super) buildability: Weights,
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
    /// Whether its angle about its own axis counts, though it has the shape of a screw or nut.
    #[serde(default)]
    clocked: bool,
    /// Whether it may float, when there is no reference to say so.
    #[serde(default)]
    pub loose: bool,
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
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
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

/// Parts of one label that have to touch parts of another.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Contact {
    /// The label of the parts that each have to touch.
    pub each: String,
    /// The label of the parts that they touch.
    pub touches: String,
    /// How many of those each has to touch.
    #[serde(default = "one")]
    pub at_least: usize,
}

fn one() -> usize {
    1
}

/// Two labels whose parts have to stay apart.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Clearance {
    /// The labels, in either order.
    pub between: [String; 2],
    /// The least distance between the surfaces of any one pair.
    pub at_least_mm: f64,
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

    /// How far a shape is from this line, in shares of what is allowed. `None` if the line does not describe it.
    pub fn misfit(&self, shape: &Shape) -> Option<f64> {
        /// A line with no volume comes after one whose volume is nearer than this share of what is allowed.
        const UNSTATED: f64 = 0.5;
        let (faceting, sides) = (shape.faceting(), self.sorted_size().into_iter().zip(shape.sorted_size()));
        let size =
            sides.map(|(listed, own)| (listed - own).abs()).fold(0.0, f64::max) / (SAME_SIDE_MM + 2.0 * faceting.sag);
        let off = |volume: f64| (shape.mass.volume - volume).abs() / (SAME_VOLUME * volume + faceting.volume);
        let volume = self.volume_mm3.map_or(UNSTATED, off);
        (size <= 1.0 && volume <= 1.0 && shape.faults().is_empty()).then_some(size + volume)
    }

    /// Whether no measure tells two lines apart, as with a left and a right hand.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        /// Volumes of one shape, each rounded, agree to this share.
        const ROUNDED: f64 = 1e-3;
        let volumes = self.volume_mm3.zip(other.volume_mm3);
        self.sorted_size() == other.sorted_size() && volumes.is_none_or(|(a, b)| (a - b).abs() <= ROUNDED * a)
    }
}

impl AssemblyTask {
    pub(crate) fn read(task: Option<&Task>) -> Result<Self, Error> {
        let Some(task) = task else { return Ok(Self::default()) };
        let rules: Self = task.rules()?;
        rules.flaw().map_or(Ok(rules), |flaw| Err(task.error(flaw)))
    }

    /// Why these rules cannot be applied.
    fn flaw(&self) -> Option<String> {
        let (limits, weights) = (&self.limits, &self.buildability);
        let lengths = [limits.interface_mm, limits.position_mm, limits.angle_deg, limits.floating_mm, limits.shape_mm];
        let sizes = self.parts.iter().flat_map(|part| part.size_mm.into_iter().chain(part.volume_mm3));
        let mut positive = (lengths.into_iter().flatten().chain(sizes))
            .chain(self.envelope_mm.into_iter().flatten())
            .chain(self.clearances.iter().map(|clearance| clearance.at_least_mm))
            .chain(self.contacts.iter().map(|contact| contact.at_least as f64))
            .chain([weights.inventory + weights.interference + weights.floating]);
        let mut others = ([limits.gap_mm, limits.overlap_mm3].into_iter().flatten())
            .chain([weights.inventory, weights.interference, weights.floating])
            .chain(self.overlaps.iter().map(|seat| seat.up_to_mm3));
        if !positive.all(|value| value > 0.0 && value < 1e15) || !others.all(|value| (0.0..1e15).contains(&value)) {
            return Some("a limit, size or weight is negative, zero or not a number".to_owned());
        } else if limits.shape_mm.is_some_and(|limit| limit < FINEST_SHAPE_MM) {
            return Some(format!(
                "`shape_mm` is finer than the meshes that shapes are compared on: the least is {FINEST_SHAPE_MM}"
            ));
        } else if self.parts.iter().any(|part| part.count > crate::assembly::cad::MAX_PLACEMENTS) {
            return Some("a part's count is above the limit on placed solids".to_owned());
        }
        let mut named = (self.overlaps.iter().map(|it| ("overlaps", it.between.each_ref())))
            .chain(self.contacts.iter().map(|it| ("contacts", [&it.each, &it.touches])))
            .chain(self.clearances.iter().map(|it| ("clearances", it.between.each_ref())))
            .flat_map(|(key, labels)| labels.map(|label| (key, label)));
        let (key, label) = named.find(|(_, label)| self.parts.iter().all(|part| part.label != **label))?;
        Some(format!("`{key}` names `{label}`, which is not in `parts`"))
    }

    /// The line of the parts list that describes a shape best.
    pub(crate) fn listing(&self, shape: &Shape) -> Option<&Listed> {
        let fits = self.parts.iter().filter_map(|listed| Some((listed.misfit(shape)?, listed)));
        fits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, listed)| listed)
    }

    /// The lines that no measure tells from this one, itself included.
    pub(super) fn twins<'a>(&'a self, line: &'a Listed) -> impl Iterator<Item = &'a Listed> {
        self.parts.iter().filter(|other| other.is_twin_of(line))
    }

    /// How much parts of these lines may overlap.
    pub(super) fn seat(&self, lines: [&Listed; 2]) -> Option<f64> {
        let [a, b] = lines.map(|line| Vec::from_iter(self.twins(line).map(|twin| &twin.label)));
        let fits = |Seat { between: [first, second], .. }: &&Seat| {
            a.contains(&first) && b.contains(&second) || a.contains(&second) && b.contains(&first)
        };
        self.overlaps.iter().filter(fits).map(|seat| seat.up_to_mm3).reduce(f64::max)
    }
}

impl Latitude for AssemblyTask {
    fn may_substitute(&self, shape: &Shape) -> bool {
        self.listing(shape).is_some_and(|listed| listed.stock.contains(&Stock::Bar))
    }

    fn is_clocked(&self, shape: &Shape) -> bool {
        self.listing(shape).is_some_and(|listed| listed.clocked)
    }

    fn add_harmless_turns(&self, shape: &Shape, symmetry: &mut Symmetry) {
        let harmless = self.listing(shape).map_or(&[][..], |listed| &listed.harmless);
        if harmless.contains(&Harmless::Flip) {
            symmetry.allow_flips();
        }
        if harmless.contains(&Harmless::Any) {
            symmetry.freedom = Freedom::All;
        } else if harmless.contains(&Harmless::Spin) && symmetry.freedom == Freedom::None {
            symmetry.spin_about(shape.spin_axis(), false);
        }
    }
}
