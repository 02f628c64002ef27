//! A report for people: the verdict, the model with its findings beside it, and the scores.

mod changes;
mod findings;
mod scores;

use std::sync::Arc;

use leptos::prelude::*;
use plumbline_report::model::Model;
use plumbline_report::number::counted;
use plumbline_report::{Lane, Report, Severity, Side, Verdict};

use crate::viewer::Viewer;
use changes::Changes;
use findings::Findings;
use scores::Scores;

/// A report's geometry: on its way, or here, or the reason why there is none.
pub type Geometry = Option<Result<Arc<Model>, String>>;

/// What the user is looking at. The viewer and the findings both set it and both follow it.
#[derive(Clone, Default, PartialEq)]
pub enum Chosen {
    #[default]
    Nothing,
    /// An index into the report's findings.
    Finding(usize),
    Part {
        side: Side,
        index: usize,
        name: String,
    },
    /// Some of the submission's parts, which no finding need name.
    Group(Vec<usize>),
}

/// Shows a report. Its children, such as download buttons, stand beside the verdict.
#[component]
pub fn ResultView(
    report: Arc<Report>,
    /// An earlier grade of the same job, to compare with.
    earlier: Option<Arc<Report>>,
    #[prop(into)] model: Signal<Geometry>,
    #[prop(default = RwSignal::default())] chosen: RwSignal<Chosen>,
    /// A panel to stand under the findings.
    #[prop(optional, into)]
    aside: ViewFn,
    children: Children,
) -> impl IntoView {
    // An object's headline is its verdict.
    let headline = report.figures().into_iter().next().filter(|_| report.lane != Lane::Object);
    let shown = report.clone();
    let viewer = move || match model.get() {
        None => view! { <p class="no-view">"Preparing the view…"</p> }.into_any(),
        Some(Err(message)) => view! { <p class="no-view">{message}</p> }.into_any(),
        Some(Ok(model)) if model.parts.is_empty() => {
            view! { <p class="no-view">"There is no geometry to show."</p> }.into_any()
        }
        Some(Ok(model)) => view! { <Viewer report=shown.clone() model chosen /> }.into_any(),
    };
    view! {
        <section class="summary" aria-label="Verdict">
            <h2 class=format!("verdict {}", report.verdict) data-testid="verdict">{report.outcome()}</h2>
            <p>
                {headline.map(|figure| view! { <strong>{figure.label}" "{figure.value}</strong> })}
                <span>{tally(&report)}</span>
            </p>
            {children()}
        </section>
        {earlier.clone().map(|earlier| view! { <Changes report=report.clone() earlier /> })}
        <div class="workbench">
            <section class="stage" aria-label="3D view">{viewer}</section>
            <div class="side">
                <Findings report=report.clone() chosen />
                {aside.run()}
            </div>
        </div>
        <Scores report earlier model />
    }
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

/// The style class of a severity.
pub fn tone(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "fail",
        Severity::Unverified => "unverified",
        Severity::Warning => "warning",
    }
}

/// A message, with the names that it quotes in backticks set as code.
pub fn prose(text: &str) -> Vec<AnyView> {
    let pieces: Vec<_> = text.split('`').collect();
    let piece = |(index, piece): (usize, &&str)| match (index % 2, index + 1 == pieces.len()) {
        (0, _) => piece.to_string().into_any(),
        (_, true) => format!("`{piece}").into_any(),
        _ => view! { <code><span>"`"</span>{piece.to_string()}<span>"`"</span></code> }.into_any(),
    };
    pieces.iter().enumerate().map(piece).collect()
}
