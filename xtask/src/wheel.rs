//! Builds the Python wheel, and tests it in a virtual environment.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::archive::{THREE_FILES, copy};
use crate::process::{Run, find, program, root};
use crate::tools;

const PACKAGE: &str = "grader-python";
const MATURIN: &str = "maturin==1.17.3";

#[derive(clap::Args)]
pub struct Args {
    /// Build without optimising, from what `cargo test` has compiled
    #[arg(long)]
    pub dev: bool,
    /// Then install it, and run its tests
    #[arg(long)]
    pub test: bool,
}

pub fn build(args: &Args) -> Result<()> {
    tools::node_packages()?;
    for (from, to) in THREE_FILES.into_iter().chain([("LICENSE", "LICENSE")]) {
        copy(Path::new(from), &Path::new(PACKAGE).join("python/plumbline").join(to))?;
    }
    let out = root().join("target/wheels");
    if out.exists() {
        fs::remove_dir_all(&out)?;
    }
    module("pip install --quiet --disable-pip-version-check")?.arg(MATURIN).run()?;
    let options = if args.dev { "--profile dev --features as-tested --compression-level 1" } else { "" };
    module(&format!("maturin build {options} --out"))?.arg(&out).run()?;
    if args.test { test(&out) } else { Ok(()) }
}

/// Formats, lints and types. It needs no wheel.
pub fn lint() -> Result<()> {
    install_test_tools()?;
    ["ruff format --check", "ruff check", "mypy"].into_iter().try_for_each(|line| module(line)?.run())
}

fn test(wheels: &Path) -> Result<()> {
    install_test_tools()?;
    let wheel = fs::read_dir(wheels)?.next().context("maturin made no wheel")??.path();
    module("pip install --quiet --disable-pip-version-check --force-reinstall")?.arg(wheel).run()?;
    module("mypy.stubtest plumbline._native")?.run()?;
    module("pytest")?.run()
}

fn install_test_tools() -> Result<()> {
    module("pip install --quiet --disable-pip-version-check --no-compile --requirement requirements-test.txt")?.run()
}

/// Runs a Python module in the package's folder.
fn module(line: &str) -> Result<Command> {
    let mut python = program(environment()?);
    python.arg("-m").args(line.split_whitespace()).current_dir(PACKAGE);
    Ok(python)
}

/// The Python of a virtual environment that is made if need be. Each checkout has its own, for its own wheel.
fn environment() -> Result<PathBuf> {
    let folder = root().join("target/python/venv");
    let [python, pip] =
        if cfg!(windows) { ["Scripts/python.exe", "Scripts/pip.exe"] } else { ["bin/python", "bin/pip"] };
    if !folder.join(python).exists() || !folder.join(pip).exists() {
        let advice = "Python 3.10 or later is missing: install the system packages `python3` and `python3-venv`";
        let system = ["python3", "python"].into_iter().find_map(find).context(advice)?;
        program(system).args(["-m", "venv", "--clear"]).arg(&folder).run().context(advice)?;
    }
    Ok(folder.join(python))
}
