//! A batch's output. A run's folder appears whole or not at all, so a batch can be killed at any moment.
//!
//! ```text
//! batches/<hash>.json   the ids of every run from one source, over all shards
//! runs/<id>/            run.json, report.json, picture.png, and the submission and any answers under their hashes
//! inputs/<hash>         the task, key and kit
//! .locks/<id>           held while a batch is at work on that run
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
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
    const MANIFESTS: &str = "batches";

    pub fn at(root: &Path) -> Self {
        Self { root: root.to_owned() }
    }

    /// Whether a folder is the output of a batch.
    pub fn is_output(folder: &Path) -> bool {
        folder.join(Self::MANIFESTS).is_dir() && folder.join("runs").is_dir()
    }

    /// The ids of the runs of every source, by the path of its manifest.
    pub fn manifests(&self) -> BTreeMap<PathBuf, Vec<String>> {
        let paths = files::list(&self.root.join(Self::MANIFESTS)).unwrap_or_default();
        let read = |path: PathBuf| {
            let is_manifest = path.is_file() && path.extension().is_some_and(|extension| extension == "json");
            let manifest: Manifest = files::json(Some(&path).filter(|_| is_manifest)?).ok()?;
            Some((path, manifest.runs))
        };
        paths.into_iter().filter_map(read).collect()
    }

    /// Records the runs of one source, and removes those that it no longer has. Returns those that another source has too.
    pub fn register(&self, source: &Path, ids: Vec<String>) -> Result<BTreeSet<String>> {
        let source = source.canonicalize()?;
        let is_inside =
            |root: PathBuf| source == root || ["runs", "inputs"].iter().any(|own| source.starts_with(root.join(own)));
        ensure!(
            !self.root.canonicalize().is_ok_and(is_inside),
            "{}: the output would lie among its input; name another --out",
            self.root.display()
        );
        let path =
            self.root.join(Self::MANIFESTS).join(format!("{:.16}.json", sha256(source.as_os_str().as_encoded_bytes())));
        let (mut manifests, current) = (self.manifests(), BTreeSet::from_iter(ids.iter().cloned()));
        let earlier = manifests.remove(&path).unwrap_or_default();
        for stale in earlier.iter().filter(|id| !current.contains(*id) && Run::is_identifier(id)) {
            let _lock = self.lock(stale)?;
            self.remove(stale)?;
        }
        let manifest = Manifest { schema: Manifest::SCHEMA.to_owned(), runs: ids };
        files::replace(&path, to_json(&manifest).as_bytes(), files::PUBLIC)?;
        Ok(manifests.into_values().flatten().filter(|id| current.contains(id)).collect())
    }

    /// Waits until no other batch is at work on a run. The lock lasts as long as the file, or the process.
    pub fn lock(&self, id: &str) -> Result<File> {
        let folder = self.root.join(".locks");
        let path = folder.join(id);
        let file = File::create(&path).or_else(|_| fs::create_dir_all(&folder).and_then(|()| File::create(&path)));
        let file = file.with_context(|| files::cannot_write(&path))?;
        // Some cluster file systems have no locks, and shards need none.
        let _ = file.lock();
        Ok(file)
    }

    fn folder(&self, id: &str) -> PathBuf {
        self.root.join(Run::folder(id))
    }

    /// The record of a run, if all that it refers to is there.
    pub fn record(&self, id: &str) -> Option<Run> {
        let run: Run = files::json(&self.folder(id).join(Run::RECORD)).ok()?;
        run.paths().iter().all(|path| self.root.join(path).is_file()).then_some(run)
    }

    /// The answers that were kept with a run, if it was of this submission.
    pub fn answers(&self, run: &Run, submission: &Loaded) -> Option<Loaded> {
        let file = run.files.iter().find(|file| file.role == Role::Answers)?;
        let content = fs::read(self.root.join(run.path_of(file))).ok()?;
        let is_current =
            run.submission_sha256.as_deref() == Some(submission.sha256()) && sha256(&content) == file.sha256;
        is_current.then(|| Loaded::new(&file.name, content))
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
        fs::create_dir_all(&partial).with_context(|| files::cannot_write(&partial))?;
        Ok(Unfinished { partial, target: self.folder(id) })
    }

    /// Keeps a file that runs share.
    pub fn share(&self, sha256: &str, content: &[u8]) -> Result<()> {
        let path = self.root.join(Stored::shared_path(sha256));
        if path.is_file() { Ok(()) } else { files::replace(&path, content, files::PUBLIC) }
    }

    pub fn withdraw(&self, sha256: &str) -> Result<()> {
        let path = self.root.join(Stored::shared_path(sha256));
        files::ensure_not_input(&path)?;
        if_there(fs::remove_file(&path)).with_context(|| format!("{}: cannot remove it", path.display()))
    }
}

impl Unfinished {
    pub fn write(&self, name: &str, content: &[u8]) -> Result<()> {
        let path = self.partial.join(name);
        fs::write(&path, content).with_context(|| files::cannot_write(&path))
    }

    /// Keeps a copy of an input under its hash. A link would change with its source.
    pub fn keep(&self, file: &Stored, content: &Loaded) -> Result<()> {
        self.write(&file.sha256, &content.bytes)
    }

    pub fn finish(self) -> Result<()> {
        fs::rename(&self.partial, &self.target).with_context(|| files::cannot_write(&self.target))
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
