//! `plumbline completions`.

use std::process::ExitCode;

use anyhow::Result;

use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// The shell that will read them
    shell: clap_complete::Shell,
}

pub fn run(args: &Args, mut whole: clap::Command) -> Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut whole, "plumbline", &mut script);
    output::emit(&String::from_utf8(script)?, None)?;
    Ok(ExitCode::SUCCESS)
}
