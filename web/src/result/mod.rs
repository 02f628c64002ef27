//! A report for people: the verdict, the model with its findings beside it, and the scores.

mod changes;
mod findings;
mod scores;
mod summary;

use std::sync::Arc;

use leptos::prelude::*;
use plumbline_report::Report;
use plumbline_report::model::Model;

use crate::focus::Focus;
use crate::viewer::{Viewer, Viewpoint};
use findings::Findings;
use scores::Scores;
pub use summary::Summary;

/// A report's geometry: on its way, or here, or the reason why there is none.
pub type Geometry = Option<Result<Arc<Model>, String>>;

/// Shows a report. Its children, such as download buttons, stand beside the verdict.
#[component]
pub fn ResultView(
    report: Arc<Report>,
    /// An earlier grade of the same job, to compare with.
    earlier: Option<Arc<Report>>,
    #[prop(into)] model: Signal<Geometry>,
    children: Children,
) -> impl IntoView {
    view! {
        <Summary report=report.clone() earlier=earlier.clone() children />
        <Details report earlier model />
    }
}

/// All of a report that stands under its verdict.
#[component]
pub fn Details(
    report: Arc<Report>,
    earlier: Option<Arc<Report>>,
    #[prop(into)] model: Signal<Geometry>,
    #[prop(optional)] focus: Focus,
    #[prop(optional)] viewpoint: StoredValue<Option<Viewpoint>>,
    /// A panel to stand under the findings.
    #[prop(optional, into)]
    aside: ViewFn,
) -> impl IntoView {
    let shown = report.clone();
    let viewer = move || match model.get() {
        None => view! { <p class="no-view">"Preparing the view…"</p> }.into_any(),
        Some(Err(message)) => view! { <p class="no-view">{message}</p> }.into_any(),
        Some(Ok(model)) if model.parts.is_empty() => {
            view! { <p class="no-view">"There is no geometry to show."</p> }.into_any()
        }
        Some(Ok(model)) => view! { <Viewer report=shown.clone() model focus viewpoint /> }.into_any(),
    };
    view! {
        <div class="workbench">
            <section class="stage" aria-label="3D view">{viewer}</section>
            <div class="side">
                <Findings report=report.clone() focus />
                {aside.run()}
            </div>
        </div>
        <Scores report earlier model=Signal::derive(move || model.get()?.ok()) />
    }
}
