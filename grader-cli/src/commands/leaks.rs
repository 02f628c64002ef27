//! `plumbline leaks`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use plumbline_core::authoring::leaks::{self, Contamination, Leaks};
use plumbline_report::number::{counted, grouped};
use plumbline_report::to_json;

use crate::files::{self, Loaded};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// A placement list or a STEP file
    submission: PathBuf,
    /// The table of poses that were once public, and their corrections
    #[arg(long, value_name = "FILE")]
    signature: PathBuf,
    /// For a STEP submission: the part files that the poses are of
    #[arg(long, value_name = "DIR|ZIP")]
    kit: Option<PathBuf>,
    /// For a STEP submission: MARB's assembly spec, which says which part each marker is
    #[arg(long, value_name = "FILE")]
    spec: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (submission, signature) = (Loaded::read(&args.submission)?, Loaded::read(&args.signature)?);
    let spec = args.spec.as_deref().map(Loaded::read).transpose()?;
    let mut kit = args.kit.as_deref().map(files::kit).transpose()?.unwrap_or_default();
    if let Some(spec) = &spec {
        kit.extend(spec.parts_beside(&kit)?);
    }
    let found =
        leaks::check(submission.input(), signature.input(), spec.as_ref().map(Loaded::input), &files::inputs(&kit))?;
    output::emit(&if args.json { to_json(&found) } else { text(&found) }, None)?;
    Ok(ExitCode::from(u8::from(found.verdict == Contamination::Contaminated)))
}

fn text(found: &Leaks) -> String {
    let verdict = format!("{:?}", found.verdict).to_uppercase();
    let (hits, markers) = (counted(found.hits.len(), "hit"), counted(found.markers_available, "marker"));
    let mut lines = vec![format!(
        "{verdict}: {hits}, {} structural; {} of {markers} apply",
        found.structural_hits, found.markers_applicable
    )];
    lines.extend(found.hits.iter().map(|hit| {
        format!(
            "  {:?} is where the leaked key had it, {} mm from its corrected place",
            hit.instance_id,
            grouped(hit.max_delta_mm, 1)
        )
    }));
    lines.extend(
        found
            .near_misses
            .iter()
            .map(|miss| format!("  {:?} is only turned as the leaked key had it", miss.instance_id)),
    );
    lines.extend(
        (found.markers_applicable == 0).then(|| "  No marked part was submitted, so this says nothing.".to_owned()),
    );
    lines.join("\n") + "\n"
}
