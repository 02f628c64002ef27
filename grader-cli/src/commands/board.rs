//! `plumbline board`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use plumbline_report::board::Board;
use plumbline_report::forms::{board_csv, board_markdown, board_text};
use plumbline_report::to_json;

use crate::board::{Collection, Settings, redact_secrets, site};
use crate::{files, output};

#[derive(clap::Args)]
pub struct Args {
    /// The output of batches or their shards, JSON reports, MARB's grade files and registries, or folders of any of these
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The form of the board
    #[arg(long, default_value = "text")]
    format: Format,
    /// Write the board here instead of to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also write a static site with a page for every run
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// The site's title, introduction and links, in YAML
    #[arg(long, value_name = "FILE", requires = "site")]
    settings: Option<PathBuf>,
    /// The built app for --site [default: `dist` beside the program, or that of the checkout]
    #[arg(long, env = "PLUMBLINE_DIST", value_name = "DIR")]
    dist: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
    Csv,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    ensure!(!args.site.as_deref().is_some_and(files::is_standard_stream), "--site names a folder, so it cannot be `-`");
    let settings = args.settings.as_deref().map(Settings::read).transpose()?.unwrap_or_default();
    let mut collection = Collection::read(&args.paths, args.site.as_deref())?;
    args.out.iter().try_for_each(|path| files::ensure_not_input(path))?;
    if args.site.is_some() {
        redact_secrets(&mut collection)?;
    }
    let (mut board, indices) = Board::new(&collection.runs);
    board.notes.clone_from(&collection.notes);
    board.notes.iter().for_each(|note| output::warn(note));
    if let Some(folder) = &args.site {
        site::write(folder, args.dist.as_deref(), settings, &board, &indices, &collection)?;
    }
    let text = match args.format {
        Format::Text => board_text(&board),
        Format::Json => to_json(&board),
        Format::Markdown => board_markdown(&board),
        Format::Csv => board_csv(&board),
    };
    output::emit(&text, args.out.as_deref())?;
    Ok(ExitCode::SUCCESS)
}
