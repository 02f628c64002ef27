//! The results pages. They read the static files that `plumbline board --site` writes under `results/`.

mod charts;
mod cohort;
mod gallery;
mod regrade;
mod route;
mod run;
mod runs;
mod table;

use std::sync::Arc;

use gloo_net::http::Request;
use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline_report::board::{Board, Cohort, Status};
use plumbline_report::{Verdict, number::counted};
use serde::de::DeserializeOwned;

use route::Route;

/// The rows of each cohort that the overview shows.
const OVERVIEW_ROWS: usize = 15;

/// A file on its way, or here, or the reason why it is not.
type Fetched<T> = RwSignal<Option<Result<Arc<T>, String>>>;

#[component]
pub fn ResultsPage() -> impl IntoView {
    let route = Route::follow();
    let board = fetch::<Board>("board.json");
    when_fetched(board, move |board| {
        // A board of one cohort opens on it. The list of a cohort's runs is fetched once for all of its views.
        let only = board.cohorts.first().filter(|_| board.tables().count() == 1).map(|cohort| cohort.id.clone());
        let subject = Memo::new(move |_| {
            let route = route.read();
            let named = Some(route.get("cohort")).filter(|id| !id.is_empty());
            [named.or(only.as_deref()).unwrap_or_default(), route.get("run")].map(str::to_owned)
        });
        let page = move || {
            let [cohort, run] = subject.get();
            match board.tables().find(|known| known.id == cohort) {
                known if !run.is_empty() => run::page(&run, known.cloned()),
                Some(cohort) => cohort::page(Arc::new(cohort.clone()), route, board.notes.clone()),
                None if cohort.is_empty() => overview(&board),
                None => problem("This board has no such cohort.".to_owned()),
            }
        };
        view! { <div class="results">{page}</div> }.into_any()
    })
}

fn overview(board: &Board) -> AnyView {
    set_title("Results");
    let section = |cohort: &Cohort| {
        let route = Route::of_cohort(&cohort.id);
        let more = (cohort.rows.len() > OVERVIEW_ROWS).then(|| format!("All {}", counted(cohort.rows.len(), "cell")));
        view! {
            <section class="card">
                <header>
                    <h2><a href=route.href()>{cohort.title.clone()}</a></h2>
                    <a href=route.href()>{more.unwrap_or("Explore".to_owned())}" →"</a>
                </header>
                {table::board(cohort, &route, 0..OVERVIEW_ROWS)}
                {notes(&cohort.notes)}
            </section>
        }
    };
    let (imported, own): (Vec<_>, Vec<_>) = board.cohorts.iter().partition(|cohort| cohort.terms.imported);
    view! {
        <h1>"Results"</h1>
        <p class="lead">"Runs are compared only within a cohort: one task, key, kit version, prompt and scoring version."</p>
        {notes(&board.notes)}
        {board.overall.iter().chain(own).chain(&board.as_published).chain(imported).map(section).collect_view()}
    }
    .into_any()
}

/// The content of a file under `results/`.
async fn download(path: &str) -> Result<Vec<u8>, String> {
    let lacking = || format!("results/{path} could not be loaded.");
    let response = Request::get(&url(path)).send().await.ok().filter(|response| response.ok()).ok_or_else(lacking)?;
    response.binary().await.map_err(|_| lacking())
}

fn url(path: &str) -> String {
    format!("results/{path}")
}

fn fetch<T: DeserializeOwned + Send + Sync + 'static>(path: &str) -> Fetched<T> {
    let (fetched, path) = (RwSignal::new(None), path.to_owned());
    spawn_local(async move {
        let parse = |json: Vec<u8>| serde_json::from_slice(&json).map_err(|error| format!("{}: {error}", url(&path)));
        fetched.try_set(Some(download(&path).await.and_then(parse).map(Arc::new)));
    });
    fetched
}

fn when_fetched<T: Send + Sync + 'static>(
    fetched: Fetched<T>,
    show: impl Fn(Arc<T>) -> AnyView + Send + 'static,
) -> AnyView {
    let view = move || match fetched.get() {
        None => view! { <p class="lead" role="status">"Loading…"</p> }.into_any(),
        Some(Err(message)) => problem(message),
        Some(Ok(value)) => show(value),
    };
    view.into_any()
}

fn problem(message: String) -> AnyView {
    view! { <p class="lead" role="alert" data-testid="error">{message}" "<a href="#">"All results"</a></p> }.into_any()
}

fn notes(notes: &[String]) -> Option<AnyView> {
    (!notes.is_empty()).then(|| view! { <p class="remark">{notes.join(" ")}</p> }.into_any())
}

fn set_title(title: &str) {
    document().set_title(&format!("{title} · Plumbline"));
}

/// A tick, cross or question mark.
fn mark(verdict: Option<Verdict>) -> AnyView {
    match verdict.map(Verdict::as_str) {
        Some(word) => {
            view! { <span class=format!("mark {word}") role="img" aria-label=word title=word></span> }.into_any()
        }
        None => {
            view! { <span class="mark none" role="img" aria-label="not graded" title="not graded"></span> }.into_any()
        }
    }
}

/// How a run came out, in a word or three.
fn outcome(status: Status, verdict: Option<Verdict>) -> &'static str {
    match status {
        Status::Graded => verdict.map_or("loaded", Verdict::as_str),
        Status::Unloadable => "will not load",
        Status::Absent => "absent",
        Status::NoReply => "no reply",
    }
}

/// The mark of a whole run. Leaving nothing to grade is a failure, unless the provider did not answer.
fn run_mark(status: Status, verdict: Option<Verdict>) -> AnyView {
    mark(if matches!(status, Status::Unloadable | Status::Absent) { Some(Verdict::Fail) } else { verdict })
}
