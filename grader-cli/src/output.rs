//! Where results and errors go.

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result};
use plumbline_report::Verdict;

/// Writes to a file or to stdout. Colours reach only a terminal.
pub fn emit(text: &str, out: Option<&Path>) -> Result<()> {
    if let Some(path) = out {
        let plain = anstream::adapter::strip_str(text).to_string();
        return std::fs::write(path, plain).with_context(|| format!("{}: cannot write it", path.display()));
    }
    let colours = if text.contains('\x1b') { ColorChoice::Auto } else { ColorChoice::AlwaysAnsi };
    match AutoStream::new(std::io::stdout(), colours).write_all(text.as_bytes()) {
        // A reader such as `head` has seen all that it wants.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Says on one line of stderr why a command could not do its work.
pub fn complain(error: &anyhow::Error) {
    let message = format!("{error:#}").replace(char::is_control, " ");
    let _ = writeln!(std::io::stderr(), "error: {message}");
}

/// Says on one line of stderr what the user should know of work that goes on.
pub fn warn(message: &str) {
    let _ = writeln!(std::io::stderr(), "warning: {}", message.replace(char::is_control, " "));
}

/// Says on one line of stderr how work is going.
pub fn progress(message: &str) {
    let _ = writeln!(std::io::stderr(), "{}", message.replace(char::is_control, " "));
}

pub fn exit_code(verdict: Verdict) -> ExitCode {
    ExitCode::from(match verdict {
        Verdict::Pass => 0,
        Verdict::Fail => 1,
        Verdict::Unverified => 3,
    })
}
