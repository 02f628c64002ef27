//! One module per subcommand.

mod batch;
mod bind;
mod board;
mod completions;
mod grade;
mod inspect;
mod kit;
mod leaks;
mod prompts;
mod render;
mod setup;
mod task;

use std::process::ExitCode;

/// The end of a command's help.
macro_rules! examples {
    ($($line:literal),+) => { concat!("Examples:", $("\n  plumbline ", $line),+) };
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Grade a submission
    #[command(after_help = examples!("grade frame.step --ref key.step",
        "grade scene.json --task corner-house --format json",
        "grade asset.ts --task italian-restaurant --format html --out report.html"))]
    Grade(grade::Args),
    /// Grade a folder or a registry of runs
    #[command(after_help = examples!("batch runs --task practice --out graded",
        "batch runs --out graded --shard 1/4"))]
    Batch(batch::Args),
    /// Rank graded runs, and publish them as a site
    #[command(after_help = examples!("board graded",
        "board graded --site public"))]
    Board(board::Args),
    /// List and measure the solids of an assembly, or the elements of a house
    #[command(after_help = examples!("inspect frame.step --format json"))]
    Inspect(inspect::Args),
    /// Draw a submission
    #[command(after_help = examples!("render frame.step --ref key.step --findings --out wrong.png",
        "render scene.json --view plan --out plan.png"))]
    Render(render::Args),
    /// Write which meshes of an object are which parts of its task
    #[command(after_help = examples!("bind asset.ts --task bunk-bed --list",
        "bind asset.ts --task bunk-bed --out bindings.json"))]
    Bind(bind::Args),
    /// Get Three.js and the vision model, which grading objects needs, so that it works offline
    #[command(after_help = examples!("setup",
        "setup --no-sight",
        "setup --three node_modules/three"))]
    Setup(setup::Args),
    /// Run the module on standard input, for another `plumbline` process
    #[command(hide = true)]
    Sandbox(crate::sandbox::Args),
    /// Write the messages that `generate` would send for each brief
    #[command(after_help = examples!("prompts --out prompts"))]
    Prompts(prompts::Args),
    /// Ask a model for objects, assemblies or houses
    #[command(after_help = examples!("generate --model ID --base-url http://localhost:8080/v1 --out runs/ID",
        "generate --model ID --task practice --sighted --turns 6 --out runs/ID",
        "generate --model ID --task practice --mcp 'uvx build123d-mcp' --max-cost 5 --out runs/ID"))]
    Generate(crate::generate::Args),
    /// Take several models through a suite of tasks, to a board and a site
    #[command(after_help = examples!("run suite.yaml --out results",
        "run houses --model ID --model OTHER --max-cost 20 --out results"))]
    Run(crate::suites::Args),
    /// Write a task's blind kit: its parts, brief and pictures, with no pose from the key
    #[command(after_help = examples!("kit practice --out practice.zip"))]
    Kit(kit::Args),
    /// Check a submission for poses from a leaked key
    #[command(after_help = examples!("leaks placements.yaml --signature markers.yaml"))]
    Leaks(leaks::Args),
    /// Serve the tools grade, inspect and render to an agent, on standard input and output
    #[command(after_help = examples!("mcp work --task practice"))]
    Mcp(crate::mcp::Args),
    /// List, show, make or check tasks
    #[command(subcommand)]
    #[command(after_help = examples!("task show practice",
        "task new --ref machine.step --out my-task",
        "task check my-task"))]
    Task(task::Command),
    /// Print a shell's script for completing commands and flags
    #[command(after_help = examples!("completions bash > ~/.local/share/bash-completion/completions/plumbline"))]
    Completions(completions::Args),
}

impl Command {
    /// `whole` describes the program, for shell completions.
    pub fn run(self, whole: fn() -> clap::Command) -> anyhow::Result<ExitCode> {
        match self {
            Self::Grade(args) => grade::run(&args),
            Self::Batch(args) => batch::run(&args),
            Self::Board(args) => board::run(&args),
            Self::Inspect(args) => inspect::run(&args),
            Self::Render(args) => render::run(&args),
            Self::Bind(args) => bind::run(&args),
            Self::Setup(args) => setup::run(&args),
            Self::Sandbox(args) => crate::sandbox::serve(args),
            Self::Prompts(args) => prompts::run(&args),
            Self::Generate(args) => crate::generate::run(&args),
            Self::Run(args) => crate::suites::run(&args),
            Self::Kit(args) => kit::run(&args),
            Self::Leaks(args) => leaks::run(&args),
            Self::Mcp(args) => crate::mcp::run(&args),
            Self::Task(command) => task::run(&command),
            Self::Completions(args) => completions::run(&args, whole()),
        }
    }
}
