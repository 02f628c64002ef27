//! Where this program is and how to start it again, for sandboxes, batch workers and a suite's commands.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

use anyhow::{Context, Result};

static HOST: OnceLock<Host> = OnceLock::new();
static ARGUMENTS: OnceLock<Vec<OsString>> = OnceLock::new();

/// An executable other than `plumbline` that has this library in it, such as Python.
pub struct Host {
    /// The executable.
    pub executable: PathBuf,
    /// The arguments that make it pass those that follow to [`main`](crate::main).
    pub arguments: Vec<OsString>,
    /// Where to look for the files that a release archive has beside the program.
    pub folder: PathBuf,
}

impl Host {
    /// Makes it stand for the program. Only the first call counts.
    pub fn register(self) {
        HOST.get_or_init(|| self);
    }
}

/// This program, with no arguments yet.
pub fn command() -> Result<Command> {
    let Some(host) = HOST.get() else {
        return Ok(Command::new(std::env::current_exe().context("cannot find this program")?));
    };
    let mut command = Command::new(&host.executable);
    command.args(&host.arguments);
    Ok(command)
}

/// The folder that it is installed in.
pub fn folder() -> Option<PathBuf> {
    match HOST.get() {
        Some(host) => Some(host.folder.clone()),
        None => Some(std::env::current_exe().ok()?.canonicalize().ok()?.parent()?.to_owned()),
    }
}

/// Notes that this process runs a command, with these arguments.
pub fn begin(arguments: Vec<OsString>) -> &'static [OsString] {
    ARGUMENTS.get_or_init(|| arguments)
}

/// The arguments of the command, from its name on. A process that only calls the library has none.
pub fn arguments() -> Option<&'static [OsString]> {
    ARGUMENTS.get().map(Vec::as_slice)
}
