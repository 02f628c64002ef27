//! A column, as its shaft. Its base and capital are ornament.

use crate::geometry::{Rigid, Vec2, Vec3};
use crate::house::plan::{Block, flat};

#[derive(Debug, Clone)]
pub struct Column {
    pub name: String,
    pub level: usize,
    /// Its frame: the origin is its bottom centre.
    pub pose: Rigid,
    /// Width, height and depth.
    pub size: Vec3,
    pub is_round: bool,
    /// How much of its height is owed to the slab that it stands on.
    pub lift: f64,
}

impl Column {
    /// Its bottom centre, with heights counted from the floor that it stands on.
    pub fn place(&self) -> Vec3 {
        self.pose.translation - Vec3::y() * self.lift
    }

    pub fn centre(&self) -> Vec3 {
        self.pose.translation + Vec3::y() * self.size.y / 2.0
    }

    pub fn block(&self) -> Block {
        let (foot, axis) = (self.pose.translation, flat(&self.pose.axis(0)));
        Block { centre: flat(&foot), axis, half: flat(&self.size) / 2.0, heights: [foot.y, foot.y + self.size.y] }
    }

    /// Its width along a unit vector.
    pub fn width_along(&self, direction: &Vec2) -> f64 {
        if self.is_round { self.size.x } else { 2.0 * self.block().reach(direction) }
    }
}
