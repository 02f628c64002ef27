//! A set of object briefs and their system prompt: ours, or those of a 3JSBench checkout.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use plumbline_core::sha256;

use super::request::{Message, Piece};
use crate::files::{self, Loaded};

const THREEJSBENCH_PROMPT_SHA256: &str = "4877dcbae3c85c37078fae7a2b6a7a87060550e5855eeed0eeee26296b4359c6";

#[derive(clap::Args)]
#[group(id = "briefs")]
pub struct Source {
    /// A 3JSBench checkout, whose briefs and system prompt are used instead of Plumbline's
    #[arg(long, value_name = "DIR")]
    pub suite: Option<PathBuf>,
    /// Use this system prompt. Its runs are a cohort of their own
    #[arg(long, value_name = "FILE")]
    pub system_prompt: Option<PathBuf>,
}

pub struct Suite {
    pub prompt: String,
    /// By task.
    pub briefs: BTreeMap<String, String>,
}

impl Source {
    /// The user's own system prompt, less the line end that an editor adds.
    pub fn own_prompt(&self) -> Result<Option<String>> {
        let Some(path) = &self.system_prompt else { return Ok(None) };
        let prompt = read_text(path)?.replace("\r\n", "\n").trim_end_matches('\n').to_owned();
        ensure!(!prompt.trim().is_empty(), "{}: it is blank", path.display());
        Ok(Some(prompt))
    }
}

impl Suite {
    pub fn read(source: &Source) -> Result<Self> {
        let own = source.own_prompt()?;
        let Some(folder) = &source.suite else {
            let briefs =
                plumbline_tasks::object_briefs().into_iter().map(|(task, brief)| (task.to_owned(), brief.to_owned()));
            return Ok(Self {
                prompt: own.unwrap_or(plumbline_tasks::OBJECT_SYSTEM_PROMPT.to_owned()),
                briefs: briefs.collect(),
            });
        };
        let mut briefs = BTreeMap::new();
        for task in files::list(&folder.join("tasks"))?.into_iter().filter(|task| task.is_dir()) {
            let name = task.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if !name.starts_with('.') {
                briefs.insert(name, brief(&task.join("prompt.md"))?);
            }
        }
        ensure!(!briefs.is_empty(), "{}: it has no tasks/NAME/prompt.md", folder.display());
        Ok(Self { prompt: own.map_or_else(|| quoted_prompt(&folder.join("README.md")), Ok)?, briefs })
    }

    pub fn messages(&self, task: &str) -> Vec<Message> {
        vec![Message::system(&self.prompt), Message::user(vec![Piece::text(&self.briefs[task])])]
    }

    /// The tasks of a comma list, in its order.
    pub fn select(&self, list: &str) -> Result<Vec<String>> {
        if list == "all" {
            return Ok(self.briefs.keys().cloned().collect());
        }
        let names: Vec<String> = list.split(',').map(|name| name.trim().to_owned()).collect();
        for (index, name) in names.iter().enumerate() {
            ensure!(self.briefs.contains_key(name), "--tasks: the suite has no brief called {name:?}");
            ensure!(!names[..index].contains(name), "--tasks: {name:?} is named twice");
        }
        Ok(names)
    }
}

fn read_text(path: &Path) -> Result<String> {
    Ok(Loaded::read(path)?.input().text()?)
}

fn brief(path: &Path) -> Result<String> {
    let text = read_text(path)?;
    ensure!(!text.contains('\r'), "{}: it has Windows line ends, which would change the prompt", path.display());
    let brief = text.strip_suffix('\n').filter(|brief| !brief.ends_with('\n') && !brief.trim().is_empty());
    brief
        .map(str::to_owned)
        .with_context(|| format!("{}: a brief is not blank, and ends in one line feed", path.display()))
}

fn quoted_prompt(readme: &Path) -> Result<String> {
    let text = read_text(readme)?;
    let mut quotes = text.lines().filter_map(|line| line.strip_prefix("> "));
    let prompt = quotes.find(|quote| sha256(quote.as_bytes()) == THREEJSBENCH_PROMPT_SHA256).map(str::to_owned);
    prompt.with_context(|| {
        format!("{}: it does not quote 3JSBench's system prompt; name one with --system-prompt", readme.display())
    })
}
