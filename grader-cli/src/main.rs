//! The `plumbline` command: files in, reports out.

mod authoring;
mod batch;
mod board;
mod chat;
mod commands;
mod consult;
mod eyes;
mod files;
mod gate;
mod generate;
mod grading;
mod http;
mod judge;
mod mcp;
mod output;
mod redaction;
mod run_log;
mod sandbox;
mod sight;
mod spinner;
mod suites;
mod three;
mod tools;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

/// Grades AI-built 3D work and says what is wrong and where.
#[derive(Parser)]
#[command(name = "plumbline", version = version(), after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

const AFTER_HELP: &str = "\
Examples:
  plumbline grade frame.step --ref key.step
  plumbline grade scene.json --task corner-house
  plumbline grade asset.ts --task italian-restaurant

Exit status: 0 pass, 1 fail, 2 could not grade, 3 no failure but something unverified.";

fn version() -> &'static str {
    format!("{} (scoring {})", env!("CARGO_PKG_VERSION"), plumbline_report::SCORING_VERSION).leak()
}

fn main() -> ExitCode {
    Cli::parse().command.run(Cli::command).unwrap_or_else(|error| {
        output::complain(&error);
        ExitCode::from(2)
    })
}
