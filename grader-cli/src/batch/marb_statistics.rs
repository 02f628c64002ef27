//! The statistics file of MARB's `marb_grade_all.py`.

use indexmap::IndexMap;
use plumbline_report::board::{Imports, Stat};
use plumbline_report::marb::{Gap, MarbScores, Orientation, Position};
use plumbline_report::number::{median, round};
use plumbline_report::to_json;
use plumbline_report::totals::Metric;
use serde::Serialize;
use serde_json::{Value, json};

use super::plan::Planned;
use super::registries::Registry;
use crate::grading::Options;

#[derive(Serialize)]
struct Statistics<'a> {
    schema: &'static str,
    reference_step: Option<String>,
    spec: Option<String>,
    toolchain: Value,
    runs: IndexMap<&'a str, Cell<'a>>,
}

#[derive(Serialize)]
struct Cell<'a> {
    position: &'a Option<Position>,
    gap: &'a Option<Gap>,
    orientation: &'a Option<Orientation>,
    _agg: IndexMap<&'static str, Aggregate>,
    _n: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    _provenance: Vec<IndexMap<&'static str, &'a Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    _build_min: Option<f64>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Aggregate {
    Some(Stat),
    Empty(Value),
}

/// A run's scores, and its entry if it is from a registry.
type Scored<'a> = (&'a MarbScores, Option<&'a Value>);

/// The file's text, given the key's scores against itself and those of every run. As in MARB, a run with none is dropped.
pub fn marb_statistics(
    options: &Options,
    registry: Option<&Registry>,
    ceiling: &MarbScores,
    runs: &[(&Planned, Option<MarbScores>)],
) -> String {
    let entries = registry.and_then(Registry::entries);
    let mut cells: IndexMap<&str, Vec<Scored>> = IndexMap::from([(Imports::CEILING, vec![(ceiling, None)])]);
    for (planned, scores) in runs {
        let entry = entries.zip(planned.entry).map(|(entries, index)| &entries[index]);
        cells.entry(&planned.run.cell).or_default().extend(scores.iter().map(|scores| (scores, entry)));
    }
    let path = |path: &Option<std::path::PathBuf>| path.as_ref().map(|path| path.display().to_string());
    to_json(&Statistics {
        schema: "marb_v0_9_stats",
        reference_step: path(&options.reference).or(path(&options.task)),
        spec: path(&options.spec),
        toolchain: registry
            .and_then(|registry| registry.document.get("grader_toolchain").cloned())
            .unwrap_or(json!({})),
        runs: cells.iter().filter(|(_, runs)| !runs.is_empty()).map(|(name, runs)| (*name, cell(runs))).collect(),
    })
}

fn cell<'a>(runs: &[Scored<'a>]) -> Cell<'a> {
    let totals: Vec<_> = runs.iter().map(|(scores, _)| scores.totals()).collect();
    let aggregate = |metric: &Metric| {
        let values: Vec<_> = totals.iter().filter_map(|totals| totals.get(metric.name).copied()).collect();
        let empty = || Aggregate::Empty(json!({"n": 0, "median": null, "mean": null, "std": null, "values": []}));
        (metric.name, Stat::of(&values, 2).map_or_else(empty, Aggregate::Some))
    };
    let mut by_gap: Vec<_> =
        totals.iter().zip(runs).filter_map(|(totals, run)| Some((*totals.get("gap_median_mm")?, run))).collect();
    by_gap.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (representative, _) = by_gap.get(by_gap.len() / 2).map_or(runs[0], |(_, run)| **run);

    let entries = || runs.iter().filter_map(|(_, entry)| *entry);
    let provenance = |entry: &'a Value| {
        ["seed", "model", "driver", "timing", "tokens", "effort"].map(|key| (key, &entry[key])).into()
    };
    let minutes: Vec<_> = entries().filter_map(|entry| entry["timing"]["elapsed_minutes"].as_f64()).collect();
    Cell {
        position: &representative.position,
        gap: &representative.gap,
        orientation: &representative.orientation,
        _agg: Metric::MARB.iter().map(aggregate).collect(),
        _n: runs.len(),
        _provenance: entries().map(provenance).collect(),
        _build_min: median(&minutes).map(|minutes| round(minutes, 1)),
    }
}
