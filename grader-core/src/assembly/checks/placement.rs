//! The `position` and `orientation` checks: each part is in its place and faces the right way.

use plumbline_report::assembly::{Orientation, Position};
use plumbline_report::number::{counted, grouped, median, point, round};

use crate::assembly::case::{Case, Key, heading, millimetres, movement};
use crate::assembly::causes;
use crate::assembly::matching::pairing::Pair;
use crate::check::Outcome;
use crate::geometry::{Vec3, nearest_neighbours};

/// A measurement this little over its limit is at it, as far as rounding can tell.
pub(super) const ROUNDING: f64 = 1e-5;

/// The pairs whose centres and symmetries are known.
fn measurable<'a>(case: &'a Case, key: &'a Key) -> impl Iterator<Item = &'a Pair> {
    key.matching.pairs.iter().filter(|pair| case.submitted.solids[pair.submitted].is_sound())
}

/// From a reference part's place to its counterpart.
pub(crate) fn offset(case: &Case, key: &Key, reference: usize) -> Option<Vec3> {
    Some(case.submitted.centres[key.parts.partners[reference]?] - key.parts.centres[reference])
}

pub(super) fn position(case: &Case, key: &Key) -> (Outcome, Position) {
    let limit = case.rules.limits.position_mm;
    let error = |pair: &Pair| case.submitted.centres[pair.submitted] - key.parts.centres[pair.reference];
    let errors: Vec<f64> = measurable(case, key).map(|pair| error(pair).norm()).collect();
    let raw: Vec<f64> = measurable(case, key)
        .map(|pair| (key.matching.centres[0][pair.submitted] - key.matching.centres[1][pair.reference]).norm())
        .collect();
    // Of equally near neighbours the one that agrees best counts, so that no order of parts decides.
    let neighbours = nearest_neighbours(&key.matching.centres[1], 1e-3);
    let relative = |pair: &Pair| {
        neighbours[pair.reference]
            .iter()
            .filter_map(|&other| Some((error(pair) - offset(case, key, other)?).norm()))
            .reduce(f64::min)
    };
    let relative: Vec<f64> = measurable(case, key).filter_map(relative).collect();

    let mut misplaced: Vec<&Pair> =
        measurable(case, key).filter(|pair| error(pair).norm() > limit + ROUNDING).collect();
    misplaced.sort_by_key(|pair| -(error(pair).norm() * 100.0).round() as i64);
    let finding = |pair: &&Pair| {
        let mut finding = case.submitted.finding(
            "position",
            pair.submitted,
            &format!("is {} from its place", millimetres(error(pair).norm())),
        );
        finding.parts.push(key.parts.part(pair.reference));
        let help =
            format!("move it {}, to {}", movement(&-error(pair)), point(key.parts.centres[pair.reference].into(), 1));
        finding.measuring(round(error(pair).norm(), 3), limit, "mm").with_help(help)
    };
    let in_place = errors.len() - misplaced.len();
    let cause = (in_place < key.parts.solids.len().min(case.submitted.solids.len()) && !case.has_unsound_parts())
        .then(|| causes::mirrored(case, key, in_place))
        .flatten();
    let findings = cause.into_iter().chain(misplaced.iter().map(finding)).collect();

    let rounded = |value: Option<f64>| value.map(|value| round(value, 3));
    let (median_mm, max_mm) = (rounded(median(&errors)), rounded(errors.iter().copied().reduce(f64::max)));
    let metrics = Position {
        median_mm,
        max_mm,
        relative_median_mm: rounded(median(&relative)),
        raw_median_mm: rounded(median(&raw)),
        misplaced: misplaced.len(),
    };
    (outcome(case, key, format!("{} over {limit} mm off", tally(misplaced.len())), findings), metrics)
}

pub(super) fn orientation(case: &Case, key: &Key) -> (Outcome, Orientation) {
    let limit = case.rules.limits.angle_deg;
    let (turned, aligned): (Vec<&Pair>, Vec<&Pair>) =
        measurable(case, key).partition(|pair| pair.turn.degrees > limit + ROUNDING);
    let finding = |pair: &&Pair| {
        let degrees = grouped(pair.turn.degrees, 1);
        // A half turn is the same either way, so its axis is named without a sign.
        let axis = if pair.turn.degrees > 179.9 {
            heading(&pair.turn.axis).replace(['+', '−'], "")
        } else {
            heading(&pair.turn.axis)
        };
        let mut finding = case.submitted.finding(
            "orientation",
            pair.submitted,
            &format!("is turned {degrees}° about {}", if pair.about_length { "its length" } else { &axis }),
        );
        finding.parts.push(key.parts.part(pair.reference));
        let back = if pair.turn.degrees > 179.9 { "" } else { "−" };
        finding
            .measuring(round(pair.turn.degrees, 2), limit, "deg")
            .with_help(format!("turn it {back}{degrees}° about {axis}, through its centre"))
    };
    let metrics = Orientation {
        aligned_pct: round(100.0 * aligned.len() as f64 / key.parts.solids.len() as f64, 2),
        misrotated: turned.len(),
    };
    (
        outcome(
            case,
            key,
            format!("{} turned by over {limit}°", tally(turned.len())),
            turned.iter().map(finding).collect(),
        ),
        metrics,
    )
}

fn tally(count: usize) -> String {
    if count == 0 { "no part".to_owned() } else { counted(count, "part") }
}

fn outcome(case: &Case, key: &Key, summary: String, findings: Vec<plumbline_report::Finding>) -> Outcome {
    if key.matching.pairs.is_empty() && findings.is_empty() {
        return Outcome::unmeasured("no part is matched");
    }
    case.outcome(summary, findings)
}
