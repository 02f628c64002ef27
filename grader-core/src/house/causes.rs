//! Links the findings of one check to those of another that they follow from.

use std::collections::BTreeMap;

use plumbline_report::Severity;

use super::checks::WRONG_UNIT;
use crate::check::Outcome;

/// A check, and those whose findings its first error explains.
const FOLLOWS: [(&str, &[&str]); 5] = [
    ("mirrored", &["walls", "openings", "items", "facing", "slabs", "ceilings", "roofs", "stairs", "columns"]),
    ("storey_height", &["storey_support"]),
    ("stairs", &["unreachable_storey"]),
    ("stair_arrival", &["unreachable_storey"]),
    ("roof_support", &["roof_cover"]),
];

pub(super) fn link(outcomes: &mut [(&str, Outcome)]) {
    // In a house of the wrong size, nothing else can be judged.
    let mut all = outcomes.iter().flat_map(|(_, outcome)| &outcome.findings);
    if all.any(|finding| finding.id.as_deref() == Some(WRONG_UNIT)) {
        explain(outcomes, |check| check != "house_scale", WRONG_UNIT);
    }
    for (cause, effects) in FOLLOWS {
        if !outcomes.iter().any(|(check, outcome)| effects.contains(check) && !outcome.findings.is_empty()) {
            continue;
        }
        let own = outcomes.iter_mut().filter(|(check, _)| *check == cause).flat_map(|(_, it)| &mut it.findings);
        let first = own.into_iter().find(|finding| finding.severity == Severity::Error && finding.cause.is_none());
        if let Some(id) = first.map(|finding| finding.id.get_or_insert_with(|| cause.to_owned()).clone()) {
            explain(outcomes, |check| effects.contains(&check), &id);
        }
    }
    shorten_chains(outcomes);
}

/// Gives a cause to the findings of some checks that have none.
fn explain(outcomes: &mut [(&str, Outcome)], is_effect: impl Fn(&str) -> bool, id: &str) {
    for finding in outcomes.iter_mut().filter(|(check, _)| is_effect(check)).flat_map(|(_, it)| &mut it.findings) {
        finding.cause.get_or_insert_with(|| id.to_owned());
    }
}

/// A report links a finding straight to the first cause.
fn shorten_chains(outcomes: &mut [(&str, Outcome)]) {
    let all = outcomes.iter().flat_map(|(_, outcome)| &outcome.findings);
    let causes: BTreeMap<_, _> = all.filter_map(|finding| finding.id.clone().zip(finding.cause.clone())).collect();
    for cause in outcomes.iter_mut().flat_map(|(_, outcome)| &mut outcome.findings).filter_map(|it| it.cause.as_mut()) {
        // No check is a cause of one that can be its own, so a chain ends.
        while let Some(earlier) = causes.get(cause) {
            cause.clone_from(earlier);
        }
    }
}
