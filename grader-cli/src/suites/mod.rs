//! `plumbline run`: takes several models through a suite of tasks, to a board and a site.

mod file;
mod stage;
mod subcommand;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Parser;
use plumbline_core::Input;

use self::file::{SHIPPED, Settings, SuiteFile, ensure_distinct, flags};
use self::stage::Stage;
use crate::files::{self, Loaded};
use crate::generate::args::{self, Spending};
use crate::generate::{self, Finish};
use crate::{chat, output};

/// The settings that mean nothing for an object, and that a suite of several lanes may still give to all.
const FOR_BUILDS: [&str; 6] = ["sighted", "unsighted", "turns", "mcp", "export_tool", "max_minutes"];

#[derive(clap::Args)]
pub struct Args {
    /// A suite's YAML file, or `assemblies`, `houses` or `objects`. A file may start programs, so read a stranger's first
    #[arg(value_name = "SUITE")]
    suite: PathBuf,
    /// The folder for the runs, the grades, the board and the site. A second run into it goes on from the first
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A model to run, in place of the suite's. It may be repeated
    #[arg(long = "model", value_name = "ID")]
    models: Vec<String>,
    /// The OpenAI-compatible server of each model that names none [default: OpenRouter]
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// Any other flag of `generate`, in place of the suite's own default, such as reasoning=off. It may be repeated
    #[arg(long = "set", value_name = "FLAG=VALUE", value_parser = setting)]
    settings: Vec<(String, serde_json::Value)>,
    #[command(flatten)]
    spending: Spending,
}

/// The flags of one model at one task.
#[derive(Parser)]
struct Line {
    #[command(flatten)]
    job: args::Args,
}

fn setting(text: &str) -> Result<(String, serde_json::Value), &'static str> {
    let (flag, value) = text.split_once('=').ok_or("expected FLAG=VALUE")?;
    Ok((flag.replace('-', "_"), value.parse::<bool>().map_or(value.into(), Into::into)))
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (out, here) = (std::path::absolute(&args.out)?, std::env::current_dir()?);
    let suite = read(args)?;
    let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
    let home = out.join("tasks");
    let home = if args.spending.dry_run && !home.exists() { scratch.path() } else { &home };
    let stages = suite.tasks.iter().map(|task| Stage::prepare(task.clone(), home)).collect::<Result<Vec<_>>>()?;
    ensure_distinct(stages.iter().map(|stage| stage.name.clone()), "task")?;

    // Task by task, so that a run that stops early leaves the models with about the same work done.
    let mut jobs = Vec::new();
    for stage in &stages {
        let of_stage = suite.models.iter().map(|model| job(&suite, stage, model, &out)).collect::<Result<Vec<_>>>()?;
        ensure_distinct(of_stage.iter().map(args::Args::label), "model")?;
        jobs.extend(of_stage);
    }
    ensure_keys_stay_apart(&jobs)?;
    let spending = Spending {
        max_cost: args.spending.max_cost.or(suite.max_cost),
        concurrency: args.spending.concurrency.or(suite.concurrency),
        ..args.spending.clone()
    };
    let finish = generate::run_all(&jobs, &spending)?;
    if !spending.dry_run && finish != Finish::Interrupted {
        let graded = grade(&stages, &out)?;
        std::env::set_current_dir(here)?;
        publish(&graded, &out)?;
    }
    Ok(finish.into())
}

/// The suite with the command line's changes. The paths in a file count from its folder, which becomes the current one.
fn read(args: &Args) -> Result<SuiteFile> {
    let mut suite = match SHIPPED.iter().find(|(name, _)| args.suite == Path::new(name) && !args.suite.is_file()) {
        Some(&(name, text)) => SuiteFile::read(Input { name, bytes: text.as_bytes() })?,
        None => {
            let suite = SuiteFile::read(Loaded::read(&args.suite)?.input())?;
            std::path::absolute(&args.suite)?.parent().map(std::env::set_current_dir).transpose()?;
            suite
        }
    };
    if !args.models.is_empty() {
        suite.models =
            args.models.iter().map(|id| Settings::from_iter([("model".into(), id.clone().into())])).collect();
    }
    ensure!(!suite.models.is_empty(), "{}: it lists no models, so name one with --model", args.suite.display());
    suite.defaults.extend(args.base_url.clone().map(|url| ("base_url".to_owned(), url.into())));
    suite.defaults.extend(args.settings.clone());
    Ok(suite)
}

