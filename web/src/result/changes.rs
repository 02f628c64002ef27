//! What got better or worse since the last grade.

use std::sync::Arc;

use leptos::prelude::*;
use plumbline_report::{Change, Report};

#[component]
pub fn Changes(report: Arc<Report>, earlier: Arc<Report>) -> impl IntoView {
    let changes = report.changes_since(&earlier);
    let nothing = changes.is_empty().then(|| match report.inputs.submission == earlier.inputs.submission {
        true => "The file is the same, and so is every check.",
        false => "No check got better or worse.",
    });
    view! {
        <section class="changes" data-testid="changes" aria-labelledby="changes-title">
            <h3 id="changes-title">"Since the last grade"</h3>
            {nothing}
            <ul>{changes.into_iter().map(item).collect_view()}</ul>
        </section>
    }
}

fn item(change: Change) -> impl IntoView {
    let (word, tone) = if change.is_better() { ("Better", "pass") } else { ("Worse", "fail") };
    let (before, after) = (change.before, change.after);
    let how = match before.0 == after.0 {
        true => format!("{} → {} findings", before.1, after.1),
        false => format!("{} → {}", before.0, after.0),
    };
    view! { <li class=tone><strong>{word}</strong>" "{change.check}": "{how}</li> }
}
