//! The checks of an assembly, one to a file.

mod clearance;
mod contacts;
mod envelope;
mod floating;
mod gap;
mod headline;
mod interference;
mod inventory;
mod orientation;
mod position;

use plumbline_report::assembly::{AssemblyMetrics, Buildability};
use plumbline_report::number::round;
use plumbline_report::{Check, Finding, Metrics, Report, Verdict};

use super::case::Case;
use super::causes::blame::{self, Checks};
use super::similarity;
use crate::check::conclude;
use crate::input::Job;

const CHECKS: Checks = Checks {
    inventory: inventory::ID,
    placement: [position::ID, orientation::ID],
    floating: floating::ID,
    joints: &[interference::ID, gap::ID, contacts::ID, clearance::ID],
};

/// Runs every check that the case allows.
pub(super) fn examine(job: &Job, case: &Case) -> Report {
    let key = case.key.as_ref();
    let (inventory_outcome, parts) = inventory::check(case);
    let (gap_outcome, interfaces) = key.map(|key| gap::check(case, key)).unzip();
    let (position_outcome, position) = key.map(|key| position::check(case, key)).unzip();
    let (orientation_outcome, orientation) = key.map(|key| orientation::check(case, key)).unzip();
    let (interference_outcome, interference) = interference::check(case);
    let (floating_outcome, floating) = floating::check(case);
    let outcomes = [
        (inventory::ID, inventory_outcome),
        (gap::ID, gap_outcome),
        (position::ID, position_outcome),
        (orientation::ID, orientation_outcome),
        (interference::ID, Some(interference_outcome)),
        (floating::ID, Some(floating_outcome)),
        (envelope::ID, envelope::check(case)),
        (contacts::ID, contacts::check(case)),
        (clearance::ID, clearance::check(case)),
    ];
    let mut report =
        conclude(job, case, outcomes.into_iter().filter_map(|(id, outcome)| Some((id, outcome?))).collect());
    // A changed gap says least about its cause, so any other finding stands for that before it.
    report.findings.sort_by_key(|finding| finding.check == gap::ID);
    blame::link(case, &CHECKS, &mut report.findings);
    let gap = key.zip(interfaces).map(|(key, tally)| headline::score(key, &report, tally));
    let (shape, buildability) =
        (key.and_then(|key| similarity::measure(case, key)), buildability(case, &report.checks));
    let metrics = AssemblyMetrics { parts, gap, position, orientation, shape, interference, floating, buildability };
    report.metrics = Some(Metrics::Assembly(Box::new(metrics)));
    report
}

/// The findings with only the parts that are to blame for them.
pub(super) fn culprits(report: &Report) -> Vec<Finding> {
    let narrowed = |finding: &Finding| {
        let is_about_others = CHECKS.joints.contains(&finding.check.as_str()) || finding.check == CHECKS.floating;
        let count = match (&finding.cause, &finding.id, &finding.fix) {
            _ if !is_about_others => finding.parts.len(),
            (Some(_), ..) => 0,
            (None, Some(_), fix) => fix.as_ref().map_or(1, |fix| fix.parts.len()),
            (None, None, _) => finding.parts.len(),
        };
        Finding { parts: finding.parts[..count].to_vec(), severity: finding.severity, ..Finding::default() }
    };
    report.findings.iter().map(narrowed).collect()
}

/// A gate that did not run, or could not be verified, earns nothing.
fn buildability(case: &Case, checks: &[Check]) -> Buildability {
    let weights = &case.rules.buildability;
    let gates =
        [("inventory", weights.inventory), ("interference", weights.interference), ("floating", weights.floating)];
    let passed = |id: &str| checks.iter().any(|check| check.id == id && check.verdict == Verdict::Pass);
    let earned: f64 = gates.iter().filter(|gate| passed(gate.0)).map(|gate| gate.1).sum();
    Buildability { score: round(100.0 * earned / gates.iter().map(|gate| gate.1).sum::<f64>(), 1) }
}
