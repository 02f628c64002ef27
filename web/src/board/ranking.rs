//! The ranked chart of a cohort: a line for each model, and a mark across them all for each baseline.

use leptos::prelude::*;
use plumbline_report::board::{Cohort, Provenance, Row};
use plumbline_report::totals::Metric;

use super::glossary::{self, direction};
use super::page::{model_link, row_link};
use super::scale::Scale;

/// How many dots fit along a line. Thousands of runs draw no more.
const DOTS: f64 = 80.0;

/// `with_values` adds a dot for each run or task.
pub fn chart(cohort: &Cohort, models: &[&Row], with_values: bool) -> AnyView {
    let metric = cohort.metric();
    let values = |row: &Row| {
        row.stats.get(metric.name).filter(|_| with_values).map(|stat| stat.values.clone()).unwrap_or_default()
    };
    let baselines: Vec<_> = cohort.rows.iter().filter_map(|row| Some((row, row.baseline()?, row.score?))).collect();
    let drawn = models
        .iter()
        .flat_map(|row| row.score.into_iter().chain(row.interval.into_iter().flatten()).chain(values(row)));
    let scale = Scale::covering(metric, drawn.chain(baselines.iter().map(|it| it.2))).towards_better(metric);

    // Each baseline is named on a line of its own, from which its mark runs down through all below.
    let marks = |count: usize| {
        let mark = |it: &(_, _, f64)| view! { <span class="baseline" style:left=scale.place(it.2)></span> };
        baselines[..count].iter().map(mark).collect_view().into_any()
    };
    let flag = |(at, &(row, name, score)): (usize, &(&Row, &str, f64))| {
        let along = scale.percent(score);
        let (side, offset) = if along > 50.0 { ("right", 100.0 - along) } else { ("left", along) };
        let text = row_link(row, format!("{name}, {}", metric.show(score)));
        view! {
            <li class="flag" data-testid="baseline">
                <span class="who">{(at == 0).then(|| glossary::BASELINE.shown())}</span>
                <span class="strip">{marks(at + 1)}<span class="label" style=(side, format!("{offset:.2}%"))>{text}</span></span>
            </li>
        }
        .into_any()
    };
    let line = |row: &&Row| {
        view! {
            <li data-testid="ranked" class:leader=row.rank == Some(1)>
                <span class="who"><span class="rank">{row.place()}</span><span>{model_link(row)}{caveat(row)}</span></span>
                <span class="strip">{marks(baselines.len())}{dots(&values(row), &scale, metric)}{standing(row, &scale)}</span>
                <strong>{row.shown(metric, false)}</strong>
            </li>
        }
        .into_any()
    };
    let unit = if metric.unit.is_empty() { String::new() } else { format!(" in {}", metric.unit.trim()) };
    let band = if models.iter().any(|row| row.interval.is_some()) { " A band is a 95% interval." } else { "" };
    view! {
        <ol class="ranking" data-testid="ranking">
            {baselines.iter().enumerate().map(flag).collect_view()}
            {models.iter().map(line).collect_view()}
            <li class="axis" aria-hidden="true"><span class="strip">{scale.ticks("left")}</span></li>
        </ol>
        <p class="caption-line">
            {format!("{}{unit}{}: {}, and better is to the right.{band}", metric.label, scale.remark(), direction(metric))}
        </p>
    }
    .into_any()
}

/// Why a row's figure or rank needs care, if it does.
fn caveat(row: &Row) -> Option<AnyView> {
    let term = match row.provenance {
        _ if !row.lacks.is_empty() => glossary::LACKS,
        Provenance::SelfReported => glossary::SELF_REPORTED,
        Provenance::Reproduced | Provenance::Imported => return None,
    };
    Some(view! { <small class="badge">{term.shown()}</small> }.into_any())
}

fn standing(row: &Row, scale: &Scale) -> AnyView {
    let band = row.interval.map(|ends| {
        let [a, b] = ends.map(|end| scale.percent(end));
        view! { <span class="band" style:left=format!("{:.2}%", a.min(b)) style:width=format!("{:.2}%", (a - b).abs())></span> }
    });
    let score = row.score.map(|score| view! { <span class="score" style:left=scale.place(score)></span> });
    view! { {band}{score} }.into_any()
}

fn dots(values: &[f64], scale: &Scale, metric: &Metric) -> AnyView {
    let mut heaps = std::collections::BTreeMap::new();
    for &value in values {
        heaps.entry((scale.percent(value) / 100.0 * DOTS) as i64).or_insert((value, 0)).1 += 1;
    }
    let dot = |(value, count): (f64, usize)| {
        let title = format!("{} × {count}", metric.show(value));
        view! { <span class="dot" class:several={count > 1} style:left=scale.place(value) title=title></span> }
    };
    heaps.into_values().map(dot).collect_view().into_any()
}
