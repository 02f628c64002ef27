//! `plumbline batch`.

use std::collections::BTreeMap;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use plumbline_report::board::Status;
use plumbline_report::marb::MarbScores;
use plumbline_report::number::counted;

use crate::batch::{self, Batch, Done, Planned, Registry, Remarks, Settings, Store, Supervisor};
use crate::files::{self, Loaded};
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
    /// How long one run may take before it counts as one that will not load
    #[arg(long, value_name = "SECONDS", default_value = "600")]
    timeout: NonZeroU32,
    /// Grade the runs that another `plumbline batch` sends
    #[arg(long, hide = true)]
    worker: bool,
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
    let jobs = args.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    if args.jobs.is_some() {
        rayon::ThreadPoolBuilder::new().num_threads(jobs).build_global()?;
    }
    if args.worker {
        return batch::serve(args.options.clone(), jobs, |options, out| args.batch(options, out));
    }
    files::map_large_files();
    let sources = [&args.runs, &args.manifest, &args.config, &args.runs_dir];
    let source = sources.into_iter().flatten().next().expect("clap requires one of them");
    ensure!(args.options.bindings.is_none(), "bindings belong to one attempt: put a bindings.json in its folder");
    let has_answers = args.options.answers.is_some() || args.options.save_answers.is_some();
    ensure!(!has_answers, "answers belong to one attempt, and a batch keeps those of each in its output");
    ensure!(!args.out.as_deref().is_some_and(files::is_standard_stream), "--out names a folder, so it cannot be `-`");
    let (mut options, mut scratch) = (args.options.clone(), Scratch::default());
    let registry = (!source.is_dir()).then(|| Registry::read(source)).transpose()?;
    registry.iter().try_for_each(|registry| registry.complete(&mut options))?;
    let out = args.out.clone().map_or_else(|| scratch.folder(), Ok)?;
    let mut batch = args.batch(scratch.spool(options.clone())?, &out)?;

    let mut remarks = Remarks::default();
    let found = match &registry {
        Some(registry) => registry.runs()?,
        None => {
            let ours = [&args.out, &args.json, &options.task, &options.reference, &options.kit, &options.spec];
            let ours = Vec::from_iter(ours.into_iter().flatten().map(PathBuf::as_path));
            let task = batch.settings.given().inputs.task.as_ref().map(|task| task.name.as_str());
            batch::discover(source, &ours, task, &mut remarks)?
        }
    };
    let runs = batch::file_runs(found, &mut batch.settings, &mut remarks)?;
    remarks.lines().for_each(|line| output::warn(&line));
    ensure!(!runs.is_empty(), "{}: there are no runs in it to grade (see `plumbline batch --help`)", source.display());
    runs.iter().filter_map(Planned::file).for_each(|file| files::protect(&file));
    args.json.iter().try_for_each(|path| files::ensure_not_input(path))?;
    let ceiling = args.json.as_ref().map(|_| ceiling(&batch.settings)).transpose()?;
    let contested = batch.store.register(source, runs.iter().map(|planned| planned.run.id.clone()).collect())?;
    if !contested.is_empty() {
        let runs = counted(contested.len(), "run");
        output::warn(&format!(
            "{} has {runs} of the same name from another source, which this batch replaces",
            out.display()
        ));
    }
    batch.settings.withdraw_secrets(&batch.store)?;

    let (index, count) = args.shard.unwrap_or((1, 1));
    let share: Vec<_> = runs.iter().skip(index - 1).step_by(count).collect();
    let done = all_done(Supervisor::new(&batch, &out, &share).grade_all(jobs)?)?;
    let account = summary(&done) + &findings(&share, remarks.left_out);
    if args.json.as_deref().is_some_and(files::is_standard_stream) {
        account.lines().for_each(output::progress);
    } else {
        output::emit(&account, None)?;
    }
    if let Some(key) = options.reference.as_ref().filter(|_| !batch.settings.given().redacted) {
        warn_of_open_key(key, &out, batch.settings.given().inputs.is_held_out());
    }
    if let Some((path, ceiling)) = args.json.as_ref().zip(ceiling) {
        let scores: Vec<_> = share.into_iter().zip(done.into_iter().map(|done| done.marb)).collect();
        output::emit(&batch::marb_statistics(&options, registry.as_ref(), &ceiling, &scores), Some(path))?;
    }
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn batch(&self, options: Options, out: &Path) -> Result<Batch> {
        // With nowhere to keep them, reports are not worth their pictures and copies.
        let settings = Settings::new(options, if self.out.is_some() { self.redact } else { Redact::Always })?;
        let timeout_seconds = self.timeout.get().into();
        Ok(Batch { settings, store: Store::at(out), keeps_marb: self.json.is_some(), timeout_seconds })
    }
}

/// Folders that last as long as the command.
#[derive(Default)]
struct Scratch(Vec<tempfile::TempDir>);

impl Scratch {
    fn folder(&mut self) -> Result<PathBuf> {
        Ok(self.0.push_mut(tempfile::tempdir()?).path().to_owned())
    }

    /// Copies each input that is a pipe to a private file, since the grading process has to read it again.
    fn spool(&mut self, mut options: Options) -> Result<Options> {
        let is_pipe = |path: &&mut PathBuf| {
            files::is_standard_stream(path)
                || path.starts_with("/dev/stdin")
                || path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir())
        };
        let paths = [&mut options.task, &mut options.reference, &mut options.kit, &mut options.spec];
        for path in paths.into_iter().flatten().filter(is_pipe) {
            let file = Loaded::read(path)?;
            *path = self.folder()?.join(&file.name);
            files::create(path, &file.bytes, files::PRIVATE)?;
        }
        Ok(options)
    }
}

/// MARB's scores for the key against itself.
fn ceiling(settings: &Settings) -> Result<MarbScores> {
    let needs = "MARB's statistics need the answer key of an assembly: name it with --ref";
    let setting = settings.given();
    setting.grader.grade(setting.key().context(needs)?)?.report.marb_v0_9.context(needs)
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

/// The cells and tasks that were found, with the number of their runs, and how much was left out.
fn findings(runs: &[&Planned], left_out: usize) -> String {
    let tally = |name: fn(&Planned) -> String| {
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        runs.iter().for_each(|planned| *counts.entry(name(planned).replace(char::is_control, " ")).or_default() += 1);
        Vec::from_iter(counts.iter().map(|(name, count)| format!("{name} ({count})"))).join(", ")
    };
    let cells = tally(|planned| planned.run.cell.clone());
    let tasks =
        tally(|Planned { run, .. }| run.terms.task.clone().unwrap_or(format!("no task, {} lane", run.terms.lane)));
    let left_out = if left_out > 0 { format!("Left out: {left_out}, as the warnings say\n") } else { String::new() };
    format!("Cells: {cells}\nTasks: {tasks}\n{left_out}")
}

fn warn_of_open_key(key: &Path, out: &Path, is_held_out: bool) {
    let (key, out) = (key.display(), out.display());
    output::warn(&match is_held_out {
        true => format!("{out} holds a copy of the held-out key {key}; publish only what `board --site` makes of it"),
        false => format!("{key} is treated as public, and {out} holds a copy of it; --redact keeps a key secret"),
    });
}
