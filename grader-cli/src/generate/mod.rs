//! `plumbline generate`: asks a model for objects as 3JSBench's generator does, or for assemblies and houses.

mod builds;
mod client;
mod completion;
mod pool;
mod request;
pub mod suite;
mod workbench;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use plumbline_core::sha256;
use plumbline_report::to_json;
use serde::Serialize;
use serde_json::{Value, json};

use self::client::{Client, Record};
use self::pool::Attempt;
use self::request::{REASONING, Route};
use self::suite::Suite;
use crate::chat::{Endpoint, MAX_RESPONSE_BYTES, RETRY_PAUSES};
use crate::files;

const OBJECTS: &str = "Objects";
const BUILDS: &str = "Assemblies and houses";

#[derive(clap::Args)]
pub struct Args {
    /// The model's id on the server
    #[arg(long, value_name = "ID")]
    model: String,
    /// The folder for the attempts. A second run into it sends only those that are missing
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// An OpenAI-compatible server, with its key in THREEJSBENCH_ENDPOINT_KEY [default: OpenRouter, with OPENROUTER_API_KEY]
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// The one provider that OpenRouter may use
    #[arg(long, value_name = "SLUG", conflicts_with = "base_url", value_parser = provider)]
    provider: Option<String>,
    /// Attempts at each task
    #[arg(long, value_name = "N", default_value = "3")]
    attempts: NonZeroUsize,
    /// Requests under way at once
    #[arg(long, value_name = "N", default_value = "4")]
    concurrency: NonZeroUsize,
    /// The most tokens in a reply
    #[arg(long, value_name = "N", default_value = "64000")]
    max_tokens: NonZeroUsize,
    #[command(flatten)]
    suite: suite::Source,
    /// The briefs to attempt
    #[arg(long, value_name = "A,B", default_value = "all", help_heading = OBJECTS)]
    tasks: String,
    /// The task to build
    #[arg(long, value_name = "NAME|PATH", conflicts_with = "tasks", help_heading = BUILDS)]
    task: Option<PathBuf>,
    /// The key of a held-out task, from which its kit is made
    #[arg(long = "ref", value_name = "FILE", conflicts_with_all = ["kit", "suite"], help_heading = BUILDS)]
    reference: Option<PathBuf>,
    /// A blind kit, ours or MARB's, for a runner who has no key
    #[arg(long, value_name = "ZIP", conflicts_with = "suite", help_heading = BUILDS)]
    kit: Option<PathBuf>,
    /// Send the pictures of the goal
    #[arg(long, help_heading = BUILDS)]
    sighted: bool,
    /// The most requests in an attempt. With more than one, the model may call tools that need no key
    #[arg(long, value_name = "N", default_value = "1", help_heading = BUILDS)]
    turns: NonZeroUsize,
}

/// `generation.json`: what may not change between two runs into one folder.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Generation<'a> {
    model: &'a str,
    api: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    base_url: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    provider: Option<&'a str>,
    reasoning: &'static str,
    max_tokens: usize,
    prompt_sha256: String,
    transport: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    build: Option<Value>,
}

fn provider(slug: &str) -> Result<String, &'static str> {
    let is_allowed = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-';
    let is_slug = !slug.is_empty() && !slug.starts_with('-') && slug.bytes().all(is_allowed);
    is_slug.then(|| slug.to_owned()).ok_or("expected lower-case letters, digits and hyphens")
}

pub fn run(args: &Args) -> Result<ExitCode> {
    ensure!(!args.model.trim().is_empty(), "--model is blank");
    let endpoint = Endpoint::new(args.base_url.as_deref())?;
    let route = Route {
        model: args.model.clone(),
        base_url: args.base_url.as_ref().map(|_| endpoint.base_url.clone()),
        provider: args.provider.clone(),
        max_tokens: args.max_tokens.get(),
    };
    let (client, suite) = (Client { route, endpoint }, Suite::read(&args.suite)?);
    // Either flag names a task of any lane.
    let named = args.task.as_ref().map_or(args.tasks.clone(), |task| task.to_string_lossy().into_owned());
    let is_build = (args.task.is_some() || builds::is_built_in(&named)) && !suite.briefs.contains_key(&named);
    if args.suite.suite.is_none() && (is_build || args.kit.is_some()) {
        return builds::run(args, is_build.then(|| args.task.clone().unwrap_or(named.into())), &client);
    }
    let has_build_flags = args.sighted || args.turns.get() > 1 || args.reference.is_some();
    ensure!(!has_build_flags, "--sighted, --turns and --ref are for an assembly or a house: name one with --task");
    objects(args, &suite, &suite.select(&named)?, &client)
}

fn objects(args: &Args, suite: &Suite, tasks: &[String], client: &Client) -> Result<ExitCode> {
    let count = tasks.len().checked_mul(args.attempts.get()).context("--attempts is too large")?;
    let job = |index: usize| {
        let task = &tasks[index / args.attempts];
        (format!("{task}/{}", index % args.attempts + 1), suite.messages(task))
    };
    open_folder(args, &client.route, &suite.prompt, None)?;
    // A changed brief stops the run before anything is paid for.
    (0..count).map(job).try_for_each(|(name, messages)| client::stored(&args.out.join(name), &messages).map(drop))?;
    pool::run(count, args.concurrency.get(), |index, _| {
        let (name, messages) = job(index);
        let (folder, body) = (args.out.join(&name), client.route.body(&messages, None));
        let (record, asset) = (client.ask(&folder, &body)?, folder.join("asset.ts"));
        if let Record::Fresh(completion) | Record::Stored(completion) = &record
            && let Some(reply) = completion.answer().filter(|_| !asset.exists())
        {
            files::replace(&asset, reply.source.as_bytes(), files::PRIVATE)?;
        }
        Ok(Attempt { name, records: vec![record], paused: false })
    })
}

/// Makes the output folder, or checks that it was made with the same settings.
fn open_folder(args: &Args, route: &Route, prompt: &str, build: Option<Value>) -> Result<()> {
    let generation = to_json(&Generation {
        model: &route.model,
        api: if route.base_url.is_some() { "openai-compatible" } else { "openrouter" },
        base_url: route.base_url.as_deref(),
        provider: route.provider.as_deref(),
        reasoning: REASONING,
        max_tokens: route.max_tokens,
        prompt_sha256: sha256(prompt.as_bytes()),
        transport: json!({ "attempts": RETRY_PAUSES.len() + 1, "maxResponseBytes": MAX_RESPONSE_BYTES }),
        build,
    });
    let path = args.out.join("generation.json");
    if !path.exists() {
        return files::replace(&path, generation.as_bytes(), files::PRIVATE);
    }
    let is_same = *files::Loaded::read(&path)?.bytes == *generation.as_bytes();
    ensure!(
        is_same,
        "{}: this folder was made with another model, server, prompt or kit; use another --out",
        path.display()
    );
    Ok(())
}
