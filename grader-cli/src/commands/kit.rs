//! `plumbline kit`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use plumbline_report::number::counted;

use crate::authoring::kit::BlindKit;
use crate::authoring::{KeyedTask, Source};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The archive to write
    #[arg(long, value_name = "ZIP")]
    out: PathBuf,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let kit = BlindKit::of(&KeyedTask::read(&args.source)?)?;
    let (archive, out) = (plumbline_core::authoring::zip(&kit.files), args.out.display());
    std::fs::write(&args.out, archive).with_context(|| format!("{out}: cannot write it"))?;
    let (parts, pictures) = (counted(kit.parts().count(), "part file"), counted(kit.pictures().count(), "picture"));
    output::emit(&format!("{out} is kit {}, with {parts} and {pictures}.\n", kit.version), None)?;
    Ok(ExitCode::SUCCESS)
}
