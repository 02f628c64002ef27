//! Finds the vision model's files, and gets them for `setup`. Each is pinned by its hash.

use std::fs::File;
use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use memmap2::Mmap;
use plumbline_core::sha256;
use plumbline_sight::{FILES, MODEL, Pinned, REVISION};

use crate::{files, http};

const HUB: &str = "https://huggingface.co";

/// Where `setup` puts the model.
pub fn cache() -> Result<PathBuf> {
    files::cache(&format!("sight-{REVISION:.12}")).context("there is no cache folder to keep the vision model in")
}

/// Whether `setup` has put it there.
pub fn is_installed() -> bool {
    cache().is_ok_and(|folder| FILES.iter().all(|file| folder.join(file.name).is_file()))
}

/// The content of one of the model's files. It is hashed only the first time that it is seen with its size and date.
pub fn open(folder: &Path, pinned: &Pinned) -> Result<Mmap> {
    let path = folder.join(pinned.name);
    let unreadable = || format!("{}: cannot read the vision model there", path.display());
    let file = File::open(&path).with_context(unreadable)?;
    let facts = file.metadata().with_context(unreadable)?;
    let identity = format!("{:?} {} {:?}", path.canonicalize()?, facts.len(), facts.modified()?);
    let stamp = cache().map(|cache| cache.join("verified").join(sha256(identity.as_bytes())));
    let content = map(&file).with_context(unreadable)?;
    if !stamp.as_ref().is_ok_and(|stamp| stamp.is_file()) {
        let (place, name) = (path.display(), pinned.name);
        ensure!(sha256(&content) == pinned.sha256, "{place}: this is not {name} of {MODEL}; `plumbline setup` gets it");
        // Without a cache folder that can be written, it is hashed every time.
        drop(stamp.and_then(|stamp| files::replace(&stamp, b"", files::PUBLIC)));
    }
    Ok(content)
}

#[expect(unsafe_code, reason = "reading 800 MB would take longer than a grade")]
fn map(file: &File) -> std::io::Result<Mmap> {
    // SAFETY: nothing writes to the model's files, and `setup` replaces them by renaming.
    unsafe { Mmap::map(file) }
}

/// Fills the cache with whatever it lacks: from a folder, or else from the model hub or the mirror in `HF_ENDPOINT`.
pub fn install(from: Option<&Path>) -> Result<PathBuf> {
    let folder = cache()?;
    std::fs::create_dir_all(&folder).with_context(|| format!("{}: cannot make it", folder.display()))?;
    for pinned in FILES.iter().filter(|pinned| open(&folder, pinned).is_err()) {
        let (source, content) = source(from, pinned)?;
        eprintln!("Getting {source} ({} MB). This happens once.", pinned.bytes.div_ceil(1_000_000));
        let mut partial = tempfile::NamedTempFile::new_in(&folder).context("cannot write to the cache folder")?;
        let bar = progress(pinned.bytes, "{bar:40} {decimal_bytes}/{decimal_total_bytes}, {eta} left");
        let copied = std::io::copy(&mut bar.wrap_read(content.take(pinned.bytes)), &mut partial);
        bar.finish_and_clear();
        copied.with_context(|| format!("{source}: cannot get it"))?;
        ensure!(sha256(&map(partial.as_file())?) == pinned.sha256, "{source}: its SHA-256 is not {}", pinned.sha256);
        partial.persist(folder.join(pinned.name))?;
    }
    Ok(folder)
}

/// Where a file comes from, and its content.
fn source(folder: Option<&Path>, pinned: &Pinned) -> Result<(String, Box<dyn Read>)> {
    if let Some(path) = folder.map(|folder| folder.join(pinned.name)) {
        let file = File::open(&path).with_context(|| format!("{}: cannot read it", path.display()))?;
        return Ok((path.display().to_string(), Box::new(file)));
    }
    let hub = std::env::var("HF_ENDPOINT").unwrap_or(HUB.to_owned());
    let url = format!("{}/{MODEL}/resolve/{REVISION}/{}", hub.trim_end_matches('/'), pinned.name);
    let advice = "download the model elsewhere and run `plumbline setup --sight FOLDER`, or go without by `--no-sight`";
    let agent: ureq::Agent = http::config().build().into();
    let response = agent.get(&url).call().with_context(|| format!("{url}: cannot get it; {advice}"))?;
    Ok((url, Box::new(response.into_body().into_reader())))
}

/// A bar on a terminal, and else nothing.
pub fn progress(length: u64, template: &str) -> ProgressBar {
    let bar = if std::io::stderr().is_terminal() { ProgressBar::new(length) } else { ProgressBar::hidden() };
    bar.with_style(ProgressStyle::with_template(template).expect("the template is ours"))
}
