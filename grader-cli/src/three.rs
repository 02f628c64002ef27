//! Finds the one file of Three.js that assets run against, and gets it through npm if there is none.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};
use plumbline_asset::{THREE_SHA256, THREE_VERSION};

use crate::files;

const FILE: &str = "three.core.min.js";

/// The copy that the user names, else one beside the program, else the cache's, which is filled if it is empty.
pub fn locate(named: Option<&Path>) -> Result<PathBuf> {
    if let Some(named) = named {
        return verified(named);
    }
    let beside = std::env::current_exe().map(|program| program.with_file_name(FILE));
    if let Some(path) = beside.ok().and_then(|path| verified(&path).ok()) {
        return Ok(path);
    }
    // A batch grades on many threads, and one download serves them all.
    static FILLING: Mutex<()> = Mutex::new(());
    let _filling = FILLING.lock();
    verified(&cached()?).or_else(|_| install(None))
}

/// Puts a copy in the cache: the one named, or else npm's.
pub fn install(named: Option<&Path>) -> Result<PathBuf> {
    let target = cached()?;
    let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
    if named.is_none() {
        download(scratch.path())?;
    }
    files::replace(&target, &std::fs::read(verified(named.unwrap_or(scratch.path()))?)?, files::PUBLIC)?;
    Ok(target)
}

/// Where the sandbox keeps it compiled.
pub fn compiled() -> Option<PathBuf> {
    Some(cached().ok()?.with_file_name("three.bytecode"))
}

fn cached() -> Result<PathBuf> {
    let cache = dirs::cache_dir().context("there is no cache folder to keep Three.js in: name a copy with --three")?;
    Ok(cache.join("plumbline").join(format!("three-{THREE_VERSION}")).join(FILE))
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

/// The file itself, given it, its package or a project that has the package.
fn verified(path: &Path) -> Result<PathBuf> {
    let within = ["", "build", "three/build", "node_modules/three/build"].map(|folder| path.join(folder).join(FILE));
    let file = within.into_iter().find(|file| file.is_file()).unwrap_or(path.to_owned());
    let bytes = std::fs::read(&file).with_context(|| format!("{}: cannot read {FILE} there", path.display()))?;
    if plumbline_core::sha256(&bytes) != THREE_SHA256 {
        bail!("{}: this is not build/{FILE} of Three.js {THREE_VERSION}", file.display());
    }
    Ok(file)
}
