//! Makes tasks and blind kits from answer keys, and tries them.

mod assembly;
mod brief;
pub mod check;
pub mod kit;
pub mod new;
mod omissions;
pub mod pictures;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use plumbline_core::authoring::{AnswerKey, hashes};
use plumbline_core::{Graded, Input, Request, Task, TaskHeader};

use crate::files::{self, Loaded};

const BRIEF_FILE: &str = "brief.md";

// Where to find a task and its key.
#[derive(clap::Args)]
pub struct Source {
    /// A built-in task, a task folder or a task file
    #[arg(value_name = "NAME|PATH")]
    pub task: PathBuf,
    /// The answer key of a held-out task
    #[arg(long = "ref", value_name = "FILE")]
    pub reference: Option<PathBuf>,
}

/// A task with its key.
pub struct KeyedTask {
    header: TaskHeader,
    files: Vec<Loaded>,
    key: Loaded,
    answer: AnswerKey,
    /// The author's own words.
    brief: Option<String>,
}

impl KeyedTask {
    pub fn read(source: &Source) -> Result<Self> {
        let files = files::task(&source.task)?;
        let inputs = files::inputs(&files);
        let task = Task::open(&inputs)?.context("there is no task file")?;
        let (name, wanted) = (&task.header.task, &task.header.key);
        let included = files.iter().find(|file| Some(&file.name) == wanted.file.as_ref());
        let key = match (&source.reference, included) {
            (Some(path), _) => Loaded::read(path)?,
            (None, Some(file)) => Loaded::new(&file.name, file.bytes.to_vec()),
            (None, None) => anyhow::bail!("task {name} does not include an answer key: name it with --ref"),
        };
        let is_pinned = |pin: &String| hashes(key.input()).iter().any(|hash| hash.eq_ignore_ascii_case(pin));
        ensure!(wanted.sha256.as_ref().is_none_or(is_pinned), "{}: it is not the key that task {name} pins", key.name);

        let answer = AnswerKey::read(key.input(), &[], Some(&task))?;
        let brief = beside(&files, BRIEF_FILE)?.map(|file| String::from_utf8_lossy(&file.bytes).replace("\r\n", "\n"));
        let header = task.header.clone();
        Ok(Self { header, files, key, answer, brief })
    }

    /// Grades against the key. A placement list finds the key's own parts.
    fn grade(&self, submission: Input) -> Result<Graded> {
        let parts = if let AnswerKey::Assembly(assembly) = &self.answer { &assembly.parts[..] } else { &[] };
        let names: Vec<String> = parts.iter().map(|part| part.file()).collect();
        let kit = names.iter().zip(parts).map(|(name, part)| Input { name, bytes: part.step.as_bytes() }).collect();
        let (reference, task) = (Some(self.key.input()), files::inputs(&self.files));
        Ok(plumbline_core::grade(&Request { submission, reference, task, kit, ..Request::default() })?)
    }
}

/// A file that belongs to a task, whether that is built in or on disk.
fn beside(task: &[Loaded], name: &str) -> Result<Option<Loaded>> {
    match task[0].path().map(|path| path.with_file_name(name)) {
        Some(path) => Some(&*path).filter(|path| Path::is_file(path)).map(Loaded::read).transpose(),
        None => Ok(task.iter().find(|file| file.name == name).map(|file| Loaded::new(name, file.bytes.to_vec()))),
    }
}
