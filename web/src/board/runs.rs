//! The runs behind a number: all of a cohort's, or those of one cell, or those that failed one check.

use leptos::prelude::*;
use plumbline_report::Verdict;
use plumbline_report::board::{Cohort, Entry, Index, IndexedTask, Row};
use plumbline_report::number::counted;
use plumbline_report::totals::Metric;

use super::route::Route;
use super::{outcome, run_mark};

const RUNS_PER_PAGE: usize = 100;

pub fn list(cohort: &Cohort, index: &Index, route: &Route) -> AnyView {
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
    let line = |&(task, entry): &(&IndexedTask, &Entry)| {
        let failures = task.checks.iter().enumerate().filter(|(check, _)| entry.check(*check) == Some(Verdict::Fail));
        view! {
            <tr>
                <th scope="row" class="name"><a href=route.run(&entry.id)>{format!("{}, run {}", cohort.rows[entry.row].cell, entry.seed)}</a></th>
                <td class="name">{task.name.clone()}</td>
                <td class="name"><span class="marks">{run_mark(entry.status, entry.verdict)}{outcome(entry.status, entry.verdict)}</span></td>
                <td>{entry.score.map_or("–".to_owned(), |score| headline.show(score))}</td>
                <td class="name faint">{failures.map(|(_, id)| id.as_str()).collect::<Vec<_>>().join(", ")}</td>
            </tr>
        }
    };
    let which = [("of", cell), ("that failed", failed)].into_iter().filter(|(_, value)| !value.is_empty());
    let title =
        counted(runs.len(), "run") + &which.map(|(words, value)| format!(" {words} {value}")).collect::<String>();
    view! {
        <section class="card">
            <header><h2>{title}</h2></header>
            <div class="scroll" tabindex="0">
                <table data-testid="runs">
                    <thead>
                        <tr>
                            {["Run", "Task", "Outcome"].map(|label| view! { <th scope="col" class="name">{label}</th> })}
                            <th scope="col">{headline.label}</th>
                            <th scope="col" class="name">"Failed checks"</th>
                        </tr>
                    </thead>
                    <tbody>{runs[shown].iter().map(line).collect_view()}</tbody>
                </table>
            </div>
        </section>
        {pager}
        {cohort.rows.iter().filter(|row| row.cell == cell).map(statistics).collect_view()}
    }
    .into_any()
}

fn statistics(row: &Row) -> AnyView {
    let line = |metric: &Metric| {
        let stat = row.stats.get(metric.name)?;
        let values = [stat.median, stat.mean, stat.std].map(|value| view! { <td>{metric.show(value)}</td> });
        Some(view! { <tr><th scope="row" class="name">{metric.label}</th>{values}<td>{stat.n}</td></tr> })
    };
    view! {
        <section class="card">
            <header><h2>"Statistics"</h2></header>
            <div class="scroll" tabindex="0">
                <table>
                    <thead>
                        <tr>
                            <th scope="col" class="name">"Metric"</th>
                            {["Median", "Mean", "Standard deviation", "Values"].map(|label| view! { <th scope="col">{label}</th> })}
                        </tr>
                    </thead>
                    <tbody>{Metric::all().filter_map(line).collect_view()}</tbody>
                </table>
            </div>
        </section>
    }
    .into_any()
}
