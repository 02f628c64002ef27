//! The verdict, and what was graded against what.

use std::sync::Arc;

use leptos::prelude::*;
use plumbline_report::number::counted;
use plumbline_report::{Inputs, Lane, Report, Verdict};

use super::changes::Changes;

/// Its children stand beside the verdict.
#[component]
pub fn Summary(report: Arc<Report>, earlier: Option<Arc<Report>>, children: Children) -> impl IntoView {
    // An object's headline is its verdict.
    let headline = report.figures().into_iter().next().filter(|_| report.lane != Lane::Object);
    let headline = headline.map(|figure| format!("{} {} · ", figure.label, figure.value));
    view! {
        <section class="summary" aria-label="Verdict">
            <h2 class=format!("verdict {}", report.verdict) data-testid="verdict">{report.outcome()}</h2>
            <div class="terms">
                <p data-testid="terms">{terms(&report.inputs)}</p>
                <p class="tally">{headline}{tally(&report)}</p>
            </div>
            {children()}
        </section>
        {earlier.map(|earlier| view! { <Changes report earlier /> })}
    }
}

/// As `run.step against reference.step, for task practice`.
fn terms(inputs: &Inputs) -> Vec<AnyView> {
    let named = |before: &'static str, name: &str| view! { {before}<strong>{name.to_owned()}</strong> }.into_any();
    let mut terms = vec![named("", &inputs.submission.name)];
    terms.extend(inputs.reference.as_ref().map(|file| named(" against ", &file.name)));
    terms.extend(match (&inputs.task, &inputs.reference) {
        (Some(task), Some(_)) => Some(named(", for task ", &task.name)),
        (Some(task), None) => Some(named(" against task ", &task.name)),
        (None, Some(_)) => None,
        (None, None) => Some(named(" on its own, with ", "no reference or task")),
    });
    terms.extend(match &inputs.kit[..] {
        [] => None,
        [file] => Some(named(", with the kit ", &file.name)),
        files => Some(named(", with a kit of ", &counted(files.len(), "file"))),
    });
    terms.extend(inputs.bindings.as_ref().map(|file| named(", with ", &file.name)));
    if inputs.reference.as_ref().is_some_and(|file| file.sha256 == inputs.submission.sha256) {
        terms.push(view! { ". "<strong class="warning">"The two files are identical."</strong> }.into_any());
    }
    terms
}

/// How the checks came out, as `2 checks failed, 4 passed`.
fn tally(report: &Report) -> String {
    let mut counts = Vec::new();
    for (verdict, word) in [(Verdict::Fail, "failed"), (Verdict::Unverified, "unverified"), (Verdict::Pass, "passed")] {
        match Verdict::count_in(verdict, &report.checks) {
            0 => {}
            count if counts.is_empty() => counts.push(format!("{} {word}", counted(count, "check"))),
            count => counts.push(format!("{count} {word}")),
        }
    }
    counts.join(", ")
}
