//! What every lane is imported into: distinct shapes, and the parts that place them.

use std::sync::Arc;

use plumbline_report::house::Storey;

use crate::geometry::{Aabb, Body, Placed, Rigid};

/// Distinct shapes and their placements. Lengths are in millimetres, or an object's own units.
#[derive(Debug, Clone, Default)]
pub struct Scene {
    /// Each shape once, in its own frame.
    pub shapes: Vec<Arc<Body>>,
    /// The placed parts, in the order that findings count them.
    pub parts: Vec<Part>,
    /// A house's storeys, from the bottom up.
    pub storeys: Vec<Storey>,
}

/// One placement of a shape.
#[derive(Debug, Clone)]
pub struct Part {
    /// What to call it.
    pub name: String,
    /// An index into [`Scene::shapes`].
    pub shape: usize,
    /// From the shape's frame to the scene's.
    pub placement: Rigid,
    /// Its colour as authored, in sRGB.
    pub colour: Option<[u8; 3]>,
}

impl Scene {
    /// The geometry of one part.
    pub fn placed(&self, part: usize) -> Placed<'_> {
        let part = &self.parts[part];
        Placed { body: &self.shapes[part.shape], placement: part.placement }
    }

    /// A box round each part, which is loose for a part that is turned off the axes.
    pub fn boxes(&self) -> Vec<Aabb> {
        (0..self.parts.len()).map(|part| self.placed(part).bounds()).collect()
    }

    /// The same scene after a rigid motion.
    pub fn moved(mut self, motion: &Rigid) -> Self {
        for part in &mut self.parts {
            part.placement = motion.after(&part.placement);
        }
        self
    }
}
