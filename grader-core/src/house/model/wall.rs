//! A wall.

use crate::geometry::Vec3;
use crate::house::limits::LEAST_DEPTH;
use crate::house::plan::{Block, Segment, raised};

#[derive(Debug, Clone)]
pub struct Wall {
    pub name: String,
    pub level: usize,
    /// From one end of its centreline to the other.
    pub chord: Segment,
    /// Its centreline: the chord, or an arc in short pieces.
    pub pieces: Vec<Segment>,
    /// The height of its level.
    pub floor: f64,
    /// The height of its foot.
    pub base: f64,
    /// How much of `base` is owed to the slab that it stands on.
    pub lift: f64,
    pub thickness: f64,
    pub height: f64,
    /// Whether it states no height, and so reaches the top of its level.
    pub follows_level: bool,
    /// Whether its thickness and its height are known. A layout may leave them open.
    pub stated: [bool; 2],
}

impl Wall {
    /// How far its foot is above what it stands on.
    pub fn offset(&self) -> f64 {
        self.base - self.lift - self.floor
    }

    pub fn top(&self) -> f64 {
        self.base + self.height
    }

    /// How near the centreline of a wall beside it must be for one of the two to lie in the other's body.
    pub fn doubling_distance(&self, other: &Self) -> f64 {
        (self.thickness.max(other.thickness) / 2.0 - LEAST_DEPTH).max(LEAST_DEPTH)
    }

    pub fn length(&self) -> f64 {
        self.pieces.iter().map(Segment::length).sum()
    }

    pub fn centre(&self) -> Vec3 {
        let count = self.pieces.len();
        raised(&((self.pieces[count / 2].from + self.pieces[(count - 1) / 2].to) / 2.0), self.base + self.height / 2.0)
    }

    /// The body round one piece of its centreline.
    pub fn block(&self, piece: &Segment) -> Block {
        piece.block(self.thickness, [self.base, self.top()])
    }
}
