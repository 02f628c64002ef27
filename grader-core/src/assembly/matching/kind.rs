//! What matching knows of one kind of reference part.

use std::sync::Arc;

use super::identity::Kinds;
use super::symmetry::{Freedom, Symmetry};
use crate::assembly::model::Shape;
use crate::geometry::Vec3;

/// What a task lets a builder do with one kind of reference part.
pub(crate) trait Latitude: Sync {
    /// Whether a plain bar may be taken for it.
    fn may_substitute(&self, shape: &Shape) -> bool;
    /// Whether its angle counts even if it is a fastener.
    fn is_clocked(&self, shape: &Shape) -> bool;
    /// Adds the turns that do it no harm.
    fn add_harmless_turns(&self, shape: &Shape, symmetry: &mut Symmetry);
}

/// A wanted shape, with the turns that do not count.
#[derive(Debug, Clone)]
pub(crate) struct Kind {
    pub shape: Arc<Shape>,
    /// The middle of its box, or the nearest point that no symmetry moves.
    pub centre: Vec3,
    /// The turns that lay it on itself.
    pub congruent: Symmetry,
    /// Those, the spin of a fastener, and the turns that the task calls harmless.
    pub symmetry: Symmetry,
}

impl Kind {
    pub fn new(kinds: &Kinds, id: usize, latitude: &dyn Latitude) -> Self {
        let shape = kinds.shapes[id].clone();
        if !shape.faults().is_empty() {
            return Self { shape, centre: Vec3::zeros(), congruent: Symmetry::none(), symmetry: Symmetry::none() };
        }
        let congruent = kinds.symmetry(id);
        let (mut centre, mut symmetry) = (congruent.fixed_point(Vec3::zeros(), shape.mass.centroid), congruent.clone());
        if congruent.freedom == Freedom::None
            && !latitude.is_clocked(&shape)
            && let Some(fastener) = shape.fastener()
        {
            centre = fastener.frame.translation;
            symmetry.spin_about(fastener.frame.axis(2), fastener.is_reversible(kinds.form(id).tolerance));
        }
        latitude.add_harmless_turns(&shape, &mut symmetry);
        Self { shape, centre, congruent, symmetry }
    }

    /// No point of it is farther than this from its centre.
    pub fn radius(&self) -> f64 {
        self.shape.size.norm() / 2.0 + self.centre.norm()
    }
}
