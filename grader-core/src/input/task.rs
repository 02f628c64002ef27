//! The task file: the header that all lanes share. Each lane reads its own rules from the same text.

use plumbline_report::{Lane, TaskDigest, TaskEntry};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::file::{File, Input, sha256};
use super::yaml::from_yaml;
use crate::error::Error;

const SCHEMA: &str = "plumbline.task/1";

/// What every task file says, whatever its lane.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TaskHeader {
    /// The format and its version: `plumbline.task/1`, which is also the default.
    pub schema: Option<String>,
    /// The task's name.
    pub task: String,
    /// The kind of work that it asks for. The default is the submission's.
    pub lane: Option<Lane>,
    /// What it asks for, in a line.
    pub title: Option<String>,
    /// Its answer key.
    #[serde(default)]
    pub key: KeySource,
}

/// Where a task's answer key comes from.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct KeySource {
    /// The name of a file beside the task file, for an open task.
    pub file: Option<String>,
    /// The SHA-256 of a key that the user supplies, for a held-out task.
    pub sha256: Option<String>,
}

/// A task file and the files that came with it.
#[derive(Debug)]
pub struct Task<'a> {
    /// The fields that all lanes share.
    pub header: TaskHeader,
    file: File<'a>,
    siblings: Vec<Input<'a>>,
}

impl<'a> Task<'a> {
    /// Reads the task file, which comes first in `files`. No files are no task.
    pub fn open(files: &[Input<'a>]) -> Result<Option<Self>, Error> {
        files.split_first().map(|(first, siblings)| Self::read(*first, siblings)).transpose()
    }

    pub(crate) fn read(input: Input<'a>, siblings: &[Input<'a>]) -> Result<Self, Error> {
        let file = File::open(input)?;
        let header: TaskHeader = from_yaml(&file)?;
        if let Some(schema) = header.schema.as_ref().filter(|schema| *schema != SCHEMA) {
            return Err(file.error(format!("its schema is {schema:?}, and this version of Plumbline reads {SCHEMA:?}")));
        }
        Ok(Self { header, file, siblings: siblings.to_vec() })
    }

    /// What a list of tasks says of it.
    pub fn entry(&self) -> TaskEntry {
        let TaskHeader { task, lane, title, key, .. } = self.header.clone();
        TaskEntry { name: task, lane, title, key_file: key.file }
    }

    /// The task's name and hash. Line ends and a byte-order mark do not change the hash.
    pub fn digest(&self) -> TaskDigest {
        TaskDigest { name: self.header.task.clone(), sha256: sha256(self.file.text().replace("\r\n", "\n").as_bytes()) }
    }

    /// Reads one lane's rules from the task file.
    pub(crate) fn rules<T: DeserializeOwned>(&self) -> Result<T, Error> {
        from_yaml(&self.file)
    }

    /// The answer key that the task includes.
    pub(crate) fn key(&self) -> Result<Option<Input<'a>>, Error> {
        let Some(name) = &self.header.key.file else { return Ok(None) };
        let found = self.siblings.iter().find(|file| file.name == name);
        found.copied().map(Some).ok_or_else(|| self.error(format!("its key, {name}, is not beside it")))
    }

    pub(crate) fn error(&self, cause: impl ToString) -> Error {
        self.file.error(cause)
    }
}
