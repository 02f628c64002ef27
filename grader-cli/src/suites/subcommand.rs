//! Runs another command of this program, so that a suite does just what the same commands would by hand.

use std::process::Stdio;

use anyhow::{Result, bail};

use crate::{output, program};

/// Its standard output. Its warnings are passed on, and its error becomes ours.
pub fn run(words: &[&str], flags: &[String]) -> Result<String> {
    let done = program::command()?.args(words).args(flags).stdin(Stdio::null()).output()?;
    let said = String::from_utf8_lossy(&done.stderr);
    let error = said.lines().find_map(|line| line.strip_prefix("error: "));
    if !done.status.success() {
        bail!("{}", error.map_or(format!("`{}` ended with {}", words.join(" "), done.status), str::to_owned));
    }
    said.lines().for_each(output::progress);
    Ok(String::from_utf8_lossy(&done.stdout).into_owned())
}
