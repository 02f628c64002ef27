//! What got better or worse between two grades of the same job.

use crate::{Report, Severity, Verdict};

/// A check whose verdict, or whose number of faults, differs between two reports.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Change {
    /// The check's id.
    pub check: String,
    /// Its earlier verdict, and how many of its findings were more than warnings.
    pub before: (Verdict, usize),
    /// The same, now.
    pub after: (Verdict, usize),
}

impl Change {
    /// Whether the verdict improved, or stayed as it was with fewer faults.
    pub fn is_better(&self) -> bool {
        self.after < self.before
    }
}

impl Report {
    /// Whether both were graded by one method against the same reference, kit and task.
    pub fn is_comparable_to(&self, other: &Self) -> bool {
        let terms = |report: &Self| {
            let inputs = report.inputs.clone();
            (report.lane, inputs.scoring_version, inputs.reference.map(|file| file.sha256), inputs.task, inputs.kit)
        };
        terms(self) == terms(other)
    }

    /// The checks of both reports that changed since `earlier`, in this report's order.
    pub fn changes_since(&self, earlier: &Self) -> Vec<Change> {
        let changed = |id: &str| {
            let (before, after) = (earlier.standing(id)?, self.standing(id)?);
            (before != after).then(|| Change { check: id.to_owned(), before, after })
        };
        self.checks.iter().filter_map(|check| changed(&check.id)).collect()
    }

    fn standing(&self, id: &str) -> Option<(Verdict, usize)> {
        let check = self.checks.iter().find(|check| check.id == id)?;
        let faults = self.findings.iter().filter(|found| found.check == id && found.severity != Severity::Warning);
        Some((check.verdict, faults.count()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Check, Finding, Inputs, Lane};

    fn report(checks: &[(&str, Verdict, usize)]) -> Report {
        let findings = checks.iter().flat_map(|&(id, _, faults)| vec![Finding::new(id, ""); faults]).collect();
        let checks = checks.iter().map(|&(id, verdict, _)| Check::new(id, verdict, "")).collect();
        Report::new(Lane::Assembly, Inputs::default(), checks, findings)
    }

    #[test]
    fn fewer_faults_are_better_and_a_pass_that_becomes_unverified_is_worse() {
        let earlier = report(&[("gap", Verdict::Fail, 3), ("floating", Verdict::Pass, 0), ("same", Verdict::Fail, 1)]);
        let now =
            report(&[("gap", Verdict::Fail, 1), ("floating", Verdict::Unverified, 0), ("same", Verdict::Fail, 1)]);
        let changes = now.changes_since(&earlier);
        let summary: Vec<_> = changes.iter().map(|change| (change.check.as_str(), change.is_better())).collect();
        assert_eq!(summary, [("gap", true), ("floating", false)]);
    }
}
