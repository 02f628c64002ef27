//! What every race needs: the release build, the corpus and the peers.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::{env, io};

use anyhow::{Context, Result};
use flate2::read::MultiGzDecoder;
use serde_json::{Map, Value};

use super::Args;
use super::measure::Cost;
use crate::process::{Run, command, program, root, tools_folder};

pub struct Setting {
    shared: PathBuf,
    with_peers: bool,
    pub program: PathBuf,
    /// A folder of real files to use in place of the corpus.
    pub step_files: Option<PathBuf>,
}

impl Setting {
    /// Builds the command line, unless one is named. Without `../shared` there is no setting.
    pub fn prepare(args: &Args) -> Result<Option<Self>> {
        let shared = root().with_file_name("shared");
        if !shared.join("peers").is_dir() {
            return Ok(None);
        }
        if args.program.is_none() {
            command("cargo build --release --locked").run()?;
        }
        let program = root().join(args.program.as_deref().unwrap_or("target/release/plumbline".as_ref()));
        Ok(Some(Self { shared, with_peers: !args.no_peers, program, step_files: args.step_files.clone() }))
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

    /// Unzipped copies of the real STEP files whose count of solids is wanted.
    pub fn step_corpus(&self, is_wanted: fn(usize) -> bool) -> Result<Vec<PathBuf>> {
        let read = |name: &str| -> Result<Map<String, Value>> {
            Ok(serde_json::from_slice(&fs::read(self.shared(&format!("corpus/step/{name}.json")))?)?)
        };
        let mut files = Vec::new();
        for name in read("index")?.keys() {
            if is_wanted(read(name)?.get("solids").and_then(Value::as_array).map_or(0, Vec::len)) {
                files.push(self.unzipped(&format!("corpus/step/{name}.step"))?);
            }
        }
        Ok(files)
    }

    /// The time that Open CASCADE takes to load each file, all in one process.
    pub fn load_times(&self, files: &[PathBuf]) -> Result<Option<Vec<Cost>>> {
        const LOAD_ALL: &str = "import sys; sys.path.insert(0, sys.argv[1]); from occt_inspect import load; \
                                print(*[load(path)[1] for path in sys.argv[2:]])";
        self.peer(|| {
            let printed = self.python()?.args(["-B", "-c", LOAD_ALL]).arg(self.shared("peers")).args(files).read()?;
            // Open CASCADE prints its warnings first.
            let times = printed.lines().last().context("the peer printed nothing")?.split(' ');
            times.map(|seconds| Ok(Cost::seconds(seconds.parse()?))).collect()
        })
    }

    /// The gantry's two flattened files, of 38 MB each: a submission and its reference.
    pub fn gantry(&self) -> Result<[PathBuf; 2]> {
        Ok([
            self.unzipped("corpus/assembly/runs/frontier.step")?,
            self.unzipped("corpus/assembly/reference_flat.step")?,
        ])
    }

    /// A subcommand of the program that is timed.
    pub fn subcommand(&self, name: &str, argument: impl AsRef<OsStr>) -> Command {
        let mut command = program(&self.program);
        command.arg(name).arg(argument);
        command
    }

    /// A subcommand that prints JSON.
    pub fn plumbline(&self, subcommand: &str, file: impl AsRef<OsStr>) -> Command {
        let mut command = self.subcommand(subcommand, file);
        command.args(["--format", "json"]);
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
