//! What one run adds to a metric.

use super::{Run, Status, is_averaged};
use crate::Verdict;

/// A run's value of a metric. A run with nothing to grade earns none of our shares, and stays in their denominators.
pub(super) fn value(run: &Run, metric: &str) -> Option<f64> {
    let is_ours = is_averaged(metric) && !run.terms.imported;
    let is_credit = is_ours && [run.terms.headline(), "checks_passed_pct"].contains(&metric);
    match run.status {
        Status::NoReply => None,
        Status::Unloadable | Status::Absent if is_credit => Some(0.0),
        _ if metric == "pass_at_1_pct" => Some(if run.verdict == Some(Verdict::Pass) { 100.0 } else { 0.0 }),
        _ => run
            .values
            .get(metric)
            .copied()
            .or((is_credit || (is_ours && metric == "checks_unverified_pct")).then_some(0.0)),
    }
}
