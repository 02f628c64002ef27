//! `plumbline grade`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use plumbline_report::forms::Format;

use crate::gate::Gate;
use crate::grading::{self, Options};
use crate::redaction::Redact;
use crate::{files, output};

#[derive(clap::Args)]
pub struct Args {
    /// The work to grade; it may be gzipped, and `-` is standard input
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
    /// Also write the JUnit report here
    #[arg(long, value_name = "OUT")]
    junit: Option<PathBuf>,
    /// When to report only hashes, verdicts and totals, which cannot reveal the answer key
    #[arg(long, value_name = "WHEN", default_value = "never", num_args = 0..=1, require_equals = true,
        default_missing_value = "always")]
    redact: Redact,
    /// An earlier JSON report. The exit status is then 1 if something got worse, and else 0
    #[arg(long, value_name = "REPORT")]
    baseline: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let path = args.submission.as_ref().or(args.run.as_ref()).expect("clap requires one of them");
    let graded = grading::grade_path(path, &args.options)?;
    let redacted = args.redact.applies_to(&graded.report.inputs);
    let gate = Gate::new(graded, redacted, args.baseline.as_deref())?;
    [&args.json, &args.junit, &args.out].into_iter().flatten().try_for_each(|path| files::ensure_not_input(path))?;
    for (format, path) in [(Format::Json, &args.json), (Format::Junit, &args.junit)] {
        path.iter().try_for_each(|path| output::emit(&gate.render(format), Some(path)))?;
    }
    // Standard output holds one form.
    if args.out.is_some()
        || ![&args.json, &args.junit].into_iter().flatten().any(|path| files::is_standard_stream(path))
    {
        output::emit(&gate.render(args.format), args.out.as_deref())?;
    }
    // The process ends here, and the system frees memory faster.
    Ok(std::mem::ManuallyDrop::new(gate).exit_code())
}
