//! One module per subcommand.

mod grade;
mod inspect;
mod task;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Grade a submission
    Grade(grade::Args),
    /// List and measure the solids of a STEP file
    Inspect(inspect::Args),
    /// List or show tasks
    #[command(subcommand)]
    Task(task::Command),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Grade(args) => grade::run(&args),
            Self::Inspect(args) => inspect::run(&args),
            Self::Task(command) => task::run(&command),
        }
    }
}
