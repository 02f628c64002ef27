//! Grades one run into the store. Whatever is wrong with the run becomes its result.

use anyhow::{Result, ensure};
use plumbline_core::render::{Subject, View};
use plumbline_core::{Graded, sha256};
use plumbline_report::board::{Role, Run, Status};
use plumbline_report::marb::MarbScores;
use plumbline_report::{Lane, SavedReport, to_json};
use serde::{Deserialize, Serialize};

use super::names::{BINDINGS, COMPLETION};
use super::plan::{Planned, Work};
use super::setting::{Setting, Settings};
use super::store::{self, Store, Unfinished, stored};
use crate::files::{self, Loaded};

const ANSWERS: &str = "answers.json";
const PICTURE_SIZE: [usize; 2] = [240, 180];

/// What became of a run.
#[derive(Serialize, Deserialize)]
pub struct Done {
    pub status: Status,
    /// Whether the record of an earlier batch still held.
    pub unchanged: bool,
    /// Kept only if [`Batch::keeps_marb`].
    pub marb: Option<MarbScores>,
}

pub struct Batch {
    pub settings: Settings,
    pub store: Store,
    pub keeps_marb: bool,
    /// The longest that one run may take.
    pub timeout_seconds: u64,
}

/// A run's files, and the setting that it is graded in.
struct Opened<'a> {
    run: Run,
    submission: Option<Loaded>,
    shared: &'a Setting,
    /// With the run's bindings.
    own: Option<Setting>,
}

impl Batch {
    /// An error is the batch's own, never a fault of the run.
    pub fn grade(&self, planned: &Planned) -> Result<Done> {
        let _lock = self.store.lock(&planned.run.id)?;
        let opened = self.open(planned)?;
        let (setting, submission) = (opened.setting(), opened.submission.as_ref());
        let earlier = self.store.record(&planned.run.id);
        if let Some(done) = self.unchanged(earlier.as_ref(), &self.fingerprint_if_stopped(&opened), submission) {
            return Ok(done);
        }
        let parts = submission.map_or(Ok(Vec::new()), |file| own_parts(planned, setting, file));
        let part_files = Vec::from_iter(parts.iter().flatten().map(|part| stored(Role::Kit, part)));
        let fingerprint = sha256(to_json(&(&opened.run, &setting.fingerprint, part_files)).as_bytes());
        if let Some(done) = self.unchanged(earlier.as_ref(), &fingerprint, submission) {
            return Ok(done);
        }

        let answers = earlier.zip(submission).and_then(|(earlier, file)| self.store.answers(&earlier, file));
        let mut run = Run { fingerprint: Some(fingerprint), ..opened.run.clone() };
        self.store.remove(&run.id)?;
        let (folder, mut marb) = (self.store.begin(&run.id)?, None);
        match (submission, parts) {
            (None, _) => {}
            (Some(file), Err(error)) => {
                refuse(&mut run, Some(file), format!("a part cannot be read: {}", error.root_cause()))
            }
            (Some(file), Ok(parts)) => {
                match setting.grade(file, &parts, run.terms.lane, answers.as_ref())? {
                    Ok((graded, answers)) => {
                        marb = graded.report.marb_v0_9.clone().filter(|_| self.keeps_marb);
                        keep(&mut run, &folder, graded, file, &parts)?;
                        if let Some(answers) = answers.filter(|_| !run.redacted) {
                            let answers = Loaded::new(ANSWERS, answers.into_bytes());
                            folder.keep(run.files.push_mut(stored(Role::Answers, &answers)), &answers)?;
                        }
                    }
                    Err(reason) => refuse(&mut run, Some(file), reason),
                }
                if !run.redacted {
                    run.files.extend(setting.publish(&self.store)?);
                }
            }
        }
        finish(run, folder, marb)
    }

    /// Records a run whose grade ended or outlasted the process that made it.
    pub fn record_stopped(&self, planned: &Planned, reason: &str) -> Result<Done> {
        let _lock = self.store.lock(&planned.run.id)?;
        let opened = self.open(planned)?;
        let mut run = Run { fingerprint: Some(self.fingerprint_if_stopped(&opened)), ..opened.run };
        (run.status, run.reason) = (Status::Unloadable, Some(reason.to_owned()));
        run.submission_sha256 = opened.submission.map(|file| file.sha256().to_owned());
        self.store.remove(&run.id)?;
        let folder = self.store.begin(&run.id)?;
        finish(run, folder, None)
    }

