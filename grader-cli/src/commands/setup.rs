//! `plumbline setup`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use plumbline_asset::THREE_VERSION;

use crate::{output, three};

#[derive(clap::Args)]
pub struct Args {
    /// Take Three.js from this copy of its npm package instead of asking npm
    #[arg(long, value_name = "PATH")]
    three: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let path = if args.three.is_some() {
        three::install(args.three.as_deref())
    } else {
        three::locate(plumbline_asset::THREE_CORE, None)
    }?;
    output::emit(&format!("Three.js {THREE_VERSION} is at {}\n", path.display()), None)?;
    Ok(ExitCode::SUCCESS)
}
