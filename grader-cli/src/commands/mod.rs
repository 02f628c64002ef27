//! One module per subcommand.

mod batch;
mod bind;
mod board;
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
    /// Grade a folder or a registry of runs
    Batch(batch::Args),
    /// Rank graded runs, and publish them as a site
    Board(board::Args),
    /// List and measure the solids of a STEP file
    Inspect(inspect::Args),
    /// Draw a submission
    Render(render::Args),
    /// Write which meshes of an object are which parts of its task
    Bind(bind::Args),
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
            Self::Batch(args) => batch::run(&args),
            Self::Board(args) => board::run(&args),
            Self::Inspect(args) => inspect::run(&args),
            Self::Render(args) => render::run(&args),
            Self::Bind(args) => bind::run(&args),
            Self::Setup(args) => setup::run(&args),
            Self::Sandbox { three } => crate::sandbox::serve(&three),
            Self::Task(command) => task::run(&command),
        }
    }
}
