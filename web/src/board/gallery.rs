//! Pictures of the runs: every task by every model.

use leptos::prelude::*;
use plumbline_report::board::{Cohort, Entry, Index, IndexedTask};

use super::marks::{legend, run_mark};
use super::page::{column, line, link, model_link, notice, table};
use super::results::Results;
use super::route::Route;
use super::thumbnail::{attempts, thumbnail};

const TASKS_PER_PAGE: usize = 25;
const MODELS_PER_PAGE: usize = 12;
/// The most attempts that a tile has a mark for.
const MARKS: usize = 7;

pub fn grid(results: &Results, cohort: &Cohort, index: &Index, route: &Route) -> AnyView {
    let (tasks, task_pager) = route.paged("tasks", index.tasks.len(), TASKS_PER_PAGE);
    let (rows, model_pager) = route.paged("models", cohort.rows.len(), MODELS_PER_PAGE);
    let why_none = results.why_no_pictures(cohort);
    // The first attempt that has a picture, which need not be the best.
    let tile = |attempts: &[Entry]| {
        let pictured = attempts.iter().find(|entry| entry.picture).or(attempts.first());
        view! { {why_none.is_none().then(|| thumbnail(results, pictured))}{marks(attempts)} }.into_any()
    };
    let of_task = |task: &IndexedTask| {
        let page = Route::of_view(&cohort.id, "compare").with("task", &task.name);
        line(
            link(page.href(), results.task_title(&task.name)),
            rows.clone().map(|row| tile(attempts(task, row))).collect(),
        )
    };
    let headings =
        [column("Task")].into_iter().chain(cohort.rows[rows.clone()].iter().map(|row| column(model_link(row))));
    view! {
        {why_none.map(notice)}
        {legend()}
        {model_pager}
        {table("gallery", headings.collect(), index.tasks[tasks].iter().map(of_task).collect())}
        {task_pager}
    }
    .into_any()
}

fn marks(attempts: &[Entry]) -> AnyView {
    let link = |entry: &Entry| view! { <a href=Route::of("run", &entry.id).href()>{run_mark(entry.status, entry.verdict)}</a> };
    let more = (attempts.len() > MARKS).then(|| view! { <small>{format!("+{}", attempts.len() - MARKS)}</small> });
    view! { <span class="marks">{attempts.iter().take(MARKS).map(link).collect_view()}{more}</span> }.into_any()
}
