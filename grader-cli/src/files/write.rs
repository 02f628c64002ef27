//! Writes files, so that a failure leaves the old one whole and no output replaces an input.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};

use crate::program;

/// The Unix modes of new files, before the user's mask.
pub const PUBLIC: u32 = 0o666;
pub const PRIVATE: u32 = 0o600;

/// Every file that this command has taken as an input.
static INPUTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Whether a path stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Notes that a file is an input, which [`save`] must not replace.
pub fn protect(path: &Path) {
    // A library saves nothing, and its list would grow for as long as its host runs.
    if program::arguments().is_some() {
        INPUTS.lock().expect("nothing panics with the lock").push(path.to_owned());
    }
}

/// Fails if a path leads to an input. A hard link to one is safe, since files are replaced and not rewritten.
pub fn ensure_not_input(path: &Path) -> Result<()> {
    let Some(real) = path.canonicalize().ok().filter(|real| real.is_file()) else { return Ok(()) };
    let inputs = INPUTS.lock().expect("nothing panics with the lock");
    let is_input = inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == real));
    ensure!(!is_input, "{}: it is an input of this command, so it will not be written over", path.display());
    Ok(())
}

/// Writes an output that the user named. An earlier file keeps its mode, and a link keeps leading to it.
pub fn save(path: &Path, content: &[u8]) -> Result<()> {
    ensure_not_input(path)?;
    let Ok(earlier) = path.metadata() else { return replace(path, content, PUBLIC) };
    // These may stand for a file that the shell has opened.
    let is_stream = path.parent().is_some_and(|folder| folder == "/dev" || folder == "/dev/fd");
    if is_stream || !earlier.is_file() {
        let stream = std::fs::OpenOptions::new().append(true).open(path);
        return stream.and_then(|mut stream| stream.write_all(content)).with_context(|| cannot_write(path));
    }
    ensure!(!earlier.permissions().readonly(), "{}: it is read-only", cannot_write(path));
    let real = path.canonicalize().with_context(|| cannot_write(path))?;
    replace(&real, content, PRIVATE)?;
    std::fs::set_permissions(real, earlier.permissions()).with_context(|| cannot_write(path))
}

/// Writes a file that does not exist yet, through to the disk.
pub fn create(path: &Path, content: &[u8], #[cfg_attr(not(unix), expect(unused_variables))] mode: u32) -> Result<()> {
    let mut options = std::fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode);
    let file = options.write(true).create_new(true).open(path);
    let written = file.and_then(|mut file| file.write_all(content).and_then(|()| file.sync_data()));
    written.with_context(|| cannot_write(path))
}

/// Writes a file, and its folder, so that it is either whole or absent. Other processes may be writing it too.
pub fn replace(path: &Path, content: &[u8], #[cfg_attr(not(unix), expect(unused_variables))] mode: u32) -> Result<()> {
    let write = || -> Result<_> {
        let (folder, mut builder) = (path.parent().unwrap_or(path), tempfile::Builder::new());
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
        std::fs::create_dir_all(folder)?;
        let mut file = builder.tempfile_in(folder)?;
        file.write_all(content)?;
        Ok(file.persist(path)?)
    };
    write().map(drop).with_context(|| cannot_write(path))
}

pub fn cannot_write(path: &Path) -> String {
    format!("{}: cannot write it", path.display())
}
