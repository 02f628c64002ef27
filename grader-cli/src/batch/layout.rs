//! Reads a run's cell, task and seed from where it lies: `<cell>_<seed>`, `<cell>/<n>` or `<model>/<task>/<n>`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use plumbline_report::Lane;
use plumbline_report::board::{Run, Status};

use super::folders::{Place, Search};
use super::logs;
use super::names::{self, COMPLETION, GENERATION, REQUEST, RUN_LOG, attempt_number, lane_by_name, name, split_seed};
use super::plan::{Found, Planned, Remarks};

struct Layout<'a> {
    root: &'a Path,
    given_task: Option<&'a str>,
    /// The folders whose runs are objects.
    of_objects: BTreeSet<&'a Path>,
}

/// What a run's path says.
struct Address<'a> {
    cell: String,
    seed: String,
    task_folder: Option<&'a Path>,
    /// The file or folder that has the cell's name.
    cell_path: &'a Path,
}

/// Every run under a folder, in the order of their names. `ignored` are the command's own files.
pub fn discover(
    folder: &Path,
    ignored: &[&Path],
    given_task: Option<&str>,
    remarks: &mut Remarks,
) -> Result<Vec<Found>> {
    let root = folder.canonicalize()?;
    let ignored: Vec<_> = ignored.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let finds = Search { ignored: &ignored, is_task: &|name| is_task(name, given_task) }.folder(&root, 0)?;
    let objects = finds.places.iter().filter(|place| lane(place) == Some(Lane::Object));
    let layout = Layout { root: &root, given_task, of_objects: objects.filter_map(|it| it.path().parent()).collect() };
    finds.left_out.iter().for_each(|(path, reason)| remarks.leave_out(&layout.origin(path), reason));
    Ok(finds.places.iter().map(|place| layout.run(place, remarks)).collect())
}

fn is_task(name: &str, given: Option<&str>) -> bool {
    given == Some(name) || plumbline_tasks::files(name).is_some()
}

fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Only an attempt at an object has its request and reply beside it, and no log.
fn lane(place: &Place) -> Option<Lane> {
    let has = |file| place.folder.join(file).symlink_metadata().is_ok();
    match &place.file {
        Some(file) => lane_by_name(file),
        None => ((has(COMPLETION) || has(REQUEST)) && !has(RUN_LOG)).then_some(Lane::Object),
    }
}

impl Layout<'_> {
    fn under_root(&self, path: &Path) -> PathBuf {
        path.strip_prefix(self.root).map(Path::to_owned).unwrap_or_default()
    }

    fn depth(&self, path: &Path) -> usize {
        self.under_root(path).components().count()
    }

    fn origin(&self, path: &Path) -> String {
        let inside = self.under_root(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        if inside.is_empty() { name(path) } else { inside }
    }

    fn address<'a>(&self, place: &'a Place) -> Address<'a> {
        let (path, above) = (place.path(), parent(place.path()));
        let label = if place.is_loose { names::stem(path) } else { name(path) };
        let is_task = |folder: &Path| is_task(&name(folder), self.given_task);
        if let Some(seed) = attempt_number(&label) {
            // `generate` writes `<task>/<n>` into a folder that is named for the model.
            let is_generated = || parent(above).join(GENERATION).is_file() && !place.folder.join(RUN_LOG).exists();
            let is_free_object = self.of_objects.contains(above) && self.given_task.is_none() && !place.is_loose;
            Address::within(above, is_task(above) || self.depth(above) > 1 || is_free_object || is_generated(), seed)
        } else if !place.is_loose && is_task(path) {
            Address::within(path, true, "1")
        } else if place.is_loose && above != self.root && split_seed(&label).is_none() {
            Address::within(above, is_task(above), &label)
        } else {
            let (cell, seed) = names::cell_and_seed(&label);
            let cell = if place.is_loose || split_seed(&label).is_some() { cell } else { names::cell_name(&label) };
            let task_folder = Some(above).filter(|above| self.depth(above) > 0 && is_task(above));
            Address { cell, seed: seed.to_owned(), task_folder, cell_path: task_folder.unwrap_or(path) }
        }
    }

    fn run(&self, place: &Place, remarks: &mut Remarks) -> Found {
        let (address, lane) = (self.address(place), lane(place));
        let is_among_objects = place.file.is_none() && self.of_objects.contains(parent(place.path()));
        let lane = lane.or((is_among_objects && address.task_folder.is_some()).then_some(Lane::Object));
        let run = Run::new(&address.cell, &address.seed, &self.origin(place.path()), lane.unwrap_or(Lane::House));
        let mut planned = Planned::new(run, &place.folder, place.file.as_deref());
        planned.shares_folder = place.is_loose;
        let mut found = Found {
            folder_task: address.task_folder.map(name),
            home: self.under_root(parent(address.cell_path)),
            ..Found::new(planned, lane)
        };
        logs::read(&mut found, address.task_folder.map(parent), remarks);
        if let Some(fault) = &place.fault {
            (found.planned.run.status, found.planned.run.reason) = (Status::Unloadable, Some(fault.clone()));
        }
        found
    }
}

impl<'a> Address<'a> {
    /// That of a run in a folder which is named for its task, or else for its cell.
    fn within(folder: &'a Path, is_task: bool, seed: &str) -> Self {
        let cell_path = if is_task { parent(folder) } else { folder };
        let cell = if is_task { name(cell_path) } else { names::cell_name(&name(folder)) };
        Self { cell, seed: seed.to_owned(), task_folder: is_task.then_some(folder), cell_path }
    }
}
