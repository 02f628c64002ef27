//! A board: runs, grouped into cohorts that may be compared and cells that are ranked. `spec/board.md` is the method.

mod build;
mod cohorts;
mod import;
mod index;
mod names;
mod overall;
mod rank;
pub mod registry;
mod run;
mod site;
mod statistics;
mod value;

use std::collections::BTreeMap;

pub use build::CREDIT;
pub use import::Imports;
pub use index::{Entry, Index, IndexedTask};
pub use names::in_words;
pub use run::{Manifest, Provenance, Role, Run, Status, Stored, Terms};
use serde::{Deserialize, Serialize};
pub use site::{Link, Showcase, Site};
pub use statistics::Stat;

use crate::totals::Metric;

/// Every cohort of a set of runs.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Board {
    /// The format and its version: `plumbline.board/1`.
    pub schema: String,
    /// Those that Plumbline graded, then the imported ones.
    pub cohorts: Vec<Cohort>,
    /// The assemblies, and the houses, each ranked over the tasks of its cohorts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub overall: Vec<Cohort>,
    /// MARB's own table, which ranks the cells of several cohorts together.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub as_published: Option<Cohort>,
    /// What a reader should know, such as that a batch is unfinished.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// Runs that were made and graded on the same terms.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Cohort {
    /// A name for URLs, which follows from the terms.
    pub id: String,
    /// The terms in a line.
    pub title: String,
    /// What its runs share.
    pub terms: Terms,
    /// The name of the metric that ranks it.
    pub headline: String,
    /// How it is ranked, and whose figures they are.
    pub notes: Vec<String>,
    /// One for each cell, best first.
    pub rows: Vec<Row>,
    /// The checks that runs failed, the commonest first.
    pub failures: Vec<Failure>,
}

/// The runs of one cell: a model with its tools and settings.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Row {
    /// The cell's name.
    pub cell: String,
    /// The id of its cohort. Blank in an overall table, which draws on several.
    pub cohort: String,
    /// Its runs, also those that are absent or will not load.
    pub n: usize,
    /// Those that loaded.
    pub loaded: usize,
    /// The same as a share of `n`.
    pub loadable_pct: Option<f64>,
    /// Attempts that the provider did not answer. They are not in `n`.
    pub no_reply: usize,
    /// How many tasks its `n` runs are of.
    pub tasks: usize,
    /// The tasks of its cohort on which it has no run, or got no reply.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lacks: Vec<String>,
    /// Who graded it.
    pub provenance: Provenance,
    /// One more than the number of better rows. Null with no score, if it lacks a task, and for a baseline.
    pub rank: Option<usize>,
    /// Whether another row has the same rank.
    pub tied: bool,
    /// The best and worst rank that the intervals allow.
    pub rank_range: Option<[usize; 2]>,
    /// What it is ranked by: the mean of the headline, or the median of a published one.
    pub score: Option<f64>,
    /// A 95% interval for a mean, from resampling whole tasks, or the runs of a single task.
    pub interval: Option<[f64; 2]>,
    /// Each metric over the runs that have it.
    pub stats: BTreeMap<String, Stat>,
}

/// How often one check failed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Failure {
    /// The check's id.
    pub check: String,
    /// Runs that failed it.
    pub failed: usize,
    /// Runs that it applied to.
    pub of: usize,
}

impl Board {
    /// The value of the `schema` field.
    pub const SCHEMA: &str = "plumbline.board/1";

    /// The cohorts, then the lanes overall and the view as published.
    pub fn tables(&self) -> impl Iterator<Item = &Cohort> {
        self.cohorts.iter().chain(&self.overall).chain(&self.as_published)
    }
}

impl Cohort {
    /// The metric that ranks it.
    pub fn metric(&self) -> &'static Metric {
        Metric::named(&self.headline).unwrap_or(&Metric::OWN[0])
    }

    /// The metrics beside the headline that a table shows, of those that some row has.
    pub fn columns(&self) -> Vec<&'static Metric> {
        let shown: &[&str] = match self.headline.as_str() {
            "held_pct" => &["position_median_mm", "aligned_pct", "gap_median_mm"],
            "right_pct" => &["overlaps", "POS_A_median_mm", "ORIENT_A_pct"],
            "gap_median_mm" => &["gap_le1_pct", "pos_rel_mm", "orient_aligned_pct"],
            "ORIENT_A_pct" => &["WALL_median_mm", "OPEN_doors_median_mm", "OPEN_windows_median_mm", "POS_A_median_mm"],
            "pass_at_1_pct" => &["pass_at_3_pct", "checks_passed_pct", "checks_unverified_pct"],
            _ => &["checks_unverified_pct", "overlaps", "floating_parts"],
        };
        let metrics = shown.iter().filter_map(|name| Metric::named(name)).chain(Metric::EFFORT);
        metrics.filter(|metric| self.rows.iter().any(|row| row.stats.contains_key(metric.name))).collect()
    }
}

impl Row {
    /// The rank as `1`, or `=2` for a tie.
    pub fn place(&self) -> String {
        self.rank.map_or("–".to_owned(), |rank| format!("{}{rank}", if self.tied { "=" } else { "" }))
    }

    /// The value that a table shows for a metric.
    pub fn value(&self, metric: &Metric) -> Option<f64> {
        self.stats.get(metric.name).map(|stat| if is_averaged(metric.name) { stat.mean } else { stat.median })
    }

    /// The same with its unit, and with its standard deviation if `spread`.
    pub fn shown(&self, metric: &Metric, spread: bool) -> String {
        let stat = self.stats.get(metric.name).filter(|stat| spread && stat.n > 1 && metric.name != "pass_at_1_pct");
        let deviation = stat.map(|stat| format!(" ± {}", metric.number(stat.std))).unwrap_or_default();
        self.value(metric)
            .map_or("–".to_owned(), |value| format!("{}{deviation}{}", metric.number(value), metric.unit))
    }

    /// The interval, and the ranks that it allows if there are several.
    pub fn uncertainty(&self, metric: &Metric) -> String {
        let ranks = self.rank_range.filter(|[best, worst]| best != worst);
        let ranks = ranks.map(|[best, worst]| format!(", rank {best}–{worst}")).unwrap_or_default();
        self.interval
            .map_or("–".to_owned(), |[low, high]| format!("{}–{}{ranks}", metric.number(low), metric.show(high)))
    }

    /// The tasks that it lacks, of which a long list gives the first few.
    pub fn lacking(&self) -> String {
        const NAMED: usize = 3;
        match self.lacks.split_at_checked(NAMED) {
            Some((named, others)) if !others.is_empty() => format!("{} and {} more", named.join(", "), others.len()),
            _ => self.lacks.join(", "),
        }
    }

    /// How many runs loaded, as `9/10`.
    pub fn tally(&self) -> String {
        let unanswered = if self.no_reply > 0 { format!(" (+{} no reply)", self.no_reply) } else { String::new() };
        format!("{}/{}{unanswered}", self.loaded, self.n)
    }
}

/// Our shares are averaged, because a median would hide a minority of failed runs.
fn is_averaged(metric: &str) -> bool {
    metric.ends_with("_pct") && Metric::OWN.iter().any(|own| own.name == metric)
}
