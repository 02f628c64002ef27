//! Decides which runs are compared.

use std::collections::{BTreeMap, BTreeSet};

use super::{Board, Cohort, Provenance, Run, Terms};
use crate::Lane;

/// The condition of objects whose task the grader did not have.
const UNIVERSAL: &str = "universal checks only";

pub(super) fn group<'a, K: Ord>(runs: &[&'a Run], key: impl Fn(&'a Run) -> K) -> BTreeMap<K, Vec<&'a Run>> {
    let mut groups: BTreeMap<K, Vec<&Run>> = BTreeMap::new();
    runs.iter().for_each(|run| groups.entry(key(run)).or_default().push(run));
    groups
}

/// Runs on equal terms form a cohort, and the tasks of an object suite form one together.
pub(super) fn cohorts<'a>(runs: &[&'a Run]) -> BTreeMap<Terms, Vec<&'a Run>> {
    let objects: Vec<_> = runs.iter().copied().filter(|run| run.terms.lane == Lane::Object).collect();
    let members: BTreeSet<&Terms> = group(&objects, suite).values().flat_map(|runs| tasks_of_suite(runs)).collect();
    group(runs, |run| if members.contains(&run.terms) { suite(run) } else { run.terms.clone() })
}

impl Board {
    /// The cohort that one of its runs is in.
    pub fn cohort_of(&self, run: &Run) -> Option<&Cohort> {
        let with = |terms: &Terms| self.cohorts.iter().find(|cohort| cohort.terms == *terms);
        with(&run.terms).or_else(|| with(&suite(run)))
    }
}

fn suite(run: &Run) -> Terms {
    let mut terms = Terms { task: None, task_sha256: None, ..run.terms.clone() };
    terms
        .conditions
        .extend((run.terms.task.is_some() && run.terms.task_sha256.is_none()).then(|| UNIVERSAL.to_owned()));
    terms
}

/// The tasks that half of the cells attempted, so that no few can add one and unrank the rest. Any other stands alone,
/// as does each version of a task that comes in two.
///
/// Anyone can make up the name of a task that the grader does not have, so that takes more than half.
fn tasks_of_suite<'a>(runs: &[&'a Run]) -> Vec<&'a Terms> {
    let has_reproduced = runs.iter().any(|run| run.provenance == Provenance::Reproduced);
    let counts = |run: &&Run| run.provenance == Provenance::Reproduced || !has_reproduced;
    let counted: Vec<_> = runs.iter().copied().filter(counts).collect();
    let cells = |runs: &[&Run]| group(runs, |run| &run.cell).len();
    let all = cells(&counted);
    let mut versions: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (terms, runs) in group(&counted, |run| &run.terms) {
        if 2 * cells(&runs) >= all + usize::from(terms.task_sha256.is_none()) {
            versions.entry(&terms.task).or_default().push(terms);
        }
    }
    versions.into_values().filter(|versions| versions.len() == 1).flatten().collect()
}
