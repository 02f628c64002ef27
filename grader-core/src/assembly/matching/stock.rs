//! Prisms: rails, bars and belts, which can be cut to another length or stood in for by a plain bar.

use super::congruence::SAME_MEASURE;
use super::identity::Kinds;
use crate::assembly::model::Shape;
use crate::geometry::{Mat3, Rigid, Vec3};

/// Two sides of a section agree to this many millimetres. Parts lists round them to a tenth.
pub(crate) const SAME_SIDE_MM: f64 = 0.15;

/// A shape seen as one section drawn along one of its own axes.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Prism {
    axis: usize,
    pub length: f64,
    /// The sides of the section's box, least first.
    pub outline: [f64; 2],
    pub section_area: f64,
    perimeter: f64,
}

impl Prism {
    /// Each way in which a shape is a prism, longest first. A box is one along all three axes.
    pub fn all(shape: &Shape) -> Vec<Self> {
        let is_prism = |&axis: &usize| {
            let end = |corner: &Vec3| shape.size[axis] / 2.0 - corner[axis].abs() < 1e-3;
            shape.body().mesh().iter().all(|triangle| {
                let normal = triangle.scaled_normal();
                normal[axis].abs() <= 0.02 * normal.norm() + 1e-9
                    || triangle.0.iter().all(end) && triangle.bounds().extents()[axis] < 2e-3
            })
        };
        let prism = |axis: usize| {
            let (length, [a, b]) = (shape.size[axis], [1, 2].map(|step| shape.size[(axis + step) % 3]));
            let section_area = shape.mass.volume / length;
            Self {
                axis,
                length,
                outline: [a.min(b), a.max(b)],
                section_area,
                perimeter: (shape.mass.area - 2.0 * section_area) / length,
            }
        };
        let mut prisms: Vec<Self> = (0..3).filter(|_| shape.faults().is_empty()).filter(is_prism).map(prism).collect();
        prisms.sort_by(|a, b| b.length.total_cmp(&a.length));
        prisms
    }

    pub fn has_outline(&self, outline: [f64; 2]) -> bool {
        (0..2).all(|side| (self.outline[side] - outline[side]).abs() <= SAME_SIDE_MM)
    }

    /// The turn that takes this prism's length, then the longer side of its section, to Z and X.
    fn upright(&self, shape: &Shape) -> Mat3 {
        let [a, b] = [1, 2].map(|step| (self.axis + step) % 3);
        let wide = if shape.size[a] >= shape.size[b] { a } else { b };
        Rigid::frame(Vec3::zeros(), Vec3::ith(self.axis, 1.0), Vec3::ith(wide, 1.0)).rotation.transpose()
    }
}

/// How a submitted part differs from the one that it stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Change {
    /// The same section at another length.
    Resized,
    /// A bar of the same outer section.
    Substituted,
}

/// One kind standing for another.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Variant {
    pub change: Change,
    /// From the wanted kind's frame to the submitted kind's.
    pub motion: Rigid,
    /// The submitted length, then the wanted one.
    pub lengths: [f64; 2],
}

/// Whether a piece of this length can pass for one of the wanted length. A slice of a rail is no rail.
pub(crate) fn is_usable_length([own, wanted]: [f64; 2]) -> bool {
    (0.5..=2.0).contains(&(own / wanted))
}

impl Variant {
    /// How `submitted` could stand for `wanted`. Each is a kind with its prisms.
    pub fn between(
        kinds: &Kinds,
        submitted: (usize, &[Prism]),
        wanted: (usize, &[Prism]),
        may_substitute: bool,
    ) -> Option<Self> {
        let alike = |a: f64, b: f64| (a - b).abs() <= SAME_MEASURE * a.max(b);
        let [own_shape, their_shape] = [submitted.0, wanted.0].map(|kind| &kinds.shapes[kind]);
        let mut pairs = submitted.1.iter().flat_map(|own| wanted.1.iter().map(move |theirs| (own, theirs)));
        let resized = pairs.find_map(|(own, theirs)| {
            (alike(own.section_area, theirs.section_area) && alike(own.perimeter, theirs.perimeter)).then_some(())?;
            let stretched =
                kinds.form(wanted.0).stretched(theirs.axis, own.length / theirs.length, own_shape.mass.area);
            let motion = stretched.motion_onto(kinds.form(submitted.0))?;
            Some(Self { change: Change::Resized, motion, lengths: [own.length, theirs.length] })
        });
        resized.or_else(|| {
            let theirs = wanted.1.first().filter(|_| may_substitute)?;
            let own = submitted.1.iter().find(|own| own.has_outline(theirs.outline))?;
            let motion =
                Rigid { rotation: own.upright(own_shape).transpose() * theirs.upright(their_shape), ..Rigid::IDENTITY };
            Some(Self { change: Change::Substituted, motion, lengths: [own.length, theirs.length] })
        })
    }

    /// How far from the wanted part it is, in millimetres of length. A true section beats a bar.
    pub fn misfit(&self) -> f64 {
        (self.lengths[0] - self.lengths[1]).abs() + if self.change == Change::Substituted { 1.0 } else { 0.0 }
    }
}
