//! Runs an asset in a child process, so that nothing it does to the engine can harm the grader.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result};

/// The snapshot of a module.
pub fn snapshot(text: &str, three: &Path) -> Result<Vec<u8>> {
    let start = || {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("sandbox").arg("--").arg(three).args(crate::three::compiled()).env_clear().env("TZ", "UTC");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()
    };
    let mut child = start().context("cannot start the sandbox")?;
    // The child reads all of its input before it writes, and if it dies its status says so.
    let _ = child.stdin.take().expect("stdin is piped").write_all(text.as_bytes());
    let output = child.wait_with_output().context("cannot read from the sandbox")?;
    anyhow::ensure!(output.status.code() != Some(2), "the sandbox could not read {}", three.display());
    Ok(if output.status.success() { output.stdout } else { plumbline_asset::crash_snapshot() })
}

/// The child's side: the module on stdin, its snapshot on stdout.
pub fn serve(three: &Path, compiled: Option<PathBuf>) -> Result<ExitCode> {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text)?;
    let snapshot = plumbline_asset::run(&text, &std::fs::read_to_string(three)?, compiled);
    let mut out = std::io::stdout();
    out.write_all(&snapshot).and_then(|()| out.flush())?;
    Ok(ExitCode::SUCCESS)
}
