//! The `floating` check: small gaps link every part to the rest, unless the reference or the task has it loose.

use plumbline_report::assembly::Floating;
use plumbline_report::number::{counted, round};
use plumbline_report::{Finding, Severity};

use crate::assembly::case::{Case, Roster};
use crate::assembly::joints::reach;
use crate::assembly::model::Solid;
use crate::assembly::wording::{millimetres, movement, place};
use crate::check::Outcome;
use crate::geometry::support::{Supports, linked_groups};
use crate::threads;

pub(super) const ID: &str = "floating";

/// The linked groups of a file's parts. One that could not be meshed links by its box.
fn groups(case: &Case, roster: &Roster) -> Vec<Vec<usize>> {
    let reach = reach(case.limits.floating_mm);
    let holds = |a: usize, b: usize| {
        !(roster.solids[a].is_sound() && roster.solids[b].is_sound())
            || case.joints.within(roster.solids, &[(a, b)], reach)[0]
    };
    let mut groups = linked_groups(&roster.boxes, reach, holds).into_sets();
    groups.retain(|group| !roster.boxes[group[0]].is_empty());
    groups
}

/// Takes out the group with most parts. A tie goes to the one that `favour` rates higher, then to the bulkier.
fn take_main(groups: &mut Vec<Vec<usize>>, solids: &[Solid], favour: impl Fn(usize) -> bool) -> Vec<usize> {
    let rank = |group: &Vec<usize>| {
        (
            group.len(),
            group.iter().filter(|&&part| favour(part)).count(),
            group.iter().map(|&part| solids[part].shape.mass.volume).sum::<f64>().round() as i64,
        )
    };
    (0..groups.len())
        .rev()
        .max_by_key(|&index| rank(&groups[index]))
        .map(|index| groups.remove(index))
        .unwrap_or_default()
}

pub(super) fn check(case: &Case) -> (Outcome, Floating) {
    let own = &case.submitted;
    let mut loose = groups(case, own);
    let is_loose = |line| case.key.is_none() && case.rules.twins(line).any(|twin| twin.loose);
    let mut must_be_held: Vec<bool> = own.lines.iter().map(|line| !line.is_some_and(is_loose)).collect();
    if let Some(key) = case.key.as_ref().filter(|_| loose.len() > 1) {
        let mut theirs = groups(case, &key.parts);
        take_main(&mut theirs, key.parts.solids, |_| false);
        theirs
            .concat()
            .into_iter()
            .filter_map(|part| key.parts.partners[part])
            .for_each(|part| must_be_held[part] = false);
    }
    let main = take_main(&mut loose, own.solids, |part| must_be_held[part] && own.partners[part].is_some());
    loose.iter_mut().for_each(|group| group.retain(|&part| must_be_held[part]));
    loose.retain(|group| !group.is_empty());
    if loose.is_empty() {
        return (own.outcome("no part floats".to_owned(), Vec::new()), Floating { parts: 0 });
    }

    let placed: Vec<_> = own.solids.iter().map(Solid::placed).collect();
    let (supports, limit) = (Supports::new(&placed, &main), case.limits.floating_mm);
    // A part with no geometry at all might be the very link that is lacking.
    let severity =
        if own.boxes.iter().any(|bounds| bounds.is_empty()) { Severity::Unverified } else { Severity::Error };
    let finding = |group: &Vec<usize>| {
        let Some(gap) = supports.shortfall(group) else {
            return own.finding(ID, group[0], "floats").with_severity(Severity::Unverified);
        };
        let ([from, to], distance) = (gap.nearest.points, gap.nearest.distance);
        let company = if group.len() > 1 {
            format!(", with {} linked to it", counted(group.len() - 1, "part"))
        } else {
            String::new()
        };
        let finding = Finding::new(
            ID,
            format!("{} floats {} from the rest{company}", own.mention(gap.loose), millimetres(distance)),
        );
        let help = format!(
            "the nearest part that is held is {}: move it {} to touch that",
            own.mention(gap.held),
            movement(&(to - from))
        );
        finding
            .about(group.iter().map(|&part| own.part(part)).collect(), place(from))
            .measuring(round(distance, 3), limit, "mm")
            .with_help(help)
            .with_severity(severity)
    };
    let parts = loose.iter().map(Vec::len).sum();
    let summary = format!("{} loose, in {}", counted(parts, "part"), counted(loose.len(), "group"));
    (own.outcome(summary, threads::map(&loose, finding)), Floating { parts })
}
