//! Sorts shapes into kinds: those that a rigid motion lays on one another. A mirror image is another kind.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::congruence::{Form, SAME_MEASURE};
use super::symmetry::Symmetry;
use crate::assembly::model::{Shape, Solid};
use crate::geometry::{Rigid, Vec3};

/// A shape is compared with at most this many kinds, those of the nearest moments. A copy has the very nearest.
const MAX_COMPARISONS: usize = 12;

/// The kinds of a library's shapes. A kind is known by the id of its first shape.
pub(crate) struct Kinds<'a> {
    pub shapes: &'a [Arc<Shape>],
    /// For each shape: its kind, and the motion from the kind's frame to its own.
    members: Vec<(usize, Rigid)>,
    forms: Vec<OnceLock<Form>>,
    tolerance: f64,
}

impl<'a> Kinds<'a> {
    /// Surfaces within `tolerance` are the same. A shape that is not all there is a kind of its own.
    pub fn new(shapes: &'a [Arc<Shape>], tolerance: f64) -> Self {
        let mut kinds =
            Self { shapes, members: Vec::new(), forms: shapes.iter().map(|_| OnceLock::new()).collect(), tolerance };
        // Positive doubles sort as their bits do.
        let mut by_volume: BTreeMap<(u64, usize), Vec3> = BTreeMap::new();
        for shape in shapes {
            let (volume, radii) = (shape.mass.volume, shape.mass.principal_axes().0);
            let mut member = None;
            if shape.faults().is_empty() {
                let [low, high] =
                    [1.0 - SAME_MEASURE, 1.0 + 2.0 * SAME_MEASURE].map(|factor| ((volume * factor).to_bits(), 0));
                let reach = kinds.tolerance * shape.chord_error() / crate::assembly::brep::CHORD_ERROR_MM;
                let misfit = |(&(_, kind), other): (&(u64, usize), &Vec3)| {
                    let radii_apart = (other - radii).amax();
                    (radii_apart <= reach)
                        .then(|| (radii_apart + (shapes[kind].mass.volume / volume - 1.0).abs() * radii.z, kind))
                };
                let mut alike: Vec<(f64, usize)> = by_volume.range(low..high).filter_map(misfit).collect();
                alike.sort_by(|a, b| a.0.total_cmp(&b.0));
                member = alike
                    .into_iter()
                    .take(MAX_COMPARISONS)
                    .find_map(|(_, kind)| Some((kind, kinds.form(kind).motion_onto(kinds.form(shape.id))?)));
                if member.is_none() {
                    by_volume.insert((volume.to_bits(), shape.id), radii);
                }
            }
            kinds.members.push(member.unwrap_or((shape.id, Rigid::IDENTITY)));
        }
        kinds
    }

    pub(super) fn form(&self, shape: usize) -> &Form {
        self.forms[shape].get_or_init(|| Form::of(&self.shapes[shape], self.tolerance))
    }

    pub fn of(&self, solid: &Solid) -> usize {
        self.members[solid.shape.id].0
    }

    /// From the frame of a solid's kind to its file's.
    pub fn pose(&self, solid: &Solid) -> Rigid {
        solid.placement.after(&self.members[solid.shape.id].1)
    }

    /// A kind's symmetries, and its centre: the middle of its box, or the nearest point that no symmetry moves.
    pub fn symmetry(&self, kind: usize) -> (Symmetry, Vec3) {
        let shape = &self.shapes[kind];
        if !shape.faults().is_empty() {
            return (Symmetry::none(), Vec3::zeros());
        }
        let symmetry = Symmetry::of(self.form(kind));
        let centre = symmetry.fixed_point(Vec3::zeros(), shape.mass.centroid);
        (symmetry, centre)
    }
}
