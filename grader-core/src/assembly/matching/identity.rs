//! Sorts shapes into kinds: those that a rigid motion lays on one another. A mirror image is another kind.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::congruence::{Form, SAME_MEASURE, scaled_tolerance};
use super::symmetry::Symmetry;
use crate::assembly::model::{Shape, Solid, exact};
use crate::geometry::{Rigid, Vec3};
use crate::{budget, threads};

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
    ///
    /// The first `wanted` shapes are the reference's. A later one may be one of those with its thread drawn otherwise.
    pub fn new(shapes: &'a [Arc<Shape>], wanted: usize, tolerance: f64) -> Self {
        let mut kinds =
            Self { shapes, members: Vec::new(), forms: shapes.iter().map(|_| OnceLock::new()).collect(), tolerance };
        let sound = || shapes.iter().filter(|shape| shape.faults().is_empty());
        let faceted = sound().map(|shape| shape.faceting().volume / shape.mass.volume).fold(0.0, f64::max);
        let share = (SAME_MEASURE + 2.0 * faceted).min(0.5);
        // Positive doubles sort as their bits do.
        let mut by_volume: BTreeMap<(u64, usize), Vec3> = BTreeMap::new();
        for shape in shapes {
            let (volume, radii) = (shape.mass.volume, shape.mass.principal_axes().0);
            let mut member = None;
            if shape.faults().is_empty() {
                let [low, high] = [1.0 - share, 1.0 + 2.0 * share].map(|factor| ((volume * factor).to_bits(), 0));
                let reach = scaled_tolerance(shape, tolerance) + shape.faceting().sag;
                let misfit = |(&(_, kind), other): (&(u64, usize), &Vec3)| {
                    let radii_apart = (other - radii).amax();
                    (radii_apart <= reach + shapes[kind].faceting().sag)
                        .then(|| (radii_apart + (shapes[kind].mass.volume / volume - 1.0).abs() * radii.z, kind))
                };
                let mut alike: Vec<(f64, usize)> =
                    by_volume.range(low..high).take_while(|_| budget::spend(1, 2)).filter_map(misfit).collect();
                // A wanted kind comes before a stranger, or copies of a near miss would all follow the first.
                alike.sort_by(|a, b| (a.1 >= wanted).cmp(&(b.1 >= wanted)).then(a.0.total_cmp(&b.0)));
                let mut nearest = alike.into_iter().take(MAX_COMPARISONS);
                member = nearest
                    .find_map(|(_, kind)| Some((kind, kinds.form(kind).motion_onto(kinds.form(shape.id))?)))
                    .or_else(|| kinds.rethreaded(shape, if shape.id < wanted { 0 } else { wanted }));
                if member.is_none() {
                    by_volume.insert((volume.to_bits(), shape.id), radii);
                }
            }
            kinds.members.push(member.unwrap_or((shape.id, Rigid::IDENTITY)));
        }
        kinds
    }

    /// The kind, among the first `wanted` shapes, that this one is with its thread modelled or left plain.
    fn rethreaded(&self, shape: &Shape, wanted: usize) -> Option<(usize, Rigid)> {
        let is_kind = |kind: &&Arc<Shape>| self.members[kind.id].0 == kind.id && kind.faults().is_empty();
        let is_near = |kind: &&Arc<Shape>| (0.6..1.0 / 0.6).contains(&(kind.mass.volume / shape.mass.volume));
        self.shapes[..wanted].iter().take_while(|_| budget::spend(1, 2)).filter(is_kind).filter(is_near).find_map(
            |kind| {
                let tolerance = self.tolerance + shape.faceting().sag + kind.faceting().sag;
                Some((kind.id, kind.profile()?.motion_onto(shape.profile()?, tolerance)?))
            },
        )
    }

    pub(super) fn form(&self, shape: usize) -> &Form {
        threads::remember(&self.forms[shape], || Form::of(&self.shapes[shape], self.tolerance))
    }

    /// The turns that lay a shape on itself. Those that a rough mesh suggests stand if the exact surfaces bear them out.
    pub(super) fn symmetry(&self, id: usize) -> Symmetry {
        let shape = &self.shapes[id];
        let from_rough = |form: Form| {
            let (found, tolerance) = (Symmetry::of(&form), scaled_tolerance(shape, self.tolerance));
            let holds = |turn| exact::is_kept_by(shape, &form.about_centroids(&form, &turn), tolerance);
            let is_borne_out = found.examples().all(holds);
            is_borne_out.then_some(found)
        };
        let rough = (shape.roughness() > 0.0).then(|| Form::rough(shape, self.tolerance));
        rough.and_then(from_rough).unwrap_or_else(|| Symmetry::of(self.form(id)))
    }

    pub fn of(&self, solid: &Solid) -> usize {
        self.members[solid.shape.id].0
    }

    /// From the frame of a solid's kind to its file's.
    pub fn pose(&self, solid: &Solid) -> Rigid {
        solid.placement.after(&self.members[solid.shape.id].1)
    }
}
