//! Groups runs into cohorts and cells, and sums each up.

use std::collections::{BTreeMap, BTreeSet};

use super::cohorts::{cohorts, group};
use super::overall::overall;
use super::rank::rank;
use super::run::identifier;
use super::statistics::{interval, mean, pass_at};
use super::value::value;
use super::{Board, Cohort, Failure, Index, Row, Run, Stat, Status, Terms, is_averaged};
use crate::number::round;
use crate::totals::Metric;
use crate::{Lane, Verdict};

/// The note on every imported cohort.
pub const CREDIT: &str = "These figures are published by Sunnyday Technologies in MARB (github.com/sunnyday-technologies/MARB, \
                      MIT licence). They are imported, not regraded.";

impl Board {
    /// The board of some runs, and for each of its cohorts the list of their runs. The order of the runs is immaterial.
    pub fn new(runs: &[Run]) -> (Self, Vec<Index>) {
        let mut runs: Vec<&Run> = runs.iter().collect();
        runs.sort_by_key(|run| (&run.cell, &run.terms.task, run.seed.len(), &run.seed, &run.id));
        let (mut cohorts, indices): (Vec<_>, Vec<_>) = cohorts(&runs)
            .into_iter()
            .map(|(terms, runs)| {
                let cohort = cohort(terms, &runs);
                let index = Index::new(&cohort, &runs);
                (cohort, index)
            })
            .unzip();
        tell_apart(&mut cohorts);
        let (overall, as_published) = (overall(&cohorts), as_published(&cohorts));
        (Self { schema: Self::SCHEMA.to_owned(), cohorts, overall, as_published, notes: Vec::new() }, indices)
    }
}

fn cohort(terms: Terms, runs: &[&Run]) -> Cohort {
    let (title, headline) = (terms.title(), terms.headline());
    let id = identifier(&title, &terms);
    let cells = group(runs, |run| (&run.cell, run.provenance));
    // A task that no cell got a reply to sets none apart.
    let tasks =
        runs.iter().filter(|run| run.status != Status::NoReply).filter_map(|run| run.terms.task.as_ref()).collect();
    let rows = cells.values().map(|runs| row(&id, headline, runs, &tasks)).collect();
    let mut cohort =
        Cohort { id, title, terms, headline: headline.to_owned(), notes: Vec::new(), rows, failures: failures(runs) };
    let metric = cohort.metric();
    rank(&mut cohort.rows, metric);

    cohort.notes.push(match (cohort.terms.lane, is_averaged(headline)) {
        (Lane::Object, _) => {
            "Ranked by pass@1: the share of attempts that pass every check, averaged over tasks.".to_owned()
        }
        (_, true) => {
            format!("Ranked by the mean of “{}”. A run that is absent or will not load scores 0.", metric.label)
        }
        (_, false) => format!("Ranked by the median {} of the runs that loaded.", metric.label),
    });
    let notes = [
        (headline == "checks_passed_pct", "There is no answer key, so placement was not graded."),
        (cohort.rows.iter().any(|row| !row.lacks.is_empty()), "A model that lacks a reply to any task has no rank."),
        (cohort.terms.imported, CREDIT),
    ];
    cohort.notes.extend(notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned()));
    cohort
}

