//! A search tree over the straight pieces of a house's walls.

use crate::geometry::{Aabb, Bvh, Vec2, near_pairs};
use crate::house::model::{House, Wall};
use crate::house::plan::{Segment, all_meeting, raised, visit_near};

/// A wall's end is joined to another wall if it is at most this far from its body, in metres.
pub(super) const JOINT_GAP: f64 = 0.05;
/// Levels are filed this far apart, so that a search stays on one.
const LEVEL_SPACING: f64 = 1e10;

pub(super) struct Piece {
    pub wall: usize,
    pub segment: Segment,
    /// How far along its wall it starts.
    pub start: f64,
}

pub(super) struct Pieces<'a> {
    pub walls: &'a [Wall],
    pub all: Vec<Piece>,
    boxes: Vec<Aabb>,
    tree: Bvh,
}

impl<'a> Pieces<'a> {
    fn new(house: &'a House, bounds: impl Fn(&Wall, &Segment) -> Aabb) -> Self {
        let mut all = Vec::new();
        for (wall, own) in house.walls.iter().enumerate() {
            let mut start = 0.0;
            for &segment in &own.pieces {
                all.push(Piece { wall, segment, start });
                start += segment.length();
            }
        }
        let boxes: Vec<_> = all.iter().map(|piece| bounds(&house.walls[piece.wall], &piece.segment)).collect();
        Self { walls: &house.walls, all, tree: Bvh::new(&boxes), boxes }
    }

    /// Centrelines at the heights of their floors, for comparing two houses.
    pub fn by_floor(house: &'a House) -> Self {
        Self::new(house, |wall, segment| segment.bounds(wall.floor))
    }

    /// Bodies level by level, for checking one house.
    pub fn by_level(house: &'a House) -> Self {
        Self::new(house, level_bounds)
    }

    /// Bodies where they stand, for what passes from one level to another.
    pub fn in_space(house: &'a House) -> Self {
        Self::new(house, |wall, segment| wall.block(segment).bounds())
    }

    /// The pieces of [`in_space`](Self::in_space) whose boxes meet some bounds, in order.
    pub fn within(&self, bounds: &Aabb) -> impl Iterator<Item = &Piece> + use<'_, 'a> {
        all_meeting(&self.tree, &self.boxes, bounds).map(|index| &self.all[index])
    }

    /// The pairs of pieces that may touch.
    pub fn pairs(&self) -> impl Iterator<Item = (&Piece, &Piece)> {
        near_pairs(&self.boxes, JOINT_GAP).map(|(a, b)| (&self.all[a], &self.all[b]))
    }

    /// Visits the pieces of [`by_floor`](Self::by_floor) that may run within `band` of a segment on a floor.
    pub fn beside(&self, segment: &Segment, floor: f64, band: f64, mut visit: impl FnMut(&Piece)) {
        visit_near(&self.tree, &segment.bounds(floor).grown(band), |index| {
            if (self.walls[self.all[index].wall].floor - floor).abs() <= band {
                visit(&self.all[index]);
            }
        });
    }

    /// The pieces of [`by_level`](Self::by_level) that may be within `reach` of a point on a level, in order.
    pub fn around(&self, level: usize, point: &Vec2, reach: f64) -> impl Iterator<Item = &Piece> + use<'_, 'a> {
        let found = self.within(&Aabb::around([raised(point, level_offset(level))]).grown(reach));
        found.filter(move |piece| self.walls[piece.wall].level == level)
    }

    /// The pieces of other walls to which an end of `wall` is joined.
    pub fn joined(&self, wall: usize, end: Vec2) -> impl Iterator<Item = &Piece> {
        let touches =
            move |piece: &&Piece| self.walls[piece.wall].block(&piece.segment).distance(&end) <= JOINT_GAP + 1e-7;
        self.around(self.walls[wall].level, &end, 2.0 * JOINT_GAP)
            .filter(move |piece| piece.wall != wall)
            .filter(touches)
    }
}

/// Bounds round a piece of a wall that meet none on another level.
pub(super) fn level_bounds(wall: &Wall, piece: &Segment) -> Aabb {
    piece.bounds(level_offset(wall.level)).grown(wall.thickness / 2.0)
}

fn level_offset(level: usize) -> f64 {
    level as f64 * LEVEL_SPACING
}