/// A model's settings come before its task's, and those before the suite's.
fn job(suite: &SuiteFile, stage: &Stage, model: &Settings, out: &Path) -> Result<args::Args> {
    let mut settings: Settings =
        [&suite.defaults, &stage.settings, model].into_iter().flat_map(Settings::clone).collect();
    settings.retain(|key, _| !stage.is_object || !FOR_BUILDS.contains(&&**key) || stage.settings.contains_key(key));
    let line = ["generate".to_owned(), "--out=.".to_owned()].into_iter().chain(flags(&settings));
    let mut job = Line::try_parse_from(line).map(|line| line.job).map_err(|error| {
        let text = error.to_string();
        let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        anyhow!("the settings of task {} are not flags of `generate`: {cause}", stage.name)
    })?;
    job.out = out.join("runs").join(&stage.name).join(job.label());
    Ok(job)
}

/// One provider's key is no business of another's.
fn ensure_keys_stay_apart(jobs: &[args::Args]) -> Result<()> {
    let urls = jobs.iter().filter(|job| job.key_env.is_none()).filter_map(|job| job.base_url.as_deref());
    let hosts: BTreeSet<_> =
        urls.filter_map(|url| Some(url.parse::<ureq::http::Uri>().ok()?.host()?.to_owned())).collect();
    let shared = chat::KEY_VARIABLES[1];
    let is_set = std::env::var_os(shared).is_some_and(|key| !key.is_empty());
    ensure!(hosts.len() < 2 || !is_set, "{shared} would go to several servers: unset it, and give models a `key_env`");
    Ok(())
}

/// Grades each task's runs, and gives the folders with the grades.
fn grade(stages: &[Stage], out: &Path) -> Result<Vec<String>> {
    let folder = |kind: &str, stage: &Stage| out.join(kind).join(&stage.name);
    let batch = |stage: &Stage| {
        let [runs, graded] = ["runs", "graded"].map(|kind| folder(kind, stage).display().to_string());
        let line = [vec![runs, format!("--out={graded}")], stage.grading_flags()].concat();
        let summary = subcommand::run(&["batch"], &line).with_context(|| format!("task {}", stage.name))?;
        output::progress(&format!("{}: {}", stage.name, summary.lines().next().unwrap_or_default()));
        Ok(graded)
    };
    stages.iter().filter(|stage| has_attempts(&folder("runs", stage))).map(batch).collect()
}

/// Writes and prints the board, and makes the site if the app is there.
fn publish(graded: &[String], out: &Path) -> Result<()> {
    let path = |inner: &str| out.join(inner).display().to_string();
    if graded.is_empty() {
        return Ok(());
    }
    let board = |flag: String| subcommand::run(&["board"], &[graded, &[flag]].concat());
    files::replace(&out.join("board.json"), board("--format=json".to_owned())?.as_bytes(), files::PUBLIC)?;
    output::emit(&format!("\n{}", board("--format=text".to_owned())?), None)?;
    match board(format!("--site={}", path("site"))) {
        Ok(_) => output::progress(&format!("The board is in {}, and the site in {}", path("board.json"), path("site"))),
        Err(error) => output::warn(&format!("the board is in {}, but there is no site: {error:#}", path("board.json"))),
    }
    Ok(())
}

/// Whether any model has begun an attempt at a task.
fn has_attempts(task: &Path) -> bool {
    let is_shown =
        |path: &PathBuf| path.is_dir() && !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".");
    let folders = |folder: &Path| files::list(folder).into_iter().flatten().filter(is_shown);
    folders(task).any(|model| folders(&model).next().is_some())
}
