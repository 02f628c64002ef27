//! The `gap` check: parts that are neighbours in the reference are as far apart in the submission.

use std::collections::BTreeMap;

use plumbline_report::Finding;
use plumbline_report::assembly::Gap;
use plumbline_report::number::{counted, median, round};
use rustc_hash::FxHashSet;

use super::interference::clashes;
use super::placement::ROUNDING;
use crate::assembly::brep::CHORD_ERROR_MM;
use crate::assembly::case::{Case, Key, millimetres, place};
use crate::check::Outcome;
use crate::geometry::{Nearest, near_pairs};

pub(super) const ID: &str = "gap";

/// How far to look for a gap of at most `limit`: meshes lie inside convex faces, so such a gap can measure more.
pub(super) fn reach(limit: f64) -> f64 {
    limit + CHORD_ERROR_MM
}

pub(super) fn check(case: &Case, key: &Key) -> (Outcome, Gap) {
    let (own, theirs, limits) = (&case.submitted, &key.parts, case.rules.limits);
    let reach = reach(limits.interface_mm);
    let near: Vec<_> = near_pairs(&theirs.boxes, reach).collect();
    let interfaces: Vec<_> = near
        .iter()
        .zip(case.joints.distances(theirs.solids, &near, reach))
        .filter_map(|(&pair, found)| Some((pair, found?.distance)))
        .collect();

    let counterpart = |part: usize| theirs.partners[part].filter(|&partner| own.solids[partner].is_sound());
    let (pairs, wanted): (Vec<_>, Vec<f64>) = interfaces
        .iter()
        .filter_map(|&((a, b), distance)| Some((counterpart(a).zip(counterpart(b))?, distance)))
        .unzip();
    // The first search is the reference's own, so that a joint which is right is not measured again.
    let mut found = case.joints.distances(own.solids, &pairs, reach);
    let far: Vec<_> = pairs.iter().zip(&found).filter(|(_, found)| found.is_none()).map(|(&pair, _)| pair).collect();
    found
        .iter_mut()
        .filter(|found| found.is_none())
        .zip(case.joints.distances(own.solids, &far, f64::INFINITY))
        .for_each(|(slot, found)| *slot = found);
    let measured: Vec<((usize, usize), f64, Nearest)> = pairs
        .into_iter()
        .zip(wanted)
        .zip(found)
        .filter_map(|((pair, wanted), found)| Some((pair, wanted, found?)))
        .collect();

    let error = |(_, wanted, found): &(_, f64, Nearest)| (found.distance - wanted).abs();
    let (kept, mut changed): (Vec<&_>, Vec<&_>) =
        measured.iter().partition(|interface| error(interface) <= limits.gap_mm + ROUNDING);
    changed.sort_by_key(|interface| -(error(interface) * 100.0).round() as i64);
    let touching: Vec<_> =
        kept.iter().filter(|(_, _, found)| found.distance <= ROUNDING).map(|interface| interface.0).collect();
    let clashing: FxHashSet<_> = clashes(case, &touching).into_iter().map(|clash| clash.parts).collect();
    let held = kept.len() - clashing.len();

    let between = |&((a, b), _, found): &((usize, usize), f64, Nearest), predicate: &str| {
        Finding::new(ID, format!("{} and {} {predicate}", own.mention(a), own.mention(b)))
            .about(vec![own.part(a), own.part(b)], place((found.points[0] + found.points[1]) / 2.0))
    };
    let state = |distance: f64| {
        if distance < 0.005 { "touch".to_owned() } else { format!("are {} apart", millimetres(distance)) }
    };
    let mut findings: Vec<Finding> = Vec::new();
    for interface in changed {
        let (_, wanted, found) = interface;
        let finding =
            between(interface, &format!("{}; in the reference they {}", state(found.distance), state(*wanted)));
        findings.push(finding.measuring(round(error(interface), 3), limits.gap_mm, "mm"));
    }
    findings.extend(
        kept.iter()
            .filter(|interface| clashing.contains(&interface.0))
            .map(|interface| between(interface, "should meet, but they overlap")),
    );
    let mut lost: BTreeMap<usize, usize> = key.matching.missing.iter().map(|&part| (part, 0)).collect();
    for part in interfaces.iter().flat_map(|&((a, b), _)| [a, b]) {
        lost.entry(part).and_modify(|count| *count += 1);
    }
    findings.extend(lost.into_iter().filter(|(_, count)| *count > 0).map(|(part, count)| {
        theirs.finding(ID, part, &format!("is missing, and with it {}", counted(count, "interface")))
    }));

    let share = match interfaces.len() + key.matching.extra.len() {
        // Parts that have no neighbours are right by being there.
        0 => (0..theirs.solids.len()).filter_map(counterpart).count() as f64 / theirs.solids.len() as f64,
        total => held as f64 / total as f64,
    };
    let median_mm = median(&measured.iter().map(error).collect::<Vec<_>>()).map(|median| round(median, 3));
    // Rounding must not call a machine with a fault perfect.
    let held_pct = if share < 1.0 { round(100.0 * share, 2).min(99.99) } else { 100.0 };
    let summary = format!("{held} of {} held", counted(interfaces.len(), "interface"));
    (case.outcome(summary, findings), Gap { interfaces: interfaces.len(), held, held_pct, median_mm })
}
