//! Judges a grade by an earlier one, so that known faults do not fail a build and new ones do.

use serde::{Deserialize, Serialize};

use crate::number::{counted, grouped};
use crate::totals::Metric;
use crate::{Metrics, RedactedReport, Report, Verdict};

/// Sizes of faults may grow by this share before it counts, so that exporting a model again changes nothing.
const SLACK: f64 = 0.01;

/// A report of either kind, as a file may hold it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(untagged, expecting = "it is not a JSON report of Plumbline's")]
pub enum SavedReport {
    /// With findings, which are counted.
    Full(Box<Report>),
    /// With verdicts and totals alone.
    Redacted(RedactedReport),
}

/// Something that got worse.
#[derive(Debug, Clone, PartialEq)]
pub struct Regression {
    /// The id of the check, or the name of the metric.
    pub subject: String,
    /// What changed, in a sentence.
    pub message: String,
}

impl SavedReport {
    /// What can be said of it whichever kind it is.
    pub fn redacted(&self) -> RedactedReport {
        match self {
            Self::Full(report) => report.redacted(),
            Self::Redacted(report) => report.clone(),
        }
    }

    /// What is worse in `report` than in this one. With `redact`, only what a redacted report shows is compared.
    ///
    /// # Errors
    /// When the two were not graded on the same terms: the name of the one that differs.
    pub fn regressions(&self, report: &Report, redact: bool) -> Result<Vec<Regression>, &'static str> {
        let (before, after) = (self.redacted(), report.redacted());
        let has_own = |report: &RedactedReport| report.totals.contains_key("overlaps");
        let differences = [
            (before.lane != after.lane, "lane"),
            (before.inputs.scoring_version != after.inputs.scoring_version, "scoring version"),
            (before.inputs.reference_sha256 != after.inputs.reference_sha256, "answer key"),
            (before.inputs.task_sha256 != after.inputs.task_sha256, "task"),
            (has_own(&before) != has_own(&after), "profile"),
        ];
        if let Some((_, term)) = differences.into_iter().find(|(differs, _)| *differs) {
            return Err(term);
        }
        let mut worse = worse_verdicts(&before, &after);
        worse.extend(worse_totals(&before, &after, has_own(&after)));
        if let (Self::Full(earlier), false) = (self, redact) {
            worse.extend(worse_faults(earlier, report));
        }
        Ok(worse)
    }
}

fn regression(subject: &str, label: &str, before: impl std::fmt::Display, after: impl std::fmt::Display) -> Regression {
    Regression { subject: subject.to_owned(), message: format!("{label} went from {before} to {after}") }
}

/// A check that no longer runs has become unverified. One that did not run before had found nothing.
fn worse_verdicts(before: &RedactedReport, after: &RedactedReport) -> Vec<Regression> {
    let verdict = |report: &RedactedReport, id: &str| Some(report.checks.iter().find(|check| check.id == id)?.verdict);
    let worsened = after.checks.iter().filter_map(|check| {
        let earlier = verdict(before, &check.id).unwrap_or(Verdict::Pass);
        (check.verdict > earlier).then(|| regression(&check.id, &check.id, earlier, check.verdict))
    });
    let vanished =
        before.checks.iter().filter(|check| check.verdict == Verdict::Pass && verdict(after, &check.id).is_none());
    worsened.chain(vanished.map(|check| regression(&check.id, &check.id, check.verdict, "not run"))).collect()
}

/// Medians are left out of ours, since adding a missing part in nearly the right place can raise one.
fn worse_totals(before: &RedactedReport, after: &RedactedReport, own: bool) -> Vec<Regression> {
    let watched: &[&str] = match own {
        true => &["held_pct", "right_pct", "aligned_pct", "missing_parts", "extra_parts", "overlaps", "floating_parts"],
        false => &["gap_median_mm", "orient_aligned_pct", "POS_A_median_mm", "ORIENT_A_pct"],
    };
    let worse = |metric: &Metric| {
        let (was, is) = (*before.totals.get(metric.name)?, *after.totals.get(metric.name)?);
        (if metric.rising { is < was } else { is > was })
            .then(|| regression(metric.name, metric.label, metric.show(was), metric.show(is)))
    };
    watched.iter().filter_map(|name| Metric::named(name)).filter_map(worse).collect()
}

/// Checks that still fail, but with more faults or larger ones.
fn worse_faults(before: &Report, after: &Report) -> Vec<Regression> {
    let changes = after.changes_since(before);
    let more = changes.iter().filter(|change| change.before.0 == change.after.0 && !change.is_better());
    let mut worse: Vec<_> = more
        .map(|change| regression(&change.check, &change.check, counted(change.before.1, "fault"), change.after.1))
        .collect();
    if let (Some(Metrics::Assembly(was)), Some(Metrics::Assembly(is))) = (&before.metrics, &after.metrics) {
        let [was_off, is_off] =
            [was, is].map(|metrics| metrics.position.as_ref().and_then(|at| at.max_mm).unwrap_or(0.0));
        let sizes = [
            ("position", "The worst position error", was_off, is_off, "mm"),
            ("interference", "The overlap", was.interference.volume_mm3, is.interference.volume_mm3, "mm³"),
        ];
        let fails =
            |report: &Report, id| report.checks.iter().any(|check| check.id == id && check.verdict == Verdict::Fail);
        for (id, label, was, is, unit) in sizes {
            if fails(before, id) && fails(after, id) && is > was * (1.0 + SLACK) {
                worse.push(regression(id, label, grouped(was, 1), format!("{} {unit}", grouped(is, 1))));
            }
        }
    }
    worse
}
