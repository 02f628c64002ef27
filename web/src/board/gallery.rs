//! Pictures of the runs: every task by every cell, and the cells side by side on one task.

use leptos::prelude::*;
use plumbline_report::board::{Cohort, Entry, Index, IndexedTask, Run};

use super::route::Route;
use super::table::runs_of;
use super::{mark, outcome, run_mark, url};

const TASKS_PER_PAGE: usize = 25;
const CELLS_PER_PAGE: usize = 12;
/// The most attempts that a tile has a mark for.
const MARKS: usize = 7;

/// A task's runs of the cell in one row.
fn attempts(task: &IndexedTask, row: usize) -> &[Entry] {
    let [start, end] = [row, row + 1].map(|row| task.runs.partition_point(|entry| entry.row < row));
    &task.runs[start..end]
}

fn thumbnail(entry: Option<&Entry>, route: &Route) -> AnyView {
    let Some(entry) = entry else { return view! { <span class="thumbnail">"not run"</span> }.into_any() };
    let outcome = outcome(entry.status, entry.verdict);
    let source = url(&format!("{}/{}", Run::folder(&entry.id), Run::PICTURE));
    let content = match entry.picture {
        true => view! { <img src=source alt=format!("Run {}: {outcome}", entry.seed) loading="lazy" /> }.into_any(),
        false => format!("{outcome}, no picture").into_any(),
    };
    view! { <a class="thumbnail" href=route.run(&entry.id)>{content}</a> }.into_any()
}

/// The first attempt that has a picture, which need not be the best, and a mark for each.
fn tile(attempts: &[Entry], route: &Route) -> AnyView {
    let link = |entry: &Entry| view! { <a href=route.run(&entry.id)>{run_mark(entry.status, entry.verdict)}</a> };
    let more = (attempts.len() > MARKS).then(|| view! { <small>{format!("+{}", attempts.len() - MARKS)}</small> });
    view! {
        {thumbnail(attempts.iter().find(|entry| entry.picture).or(attempts.first()), route)}
        <span class="marks">{attempts.iter().take(MARKS).map(link).collect_view()}{more}</span>
    }
    .into_any()
}

fn cell_headings(cohort: &Cohort, rows: std::ops::Range<usize>) -> impl IntoView + use<> {
    cohort.rows[rows]
        .iter()
        .map(|row| view! { <th scope="col"><a href=runs_of(row)>{row.cell.clone()}</a></th> })
        .collect_view()
}

pub fn grid(cohort: &Cohort, index: &Index, route: &Route) -> AnyView {
    let (tasks, task_pager) = route.paged("tasks", index.tasks.len(), TASKS_PER_PAGE);
    let (rows, cell_pager) = route.paged("cells", cohort.rows.len(), CELLS_PER_PAGE);
    let line = |task: &IndexedTask| {
        view! {
            <tr>
                <th scope="row" class="name"><a href=route.view("compare").with("task", &task.name).href()>{task.name.clone()}</a></th>
                {rows.clone().map(|row| view! { <td>{tile(attempts(task, row), route)}</td> }).collect_view()}
            </tr>
        }
    };
    view! {
        {cell_pager}
        <div class="card scroll" tabindex="0">
            <table class="pictures" data-testid="gallery">
                <thead><tr><th scope="col" class="name">"Task"</th>{cell_headings(cohort, rows.clone())}</tr></thead>
                <tbody>{index.tasks[tasks].iter().map(line).collect_view()}</tbody>
            </table>
        </div>
        {task_pager}
    }
    .into_any()
}

pub fn side_by_side(cohort: &Cohort, index: &Index, route: &Route) -> AnyView {
    let chosen = index.tasks.iter().find(|task| task.name == route.get("task"));
    let Some(task) = chosen.or(index.tasks.first()) else { return ().into_any() };
    let (rows, cell_pager) = route.paged("cells", cohort.rows.len(), CELLS_PER_PAGE);
    let most = rows.clone().map(|row| attempts(task, row).len()).max().unwrap_or(0);
    let attempt = route.get("attempt").parse().unwrap_or(1).clamp(1, most.max(1));
    let entries: Vec<_> = rows.clone().map(|row| attempts(task, row).get(attempt - 1)).collect();

    let line = |label: String, cell: &dyn Fn(Option<&Entry>) -> AnyView| {
        let cells = entries.iter().map(|entry| view! { <td>{cell(*entry)}</td> }).collect_view();
        view! { <tr><th scope="row" class="name">{label}</th>{cells}</tr> }
    };
    let headline = cohort.metric();
    let score = |entry: Option<&Entry>| {
        entry.and_then(|entry| entry.score).map_or("–".to_owned(), |score| headline.show(score))
    };
    let check = |(position, id): (usize, &String)| {
        line(id.clone(), &|entry| mark(entry.and_then(|entry| entry.check(position))))
    };
    view! {
        <div class="pager">
            {choice("Task", "task", index.tasks.iter().map(|task| task.name.clone()), &task.name, route)}
            {choice("Attempt", "attempt", (1..=most).map(|attempt| attempt.to_string()), &attempt.to_string(), route)}
            {cell_pager}
        </div>
        <div class="card scroll" tabindex="0">
            <table class="pictures" data-testid="compare">
                <thead><tr><th scope="col" class="name">"Check"</th>{cell_headings(cohort, rows)}</tr></thead>
                <tbody>
                    {line("Run".to_owned(), &|entry| thumbnail(entry, route))}
                    {line(headline.label.to_owned(), &|entry| view! { <strong>{score(entry)}</strong> }.into_any())}
                    {task.checks.iter().enumerate().map(check).collect_view()}
                </tbody>
            </table>
        </div>
    }
    .into_any()
}

/// A menu that sets one setting of the route.
fn choice(
    label: &'static str,
    name: &'static str,
    values: impl Iterator<Item = String>,
    chosen: &str,
    route: &Route,
) -> AnyView {
    let option =
        |value: String| view! { <option selected=value == chosen value=value.clone()>{value.clone()}</option> };
    let (options, route) = (values.map(option).collect_view(), route.clone());
    view! { <label>{label}" "<select on:change=move |event| route.with(name, event_target_value(&event)).go()>{options}</select></label> }.into_any()
}
