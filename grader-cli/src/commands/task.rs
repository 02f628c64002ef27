//! `plumbline task`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::{authoring, files, output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the names of the built-in tasks
    List,
    /// Print a task file
    Show {
        /// A built-in task, a task folder or a task file
        #[arg(value_name = "NAME|PATH")]
        task: PathBuf,
    },
    /// Make a task from an answer key, or make up a fresh one
    New(authoring::new::Args),
    /// Prove that a task passes its key, fails planted defects and scores a heap low
    Check(authoring::Source),
}

pub fn run(command: &Command) -> Result<ExitCode> {
    let text = match command {
        Command::List => plumbline_tasks::names().join("\n") + "\n",
        Command::Show { task } => String::from_utf8_lossy(&files::task(task)?[0].bytes).into_owned(),
        Command::New(args) => return authoring::new::run(args),
        Command::Check(source) => return authoring::check::run(source),
    };
    output::emit(&text, None)?;
    Ok(ExitCode::SUCCESS)
}
