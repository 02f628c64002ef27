//! The files of one job, each in its role.

use std::collections::BTreeMap;

use js_sys::{Array, Object};
use plumbline_report::file_name::unzipped;
use plumbline_report::number::counted;
use plumbline_report::{Kind, Lane, TaskEntry};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::File;

/// A file, and what the grader's detector says that it holds.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Held {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub file: File,
    pub kind: Kind,
    /// The path of the dropped folder that it was in.
    pub folder: Option<String>,
    /// The names of the files in which a STEP file keeps parts, if that has been looked into.
    pub external_files: Vec<String>,
}

impl Held {
    pub fn loose(file: File, kind: Kind) -> Self {
        Self { file, kind, folder: None, external_files: Vec::new() }
    }

    pub fn name(&self) -> String {
        self.file.name()
    }

    /// The names of the other files that it needs.
    pub fn cited(&self) -> &[String] {
        if self.kind == Kind::Solids { &self.external_files } else { self.kind.cited() }
    }

    /// Whether it has one of some cited names. The grader finds a file whatever its case, and gzipped too.
    pub fn is_among(&self, cited: &[String]) -> bool {
        let own = self.name();
        cited.iter().any(|name| *name == own || name.eq_ignore_ascii_case(unzipped(&own)))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Task {
    pub entry: TaskEntry,
    /// A built-in task has none.
    pub file: Option<Held>,
}

/// The user's answer to a task's question.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    pub question: String,
    /// Nothing, once it is taken back.
    pub is_yes: Option<bool>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Inputs {
    pub submission: Option<Held>,
    pub reference: Option<Held>,
    pub kit: Vec<Held>,
    pub task: Option<Task>,
    pub bindings: Option<Held>,
    pub answers: Option<Held>,
    /// By the id of the check that asks.
    pub replies: BTreeMap<String, Reply>,
    /// Whether the vision model is to look at an object.
    pub has_sight: bool,
    /// Whether the submission is known to be a new version of the one before it.
    pub is_revision: bool,
}

impl Inputs {
    pub fn is_empty(&self) -> bool {
        self.files().next().is_none() && self.task.is_none()
    }

    pub fn lane(&self) -> Option<Lane> {
        self.files().find_map(|held| held.kind.lane()).or(self.task.as_ref().and_then(|task| task.entry.lane))
    }

    fn files(&self) -> impl Iterator<Item = &Held> {
        self.single_files().chain(&self.kit)
    }

    fn single_files(&self) -> impl Iterator<Item = &Held> {
        [&self.submission, &self.reference, &self.bindings, &self.answers].into_iter().flatten()
    }

    /// The name of the file that a submission would be compared with.
    pub fn key_name(&self) -> Option<String> {
        self.reference.as_ref().map(Held::name).or_else(|| self.task.as_ref()?.entry.key_file.clone())
    }

    /// Bindings, answers, and a glTF file's buffers and images, belong to one submission and go with it.
    pub fn submit(&mut self, submission: Option<Held>) {
        let cited = submission.as_ref().map_or(&[][..], Held::cited);
        self.kit.retain(|held| !matches!(held.kind, Kind::Other(_)) || held.is_among(cited));
        if std::mem::replace(&mut self.submission, submission).is_some() {
            self.bindings = None;
            self.answers = None;
        }
        self.replies.clear();
        self.is_revision = false;
    }

    /// A task that has a key of its own overrules the reference. A task file's key may have come before it, in either role.
    pub fn assign(&mut self, task: Option<Task>) {
        if let Some(Task { entry: TaskEntry { key_file: Some(key), .. }, file }) = &task {
            let is_key = |held: &Held| file.is_some() && held.name() == *key;
            self.reference = self.reference.take().filter(is_key).or_else(|| self.submission.take_if(|it| is_key(it)));
        }
        self.replies.clear();
        self.task = task;
    }

    /// The names of what this job has and the next one lacks.
    pub fn lost_in(&self, next: &Self) -> Vec<String> {
        let is_lost = |held: &&Held| next.files().all(|kept| kept.file != held.file);
        let mut lost: Vec<_> = self.single_files().filter(is_lost).map(Held::name).collect();
        lost.extend(match self.kit.iter().filter(is_lost).collect::<Vec<_>>()[..] {
            [] => None,
            [file] => Some(file.name()),
            ref files => Some(counted(files.len(), "part file")),
        });
        let answered = self.replies.values().filter(|reply| reply.is_yes.is_some()).count();
        lost.extend((answered > 0 && next.replies.is_empty()).then(|| counted(answered, "answer")));
        let task = self.task.as_ref().filter(|_| self.task != next.task);
        lost.extend(task.map(|task| format!("task {}", task.entry.name)));
        lost
    }

    /// The argument of the worker's `grade`, once there is a submission.
    pub fn for_worker(&self) -> Option<JsValue> {
        let file = |held: &Option<Held>| JsValue::from(held.as_ref().map(|held| held.file.clone()));
        let task = match &self.task {
            Some(Task { entry, file: None }) => JsValue::from(&entry.name),
            task => task.iter().flat_map(|task| &task.file).map(|held| &held.file).collect::<Array>().into(),
        };
        let replies = self.replies.iter().filter_map(|(id, reply)| Some((id.as_str(), reply.is_yes?.into())));
        object([
            ("submission", self.submission.as_ref()?.file.clone().into()),
            ("reference", file(&self.reference)),
            ("kit", self.kit.iter().map(|held| &held.file).collect::<Array>().into()),
            ("task", task),
            ("bindings", file(&self.bindings)),
            ("answers", file(&self.answers)),
            ("replies", object(replies)?),
            ("hasSight", self.has_sight.into()),
        ])
    }
}

fn object<'a>(entries: impl IntoIterator<Item = (&'a str, JsValue)>) -> Option<JsValue> {
    let entries: Array = entries.into_iter().map(|(name, value)| Array::of2(&name.into(), &value)).collect();
    Object::from_entries(&entries).ok().map(JsValue::from)
}
