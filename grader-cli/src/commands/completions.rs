//! `plumbline completions`.

use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;

use crate::{Cli, output};

#[derive(clap::Args)]
pub struct Args {
    /// The shell that will read them
    shell: clap_complete::Shell,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "plumbline", &mut script);
    output::emit(&String::from_utf8(script)?, None)?;
    Ok(ExitCode::SUCCESS)
}
