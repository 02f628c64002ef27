//! `plumbline batch`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use plumbline_report::board::{Role, Status};
use plumbline_report::marb::MarbScores;
use plumbline_report::number::counted;

use crate::batch::{self, Batch, Done, Registry, Settings, Store};
use crate::grading::Options;
use crate::output;
use crate::redaction::Redact;

#[derive(clap::Args)]
pub struct Args {
    /// A folder of runs, or a registry of them
    #[arg(value_name = "DIR|REGISTRY", required_unless_present_any = ["manifest", "config", "runs_dir"],
        conflicts_with_all = ["manifest", "config", "runs_dir"])]
    runs: Option<PathBuf>,
    /// The folder for the reports. A second batch into it grades only what has changed
    #[arg(long, value_name = "DIR", required_unless_present = "json")]
    out: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
    /// Grade only share I of N, counting from 1; `board` merges the shares
    #[arg(long, value_name = "I/N", value_parser = shard, conflicts_with = "json")]
    shard: Option<(usize, usize)>,
    /// How many runs to grade at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// When to write only hashes, verdicts and totals, and no submission or picture
    #[arg(long, value_name = "WHEN", default_value = "held-out", num_args = 0..=1, require_equals = true,
        default_missing_value = "always")]
    redact: Redact,
    /// MARB's run registry
    #[arg(long, value_name = "FILE", help_heading = AS_MARB)]
    manifest: Option<PathBuf>,
    /// A JSON file that lists the files of each cell
    #[arg(long, value_name = "FILE", help_heading = AS_MARB)]
    config: Option<PathBuf>,
    /// A folder of <cell>_<seed> folders
    #[arg(long, value_name = "DIR", help_heading = AS_MARB)]
    runs_dir: Option<PathBuf>,
    /// Write MARB's statistics file here
    #[arg(long, value_name = "OUT", help_heading = AS_MARB)]
    json: Option<PathBuf>,
}

const AS_MARB: &str = "As MARB's scripts take them";

fn shard(text: &str) -> Result<(usize, usize), String> {
    let numbers = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
    numbers
        .filter(|(index, count)| (1..=*count).contains(index))
        .ok_or("expected I/N with I from 1 to N, such as 2/4".into())
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let sources = [&args.runs, &args.manifest, &args.config, &args.runs_dir];
    let source = sources.into_iter().flatten().next().expect("clap requires one of them");
    ensure!(args.options.bindings.is_none(), "bindings belong to one attempt: put a bindings.json in its folder");
    let mut options = args.options.clone();
    let registry = (!source.is_dir()).then(|| Registry::read(source)).transpose()?;
    let mut runs = match &registry {
        Some(registry) => registry.complete(&mut options).and_then(|()| registry.runs())?,
        None => {
            let ours = [&args.out, &args.json, &options.task, &options.reference, &options.kit, &options.spec];
            batch::discover(source, &Vec::from_iter(ours.into_iter().flatten().map(PathBuf::as_path)))?
        }
    };
    ensure!(!runs.is_empty(), "{}: there are no runs in it (see `plumbline batch --help`)", source.display());
    if let Some(jobs) = args.jobs {
        rayon::ThreadPoolBuilder::new().num_threads(jobs.get()).build_global()?;
    }

    // With nowhere to keep them, reports are not worth their pictures and copies.
    let (scratch, redact) = match args.out {
        Some(_) => (None, args.redact),
        None => (Some(tempfile::tempdir()?), Redact::Always),
    };
    let out = args.out.as_deref().or(scratch.as_ref().map(tempfile::TempDir::path)).expect("there is one or the other");
    let settings = Settings::new(options.clone(), redact, &mut runs)?;
    let ceiling = args.json.as_ref().map(|_| ceiling(&settings)).transpose()?;
    let store = Store::open(out, source, runs.iter().map(|planned| planned.run.id.clone()).collect())?;
    settings.withdraw_secrets(&store)?;

    let (index, count) = args.shard.unwrap_or((1, 1));
    let share: Vec<_> = runs.iter().skip(index - 1).step_by(count).collect();
    let batch = Batch { settings: &settings, store: &store, keeps_marb: ceiling.is_some() };
    let done = all_done(batch.grade_all(&share, rayon::current_num_threads()))?;
    output::emit(&summary(&done), None)?;
    if let Some(key) = options.reference.as_ref().filter(|_| !settings.given().redacted) {
        warn_of_open_key(key, out);
    }
    if let Some((path, ceiling)) = args.json.as_ref().zip(ceiling) {
        let scores: Vec<_> = share.into_iter().zip(done.into_iter().map(|done| done.marb)).collect();
        output::emit(&batch::marb_statistics(&options, registry.as_ref(), &ceiling, &scores), Some(path))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// MARB's scores for the key against itself.
fn ceiling(settings: &Settings) -> Result<MarbScores> {
    let needs = "MARB's statistics need the answer key of an assembly: name it with --ref";
    let (setting, key) = (settings.given(), settings.given().inputs.reference.as_ref().context(needs)?);
    let is_key = |(role, file): &(Role, &crate::files::Loaded)| {
        matches!(role, Role::Reference | Role::Task) && file.name == key.name
    };
    let (_, key) = setting.grader.files().filter(is_key).last().context(needs)?;
    setting.grader.grade(key)?.report.marb_v0_9.context(needs)
}

fn all_done(results: Vec<Result<Done>>) -> Result<Vec<Done>> {
    let failed = results.iter().filter(|result| result.is_err()).count();
    match results.into_iter().collect() {
        Err(error) => {
            bail!("{} could not be graded, through no fault of the model. The first, {error:#}", counted(failed, "run"))
        }
        done => done,
    }
}

fn summary(done: &[Done]) -> String {
    let count = |status| done.iter().filter(|done| done.status == status).count();
    let unchanged = done.iter().filter(|done| done.unchanged).count();
    let kinds = [
        (Status::Graded, "loaded"),
        (Status::Unloadable, "will not load"),
        (Status::Absent, "absent"),
        (Status::NoReply, "with no reply"),
    ];
    let kinds: Vec<_> = kinds
        .iter()
        .filter(|kind| count(kind.0) > 0)
        .map(|(status, what)| format!(", {} {what}", count(*status)))
        .collect();
    format!(
        "{}{} ({} new or changed, {unchanged} unchanged)\n",
        counted(done.len(), "run"),
        kinds.concat(),
        done.len() - unchanged
    )
}

fn warn_of_open_key(key: &Path, out: &Path) {
    let (key, out) = (key.display(), out.display());
    output::warn(&format!("{key} is treated as public, and {out} holds a copy of it; --redact keeps a key secret"));
}
