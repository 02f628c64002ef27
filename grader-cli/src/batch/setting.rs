//! What the runs of a batch are graded against: read once for each task.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Result, anyhow};
use plumbline_core::{Profile, has_step_extension, sha256};
use plumbline_report::board::{Role, Stored, Terms};
use plumbline_report::{Inputs, Lane, to_json};

use super::plan::Planned;
use super::store::{Store, stored};
use crate::files::Loaded;
use crate::grading::{Answered, Grader, Options};
use crate::redaction::Redact;

/// The setting of each task in a batch.
pub struct Settings {
    pub options: Options,
    redact: Redact,
    /// By the built-in task that runs name. `None` is the command line's.
    by_task: BTreeMap<Option<String>, Setting>,
}

/// One task, key and kit.
pub struct Setting {
    pub grader: Grader,
    pub inputs: Inputs,
    pub redacted: bool,
    /// Changes whenever a grade in this setting might.
    pub fingerprint: String,
    /// The lane of its task or key.
    pub lane: Option<Lane>,
    profile: Profile,
    files: Vec<Stored>,
    /// Why nothing can be graded in it.
    defect: OnceLock<Option<String>>,
}

impl Settings {
    pub fn new(options: Options, redact: Redact) -> Result<Self> {
        let given = Setting::new(&options, redact, None)?;
        Ok(Self { options, redact, by_task: BTreeMap::from([(None, given)]) })
    }

    /// Whether the command names nothing that a run's choice of task could give away.
    pub fn leaves_task_open(&self) -> bool {
        [&self.options.task, &self.options.reference, &self.options.spec].iter().all(|path| path.is_none())
    }

    /// Reads the setting of a built-in task.
    pub fn add(&mut self, task: &str) -> Result<()> {
        let task = Some(task.to_owned());
        if !self.by_task.contains_key(&task) {
            let setting = Setting::new(&self.options_of(task.as_deref()), self.redact, None)?;
            self.by_task.insert(task, setting);
        }
        Ok(())
    }

    /// The built-in tasks that have been added.
    pub fn tasks(&self) -> Vec<String> {
        self.by_task.keys().flatten().cloned().collect()
    }

    fn options_of(&self, task: Option<&str>) -> Options {
        Options { task: task.map(PathBuf::from).or(self.options.task.clone()), ..self.options.clone() }
    }

    pub fn of(&self, planned: &Planned) -> &Setting {
        &self.by_task[&planned.task]
    }

    /// A setting for one run and its bindings file.
    pub fn with_bindings(&self, planned: &Planned, bindings: Loaded) -> Result<Setting> {
        Setting::new(&self.options_of(planned.task.as_deref()), self.redact, Some(bindings))
    }

    /// The setting that the command line names.
    pub fn given(&self) -> &Setting {
        &self.by_task[&None]
    }

    /// Takes out of the store each key that is now secret, and that an earlier batch may have copied there.
    pub fn withdraw_secrets(&self, store: &Store) -> Result<()> {
        for setting in self.by_task.values().filter(|setting| setting.redacted) {
            // MARB's spec may hold the key's poses.
            let specs = setting.grader.files().filter(|(role, _)| *role == Role::Spec).map(|(_, spec)| spec);
            specs.chain(setting.key()).try_for_each(|file| store.withdraw(file.sha256()))?;
        }
        Ok(())
    }
}

impl Setting {
    fn new(options: &Options, redact: Redact, bindings: Option<Loaded>) -> Result<Self> {
        let mut grader = Grader::new(options)?;
        grader.bindings = bindings;
        let (inputs, lane) = grader.terms()?;
        let redacted = redact.applies_to(&inputs);
        let files: Vec<_> = grader.files().map(|(role, file)| Stored { shared: true, ..stored(role, file) }).collect();
        let depends_on = (env!("CARGO_PKG_VERSION"), &files, &inputs, redacted, grader.eyes.has_sight());
        let fingerprint = sha256(to_json(&depends_on).as_bytes());
        let (profile, defect) = (options.profile, OnceLock::new());
        let mut setting = Self { grader, inputs, redacted, fingerprint, lane, profile, files, defect };
        let of_key =
            |key: &Loaded| if has_step_extension(&key.name) { Some(Lane::Assembly) } else { key.input().lane() };
        setting.lane = lane.or_else(|| setting.key().and_then(of_key));
        Ok(setting)
    }

