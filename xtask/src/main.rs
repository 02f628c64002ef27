//! `cargo xtask`: sets up, builds, serves, tests and benchmarks Plumbline.

mod archive;
mod bench;
mod build;
mod corpus;
mod process;
mod results;
mod test;
mod tools;
mod wheel;

use anyhow::Result;
use clap::Parser;

/// Each task installs the tools that it lacks, in $PLUMBLINE_TOOLS or else ~/.cache/plumbline/tools.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build a preview of the site, serve it, and rebuild it when a source changes
    Serve(build::ServeOptions),
    /// Run every check: formatting, lints, types, Rust tests, Python tests, the corpus and browser tests
    Test,
    /// Build the site into dist/
    Site(build::SiteOptions),
    /// Build the npm package into target/npm/
    Npm,
    /// Build the Python wheel into target/wheels/
    Wheel(wheel::Args),
    /// Build a release archive for this machine into target/archive/
    Archive {
        /// A site that is built already
        #[arg(long, value_name = "DIR")]
        dist: Option<std::path::PathBuf>,
    },
    /// Run a command and print what it cost
    #[command(hide = true)]
    Measure {
        #[arg(required = true)]
        line: Vec<std::ffi::OsString>,
    },
    /// Race the peers in ../shared, time every feature, and print Markdown tables
    Bench(bench::Args),
}

fn main() -> Result<()> {
    let task = Task::parse();
    if !matches!(task, Task::Measure { .. }) {
        std::env::set_current_dir(process::root())?;
    }
    match task {
        Task::Measure { line } => bench::measure::report(&line),
        Task::Serve(options) => build::serve(&options),
        Task::Test => test::all(),
        Task::Site(options) => build::site_with(&options),
        Task::Npm => build::npm(),
        Task::Wheel(args) => wheel::build(&args),
        Task::Archive { dist } => archive::build(dist.as_deref()),
        Task::Bench(args) => bench::run(&args),
    }
}
