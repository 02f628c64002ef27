//! Where results and errors go.

use std::borrow::Cow;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use anstream::adapter::strip_str;
use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result};
use plumbline_report::Verdict;

use crate::files;

/// Writes to a file or to stdout. Colours reach only a terminal.
pub fn emit(text: &str, out: Option<&Path>) -> Result<()> {
    let (text, has_colours) = (defused(text), text.contains('\x1b'));
    match out.filter(|path| !files::is_standard_stream(path)) {
        Some(path) if has_colours => files::save(path, strip_str(&text).to_string().as_bytes()),
        Some(path) => files::save(path, text.as_bytes()),
        None => print(text.as_bytes(), if has_colours { ColorChoice::Auto } else { ColorChoice::AlwaysAnsi }),
    }
}

/// Writes a picture or an archive to a file, or for `-` to stdout.
pub fn emit_bytes(content: &[u8], out: &Path) -> Result<()> {
    if files::is_standard_stream(out) { print(content, ColorChoice::AlwaysAnsi) } else { files::save(out, content) }
}

fn print(content: &[u8], colours: ColorChoice) -> Result<()> {
    let mut stdout = AutoStream::new(std::io::stdout(), colours);
    match stdout.write_all(content).and_then(|()| stdout.flush()) {
        // A reader such as `head` has seen all that it wants.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Puts a space into whatever a CI runner would take from its log as a command.
///
/// GitHub's obeys a line that starts with `::` after any spaces, and `##[` anywhere. Azure Pipelines obeys `##vso[`, and
/// TeamCity `##teamcity[`.
fn defused(text: &str) -> Cow<'_, str> {
    if !text.contains("::") && !text.contains("##") {
        return text.into();
    }
    let line = |line: &str| {
        let is_command = strip_str(line).to_string().trim_start().starts_with("::");
        if is_command { line.replacen("::", ": :", 1) } else { line.to_owned() }
    };
    let text: String = text.split_inclusive(['\n', '\r']).map(line).collect();
    let marks = ["[", "vso[", "teamcity["];
    marks.iter().fold(text, |text, mark| text.replace(&format!("##{mark}"), &format!("## {mark}"))).into()
}

/// Says on one line of stderr why a command could not do its work.
pub fn complain(error: &anyhow::Error) {
    progress(&format!("error: {error:#}"));
}

/// Says on one line of stderr what the user should know of work that goes on.
pub fn warn(message: &str) {
    progress(&format!("warning: {message}"));
}

/// Says on one line of stderr how work is going.
pub fn progress(message: &str) {
    let _ = writeln!(std::io::stderr(), "{}", defused(&message.replace(char::is_control, " ")));
}

pub fn exit_code(verdict: Verdict) -> ExitCode {
    ExitCode::from(match verdict {
        Verdict::Pass => 0,
        Verdict::Fail => 1,
        Verdict::Unverified => 3,
    })
}

#[cfg(test)]
mod tests {
    use super::defused;

    #[test]
    fn only_what_a_runner_would_obey_is_changed() {
        let commands = "\u{a0} ::error::x\r\x1b[1m:::add-mask::y\na ###[error] ##vso[z]";
        assert_eq!(defused(commands), "\u{a0} : :error::x\r\x1b[1m: ::add-mask::y\na ### [error] ## vso[z]");
        assert_eq!(defused("## Title\nstd::fs\n"), "## Title\nstd::fs\n");
    }
}
