//! What the runs of a batch are graded against: read once for each task.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Result, anyhow};
use plumbline_core::{Graded, Profile, sha256};
use plumbline_report::board::{Stored, Terms};
use plumbline_report::{Inputs, Lane, to_json};

use super::Planned;
use super::store::{Store, stored};
use crate::files::Loaded;
use crate::grading::{Grader, Options};
use crate::output;
use crate::redaction::Redact;

/// The setting of each task in a batch.
pub struct Settings {
    options: Options,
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
    lane: Option<Lane>,
    files: Vec<Stored>,
    /// Why nothing can be graded in it.
    defect: OnceLock<Option<String>>,
}

impl Settings {
    /// Reads the settings that the runs need, and completes the terms and the id of each run.
    pub fn new(options: Options, redact: Redact, runs: &mut [Planned]) -> Result<Self> {
        let given = Setting::new(&options, redact)?;
        let given_task = given.inputs.task.as_ref().map(|task| task.name.clone());
        let mut settings = Self { options, redact, by_task: BTreeMap::from([(None, given)]) };
        let (mut ids, mut unknown) = (BTreeMap::new(), Vec::new());
        for planned in runs {
            let named = planned.task.take();
            // The folder of an object's attempt says which task it answers. A log's word counts only for want of any other.
            let is_object = planned.run.terms.lane == Lane::Object;
            let is_free = if is_object { named != given_task } else { given_task.is_none() };
            planned.task = named.clone().filter(|task| is_free && plumbline_tasks::files(task).is_some());
            if !settings.by_task.contains_key(&planned.task) {
                let setting = Setting::new(&settings.options_of(planned), redact)?;
                settings.by_task.insert(planned.task.clone(), setting);
            }
            settings.by_task[&planned.task].complete(&mut planned.run.terms, settings.options.profile);
            if let (true, None, Some(task)) = (is_object, &planned.run.terms.task, named) {
                planned.run.terms.task = Some(task.clone());
                unknown.push(task);
            }
            // A registry may list one file twice.
            planned.run.identify();
            let count = ids.entry(planned.run.id.clone()).and_modify(|count| *count += 1).or_insert(1);
            if *count > 1 {
                planned.run.id += &format!("-{count}");
            }
        }
        unknown.sort();
        unknown.dedup();
        if !unknown.is_empty() {
            output::warn(&format!(
                "only the universal checks run on tasks that are not built in: {}",
                unknown.join(", ")
            ));
        }
        Ok(settings)
    }

    fn options_of(&self, planned: &Planned) -> Options {
        Options { task: planned.task.as_ref().map(PathBuf::from).or(self.options.task.clone()), ..self.options.clone() }
    }

    pub fn of(&self, planned: &Planned) -> &Setting {
        &self.by_task[&planned.task]
    }

    /// A setting for one run, if that has a bindings file.
    pub fn with_bindings(&self, planned: &Planned) -> Result<Option<Setting>> {
        let options = || Options { bindings: planned.bindings.clone(), ..self.options_of(planned) };
        planned.bindings.as_ref().map(|_| Setting::new(&options(), self.redact)).transpose()
    }

    /// The setting that the command line names.
    pub fn given(&self) -> &Setting {
        &self.by_task[&None]
    }

    /// Takes out of the store each key that is now secret, and that an earlier batch may have copied there.
    pub fn withdraw_secrets(&self, store: &Store) -> Result<()> {
        let secret = self.by_task.values().filter(|setting| setting.redacted);
        secret.filter_map(|setting| setting.inputs.reference.as_ref()).try_for_each(|key| store.withdraw(&key.sha256))
    }
}

impl Setting {
    fn new(options: &Options, redact: Redact) -> Result<Self> {
        let grader = Grader::new(options)?;
        let (inputs, lane) = grader.terms()?;
        let redacted = redact.applies_to(&inputs);
        let files: Vec<_> = grader.files().map(|(role, file)| Stored { shared: true, ..stored(role, file) }).collect();
        let depends_on = (env!("CARGO_PKG_VERSION"), &files, &inputs, redacted);
        let fingerprint = sha256(to_json(&depends_on).as_bytes());
        Ok(Self { grader, inputs, redacted, fingerprint, lane, files, defect: OnceLock::new() })
    }

    fn complete(&self, terms: &mut Terms, profile: Profile) {
        let key = self.inputs.reference.as_ref();
        let of_key = key.filter(|key| plumbline_core::has_step_extension(&key.name)).map(|_| Lane::Assembly);
        terms.lane = self.lane.or(of_key).unwrap_or(terms.lane);
        (terms.task, terms.task_sha256) = self.inputs.task.clone().map(|task| (task.name, task.sha256)).unzip();
        terms.key = key.map(|key| key.sha256.clone());
        terms.conditions.extend((profile == Profile::Marb).then(|| Terms::MARB_PROFILE.to_owned()));
    }

    /// The grade, or else why the submission will not load.
    ///
    /// # Errors
    /// When the fault is not the submission's, such as a damaged key.
    pub fn grade(&self, submission: &Loaded, lane: Lane) -> Result<Result<Graded, String>> {
        let error = match self.grader.grade(submission) {
            Ok(graded) if graded.report.lane == lane || self.inputs.reference.is_none() => return Ok(Ok(graded)),
            Ok(graded) => return Ok(Err(format!("it belongs to the {} lane", graded.report.lane))),
            Err(error) => error.downcast::<plumbline_core::Error>()?,
        };
        if lane == Lane::Object && error.file != submission.name {
            return Err(error.into());
        }
        if let Some(defect) = self.defect.get_or_init(|| self.probe(lane)) {
            return Err(anyhow!("{defect}"));
        }
        let blames_setting = error.file != submission.name && self.files.iter().any(|file| file.name == error.file);
        Ok(Err(match () {
            () if self.redacted => "it will not load".to_owned(),
            () if blames_setting => format!("it does not belong to the {lane} lane"),
            () => error.to_string(),
        }))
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
