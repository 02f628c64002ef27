//! What got better or worse since the last grade. Worse is what `plumbline grade --baseline` would fail on.

use std::sync::Arc;

use leptos::prelude::*;
use plumbline_report::{Change, Report, SavedReport};

/// Nothing, unless the two were graded on the same terms.
#[component]
pub fn Changes(report: Arc<Report>, earlier: Arc<Report>) -> impl IntoView {
    let regressions =
        |from: &Report, to: &Report| SavedReport::Full(Box::new(from.clone())).regressions(to, false).ok();
    let worse: Vec<_> = regressions(&earlier, &report)?.into_iter().map(|regression| regression.message).collect();
    let changes = report.changes_since(&earlier);
    let mut better: Vec<_> = changes.iter().filter(|change| change.is_better()).map(improvement).collect();
    // Where the checks stand as they did, going back is worse only if a fault has shrunk.
    let stands = |id: &str| report.checks.iter().any(|it| it.id == id) && changes.iter().all(|it| it.check != id);
    let shrunk = regressions(&report, &earlier)?.into_iter().filter(|regression| stands(&regression.subject));
    better.extend(shrunk.map(|regression| format!("{}: the fault is smaller", regression.subject)));

    let nothing = (worse.is_empty() && better.is_empty()).then_some("Nothing got better or worse.");
    let item = |tone: &'static str, word: &'static str| move |text: String| view! { <li class=tone><strong>{word}</strong>" "{text}</li> };
    Some(view! {
        <section class="changes" data-testid="changes" aria-labelledby="changes-title">
            <h3 id="changes-title">"Since the last grade, of "{earlier.inputs.submission.name.clone()}</h3>
            {nothing}
            <ul>
                {worse.into_iter().map(item("fail", "Worse")).collect_view()}
                {better.into_iter().map(item("pass", "Better")).collect_view()}
            </ul>
        </section>
    })
}

fn improvement(Change { check, before, after }: &Change) -> String {
    match before.0 == after.0 {
        true => format!("{check}: {} → {} findings", before.1, after.1),
        false => format!("{check}: {} → {}", before.0, after.0),
    }
}
