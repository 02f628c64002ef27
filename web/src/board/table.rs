//! The ranked table of a cohort.

use std::ops::Range;

use leptos::prelude::*;
use plumbline_report::board::{Cohort, Provenance, Row};
use plumbline_report::totals::Metric;

use super::route::Route;

/// The address of the runs behind a row.
pub fn runs_of(row: &Row) -> String {
    Route::of_cohort(&row.cohort).view("runs").with("cell", &row.cell).href()
}

/// Some rows of the table, in the order that the route's `sort` asks for. A leading `-` reverses it.
pub fn board(cohort: &Cohort, route: &Route, shown: Range<usize>) -> AnyView {
    let (headline, columns) = (cohort.metric(), cohort.columns());
    let (sort, reversed) = route.get("sort").strip_prefix('-').map_or((route.get("sort"), false), |name| (name, true));
    let sort = if sort.is_empty() { "rank" } else { sort };
    let heading = |name: &'static str, label: &'static str, best_is_high: bool| {
        let order = (name == sort).then_some(if best_is_high == reversed { "ascending" } else { "descending" });
        let next = if name == sort && !reversed { format!("-{name}") } else { name.to_owned() };
        let href = route.with("sort", next).with("cells", "").href();
        view! { <th scope="col" class:name=name == "cell" aria-sort=order><a href=href>{label}</a></th> }
    };
    let of_metric = |metric: &Metric| heading(metric.name, metric.label, metric.rising);
    let has_intervals = cohort.rows.iter().any(|row| row.interval.is_some());
    let has_tasks = cohort.rows.iter().any(|row| row.tasks > 1);
    let has_gaps = cohort.rows.iter().any(|row| !row.lacks.is_empty());
    let line = |row: &Row| {
        let badge = (row.provenance != Provenance::Reproduced)
            .then(|| view! { <small class="badge">{row.provenance.as_str()}</small> });
        let meter = row.score.filter(|_| headline.unit == "%").map(|score| {
            view! { <span class="track"><span style:width=format!("{score}%")></span></span> }
        });
        view! {
            <tr>
                <td>{row.place()}</td>
                <th scope="row" class="name"><a href=runs_of(row)>{row.cell.clone()}</a>{badge}</th>
                <td class="score">{row.shown(headline, true)}{meter}</td>
                {has_intervals.then(|| view! { <td class="faint">{row.uncertainty(headline)}</td> })}
                <td>{row.tally()}</td>
                {has_tasks.then(|| view! { <td>{row.tasks}</td> })}
                {has_gaps.then(|| view! { <td class="faint" title=row.lacks.join(", ")>{row.lacking()}</td> })}
                {columns.iter().map(|metric| view! { <td title=summary(row, metric)>{row.shown(metric, false)}</td> }).collect_view()}
            </tr>
        }
    };
    let rows = sorted(cohort, sort, reversed);
    view! {
        <div class="scroll" tabindex="0">
            <table data-testid="board">
                <thead>
                    <tr>
                        {heading("rank", "Rank", false)}
                        {heading("cell", "Cell", false)}
                        {of_metric(headline)}
                        {has_intervals.then(|| view! { <th scope="col">"95% interval"</th> })}
                        {heading("loaded", "Loaded", true)}
                        {has_tasks.then(|| view! { <th scope="col">"Tasks"</th> })}
                        {has_gaps.then(|| view! { <th scope="col">"Lacks"</th> })}
                        {columns.iter().map(|metric| of_metric(metric)).collect_view()}
                    </tr>
                </thead>
                <tbody>{rows.into_iter().skip(shown.start).take(shown.len()).map(line).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

/// Best first, unless reversed. Rows without the value are last either way.
fn sorted<'a>(cohort: &'a Cohort, sort: &str, reversed: bool) -> Vec<&'a Row> {
    let mut rows: Vec<_> = cohort.rows.iter().collect();
    if sort == "cell" {
        rows.sort_by_cached_key(|row| row.cell.to_lowercase());
    }
    let mut keyed: Vec<_> = rows
        .into_iter()
        .zip(0..)
        .map(|(row, position)| {
            let key = match Metric::named(sort) {
                Some(metric) => row.value(metric).map(|value| if metric.rising { -value } else { value }),
                None if sort == "loaded" => row.loadable_pct.map(|share| -share),
                None => Some(f64::from(position)),
            };
            (key.map_or(f64::INFINITY, |key| if reversed { -key } else { key }), row)
        })
        .collect();
    keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
    keyed.into_iter().map(|(_, row)| row).collect()
}

fn summary(row: &Row, metric: &Metric) -> Option<String> {
    let stat = row.stats.get(metric.name)?;
    let [median, mean, std] = [stat.median, stat.mean, stat.std].map(|value| metric.show(value));
    Some(format!("median {median}, mean {mean}, standard deviation {std}, n = {}", stat.n))
}
