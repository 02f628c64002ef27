//! The full table of a cohort.

use leptos::prelude::*;
use plumbline_report::board::{CREDIT, Cohort, Provenance, Row};
use plumbline_report::totals::Metric;

use super::glossary::{self, Term, direction};
use super::page::{column, line, link, model_link, table};
use super::route::Route;

const ROWS_PER_PAGE: usize = 100;
const MARB: &str = "https://github.com/sunnyday-technologies/MARB";

/// A column's heading, and its text for a row.
type Column<'a> = (AnyView, Box<dyn Fn(&Row) -> String + 'a>);

/// The rows are in the order that the route's `sort` asks for. A leading `-` reverses it.
pub fn board(cohort: &Cohort, route: &Route) -> AnyView {
    let (sort, reversed) = route.get("sort").strip_prefix('-').map_or((route.get("sort"), false), |name| (name, true));
    let sort = if sort.is_empty() { "rank" } else { sort };
    let sorting = |name: &str, label: &str, term: Term, best_is_high: bool, below: &'static str| {
        let order = (name == sort).then_some(if best_is_high == reversed { "ascending" } else { "descending" });
        let next = if name == sort && !reversed { format!("-{name}") } else { name.to_owned() };
        let sorter = link(route.with("sort", next).with("models", "").href(), label);
        view! { <th scope="col" aria-sort=order><span class="term">{sorter}{term.explanation()}</span><small class="direction">{below}</small></th> }.into_any()
    };
    let of_metric = |metric: &'static Metric| -> Column {
        let heading = sorting(metric.name, metric.label, Term::of(metric), metric.rising, direction(metric));
        (heading, Box::new(move |row| row.shown(metric, metric.name == cohort.headline)))
    };
    let any = |has: fn(&Row) -> bool| cohort.rows.iter().any(has);
    let mut columns = vec![of_metric(cohort.metric())];
    if any(|row| row.interval.is_some()) {
        columns.push((column(glossary::INTERVAL.shown()), Box::new(|row| row.uncertainty(cohort.metric()))));
    }
    columns.push((sorting("loaded", "Loaded", glossary::LOADED, true, "higher is better"), Box::new(Row::tally)));
    if any(|row| row.tasks > 1) {
        columns.push((column(glossary::TASKS.shown()), Box::new(|row| row.tasks.to_string())));
    }
    if any(|row| !row.lacks.is_empty()) {
        columns.push((column(glossary::LACKS.shown()), Box::new(Row::lacking)));
    }
    columns.extend(cohort.columns().into_iter().map(of_metric));

    let (headings, cells): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
    let headings = [sorting("rank", "Model", glossary::MODEL, false, "")].into_iter().chain(headings).collect();
    let (shown, pager) = route.paged("models", cohort.rows.len(), ROWS_PER_PAGE);
    let of_row = |row: &&Row| line(name(row), cells.iter().map(|cell| cell(row).into_any()).collect());
    let rows = sorted(cohort, sort, reversed)[shown].iter().map(of_row).collect();
    let has_spread = cohort.rows.iter().any(|row| row.shown(cohort.metric(), true).contains('±'));
    let spread = has_spread.then(|| view! { <p class="remark">"After ±: "{glossary::SPREAD.shown()}</p> });
    view! { {table("board", headings, rows)}{pager}{spread}{notes(cohort)} }.into_any()
}

fn name(row: &Row) -> AnyView {
    let badge = (row.provenance == Provenance::SelfReported)
        .then(|| view! { <small class="badge">{glossary::SELF_REPORTED.shown()}</small> });
    view! { <span class="who"><span class="rank">{row.place()}</span><span>{model_link(row)}{badge}</span></span> }
        .into_any()
}

/// How a cohort is ranked, and whose figures they are.
pub fn notes(cohort: &Cohort) -> AnyView {
    let own: Vec<_> = cohort.notes.iter().filter(|note| *note != CREDIT).map(String::as_str).collect();
    let credit = cohort.terms.imported.then(|| {
        view! { " The figures are "{glossary::IMPORTED.shown()}" from "<a href=MARB>"MARB, by Sunnyday Technologies"</a>" (MIT licence)." }
    });
    view! { <p class="remark">{own.join(" ")}{credit}</p> }.into_any()
}

/// Best first, unless reversed. Rows without the value are last either way.
fn sorted<'a>(cohort: &'a Cohort, sort: &str, reversed: bool) -> Vec<&'a Row> {
    let mut rows: Vec<_> = cohort.rows.iter().collect();
    if sort == "cell" {
        rows.sort_by_cached_key(|row| row.model().to_lowercase());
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
