//! Takes files in: has the grader's detector say what each is, then adds them to the job.

use leptos::prelude::*;
use plumbline_report::{Kind, Lane};
use serde::de::DeserializeOwned;
use web_sys::File;

use super::inputs::Held;
use super::proposal::{Proposal, propose};
use super::session::{Session, State};
use super::sorting::sort;
use crate::host::{self, Dropped};

/// What messages call pasted text, until it is known what that is.
const PASTED: &str = "The pasted text";

pub async fn identify(session: Session, files: Vec<Dropped>) -> Result<Vec<Held>, String> {
    let mut held = Vec::new();
    for Dropped { file, folder } in files {
        let kind = kind_of(session, &file).await?;
        held.push(Held { folder, ..Held::loose(file, kind) });
    }
    // It takes reading all of a file, which a lone one is spared.
    let is_solids = |file: &&mut Held| file.kind == Kind::Solids;
    if held.iter_mut().filter(is_solids).count() > 1 {
        for file in held.iter_mut().filter(is_solids) {
            file.external_files = ask_clerk(session, "externalFiles", &file.file).await?;
        }
    }
    // As on the command line, a glTF file is an assembly where the key or the task is of one.
    let job = session.inputs.read_untracked();
    let asks_for_assembly = (job.lane() == Some(Lane::Assembly) && (job.reference.is_some() || job.task.is_some()))
        || held.iter().any(|file| file.kind.lane() == Some(Lane::Assembly));
    for file in held.iter_mut().filter(|file| asks_for_assembly && file.kind == Kind::Object(Vec::new())) {
        file.kind = Kind::Solids;
    }
    Ok(held)
}

async fn kind_of(session: Session, file: &File) -> Result<Kind, String> {
    ask_clerk(session, "identify", file).await
}

async fn ask_clerk<T: DeserializeOwned>(session: Session, method: &str, file: &File) -> Result<T, String> {
    let answer = session.clerk.get_value().call(method, file).await?;
    serde_wasm_bindgen::from_value(answer).map_err(|error| error.to_string())
}

pub fn take_files(session: Session, files: impl Future<Output = Result<Vec<Dropped>, String>> + 'static) {
    session.act(async move { add(session, identify(session, files.await?).await?, false) });
}

/// Pasted work is a model's reply, and so always the submission.
pub fn take_text(session: Session, text: String) {
    if text.trim().is_empty() {
        return;
    }
    session.act(async move {
        let kind = kind_of(session, &host::new_file(PASTED, text.as_bytes())).await?;
        let name = match kind {
            Kind::Solids => "pasted.step",
            Kind::Scene => "pasted.json",
            Kind::Module => "asset.ts",
            Kind::Bindings => "bindings.json",
            Kind::Answers => "answers.json",
            Kind::Task(_) => "task.yaml",
            Kind::PlacementList(_) | Kind::Layout | Kind::Kit => "pasted.yaml",
            Kind::Object(_) => "pasted.gltf",
            Kind::Other(_) => PASTED,
        };
        add(session, vec![Held::loose(host::new_file(name, text.as_bytes()), kind)], true)
    });
}

/// With `is_submission`, a lone work is that, whatever else it might be.
pub fn add(session: Session, files: Vec<Held>, is_submission: bool) -> Result<(), String> {
    let mut sorted = sort(files, &session.inputs.read_untracked())?;
    let (job, left_out) = (session.job_for(sorted.lane), std::mem::take(&mut sorted.left_out));
    // A file that cannot be read is no rival for the part of the reference. A placement list may only lack its kit.
    let is_unreadable = |held: &Held| match (&held.kind, &*session.state.read_untracked()) {
        (Kind::Solids | Kind::Scene, State::Failed(message)) => message.starts_with(&format!("{}:", held.name())),
        _ => false,
    };
    let replaces = is_submission || job.submission.as_ref().is_some_and(is_unreadable);
    match propose(job, sorted, replaces)? {
        Proposal::Sure(job) => session.replace(*job, left_out),
        Proposal::Unsure(question) => session.question.set(Some(*question)),
    }
    Ok(())
}