fn row(cohort: &str, headline: &str, all: &[&Run], wanted: &BTreeSet<&String>) -> Row {
    let runs: Vec<&Run> = all.iter().copied().filter(|run| run.status != Status::NoReply).collect();
    let (first, tasks) = (all[0], group(&runs, |run| &run.terms.task));
    let is_object = first.terms.lane == Lane::Object;
    let of_runs = |runs: &[&Run], metric| runs.iter().filter_map(|run| value(run, metric)).collect::<Vec<_>>();
    let pass_rates = |k| {
        let passes = |runs: &[&Run]| runs.iter().filter(|run| run.verdict == Some(Verdict::Pass)).count();
        let rates = tasks.values().filter(|_| is_object).filter_map(|runs| pass_at(k, runs.len(), passes(runs)));
        rates.map(|rate| 100.0 * rate).collect()
    };
    let values = |metric: &'static str| match metric {
        "pass_at_1_pct" => pass_rates(1),
        "pass_at_3_pct" => pass_rates(3),
        "checks_passed_pct" | "checks_unverified_pct" if is_object => {
            tasks.values().map(|runs| mean(&of_runs(runs, metric))).collect()
        }
        _ => first.cell_values.get(metric).cloned().unwrap_or_else(|| of_runs(&runs, metric)),
    };
    let stat = |metric: &Metric| {
        let mut stat = Stat::of(&values(metric.name), places(metric))?;
        if metric.name != headline && !first.terms.imported {
            stat.values = Vec::new();
        }
        Some((metric.name.to_owned(), stat))
    };
    let stats: BTreeMap<_, _> = Metric::all().filter_map(stat).collect();
    let loaded = runs.iter().filter(|run| run.status == Status::Graded).count();
    Row {
        cell: first.cell.clone(),
        cohort: cohort.to_owned(),
        n: runs.len(),
        loaded,
        loadable_pct: (!runs.is_empty()).then(|| round(100.0 * loaded as f64 / runs.len() as f64, 2)),
        no_reply: all.len() - runs.len(),
        tasks: tasks.len(),
        lacks: wanted
            .iter()
            .map(|task| Some((*task).clone()))
            .filter(|task| !tasks.contains_key(task))
            .flatten()
            .collect(),
        provenance: first.provenance,
        rank: None,
        tied: false,
        rank_range: None,
        score: stats.get(headline).map(|stat| if is_averaged(headline) { stat.mean } else { stat.median }),
        interval: stats.get(headline).filter(|_| is_averaged(headline)).and_then(|stat| interval(&stat.values)),
        stats,
    }
}

/// MARB rounds to two places and MARB-A to three. An attempt may cost a fraction of a cent.
fn places(metric: &Metric) -> usize {
    match metric.name {
        "cost_usd" => 6,
        name if name.starts_with(char::is_uppercase) => 3,
        _ => 2,
    }
}

fn failures(runs: &[&Run]) -> Vec<Failure> {
    let mut counts: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for check in runs.iter().flat_map(|run| &run.checks) {
        let (failed, of) = counts.entry(&check.id).or_default();
        *failed += usize::from(check.verdict == Verdict::Fail);
        *of += 1;
    }
    let failed = counts.into_iter().filter(|(_, (failed, _))| *failed > 0);
    let mut failures: Vec<_> =
        failed.map(|(check, (failed, of))| Failure { check: check.to_owned(), failed, of }).collect();
    failures.sort_by_key(|failure| std::cmp::Reverse(failure.failed));
    failures
}

/// Cohorts may differ only in a hash or a version that their titles leave out.
fn tell_apart(cohorts: &mut [Cohort]) {
    let titles: Vec<_> = cohorts.iter().map(|cohort| cohort.title.clone()).collect();
    for cohort in cohorts {
        if titles.iter().filter(|title| **title == cohort.title).count() > 1 {
            cohort.title += &format!(" ({})", &cohort.id[cohort.id.len() - 6..]);
        }
    }
}

/// MARB's table leaves out a cell that it calls preliminary, and one of which no run loaded.
fn as_published(cohorts: &[Cohort]) -> Option<Cohort> {
    let marb = cohorts.iter().filter(|cohort| cohort.terms.imported && cohort.terms.lane == Lane::Assembly);
    let first = marb.clone().next()?;
    let rows = marb.filter(|cohort| cohort.terms.key == first.terms.key).flat_map(|cohort| &cohort.rows);
    let mut rows: Vec<_> =
        rows.filter(|row| row.score.is_some() && !row.cell.contains("preliminary")).cloned().collect();
    rank(&mut rows, first.metric());
    let pooled =
        "This is MARB's own table. It ranks runs of different kit versions and prompts together, which no cohort does.";
    Some(Cohort {
        id: "as-published".to_owned(),
        title: format!("{} as published", first.terms.scoring_version),
        terms: Terms { kit_version: None, prompt_variant: None, conditions: Vec::new(), ..first.terms.clone() },
        headline: first.headline.clone(),
        notes: [pooled.to_owned()].into_iter().chain(first.notes.iter().cloned()).collect(),
        rows,
        failures: Vec::new(),
    })
}
