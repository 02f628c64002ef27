//! The results pages. They read the static files that `plumbline board --site` writes under `results/`.

mod benchmark;
mod charts;
mod cohort;
mod compare;
mod failures;
mod fetch;
mod front;
mod gallery;
mod glossary;
mod marks;
mod model;
mod page;
mod ranking;
mod regrade;
mod results;
mod route;
mod run;
mod runs;
mod scale;
mod table;
mod task;
mod tasks;
mod thumbnail;
mod worker;

use leptos::prelude::*;

use results::Results;
use route::Route;

#[component]
pub fn ResultsPage() -> impl IntoView {
    let route = Route::follow();
    let pages = page::when_loaded(Results::load(), move |results| {
        // A page stays, with its focus and its menus, while its other settings change.
        let subject = Memo::new(move |_| Subject::of(&route.read(), results));
        let shown = move || match subject.get() {
            Subject::Front => front::page(results, route),
            Subject::Tasks => tasks::list(results),
            Subject::Task(name) => tasks::page(results, &name, route),
            Subject::Run(id) => run::page(results, id),
            Subject::Cohort(id) => results.with_cohort(&id, |cohort| cohort::page(results, cohort, route)),
            Subject::Model(id, cell) => results.with_cohort(&id, |cohort| model::page(results, cohort, &cell)),
        };
        shown.into_any()
    });
    view! { <div class="results">{pages}</div> }
}

#[derive(Clone, PartialEq)]
enum Subject {
    Front,
    Tasks,
    Task(String),
    Run(String),
    Cohort(String),
    Model(String, String),
}

impl Subject {
    fn of(route: &Route, results: &Results) -> Self {
        let [run, cohort, view, task] = ["run", "cohort", "view", "task"].map(|name| route.get(name).to_owned());
        match (&*view, &results.board.cohorts[..]) {
            _ if !run.is_empty() => Self::Run(run),
            ("model", _) => Self::Model(cohort, route.get("cell").to_owned()),
            _ if !cohort.is_empty() => Self::Cohort(cohort),
            ("tasks", _) => Self::Tasks,
            ("", _) if !task.is_empty() => Self::Task(task),
            // The views of a board's only cohort need not name it.
            (_, [only]) if !view.is_empty() => Self::Cohort(only.id.clone()),
            _ => Self::Front,
        }
    }
}
