//! Ranks the assemblies, and the houses, over all their tasks. Object tasks share a cohort already.

use std::collections::{BTreeMap, BTreeSet};

use super::rank::rank;
use super::run::identifier;
use super::statistics::interval;
use super::{Cohort, Provenance, Row, Stat, Terms, is_averaged};
use crate::Lane;
use crate::number::{counted, round};
use crate::totals::Metric;

/// The words at the end of a cell's name that its cohort's terms hold too, and that may differ from task to task.
const CONDITIONS: [&str; 3] = [" · mcp", " · assisted", " · sighted"];

/// A model's row in each cohort, by the cohort's id.
type Record<'a> = BTreeMap<&'a str, &'a Row>;

/// A table for each lane and scoring version in which most models have two tasks or more in common.
pub(super) fn overall(cohorts: &[Cohort]) -> Vec<Cohort> {
    let mut lanes: BTreeMap<_, Vec<&Cohort>> = BTreeMap::new();
    for cohort in cohorts.iter().filter(|it| !it.terms.imported && it.terms.lane != Lane::Object) {
        // Shares can be averaged over tasks, and MARB's medians cannot.
        if cohort.terms.task.is_some() && is_averaged(&cohort.headline) {
            lanes.entry((cohort.terms.lane, &cohort.terms.scoring_version)).or_default().push(cohort);
        }
    }
    lanes.into_iter().filter_map(|((lane, version), cohorts)| table(lane, version, cohorts)).collect()
}

fn table(lane: Lane, scoring_version: &str, mut work: Vec<&Cohort>) -> Option<Cohort> {
    let mut records: BTreeMap<&str, Record> = BTreeMap::new();
    for cohort in &work {
        for row in cohort.rows.iter().filter(|row| row.provenance == Provenance::Reproduced) {
            let model = CONDITIONS.iter().fold(&*row.cell, |name, word| name.strip_suffix(word).unwrap_or(name));
            records.entry(model).or_default().insert(&cohort.id, row);
        }
    }
    // No few models can add a task and unrank the rest, and a task with no reply at all sets none apart.
    work.retain(|cohort| {
        let rows: Vec<_> = records.values().filter_map(|record| record.get(&*cohort.id)).collect();
        2 * rows.len() > records.len() && rows.iter().any(|row| row.score.is_some())
    });
    let tasks: BTreeSet<&str> = work.iter().filter_map(|cohort| cohort.terms.task.as_deref()).collect();
    if tasks.len() < 2 {
        return None;
    }
    let terms = Terms { scoring_version: scoring_version.to_owned(), ..Terms::new(lane) };
    let title = format!("{} overall", if lane == Lane::House { "Houses" } else { "Assemblies" });
    let metric = &Metric::OVERALL;
    let mut rows: Vec<_> = records.iter().filter_map(|(model, record)| row(model, record, &work)).collect();
    rank(&mut rows, metric);
    let method = format!(
        "Ranked by the mean of a model's scores in {}: {}. A model that lacks one has no rank.",
        counted(work.len(), "cohort"),
        Vec::from_iter(tasks).join(", ")
    );
    let (id, headline) = (identifier(&title, &terms), metric.name.to_owned());
    Some(Cohort { id, title, terms, headline, notes: vec![method], rows, failures: Vec::new() })
}

/// Each cohort weighs the same, however many runs it has.
fn row(model: &str, record: &Record, work: &[&Cohort]) -> Option<Row> {
    let rows: Vec<&Row> = work.iter().filter_map(|cohort| record.get(&*cohort.id).copied()).collect();
    let scores: Vec<f64> = rows.iter().filter_map(|row| row.score).collect();
    let lacks = work.iter().filter(|cohort| record.get(&*cohort.id).is_none_or(|row| row.score.is_none()));
    let sum = |count: fn(&Row) -> usize| rows.iter().copied().map(count).sum::<usize>();
    let (n, loaded) = (sum(|row| row.n), sum(|row| row.loaded));
    let effort = |metric: &Metric| {
        let means: Vec<_> = rows.iter().filter_map(|row| Some(row.stats.get(metric.name)?.mean)).collect();
        Some((metric.name.to_owned(), Stat::of(&means, 6)?))
    };
    let score = Stat::of(&scores, 2);
    Some(Row {
        cell: model.to_owned(),
        cohort: String::new(),
        n,
        loaded,
        loadable_pct: (n > 0).then(|| round(100.0 * loaded as f64 / n as f64, 2)),
        no_reply: sum(|row| row.no_reply),
        tasks: scores.len(),
        lacks: lacks.filter_map(|cohort| cohort.terms.task.clone()).collect(),
        provenance: rows.first()?.provenance,
        rank: None,
        tied: false,
        rank_range: None,
        score: score.as_ref().map(|stat| stat.mean),
        interval: interval(&scores),
        stats: Metric::EFFORT
            .iter()
            .filter_map(effort)
            .chain(score.map(|stat| (Metric::OVERALL.name.to_owned(), stat)))
            .collect(),
    })
}
