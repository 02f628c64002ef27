//! Asks a model for objects, as 3JSBench's generator does.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::Value;

use super::client::{Client, Record};
use super::gate::Gate;
use super::request::{Message, Request};
use super::suite::Suite;
use super::work::{Attempt, Standing, UNFINISHED_NOTE, Work};
use crate::files;

pub struct Objects {
    prompt: String,
    /// The name and the messages of each task.
    tasks: Vec<(String, Vec<Message>)>,
    attempts: usize,
}

impl Objects {
    pub fn new(suite: Suite, list: &str, attempts: usize) -> Result<Self> {
        let tasks: Vec<_> = suite.select(list)?.into_iter().map(|task| (task.clone(), suite.messages(&task))).collect();
        ensure!(tasks.len().checked_mul(attempts).is_some(), "--attempts is too large");
        Ok(Self { prompt: suite.prompt, tasks, attempts })
    }
}

impl Work for Objects {
    fn count(&self) -> usize {
        self.tasks.len() * self.attempts
    }

    fn name(&self, index: usize) -> String {
        format!("{}/{}", self.tasks[index / self.attempts].0, index % self.attempts + 1)
    }

    fn terms(&self) -> (&str, Option<Value>) {
        (&self.prompt, None)
    }

    fn opening(&self, index: usize) -> Request<'_> {
        Request { messages: &self.tasks[index / self.attempts].1, ..Request::default() }
    }

    fn opening_folder(&self, attempt: &Path) -> Option<PathBuf> {
        Some(attempt.to_owned())
    }

    fn attempt(&self, index: usize, folder: &Path, client: &Client, gate: &Gate) -> Result<Attempt> {
        let record = client.ask(folder, self.opening(index), gate);
        // A request that left no trace leaves no empty folder for its task. One that is in use stays.
        if matches!(record, Ok(Record::Unsent) | Err(_)) {
            let _ = folder.parent().map(std::fs::remove_dir);
        }
        let (milliseconds, completion) = match record? {
            Record::Fresh(completion) => (Some(completion.milliseconds()), completion),
            Record::Stored(completion) => (None, completion),
            Record::Unfinished => return Ok(Attempt::idle(Standing::Unfinished, UNFINISHED_NOTE)),
            Record::Unsent => return Ok(Attempt::idle(Standing::NotBegun, "")),
        };
        let asset = folder.join("asset.ts");
        if let Some(reply) = completion.answer().filter(|_| !asset.exists()) {
            files::replace(&asset, reply.source.as_bytes(), files::PRIVATE)?;
        }
        let standing = if completion.answer().is_some() { Standing::Replied } else { Standing::NoReply };
        Ok(Attempt { standing, note: completion.outcome(), milliseconds })
    }
}
