//! Finds the files of Three.js that assets run against, and gets them through npm if there are none.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};
use plumbline_asset::{THREE_CORE, THREE_SHADERS, THREE_VERSION, ThreeFile};

use crate::{files, program};

/// The variable by which the user names a copy.
pub const VARIABLE: &str = "PLUMBLINE_THREE";

/// The copy that [`VARIABLE`] names, for callers that have no `--three`.
pub fn named_by_variable() -> Option<PathBuf> {
    std::env::var_os(VARIABLE).map(PathBuf::from)
}

/// The copy that the user names, else one beside the program, else the cache's, which is filled if it lacks the file.
pub fn locate(file: ThreeFile, named: Option<&Path>) -> Result<PathBuf> {
    if let Some(named) = named {
        return verified(file, named);
    }
    if let Some(path) = program::folder().and_then(|folder| verified(file, &folder.join(file.name)).ok()) {
        return Ok(path);
    }
    // A batch grades on many threads, and one download serves them all.
    static FILLING: Mutex<()> = Mutex::new(());
    let _filling = FILLING.lock();
    verified(file, &cache()?).or_else(|_| install(None).and_then(|_| verified(file, &cache()?)))
}

/// Puts a copy in the cache: the one named, or else npm's. It returns the path of the core, which alone is required.
pub fn install(named: Option<&Path>) -> Result<PathBuf> {
    let (cache, scratch) = (cache()?, tempfile::tempdir().context("cannot make a temporary folder")?);
    if named.is_none() {
        download(scratch.path())?;
    }
    let core = verified(THREE_CORE, named.unwrap_or(scratch.path()))?;
    for source in [verified(THREE_SHADERS, &core).ok(), Some(core)].into_iter().flatten() {
        files::replace(&cache.join(source.file_name().unwrap_or_default()), &std::fs::read(&source)?, files::PUBLIC)?;
    }
    Ok(cache.join(THREE_CORE.name))
}

/// The folder that keeps it, as text and compiled.
pub fn cache() -> Result<PathBuf> {
    files::cache(&format!("three-{THREE_VERSION}"))
        .context("there is no cache folder to keep Three.js in: name a copy with --three")
}

fn download(folder: &Path) -> Result<()> {
    let package = format!("three@{THREE_VERSION}");
    eprintln!("Getting {package} through npm. This happens once; after it, grading is offline.");
    let advice = format!("run `npm install {package}` anywhere, then `plumbline setup --three node_modules/three`");
    let output = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
        .args(["install", &package, "--no-save", "--ignore-scripts", "--no-audit", "--no-fund", "--prefix"])
        .arg(folder)
        .stdin(Stdio::null())
        .output()
        .with_context(|| format!("objects need Three.js, and npm cannot be started; {advice}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "npm could not get {package} ({}); {advice}",
        complaint.lines().next().unwrap_or("")
    );
    Ok(())
}

/// The file itself, given it, the core beside it, its package or a project that has the package.
fn verified(ThreeFile { name, sha256 }: ThreeFile, path: &Path) -> Result<PathBuf> {
    let within = ["", "build", "three/build", "node_modules/three/build"].map(|folder| path.join(folder).join(name));
    let itself = if name != THREE_CORE.name && path.is_file() { path.with_file_name(name) } else { path.to_owned() };
    let file = within.into_iter().find(|file| file.is_file()).unwrap_or(itself);
    let bytes = std::fs::read(&file).with_context(|| format!("{}: cannot read {name} there", path.display()))?;
    if plumbline_core::sha256(&bytes) != sha256 {
        bail!("{}: this is not build/{name} of Three.js {THREE_VERSION}", file.display());
    }
    Ok(file)
}
