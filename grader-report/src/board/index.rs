//! The runs of one cohort in brief, so that a page can list thousands without fetching each.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::cohorts::group;
use super::value::value;
use super::{Cohort, Run, Status};
use crate::Verdict;

/// The runs of one cohort.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Index {
    /// The cohort's id.
    pub cohort: String,
    /// Its tasks, by name.
    pub tasks: Vec<IndexedTask>,
}

/// The runs of one task.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct IndexedTask {
    /// The task's name.
    pub name: String,
    /// The ids of the checks that any of its runs has.
    pub checks: Vec<String>,
    /// Its runs, in the order of their rows and then of their seeds.
    pub runs: Vec<Entry>,
}

/// One run in brief.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Its id.
    pub id: String,
    /// The position of its cell among the cohort's rows.
    pub row: usize,
    /// Its seed.
    pub seed: String,
    /// Whether there was anything to grade.
    pub status: Status,
    /// Its verdict.
    pub verdict: Option<Verdict>,
    /// Its value of the headline.
    pub score: Option<f64>,
    /// For each of the task's checks the first letter of its verdict, or `-`.
    pub checks: String,
    /// Whether it has a picture.
    pub picture: bool,
}

impl Index {
    pub(super) fn new(cohort: &Cohort, runs: &[&Run]) -> Self {
        let rows: BTreeMap<_, _> =
            cohort.rows.iter().enumerate().map(|(at, row)| ((&row.cell, row.provenance), at)).collect();
        let task = |(name, runs): (&Option<String>, Vec<&Run>)| {
            let mut checks: Vec<String> = Vec::new();
            for check in runs.iter().flat_map(|run| &run.checks) {
                if !checks.contains(&check.id) {
                    checks.push(check.id.clone());
                }
            }
            let entry = |run: &Run| {
                let verdict = |id: &String| run.checks.iter().find(|check| check.id == *id).map(|check| check.verdict);
                Entry {
                    id: run.id.clone(),
                    row: rows[&(&run.cell, run.provenance)],
                    seed: run.seed.clone(),
                    status: run.status,
                    verdict: run.verdict,
                    score: value(run, &cohort.headline),
                    checks: checks.iter().map(|id| verdict(id).map_or("-", |verdict| &verdict.as_str()[..1])).collect(),
                    picture: run.picture,
                }
            };
            let mut runs: Vec<_> = runs.into_iter().map(entry).collect();
            runs.sort_by_key(|entry| entry.row);
            IndexedTask { name: name.clone().unwrap_or_else(|| cohort.terms.lane.to_string()), checks, runs }
        };
        Self { cohort: cohort.id.clone(), tasks: group(runs, |run| &run.terms.task).into_iter().map(task).collect() }
    }

    /// The path of a cohort's index under a site's results.
    pub fn path(cohort: &str) -> String {
        format!("cohorts/{cohort}.json")
    }
}

impl Entry {
    /// Its verdict on the task's check at this position.
    pub fn check(&self, position: usize) -> Option<Verdict> {
        let letter = self.checks.get(position..=position)?;
        [Verdict::Pass, Verdict::Unverified, Verdict::Fail]
            .into_iter()
            .find(|verdict| verdict.as_str().starts_with(letter))
    }
}
