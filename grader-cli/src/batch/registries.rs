//! Reads runs from MARB's registry, MARB-A's, or a config that maps each cell to its files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use indexmap::IndexMap;
use plumbline_report::Lane;
use plumbline_report::board::{Run, registry};
use plumbline_report::file_name;
use serde_json::Value;

use super::names::lane_by_name;
use super::plan::{Found, Planned};
use crate::files;
use crate::grading::Options;

/// A file that lists runs.
pub struct Registry {
    path: PathBuf,
    pub document: Value,
}

impl Registry {
    pub fn read(path: &Path) -> Result<Self> {
        let is_special = path.metadata().is_ok_and(|metadata| !metadata.is_file());
        ensure!(
            !is_special && !files::is_standard_stream(path),
            "{}: name a folder or a registry's file",
            path.display()
        );
        Ok(Self { document: files::json(path)?, path: std::path::absolute(path)? })
    }

    /// Its runs, in order.
    pub fn runs(&self) -> Result<Vec<Found>> {
        let runs = if self.entries().is_some() { self.registered() } else { self.configured() };
        let plan = |(entry, mut run): (usize, Run)| {
            let file = self.find(&run.origin);
            let lane = lane_by_name(Path::new(&run.origin));
            let is_json = file_name::is_json(&run.origin);
            run.terms.lane = lane.unwrap_or(if is_json { Lane::House } else { run.terms.lane });
            // The origin is published, and the folders of this machine are nobody's business.
            if Path::new(&run.origin).is_absolute() {
                let steps: Vec<_> = run.origin.rsplit(['/', '\\']).take(2).collect();
                run.origin = steps.into_iter().rev().collect::<Vec<_>>().join("/");
            }
            let folder = file.as_deref().and_then(own_folder).unwrap_or_default();
            let mut planned = Planned::new(run, &folder, file.as_deref());
            planned.entry = Some(entry);
            Found::new(planned, lane)
        };
        Ok(runs.with_context(|| self.path.display().to_string())?.into_iter().enumerate().map(plan).collect())
    }

    /// The entry of each run, unless it is a config.
    pub fn entries(&self) -> Option<&Vec<Value>> {
        self.document["runs"].as_array().filter(|runs| !runs.iter().any(Value::is_string))
    }

    /// Supplies the key and the spec that it names, where the command line does not.
    pub fn complete(&self, options: &mut Options) -> Result<()> {
        let named = |field: &str| self.document[field].as_str();
        if let (None, Some(reference)) = (&options.reference, named("reference_step")) {
            options.reference = self.find(reference);
            let advice = "the registry's reference is not there; name the answer key with --ref, or a task with --task";
            ensure!(options.reference.is_some() || options.task.is_some(), "{reference}: {advice}");
        }
        options.spec = options.spec.take().or_else(|| self.find(named("spec")?));
        Ok(())
    }

    fn registered(&self) -> Result<Vec<Run>> {
        Ok(registry::runs(&self.document).map_err(|cause| anyhow!(cause))?.into_iter().map(|(run, _)| run).collect())
    }

    fn configured(&self) -> Result<Vec<Run>> {
        let cells: IndexMap<String, Value> = files::json(&self.path)?;
        let mut runs = Vec::new();
        for (cell, paths) in cells.into_iter().filter(|(cell, _)| !cell.starts_with('_')) {
            let neither =
                "it is neither a registry with a list of `runs` nor a config with a list of files for each cell";
            let paths: Vec<String> = serde_json::from_value(paths).map_err(|_| anyhow!(neither))?;
            runs.extend(
                paths.iter().zip(1..).map(|(path, seed)| Run::new(&cell, &seed.to_string(), path, Lane::Assembly)),
            );
        }
        Ok(runs)
    }

    /// MARB's paths start from the working directory, which for its own registry is the folder above the file's.
    fn find(&self, path: &str) -> Option<PathBuf> {
        let folders = [Path::new("")].into_iter().chain(self.path.ancestors().skip(1).take(2));
        folders.map(|folder| folder.join(path.replace('\\', "/"))).find(|path| path.exists() && !path.is_dir())
    }
}

/// The real path that a file's folder has unless it is a link. The folders above it are the user's own.
fn own_folder(file: &Path) -> Option<PathBuf> {
    let folder = std::path::absolute(file).ok()?.parent()?.to_owned();
    match folder.parent().zip(folder.file_name()) {
        Some((above, name)) => Some(above.canonicalize().ok()?.join(name)),
        None => folder.canonicalize().ok(),
    }
}
