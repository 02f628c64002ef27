//! The page of one cohort, with a tab for each view of it.

use std::sync::Arc;

use leptos::prelude::*;
use plumbline_report::board::{Cohort, Failure, Index};
use plumbline_report::number::{counted, grouped};

use super::route::Route;
use super::{charts, fetch, gallery, notes, runs, set_title, table, when_fetched};

const ROWS_PER_PAGE: usize = 100;

/// The name of each view in the URL, and on its tab. The first two need no list of runs.
const VIEWS: [(&str, &str); 6] = [
    ("", "Board"),
    ("charts", "Charts"),
    ("gallery", "Gallery"),
    ("compare", "Side by side"),
    ("failures", "Failures"),
    ("runs", "Runs"),
];

pub fn page(cohort: Arc<Cohort>, route: RwSignal<Route>, board_notes: Vec<String>) -> AnyView {
    set_title(&cohort.title);
    window().scroll_to_with_x_and_y(0.0, 0.0);
    // An overall table and the view as published only draw on the rows of cohorts.
    let has_runs = cohort.rows.iter().all(|row| row.cohort == cohort.id);
    let index = has_runs.then(|| fetch::<Index>(&Index::path(&cohort.id)));
    let runs: usize = cohort.rows.iter().map(|row| row.n).sum();
    let size = format!("{}, {}", counted(cohort.rows.len(), "cell"), counted(runs, "run"));
    let title = cohort.title.clone();
    let content = move || {
        let (route, cohort) = (route.get().with("cohort", &cohort.id), cohort.clone());
        let tab = |&(view, label): &(&str, &'static str)| {
            view! { <a href=route.view(view).href() aria-current=(route.get("view") == view).then_some("page")>{label}</a> }
        };
        let tabs = VIEWS[..if has_runs { VIEWS.len() } else { 2 }].iter().map(tab).collect_view();
        let with_runs = |show: fn(&Cohort, &Index, &Route) -> AnyView| {
            let (cohort, route) = (cohort.clone(), route.clone());
            index.map(|index| when_fetched(index, move |index| show(&cohort, &index, &route)))
        };
        let shown = match route.get("view") {
            "charts" => Some(charts::all(&cohort, &route)),
            "gallery" => with_runs(gallery::grid),
            "compare" => with_runs(gallery::side_by_side),
            "failures" => Some(failures(&cohort, &route)),
            "runs" => with_runs(runs::list),
            _ => None,
        };
        view! {
            <nav class="tabs" aria-label="Views">{tabs}</nav>
            {shown.unwrap_or_else(|| board(&cohort, &route))}
        }
    };
    view! {
        <p class="crumbs"><a href="#">"Results"</a></p>
        <h1>{title}</h1>
        <p class="lead">{size}</p>
        {notes(&board_notes)}
        {content}
    }
    .into_any()
}

fn board(cohort: &Cohort, route: &Route) -> AnyView {
    let (shown, pager) = route.paged("cells", cohort.rows.len(), ROWS_PER_PAGE);
    view! { <section class="card">{table::board(cohort, route, shown)}{notes(&cohort.notes)}</section> {pager} }
        .into_any()
}

fn failures(cohort: &Cohort, route: &Route) -> AnyView {
    let bar = |failure: &Failure| {
        let share = 100.0 * failure.failed as f64 / failure.of as f64;
        view! {
            <li>
                <a href=route.view("runs").with("failed", &failure.check).href()>{failure.check.clone()}</a>
                <span class="track"><span style:width=format!("{share}%")></span></span>
                <span>{format!("{} of {}", grouped(failure.failed as f64, 0), counted(failure.of, "run"))}</span>
            </li>
        }
    };
    let none = cohort.failures.is_empty().then_some("No run is recorded as failing a check.");
    view! {
        <section class="card padded">
            <h2>"The commonest failures"</h2>
            <p class="lead">{none.unwrap_or("Runs that failed each check, of those that it applied to.")}</p>
            <ol class="bars" data-testid="failures">{cohort.failures.iter().map(bar).collect_view()}</ol>
        </section>
    }
    .into_any()
}
