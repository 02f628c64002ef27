//! What every race needs: the release build, the corpus and the peers.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::{env, io};

use anyhow::{Context, Result};
use flate2::read::MultiGzDecoder;

use crate::process::{Run, command, program, root, tools_folder};

pub struct Setting {
    shared: PathBuf,
    with_peers: bool,
}

impl Setting {
    /// Builds the command line. Without `../shared` there is no setting.
    pub fn prepare(with_peers: bool) -> Result<Option<Self>> {
        let shared = root().with_file_name("shared");
        if !shared.join("peers").is_dir() {
            return Ok(None);
        }
        command("cargo build --release --locked").run()?;
        Ok(Some(Self { shared, with_peers }))
    }

    /// A path inside `../shared`.
    pub fn shared(&self, path: &str) -> PathBuf {
        self.shared.join(path)
    }

    /// An unzipped copy of a gzipped file in `../shared`, named here without its `.gz`.
    pub fn unzipped(&self, path: &str) -> Result<PathBuf> {
        let copy = root().join("target/bench").join(path);
        fs::create_dir_all(copy.parent().expect("it is inside target"))?;
        let packed =
            File::open(self.shared(&format!("{path}.gz"))).with_context(|| format!("cannot read {path}.gz"))?;
        io::copy(&mut MultiGzDecoder::new(packed), &mut File::create(&copy)?)?;
        Ok(copy)
    }

    /// The gantry's two flattened files, of 38 MB each: a submission and its reference.
    pub fn gantry(&self) -> Result<[PathBuf; 2]> {
        Ok([
            self.unzipped("corpus/assembly/runs/frontier.step")?,
            self.unzipped("corpus/assembly/reference_flat.step")?,
        ])
    }

    /// A subcommand of the release build.
    pub fn plumbline(&self, subcommand: &str, file: impl AsRef<OsStr>) -> Command {
        let mut command = program(root().join("target/release/plumbline"));
        command.arg(subcommand).arg(file).args(["--format", "json"]);
        command
    }

    /// Does a peer's part of a race, unless peers are left out.
    pub fn peer<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        self.with_peers.then(work).transpose()
    }

    /// A Python with the peers' packages: `$PLUMBLINE_PYTHON`, or else a virtual environment among the tools.
    pub fn python(&self) -> Result<Command> {
        if let Some(python) = env::var_os("PLUMBLINE_PYTHON") {
            return Ok(program(python));
        }
        let venv = tools_folder().join("venv");
        let python = venv.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
        let installed = venv.join("installed");
        if !installed.exists() {
            command("python3 -m venv").arg(&venv).run().context("install the system package `python3-venv`")?;
            program(&python).args(["-m", "pip", "install", "--quiet", "cadquery", "scipy", "pyyaml"]).run()?;
            fs::write(installed, "")?;
        }
        Ok(program(python))
    }

    /// Node, in a folder where an npm package is installed.
    pub fn node_with(&self, package: &str) -> Result<Command> {
        let folder = tools_folder().join("peers");
        command("npm install --silent --ignore-scripts --prefix").arg(&folder).arg(package).run()?;
        let mut node = command("node");
        node.current_dir(folder);
        Ok(node)
    }
}
