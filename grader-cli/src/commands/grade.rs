//! `plumbline grade`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use plumbline_report::forms::Format;

use crate::grading::{self, Options};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// The work to grade; it may be gzipped
    #[arg(required_unless_present = "run")]
    submission: Option<PathBuf>,
    /// The submission, as MARB's scripts take it
    #[arg(long, aliases = ["step", "scene"], value_name = "FILE", conflicts_with = "submission")]
    run: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
    /// The form of the report
    #[arg(long, default_value = "text", value_parser = PossibleValuesParser::new(Format::ALL.iter().map(|(name, _)| name))
        .try_map(|name| name.parse::<Format>()))]
    format: Format,
    /// Write the report here instead of to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also write the JSON report here
    #[arg(long, value_name = "OUT")]
    json: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let path = args.submission.as_ref().or(args.run.as_ref()).expect("clap requires one of them");
    let report = grading::grade_path(path, &args.options)?.report;
    if let Some(path) = &args.json {
        output::emit(&Format::Json.render(&report), Some(path))?;
    }
    output::emit(&args.format.render(&report), args.out.as_deref())?;
    Ok(output::exit_code(report.verdict))
}
