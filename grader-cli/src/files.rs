//! Reads and writes the files that a command names.

use std::borrow::Cow;
use std::ops::Deref;
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, bail};
use plumbline_core::{Input, Task, has_step_extension};

pub const TASK_FILE: &str = "task.yaml";

/// The Unix modes of new files, before the user's mask.
pub const PUBLIC: u32 = 0o666;
pub const PRIVATE: u32 = 0o600;

/// Files of this size and more are mapped, not copied.
const MAPPED_FROM_BYTES: u64 = 4 << 20;

/// A file in memory.
pub struct Loaded {
    pub name: String,
    pub bytes: Bytes,
    /// Where it was read from.
    folder: Option<PathBuf>,
    sha256: OnceLock<String>,
}

/// The content of a file.
pub enum Bytes {
    Held(Cow<'static, [u8]>),
    Mapped(memmap2::Mmap),
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Held(bytes) => bytes,
            Self::Mapped(map) => map,
        }
    }
}

impl Bytes {
    fn read(path: &Path) -> std::io::Result<Self> {
        let file = std::fs::File::open(path)?;
        if file.metadata()?.len() < MAPPED_FROM_BYTES {
            return Ok(Self::Held(std::fs::read(path)?.into()));
        }
        #[expect(unsafe_code, reason = "copying a large file costs a fifth of grading it")]
        // SAFETY: the map is only read. As for any program that maps its input, the file must not shrink meanwhile.
        Ok(Self::Mapped(unsafe { memmap2::Mmap::map(&file) }?))
    }
}

impl Loaded {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = Bytes::read(path).with_context(|| format!("{}: cannot read it", path.display()))?;
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        Ok(Self { name, bytes, folder: path.parent().map(Path::to_owned), sha256: OnceLock::new() })
    }

    /// A file that is not on disk.
    pub fn new(name: &str, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        Self { name: name.to_owned(), bytes: Bytes::Held(bytes.into()), folder: None, sha256: OnceLock::new() }
    }

    /// The part files that a placement list names and the kit lacks, from the list's own folder or its `kit`.
    ///
    /// A list cannot reach outside that folder, or a submission could name the answer key as its one part.
    pub fn parts_beside(&self, kit: &[Loaded]) -> Result<Vec<Self>> {
        let (Some(folder), mut found) = (&self.folder, Vec::new()) else { return Ok(Vec::new()) };
        let stays_inside = |path: &&String| {
            Path::new(path).components().all(|step| matches!(step, Component::Normal(_) | Component::CurDir))
        };
        // The first round may find manifests, which name the files of the second.
        for _ in 0..2 {
            let wanted = plumbline_core::files_named_by(self.input(), &[inputs(kit), inputs(&found)].concat());
            let paths = wanted.iter().filter_map(|places| {
                let in_either = |path| [folder.join(path), folder.join("kit").join(path)];
                places.iter().filter(stays_inside).flat_map(in_either).find(|path| path.is_file())
            });
            found.extend(paths.map(|path| Self::read(&path)).collect::<Result<Vec<_>>>()?);
            if wanted.is_empty() {
                break;
            }
        }
        Ok(found)
    }

    /// Where it was read from, if it is on disk.
    pub fn path(&self) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(&self.name))
    }

    pub fn sha256(&self) -> &str {
        self.sha256.get_or_init(|| plumbline_core::sha256(&self.bytes))
    }

    /// Its hash, if that has been needed already. Otherwise a grade computes it beside its other work.
    pub fn known_sha256(&self) -> Option<&str> {
        self.sha256.get().map(String::as_str)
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

/// A kit's files: a ZIP archive, or the STEP files of a folder or of the `kit` folder in it.
pub fn kit(path: &Path) -> Result<Vec<Loaded>> {
    if !path.is_dir() {
        return Ok(vec![Loaded::read(path)?]);
    }
    let is_part = |path: &PathBuf| {
        path.file_name()
            .map(|name| name.to_string_lossy())
            .is_some_and(|name| has_step_extension(&name) && !name.starts_with('.'))
    };
    match list(path)?.into_iter().filter(is_part).collect::<Vec<_>>() {
        parts if !parts.is_empty() => parts.iter().map(|part| Loaded::read(part)).collect(),
        _ if path.join("kit").is_dir() => kit(&path.join("kit")),
        _ => bail!("{}: this folder holds no STEP files", path.display()),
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

/// Writes a file that does not exist yet, through to the disk.
pub fn create(path: &Path, content: &[u8], #[cfg_attr(not(unix), expect(unused_variables))] mode: u32) -> Result<()> {
    let mut options = std::fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode);
    let file = options.write(true).create_new(true).open(path);
    let written =
        file.and_then(|mut file| std::io::Write::write_all(&mut file, content).and_then(|()| file.sync_data()));
    written.with_context(|| format!("{}: cannot write it", path.display()))
}

/// Writes a file, and its folder, so that it is either whole or absent. Other processes may be writing it too.
pub fn replace(path: &Path, content: &[u8], #[cfg_attr(not(unix), expect(unused_variables))] mode: u32) -> Result<()> {
    let write = || -> Result<_> {
        let (folder, mut builder) = (path.parent().unwrap_or(path), tempfile::Builder::new());
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
        std::fs::create_dir_all(folder)?;
        let mut file = builder.tempfile_in(folder)?;
        std::io::Write::write_all(&mut file, content)?;
        Ok(file.persist(path)?)
    };
    write().map(drop).with_context(|| format!("{}: cannot write it", path.display()))
}
