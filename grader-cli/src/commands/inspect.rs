//! `plumbline inspect`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use plumbline_report::{Verdict, forms, to_json};

use crate::files::{self, Loaded};
use crate::{output, spinner};

#[derive(clap::Args)]
pub struct Args {
    /// A STEP file, a mesh or a Pascal scene, plain or compressed
    file: PathBuf,
    /// The form of the result
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    files::map_large_files();
    let file = Loaded::read(&args.file)?;
    let inspection = spinner::during(|| plumbline_core::inspect(file.input()));
    let inspection = file.ensure_unchanged().and(inspection.map_err(Into::into))?;
    let text = match args.format {
        Format::Text => forms::inspection_text(&inspection),
        Format::Json => to_json(&inspection),
    };
    output::emit(&text, None)?;
    Ok(output::exit_code(if inspection.unverified.is_empty() { Verdict::Pass } else { Verdict::Unverified }))
}
