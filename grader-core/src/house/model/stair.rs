//! A stair, as its treads. Railings are not modelled.

use crate::geometry::{Aabb, Rigid, Vec2, Vec3};
use crate::house::plan::{Block, Segment, encloses, raised};

#[derive(Debug, Clone)]
pub struct Stair {
    pub name: String,
    pub level: usize,
    /// From the bottom up, landings included. There is at least one.
    pub treads: Vec<Tread>,
    /// The height of its foot.
    pub base: f64,
    /// How much of `base` is owed to the slab that it stands on.
    pub lift: f64,
    /// The length of the walk up its middle, in plan.
    pub length: f64,
    /// The rise of its steepest flight over its run.
    pub gradient: f64,
}

/// A step, with what is under it.
#[derive(Debug, Clone, Copy)]
pub struct Tread {
    /// The edge that one steps on over, going up.
    pub front: Segment,
    /// The edge that one steps off over, drawn the same way.
    pub back: Segment,
    pub bottom: f64,
    pub top: f64,
}

impl Stair {
    pub fn first(&self) -> &Tread {
        &self.treads[0]
    }

    pub fn last(&self) -> &Tread {
        &self.treads[self.treads.len() - 1]
    }

    pub fn foot(&self) -> Vec3 {
        raised(&self.first().front.middle(), self.base)
    }

    pub fn head(&self) -> Vec3 {
        raised(&self.last().back.middle(), self.last().top)
    }

    pub fn centre(&self) -> Vec3 {
        self.treads[self.treads.len() / 2].centre()
    }

    /// The width of its narrowest tread.
    pub fn width(&self) -> f64 {
        self.treads.iter().map(|tread| tread.front.length()).fold(f64::INFINITY, f64::min)
    }

    /// Turns it about the vertical and moves it.
    pub fn shift(&mut self, motion: &Rigid) {
        let rise = motion.translation.y;
        self.base += rise;
        for Tread { front, back, bottom, top } in &mut self.treads {
            (*front, *back) = (front.moved(motion), back.moved(motion));
            *bottom += rise;
            *top += rise;
        }
    }
}

impl Tread {
    pub fn corners(&self) -> [Vec2; 4] {
        [self.front.from, self.front.to, self.back.to, self.back.from]
    }

    /// The line across it, half way from its front to its back.
    pub fn midline(&self) -> Segment {
        Segment { from: (self.front.from + self.back.from) / 2.0, to: (self.front.to + self.back.to) / 2.0 }
    }

    /// The middle of its top.
    pub fn centre(&self) -> Vec3 {
        raised(&self.midline().middle(), self.top)
    }

    /// Three points across it where feet fall. A stair that is snapped to a wall's centreline has its edge in the wall.
    pub fn footfalls(&self) -> [Vec2; 3] {
        let Segment { from, to } = self.midline();
        [0.25, 0.5, 0.75].map(|share| from.lerp(&to, share))
    }

    /// The box that fits it best. That is exact for a straight stair.
    pub fn block(&self) -> Block {
        self.midline().block((self.back.middle() - self.front.middle()).norm(), [self.bottom, self.top])
    }

    pub fn covers(&self, point: &Vec2) -> bool {
        encloses(&self.corners(), point)
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::around(self.corners().iter().flat_map(|corner| [raised(corner, self.bottom), raised(corner, self.top)]))
    }
}
