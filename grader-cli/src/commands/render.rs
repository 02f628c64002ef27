//! `plumbline render`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use plumbline_core::render::View;

use crate::grading::{self, Options};
use crate::{output, tools};

const MAX_SIDE: usize = 4096;

#[derive(clap::Args)]
pub struct Args {
    /// Anything that `grade` takes
    file: PathBuf,
    /// The PNG file to write
    #[arg(long, value_name = "PNG")]
    out: PathBuf,
    /// Where to look from. `plan` cuts through a house's lowest storey, or `--storey`, and `sheet` has six views
    #[arg(long, default_value = "iso", value_name = "NAME",
        value_parser = PossibleValuesParser::new(View::ALL.iter().map(|(name, _)| name)).try_map(|name| name.parse::<View>()))]
    view: View,
    /// Draw only this storey of a house, counted from 0 at the lowest, without its ceilings and roof
    #[arg(long, value_name = "N")]
    storey: Option<usize>,
    /// Width and height in pixels
    #[arg(long, default_value = "1200x900", value_name = "WxH", value_parser = size)]
    size: [usize; 2],
    /// Show what is wrong: faulty parts in red, missing ones in blue, and a ring at each error
    #[arg(long)]
    findings: bool,
    #[command(flatten)]
    options: Options,
}

fn size(text: &str) -> Result<[usize; 2], String> {
    let side = |text: &str| text.parse().ok().filter(|side| (16..=MAX_SIDE).contains(side));
    let sides = text.split_once('x').and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or(format!("expected two numbers from 16 to {MAX_SIDE}, such as 800x600"))
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut graded = grading::grade_path(&args.file, &args.options)?;
    if let Some(number) = args.storey {
        graded = tools::storey(&graded, number).with_context(|| args.file.display().to_string())?;
    }
    let subject = tools::subject(&graded, args.findings).with_context(|| args.file.display().to_string())?;
    let png = subject.render(args.view, args.size).png();
    output::emit_bytes(&png, &args.out)?;
    Ok(ExitCode::SUCCESS)
}
