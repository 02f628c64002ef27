//! A piece of furniture or a fitting, of which a scene gives only the box.

use crate::geometry::{Rigid, Vec2, Vec3};
use crate::house::plan::{self, Block, flat, raised};

/// Pascal's catalogues round the sides of many boxes up to this grid, in metres.
pub const GRID: f64 = 0.5;
/// What is taller than this, in metres, is a tree or the like, whose box is mostly air near the ground.
const TALLEST_FURNITURE: f64 = 3.0;

/// What an item is a child of, by its index in its own list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mount {
    Floor,
    Wall(usize),
    Ceiling(usize),
    Roof(usize),
    Item(usize),
    /// A shelf, whose boards are not modelled.
    Shelf,
}

#[derive(Debug, Clone)]
pub struct Item {
    pub name: String,
    pub asset: String,
    pub level: usize,
    pub mount: Mount,
    /// Its frame: the origin is its bottom centre, and +Z its front.
    pub pose: Rigid,
    /// Width, height and depth.
    pub size: Vec3,
    /// Whether its box may have been rounded up to the grid.
    pub is_padded: bool,
    /// Whether `size` is known.
    pub sized: bool,
    /// How much of its height is owed to the slab that it stands on.
    pub lift: f64,
    /// Whether it is made to hang on a wall or ceiling.
    pub attached: bool,
    /// Its own yaw as written, if that looks like degrees.
    pub written_degrees: Option<f64>,
    /// How far it would turn, in radians, if it and its carriers had such yaws read as degrees.
    pub degrees_turn: f64,
}

impl Item {
    /// Whether things stand on it and doors swing over it.
    pub fn is_rug(&self) -> bool {
        const RUG_HEIGHT: f64 = 0.1;
        let [bottom, top] = self.block().heights;
        top - bottom <= RUG_HEIGHT + 1e-7
    }

    /// Its bottom centre, with heights counted from the floor that it stands on.
    pub fn place(&self) -> Vec3 {
        self.pose.translation - Vec3::y() * self.lift
    }

    pub fn centre(&self) -> Vec3 {
        self.pose.apply(&(Vec3::y() * self.size.y / 2.0))
    }

    /// The way that it faces, in radians from +Z towards +X.
    pub fn yaw(&self) -> f64 {
        let front = self.pose.axis(2);
        libm::atan2(front.x, front.z)
    }

    /// How far it leans from upright, in radians.
    pub fn tilt(&self) -> f64 {
        libm::acos(self.pose.axis(1).y.clamp(-1.0, 1.0))
    }

    /// The part of its box that its model surely reaches.
    pub fn core(&self) -> Block {
        let block = self.block();
        let padding = |side: f64| match side {
            _ if self.size.y > TALLEST_FURNITURE => side / 3.0,
            _ if self.is_padded => (GRID / 2.0).min(side / 3.0),
            _ => 0.0,
        };
        block.inset(block.half.map(|half| padding(2.0 * half)))
    }

    /// Its box; or, if it leans, the least upright box round that.
    pub fn block(&self) -> Block {
        let axis = flat(&self.pose.axis(0)).try_normalize(1e-9).unwrap_or(Vec2::x());
        let reach = |direction: Vec3| self.pose.rotation.tr_mul(&direction).abs().dot(&self.size) / 2.0;
        let half = Vec2::new(reach(raised(&axis, 0.0)), reach(raised(&plan::across(&axis), 0.0)));
        let (centre, rise) = (self.centre(), reach(Vec3::y()));
        Block { centre: flat(&centre), axis, half, heights: [centre.y - rise, centre.y + rise] }
    }
}
