//! Plumbline's numbers beside the published method's, and the spread of the parts' errors.

use std::sync::Arc;

use leptos::prelude::*;
use plumbline_report::model::Model;
use plumbline_report::number::counted;
use plumbline_report::{Figure, Report};

/// The upper end of each bar of the histogram but the last, in millimetres.
const BINS_MM: [f64; 7] = [0.1, 1.0, 5.0, 20.0, 100.0, 500.0, 2000.0];

#[component]
pub fn Scores(report: Arc<Report>, earlier: Option<Arc<Report>>, model: Signal<Option<Arc<Model>>>) -> impl IntoView {
    let published = report.published_figures().map(|(method, figures)| {
        let before = earlier.as_ref().and_then(|earlier| earlier.published_figures()).unwrap_or_default().1;
        table(method, "The published method, faults included. It does not decide the verdict.", figures, &before)
    });
    let before = earlier.map(|earlier| earlier.figures()).unwrap_or_default();
    view! {
        <div class="scores" data-testid="scores">
            {table("Plumbline", "Measured on the true geometry.", report.figures(), &before)}
            {published}
            {move || histogram(&*model.get()?)}
        </div>
    }
}

fn table(
    title: &'static str,
    caption: &'static str,
    figures: Vec<Figure>,
    before: &[Figure],
) -> Option<impl IntoView + use<>> {
    let row = |Figure { label, value, meaning }| {
        let was = before.iter().find(|old| old.label == label && old.value != value);
        view! {
            <div>
                <dt>{label}</dt>
                <dd class="value">{value}{was.map(|old| view! { <small>"was "{old.value.clone()}</small> })}</dd>
                <dd class="gloss">{meaning}</dd>
            </div>
        }
    };
    let rows: Vec<_> = figures.into_iter().map(row).collect();
    (!rows.is_empty()).then(|| view! { <section><h3>{title}</h3><p>{caption}</p><dl>{rows}</dl></section> })
}

fn histogram(model: &Model) -> Option<impl IntoView + use<>> {
    let mut counts = [0; BINS_MM.len() + 1];
    for error in model.parts.iter().filter_map(|part| part.error) {
        counts[BINS_MM.partition_point(|end| *end < error)] += 1;
    }
    let tallest = counts.into_iter().max().filter(|count| *count > 0)?;
    let bar = |(bin, count): (usize, usize)| {
        let range = match (bin.checked_sub(1).map(|lower| BINS_MM[lower]), BINS_MM.get(bin)) {
            (Some(from), Some(to)) => format!("{from}–{to}"),
            (Some(from), None) => format!("over {from}"),
            (None, _) => format!("up to {}", BINS_MM[0]),
        };
        view! {
            <li>
                <span>{range}" mm"</span>
                <span class="track"><span style:width=format!("{}%", (100 * count).div_ceil(tallest))></span></span>
                <span>{count}</span>
            </li>
        }
    };
    Some(view! {
        <section data-testid="histogram">
            <h3>"Position error"</h3>
            <p>{format!("How far each of {} is from its place.", counted(counts.iter().sum(), "matched part"))}</p>
            <ol class="histogram">{counts.into_iter().enumerate().map(bar).collect_view()}</ol>
        </section>
    })
}
