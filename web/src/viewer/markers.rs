//! A dot on the model for each finding, and the measurement of the chosen one.

use leptos::prelude::*;

use super::camera::Vec2;
use super::view::View;
use crate::result::{Chosen, tone};

/// More dots for one check would hide the model.
const DOTS_PER_CHECK: usize = 12;
/// A click this many pixels from a dot chooses it.
const DOT_REACH: f32 = 9.0;

/// The findings that have a dot now.
fn marked(view: View) -> Vec<usize> {
    match view.chosen.get() {
        Chosen::Finding(index) => vec![index],
        Chosen::Nothing => {
            let mut seen = std::collections::BTreeMap::new();
            let layout = view.layout.read_value();
            let findings = layout.report.causes().into_iter().filter(|cause| cause.finding.at.is_some());
            let early = findings.filter(|cause| {
                *seen.entry(&cause.finding.check).and_modify(|n| *n += 1).or_insert(1) <= DOTS_PER_CHECK
            });
            early.map(|cause| cause.index).collect()
        }
        _ => Vec::new(),
    }
}

fn pixel(view: View, finding: usize) -> Option<Vec2> {
    let place = view.layout.read_value().place(finding, view.look.get().explode)?;
    let frame = view.frame();
    let is_cut_away = frame.plane().dot(&place.push(1.0)) > 0.0 && *view.chosen.read() == Chosen::Nothing;
    (!is_cut_away).then(|| frame.camera.project(place, frame.size))
}

/// The finding whose dot is at a pixel.
pub fn finding_at(view: View, at: Vec2) -> Option<usize> {
    let distances = marked(view).into_iter().filter_map(|finding| Some(((pixel(view, finding)? - at).norm(), finding)));
    distances
        .filter(|(distance, _)| *distance < DOT_REACH)
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, finding)| finding)
}

#[component]
pub fn Markers(view: View) -> impl IntoView {
    let marker = move |index: usize| {
        let layout = view.layout.read_value();
        let finding = &layout.report.findings[index];
        // By this the label keeps inside the picture.
        let across = move || format!("{}px", pixel(view, index).map_or(0.0, |at| at.x));
        let label = (view.chosen.get() == Chosen::Finding(index))
            .then(|| view! { <span data-testid="callout" style=("--x", across)>{finding.measurement().unwrap_or_else(|| finding.check.clone())}</span> });
        let offset = move || pixel(view, index).map(|at| format!("{}px {}px", at.x, at.y)).unwrap_or_default();
        finding.at.map(
            |_| view! { <div class=format!("marker {}", tone(finding.severity)) style:translate=offset hidden=move || pixel(view, index).is_none()>{label}</div> },
        )
    };
    view! { <div class="markers" aria-hidden="true">{move || marked(view).into_iter().map(marker).collect_view()}</div> }
}
