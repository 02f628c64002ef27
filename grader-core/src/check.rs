//! The contract of every check, and the one rule that makes a verdict.
//!
//! A check returns an [`Outcome`]: what it measured, whether that was all, and its findings. It has no say in its
//! verdict. An error fails; anything unmeasured, or nothing built, is unverified; the rest passes.
//!
//! [`conclude`] is the only way from outcomes to a report. It asks the imported work itself what was skipped, so a lane
//! cannot forget to.

use plumbline_report::{Check, Finding, Inputs, Lane, Report, Severity, Verdict};

use crate::input::Job;

/// What one check found.
#[derive(Debug, Clone)]
pub(crate) struct Outcome {
    /// What was measured, or why nothing could be, in a line.
    pub summary: String,
    /// [`conclude`] gives each the id of its check.
    pub findings: Vec<Finding>,
    /// Whether all that the check asks about was measured.
    complete: bool,
}

impl Outcome {
    /// Everything was measured, with these findings.
    pub fn measured(summary: impl Into<String>, findings: Vec<Finding>) -> Self {
        Self { summary: summary.into(), findings, complete: true }
    }

    /// Everything was measured, and nothing found.
    pub fn right(summary: impl Into<String>) -> Self {
        Self::measured(summary, Vec::new())
    }

    /// One finding, which is also the summary.
    pub fn fault(finding: Finding) -> Self {
        Self::measured(finding.message.clone(), vec![finding])
    }

    /// Nothing could be measured.
    pub fn unmeasured(reason: impl Into<String>) -> Self {
        Self { complete: false, ..Self::right(reason) }
    }

    /// Something could not be measured, and a finding says what and where.
    pub fn doubt(finding: Finding) -> Self {
        Self::fault(finding.with_severity(Severity::Unverified))
    }

    /// The same, where only some of the work could be measured. `caveat` ends the summary, unless a fault was found.
    pub fn partial(mut self, caveat: &str) -> Self {
        if self.verdict() != Verdict::Fail {
            self.summary += caveat;
        }
        Self { complete: false, ..self }
    }

    /// The same with at most `most` findings, of which the gravest are kept.
    pub fn abridged(mut self, most: usize) -> Self {
        if self.findings.len() > most {
            self.findings.sort_by_key(|finding| finding.severity);
            self.findings.truncate(most);
            self.summary += &format!("; the first {most} are listed");
        }
        self
    }

    pub fn verdict(&self) -> Verdict {
        let has = |severity| self.findings.iter().any(|finding| finding.severity == severity);
        if has(Severity::Error) {
            Verdict::Fail
        } else if !self.complete || has(Severity::Unverified) {
            Verdict::Unverified
        } else {
            Verdict::Pass
        }
    }
}

/// A submission as its importer read it.
pub(crate) trait Imported {
    const LANE: Lane;
    /// The id of the check that lists what was skipped. A report has it only if something was.
    const SKIPPED: &str;

    /// Whether it holds nothing that a check could measure.
    fn is_empty(&self) -> bool;

    /// What is in the file and not in the model.
    fn skipped(&self) -> Option<Outcome>;
}

/// The report on some work, given the outcome of each check by its id.
pub(crate) fn conclude<Work: Imported>(job: &Job, work: &Work, outcomes: Vec<(&str, Outcome)>) -> Report {
    let skipped = work.skipped().map(|outcome| (Work::SKIPPED, outcome));
    let mut outcomes: Vec<_> = skipped.into_iter().chain(outcomes).collect();
    if job.lacks_key() {
        outcomes.push(("placement", Outcome::unmeasured("it is graded against the task's key, which was not given")));
    }
    if work.is_empty() && outcomes.iter().all(|(_, outcome)| outcome.verdict() == Verdict::Pass) {
        outcomes.insert(0, ("built", Outcome::unmeasured("nothing is built, so nothing was measured")));
    }
    let (mut checks, mut findings) = (Vec::new(), Vec::new());
    for (id, outcome) in outcomes {
        checks.push(Check::new(id, outcome.verdict(), outcome.summary));
        findings.extend(outcome.findings.into_iter().map(|finding| Finding { check: id.to_owned(), ..finding }));
    }
    #[expect(clippy::disallowed_methods, reason = "this is the rule")]
    Report::new(Work::LANE, Inputs::default(), checks, findings)
}

