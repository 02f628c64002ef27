//! One model at its tasks, with the folder for its attempts.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use plumbline_core::{Input, Task};
use plumbline_report::number::counted;
use plumbline_report::{Lane, to_json};
use serde_json::Value;

use super::args::{Args, Spending};
use super::builds::Builds;
use super::client::Client;
use super::folder;
use super::gate::Gate;
use super::objects::Objects;
use super::record::RequestFolder;
use super::suite::Suite;
use super::work::{Attempt, Standing, Work};
use crate::authoring::Source;
use crate::authoring::kit::BlindKit;
use crate::authoring::pictures::Quality;
use crate::chat::KEY_VARIABLES;
use crate::files::Loaded;

pub struct Job<'a> {
    pub args: &'a Args,
    pub work: Box<dyn Work + 'a>,
    client: Client,
    settings: String,
}

/// Kits take a while to draw, and the models of a suite share them. They are known by task, key and archive.
type Kits = BTreeMap<[Option<PathBuf>; 3], Arc<BlindKit>>;

/// Reads and checks all that the jobs need, so that a mistake in the last one stops the run before anything is paid for.
pub fn plan<'a>(all: &'a [Args], spending: &Spending) -> Result<Vec<Job<'a>>> {
    let secrets: Vec<&str> = all.iter().filter_map(|args| args.key_env.as_deref()).chain(KEY_VARIABLES).collect();
    // A dry run shows no picture, and needs a kit's version only to compare it with an earlier run's.
    let is_unseen = spending.dry_run && !all.iter().any(|args| args.out.exists());
    let quality = if is_unseen { Quality::Draft } else { Quality::Full };
    let mut kits = Kits::new();
    let job = |args: &'a Args| {
        let client = Client::new(args, spending)?;
        let work = work(args, &secrets, &mut kits, quality)?;
        let (prompt, build) = work.terms();
        let settings = folder::settings(&client.route(), prompt, build);
        folder::ensure_fits(&args.out, &settings)?;
        for index in 0..work.count() {
            let stored = work.opening_folder(&args.out.join(work.name(index)));
            stored.iter().try_for_each(|path| RequestFolder(path).ensure_asks(work.opening(index).messages))?;
        }
        Ok(Job { args, work, client, settings })
    };
    all.iter().map(job).collect()
}

fn work<'a>(args: &'a Args, secrets: &[&str], kits: &mut Kits, quality: Quality) -> Result<Box<dyn Work + 'a>> {
    let suite = Suite::read(&args.suite)?;
    // Either flag names a task of any lane.
    let named = args.task.as_ref().map_or(args.tasks.clone(), |task| task.to_string_lossy().into_owned());
    let is_build = (args.task.is_some() || is_built_in_build(&named)) && !suite.briefs.contains_key(&named);
    if args.suite.suite.is_some() || !is_build && args.kit.is_none() {
        ensure!(
            !args.sighted && args.turns() == 1 && args.reference.is_none() && args.mcp.is_none(),
            "--sighted, --turns, --mcp and --ref are for an assembly or a house: name one with --task"
        );
        return Ok(Box::new(Objects::new(suite, &named, args.attempts.get())?));
    }
    let task = is_build.then(|| args.task.clone().unwrap_or(named.into()));
    let origin = [task.clone(), args.reference.clone(), args.kit.clone()];
    if !kits.contains_key(&origin) {
        kits.insert(origin.clone(), Arc::new(kit(args, task.clone(), quality)?));
    }
    Ok(Box::new(Builds::new(args, task, kits[&origin].clone(), secrets)?))
}

fn kit(args: &Args, task: Option<PathBuf>, quality: Quality) -> Result<BlindKit> {
    if let Some(archive) = &args.kit {
        return BlindKit::open(&Loaded::read(archive)?);
    }
    let source = Source { task: task.context("name a task or a kit")?, reference: args.reference.clone() };
    BlindKit::read(&source, quality)
}

/// Whether a name is that of a built-in assembly or house.
fn is_built_in_build(name: &str) -> bool {
    let files = plumbline_tasks::files(name).unwrap_or_default();
    let task = files.first().and_then(|&(name, bytes)| Task::open(&[Input { name, bytes }]).ok()?);
    task.is_some_and(|task| matches!(task.header.lane, Some(Lane::Assembly | Lane::House)))
}

impl Job<'_> {
    pub fn open(&self) -> Result<()> {
        folder::open(&self.args.out, &self.settings)
    }

    pub fn attempt(&self, index: usize, gate: &Gate) -> Result<Attempt> {
        let name = self.work.name(index);
        let Some(_lock) = folder::lock(&self.args.out, &name)? else {
            return Ok(Attempt::idle(Standing::Unfinished, "another process is at work on it"));
        };
        self.work.attempt(index, &self.args.out.join(name), &self.client, gate)
    }

    /// A line that says what is left to send, and where to.
    pub fn summary(&self) -> String {
        let (args, count, endpoint) = (self.args, self.work.count(), self.client.endpoint());
        let left = (0..count).filter(|index| !args.out.join(self.work.name(*index)).exists()).count();
        let tools = args.mcp.as_ref().map(|command| format!(", with the tools of `{command}`")).unwrap_or_default();
        format!(
            "{}: {left} of {} to begin, each of up to {} of up to {} tokens, by {} at {} ({}){tools}\n",
            args.out.display(),
            counted(count, "attempt"),
            counted(args.turns(), "request"),
            args.max_tokens,
            args.model,
            endpoint.base_url,
            if endpoint.has_key() { "with a key" } else { "with no key" },
        )
    }

    /// The first request, with its pictures cut short.
    pub fn sample(&self) -> Result<String> {
        let mut body = serde_json::to_value(self.client.route().body(self.work.opening(0)))?;
        for piece in body["messages"][1]["content"].as_array_mut().into_iter().flatten() {
            if let Some(Value::String(url)) = piece.pointer_mut("/image_url/url") {
                *url = format!("{url:.40}…");
            }
        }
        Ok(to_json(&body))
    }
}
