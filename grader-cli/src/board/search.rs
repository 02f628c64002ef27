//! Finds runs in files. Only a record that a batch's output lists is `reproduced`; no file can say so of itself.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use plumbline_report::board::{Imports, Manifest, Run};
use plumbline_report::file_name;
use plumbline_report::{RedactedReport, Report, SavedReport};
use serde_json::Value;

use crate::batch::{Store, cell_and_seed};
use crate::files::{self, Loaded};
use crate::output;

const MAX_DEPTH: usize = 8;

/// Where a run's report is.
#[derive(Clone)]
pub enum Source {
    /// In this output of a batch, with its other files.
    Output(PathBuf),
    /// It came alone, from this file.
    Lone(PathBuf, Option<Box<SavedReport>>),
    Imported,
}

#[derive(Default)]
pub struct Search {
    ignored: Option<PathBuf>,
    /// The ids that the manifests of each folder list.
    listed: BTreeMap<PathBuf, BTreeSet<String>>,
    /// The records in the outputs of batches, each with its output.
    pub records: Vec<(PathBuf, PathBuf)>,
    pub lone: Vec<(Run, Source)>,
    /// The runs of every batch that was read whole.
    pub expected: BTreeSet<String>,
    pub imports: Imports,
}

impl Search {
    /// Reads all that is under the paths, except the site that is about to be written.
    pub fn of(paths: &[PathBuf], site: Option<&Path>) -> Result<Self> {
        let mut search = Self { ignored: site.and_then(|site| site.canonicalize().ok()), ..Self::default() };
        for given in paths {
            let place = given.display();
            let path = match files::is_standard_stream(given) {
                true => given.clone(),
                false => given.canonicalize().with_context(|| format!("{place}: cannot read it"))?,
            };
            if path.is_dir() {
                search.folder(&path, 0)?;
                continue;
            }
            ensure!(path.is_file() || files::is_standard_stream(&path), "{place}: it is not an ordinary file");
            let (file, kinds) =
                (Loaded::read(&path)?, "a report, a run's record, or a grade file or registry of MARB's");
            let document = parse(&file).with_context(|| place.to_string())?;
            let is_known = search.own_kind(&path, &document).with_context(|| place.to_string())?;
            ensure!(is_known || search.import(&path, &document)?, "{place}: it is not {kinds}");
        }
        Ok(search)
    }

    fn folder(&mut self, folder: &Path, depth: usize) -> Result<()> {
        let record = folder.join(Run::RECORD);
        if record.symlink_metadata().is_ok() && self.batch_record(&record) {
            return Ok(());
        }
        let mut paths = files::list(folder)?;
        if Store::is_output(folder) {
            // Whatever else lies in a batch's output, such as MARB's statistics file, describes the same runs.
            paths.retain(|path| path.is_dir() && !path.ends_with("batches"));
            let listed = self.listed_in(folder).clone();
            self.expected.extend(listed);
        } else if paths.contains(&record) {
            paths.retain(|path| *path == record || !path.ends_with(Run::REPORT));
        }
        for path in paths {
            let name = name(&path).to_ascii_lowercase();
            if name.starts_with('.') || self.ignored.as_ref() == Some(&path) {
                continue;
            } else if path.is_dir() && (path.is_symlink() || depth >= MAX_DEPTH) {
                leave_out(&path, &anyhow!("it is a link, or lies too deep"));
            } else if path.is_dir() && path.read_dir().is_err() {
                leave_out(&path, &anyhow!("it cannot be listed"));
            } else if path.is_dir() {
                self.folder(&path, depth + 1)?;
            } else if file_name::is_json(&name) {
                self.file(&path, folder)?;
            }
        }
        Ok(())
    }

    /// Takes in a file that nobody named. Only published figures that contradict themselves stop the board.
    fn file(&mut self, path: &Path, folder: &Path) -> Result<()> {
        let document = files::own_file(path, folder).and_then(|()| parse(&Loaded::peek(path)?));
        match document.and_then(|document| Ok((self.own_kind(path, &document)?, document))) {
            Ok((is_known, document)) if is_known || self.import(path, &document)? => files::protect(path),
            Ok(_) => {}
            Err(error) => leave_out(path, &error),
        }
        Ok(())
    }

    fn listed_in(&mut self, output: &Path) -> &BTreeSet<String> {
        self.listed
            .entry(output.to_owned())
            .or_insert_with(|| Store::at(output).manifests().into_values().flatten().collect())
    }

    /// Takes in a record, and says so, if a batch's output lists it.
    fn batch_record(&mut self, path: &Path) -> bool {
        let Some((folder, output)) = path.parent().zip(path.ancestors().nth(3)) else { return false };
        let id = name(folder);
        let is_listed = path == output.join(Run::folder(&id)).join(Run::RECORD) && self.listed_in(output).contains(&id);
        self.records.extend(is_listed.then(|| (path.to_owned(), output.to_owned())));
        is_listed
    }

    /// Takes in a document, and says so, if it is of one of Plumbline's kinds.
    fn own_kind(&mut self, path: &Path, document: &Value) -> Result<bool> {
        let (file, folder) = (name(path), path.parent().map(name).unwrap_or_default());
        let (stem, origin) = (file_name::unzipped(&file).trim_end_matches(".json"), format!("{folder}/{file}"));
        let (cell, seed) = cell_and_seed(match stem {
            "report" => &folder,
            "-" => "stdin",
            stem => stem,
        });
        let (run, report) = match document["schema"].as_str().unwrap_or_default() {
            Manifest::SCHEMA => return Ok(true),
            Run::SCHEMA if self.batch_record(path) => return Ok(true),
            Run::SCHEMA => {
                let mut run: Run = serde_json::from_value(document.clone())?;
                if file != Run::RECORD {
                    (run.cell, run.seed) = (cell, seed.to_owned());
                }
                (run.into_self_reported(&origin), None)
            }
            Report::SCHEMA | RedactedReport::SCHEMA => {
                let report = match serde_json::from_value(document.clone())? {
                    SavedReport::Full(report) if report.inputs.is_held_out() => {
                        SavedReport::Redacted(report.redacted())
                    }
                    report => report,
                };
                (Run::self_reported(&cell, seed, &origin, &report), Some(Box::new(report)))
            }
            _ => return Ok(false),
        };
        self.lone.push((run, Source::Lone(path.to_owned(), report)));
        Ok(true)
    }

    fn import(&mut self, path: &Path, document: &Value) -> Result<bool> {
        self.imports
            .add(&name(path), document)
            .map_err(|cause| anyhow!(cause))
            .with_context(|| path.display().to_string())
    }
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn parse(file: &Loaded) -> Result<Value> {
    Ok(serde_json::from_str(&file.input().text()?)?)
}

pub fn leave_out(path: &Path, error: &anyhow::Error) {
    output::warn(&format!("{}: {}; it is left out", path.display(), error.root_cause()));
}
