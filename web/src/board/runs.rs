//! The runs behind a number: all of a cohort's, or those of one model, or those that failed one check.

use leptos::prelude::*;
use plumbline_report::Verdict;
use plumbline_report::board::{Cohort, Entry, Index, IndexedTask, Status, in_words};

use super::glossary::{self, Term, metric_heading};
use super::marks::{outcome, run_mark};
use super::page::{column, line, link, runs_in_words, table};
use super::results::Results;
use super::route::Route;

const RUNS_PER_PAGE: usize = 100;

pub fn list(results: &Results, cohort: &Cohort, index: &Index, route: &Route) -> AnyView {
    let (cell, failed, headline) = (route.get("cell"), route.get("failed"), cohort.metric());
    let mut runs = Vec::new();
    for task in &index.tasks {
        let check = task.checks.iter().position(|id| id == failed);
        let is_wanted = |entry: &&Entry| {
            (cell.is_empty() || cohort.rows[entry.row].cell == cell)
                && (failed.is_empty() || check.and_then(|check| entry.check(check)) == Some(Verdict::Fail))
        };
        runs.extend(task.runs.iter().filter(is_wanted).map(|entry| (task, entry)));
    }
    let (shown, pager) = route.paged("runs", runs.len(), RUNS_PER_PAGE);
    let of_run = |&(task, entry): &(&IndexedTask, &Entry)| {
        let failures = task.checks.iter().enumerate().filter(|(check, _)| entry.check(*check) == Some(Verdict::Fail));
        let cells = vec![
            results.task_title(&task.name).into_any(),
            view! { <span class="marks">{run_mark(entry.status, entry.verdict)}{outcome(entry.status, entry.verdict)}</span> }.into_any(),
            entry.score.map_or("–".to_owned(), |score| headline.show(score)).into_any(),
            failures.map(|(_, id)| in_words(id)).collect::<Vec<_>>().join(", ").into_any(),
        ];
        line(
            link(Route::of("run", &entry.id).href(), format!("{}, run {}", cohort.rows[entry.row].model(), entry.seed)),
            cells,
        )
    };
    let headings = vec![
        column("Run"),
        column("Task"),
        column(glossary::OUTCOME.shown()),
        column(metric_heading(headline)),
        column(Term::checks("Failed checks", cohort.terms.lane).shown()),
    ];
    let no_reply = runs.iter().filter(|(_, entry)| entry.status == Status::NoReply).count();
    let mut title = runs_in_words(runs.len() - no_reply, no_reply);
    title.extend(cohort.rows.iter().find(|row| row.cell == cell).map(|row| format!(" of {}", row.model())));
    title.extend((!failed.is_empty()).then(|| format!(" that failed “{}”", in_words(failed))));
    view! { <h2>{title}</h2>{table("runs", headings, runs[shown].iter().map(of_run).collect())}{pager} }.into_any()
}
