//! A file in memory, and the part files that it names.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use plumbline_core::Input;

use super::bytes::Bytes;
use super::write::{is_standard_stream, protect};

/// A file in memory.
pub struct Loaded {
    pub name: String,
    pub bytes: Bytes,
    /// Where it was read from.
    folder: Option<PathBuf>,
    sha256: OnceLock<String>,
}

impl Loaded {
    /// Reads an input of the command, which no output may then replace. `-` is standard input.
    pub fn read(path: &Path) -> Result<Self> {
        if is_standard_stream(path) {
            return Self::standard_input();
        }
        protect(path);
        Self::peek(path)
    }

    /// Reads a file that a search came upon, and that may turn out to be no input.
    pub fn peek(path: &Path) -> Result<Self> {
        let bytes = Bytes::read(path).with_context(|| format!("{}: cannot read it", path.display()))?;
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        Ok(Self { name, bytes, folder: path.parent().map(Path::to_owned), sha256: OnceLock::new() })
    }

    fn standard_input() -> Result<Self> {
        static TAKEN: AtomicBool = AtomicBool::new(false);
        ensure!(!TAKEN.swap(true, Ordering::Relaxed), "only one input can be `-`, the standard input");
        // It may be redirected from a file.
        protect(Path::new("/dev/stdin"));
        let bytes = Bytes::copy(std::io::stdin(), 0).context("cannot read standard input")?;
        Ok(Self::unnamed("stdin", bytes))
    }

    /// Content that came with no name, and is to be called `stem`.
    pub fn unnamed(stem: &str, bytes: Bytes) -> Self {
        let input = Input { name: stem, bytes: &bytes };
        // A module is known by its name alone. A model's reply round a scene may use the word too.
        let exports = |text: &str| text.contains("export ") && plumbline_core::documents_in(text).is_empty();
        let is_module = input.lane().is_none() && input.text().is_ok_and(|text| exports(&text));
        let name = if is_module { format!("{stem}.ts") } else { stem.to_owned() };
        Self { name, bytes, folder: None, sha256: OnceLock::new() }
    }

    /// A file that is not on disk.
    pub fn new(name: &str, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        Self { name: name.to_owned(), bytes: Bytes::Held(bytes.into()), folder: None, sha256: OnceLock::new() }
    }

    /// The part files that a placement list or a glTF file names and the kit lacks, from the list's own folder or its `kit`.
    ///
    /// This is for a list that the user vouches for, such as a key: links are followed.
    pub fn parts_beside(&self, kit: &[Loaded]) -> Result<Vec<Self>> {
        self.parts_where(kit, Path::is_file)
    }

    /// The same for a submission, which reaches nothing outside the folder `within`.
    pub fn parts_within(&self, kit: &[Loaded], within: &Path) -> Result<Vec<Self>> {
        self.parts_where(kit, |path| own_file(path, within).is_ok())
    }

    fn parts_where(&self, kit: &[Loaded], is_allowed: impl Fn(&Path) -> bool) -> Result<Vec<Self>> {
        let (Some(folder), mut found) = (&self.folder, Vec::new()) else { return Ok(Vec::new()) };
        let stays_inside = |path: &&String| {
            Path::new(path).components().all(|step| matches!(step, Component::Normal(_) | Component::CurDir))
        };
        let mut resources =
            if plumbline_core::has_step_extension(&self.name) { Vec::new() } else { self.input().gltf_resources() };
        // The first round may find manifests, which name the files of the second.
        for _ in 0..2 {
            let mut wanted = plumbline_core::files_named_by(self.input(), &[inputs(kit), inputs(&found)].concat());
            wanted.extend(resources.drain(..).map(|path| vec![path]));
            let paths = wanted.iter().filter_map(|places| {
                let in_either = |path| [folder.join(path), folder.join("kit").join(path)];
                places.iter().filter(stays_inside).flat_map(in_either).find(|path| is_allowed(path))
            });
            found.extend(paths.map(|path| Self::read(&Path::new(".").join(path))).collect::<Result<Vec<_>>>()?);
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

    /// Fails if it has changed since it was read, so that its hash and its grade may be of different bytes.
    pub fn ensure_unchanged(&self) -> Result<()> {
        self.bytes.ensure_unchanged().with_context(|| self.name.clone())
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

/// Fails unless a path leads to an ordinary file inside a folder, whose own path has no links in it.
///
/// The refusal is the same whether or not something outside exists.
pub fn own_file(path: &Path, folder: &Path) -> Result<()> {
    path.symlink_metadata()?;
    let real = path.canonicalize().ok().filter(|real| real.starts_with(folder));
    ensure!(real.context("it is a link that leads out of its folder")?.is_file(), "it is not an ordinary file");
    Ok(())
}
