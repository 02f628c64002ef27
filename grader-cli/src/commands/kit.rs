//! `plumbline kit`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use plumbline_report::number::counted;

use crate::authoring::Source;
use crate::authoring::kit::BlindKit;
use crate::authoring::pictures::Quality;
use crate::{files, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The archive to write
    #[arg(long, value_name = "ZIP")]
    out: PathBuf,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let kit = BlindKit::read(&args.source, Quality::Full)?;
    let (archive, out) = (plumbline_core::authoring::zip(&kit.files), args.out.display());
    output::emit_bytes(&archive, &args.out)?;
    if files::is_standard_stream(&args.out) {
        return Ok(ExitCode::SUCCESS);
    }
    let (parts, pictures) = (counted(kit.parts().count(), "part file"), counted(kit.pictures().count(), "picture"));
    output::emit(&format!("{out} is kit {}, with {parts} and {pictures}.\n", kit.version), None)?;
    Ok(ExitCode::SUCCESS)
}
