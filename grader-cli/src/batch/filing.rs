//! Files each run under its task and its cell, or leaves it out and says why.
//!
//! A run may name a built-in task only where the command names no task, key or spec. So no run can bring a key of the
//! user's together with a task that would make it public.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::Result;
use plumbline_report::Lane;

use super::plan::{Found, Planned, Remarks, Work};
use super::setting::Settings;

/// The runs that belong in the batch, each with its terms and its id.
pub fn file_runs(found: Vec<Found>, settings: &mut Settings, remarks: &mut Remarks) -> Result<Vec<Planned>> {
    let task_folders = task_folders(&found, settings.given().lane);
    let mut runs = Vec::new();
    for mut run in found {
        let is_only_task = task_folders.get(&owner(&run)).is_none_or(|tasks| tasks.len() == 1);
        match admit(&mut run, settings, is_only_task, remarks)? {
            Some(reason) => remarks.leave_out(&run.planned.run.origin, &reason),
            None => runs.push(run),
        }
    }
    set_lanes_of_absent(&mut runs);
    tell_cells_apart(&mut runs, remarks);
    let mut runs: Vec<_> = runs.into_iter().map(|found| found.planned).collect();
    set_bound_cells_apart(&mut runs);
    identify(&mut runs);
    Ok(runs)
}

fn is_built_in(task: &str) -> bool {
    plumbline_tasks::files(task).is_some()
}

fn owner(found: &Found) -> (PathBuf, String) {
    (found.home.clone(), found.planned.run.cell.clone())
}

/// The task folders of each model that could hold work for this batch.
fn task_folders(found: &[Found], lane: Option<Lane>) -> BTreeMap<(PathBuf, String), BTreeSet<String>> {
    let mut folders: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for run in found.iter().filter(|run| run.lane.zip(lane).is_none_or(|(own, wanted)| own == wanted)) {
        if let Some(task) = &run.folder_task {
            folders.entry(owner(run)).or_default().insert(task.clone());
        }
    }
    folders
}

/// Gives a run its task and terms, or else the reason to leave it out.
fn admit(
    found: &mut Found,
    settings: &mut Settings,
    is_only_task: bool,
    remarks: &mut Remarks,
) -> Result<Option<String>> {
    let named = found.folder_task.clone().or(found.logged_task.clone());
    let (is_open, origin) = (settings.leaves_task_open(), found.planned.run.origin.clone());
    if let Some(task) = named.as_ref().filter(|task| is_open && is_built_in(task)) {
        settings.add(task)?;
        found.planned.task = Some(task.clone());
    }
    let setting = settings.of(&found.planned);
    let task = setting.inputs.task.as_ref().map(|task| task.name.as_str());
    let other = named.as_deref().filter(|named| Some(*named) != task);
    if let Some((own, wanted)) = found.lane.zip(setting.lane).filter(|(own, wanted)| own != wanted) {
        let purpose = other.map(|task| format!(" for task {task:.80}")).unwrap_or_default();
        return Ok(Some(format!("it is {own} work{purpose}, where {wanted} work is graded")));
    }
    found.lane = setting.lane.or(found.lane);
    let terms = &mut found.planned.run.terms;
    terms.lane = found.lane.unwrap_or(terms.lane);
    setting.complete(terms);

    if let Some(other) = other {
        let basis = task.map_or("the key that --ref names".to_owned(), |task| format!("task {task}"));
        if is_open {
            terms.task = Some(format!("{other:.80}"));
            remarks.note(
                &origin,
                format!(
                    "task {other:.80} is not built in, so only the checks that need no task run; name it with --task"
                ),
            );
        } else if (task.is_some() && is_built_in(other)) || (found.folder_task.is_some() && !is_only_task) {
            return Ok(Some(format!("it answers task {other:.80}, and this batch grades {basis}")));
        } else {
            remarks.note(&origin, format!("it names task {other:.80}, and is graded on {basis}"));
        }
    }
    if let Some(logged) =
        found.logged_task.as_ref().filter(|logged| Some(*logged) != named.as_ref() && Some(logged.as_str()) != task)
    {
        remarks.note(&origin, format!("its log names task {logged:.80}, and only its folder's name counts"));
    }
    Ok(None)
}

/// A folder with no submission does not show its lane, so it takes that of its cell, or else of the batch.
fn set_lanes_of_absent(runs: &mut [Found]) {
    let is_absent = |found: &Found| matches!(found.planned.work, Work::Nothing) && found.lane.is_none();
    let present = runs.iter().filter(|found| !is_absent(found)).map(|found| &found.planned.run);
    let lanes: BTreeSet<_> = present.map(|run| (run.cell.clone(), run.terms.lane)).collect();
    for run in runs.iter_mut().filter(|found| is_absent(found)).map(|found| &mut found.planned.run) {
        let like = lanes.iter().find(|(cell, _)| *cell == run.cell).or(lanes.first());
        run.terms.lane = like.map_or(Lane::Assembly, |(_, lane)| *lane);
    }
}

/// A cell's name that turns up in two folders may be two models', or an attempt to charge a run to a rival. It stays
/// with the folder nearest the source, and the others put their paths before it.
fn tell_cells_apart(runs: &mut [Found], remarks: &mut Remarks) {
    let place = |found: &Found| {
        let terms = &found.planned.run.terms;
        let board = (terms.lane, terms.task.clone().filter(|_| terms.lane != Lane::Object));
        (found.home.components().count(), board, found.home.clone())
    };
    let mut places: BTreeMap<String, BTreeSet<_>> = BTreeMap::new();
    for found in &*runs {
        places.entry(found.planned.run.cell.clone()).or_default().insert(place(found));
    }
    for found in runs {
        let (own, run) = (place(found), &mut found.planned.run);
        let has_claim =
            |other: &(_, _, _)| other.0 < own.0 || (other.0 == own.0 && other.1 == own.1 && other.2 != own.2);
        if places[&run.cell].iter().any(has_claim) {
            remarks
                .note(&run.origin, format!("another folder has a cell {} too, so its name gains its path", run.cell));
            run.cell = format!("{}/{}", found.home.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"), run.cell);
        }
    }
}

/// Parts that a bindings file names are found more surely than by the source, so the two are not compared.
fn set_bound_cells_apart(runs: &mut [Planned]) {
    let bound: BTreeSet<_> = runs.iter().filter(|it| it.has_bindings).map(|it| it.run.cell.clone()).collect();
    for planned in runs.iter_mut().filter(|planned| bound.contains(&planned.run.cell)) {
        planned.run.terms.conditions.push("bindings files".to_owned());
    }
}

/// A registry may list one file twice.
fn identify(runs: &mut [Planned]) {
    let mut counts = BTreeMap::new();
    for Planned { run, .. } in runs {
        run.identify();
        let count = counts.entry(run.id.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 {
            run.id += &format!("-{count}");
        }
    }
}
