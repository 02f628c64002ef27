//! Writes a board as a static site: the built app, and beside it the `results` that its pages fetch.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use plumbline_report::board::{Board, Index, Run, Site};
use plumbline_report::to_json;
use rayon::prelude::*;

use super::collection::{Collection, stored_file};
use super::search::Source;
use super::settings::Settings;
use crate::{files, program};

const RESULTS: &str = "results";
const RESULTS_PAGE: &str = "results.html";
const APP: &str = "plumbline-results.js";
const GETTING_THE_APP: &str = concat!(
    "Either unpack the release archive of Plumbline ",
    env!("CARGO_PKG_VERSION"),
    ", or run `cargo xtask site` in a checkout of that version, which needs Node 20. ",
    "Each gives a folder `dist`: give it to `board` as `--dist PATH/dist`, or set PLUMBLINE_DIST to it"
);

/// Writes the site. Its `results` folder is replaced whole, so that nothing withdrawn stays published.
pub fn write(
    site: &Path,
    dist: Option<&Path>,
    settings: Settings,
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
    let is_inside =
        |source: &Source| matches!(source, Source::Output(path) | Source::Lone(path, _) if path.starts_with(&results));
    ensure!(!collection.sources.values().any(is_inside), "{}: the site would replace these runs", results.display());

    let scratch = tempfile::tempdir_in(&site).with_context(cannot_write)?;
    let fresh = scratch.path().join(RESULTS);
    write_results(&fresh, board, indices, collection)?;
    put(&fresh.join(Site::PATH), &serde_json::to_vec(&settings.site(&collection.runs, indices)?)?)?;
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
    let installed = program::folder().unwrap_or_default();
    let nearby = installed.ancestors().take(3).chain([Path::new(".")]).map(|folder| folder.join("dist"));
    let places = named.map_or_else(|| nearby.collect(), |named| vec![named.to_owned()]);
    let found = places.into_iter().find(|dist| dist.join(APP).is_file());
    let advice = || {
        let fault = named
            .map_or("`pip` and `cargo install` leave it out".into(), |dist| format!("{} has no {APP}", dist.display()));
        format!("--site needs the web app, and {fault}. {GETTING_THE_APP}")
    };
    Ok(found.with_context(advice)?.canonicalize()?)
}

fn write_results(results: &Path, board: &Board, indices: &[Index], collection: &Collection) -> Result<()> {
    put(&results.join("board.json"), &serde_json::to_vec(board)?)?;
    indices.iter().try_for_each(|index| put(&results.join(Index::path(&index.cohort)), &serde_json::to_vec(index)?))?;
    let mut copies = BTreeMap::new();
    for run in collection.runs.iter().filter(|run| !run.redacted) {
        if let Source::Output(output) = &collection.sources[&run.id] {
            copies.extend(run.paths().into_iter().map(|path| (path, output)));
        }
    }
    copies.par_iter().try_for_each(|(path, output)| put(&results.join(path), &stored_file(output, path)?.bytes))?;
    collection.runs.par_iter().try_for_each(|run| {
        // A redacted report is made from the record, so that no file of that name can bring more along.
        let report = match &collection.sources[&run.id] {
            _ if run.redacted => run.redacted_report().map(|report| to_json(&report)),
            Source::Lone(_, report) => report.as_ref().map(to_json),
            Source::Output(_) | Source::Imported => None,
        };
        report.iter().try_for_each(|report| put(&results.join(run.report_path()), report.as_bytes()))?;
        put(&results.join(Run::folder(&run.id)).join(Run::RECORD), to_json(run).as_bytes())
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
    files::replace(to, &files::Loaded::peek(from)?.bytes, files::PUBLIC)
}

fn put(path: &Path, content: &[u8]) -> Result<()> {
    let folder = path.parent().expect("it is inside the site");
    fs::create_dir_all(folder)
        .and_then(|()| fs::write(path, content))
        .with_context(|| format!("{}: cannot write it", path.display()))
}
