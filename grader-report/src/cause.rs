//! Folds findings under their causes, so that people read each cause once.

use std::collections::BTreeMap;

use crate::number::counted;
use crate::{Finding, Report};

/// A finding that follows from no other, with those that follow from it.
#[derive(Debug, Clone, PartialEq)]
pub struct Cause<'a> {
    /// Its position among the report's findings.
    pub index: usize,
    /// The finding.
    pub finding: &'a Finding,
    /// The findings that follow from it.
    pub effects: Vec<&'a Finding>,
}

impl Cause<'_> {
    /// What follows from it, in a line.
    pub fn consequences(&self) -> Option<String> {
        let mut checks: Vec<_> = self.effects.iter().map(|effect| effect.check.as_str()).collect();
        checks.sort_unstable();
        let counts = checks.chunk_by(|a, b| a == b).map(|same| format!("{} in {}", same.len(), same[0]));
        let counts = counts.collect::<Vec<_>>().join(", ");
        (!checks.is_empty()).then(|| format!("It explains {}: {counts}.", counted(checks.len(), "other finding")))
    }
}

impl Report {
    /// The findings that people are shown, in order.
    ///
    /// Nothing gets lost: a finding stands alone if its cause is absent, counts for less, or has a cause of its own.
    pub fn causes(&self) -> Vec<Cause<'_>> {
        let roots = self.findings.iter().enumerate().filter(|(_, finding)| finding.cause.is_none());
        let by_id: BTreeMap<_, _> = roots.filter_map(|(index, root)| Some((root.id.as_deref()?, index))).collect();
        let mut causes = BTreeMap::new();
        for (index, finding) in self.findings.iter().enumerate() {
            let named = finding.cause.as_deref().and_then(|id| by_id.get(id).copied());
            let root = named.filter(|&root| self.findings[root].severity <= finding.severity).unwrap_or(index);
            let alone = || Cause { index: root, finding: &self.findings[root], effects: Vec::new() };
            let cause = causes.entry(root).or_insert_with(alone);
            cause.effects.extend((root != index).then_some(finding));
        }
        causes.into_values().collect()
    }

    /// The causes of each check that has any, in order of first appearance.
    pub fn causes_by_check(&self) -> Vec<(&str, Vec<Cause<'_>>)> {
        let mut groups: Vec<(&str, Vec<Cause>)> = Vec::new();
        for cause in self.causes() {
            match groups.iter_mut().find(|(check, _)| *check == cause.finding.check) {
                Some((_, group)) => group.push(cause),
                None => groups.push((&cause.finding.check, vec![cause])),
            }
        }
        groups
    }
}

#[cfg(test)]
mod tests {
    use crate::{Finding, Inputs, Lane, Report, Severity};

    fn shown(findings: Vec<Finding>) -> Vec<(usize, Option<String>)> {
        let report = Report::new(Lane::Assembly, Inputs::default(), Vec::new(), findings);
        report.causes().iter().map(|cause| (cause.index, cause.consequences())).collect()
    }

    fn effect(check: &str, cause: &str) -> Finding {
        Finding::new(check, "").caused_by(Some(cause.into()))
    }

    #[test]
    fn effects_fold_under_their_cause_wherever_it_is_listed() {
        let moved = Finding::new("position", "").with_id("a");
        let findings = vec![effect("gap", "a"), moved, effect("floating", "a"), effect("gap", "a")];
        assert_eq!(shown(findings), [(1, Some("It explains 3 other findings: 1 in floating, 2 in gap.".into()))]);
    }

    #[test]
    fn a_finding_is_never_hidden_by_a_cause_that_is_absent_lesser_or_circular() {
        let warning = Finding::new("position", "").with_id("a").with_severity(Severity::Warning);
        let findings = vec![warning, effect("gap", "a"), effect("gap", "absent"), effect("gap", "b").with_id("b")];
        assert_eq!(shown(findings), [(0, None), (1, None), (2, None), (3, None)]);
    }
}
