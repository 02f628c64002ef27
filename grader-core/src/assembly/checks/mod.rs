//! The checks of an assembly, one to a file.

mod floating;
mod gap;
mod interference;
mod inventory;
mod placement;

use plumbline_report::assembly::{AssemblyMetrics, Buildability};
use plumbline_report::number::round;
use plumbline_report::{Check, Metrics, Report, Verdict};

pub(super) use self::placement::offset;
use super::case::Case;
use crate::check::conclude;
use crate::input::Job;

/// Runs every check that the case allows.
pub(super) fn examine(job: &Job, case: &Case) -> Report {
    let key = case.key.as_ref();
    let (inventory_outcome, parts) = inventory::check(case);
    let (gap_outcome, gap) = key.map(|key| gap::check(case, key)).unzip();
    let (position_outcome, position) = key.map(|key| placement::position(case, key)).unzip();
    let (orientation_outcome, orientation) = key.map(|key| placement::orientation(case, key)).unzip();
    let (interference_outcome, interference) = interference::check(case);
    let (floating_outcome, floating) = floating::check(case);
    let outcomes = [
        (inventory::ID, inventory_outcome),
        (gap::ID, gap_outcome),
        ("position", position_outcome),
        ("orientation", orientation_outcome),
        (interference::ID, Some(interference_outcome)),
        (floating::ID, Some(floating_outcome)),
    ];
    let mut report =
        conclude(job, case, outcomes.into_iter().filter_map(|(id, outcome)| Some((id, outcome?))).collect());
    // A changed gap is most often the effect of a fault that another check names, so those are read first.
    report.findings.sort_by_key(|finding| finding.check == gap::ID);
    let buildability = buildability(case, &report.checks);
    let metrics = AssemblyMetrics { parts, gap, position, orientation, interference, floating, buildability };
    report.metrics = Some(Metrics::Assembly(Box::new(metrics)));
    report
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
