//! Turns MARB's and MARB-A's published files into runs.

use std::collections::BTreeMap;

use serde_json::Value;

use super::registry::{self, text};
use super::{Provenance, Run, Status};
use crate::totals::Metric;
use crate::{Lane, Outcome, Verdict};

/// Where a block of one run has each metric that MARB aggregates.
const METRICS: [(&str, &str); 5] = [
    ("gap_median_mm", "/gap/overall/median_mm"),
    ("gap_le1_pct", "/gap/overall/bands_pct/<= 1.0 mm"),
    ("pos_rel_mm", "/position/relative/median_mm"),
    ("pos_abs_mm", "/position/absolute/median_mm"),
    ("orient_aligned_pct", "/orientation/aligned_pct"),
];

/// Three cells have one name in MARB's grades and another in its registry.
pub(super) const REGISTERED_AS: [(&str, &str); 3] = [
    ("Claude · CadQuery", "Opus 4.7 · CadQuery"),
    ("Claude · Fusion", "Opus 4.7 · Fusion"),
    ("Codex · CadQuery", "GPT-5 Codex · CadQuery"),
];

/// The most runs that a cell may claim without listing them.
const MAX_UNLISTED_RUNS: u64 = 10_000;

/// The published files seen so far. Grades and registries describe one another, so they are joined at the end.
#[derive(Debug, Default)]
pub struct Imports {
    /// By the name of the key and of the cell.
    graded: BTreeMap<(String, String), Graded>,
    registered: BTreeMap<(String, String), Vec<Run>>,
    /// By the path of the run's file.
    gates: BTreeMap<String, Vec<Outcome>>,
    houses: Vec<Run>,
}

#[derive(Debug)]
struct Graded {
    file: String,
    values: BTreeMap<String, Vec<f64>>,
    /// The runs that loaded, as far as the file describes them.
    runs: Vec<Run>,
}

impl Imports {
    /// The cell in which MARB grades the key against itself. It is no run.
    pub const CEILING: &str = "Reference (self / ceiling)";

