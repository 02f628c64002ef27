//! Runs other programs, with the installed tools on their `PATH`.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// The top of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

/// Where tools are installed. All checkouts share it.
pub fn tools_folder() -> PathBuf {
    let cache = || env::home_dir().unwrap_or_else(|| root().join("target")).join(".cache/plumbline/tools");
    env::var_os("PLUMBLINE_TOOLS").map_or_else(cache, PathBuf::from)
}

/// Our own tools come first, for their versions. npm's come last: its `wasm-opt` is slower than a native one.
fn search_path() -> Vec<PathBuf> {
    let inherited = env::var_os("PATH").unwrap_or_default();
    let first = [tools_folder().join("bin")].into_iter();
    first.chain(env::split_paths(&inherited)).chain([root().join("node_modules/.bin")]).collect()
}

/// The full path of a program.
pub fn find(program: &str) -> Option<PathBuf> {
    let endings: &[&str] = if cfg!(windows) { &[".exe", ".cmd"] } else { &[""] };
    let in_folder = |folder: PathBuf| endings.iter().map(move |ending| folder.join(format!("{program}{ending}")));
    search_path().into_iter().flat_map(in_folder).find(|path| path.is_file())
}

/// A command from a line of plain words. Add paths with [`Command::arg`].
pub fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let name = words.next().unwrap_or_default();
    let mut command = program(find(name).unwrap_or_else(|| name.into()));
    command.args(words);
    command
}

/// A command with no arguments yet.
pub fn program(path: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(path);
    // `cargo run` sets these for us. A build that inherited them would not share its work with the user's own.
    for (name, _) in env::vars_os() {
        if ["CARGO_PKG_", "CARGO_MANIFEST_"].iter().any(|start| name.to_string_lossy().starts_with(start)) {
            command.env_remove(name);
        }
    }
    command.env("CARGO_TARGET_DIR", root().join("target"));
    command.envs(env::join_paths(search_path()).map(|path| ("PATH", path)));
    command
}

/// Ways to run a command that treat failure as an error.
pub trait Run {
    /// Runs it with its output on the terminal.
    fn run(&mut self) -> Result<()>;
    /// Runs it and gives its standard output.
    fn read(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        eprintln!("$ {}", describe(self));
        self.stdout(Stdio::inherit()).read().map(drop)
    }

    fn read(&mut self) -> Result<String> {
        let output = self.stderr(Stdio::inherit()).output();
        let output = output.with_context(|| format!("cannot start `{}`", describe(self)))?;
        ensure!(output.status.success(), "`{}` failed ({})", describe(self), output.status);
        Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}

/// A command as someone would type it.
pub fn describe(command: &Command) -> String {
    let name = Path::new(command.get_program()).file_name().unwrap_or_default();
    [name].into_iter().chain(command.get_args()).map(OsStr::to_string_lossy).collect::<Vec<_>>().join(" ")
}
