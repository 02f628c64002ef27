//! The page of one cohort, with a tab for each view of it.

use leptos::prelude::*;
use plumbline_report::board::{Cohort, Index};
use plumbline_report::number::counted;

use super::benchmark::{Benchmark, has_runs, models};
use super::page::{heading, notice, runs_in_words, when_loaded};
use super::results::Results;
use super::route::Route;
use super::{charts, compare, failures, gallery, runs, table};

/// The name of each view in the URL, and on its tab. The first two need no runs.
const VIEWS: [(&str, &str); 6] = [
    ("", "Table"),
    ("charts", "Charts"),
    ("gallery", "Gallery"),
    ("compare", "Side by side"),
    ("failures", "Failures"),
    ("runs", "Runs"),
];

pub fn page(results: &'static Results, cohort: &'static Cohort, route: RwSignal<Route>) -> AnyView {
    let views = &VIEWS[..if has_runs(cohort) { VIEWS.len() } else { 2 }];
    let chosen =
        Memo::new(move |_| views.iter().map(|it| it.0).find(|it| *it == route.read().get("view")).unwrap_or(""));
    let tab = |&(view, label): &(&'static str, &'static str)| {
        let current = move || (chosen.get() == view).then_some("page");
        view! { <a href=Route::of_view(&cohort.id, view).href() aria-current=current>{label}</a> }
    };
    let with_runs = move |show: fn(&Results, &Cohort, &Index, &Route) -> AnyView| {
        when_loaded(Results::index(cohort), move |index| {
            (move || show(results, cohort, index, &route.get())).into_any()
        })
    };
    let content = move || match chosen.get() {
        "charts" => (move || charts::all(cohort, &route.get())).into_any(),
        "gallery" => with_runs(gallery::grid),
        "compare" => when_loaded(Results::index(cohort), move |index| compare::view(results, cohort, index, route)),
        "failures" => {
            failures::chart("Failed checks", cohort, cohort.failures.clone(), &Route::of_view(&cohort.id, "runs"))
        }
        "runs" => with_runs(runs::list),
        _ => (move || table::board(cohort, &route.get())).into_any(),
    };
    let benchmark = Benchmark::of(cohort);
    let front = Route::of("benchmark", benchmark.key).with("board", &cohort.id);
    view! {
        {heading(vec![(benchmark.name.to_owned(), front.href())], results.board.heading(cohort))}
        <p class="lead" data-testid="size">{size(cohort)}</p>
        {results.board.notes.iter().map(|note| notice(note)).collect_view()}
        <nav class="tabs" aria-label="Views">{views.iter().map(tab).collect_view()}</nav>
        {content}
    }
    .into_any()
}

fn size(cohort: &Cohort) -> String {
    let kinds = [(models(cohort), "model"), (cohort.rows.len() - models(cohort), "baseline")];
    let kinds = kinds.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(count, noun));
    let runs =
        runs_in_words(cohort.rows.iter().map(|row| row.n).sum(), cohort.rows.iter().map(|row| row.no_reply).sum());
    kinds.chain([runs]).collect::<Vec<_>>().join(", ")
}