/// The report of a published method, whose gates are its own verdicts.
pub(crate) fn by_published_gates(lane: Lane, gates: Vec<Check>, findings: Vec<Finding>) -> Report {
    #[expect(clippy::disallowed_methods, reason = "a published method is reproduced with its faults")]
    Report::new(lane, Inputs::default(), gates, findings)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Input, Profile};

    struct Work {
        is_empty: bool,
        skipped: Option<Severity>,
    }

    impl Imported for Work {
        const LANE: Lane = Lane::House;
        const SKIPPED: &str = "skipped";

        fn is_empty(&self) -> bool {
            self.is_empty
        }

        fn skipped(&self) -> Option<Outcome> {
            self.skipped.map(found)
        }
    }

    const WHOLE: Work = Work { is_empty: false, skipped: None };

    fn found(severity: Severity) -> Outcome {
        Outcome::fault(Finding::new("", "something").with_severity(severity))
    }

    fn verdict(work: &Work, task: Option<&str>, outcomes: Vec<Outcome>) -> Verdict {
        let file = |text: &'static str| Input { name: "file", bytes: text.as_bytes() };
        let task: Vec<_> = task.iter().map(|text| Input { name: "task.yaml", bytes: text.as_bytes() }).collect();
        let job = Job {
            submission: crate::input::File::open(file("")).unwrap(),
            reference: None,
            task: crate::Task::open(&task).unwrap(),
            kit: &[],
            spec: None,
            snapshot: None,
            bindings: None,
            profile: Profile::Exact,
            progress: crate::Progress::default(),
        };
        conclude(&job, work, outcomes.into_iter().map(|outcome| ("check", outcome)).collect()).verdict
    }

    #[test]
    fn an_error_fails_and_only_what_was_all_measured_passes() {
        let cases = [
            (vec![Outcome::right(""), found(Severity::Warning)], Verdict::Pass),
            (vec![Outcome::right(""), Outcome::unmeasured("")], Verdict::Unverified),
            (vec![found(Severity::Warning).partial("")], Verdict::Unverified),
            (vec![found(Severity::Unverified)], Verdict::Unverified),
            (vec![], Verdict::Unverified),
            (vec![Outcome::unmeasured(""), found(Severity::Error).partial("")], Verdict::Fail),
        ];
        for (outcomes, wanted) in cases {
            assert_eq!(verdict(&WHOLE, None, outcomes), wanted);
        }
    }

    #[test]
    fn right_checks_do_not_pass_work_that_is_skipped_empty_or_without_its_key() {
        let of = |work: Work, task| verdict(&work, task, vec![Outcome::right("")]);
        assert_eq!(of(Work { skipped: Some(Severity::Unverified), ..WHOLE }, None), Verdict::Unverified);
        assert_eq!(of(Work { skipped: Some(Severity::Warning), ..WHOLE }, None), Verdict::Pass);
        assert_eq!(of(Work { is_empty: true, ..WHOLE }, None), Verdict::Unverified);
        assert_eq!(of(WHOLE, Some("{task: held-out, key: {sha256: ab}}")), Verdict::Unverified);
        assert_eq!(of(WHOLE, Some("{task: key-free}")), Verdict::Pass);
    }

    #[test]
    fn abridging_keeps_the_verdict() {
        let findings = [Severity::Warning, Severity::Warning, Severity::Error].map(|it| found(it).findings.remove(0));
        assert_eq!(Outcome::measured("", findings.into()).abridged(1).verdict(), Verdict::Fail);
    }
}
