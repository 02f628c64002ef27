//! The models' work on one task, side by side under one camera, with each check's verdict below it.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use plumbline_report::board::{Cohort, Entry, Index, IndexedTask, Status, in_words};
use plumbline_report::model::Model;
use plumbline_report::{Lane, Report, Verdict};

use super::glossary::{self, Term, metric_heading};
use super::marks::{legend, mark, outcome, run_mark};
use super::page::{column, line, link, model_link, notice, table};
use super::results::Results;
use super::route::{Route, menu};
use super::thumbnail::{attempts, thumbnail};
use super::{task, worker};
use crate::viewer::{Rig, Viewer};

/// Each has a WebGL context, of which a browser allows a page as few as eight.
const MODELS_PER_PAGE: usize = 6;

type Built = RwSignal<Option<(Arc<Report>, Arc<Model>)>>;

/// The view of a cohort, with a menu of its tasks.
pub fn view(
    results: &'static Results,
    cohort: &'static Cohort,
    index: &'static Index,
    route: RwSignal<Route>,
) -> AnyView {
    let options = index.tasks.iter().map(|task| (task.name.clone(), results.task_title(&task.name))).collect();
    let chosen = Memo::new(move |_| index.tasks.iter().position(|task| task.name == route.read().get("task")));
    let shown = move || {
        let task = index.tasks.get(chosen.get().unwrap_or(0))?;
        let (about, work) = (task::brief(results, &task.name), side_by_side(results, cohort, task, route));
        let trying = task::trying(results, &task.name);
        // A house's brief is a page long, and would push the work out of sight.
        let parts = if cohort.terms.lane == Lane::Object { [about, work, trying] } else { [work, about, trying] };
        Some(Vec::from(parts))
    };
    view! { {(index.tasks.len() > 1).then(|| menu("Task", "task", options, route))}{shown} }.into_any()
}

pub fn side_by_side(
    results: &'static Results,
    cohort: &'static Cohort,
    task: &'static IndexedTask,
    route: RwSignal<Route>,
) -> AnyView {
    let most = (0..cohort.rows.len()).map(|row| attempts(task, row).len()).max().unwrap_or(0);
    let options = (1..=most).map(|attempt| (attempt.to_string(), attempt.to_string())).collect();
    let why_none = results.why_no_pictures(cohort);
    // An assembly's files may be tens of megabytes each, so they wait to be asked for.
    let in_3d = RwSignal::new(cohort.terms.lane == Lane::Object && why_none.is_none());
    let columns = move || {
        let route = route.get();
        let (rows, pager) = route.paged("models", cohort.rows.len(), MODELS_PER_PAGE);
        let attempt = route.get("attempt").parse().ok().filter(|attempt| (1..=most).contains(attempt)).unwrap_or(1);
        let entries: Vec<_> = rows.clone().map(|row| attempts(task, row).get(attempt - 1)).collect();
        let headings = cohort.rows[rows].iter().map(|row| column(model_link(row)));
        let headings = [column(Term::checks("Check", cohort.terms.lane).shown())].into_iter().chain(headings);
        let work = why_none.is_none().then(|| line("Work", pictures(results, &entries, in_3d.get())));
        view! { {pager}{table("compare", headings.collect(), work.into_iter().chain(verdicts(cohort, task, &entries)).collect())} }
    };
    view! {
        {why_none.map(notice)}
        <div class="pager">
            {(most > 1).then(|| menu("Attempt", "attempt", options, route))}
            <button hidden=move || in_3d.get() || why_none.is_some() on:click=move |_| in_3d.set(true)>"Show in 3D"</button>
            <span class="lead" hidden=move || !in_3d.get()>"Drag any one to turn them all."</span>
        </div>
        {columns}
        {legend()}
    }
    .into_any()
}

/// Each run's picture, until its geometry has been made.
fn pictures(results: &'static Results, entries: &[Option<&'static Entry>], in_3d: bool) -> Vec<AnyView> {
    let slots: Vec<_> = entries.iter().map(|&entry| (entry, Built::new(None))).collect();
    if in_3d {
        on_cleanup(worker::cancel);
        spawn_local(build_in_turn(slots.clone()));
    }
    let rig = Rig::default();
    let picture = |(entry, built): (Option<&'static Entry>, Built)| {
        let shown = move || match built.get() {
            Some((report, model)) => view! { <div class="thumbnail"><Viewer report model rig /></div> }.into_any(),
            None => thumbnail(results, entry),
        };
        shown.into_any()
    };
    slots.into_iter().map(picture).collect()
}

/// A run whose geometry cannot be made keeps its picture.
async fn build_in_turn(slots: Vec<(Option<&'static Entry>, Built)>) {
    for (entry, built) in slots {
        let Some(entry) = entry.filter(|entry| entry.status == Status::Graded && !built.is_disposed()) else {
            continue;
        };
        let building = async {
            let run = worker::record(&entry.id).await?;
            let report = Arc::new(worker::report(&run).await?);
            let model = worker::geometry(&run, &report, || built.is_disposed()).await?;
            Ok::<_, String>((report, model))
        };
        built.try_set(building.await.ok().filter(|(_, model)| !model.parts.is_empty()));
    }
}

fn verdicts(cohort: &Cohort, task: &IndexedTask, entries: &[Option<&Entry>]) -> Vec<AnyView> {
    let cells =
        |show: &dyn Fn(&Entry) -> AnyView| entries.iter().map(|entry| entry.map_or_else(|| mark(None), show)).collect();
    let result = |entry: &Entry| {
        let word = link(Route::of("run", &entry.id).href(), outcome(entry.status, entry.verdict));
        view! { <span class="marks">{run_mark(entry.status, entry.verdict)}{word}</span> }.into_any()
    };
    let mut lines = vec![line(glossary::OUTCOME.shown(), cells(&result))];
    // An object's headline is its outcome.
    if cohort.terms.lane != Lane::Object {
        let score = |entry: &Entry| entry.score.map_or("–".to_owned(), |score| cohort.metric().show(score)).into_any();
        lines.push(line(metric_heading(cohort.metric()), cells(&score)));
    }
    // The checks that tell the models apart come first.
    let mut checks: Vec<_> = task.checks.iter().enumerate().collect();
    checks.sort_by_key(|(at, _)| {
        entries.iter().flatten().all(|entry| entry.check(*at).is_none_or(|it| it == Verdict::Pass))
    });
    lines.extend(checks.into_iter().map(|(at, id)| line(in_words(id), cells(&|entry| mark(entry.check(at))))));
    lines
}