    /// The reference that was given, or else the task's own.
    pub fn key(&self) -> Option<&Loaded> {
        let name = &self.inputs.reference.as_ref()?.name;
        let keys = self
            .grader
            .files()
            .filter(|(role, file)| matches!(role, Role::Reference | Role::Task) && file.name == *name);
        keys.last().map(|(_, key)| key)
    }

    /// Adds its task, key and profile to a run's terms.
    pub fn complete(&self, terms: &mut Terms) {
        (terms.task, terms.task_sha256) = self.inputs.task.clone().map(|task| (task.name, task.sha256)).unzip();
        terms.key = self.inputs.reference.as_ref().map(|key| key.sha256.clone());
        terms.conditions.extend((self.profile == Profile::Marb).then(|| Terms::MARB_PROFILE.to_owned()));
        let judge = self.grader.eyes.judge_name().filter(|_| terms.lane == Lane::Object);
        terms.conditions.extend(judge.map(|model| format!("judged by {model}")));
    }

    /// The grade with its answers file, or else why the submission will not load. `answers` are from an earlier batch.
    ///
    /// # Errors
    /// When the fault is not the run's, such as a damaged key.
    pub fn grade(
        &self,
        submission: &Loaded,
        parts: &[Loaded],
        lane: Lane,
        answers: Option<&Loaded>,
    ) -> Result<Result<Answered, String>> {
        let eyes = &self.grader.eyes;
        let inquiry = eyes.inquiry(answers)?;
        let inquiry = if eyes.judge_name().is_some() { inquiry } else { inquiry.without_judge() };
        // With no task or key, a JSON file may prove to be a scene or a placement list.
        let belongs = |own: Lane| own == lane || (self.lane.is_none() && own != Lane::Object && lane != Lane::Object);
        let error = match self.grader.grade_with(submission, parts, inquiry) {
            Ok(answered) if belongs(answered.0.report.lane) => return Ok(Ok(answered)),
            Ok((graded, _)) => return Ok(Err(format!("it belongs to the {} lane", graded.report.lane))),
            Err(error) => match parts.iter().chain([submission]).try_for_each(Loaded::ensure_unchanged) {
                Ok(()) => error.downcast::<plumbline_core::Error>()?,
                Err(changed) => return Ok(Err(changed.root_cause().to_string())),
            },
        };
        self.ensure_sound(lane)?;
        let is_blamed = |(role, file): (Role, &Loaded)| role != Role::Bindings && file.name == error.file;
        if error.file == submission.name || !self.grader.files().any(is_blamed) {
            Ok(Err(error.to_string()))
        } else if lane == Lane::Object && submission.input().lane() == Some(lane) {
            Err(error.into())
        } else {
            Ok(Err(format!("it does not belong to the {lane} lane")))
        }
    }

    /// Fails if no submission could be graded in it.
    pub fn ensure_sound(&self, lane: Lane) -> Result<()> {
        if lane == Lane::Object {
            return Ok(());
        }
        self.defect.get_or_init(|| self.probe(lane)).as_ref().map_or(Ok(()), |defect| Err(anyhow!("{defect}")))
    }

    /// An error names one file, which need not be the one at fault. A sound submission tells: it fails only if the
    /// setting is at fault.
    fn probe(&self, lane: Lane) -> Option<String> {
        let sound = match lane {
            Lane::Assembly => {
                let block = plumbline_tasks::practice::winch().swap_remove(0);
                let text = plumbline_tasks::step::write("probe", &[block], Default::default());
                Loaded::new("any submission", text.into_bytes())
            }
            Lane::House => Loaded::new("any submission", SOUND_HOUSE),
            Lane::Object => return None,
        };
        self.grader.grade(&sound).err().map(|error| format!("{error:#}"))
    }

    /// Copies its files to the store, and lists them.
    pub fn publish(&self, store: &Store) -> Result<Vec<Stored>> {
        for (file, (_, content)) in self.files.iter().zip(self.grader.files()) {
            store.share(&file.sha256, &content.bytes)?;
        }
        Ok(self.files.clone())
    }
}

const SOUND_HOUSE: &[u8] =
    br#"{"nodes": {"w": {"id": "w", "type": "wall", "start": [0, 0], "end": [1, 0]}}, "rootNodeIds": ["w"]}"#;
