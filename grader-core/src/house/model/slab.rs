//! A floor slab, or a ceiling, which is one of no thickness.

use crate::geometry::{Aabb, Rigid, Vec2};
use crate::house::plan::{Block, Segment, edges, encloses, moved_point, raised};

/// A point nearer than this to an edge is on it.
const ON_EDGE: f64 = 1e-4;

#[derive(Debug, Clone)]
pub struct Slab {
    pub name: String,
    pub level: usize,
    pub outline: Vec<Vec2>,
    pub holes: Vec<Vec<Vec2>>,
    /// From its underside to its top.
    pub bounds: Aabb,
}

impl Slab {
    pub fn new(name: String, level: usize, outline: Vec<Vec2>, holes: Vec<Vec<Vec2>>, heights: [f64; 2]) -> Self {
        let bounds = Aabb::around(outline.iter().flat_map(|corner| heights.map(|height| raised(corner, height))));
        Self { name, level, outline, holes, bounds }
    }

    pub fn top(&self) -> f64 {
        self.bounds.max.y
    }

    pub fn underside(&self) -> f64 {
        self.bounds.min.y
    }

    pub fn moved(&self, motion: &Rigid) -> Self {
        let ring = |ring: &Vec<Vec2>| ring.iter().map(|corner| moved_point(motion, corner)).collect();
        let heights = [self.underside(), self.top()].map(|height| height + motion.translation.y);
        Self::new(self.name.clone(), self.level, ring(&self.outline), self.holes.iter().map(ring).collect(), heights)
    }

    pub fn edges(&self) -> impl Iterator<Item = Segment> {
        edges(&self.outline).chain(self.holes.iter().flat_map(|hole| edges(hole)))
    }

    /// Whether a point is over it or on its edge.
    pub fn covers(&self, point: &Vec2) -> bool {
        self.reaches(point, ON_EDGE)
    }

    /// Whether a point is in no hole, and is over it or within `margin` of its outline.
    pub fn reaches(&self, point: &Vec2, margin: f64) -> bool {
        (encloses(&self.outline, point) || edges(&self.outline).any(|edge| edge.distance(point) <= margin))
            && !self.has_hole_at(point)
    }

    pub fn has_hole_at(&self, point: &Vec2) -> bool {
        self.holes.iter().any(|hole| encloses(hole, point) && edges(hole).all(|edge| edge.distance(point) > ON_EDGE))
    }

    /// Whether any of a box is over it, in plan.
    pub fn is_under(&self, block: &Block) -> bool {
        let enters = |edge: Segment| block.is_crossed_by(&edge) && self.covers(&edge.nearest(&block.centre));
        self.covers(&block.centre) || self.edges().any(enters)
    }
}
