//! `plumbline setup`.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use plumbline_asset::THREE_VERSION;
use plumbline_core::{Input, Task};
use plumbline_report::Lane;

use crate::sight::{LocalEye, weights};
use crate::{output, three};

#[derive(clap::Args)]
pub struct Args {
    /// Take Three.js from this copy of its npm package instead of asking npm
    #[arg(long, value_name = "PATH")]
    three: Option<PathBuf>,
    /// Take the vision model's two files from this folder instead of from the model hub
    #[arg(long, value_name = "DIR")]
    sight: Option<PathBuf>,
    /// Leave out the vision model, which is 815 MB. No built-in object task then passes
    #[arg(long, conflicts_with = "sight")]
    no_sight: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let path = if args.three.is_some() {
        three::install(args.three.as_deref())
    } else {
        three::locate(plumbline_asset::THREE_CORE, None)
    }?;
    output::emit(&format!("Three.js {THREE_VERSION} is at {}\n", path.display()), None)?;
    if !args.no_sight {
        let folder = weights::install(args.sight.as_deref())?;
        embed_built_in_texts(&LocalEye::new(folder.clone()))?;
        output::emit(&format!("The vision model is in {}\n", folder.display()), None)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Spares the first grade of each task the wait.
fn embed_built_in_texts(eye: &LocalEye) -> Result<()> {
    let mut texts = BTreeSet::new();
    for files in plumbline_tasks::names().into_iter().filter_map(plumbline_tasks::files) {
        let inputs: Vec<_> = files.into_iter().map(|(name, bytes)| Input { name, bytes }).collect();
        if let Some(task) = Task::open(&inputs)?.filter(|task| task.header.lane == Some(Lane::Object)) {
            texts.extend(plumbline_core::captions_of(&task)?);
        }
    }
    let bar = weights::progress(texts.len() as u64, "Reading the tasks {bar:40} {eta} left");
    bar.wrap_iter(texts.iter()).try_for_each(|text| eye.text(text).map(drop))?;
    bar.finish_and_clear();
    Ok(())
}
