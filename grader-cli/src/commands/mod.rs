//! One module per subcommand.

mod batch;
mod bind;
mod board;
mod grade;
mod inspect;
mod kit;
mod leaks;
mod prompts;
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
    /// Write the messages that `generate` would send for each brief
    Prompts(prompts::Args),
    /// Ask a model for objects, assemblies or houses
    Generate(crate::generate::Args),
    /// Write a task's blind kit: its parts, brief and pictures, with no pose from the key
    Kit(kit::Args),
    /// Check a submission for poses from a leaked key
    Leaks(leaks::Args),
    /// Serve the tools grade, inspect and render to an agent, on standard input and output
    Mcp(crate::mcp::Args),
    /// List, show, make or check tasks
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
            Self::Prompts(args) => prompts::run(&args),
            Self::Generate(args) => crate::generate::run(&args),
            Self::Kit(args) => kit::run(&args),
            Self::Leaks(args) => leaks::run(&args),
            Self::Mcp(args) => crate::mcp::run(&args),
            Self::Task(command) => task::run(&command),
        }
    }
}
