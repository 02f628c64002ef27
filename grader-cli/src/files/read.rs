//! Reads folders, kits, tasks and JSON files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use plumbline_core::{Task, has_assembly_extension};

use super::loaded::{Loaded, inputs};

pub const TASK_FILE: &str = "task.yaml";

/// The entries of a folder, sorted.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.with_context(|| format!("{}: cannot list it", folder.display()))?;
    paths.sort();
    Ok(paths)
}

/// A kit's files: a ZIP archive, or the STEP and mesh files of a folder or of the `kit` folder in it.
pub fn kit(path: &Path) -> Result<Vec<Loaded>> {
    if !path.is_dir() {
        return Ok(vec![Loaded::read(path)?]);
    }
    let is_part = |path: &PathBuf| {
        path.file_name()
            .map(|name| name.to_string_lossy())
            .is_some_and(|name| has_assembly_extension(&name) && !name.starts_with('.') && path.is_file())
    };
    match list(path)?.into_iter().filter(is_part).collect::<Vec<_>>() {
        parts if !parts.is_empty() => parts.iter().map(|part| Loaded::read(part)).collect(),
        _ if path.join("kit").is_dir() => kit(&path.join("kit")),
        _ => bail!("{}: this folder holds no STEP files or meshes", path.display()),
    }
}

/// The files of a built-in task, a task folder or a task file: the task file first, then its key.
pub fn task(name_or_path: &Path) -> Result<Vec<Loaded>> {
    if let Some(files) = name_or_path.to_str().and_then(plumbline_tasks::files) {
        return Ok(files.into_iter().map(|(name, bytes)| Loaded::new(name, bytes)).collect());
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

/// The content of a JSON file.
pub fn json<T: serde::de::DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_str(&Loaded::read(path)?.input().text()?).with_context(|| path.display().to_string())
}
