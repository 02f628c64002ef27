//! The report that can be published when the answer key cannot.

use serde::{Deserialize, Serialize};

use crate::number::round;
use crate::totals::{Metric, Totals};
use crate::{Check, FileDigest, Inputs, Lane, Report, Verdict};

/// A grade with only hashes, check verdicts and rounded totals. It has no field for a name, a message or a place.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RedactedReport {
    /// The format and its version: `plumbline.redacted/1`.
    pub schema: String,
    /// The kind of work that was graded.
    pub lane: Lane,
    /// The worst verdict of any check.
    pub verdict: Verdict,
    /// What was graded, against what, and by which method.
    pub inputs: Hashes,
    /// Every check that applies.
    pub checks: Vec<Outcome>,
    /// Counts, shares and medians, to one decimal.
    pub totals: Totals,
}

/// The SHA-256 of each input.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Hashes {
    /// The version of the scoring method.
    pub scoring_version: String,
    /// Of the file that was graded.
    pub submission_sha256: String,
    /// Of the answer key.
    pub reference_sha256: Option<String>,
    /// Of the task file.
    pub task_sha256: Option<String>,
}

/// A check without its summary.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Outcome {
    /// The check's stable name.
    pub id: String,
    /// Its outcome.
    pub verdict: Verdict,
}

impl Inputs {
    /// Whether the answer key is secret, so that findings would reveal it.
    pub fn is_held_out(&self) -> bool {
        self.key.as_ref().is_some_and(|key| key.held_out)
    }
}

impl Report {
    /// What may be published of a grade against a secret key.
    pub fn redacted(&self) -> RedactedReport {
        let inputs = &self.inputs;
        RedactedReport {
            schema: RedactedReport::SCHEMA.to_owned(),
            lane: self.lane,
            verdict: self.verdict,
            inputs: Hashes {
                scoring_version: inputs.scoring_version.clone(),
                submission_sha256: inputs.submission.sha256.clone(),
                reference_sha256: inputs.reference.as_ref().map(|file| file.sha256.clone()),
                task_sha256: inputs.task.as_ref().map(|task| task.sha256.clone()),
            },
            checks: self.checks.iter().map(|check| Outcome { id: check.id.clone(), verdict: check.verdict }).collect(),
            totals: self.totals().into_iter().map(|(name, value)| (name, round(value, 1))).collect(),
        }
    }
}

impl RedactedReport {
    /// The value of the `schema` field.
    pub const SCHEMA: &str = "plumbline.redacted/1";

    /// The same facts as a report with no findings, for the forms that people read.
    pub fn outline(&self) -> Report {
        let digest =
            |what: &str, sha256: &String| FileDigest { name: format!("{what} {sha256:.12}"), sha256: sha256.clone() };
        let inputs = Inputs {
            scoring_version: self.inputs.scoring_version.clone(),
            submission: digest("submission", &self.inputs.submission_sha256),
            reference: self.inputs.reference_sha256.as_ref().map(|sha256| digest("key", sha256)),
            ..Inputs::default()
        };
        let checks = self.checks.iter().map(|check| Check::new(&check.id, check.verdict, "redacted")).collect();
        let total = |metric: &Metric| Some(format!("{} {}", metric.label, metric.show(*self.totals.get(metric.name)?)));
        let totals: Vec<_> = Metric::all().filter_map(total).collect();
        let notes =
            vec![totals.join("; "), "Findings are left out, because they would reveal the answer key.".to_owned()];
        Report { notes, ..Report::new(self.lane, inputs, checks, Vec::new()) }
    }
}
