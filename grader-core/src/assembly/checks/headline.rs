//! The headline score, which is 100% only for work that passes.

use plumbline_report::assembly::Gap;
use plumbline_report::number::round;
use plumbline_report::{Report, Severity, Verdict};
use rustc_hash::FxHashSet;

use super::gap::{self, Tally};
use super::{inventory, orientation, position};
use crate::assembly::case::Key;

/// The most that work with a fault scores, so that no rounding shows it as perfect.
const SHORT_OF_PERFECT: f64 = 99.9;

/// The report's findings have to be linked to their causes already.
pub(super) fn score(key: &Key, report: &Report, Tally { interfaces, held, median_mm }: Tally) -> Gap {
    let unexplained = usize::from(report.verdict != Verdict::Pass && held == interfaces);
    let faulty = faulty_parts(report).max(unexplained);
    let share = if interfaces > 0 {
        held as f64 / (interfaces + faulty) as f64
    } else {
        // Parts that have no neighbours are right by being there.
        let parts = key.parts.solids.len() + key.matching.extra.len();
        parts.saturating_sub(faulty) as f64 / parts as f64
    };
    let held_pct = if share < 1.0 { round(100.0 * share, 2).min(SHORT_OF_PERFECT) } else { 100.0 };
    Gap { interfaces, held, faulty_parts: Some(faulty), held_pct, median_mm }
}

/// The parts that have a fault of their own, or could not be measured. A neighbour's fault does not count.
fn faulty_parts(report: &Report) -> usize {
    let of_one_part = [inventory::ID, position::ID, orientation::ID];
    let faults = report.findings.iter().filter(|it| it.severity != Severity::Warning && it.check != gap::ID);
    let own = faults.filter(|finding| finding.cause.is_none() || of_one_part.contains(&finding.check.as_str()));
    own.filter_map(|finding| finding.parts.first())
        .map(|part| (part.side as u8, part.index))
        .collect::<FxHashSet<_>>()
        .len()
}
