//! `plumbline prompts`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use plumbline_report::number::counted;
use plumbline_report::to_json;

use crate::generate::suite::{self, Suite};
use crate::{files, output};

#[derive(clap::Args)]
pub struct Args {
    /// The folder in which to write TASK.json for each task
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    suite: suite::Source,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (suite, out) = (Suite::read(&args.suite)?, args.out.display());
    std::fs::create_dir_all(&args.out).with_context(|| format!("{out}: cannot make it"))?;
    for task in suite.briefs.keys() {
        let (path, messages) =
            (args.out.join(format!("{task}.json")), BTreeMap::from([("messages", suite.messages(task))]));
        files::save(&path, to_json(&messages).as_bytes())?;
    }
    output::emit(&format!("Wrote {} to {out}\n", counted(suite.briefs.len(), "prompt")), None)?;
    Ok(ExitCode::SUCCESS)
}
