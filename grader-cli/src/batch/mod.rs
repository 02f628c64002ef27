//! Grades many runs into a folder that `board` reads.

mod folders;
mod marb_statistics;
mod registries;
mod setting;
mod store;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use plumbline_core::render::{Subject, View};
use plumbline_core::{Graded, sha256};
use plumbline_report::board::{Role, Run, Status};
use plumbline_report::marb::MarbScores;
use plumbline_report::{Lane, SavedReport, to_json};

pub use self::folders::{cell_and_seed, discover};
pub use self::marb_statistics::marb_statistics;
pub use self::registries::Registry;
pub use self::setting::Settings;
pub use self::store::Store;
use self::store::stored;
use crate::files::{self, Loaded};

/// As much as the main thread has for a single grade.
const STACK_BYTES: usize = 8 << 20;
const PICTURE_SIZE: [usize; 2] = [240, 180];

/// A run that has been found and not yet graded.
pub struct Planned {
    pub run: Run,
    pub work: Work,
    /// The built-in task that its folder or log names.
    pub task: Option<String>,
    pub bindings: Option<PathBuf>,
}

/// Where a run's submission is.
pub enum Work {
    /// There is none, and the run's status says why.
    Nothing,
    File(PathBuf),
    /// In this `completion.json`, whose `asset.ts` was not written.
    Reply(PathBuf),
}

/// What became of a run.
pub struct Done {
    pub status: Status,
    /// Whether the record of an earlier batch still held.
    pub unchanged: bool,
    /// Kept only if [`Batch::keeps_marb`].
    pub marb: Option<MarbScores>,
}

pub struct Batch<'a> {
    pub settings: &'a Settings,
    pub store: &'a Store,
    pub keeps_marb: bool,
}

impl Planned {
    fn new(run: Run, file: Option<PathBuf>) -> Self {
        Self { run, work: file.map_or(Work::Nothing, Work::File), task: None, bindings: None }
    }
}

impl Batch<'_> {
    /// Grades each run, `jobs` at a time. An error is the batch's own, never a fault of the run.
    ///
    /// The runs get threads of their own. In the pool, a thread that waits inside one grade would start another, and
    /// the submissions in memory would have no limit.
    pub fn grade_all(&self, runs: &[&Planned], jobs: usize) -> Vec<Result<Done>> {
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} runs, {eta} left").expect("it is valid");
        let progress = ProgressBar::new(runs.len() as u64).with_style(style);
        let mut results: Vec<_> = runs.iter().map(|_| None).collect();
        let queue = Mutex::new(runs.iter().zip(&mut results));
        let next = || queue.lock().expect("nothing panics with the lock").next();
        std::thread::scope(|scope| {
            for _ in 0..jobs.min(runs.len()) {
                let grading = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
                    while let Some((planned, result)) = next() {
                        *result = Some(self.grade(planned).with_context(|| planned.run.origin.clone()));
                        progress.inc(1);
                    }
                });
                grading.expect("a thread can be started");
            }
        });
        progress.finish_and_clear();
        results.into_iter().flatten().collect()
    }

    fn grade(&self, planned: &Planned) -> Result<Done> {
        let own_setting = self.settings.with_bindings(planned)?;
        let setting = own_setting.as_ref().unwrap_or_else(|| self.settings.of(planned));
        let mut run = Run { redacted: setting.redacted, ..planned.run.clone() };
        let submission = planned.work.load().unwrap_or_else(|error| {
            (run.status, run.reason) = (Status::Unloadable, Some(format!("it cannot be read: {}", error.root_cause())));
            None
        });
        // If they cannot be read, grading says so.
        let parts = submission.as_ref().and_then(|file| setting.grader.own_parts(file).ok()).unwrap_or_default();
        let parts: Vec<_> = parts.iter().map(|part| (stored(Role::Kit, part), part)).collect();
        let depends_on = (&run, &setting.fingerprint, Vec::from_iter(parts.iter().map(|(part, _)| part)));
        run.fingerprint = Some(sha256(to_json(&depends_on).as_bytes()));
        if let Some(done) = self.unchanged(&run, submission.as_ref()) {
            return Ok(done);
        }

        self.store.remove(&run.id)?;
        let folder = self.store.begin(&run.id)?;
        let mut marb = None;
        if let Some(submission) = &submission {
            match setting.grade(submission, run.terms.lane)? {
                Ok(graded) if setting.redacted => {
                    let report = graded.report.redacted();
                    folder.write(Run::REPORT, to_json(&report).as_bytes())?;
                    run.record(&SavedReport::Redacted(report));
                    marb = graded.report.marb_v0_9;
                }
                Ok(graded) => {
                    if let Some(png) = picture(&graded) {
                        folder.write(Run::PICTURE, &png)?;
                        run.picture = true;
                    }
                    let report = graded.report;
                    let own = store::named(Role::Submission, &report.inputs.submission);
                    folder.write(&own.sha256, &submission.bytes)?;
                    run.files.push(own);
                    for (file, content) in parts {
                        folder.write(&file.sha256, &content.bytes)?;
                        run.files.push(file);
                    }
                    run.files.extend(setting.publish(self.store)?);
                    folder.write(Run::REPORT, to_json(&report).as_bytes())?;
                    marb = report.marb_v0_9.clone();
                    run.record(&SavedReport::Full(Box::new(report)));
                }
                Err(reason) => {
                    (run.status, run.reason) = (Status::Unloadable, Some(reason));
                    run.submission_sha256 = Some(submission.sha256().to_owned());
                }
            }
        }
        folder.write(Run::RECORD, to_json(&run).as_bytes())?;
        folder.finish()?;
        Ok(Done { status: run.status, unchanged: false, marb: marb.filter(|_| self.keeps_marb) })
    }

    /// What an earlier batch recorded, if nothing that it depends on has changed.
    fn unchanged(&self, run: &Run, submission: Option<&Loaded>) -> Option<Done> {
        let earlier = self.store.record(&run.id).filter(|earlier| earlier.fingerprint == run.fingerprint)?;
        if earlier.submission_sha256.as_deref() != submission.map(Loaded::sha256) {
            return None;
        }
        let needs_marb = self.keeps_marb && earlier.status == Status::Graded;
        let marb = if needs_marb { self.store.full_report(&run.id)?.marb_v0_9 } else { None };
        Some(Done { status: earlier.status, unchanged: true, marb })
    }
}

impl Work {
    fn load(&self) -> Result<Option<Loaded>> {
        Ok(match self {
            Self::Nothing => None,
            Self::File(path) => Some(Loaded::read(path)?),
            Self::Reply(path) => {
                let source = files::json::<serde_json::Value>(path)?["source"].as_str().unwrap_or_default().to_owned();
                Some(Loaded::new("asset.ts", source.into_bytes()))
            }
        })
    }
}

fn picture(graded: &Graded) -> Option<Vec<u8>> {
    let view = if graded.report.lane == Lane::House { View::Plan } else { View::Iso };
    (!graded.submission.parts.is_empty()).then(|| Subject::submission(graded).render(view, PICTURE_SIZE).png())
}

/// The lane that a submission's name suggests, if it could be one at all.
fn lane_by_name(path: &Path) -> Option<Lane> {
    let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
    match name.trim_end_matches(".gz").rsplit('.').next()? {
        _ if plumbline_core::has_step_extension(&name) => Some(Lane::Assembly),
        "json" if !name.starts_with("placements") => Some(Lane::House),
        "json" | "yaml" | "yml" => Some(Lane::Assembly),
        "ts" | "mts" | "js" | "mjs" | "glb" => Some(Lane::Object),
        _ => None,
    }
}
