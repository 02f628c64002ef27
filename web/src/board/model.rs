//! The page of one model in one cohort: its best and worst work, its usual failures and its figures.

use std::collections::{BTreeMap, BTreeSet};

use leptos::prelude::*;
use plumbline_report::Verdict;
use plumbline_report::board::{Cohort, Entry, Failure, Index, IndexedTask, Provenance, Row, Status};
use plumbline_report::totals::Metric;

use super::benchmark::models;
use super::failures;
use super::glossary::{self, metric_heading};
use super::marks::run_mark;
use super::page::{card, column, heading, line, link, notice, problem, runs_in_words, table, when_loaded};
use super::results::Results;
use super::route::Route;
use super::thumbnail::{attempts, thumbnail};

/// How many of the best runs are shown, and of the worst.
const EXAMPLES: usize = 4;
const USUAL_FAILURES: usize = 8;

type Work<'a> = (&'a IndexedTask, &'a Entry);

pub fn page(results: &'static Results, cohort: &'static Cohort, cell: &str) -> AnyView {
    // A name has two rows if some of its runs are self-reported.
    let rows: Vec<_> =
        cohort.rows.iter().enumerate().filter(|(_, row)| row.cell == cell && row.cohort == cohort.id).collect();
    let Some((_, first)) = rows.first() else { return problem("This board has no such model.".to_owned()) };
    let trail = vec![(results.board.heading(cohort), Route::of("cohort", &cohort.id).href())];
    let section = |&(at, row): &(usize, &'static Row)| {
        let list = Route::of_view(&cohort.id, "runs").with("cell", &row.cell);
        let all_runs = link(list.href(), runs_in_words(row.n, row.no_reply));
        let work = when_loaded(Results::index(cohort), move |index| work(results, cohort, index, at, &list));
        view! { <p class="standing">{standing(cohort, row)}", over "{all_runs}"."</p>{work}{statistics(row)} }
    };
    view! { {heading(trail, first.model().to_owned())}{rows.iter().map(section).collect_view()} }.into_any()
}

fn standing(cohort: &Cohort, row: &Row) -> String {
    let place = match row.rank {
        Some(_) => format!("Rank {} of {}", row.place(), models(cohort)),
        None if row.baseline().is_some() => "A baseline, which shows what a score is worth".to_owned(),
        None => "No rank".to_owned(),
    };
    let source = if row.provenance == Provenance::Reproduced {
        String::new()
    } else {
        format!(" ({})", row.provenance.as_str())
    };
    format!("{place}{source}. {}: {}", cohort.metric().label, row.shown(cohort.metric(), false))
}

fn work(results: &Results, cohort: &Cohort, index: &Index, row: usize, list: &Route) -> AnyView {
    let mut all: Vec<Work> =
        index.tasks.iter().flat_map(|task| attempts(task, row).iter().map(move |entry| (task, entry))).collect();
    all.retain(|(_, entry)| entry.status != Status::NoReply);
    let usual = failures::chart("Its usual failures", cohort, usual_failures(&all), list);
    if let Some(why) = results.why_no_pictures(cohort) {
        return view! { {notice(why)}{(!cohort.failures.is_empty()).then_some(usual)} }.into_any();
    }
    let merit = |entry: &Entry| {
        let score = entry.score.map(|score| if cohort.metric().rising { score } else { -score });
        (entry.status == Status::Graded, score, share_passed(entry))
    };
    all.sort_by(|a, b| merit(b.1).partial_cmp(&merit(a.1)).unwrap_or(std::cmp::Ordering::Equal));
    let (better, worse) = all.split_at(all.len().div_ceil(2));
    // What will not load is among the failures, and has nothing to look at.
    let worse: Vec<_> = worse.iter().rev().copied().filter(|(_, entry)| entry.picture).collect();
    let shelves =
        [(if worse.is_empty() { "Its work" } else { "Its best work" }, better), ("Its worst work", &worse[..])];
    let shelves = shelves.into_iter().filter(|(_, work)| !work.is_empty());
    let shelves = shelves.map(|(title, work)| card(title, shelf(results, work, index.tasks.len() > 1))).collect_view();
    view! { <div class="shelves">{shelves}</div>{usual} }.into_any()
}

/// The first few, each of another task if there are several.
fn shelf(results: &Results, work: &[Work], has_tasks: bool) -> AnyView {
    let mut seen = BTreeSet::new();
    let tile = |(task, entry): &Work| {
        let name = if has_tasks { results.task_title(&task.name) } else { format!("Run {}", entry.seed) };
        let checks = format!("{:.0}% of checks passed", 100.0 * share_passed(entry));
        view! {
            <li>
                {thumbnail(results, Some(entry))}
                <span class="marks">{run_mark(entry.status, entry.verdict)}{name}</span>
                <small>{checks}</small>
            </li>
        }
    };
    let shown = work.iter().filter(|(task, _)| !has_tasks || seen.insert(&task.name)).take(EXAMPLES);
    view! { <ul class="tiles">{shown.map(tile).collect_view()}</ul> }.into_any()
}

fn share_passed(entry: &Entry) -> f64 {
    let verdicts: Vec<_> = (0..entry.checks.len()).filter_map(|at| entry.check(at)).collect();
    let passed = verdicts.iter().filter(|verdict| **verdict == Verdict::Pass && entry.status == Status::Graded);
    passed.count() as f64 / verdicts.len().max(1) as f64
}

/// The checks that it failed most often.
fn usual_failures(work: &[Work]) -> Vec<Failure> {
    let mut all = BTreeMap::new();
    for (task, entry) in work {
        for (check, verdict) in task.checks.iter().enumerate().filter_map(|(at, id)| Some((id, entry.check(at)?))) {
            let failure = all.entry(check).or_insert_with(|| Failure { check: check.clone(), failed: 0, of: 0 });
            failure.failed += usize::from(verdict == Verdict::Fail);
            failure.of += 1;
        }
    }
    let mut failures: Vec<_> = all.into_values().filter(|failure| failure.failed > 0).collect();
    failures.sort_by_key(|failure| std::cmp::Reverse(failure.failed));
    failures.truncate(USUAL_FAILURES);
    failures
}

fn statistics(row: &Row) -> AnyView {
    let of_metric = |metric: &Metric| {
        let stat = row.stats.get(metric.name)?;
        let values = [stat.median, stat.mean, stat.std].map(|value| metric.show(value));
        Some(line(
            metric_heading(metric),
            values.into_iter().chain([stat.n.to_string()]).map(IntoAny::into_any).collect(),
        ))
    };
    let headings =
        vec![column("Figure"), column("Median"), column("Mean"), column(glossary::SPREAD.shown()), column("Values")];
    table("statistics", headings, Metric::all().filter_map(of_metric).collect())
}
