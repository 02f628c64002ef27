//! The list of the built-in tasks, and the page of each.

use leptos::prelude::*;
use plumbline_report::Lane;
use plumbline_report::board::Cohort;

use super::benchmark::Benchmark;
use super::page::{card, heading, link, problem, when_loaded};
use super::results::{BuiltInTask, Results};
use super::route::Route;
use super::{compare, task};

pub fn list(results: &Results) -> AnyView {
    let page = |task: &BuiltInTask| Route::of("task", &task.name).href();
    let tile = |task: &BuiltInTask| {
        let picture =
            view! { <img class="drawing" loading="lazy" src=task.reference.as_ref()?.picture.clone() alt="" /> };
        Some(
            view! { <li><a href=page(task)><span class="thumbnail">{picture}</span>{results.task_title(&task.name)}</a></li> },
        )
    };
    let lane = |(title, lane)| {
        let tiles = results.tasks.iter().filter(|task| task.lane == lane).filter_map(tile).collect_view();
        card(title, view! { <ul class="tiles">{tiles}</ul> }.into_any())
    };
    let others = results.tasks.iter().filter(|task| task.reference.is_none());
    let others =
        others.map(|task| view! { <li>{link(page(task), results.task_title(&task.name))}</li> }).collect_view();
    view! {
        {heading(Vec::new(), "Tasks".to_owned())}
        {[("Three.js objects", Lane::Object), ("CAD assemblies", Lane::Assembly), ("Houses", Lane::House)].map(lane)}
        {card("Other benchmarks' tasks that Plumbline can grade", view! { <ul class="index">{others}</ul> }.into_any())}
    }
    .into_any()
}

pub fn page(results: &'static Results, name: &str, route: RwSignal<Route>) -> AnyView {
    let Some(task) = results.task(name) else { return problem("This site has no such task.".to_owned()) };
    let may_have_it = |cohort: &&Cohort| {
        let is_suite = task.lane == Lane::Object && cohort.terms.lane == Lane::Object && cohort.terms.task.is_none();
        is_suite || cohort.terms.task.as_ref() == Some(&task.name)
    };
    let tables = results.board.cohorts.iter().find(may_have_it).map(|it| Benchmark::of(it).tables(&results.board));
    let work = tables.and_then(|tables| tables.into_iter().find(may_have_it)).map(|cohort| {
        when_loaded(Results::index(cohort), move |index| {
            let runs = index.tasks.iter().find(|runs| runs.name == task.name);
            runs.map(|runs| compare::side_by_side(results, cohort, runs, route)).into_any()
        })
    });
    view! {
        {heading(vec![("Tasks".to_owned(), Route::of("view", "tasks").href())], results.task_title(name))}
        {task::brief(results, name)}
        {work}
        {task::trying(results, name)}
    }
    .into_any()
}