    /// Takes in a document, and says whether it is one of MARB's or MARB-A's.
    ///
    /// # Errors
    /// When it is one, but is malformed or contradicts an earlier one.
    pub fn add(&mut self, file: &str, document: &Value) -> Result<bool, String> {
        let key = text(document, &["/reference_step"]).unwrap_or_default();
        let schema = text(document, &["/schema", "/schema_version"]).unwrap_or_default();
        if schema.starts_with("marb_runs.") {
            for (mut run, entry) in registry::runs(document)? {
                let loaded = entry.pointer("/builder_metrics/loadable") != Some(&Value::Bool(false));
                run.status = if loaded { Status::Graded } else { Status::Unloadable };
                let cell = self.registered.entry((key.clone(), run.cell.clone())).or_default();
                if !cell.contains(&run) {
                    cell.push(run);
                }
            }
        } else if schema.starts_with("pascal_house_runs.") {
            self.houses
                .extend(registry::runs(document)?.into_iter().filter_map(|(run, entry)| house(run, entry, file)));
        } else if schema.starts_with("marb_native_gates.") {
            let cells = document["cells"].as_object().into_iter().flat_map(|cells| cells.values());
            self.gates.extend(cells.filter_map(|cell| Some((text(cell, &["/step"])?, gates(&cell["gates"])))));
        } else if let Some(cells) = document["runs"].as_object().filter(|_| !key.is_empty()) {
            for (cell, block) in cells.iter().filter(|(cell, _)| *cell != Self::CEILING) {
                let graded = Graded::read(file, cell, block)?;
                let values = graded.values.clone();
                let first = self.graded.entry((key.clone(), cell.clone())).or_insert(graded);
                if first.values != values {
                    return Err(format!("its values for {cell:?} differ from those in {}", first.file));
                }
            }
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Every imported run. A registered cell with no grades is left out, unless that is because none of it loaded.
    pub fn finish(mut self) -> Vec<Run> {
        let mut cells = Vec::new();
        for ((key, cell), graded) in self.graded {
            let alias = REGISTERED_AS.iter().find(|(name, _)| *name == cell).map(|(_, alias)| *alias);
            let mut names = [cell.as_str()].into_iter().chain(alias);
            let registered = names.find_map(|name| self.registered.remove(&(key.clone(), name.to_owned())));
            cells.push((key, graded.join(&cell, registered.unwrap_or_default())));
        }
        let none_loaded =
            self.registered.into_iter().filter(|(_, runs)| runs.iter().all(|run| run.status != Status::Graded));
        cells.extend(none_loaded.map(|((key, _), runs)| (key, runs)));

        let mut all = self.houses;
        for (key, runs) in cells {
            all.extend(runs.into_iter().map(|mut run| {
                run.checks = self.gates.get(&run.origin).cloned().unwrap_or_default();
                run.terms.task = Some(task_of(&key));
                run.terms.key = Some(key.clone());
                imported(run, "MARB v0.9")
            }));
        }
        all
    }
}

impl Graded {
    fn read(file: &str, cell: &str, block: &Value) -> Result<Self, String> {
        let values = |(name, place): (&str, &str)| {
            let listed = match block.get("_agg") {
                Some(all) => Vec::from_iter(all[name]["values"].as_array().into_iter().flatten()),
                None => Vec::from_iter(block.pointer(place)),
            };
            let number =
                |value: &Value| value.as_f64().ok_or(format!("{name} of {cell:?} has {value}, which is no number"));
            let values = listed.into_iter().filter(|value| !value.is_null()).map(number).collect::<Result<_, _>>()?;
            Ok((name.to_owned(), values))
        };
        let run = |index: u64| {
            let source = &block["_provenance"][index as usize];
            let seed = text(source, &["/seed"]).unwrap_or_else(|| (index + 1).to_string());
            let mut run = Run {
                status: Status::Graded,
                ..Run::new(cell, &seed, &format!("{file}, run {}", index + 1), Lane::Assembly)
            };
            registry::describe(&mut run, source);
            run
        };
        let runs = (0..(block["_n"].as_f64().unwrap_or(1.0) as u64).clamp(1, MAX_UNLISTED_RUNS)).map(run).collect();
        let values = METRICS.into_iter().map(values).collect::<Result<_, String>>()?;
        Ok(Self { file: file.to_owned(), values, runs })
    }

    /// The cell's runs, from the registry as far as it has them.
    fn join(self, cell: &str, mut runs: Vec<Run>) -> Vec<Run> {
        let graded = self.runs.len();
        let loaded = runs.iter().filter(|run| run.status == Status::Graded).count();
        // MARB drops a run whose file is absent, and does not say which.
        for run in runs.iter_mut().filter(|run| run.status == Status::Graded).skip(graded) {
            run.status = Status::Absent;
            run.reason = Some(format!("{loaded} runs are registered and {graded} graded; the file does not say which"));
        }
        runs.extend(self.runs.into_iter().skip(loaded));
        // The values of a cell that spans cohorts cannot be divided among them.
        let mut terms = runs[0].terms.clone();
        if runs[..runs.len() - graded.saturating_sub(loaded)].iter().any(|run| run.terms != terms) {
            terms.conditions.push("several kits or prompts in one cell".to_owned());
        }
        for run in &mut runs {
            if run.cell != cell {
                run.details.insert("Registered as".to_owned(), std::mem::replace(&mut run.cell, cell.to_owned()));
            }
            run.details.insert("Grades from".to_owned(), self.file.clone());
            run.terms = terms.clone();
            if graded > 1 {
                run.cell_values = self.values.clone();
            } else if run.status == Status::Graded {
                run.values
                    .extend(self.values.iter().filter_map(|(name, values)| Some((name.clone(), *values.first()?))));
            }
        }
        runs
    }
}

fn house(mut run: Run, entry: &Value, file: &str) -> Option<Run> {
    let scores = entry.get("scores")?;
    let published =
        Metric::MARB_A.iter().filter_map(|metric| Some((metric.name.to_owned(), scores[metric.name].as_f64()?)));
    run.values.extend(published);
    (run.status, run.checks) = (Status::Graded, gates(&scores["gates"]));
    run.terms.task = text(entry, &["/benchmark_id"]);
    let details = [("Walls covered", "/WALL_covered"), ("Items matched", "/POS_A_matched")];
    run.details.extend(details.iter().filter_map(|(label, place)| Some((label.to_string(), text(scores, &[place])?))));
    run.details.insert("Grades from".to_owned(), file.to_owned());
    Some(imported(run, "MARB-A v0.1.1"))
}

/// MARB writes a gate as a boolean, and MARB-A as a word.
fn gates(gates: &Value) -> Vec<Outcome> {
    let outcome = |(id, gate): (&String, &Value)| {
        let passed = *gate == true || *gate == "PASS";
        Outcome { id: id.clone(), verdict: if passed { Verdict::Pass } else { Verdict::Fail } }
    };
    gates.as_object().into_iter().flatten().map(outcome).collect()
}

fn imported(mut run: Run, method: &str) -> Run {
    (run.provenance, run.terms.imported, run.terms.scoring_version) = (Provenance::Imported, true, method.to_owned());
    run.verdict = run.checks.iter().map(|check| check.verdict).max();
    run.identify();
    run
}

/// MARB keeps each key in a folder named for its task.
fn task_of(key: &str) -> String {
    key.rsplit(['/', '\\']).take(2).last().unwrap_or(key).to_owned()
}
