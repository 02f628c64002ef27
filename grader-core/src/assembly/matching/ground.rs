//! Decides which of two rigid groups stood still, where a machine has come apart in two.
//!
//! The alignment follows the group with more parts. But a carriage with many screws can outnumber the frame that it
//! slid along, and the frame is not to be blamed for that.

use super::alignment::{Aligner, Piece};
use crate::assembly::model::Solid;
use crate::assembly::model::hierarchy::is_subassembly;
use crate::geometry::Rigid;

/// A fit that moves no part this far and turns by under 0.2°, which is this trace, is no motion but for rounding.
const STILL_MM: f64 = 0.05;
const UNTURNED_TRACE: f64 = 3.0 - 1.2e-5;

/// The parts of both files, the submission's first, and the limits that alignment works to.
pub(super) struct Sides<'a> {
    pub solids: [&'a [Solid<'a>]; 2],
    /// Each with the index of its solid.
    pub pieces: &'a [(usize, Piece<'a>)],
    pub places: &'a [Piece<'a>],
    pub reach: f64,
    pub degrees: f64,
}

/// The parts that one motion puts exactly in place.
struct Group {
    motion: Rigid,
    /// In the submission, then in the reference, in order.
    members: [Vec<usize>; 2],
    /// Whether they have the reference's own coordinates.
    is_as_exported: bool,
}

impl Sides<'_> {
    /// The motion from the submission's frame to the reference's: `winner`, or that of all the other parts.
    pub fn steadier(&self, winner: Rigid) -> Rigid {
        let first = self.group(Some(winner), &Default::default());
        let rest = self.pieces.len().min(self.places.len()).saturating_sub(first.members[0].len());
        if rest == 0 || 3 * first.members[0].len() < rest || first.is_as_exported {
            return winner;
        }
        let second = self.group(None, &first.members);
        let ([count, other_count], [volume, other_volume]) =
            ([&first, &second].map(|group| group.members[0].len()), [&first, &second].map(|it| self.volume(it)));
        let stood_still = if second.is_as_exported {
            self.is_subassembly(&first) || other_count >= count || 2.0 * other_volume >= volume
        } else {
            other_count >= 2 && self.is_subassembly(&first) && !self.is_subassembly(&second)
                || other_count >= 3 && other_volume > 2.0 * volume && !self.is_subassembly(&second)
        };
        if stood_still && 10 * other_count >= 9 * rest { second.motion } else { winner }
    }

    /// The group of a motion, or of the best one, among the parts that are not `taken`.
    fn group(&self, motion: Option<Rigid>, taken: &[Vec<usize>; 2]) -> Group {
        let is_free = |side: usize, part: usize| taken[side].binary_search(&part).is_err();
        let (own, pieces): (Vec<usize>, Vec<Piece>) = self.pieces.iter().filter(|it| is_free(0, it.0)).copied().unzip();
        let (theirs, places): (Vec<usize>, Vec<Piece>) =
            self.places.iter().copied().enumerate().filter(|it| is_free(1, it.0)).unzip();
        let aligner = Aligner::new(&pieces, &places, self.reach, self.degrees);
        let motion = motion.unwrap_or_else(|| aligner.solve());
        let seated = own.iter().zip(&pieces).filter_map(|(&part, piece)| Some((part, aligner.seat(&motion, piece)?)));
        let (parts, mut places): (Vec<_>, Vec<_>) = seated.map(|(part, place)| (part, theirs[place])).unzip();
        places.sort_unstable();
        let has_stayed = |&place: &usize| {
            let centre = self.places[place].centre;
            (motion.unapply(&centre) - centre).norm() < STILL_MM
        };
        let is_as_exported = motion.rotation.trace() > UNTURNED_TRACE && places.iter().all(has_stayed);
        Group { motion, members: [parts, places], is_as_exported }
    }

    fn volume(&self, group: &Group) -> f64 {
        group.members[0].iter().map(|&part| self.solids[0][part].shape.mass.volume).sum()
    }

    fn is_subassembly(&self, group: &Group) -> bool {
        let sources = |side: usize| Vec::from_iter(self.solids[side].iter().map(|solid| solid.source));
        (0..2).any(|side| is_subassembly(&sources(side), &group.members[side]))
    }
}
