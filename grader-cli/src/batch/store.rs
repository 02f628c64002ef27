//! A batch's output. A run's folder appears whole or not at all, so a batch can be killed at any moment.
//!
//! ```text
//! batches/<hash>.json   the ids of every run from one source, over all shards
//! runs/<id>/            run.json, report.json, picture.png, and the submission under its hash
//! inputs/<hash>         the task, key and kit
//! ```

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use plumbline_core::sha256;
use plumbline_report::board::{Manifest, Role, Run, Stored};
use plumbline_report::{FileDigest, Report, to_json};

use crate::files::{self, Loaded};

pub struct Store {
    root: PathBuf,
}

/// A run's folder while it is written.
pub struct Unfinished {
    partial: PathBuf,
    target: PathBuf,
}

impl Store {
    /// The folder of manifests, by which a batch's output is known.
    pub const MANIFESTS: &str = "batches";

    /// Opens the output for the runs of one source, and removes those that the source no longer has.
    pub fn open(root: &Path, source: &Path, ids: Vec<String>) -> Result<Self> {
        let store = Self { root: root.to_owned() };
        let name = sha256(source.canonicalize()?.as_os_str().as_encoded_bytes());
        let path = root.join(Self::MANIFESTS).join(format!("{name:.16}.json"));
        if let Ok(earlier) = files::json::<Manifest>(&path) {
            let current: std::collections::BTreeSet<_> = ids.iter().collect();
            let mut stale = earlier.runs.iter().filter(|id| !current.contains(id) && Run::is_identifier(id));
            stale.try_for_each(|id| store.remove(id))?;
        }
        let manifest = Manifest { schema: Manifest::SCHEMA.to_owned(), runs: ids };
        files::replace(&path, to_json(&manifest).as_bytes(), files::PUBLIC)?;
        Ok(store)
    }

    fn folder(&self, id: &str) -> PathBuf {
        self.root.join(Run::folder(id))
    }

    /// The record of a run, if all that it refers to is there.
    pub fn record(&self, id: &str) -> Option<Run> {
        let run: Run = files::json(&self.folder(id).join(Run::RECORD)).ok()?;
        crate::board::paths_of(&run).iter().all(|path| self.root.join(path).is_file()).then_some(run)
    }

    pub fn full_report(&self, id: &str) -> Option<Report> {
        files::json(&self.folder(id).join(Run::REPORT)).ok()
    }

    /// Removes a run, the record first, and any unfinished copy of it.
    pub fn remove(&self, id: &str) -> Result<()> {
        let folder = self.folder(id);
        if_there(fs::remove_file(folder.join(Run::RECORD)))
            .and_then(|()| if_there(fs::remove_dir_all(&folder)))
            .and_then(|()| if_there(fs::remove_dir_all(self.partial(id))))
            .with_context(|| format!("{}: cannot remove it", folder.display()))
    }

    fn partial(&self, id: &str) -> PathBuf {
        self.folder(&format!(".{id}"))
    }

    pub fn begin(&self, id: &str) -> Result<Unfinished> {
        let partial = self.partial(id);
        fs::create_dir_all(&partial).with_context(|| cannot_write(&partial))?;
        Ok(Unfinished { partial, target: self.folder(id) })
    }

    /// Keeps a file that runs share.
    pub fn share(&self, sha256: &str, content: &[u8]) -> Result<()> {
        let path = self.root.join(Stored::shared_path(sha256));
        if path.is_file() { Ok(()) } else { files::replace(&path, content, files::PUBLIC) }
    }

    pub fn withdraw(&self, sha256: &str) -> Result<()> {
        let path = self.root.join(Stored::shared_path(sha256));
        if_there(fs::remove_file(&path)).with_context(|| format!("{}: cannot remove it", path.display()))
    }
}

impl Unfinished {
    pub fn write(&self, name: &str, content: &[u8]) -> Result<()> {
        let path = self.partial.join(name);
        fs::write(&path, content).with_context(|| cannot_write(&path))
    }

    pub fn finish(self) -> Result<()> {
        fs::rename(&self.partial, &self.target).with_context(|| cannot_write(&self.target))
    }
}

/// How a record names one of a run's own files.
pub fn stored(role: Role, file: &Loaded) -> Stored {
    named(role, &FileDigest { name: file.name.clone(), sha256: file.sha256().to_owned() })
}

/// The same for a file whose hash is known.
pub fn named(role: Role, file: &FileDigest) -> Stored {
    Stored { role, name: file.name.clone(), sha256: file.sha256.clone(), shared: false }
}

fn if_there(removal: io::Result<()>) -> io::Result<()> {
    removal.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

fn cannot_write(path: &Path) -> String {
    format!("{}: cannot write it", path.display())
}
