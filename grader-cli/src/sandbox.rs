//! Runs an asset in a child process, so that nothing it does to the engine can harm the grader.
//!
//! The child reads the module from its standard input, and writes snapshots, each after its length in four bytes.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result, ensure};
use plumbline_asset::{Prepared, THREE_CORE, THREE_SHADERS, Three};

use crate::three;

#[derive(clap::Args)]
pub struct Args {
    core: PathBuf,
    #[arg(long)]
    shaders: Option<PathBuf>,
    #[arg(long)]
    cache: Option<PathBuf>,
}

/// What `grade` makes of a module's snapshot. It starts on the first result while the module builds the second, and is
/// called again if that turns out to differ. `named` is the user's copy of Three.js.
pub fn graded<T>(text: &str, named: Option<&Path>, mut grade: impl FnMut(&[u8]) -> Result<T>) -> Result<T> {
    let core = three::locate(THREE_CORE, named)?;
    let shaders = Prepared::reads_shaders(text).then(|| three::locate(THREE_SHADERS, named)).transpose()?;
    let start = || {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("sandbox").env_clear().env("TZ", "UTC");
        for (option, path) in [("--shaders", shaders), ("--cache", three::cache().ok())] {
            command.args(path.into_iter().flat_map(|path| [option.into(), path]));
        }
        command.arg("--").arg(&core).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()
    };
    crate::spinner::announce("Running the module");
    let mut child = start().context("cannot start the sandbox")?;
    // The child reads all of its input before it writes, and if it dies its status says so.
    let _ = child.stdin.take().expect("stdin is piped").write_all(text.as_bytes());
    let (mut output, mut latest) = (child.stdout.take().expect("stdout is piped"), None);
    while let Some(snapshot) = read_snapshot(&mut output) {
        latest = Some(grade(&snapshot));
    }
    let status = child.wait().context("cannot read from the sandbox")?;
    ensure!(status.code() != Some(2), "the sandbox could not read {}", core.display());
    latest.filter(|_| status.success()).unwrap_or_else(|| grade(&plumbline_asset::crash_snapshot()))
}

fn read_snapshot(output: &mut impl Read) -> Option<Vec<u8>> {
    let mut length = [0; 4];
    output.read_exact(&mut length).ok()?;
    let mut snapshot = vec![0; u32::from_le_bytes(length) as usize];
    output.read_exact(&mut snapshot).ok().map(|()| snapshot)
}

/// The child's side.
pub fn serve(Args { core, shaders, cache }: Args) -> Result<ExitCode> {
    let text = std::io::read_to_string(std::io::stdin())?;
    let shaders = shaders.map(std::fs::read_to_string).transpose()?.unwrap_or_default();
    let (mut out, mut written) = (std::io::stdout(), Ok(()));
    plumbline_asset::run(&text, Three { core: std::fs::read_to_string(core)?, shaders, cache }, |snapshot| {
        let length = (snapshot.len() as u32).to_le_bytes();
        written = out.write_all(&length).and_then(|()| out.write_all(snapshot)).and_then(|()| out.flush());
    });
    Ok(written.map(|()| ExitCode::SUCCESS)?)
}
