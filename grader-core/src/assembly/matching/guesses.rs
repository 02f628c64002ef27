//! Proposes motions that might align a submission, within a budget that does not grow with its size.

use std::collections::BTreeMap;

use super::symmetry::Freedom;
use super::voters::{Aligner, Piece, middle};
use crate::geometry::{Aabb, Rigid, Vec3};

/// About how many motions each method proposes. A machine of a hundred parts has all of its own tried.
const BUDGET: usize = 2048;

/// How many parts of a group too large to try in full are tried, and how many start a triangle.
const ANCHORS: usize = 6;
const TRIANGLES: usize = 16;

impl Aligner<'_> {
    /// Each group's submitted parts, outermost first, with the groups that offer fewest choices first.
    fn by_rarity(&self) -> Vec<Vec<&Piece<'_>>> {
        let (mut groups, middle) = (BTreeMap::<usize, Vec<&Piece>>::new(), middle(&self.submitted));
        self.submitted.iter().for_each(|piece| groups.entry(piece.group).or_default().push(piece));
        let mut groups: Vec<_> = groups.into_values().collect();
        groups
            .iter_mut()
            .for_each(|group| group.sort_by(|a, b| (b.centre - middle).norm().total_cmp(&(a.centre - middle).norm())));
        groups.sort_by_key(|group| {
            group.len() * self.places[&group[0].group].members.len() * group[0].symmetry.turns.len()
        });
        groups
    }

    /// At most `count` places for a part: those as far from the middle as it is. `middles` are the two files'.
    fn likely_places(&self, piece: &Piece, count: usize, middles: &[Vec3; 2]) -> Vec<&Piece<'_>> {
        let mut places: Vec<&Piece> =
            self.places[&piece.group].members.iter().map(|&index| &self.reference[index]).collect();
        if places.len() > count {
            let mismatch =
                |place: &Piece| ((place.centre - middles[1]).norm() - (piece.centre - middles[0]).norm()).abs();
            places.sort_by(|a, b| mismatch(a).total_cmp(&mismatch(b)));
            places.truncate(count);
        }
        places
    }

    /// The centres of a group's places that are at a given distance from a point.
    fn places_at(&self, group: usize, from: &Vec3, distance: f64) -> Vec<Vec3> {
        let (places, spot, mut found) = (&self.places[&group], Aabb::around([*from]), Vec::new());
        places.tree.search(
            |bounds| bounds.gap(&spot) <= distance + self.reach,
            |member| found.push(self.reference[places.members[member]].centre),
        );
        found.retain(|centre| ((centre - from).norm() - distance).abs() <= self.reach);
        found.sort_by(|a, b| ((a - from).norm() - distance).abs().total_cmp(&((b - from).norm() - distance).abs()));
        found.truncate(12);
        found
    }
}

/// The motions that lay one submitted part exactly on a reference part of its group.
pub(super) fn from_single_parts(aligner: &Aligner) -> Vec<Rigid> {
    let (mut guesses, middles) = (Vec::new(), [middle(&aligner.submitted), middle(aligner.reference)]);
    // A part that can spin leaves one angle open, so it is asked only when no other can be.
    let (fixed, spinning): (Vec<_>, Vec<_>) =
        aligner.by_rarity().into_iter().partition(|group| group[0].symmetry.freedom == Freedom::None);
    for group in if fixed.is_empty() { spinning } else { fixed } {
        let (turns, left) = (&group[0].symmetry.turns, BUDGET.saturating_sub(guesses.len()));
        if left == 0 {
            break;
        }
        let places = aligner.places[&group[0].group].members.len();
        let step = if group.len() * places * turns.len() <= left { 1 } else { group.len().div_ceil(ANCHORS) };
        let count = (left / group.len().div_ceil(step) / turns.len()).max(8);
        for piece in group.iter().step_by(step) {
            for place in aligner.likely_places(piece, count, &middles) {
                let rotations = turns.iter().map(|turn| place.rotation * turn * piece.rotation.transpose());
                guesses.extend(
                    rotations.map(|rotation| Rigid { rotation, translation: place.centre - rotation * piece.centre }),
                );
            }
        }
    }
    guesses
}

/// The motions that lay a part's centre and two of its neighbours' on centres as far apart in the reference.
pub(super) fn from_neighbours(aligner: &Aligner) -> Vec<Rigid> {
    let (mut guesses, middles) = (Vec::new(), [middle(&aligner.submitted), middle(aligner.reference)]);
    let groups = aligner.by_rarity();
    let rounds = (0..TRIANGLES)
        .flat_map(|round| groups.iter().filter_map(move |group| group.get(round * group.len().div_ceil(TRIANGLES))));
    for anchor in rounds.take(TRIANGLES) {
        // The nearest part that is far enough off a point or a line to give a direction.
        let neighbour = |clearance: &dyn Fn(Vec3) -> f64| {
            let rank = |piece: &Piece| {
                (
                    -clearance(piece.centre - anchor.centre).min(8.0 * aligner.reach),
                    (piece.centre - anchor.centre).norm(),
                )
            };
            let best = aligner
                .submitted
                .iter()
                .min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal));
            best.filter(|piece| clearance(piece.centre - anchor.centre) > 1e-2)
        };
        let Some(second) = neighbour(&|offset| offset.norm()) else { continue };
        let base = (second.centre - anchor.centre).normalize();
        let third = neighbour(&|offset| offset.cross(&base).norm());
        let apart = |a: &Piece, b: &Piece| (a.centre - b.centre).norm();
        let start = guesses.len();
        for place in aligner.likely_places(anchor, 32, &middles) {
            for to in aligner.places_at(second.group, &place.centre, apart(anchor, second)) {
                let side = [(anchor.centre, place.centre), (second.centre, to)];
                let corners: Vec<(Vec3, Vec3)> = match (third, anchor.symmetry.freedom) {
                    (Some(third), _) => {
                        let places = aligner.places_at(third.group, &place.centre, apart(anchor, third)).into_iter();
                        places
                            .filter(|corner| ((corner - to).norm() - apart(second, third)).abs() <= aligner.reach)
                            .map(|corner| (third.centre, corner))
                            .collect()
                    }
                    // With all parts in a row, the anchor's own axis completes the triangle.
                    (None, Freedom::About(axis)) => [axis, -axis]
                        .map(|way| (anchor.centre + anchor.rotation * axis, place.centre + place.rotation * way))
                        .into(),
                    (None, _) => vec![side[0]],
                };
                guesses.extend(corners.into_iter().map(|corner| Rigid::fit(&[side[0], side[1], corner])));
            }
        }
        guesses.truncate(start + 2 * BUDGET / TRIANGLES);
    }
    guesses
}
