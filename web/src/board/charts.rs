//! The spread of each model's runs, and its score against what that cost.

use leptos::prelude::*;
use plumbline_report::Lane;
use plumbline_report::board::{Cohort, Row};
use plumbline_report::totals::Metric;

use super::glossary::{Term, direction};
use super::page::{model_link, notice};
use super::ranking;
use super::route::Route;
use super::scale::Scale;

const MODELS_PER_PAGE: usize = 30;

pub fn all(cohort: &Cohort, route: &Route) -> AnyView {
    let models: Vec<_> = cohort.rows.iter().filter(|row| row.baseline().is_none()).collect();
    let (shown, pager) = route.paged("models", models.len(), MODELS_PER_PAGE);
    let models = &models[shown];
    let plots: Vec<_> = Metric::EFFORT.iter().rev().filter_map(|effort| scatter(cohort, models, effort)).collect();
    let none = plots.is_empty().then(|| notice("These runs record no cost, tokens or time to plot against."));
    let each = if cohort.terms.lane == Lane::Object || models.iter().any(|row| row.tasks > 1) { "task" } else { "run" };
    view! {
        <section class="card padded" data-testid="spread">
            <h2>{Term::of(cohort.metric()).shown()}{format!(" {each} by {each}")}</h2>
            <p class="lead">{format!("A grey dot is a {each}, and a larger one several. The blue one is the model's figure.")}</p>
            {ranking::chart(cohort, models, true)}
        </section>
        {plots}
        {none}
        {pager}
    }
    .into_any()
}

/// The names stand in a column beside the plot, each tied to its point, so that none covers another at any width.
fn scatter(cohort: &Cohort, models: &[&Row], effort: &Metric) -> Option<AnyView> {
    let headline = cohort.metric();
    let mut points: Vec<_> = models.iter().filter_map(|&row| Some((row, row.value(effort)?, row.score?))).collect();
    let across = Scale::covering(effort, points.iter().map(|point| point.1));
    let up = Scale::covering(headline, points.iter().map(|point| point.2)).towards_better(headline);
    points.sort_by(|a, b| up.percent(b.2).total_cmp(&up.percent(a.2)).then(a.1.total_cmp(&b.1)));
    let point = |(at, &(row, x, y)): (usize, &(&Row, f64, f64))| {
        let (left, top) = (across.percent(x), 100.0 - up.percent(y));
        let tie = format!("{left},{top} 100,{top} 110,{}", 100.0 * (at as f64 + 0.5) / points.len() as f64);
        view! {
            <li>
                <span class="plot" aria-hidden="true">
                    <svg viewBox="0 0 100 100" preserveAspectRatio="none"><polyline points=tie /></svg>
                    <span class="point" style:left=across.place(x) style:bottom=up.place(y)></span>
                </span>
                <span>{model_link(row)}" "<small>{format!("{}, {}", headline.show(y), effort.show(x))}</small></span>
            </li>
        }
        .into_any()
    };
    let axis = |metric: &Metric, scale: &Scale| {
        let unit = if metric.unit.is_empty() { String::new() } else { format!(" in {}", metric.unit.trim()) };
        format!("{}{unit}{} ({})", metric.label, scale.remark(), direction(metric))
    };
    let plot = view! {
        <section class="card padded" data-testid=format!("against-{}", effort.name)>
            <h2>{Term::of(headline).shown()}" against "{Term::of(effort).shown()}</h2>
            <p class="lead">{format!("The best place is the top left. Upward: {}.", axis(headline, &up))}</p>
            <div class="scatter">
                <span class="plot">{across.ticks("left")}{up.ticks("bottom")}</span>
                <ol>{points.iter().enumerate().map(point).collect_view()}</ol>
            </div>
            <p class="lead">{format!("Across: {}, the median of the runs.", axis(effort, &across))}</p>
        </section>
    };
    (!points.is_empty()).then(|| plot.into_any())
}
