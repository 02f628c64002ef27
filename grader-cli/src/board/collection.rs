//! Every run of a board, each once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use plumbline_report::board::{Provenance, Run};
use plumbline_report::number::counted;
use rayon::prelude::*;

use super::search::{Search, Source, leave_out};
use crate::files;

/// Every run that some paths hold.
pub struct Collection {
    pub runs: Vec<Run>,
    /// By the id of the run.
    pub(super) sources: BTreeMap<String, Source>,
    pub notes: Vec<String>,
}

impl Collection {
    /// Reads all that is under the paths, except the site that is about to be written.
    pub fn read(paths: &[PathBuf], site: Option<&Path>) -> Result<Self> {
        let search = Search::of(paths, site)?;
        let recorded: Vec<_> =
            search.records.par_iter().map(|(path, output)| (path, output, record(path, output))).collect();
        let recorded = recorded.into_iter().filter_map(|(path, output, run)| {
            Some((run.inspect_err(|error| leave_out(path, error)).ok()?, Source::Output(output.clone())))
        });
        let imported = search.imports.finish().into_iter().map(|run| (run, Source::Imported));
        let mut runs: BTreeMap<String, (Run, Source)> = BTreeMap::new();
        for (run, source) in recorded.chain(imported).chain(search.lone) {
            match (run.impossibility(), runs.get(&run.id)) {
                (Some(claim), _) => leave_out(&place(&run, &source), &anyhow!("no grade gives {claim}")),
                (None, None) => drop(runs.insert(run.id.clone(), (run, source))),
                (None, Some((first, _))) if *first == run => {}
                (None, Some(_)) if run.provenance == Provenance::SelfReported => {
                    leave_out(&place(&run, &source), &anyhow!("another report has the same name and folder name"));
                }
                (None, Some((first, first_source))) => {
                    let places = [place(first, first_source), place(&run, &source)];
                    bail!(
                        "{} and {} are different grades of {}: leave one out",
                        places[0].display(),
                        places[1].display(),
                        run.origin
                    );
                }
            }
        }
        ensure!(!runs.is_empty(), "there are no graded runs there: `plumbline batch` makes them");

        let lacking = search.expected.iter().filter(|id| !runs.contains_key(*id)).count();
        let note =
            format!("This board lacks {}: a shard is missing, or a batch has not finished.", counted(lacking, "run"));
        let (runs, sources) = runs.into_iter().map(|(id, (run, source))| (run, (id, source))).unzip();
        Ok(Self { runs, sources, notes: Vec::from_iter((lacking > 0).then_some(note)) })
    }
}

fn place(run: &Run, source: &Source) -> PathBuf {
    match source {
        Source::Output(output) => output.join(Run::folder(&run.id)),
        Source::Lone(path, _) => path.clone(),
        Source::Imported => PathBuf::from(&run.origin),
    }
}

/// A record in a batch's output.
fn record(path: &Path, output: &Path) -> Result<Run> {
    ensure!(path.symlink_metadata()?.is_file(), "it is not an ordinary file");
    let run: Run = files::json(path)?;
    let is_safe = run.files.iter().map(|file| &file.sha256).chain([&run.id]).all(|name| Run::is_identifier(name));
    let is_in_place = path.starts_with(output.join(Run::folder(&run.id)));
    ensure!(
        run.schema == Run::SCHEMA && run.provenance == Provenance::Reproduced && is_safe && is_in_place,
        "it is damaged"
    );
    run.paths().iter().for_each(|own| files::protect(&output.join(own)));
    Ok(run)
}

/// A file of a batch's output. A shard from elsewhere must not be able to publish a file of this machine.
pub(super) fn stored_file(output: &Path, path: &str) -> Result<files::Loaded> {
    let from = output.join(path);
    let is_plain = from.canonicalize().is_ok_and(|real| real == from && real.is_file());
    ensure!(is_plain, "{}: it is absent or a link; run the batch again", from.display());
    let file = files::Loaded::peek(&from)?;
    let is_intact = [Run::REPORT, Run::PICTURE].contains(&&*file.name) || file.sha256() == file.name;
    ensure!(is_intact, "{}: it has changed since it was graded; delete it and run the batch again", from.display());
    Ok(file)
}
