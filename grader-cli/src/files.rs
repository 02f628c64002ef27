//! Reads the files that a command names.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use plumbline_core::{Input, Task};

const TASK_FILE: &str = "task.yaml";

/// A file in memory.
pub struct Loaded {
    pub name: String,
    pub bytes: Cow<'static, [u8]>,
}

impl Loaded {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path).with_context(|| format!("{}: cannot read it", path.display()))?;
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        Ok(Self { name, bytes: bytes.into() })
    }

    pub fn input(&self) -> Input<'_> {
        Input { name: &self.name, bytes: &self.bytes }
    }
}

pub fn inputs(files: &[Loaded]) -> Vec<Input<'_>> {
    files.iter().map(Loaded::input).collect()
}

/// The entries of a folder, sorted.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.with_context(|| format!("{}: cannot list it", folder.display()))?;
    paths.sort();
    Ok(paths)
}

/// The files of a built-in task, a task folder or a task file: the task file first, then its key.
pub fn task(name_or_path: &Path) -> Result<Vec<Loaded>> {
    if let Some(files) = name_or_path.to_str().and_then(plumbline_tasks::files) {
        return Ok(files
            .into_iter()
            .map(|(name, bytes)| Loaded { name: name.to_owned(), bytes: bytes.into() })
            .collect());
    }
    if !name_or_path.exists() {
        bail!(
            "{}: no such file, and no built-in task has that name (see `plumbline task list`)",
            name_or_path.display()
        );
    }
    let path = if name_or_path.is_dir() { name_or_path.join(TASK_FILE) } else { name_or_path.to_owned() };
    let mut files = vec![Loaded::read(&path)?];
    let key = Task::open(&inputs(&files))?.and_then(|task| task.header.key.file);
    if let Some(key) = key.as_deref().and_then(|key| Path::new(key).file_name()) {
        files.push(Loaded::read(&path.with_file_name(key))?);
    }
    Ok(files)
}
