//! What the forms of a report share.

use crate::{Cause, Report};

/// How many findings of one check the forms for people show. JSON and JUnit list them all.
pub(super) const SHOWN_PER_CHECK: usize = 8;

/// The findings to show, and how many are left out.
pub(super) fn fold<'a>(findings: &'a [Cause<'a>]) -> (&'a [Cause<'a>], usize) {
    let shown = findings.len().min(SHOWN_PER_CHECK);
    (&findings[..shown], findings.len() - shown)
}

/// Replaces the characters that would start a new line or drive a terminal.
pub(super) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// What was graded against what.
pub(super) fn subject(report: &Report) -> String {
    let inputs = &report.inputs;
    let reference = inputs.reference.as_ref().map(|file| format!(" against {}", file.name)).unwrap_or_default();
    let task = inputs.task.as_ref().map(|task| format!(", task {}", task.name)).unwrap_or_default();
    format!("{}{reference}{task}", inputs.submission.name)
}