    fn open(&self, planned: &Planned) -> Result<Opened<'_>> {
        let shared = self.settings.of(planned);
        let mut run = Run { redacted: shared.redacted, ..planned.run.clone() };
        let bindings = || {
            let file = planned.has_bindings.then(|| own_file(planned, BINDINGS.as_ref())).transpose();
            file.map_err(|error| format!("its {BINDINGS} cannot be read: {}", error.root_cause()))
        };
        let submission =
            submission(planned, shared).map_err(|error| format!("it cannot be read: {}", error.root_cause()));
        let files = submission.and_then(|file| Ok((if file.is_some() { bindings()? } else { None }, file)));
        let (bindings, submission) = files.unwrap_or_else(|reason| {
            (run.status, run.reason) = (Status::Unloadable, Some(reason));
            (None, None)
        });
        let own = bindings.map(|bindings| self.settings.with_bindings(planned, bindings)).transpose()?;
        Ok(Opened { run, submission, shared, own })
    }

    /// It leaves out the run's parts, since looking for them may be what stopped it.
    fn fingerprint_if_stopped(&self, opened: &Opened) -> String {
        sha256(to_json(&(&opened.run, &opened.setting().fingerprint, self.timeout_seconds)).as_bytes())
    }

    /// What an earlier batch recorded, if nothing that it depends on has changed.
    fn unchanged(&self, earlier: Option<&Run>, fingerprint: &str, submission: Option<&Loaded>) -> Option<Done> {
        let earlier = earlier.filter(|earlier| earlier.fingerprint.as_deref() == Some(fingerprint))?;
        if earlier.submission_sha256.as_deref() != submission.map(Loaded::sha256) {
            return None;
        }
        let needs_marb = self.keeps_marb && earlier.status == Status::Graded;
        let marb = if needs_marb { self.store.full_report(&earlier.id)?.marb_v0_9 } else { None };
        Some(Done { status: earlier.status, unchanged: true, marb })
    }
}

impl Opened<'_> {
    fn setting(&self) -> &Setting {
        self.own.as_ref().unwrap_or(self.shared)
    }
}

fn own_file(planned: &Planned, name: &std::ffi::OsStr) -> Result<Loaded> {
    let path = planned.folder().join(name);
    // Where runs share a folder, a link inside it leads to another's work.
    ensure!(!(planned.shares_folder && path.is_symlink()), "it is a link");
    files::own_file(&path, planned.folder())?;
    Loaded::peek(&path)
}

fn submission(planned: &Planned, setting: &Setting) -> Result<Option<Loaded>> {
    Ok(match &planned.work {
        Work::Nothing => None,
        Work::File(name) => {
            let file = own_file(planned, name)?;
            let paths = file.path().zip(setting.key().and_then(Loaded::path));
            let is_key = paths.is_some_and(|(own, key)| same_file::is_same_file(own, key).unwrap_or(false));
            ensure!(!is_key, "it is the answer key's own file");
            Some(file)
        }
        Work::Reply => {
            let completion: serde_json::Value =
                serde_json::from_str(&own_file(planned, COMPLETION.as_ref())?.input().text()?)?;
            Some(Loaded::new("asset.ts", completion["source"].as_str().unwrap_or_default().as_bytes().to_vec()))
        }
    })
}

/// Where runs share a folder, only its `kit` holds parts.
fn own_parts(planned: &Planned, setting: &Setting, submission: &Loaded) -> Result<Vec<Loaded>> {
    let within = if planned.shares_folder { planned.folder().join("kit") } else { planned.folder().to_owned() };
    submission.parts_within(setting.grader.kit(), &within)
}

/// A message may quote the submission, and a good submission is as secret as the key.
fn refuse(run: &mut Run, submission: Option<&Loaded>, reason: String) {
    (run.status, run.reason) = (Status::Unloadable, Some(reason));
    run.submission_sha256 = submission.map(|file| file.sha256().to_owned());
    if run.redacted {
        run.redact();
    }
}

/// Writes a grade, and unless it is redacted all that shows it and repeats it.
fn keep(run: &mut Run, folder: &Unfinished, graded: Graded, submission: &Loaded, parts: &[Loaded]) -> Result<()> {
    run.terms.lane = graded.report.lane;
    let report = if run.redacted {
        SavedReport::Redacted(graded.report.redacted())
    } else {
        let own = (store::named(Role::Submission, &graded.report.inputs.submission), submission);
        for (file, content) in [own].into_iter().chain(parts.iter().map(|part| (stored(Role::Kit, part), part))) {
            let kept = folder.keep(&file, content);
            if let Err(changed) = content.ensure_unchanged() {
                refuse(run, None, changed.root_cause().to_string());
                return Ok(());
            }
            kept?;
            run.files.push(file);
        }
        if let Some(png) = picture(&graded) {
            folder.write(Run::PICTURE, &png)?;
            run.picture = true;
        }
        SavedReport::Full(Box::new(graded.report))
    };
    run.record(&report);
    folder.write(Run::REPORT, to_json(&report).as_bytes())
}

fn finish(run: Run, folder: Unfinished, marb: Option<MarbScores>) -> Result<Done> {
    folder.write(Run::RECORD, to_json(&run).as_bytes())?;
    folder.finish()?;
    Ok(Done { status: run.status, unchanged: false, marb })
}

fn picture(graded: &Graded) -> Option<Vec<u8>> {
    let view = if graded.report.lane == Lane::House { View::Plan } else { View::Iso };
    (!graded.submission.parts.is_empty()).then(|| Subject::submission(graded).render(view, PICTURE_SIZE).png())
}
