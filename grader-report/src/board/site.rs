//! What a results site says beside its board.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::run::identifier;
use super::{Entry, Index, IndexedTask, Run};

/// How many models' work the front page shows.
const LEADERS: usize = 4;

/// The content of a site's `site.json`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Site {
    /// Its name.
    pub title: Option<String>,
    /// A paragraph under that.
    pub introduction: Option<String>,
    /// Links under that.
    pub links: Vec<Link>,
    /// By the name of the task, for tasks whose briefs the app does not have.
    pub briefs: BTreeMap<String, String>,
    /// By the id of the cohort.
    pub showcases: BTreeMap<String, Showcase>,
    /// Changes with any run, so that a browser does not show a picture that it kept from an earlier publication.
    pub edition: String,
}

/// A link of the maintainer's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Link {
    /// What it says.
    pub text: String,
    /// Where it leads.
    pub url: String,
}

/// What there is to see of a cohort, without the list of all its runs.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Showcase {
    /// Whether its runs are redacted.
    pub held_out: bool,
    /// The one task that `work` is of.
    pub task: String,
    /// The first attempt with a picture of each of the leading rows.
    pub work: Vec<Entry>,
}

impl Site {
    /// Its path under a site's results.
    pub const PATH: &str = "site.json";

    /// The site of some runs, on which the maintainer has set nothing.
    pub fn new(runs: &[Run], indices: &[Index]) -> Self {
        let redacted: BTreeMap<_, _> = runs.iter().map(|run| (&run.id, run.redacted)).collect();
        let showcase = |index: &Index| {
            let held_out = index.tasks.iter().flat_map(|task| &task.runs).all(|entry| redacted[&entry.id]);
            // The task on which the leaders have the most to show, and of those the one that they did best.
            let merit = |task: &&IndexedTask| {
                let work = leading_work(task);
                let passes = work.iter().map(|entry| entry.checks.matches('p').count()).sum::<usize>();
                (work.len(), passes)
            };
            let task = index.tasks.iter().max_by_key(merit)?;
            Some((index.cohort.clone(), Showcase { held_out, task: task.name.clone(), work: leading_work(task) }))
        };
        Self {
            showcases: indices.iter().filter_map(showcase).collect(),
            edition: identifier("", &runs),
            ..Self::default()
        }
    }
}

fn leading_work(task: &IndexedTask) -> Vec<Entry> {
    let rows = task.runs.chunk_by(|a, b| a.row == b.row);
    rows.filter_map(|attempts| attempts.iter().find(|entry| entry.picture)).take(LEADERS).cloned().collect()
}
