//! Gathers the runs of a board from files.

pub mod site;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use plumbline_report::board::{Imports, Manifest, Run};
use plumbline_report::number::counted;
use plumbline_report::{RedactedReport, Report, SavedReport};
use rayon::prelude::*;
use serde_json::Value;

use crate::batch::Store;
use crate::{files, output};

const MAX_DEPTH: usize = 8;

/// Every run that some paths hold, each once.
pub struct Collection {
    pub runs: Vec<Run>,
    /// By the id of a run that has files: the batch output that holds them, or its lone report.
    pub sources: BTreeMap<String, PathBuf>,
    pub notes: Vec<String>,
}

/// The paths of what lies beside a run's record, under a batch's output or a site's results.
pub fn paths_of(run: &Run) -> Vec<String> {
    let own = [(run.has_report(), Run::REPORT), (run.picture, Run::PICTURE)].into_iter().filter(|(there, _)| *there);
    let own = own.map(|(_, name)| format!("{}/{name}", Run::folder(&run.id)));
    own.chain(run.files.iter().map(|file| run.path_of(file))).collect()
}

#[derive(Default)]
struct Search {
    ignored: Option<PathBuf>,
    records: Vec<PathBuf>,
    reported: Vec<(Run, PathBuf)>,
    expected: BTreeSet<String>,
    imports: Imports,
}

impl Collection {
    /// Reads all that is under the paths, except the site that is about to be written.
    pub fn read(paths: &[PathBuf], site: Option<&Path>) -> Result<Self> {
        let mut search = Search { ignored: site.and_then(|site| site.canonicalize().ok()), ..Search::default() };
        for given in paths {
            let path = given.canonicalize().with_context(|| format!("{}: cannot read it", given.display()))?;
            if path.is_dir() {
                search.folder(&path, 0)?;
            } else {
                let kinds = "it is not a report, a run's record, or a grade file or registry of MARB's";
                ensure!(search.document(&path, files::json(&path)?)?, "{}: {kinds}", given.display());
            }
        }
        let recorded: Vec<_> = search.records.par_iter().map(|path| record(path)).collect();
        let imported = search.imports.finish().into_iter().map(|run| Ok((run, PathBuf::new())));
        let mut runs: BTreeMap<String, (Run, PathBuf)> = BTreeMap::new();
        for found in recorded.into_iter().chain(search.reported.into_iter().map(Ok)).chain(imported) {
            let (run, source) = found?;
            let Some((first, first_source)) = runs.get(&run.id) else {
                runs.insert(run.id.clone(), (run, source));
                continue;
            };
            let (name, places) = (&run.origin, [first_source.display(), source.display()]);
            ensure!(*first == run, "{} and {} have different grades of {name}: leave one out", places[0], places[1]);
        }
        ensure!(!runs.is_empty(), "there are no graded runs there: `plumbline batch` makes them");

        let lacking = search.expected.iter().filter(|id| !runs.contains_key(*id)).count();
        let note =
            format!("This board lacks {}: a shard is missing, or a batch has not finished.", counted(lacking, "run"));
        let (runs, sources) = runs.into_iter().map(|(id, (run, source))| (run, (id, source))).unzip();
        Ok(Self { runs, sources, notes: Vec::from_iter((lacking > 0).then_some(note)) })
    }
}

impl Search {
    fn folder(&mut self, folder: &Path, depth: usize) -> Result<()> {
        if folder.join(Run::RECORD).is_file() {
            self.records.push(folder.join(Run::RECORD));
            return Ok(());
        }
        // Whatever else lies in a batch's output, such as MARB's statistics file, describes the same runs.
        let is_output = folder.join(Store::MANIFESTS).is_dir() && folder.join("runs").is_dir();
        for path in files::list(folder)? {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.starts_with('.') || self.ignored.as_ref() == Some(&path) {
                continue;
            } else if path.is_dir() && depth < MAX_DEPTH {
                self.folder(&path, depth + 1)?;
            } else if !is_output && name.to_ascii_lowercase().trim_end_matches(".gz").ends_with(".json") {
                match files::json(&path) {
                    Ok(document) => drop(self.document(&path, document)?),
                    Err(error) => output::warn(&format!("{error:#}; it is left out")),
                }
            }
        }
        Ok(())
    }

    /// Takes in a JSON file, and says whether it is of a known kind.
    fn document(&mut self, path: &Path, document: Value) -> Result<bool> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let place = || path.display().to_string();
        match document["schema"].as_str().unwrap_or_default() {
            Run::SCHEMA => self.records.push(path.to_owned()),
            Manifest::SCHEMA => {
                self.expected.extend(serde_json::from_value::<Manifest>(document).with_context(place)?.runs)
            }
            Report::SCHEMA | RedactedReport::SCHEMA => {
                let report = match files::json(path)? {
                    SavedReport::Full(report) if report.inputs.is_held_out() => {
                        SavedReport::Redacted(report.redacted())
                    }
                    report => report,
                };
                let folder = path.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
                let stem = name.trim_end_matches(".gz").trim_end_matches(".json");
                let label = if stem == "report" { &folder } else { stem };
                let (cell, seed) = crate::batch::cell_and_seed(label);
                let run = Run::self_reported(&cell, seed, &format!("{folder}/{name}"), &report);
                self.reported.push((run, path.to_owned()));
            }
            _ => return self.imports.add(&name, &document).map_err(|cause| anyhow!(cause)).with_context(place),
        }
        Ok(true)
    }
}

/// A run's record, and the output that it is in.
fn record(path: &Path) -> Result<(Run, PathBuf)> {
    let run: Run = files::json(path)?;
    let is_safe = run.files.iter().map(|file| &file.sha256).chain([&run.id]).all(|name| Run::is_identifier(name));
    ensure!(run.schema == Run::SCHEMA && is_safe, "{}: it is damaged", path.display());
    Ok((run, path.ancestors().nth(3).unwrap_or(path).to_owned()))
}
