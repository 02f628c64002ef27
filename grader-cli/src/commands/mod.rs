//! One module per subcommand.

mod grade;
mod inspect;
mod render;
mod setup;
mod task;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Grade a submission
    Grade(grade::Args),
    /// List and measure the solids of a STEP file
    Inspect(inspect::Args),
    /// Draw a submission
    Render(render::Args),
    /// Get Three.js, which grading objects needs, so that it works offline
    Setup(setup::Args),
    /// Run the module on standard input, for another `plumbline` process
    #[command(hide = true)]
    Sandbox { three: std::path::PathBuf },
    /// List or show tasks
    #[command(subcommand)]
    Task(task::Command),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Grade(args) => grade::run(&args),
            Self::Inspect(args) => inspect::run(&args),
            Self::Render(args) => render::run(&args),
            Self::Setup(args) => setup::run(&args),
            Self::Sandbox { three } => crate::sandbox::serve(&three),
            Self::Task(command) => task::run(&command),
        }
    }
}
