//! Ticks and crosses.

use leptos::prelude::*;
use plumbline_report::Verdict;
use plumbline_report::board::Status;

/// A tick, cross or question mark.
pub fn mark(verdict: Option<Verdict>) -> AnyView {
    let (class, word) = verdict.map_or(("none", "not graded"), |verdict| (verdict.as_str(), verdict.as_str()));
    view! { <span class=format!("mark {class}") role="img" aria-label=word title=word></span> }.into_any()
}

/// How a run came out, in a word or three.
pub fn outcome(status: Status, verdict: Option<Verdict>) -> &'static str {
    match status {
        Status::Graded => verdict.map_or("loaded", Verdict::as_str),
        Status::Unloadable => "will not load",
        Status::Absent => "absent",
        Status::NoReply => "no reply",
    }
}

/// The mark of a whole run. Leaving nothing to grade is a failure, unless the provider did not answer.
pub fn run_mark(status: Status, verdict: Option<Verdict>) -> AnyView {
    mark(if matches!(status, Status::Unloadable | Status::Absent) { Some(Verdict::Fail) } else { verdict })
}

pub fn legend() -> AnyView {
    let entries = [
        (Some(Verdict::Pass), "measured and right"),
        (Some(Verdict::Fail), "measured and wrong"),
        (Some(Verdict::Unverified), "could not be measured, and earns nothing"),
        (None, "not graded"),
    ];
    let entries = entries.map(|(verdict, meaning)| view! { <li class="marks">{mark(verdict)}{meaning}</li> });
    view! { <ul class="row key">{entries}</ul> }.into_any()
}
