//! What `grade` prints and exits with, once redaction and a baseline have had their say.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};
use plumbline_core::Graded;
use plumbline_report::forms::Format;
use plumbline_report::{Check, Regression, Report, SCORING_VERSION, SavedReport, Verdict, to_json};

use crate::{files, output};

pub struct Gate {
    graded: Graded,
    redacted: bool,
    /// What got worse, if there is a baseline.
    regressions: Option<Vec<Regression>>,
}

impl Gate {
    pub fn new(graded: Graded, redacted: bool, baseline: Option<&Path>) -> Result<Self> {
        let compare = |path: &Path| {
            let baseline: SavedReport = files::json(path).context("the baseline must be a JSON report")?;
            let (place, version) = (path.display(), baseline.redacted().inputs.scoring_version);
            let advice = "renew it with `--json`";
            ensure!(
                version == SCORING_VERSION,
                "{place}: this baseline has scoring version {version}, and this program {SCORING_VERSION}; {advice}"
            );
            let differs = |term| anyhow!("{place}: this baseline has another {term}; {advice}");
            baseline.regressions(&graded.report, redacted).map_err(differs)
        };
        Ok(Self { regressions: baseline.map(compare).transpose()?, graded, redacted })
    }

    /// The JSON form never mentions the baseline, so that it can be the next one.
    pub fn render(&self, format: Format) -> String {
        let report = &self.graded.report;
        match (format, self.redacted, &self.regressions) {
            (Format::Json, true, _) => to_json(&report.redacted()),
            (Format::Json, false, _) | (_, false, None) => self.graded.render(format),
            (_, _, regressions) => {
                let mut shown = if self.redacted { report.redacted().outline() } else { report.clone() };
                regressions.iter().for_each(|worse| add_comparison(&mut shown, worse, format));
                format.render(&shown)
            }
        }
    }

    pub fn exit_code(&self) -> ExitCode {
        output::exit_code(self.regressions.as_deref().map_or(self.graded.report.verdict, verdict))
    }
}

fn verdict(regressions: &[Regression]) -> Verdict {
    if regressions.is_empty() { Verdict::Pass } else { Verdict::Fail }
}

/// Puts a `baseline` check first. CI systems fail on any failed test case, so JUnit skips the known faults.
fn add_comparison(report: &mut Report, worse: &[Regression], format: Format) {
    let is_known =
        |check: &&mut Check| check.verdict == Verdict::Fail && !worse.iter().any(|it| it.subject == check.id);
    for check in report.checks.iter_mut().filter(|_| format == Format::Junit).filter(is_known) {
        *check = Check::new(&check.id, Verdict::Unverified, format!("fails as in the baseline: {}", check.summary));
    }
    let messages: Vec<_> = worse.iter().map(|regression| regression.message.as_str()).collect();
    let summary = if worse.is_empty() { "nothing got worse".to_owned() } else { messages.join("; ") };
    report.checks.insert(0, Check::new("baseline", verdict(worse), summary));
}
