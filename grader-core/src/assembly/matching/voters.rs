//! The parts that alignment works with, and the places that they could take.

use rustc_hash::FxHashMap;

use super::symmetry::Symmetry;
use crate::geometry::{Aabb, Bvh, Mat3, Vec3};

/// A part, as far as alignment cares.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Piece<'a> {
    /// Parts of one group can take one another's places.
    pub group: usize,
    pub centre: Vec3,
    /// From the group's frame to the file's.
    pub rotation: Mat3,
    pub symmetry: &'a Symmetry,
}

/// The reference's parts of one group.
pub(super) struct Places {
    pub members: Vec<usize>,
    pub tree: Bvh,
}

/// Two sets of parts to align.
pub(crate) struct Aligner<'a> {
    /// Those whose group the reference has.
    pub(super) submitted: Vec<Piece<'a>>,
    pub(super) reference: &'a [Piece<'a>],
    pub(super) places: FxHashMap<usize, Places>,
    /// How far from its place a part is still in it.
    pub(super) reach: f64,
    pub(super) least_cosine: f64,
    /// The most parts that could be in place at once.
    pub possible: usize,
}

impl<'a> Aligner<'a> {
    /// A part is in place within `reach` millimetres, and faces the right way within `degrees`.
    pub fn new(submitted: &[Piece<'a>], reference: &'a [Piece<'a>], reach: f64, degrees: f64) -> Self {
        let mut members: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
        reference.iter().enumerate().for_each(|(index, piece)| members.entry(piece.group).or_default().push(index));
        let submitted: Vec<Piece> =
            submitted.iter().filter(|piece| members.contains_key(&piece.group)).copied().collect();
        let mut room: FxHashMap<usize, usize> =
            members.iter().map(|(&group, members)| (group, members.len())).collect();
        let possible = submitted
            .iter()
            .filter_map(|piece| room.get_mut(&piece.group).filter(|left| **left > 0).map(|left| *left -= 1))
            .count();
        let places = |members: Vec<usize>| Places {
            tree: Bvh::new(&members.iter().map(|&index| Aabb::around([reference[index].centre])).collect::<Vec<_>>()),
            members,
        };
        let places = members.into_iter().map(|(group, members)| (group, places(members))).collect();
        Self { submitted, reference, places, reach, least_cosine: libm::cos(degrees.to_radians()), possible }
    }
}

pub(super) fn middle(pieces: &[Piece]) -> Vec3 {
    pieces.iter().map(|piece| piece.centre).sum::<Vec3>() / pieces.len().max(1) as f64
}
