//! What is known while a scene's tree is walked: where a node sits, and the house so far.

use rustc_hash::FxHashMap;

use super::fields::Fields;
use super::levels::Level;
use super::stairwells::Stairwell;
use super::tree::Tree;
use crate::geometry::{Rigid, Vec2, Vec3};
use crate::house::model::{House, Mount};
use crate::house::plan::{Block, flat};

/// What a node takes from its parent.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub frame: Rigid,
    pub level: usize,
    pub lift: f64,
    pub on: On,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum On {
    /// Something that can hold an item.
    Mount(Mount),
    /// A `roof`, which holds segments.
    RoofGroup,
    /// A `stair`, whose segments are read with it.
    Stair,
    /// Something that draws no children.
    Nothing,
}

pub(super) const FLOOR: On = On::Mount(Mount::Floor);

pub(super) struct Placer<'a> {
    pub tree: &'a Tree<'a>,
    pub levels: &'a [Level],
    pub level_of_node: FxHashMap<usize, usize>,
    pub stairwells: Vec<Stairwell>,
    pub treads: usize,
    pub house: House,
}

impl Placer<'_> {
    /// The seat of a node that has `pose` in its parent. On a floor, the slab under its footprint lifts it.
    pub(super) fn stand(&self, node: usize, seat: Seat, pose: Rigid, footprint: Vec2) -> Seat {
        let axis = flat(&pose.axis(0)).try_normalize(1e-9).unwrap_or(Vec2::x());
        let block = Block { centre: flat(&pose.translation), axis, half: footprint / 2.0, heights: [0.0; 2] };
        self.stand_on(node, seat, pose, &[block])
    }

    pub(super) fn stand_on(&self, node: usize, seat: Seat, pose: Rigid, footprints: &[Block]) -> Seat {
        let lift =
            if seat.on == FLOOR { self.levels[seat.level].floors.lift(self.tree, node, footprints) } else { 0.0 };
        Seat { frame: seat.frame.after(&Rigid::shift(Vec3::y() * lift)).after(&pose), lift: seat.lift + lift, ..seat }
    }

    /// The level of a node's own building that one of its fields names.
    pub(super) fn named_level(&self, fields: Fields, key: &str, seat: Seat) -> Option<usize> {
        let level = self.level_of_node.get(&self.tree.find(fields.text(key)?)?).copied();
        level.filter(|level| self.levels[seat.level].building.contains(level))
    }
}
