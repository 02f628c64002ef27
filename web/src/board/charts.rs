//! Score against what it cost, and the spread of each cell's runs.

use leptos::prelude::*;
use plumbline_report::board::{Cohort, Row};
use plumbline_report::totals::Metric;
use plumbline_report::{Lane, number::grouped};

use super::notes;
use super::route::Route;
use super::table::runs_of;

const CELLS_PER_PAGE: usize = 30;

/// An axis from zero to a round number.
#[derive(Clone, Copy)]
struct Axis {
    step: f64,
    steps: u32,
}

impl Axis {
    fn covering(metric: &Metric, values: impl Iterator<Item = f64>) -> Self {
        let most = if metric.unit == "%" { 100.0 } else { values.fold(0.0, f64::max) };
        let most = if most > 0.0 { most } else { 1.0 };
        let power = 10f64.powf((most / 5.0).log10().floor());
        let step = [1.0, 2.0, 5.0]
            .map(|digit| digit * power)
            .into_iter()
            .find(|step| step * 5.0 >= most)
            .unwrap_or(10.0 * power);
        Self { step, steps: (most / step).ceil() as u32 }
    }

    fn place(self, value: f64) -> String {
        format!("{:.2}%", 100.0 * value / (self.step * f64::from(self.steps)))
    }

    /// A line and a label at each step, along `left` or `bottom`.
    fn ticks(self, side: &'static str) -> impl IntoView {
        let tick = move |index| {
            let value = self.step * f64::from(index);
            let (size, suffix) = [(1e6, "M"), (1e3, "k")]
                .into_iter()
                .find(|(size, _)| self.step >= *size && index > 0)
                .unwrap_or((1.0, ""));
            let label = grouped(value / size, 6) + suffix;
            view! { <span class=format!("tick {side}") style=(side, self.place(value)) aria-hidden="true"><span>{label}</span></span> }
        };
        (0..=self.steps).map(tick).collect_view()
    }
}

pub fn all(cohort: &Cohort, route: &Route) -> AnyView {
    let (shown, pager) = route.paged("cells", cohort.rows.len(), CELLS_PER_PAGE);
    let rows: Vec<_> = (1..).zip(&cohort.rows).skip(shown.start).take(shown.len()).collect();
    let plots: Vec<_> = Metric::EFFORT.iter().rev().filter_map(|effort| scatter(cohort, &rows, effort)).collect();
    let none = plots
        .is_empty()
        .then(|| view! { <p class="lead">"These runs record no cost, tokens or time to plot the score against."</p> });
    view! { {spread(cohort, &rows)} <div class="plots">{plots}</div> {none} {pager} <div>{notes(&cohort.notes)}</div> }
        .into_any()
}

fn label(metric: &Metric) -> String {
    if metric.unit.is_empty() { metric.label.to_owned() } else { format!("{} ({})", metric.label, metric.unit.trim()) }
}

/// Points carry the numbers that the spread chart gives their cells.
fn scatter(cohort: &Cohort, rows: &[(usize, &Row)], effort: &Metric) -> Option<AnyView> {
    let headline = cohort.metric();
    let points: Vec<_> =
        rows.iter().filter_map(|&(number, row)| Some((number, row, row.value(effort)?, row.score?))).collect();
    let across = Axis::covering(effort, points.iter().map(|point| point.2));
    let up = Axis::covering(headline, points.iter().map(|point| point.3));
    let point = |&(number, row, x, y): &(usize, &Row, f64, f64)| {
        let text = format!("{number}. {}: {}, {}", row.cell, headline.show(y), effort.show(x));
        view! { <a class="point" href=runs_of(row) style:left=across.place(x) style:bottom=up.place(y) title=text.clone() aria-label=text>{number}</a> }
    };
    let plot = view! {
        <figure class="card padded" data-testid=format!("against-{}", effort.name)>
            <h2>{format!("Score against {}", effort.label.to_lowercase())}</h2>
            <small>{label(headline)}{if headline.rising { ", higher is better" } else { ", lower is better" }}</small>
            <div class="plot">{across.ticks("left")}{up.ticks("bottom")}{points.iter().rev().map(point).collect_view()}</div>
            <figcaption><small>{label(effort)}", median per run"</small></figcaption>
        </figure>
    };
    (!points.is_empty()).then(|| plot.into_any())
}

fn spread(cohort: &Cohort, rows: &[(usize, &Row)]) -> AnyView {
    let headline = cohort.metric();
    let values = |row: &Row| row.stats.get(headline.name).map(|stat| stat.values.clone()).unwrap_or_default();
    let axis = Axis::covering(headline, rows.iter().flat_map(|(_, row)| values(row)));
    let strip = |&(number, row): &(usize, &Row)| {
        // Thousands of runs draw no more dots than the strip has room for.
        let mut dots = std::collections::BTreeMap::new();
        for value in values(row) {
            dots.entry((value / axis.step * 40.0) as i64).or_insert((value, 0)).1 += 1;
        }
        let dot = |(value, count): (f64, usize)| {
            let title = format!("{} × {count}", headline.show(value));
            view! { <span class="dot" class:several={count > 1} style:left=axis.place(value) title=title></span> }
        };
        let band = |[low, high]: [f64; 2]| view! { <span class="band" style:left=axis.place(low) style:width=axis.place(high - low)></span> };
        view! {
            <li>
                <a href=runs_of(row)><span class="point">{number}</span>{row.cell.clone()}</a>
                <span class="strip">
                    {row.interval.map(band)}
                    {row.score.map(|score| view! { <span class="centre" style:left=axis.place(score)></span> })}
                    {dots.into_values().map(dot).collect_view()}
                </span>
                <span>{row.shown(headline, true)}</span>
            </li>
        }
    };
    let unit = if cohort.terms.lane == Lane::Object { "task" } else { "seed" };
    let band = if rows.iter().any(|(_, row)| row.interval.is_some()) { ", and the band its 95% interval" } else { "" };
    view! {
        <section class="card padded" data-testid="spread">
            <h2>{format!("Spread over {unit}s")}</h2>
            <p class="lead">{format!("{}. A dot is a {unit}, a larger one several; the line is the score{band}.", label(headline))}</p>
            <ol class="strips">
                {rows.iter().map(strip).collect_view()}
                <li aria-hidden="true"><span></span><span class="strip scale">{axis.ticks("left")}</span></li>
            </ol>
        </section>
    }
    .into_any()
}
