//! Races Plumbline against its peers, side by side. Each race is a module that gives rows of one table.

mod assembly;
mod batch;
mod browser;
mod house;
mod inspect;
mod measure;
mod object;
mod setting;

use anyhow::Result;
use clap::builder::PossibleValuesParser;

use measure::Cost;
use setting::Setting;

type Race = fn(&Setting) -> Result<Vec<Row>>;

const RACES: &[(&str, Race)] = &[
    ("assembly", assembly::race),
    ("inspect", inspect::race),
    ("house", house::race),
    ("object", object::race),
    ("batch", batch::race),
    ("browser", browser::race),
];

#[derive(clap::Args)]
pub struct Args {
    /// The races to run [default: all]
    #[arg(value_parser = PossibleValuesParser::new(RACES.iter().map(|(name, _)| name)))]
    races: Vec<String>,
    /// Measure Plumbline alone: the peers take minutes
    #[arg(long)]
    no_peers: bool,
}

/// One job, done by Plumbline and by what it is compared with.
struct Row {
    job: &'static str,
    ours: Cost,
    peer: &'static str,
    /// Absent with `--no-peers`.
    theirs: Option<Cost>,
}

pub fn run(args: &Args) -> Result<()> {
    let Some(setting) = Setting::prepare(!args.no_peers)? else {
        eprintln!("There is nothing to race: the peers and their corpus belong in ../shared.");
        return Ok(());
    };
    let mut rows = Vec::new();
    for (name, race) in RACES {
        if args.races.is_empty() || args.races.iter().any(|wanted| wanted == name) {
            rows.extend(race(&setting)?);
        }
    }
    println!("| Job | Plumbline | Peak memory | Compared with | Its time | Its peak memory | Speed-up |");
    println!("|---|--:|--:|---|--:|--:|--:|");
    for Row { job, ours, peer, theirs } in rows {
        let theirs = theirs.map_or("| |".to_owned(), |cost| format!("{cost} | {:.1}×", cost.seconds / ours.seconds));
        println!("| {job} | {ours} | {peer} | {theirs} |");
    }
    Ok(())
}
