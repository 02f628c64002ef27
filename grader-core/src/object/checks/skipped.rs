//! `not-checked`: what a renderer does with the object, and the model does not.

use plumbline_report::Severity;
use plumbline_report::number::counted;

use crate::check::Outcome;
use crate::object::labels::Trail;
use crate::object::model::describe;
use crate::object::wording::{MAX_FINDINGS, finding};

/// `unknown` has nodes, each with the rest of a sentence about it.
pub fn skipped(unknown: &[(usize, String)], trails: &[Trail]) -> Option<Outcome> {
    let doubt = |(node, why): &(usize, String)| {
        let trail = &trails[*node];
        let subject = if trail.path.is_empty() { "the object".to_owned() } else { describe(trail, &trail.path) };
        finding(format!("{subject} {why}")).with_severity(Severity::Unverified)
    };
    let findings: Vec<_> = unknown.iter().take(MAX_FINDINGS + 1).map(doubt).collect();
    let summary = match &findings[..] {
        [] => return None,
        [only] => only.message.clone(),
        _ => format!("it is not known how {} are drawn", counted(unknown.len(), "object")),
    };
    Some(Outcome::measured(summary, findings).abridged(MAX_FINDINGS))
}
