//! What the lanes have in common: attempts that can be named, shown and made.

use std::path::Path;

use anyhow::Result;
use serde_json::Value;

use super::client::Client;
use super::gate::Gate;
use super::request::Request;

pub const UNFINISHED_NOTE: &str = "unfinished, and perhaps billed; --retry-failed sends it again";

/// The attempts of one model.
pub trait Work: Sync {
    fn count(&self) -> usize;

    /// The folder of an attempt, under the output folder.
    fn name(&self, index: usize) -> String;

    /// The system prompt, and what else the output folder has to have been made with.
    fn terms(&self) -> (&str, Option<Value>);

    /// The request that begins an attempt.
    fn opening(&self, index: usize) -> Request<'_>;

    /// The folder of that request, if a stored one has to equal it.
    fn opening_folder(&self, attempt: &Path) -> Option<std::path::PathBuf>;

    /// Makes an attempt, or goes on with it from what its folder holds.
    fn attempt(&self, index: usize, folder: &Path, client: &Client, gate: &Gate) -> Result<Attempt>;
}

/// Where an attempt stands.
pub struct Attempt {
    pub standing: Standing,
    /// The same in words.
    pub note: String,
    /// How long this run waited for the model. Absent if it sent nothing.
    pub milliseconds: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Replied,
    NoReply,
    Unfinished,
    NotBegun,
}

impl Attempt {
    /// One for which this run sent nothing.
    pub fn idle(standing: Standing, note: &str) -> Self {
        Self { standing, note: note.to_owned(), milliseconds: None }
    }
}
