//! Races Plumbline against its peers, side by side, and times how each feature grows with its input.

mod assembly;
mod batch;
mod browser;
mod growth;
mod house;
mod inspect;
pub mod measure;
mod object;
mod real;
mod row;
mod samples;
mod setting;

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::PossibleValuesParser;

use row::{Row, print_races};
use setting::Setting;

type Race = fn(&Setting) -> Result<Vec<Row>>;

const GROWTH: &str = "growth";
const RACES: &[(&str, Race)] = &[
    ("assembly", assembly::race),
    ("inspect", inspect::race),
    ("real", real::race),
    ("house", house::race),
    ("object", object::race),
    ("batch", batch::race),
    ("browser", browser::race),
];

#[derive(clap::Args)]
pub struct Args {
    /// The races to run [default: all]
    #[arg(value_parser = PossibleValuesParser::new(RACES.iter().map(|(name, _)| *name).chain([GROWTH])))]
    races: Vec<String>,
    /// Measure Plumbline alone: the peers take minutes
    #[arg(long)]
    no_peers: bool,
    /// In `growth`, time the command line alone, and not the npm package or the site
    #[arg(long)]
    cli_only: bool,
    /// Time this program, and build none
    #[arg(long, value_name = "PATH")]
    program: Option<PathBuf>,
    /// For `real`: a folder of STEP files, in place of the corpus
    #[arg(long, value_name = "DIR")]
    step_files: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let Some(setting) = Setting::prepare(args)? else {
        eprintln!("There is nothing to race: the peers and their corpus belong in ../shared.");
        return Ok(());
    };
    let is_wanted = |name: &str| args.races.is_empty() || args.races.iter().any(|wanted| wanted == name);
    let mut rows = Vec::new();
    for (_, race) in RACES.iter().filter(|(name, _)| is_wanted(name)) {
        rows.extend(race(&setting)?);
    }
    if !rows.is_empty() {
        print_races(rows);
    }
    if is_wanted(GROWTH) {
        growth::print(&setting, args.cli_only)?;
    }
    Ok(())
}
