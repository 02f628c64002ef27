//! The `position` check: each part's centre is in its place.

use plumbline_report::assembly::Position;
use plumbline_report::number::{counted, median, round};

use crate::assembly::case::{Case, Key};
use crate::assembly::causes::whole;
use crate::assembly::matching::pair::{Displacement, Pair};
use crate::assembly::wording::millimetres;
use crate::check::Outcome;
use crate::geometry::nearest_neighbours;

pub(super) const ID: &str = "position";

/// Neighbours whose distances differ by this, in millimetres, are equally near.
const EQUALLY_NEAR: f64 = 1e-3;

pub(super) fn check(case: &Case, key: &Key) -> (Outcome, Position) {
    let limit = case.limits.position_mm;
    let mut misplaced: Vec<_> = key.placings().filter(|(_, off)| off.is_misplaced(&case.limits)).collect();
    misplaced.sort_by_key(|(_, off)| -(off.offset.norm() * 100.0).round() as i64);
    let finding = |&(pair, off): &(&Pair, &Displacement)| {
        let finding = case.about_pair(key, ID, pair, &format!("is {} from its place", millimetres(off.offset.norm())));
        key.mending(pair, finding.measuring(round(off.offset.norm(), 3), limit, "mm"), "it")
    };
    let in_place = key.placings().count() - misplaced.len();
    let may_be_mirrored =
        in_place < key.parts.solids.len().min(case.submitted.solids.len()) && !case.has_unsound_parts();
    let cause = may_be_mirrored.then(|| whole::mirrored(case, key, in_place)).flatten();
    let findings = cause.into_iter().chain(misplaced.iter().map(finding)).collect();
    let parts = if misplaced.is_empty() { "no part".to_owned() } else { counted(misplaced.len(), "part") };
    (case.outcome_of_pairs(key, format!("{parts} over {limit} mm off"), findings), metrics(key, misplaced.len()))
}

fn metrics(key: &Key, misplaced: usize) -> Position {
    let errors: Vec<f64> = key.placings().map(|(_, off)| off.offset.norm()).collect();
    let raw: Vec<f64> =
        key.placings().map(|(pair, _)| (pair.pose.translation - pair.place.translation).norm()).collect();
    // Of equally near neighbours the one that agrees best counts, so that no order of parts decides.
    let neighbours = nearest_neighbours(&key.matching.centres[1], EQUALLY_NEAR);
    let relative = |(pair, off): (&Pair, &Displacement)| {
        let others = neighbours[pair.reference].iter().filter_map(|&other| key.placing(key.parts.partners[other]?));
        others.map(|(_, other)| (off.offset - other.offset).norm()).reduce(f64::min)
    };
    let relative: Vec<f64> = key.placings().filter_map(relative).collect();
    let rounded = |value: Option<f64>| value.map(|value| round(value, 3));
    Position {
        median_mm: rounded(median(&errors)),
        max_mm: rounded(errors.iter().copied().reduce(f64::max)),
        relative_median_mm: rounded(median(&relative)),
        raw_median_mm: rounded(median(&raw)),
        misplaced,
    }
}
