//! The `clearance` check: parts that the task says must stay apart do so.

use plumbline_report::number::{counted, round};
use plumbline_report::{Finding, Severity};

use crate::assembly::case::Case;
use crate::assembly::limits::ROUNDING;
use crate::assembly::rules::Clearance;
use crate::assembly::wording::{millimetres, place};
use crate::check::Outcome;
use crate::geometry::Nearest;

pub(super) const ID: &str = "clearance";

pub(super) fn check(case: &Case) -> Option<Outcome> {
    let clearances = &case.rules.clearances;
    let findings: Vec<_> = clearances.iter().map(|clearance| findings(case, clearance)).collect();
    let kept = findings.iter().filter(|found| found.is_empty()).count();
    let summary = format!("{kept} of {} kept", counted(clearances.len(), "clearance"));
    (!clearances.is_empty()).then(|| case.submitted.outcome(summary, findings.concat()))
}

fn findings(case: &Case, Clearance { between, at_least_mm }: &Clearance) -> Vec<Finding> {
    if let Some(label) = between.iter().find(|label| case.labelled(label).is_empty()) {
        let finding = Finding::new(ID, format!("there is no `{label}` to measure a clearance from"));
        return vec![finding.with_severity(Severity::Unverified)];
    }
    let (own, mut seen) = (&case.submitted, rustc_hash::FxHashSet::default());
    // The mesh of a bore lies inside it, so a clearance there measures less than it is.
    let is_short = |&((a, b), found): &((usize, usize), Nearest)| {
        let has_bore = |part: usize| !own.solids[part].shape.holes().is_empty();
        let error: f64 =
            [a, b].into_iter().filter(|it| has_bore(*it)).map(|it| own.solids[it].shape.mesh_error()).sum();
        found.distance + error.min(found.distance) + ROUNDING < *at_least_mm && seen.insert([a.min(b), a.max(b)])
    };
    let finding = |((a, b), found): ((usize, usize), Nearest)| {
        let [is, least] = [found.distance, *at_least_mm].map(millimetres);
        Finding::new(ID, format!("{} and {} are {is} apart, and need {least}", own.mention(a), own.mention(b)))
            .about(vec![own.part(a), own.part(b)], place((found.points[0] + found.points[1]) / 2.0))
            .measuring(round(found.distance, 3), *at_least_mm, "mm")
    };
    case.near([&between[0], &between[1]], *at_least_mm).into_iter().filter(is_short).map(finding).collect()
}
