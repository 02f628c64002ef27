//! `plumbline grade`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use plumbline_core::{Profile, Request};
use plumbline_report::forms::Format;

use crate::files::{self, Loaded};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// The work to grade; it may be gzipped
    #[arg(required_unless_present = "run")]
    submission: Option<PathBuf>,
    /// The submission, as MARB's scripts take it
    #[arg(long, aliases = ["step", "scene"], value_name = "FILE", conflicts_with = "submission")]
    run: Option<PathBuf>,
    /// A built-in task, a task folder or a task file
    #[arg(long, value_name = "NAME|PATH")]
    task: Option<PathBuf>,
    /// The answer key. Without one, only the checks that need no key run
    #[arg(long = "ref", value_name = "FILE")]
    reference: Option<PathBuf>,
    /// `marb` computes only the published scores, whose gates then decide the verdict
    #[arg(long, default_value = "exact", value_parser = PossibleValuesParser::new(["exact", "marb"])
        .map(|name| if name == "marb" { Profile::Marb } else { Profile::Exact }))]
    profile: Profile,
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
    let (submission, reference) =
        rayon::join(|| Loaded::read(path), || args.reference.as_deref().map(Loaded::read).transpose());
    let (submission, reference) = (submission?, reference?);
    let task = args.task.as_deref().map(files::task).transpose()?.unwrap_or_default();
    let request = Request {
        submission: submission.input(),
        reference: reference.as_ref().map(Loaded::input),
        task: files::inputs(&task),
        profile: args.profile,
        ..Request::default()
    };
    let report = plumbline_core::grade(&request)?.report;
    if let Some(path) = &args.json {
        output::emit(&Format::Json.render(&report), Some(path))?;
    }
    output::emit(&args.format.render(&report), args.out.as_deref())?;
    Ok(output::exit_code(report.verdict))
}
