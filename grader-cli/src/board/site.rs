//! Writes a board as a static site: the built app, and beside it the `results` that its pages fetch.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use plumbline_core::sha256;
use plumbline_report::board::{Board, Index, Provenance, Run};
use plumbline_report::{SavedReport, to_json};
use rayon::prelude::*;

use super::{Collection, paths_of};
use crate::files::{self, Loaded};

const RESULTS: &str = "results";
const RESULTS_PAGE: &str = "results.html";
const APP: &str = "plumbline-results.js";

/// Writes the site. Its `results` folder is replaced whole, so that nothing withdrawn stays published.
pub fn write(
    site: &Path,
    dist: Option<&Path>,
    board: &Board,
    indices: &[Index],
    collection: &Collection,
) -> Result<()> {
    let dist = built_app(dist)?;
    let cannot_write = || format!("{}: cannot write the site there", site.display());
    let site = fs::create_dir_all(site).and_then(|()| site.canonicalize()).with_context(cannot_write)?;
    let results = site.join(RESULTS);
    for (name, mark) in [(RESULTS, results.join("board.json")), ("index.html", site.join(APP))] {
        let path = site.join(name);
        ensure!(
            !path.exists() || mark.exists(),
            "{}: Plumbline did not write it, and will not replace it",
            path.display()
        );
    }
    let inside = collection.sources.values().find(|source| source.starts_with(&results));
    ensure!(inside.is_none(), "{}: the site would replace these runs", results.display());

    let scratch = tempfile::tempdir_in(&site).with_context(cannot_write)?;
    let fresh = scratch.path().join(RESULTS);
    write_results(&fresh, board, indices, collection)?;
    if dist != site {
        copy_app(&dist, &site, true)?;
        copy(&dist.join(RESULTS_PAGE), &site.join("index.html"))?;
    }
    if results.exists() {
        fs::rename(&results, scratch.path().join("earlier")).with_context(cannot_write)?;
    }
    fs::rename(fresh, results).with_context(cannot_write)
}

/// The folder that is named, else the one that a release archive or a checkout has.
fn built_app(named: Option<&Path>) -> Result<PathBuf> {
    let program = std::env::current_exe().and_then(|program| program.canonicalize()).unwrap_or_default();
    let nearby = program.ancestors().skip(1).take(3).chain([Path::new(".")]).map(|folder| folder.join("dist"));
    let places = named.map_or_else(|| nearby.collect(), |named| vec![named.to_owned()]);
    let found = places.into_iter().find(|dist| dist.join(APP).is_file());
    let advice =
        "--site needs the built app: run `cargo xtask site`, or name the `dist` of a release archive with --dist";
    Ok(found.context(advice)?.canonicalize()?)
}

fn write_results(results: &Path, board: &Board, indices: &[Index], collection: &Collection) -> Result<()> {
    put(&results.join("board.json"), &serde_json::to_vec(board)?)?;
    indices.iter().try_for_each(|index| put(&results.join(Index::path(&index.cohort)), &serde_json::to_vec(index)?))?;
    collection.runs.par_iter().try_for_each(|run| {
        let folder = results.join(Run::folder(&run.id));
        if run.provenance == Provenance::SelfReported {
            let report = match files::json(&collection.sources[&run.id])? {
                SavedReport::Full(report) if run.redacted => SavedReport::Redacted(report.redacted()),
                report => report,
            };
            put(&folder.join(Run::REPORT), to_json(&report).as_bytes())?;
        }
        put(&folder.join(Run::RECORD), to_json(run).as_bytes())
    })?;
    let batched = collection.runs.iter().filter(|run| run.provenance == Provenance::Reproduced);
    let copies: BTreeMap<_, _> =
        batched.flat_map(|run| paths_of(run).into_iter().map(|path| (path, &collection.sources[&run.id]))).collect();
    copies.par_iter().try_for_each(|(path, output)| {
        // A shard from elsewhere must not be able to publish a file of this machine through a link.
        let from = output.join(path);
        ensure!(
            from.canonicalize().is_ok_and(|real| real == from),
            "{}: it is absent or a link; run the batch again",
            from.display()
        );
        // An input is named by its hash, and a large one shares its bytes with the run's own file.
        let file = Loaded::read(&from)?;
        let is_intact = [Run::REPORT, Run::PICTURE].contains(&&*file.name) || sha256(&file.bytes) == file.name;
        ensure!(is_intact, "{}: it has changed since it was graded; run the batch again", from.display());
        put(&results.join(path), &file.bytes)
    })
}

fn copy_app(from: &Path, to: &Path, is_top: bool) -> Result<()> {
    for path in files::list(from)?.into_iter().filter(|path| !(is_top && path.ends_with(RESULTS))) {
        let target = to.join(path.file_name().unwrap_or_default());
        if path.is_dir() { copy_app(&path, &target, false)? } else { copy(&path, &target)? }
    }
    Ok(())
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    with_folder(to, || fs::copy(from, to).map(drop))
}

fn put(path: &Path, content: &[u8]) -> Result<()> {
    with_folder(path, || fs::write(path, content))
}

fn with_folder(path: &Path, write: impl FnOnce() -> std::io::Result<()>) -> Result<()> {
    let folder = path.parent().expect("it is inside the site");
    fs::create_dir_all(folder).and_then(|()| write()).with_context(|| format!("{}: cannot write it", path.display()))
}
