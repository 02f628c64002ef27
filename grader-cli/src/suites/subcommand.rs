//! Runs another command of this program, so that a suite does just what the same commands would by hand.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};

use crate::output;

/// Its standard output. Its warnings are passed on, and its error becomes ours.
pub fn run(words: &[&str], flags: &[String]) -> Result<String> {
    let program = std::env::current_exe().context("cannot find this program")?;
    let done = Command::new(program).args(words).args(flags).stdin(Stdio::null()).output()?;
    let said = String::from_utf8_lossy(&done.stderr);
    let error = said.lines().find_map(|line| line.strip_prefix("error: "));
    if !done.status.success() {
        bail!("{}", error.map_or(format!("`{}` ended with {}", words.join(" "), done.status), str::to_owned));
    }
    said.lines().for_each(output::progress);
    Ok(String::from_utf8_lossy(&done.stdout).into_owned())
}
