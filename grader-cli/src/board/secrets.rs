//! Decides which runs a site gets only in redacted form, whatever flags their batch had.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::Result;
use plumbline_core::{Input, Request};
use plumbline_report::board::{Provenance, Role, Run};

use super::collection::{Collection, stored_file};
use super::search::Source;

/// Redacts every run of a held-out task, and every run with a key that any batch on the board treats as secret.
pub fn redact_secrets(collection: &mut Collection) -> Result<()> {
    let setting = |run: &Run| (run.terms.task_sha256.clone(), run.terms.key.clone());
    let (mut held_out, mut keys) = (BTreeMap::new(), BTreeSet::new());
    for run in &collection.runs {
        let Source::Output(output) = &collection.sources[&run.id] else { continue };
        if !run.files.is_empty() && !held_out.contains_key(&setting(run)) {
            held_out.insert(setting(run), is_held_out(run, output)?);
        }
        if run.redacted || held_out.get(&setting(run)) == Some(&true) {
            keys.extend(run.terms.key.clone());
        }
    }
    for run in collection.runs.iter_mut().filter(|run| run.provenance != Provenance::Imported && !run.redacted) {
        let mut hashes = run.files.iter().map(|file| &file.sha256).chain(&run.terms.key);
        if held_out.get(&setting(run)) == Some(&true) || hashes.any(|hash| keys.contains(hash)) {
            run.redact();
        }
    }
    Ok(())
}

/// Asks the grader's own rule about the task and the key that a batch stored.
fn is_held_out(run: &Run, output: &Path) -> Result<bool> {
    let wanted = run.files.iter().filter(|file| matches!(file.role, Role::Task | Role::Reference));
    let files: Vec<_> =
        wanted.map(|file| Ok((file, stored_file(output, &run.path_of(file))?))).collect::<Result<_>>()?;
    let inputs = |role| {
        let of_role = files.iter().filter(move |(file, _)| file.role == role);
        of_role.map(|(file, content)| Input { name: &file.name, bytes: &content.bytes })
    };
    let request =
        Request { task: inputs(Role::Task).collect(), reference: inputs(Role::Reference).next(), ..Request::default() };
    Ok(plumbline_core::inputs_of(&request)?.is_held_out())
}
