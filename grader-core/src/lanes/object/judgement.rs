//! What one check concludes.

use plumbline_report::number::grouped;
use plumbline_report::{Check, Finding, Severity, Verdict};

/// A check lists no more findings than this.
pub const MAX_FINDINGS: usize = 200;

#[derive(Debug, Clone)]
pub struct Judgement {
    pub verdict: Verdict,
    pub summary: String,
    pub findings: Vec<Finding>,
}

/// A finding whose check is filled in later.
pub fn finding(message: impl Into<String>) -> Finding {
    Finding::new("", message)
}

impl Judgement {
    pub fn pass(summary: impl Into<String>) -> Self {
        Self { verdict: Verdict::Pass, summary: summary.into(), findings: Vec::new() }
    }

    pub fn unverified(summary: impl Into<String>) -> Self {
        Self { verdict: Verdict::Unverified, ..Self::pass(summary) }
    }

    pub fn fail(summary: impl Into<String>, findings: Vec<Finding>) -> Self {
        Self { verdict: Verdict::Fail, summary: summary.into(), findings }
    }

    /// A failure with one finding, which is also its summary.
    pub fn fault(finding: Finding) -> Self {
        Self::fail(finding.message.clone(), vec![finding])
    }

    /// Something that could not be judged, with a finding that says why.
    pub fn doubt(finding: Finding) -> Self {
        Self { verdict: Verdict::Unverified, ..Self::fault(finding.with_severity(Severity::Unverified)) }
    }

    pub fn named(mut self, id: &str) -> (Check, Vec<Finding>) {
        if self.findings.len() > MAX_FINDINGS {
            self.findings.truncate(MAX_FINDINGS);
            self.summary += &format!("; the first {MAX_FINDINGS} are listed");
        }
        self.findings.iter_mut().for_each(|finding| id.clone_into(&mut finding.check));
        (Check::new(id, self.verdict, self.summary), self.findings)
    }
}

/// A number for people, to three significant digits.
pub fn brief(value: f64) -> String {
    let magnitude = if value == 0.0 { 0.0 } else { libm::floor(libm::log10(value.abs())) };
    grouped(value, (2.0 - magnitude).clamp(0.0, 12.0) as usize)
}

pub fn percent(share: f64) -> String {
    format!("{}%", grouped(100.0 * share, usize::from(share < 0.1)))
}
