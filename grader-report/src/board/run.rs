//! The record of one run, which `batch` writes and `board` reads.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::number::round;
use crate::totals::{Metric, Totals};
use crate::{Hashes, Lane, Outcome, RedactedReport, SavedReport, Verdict};

/// One attempt by one cell at one task, and how it fared.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Run {
    /// The format and its version: `plumbline.run/1`.
    pub schema: String,
    /// A name for its folder and its URL.
    pub id: String,
    /// The model with its tools and settings.
    pub cell: String,
    /// What tells it from the cell's other attempts at the task.
    pub seed: String,
    /// Where it was found, relative to the folder or registry of runs.
    pub origin: String,
    /// What it was made and graded under.
    pub terms: Terms,
    /// Who graded it.
    pub provenance: Provenance,
    /// Whether there was anything to grade.
    pub status: Status,
    /// Why there was not.
    pub reason: Option<String>,
    /// The worst verdict of any check.
    pub verdict: Option<Verdict>,
    /// Each check's verdict.
    pub checks: Vec<Outcome>,
    /// Its scores, and the time, tokens and money that it took.
    pub values: Totals,
    /// An imported cell's values, where the source does not say which run had which.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub cell_values: BTreeMap<String, Vec<f64>>,
    /// What its log or registry says of it, such as the model and the tool.
    pub details: BTreeMap<String, String>,
    /// The hash of the file that was graded.
    pub submission_sha256: Option<String>,
    /// Whether its report is redacted.
    pub redacted: bool,
    /// Whether a picture lies beside the record.
    pub picture: bool,
    /// The files that grading it again needs. None if it is redacted.
    pub files: Vec<Stored>,
    /// A hash of all but the submission that the record depends on.
    pub fingerprint: Option<String>,
}

/// What must be equal for runs to be compared. The tasks of an object suite share a cohort.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Terms {
    /// Whether the figures are another grader's.
    pub imported: bool,
    /// The kind of work.
    pub lane: Lane,
    /// The task's name.
    pub task: Option<String>,
    /// The hash of its file.
    pub task_sha256: Option<String>,
    /// The hash of the answer key, or for imported grades its name.
    pub key: Option<String>,
    /// The version of the kit that the model was given.
    pub kit_version: Option<String>,
    /// The name of the prompt.
    pub prompt_variant: Option<String>,
    /// The hash of the prompt.
    pub prompt_sha256: Option<String>,
    /// What else sets the runs apart, such as `sighted` or `assisted`.
    pub conditions: Vec<String>,
    /// The version of the scoring method.
    pub scoring_version: String,
}

/// Who graded a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Provenance {
    /// `plumbline batch`, from the submission.
    Reproduced,
    /// Whoever supplied the report, which came without its submission.
    SelfReported,
    /// MARB's or MARB-A's own grader.
    Imported,
}

/// Whether there was anything to grade.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// It loaded and was graded.
    Graded,
    /// The model's file will not load.
    Unloadable,
    /// The model left no file.
    Absent,
    /// The provider did not answer, which is not held against the model.
    NoReply,
}

/// A copy of an input, named by its hash.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Stored {
    /// Which input it is.
    pub role: Role,
    /// Its own name.
    pub name: String,
    /// Its hash.
    pub sha256: String,
    /// Whether runs share it.
    pub shared: bool,
}

/// An input of a grade.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// The work.
    Submission,
    /// The answer key.
    Reference,
    /// The task file, or a file that it names.
    Task,
    /// A part file, or an archive of them.
    Kit,
    /// MARB's assembly spec.
    Spec,
    /// An object's bindings.
    Bindings,
    /// What a vision model or a judge said of an object.
    Answers,
}

/// The runs that a batch has over all its shards, by which a board knows what it lacks.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Manifest {
    /// The format and its version: `plumbline.batch/1`.
    pub schema: String,
    /// Their ids.
    pub runs: Vec<String>,
}

impl Manifest {
    /// The value of the `schema` field.
    pub const SCHEMA: &str = "plumbline.batch/1";
}

impl Run {
    /// The value of the `schema` field.
    pub const SCHEMA: &str = "plumbline.run/1";
    /// The name of the record in a run's folder.
    pub const RECORD: &str = "run.json";
    /// The name of the report there.
    pub const REPORT: &str = "report.json";
    /// The name of the picture there.
    pub const PICTURE: &str = "picture.png";

    /// A run of which nothing has been seen yet. It has no id until [`Self::identify`].
    pub fn new(cell: &str, seed: &str, origin: &str, lane: Lane) -> Self {
        Self {
            schema: Self::SCHEMA.to_owned(),
            id: String::new(),
            cell: cell.to_owned(),
            seed: seed.to_owned(),
            origin: origin.to_owned(),
            terms: Terms::new(lane),
            provenance: Provenance::Reproduced,
            status: Status::Absent,
            reason: None,
            verdict: None,
            checks: Vec::new(),
            values: Totals::new(),
            cell_values: BTreeMap::new(),
            details: BTreeMap::new(),
            submission_sha256: None,
            redacted: false,
            picture: false,
            files: Vec::new(),
            fingerprint: None,
        }
    }

    /// A run known only by a report.
    pub fn self_reported(cell: &str, seed: &str, origin: &str, report: &SavedReport) -> Self {
        let redacted = report.redacted();
        let mut run = Self::new(cell, seed, origin, redacted.lane);
        run.provenance = Provenance::SelfReported;
        run.terms.scoring_version = redacted.inputs.scoring_version;
        (run.terms.key, run.terms.task_sha256) = (redacted.inputs.reference_sha256, redacted.inputs.task_sha256);
        if let SavedReport::Full(report) = report {
            run.terms.task = report.inputs.task.as_ref().map(|task| task.name.clone());
        }
        if redacted.lane != Lane::Object && !redacted.totals.contains_key("overlaps") {
            run.terms.conditions.push(Terms::MARB_PROFILE.to_owned());
        }
        run.record(report);
        run.identify();
        run
    }

    /// A record that came without its batch: its word is taken for the figures, and for nothing else.
    pub fn into_self_reported(mut self, origin: &str) -> Self {
        self.redact();
        (self.provenance, self.terms.imported, self.origin) = (Provenance::SelfReported, false, origin.to_owned());
        self.cell_values.clear();
        self.identify();
        self
    }

    /// What it claims that no grade gives, if anything.
    pub fn impossibility(&self) -> Option<String> {
        let of_cell = self.cell_values.iter().flat_map(|(name, values)| values.iter().map(move |value| (name, value)));
        let out_of_range = self.values.iter().chain(of_cell).find_map(|(name, &value)| {
            let metric = Metric::named(name)?;
            let most = if metric.unit == "%" { 100.0 } else { f64::MAX };
            (!(0.0..=most).contains(&value)).then(|| format!("{name} = {value}"))
        });
        let worst = self.checks.iter().map(|check| check.verdict).max();
        let is_unearned = self.verdict == Some(Verdict::Pass) && worst != self.verdict;
        out_of_range.or(is_unearned.then(|| "a pass with these checks".to_owned()))
    }

    /// Drops all that could reveal the answer key: its files, its picture, the grader's message and exact figures.
    pub fn redact(&mut self) {
        (self.redacted, self.picture, self.files) = (true, false, Vec::new());
        if self.status == Status::Unloadable && self.reason.is_some() {
            self.reason = Some("it will not load".to_owned());
        }
        self.values.iter_mut().filter(|(name, _)| !is_effort(name)).for_each(|(_, value)| *value = round(*value, 1));
    }

    /// The redacted report that a redacted record stands for.
    pub fn redacted_report(&self) -> Option<RedactedReport> {
        let inputs = Hashes {
            scoring_version: self.terms.scoring_version.clone(),
            submission_sha256: self.submission_sha256.clone()?,
            reference_sha256: self.terms.key.clone(),
            task_sha256: self.terms.task_sha256.clone(),
        };
        Some(RedactedReport {
            schema: RedactedReport::SCHEMA.to_owned(),
            lane: self.terms.lane,
            verdict: self.verdict?,
            inputs,
            checks: self.checks.clone(),
            totals: self.values.clone().into_iter().filter(|(name, _)| !is_effort(name)).collect(),
        })
    }

    /// Takes the outcome from a report.
    pub fn record(&mut self, report: &SavedReport) {
        let redacted = report.redacted();
        let loaded = !redacted.checks.iter().any(|check| check.id == "loads" && check.verdict == Verdict::Fail);
        self.status = if loaded { Status::Graded } else { Status::Unloadable };
        self.redacted = matches!(report, SavedReport::Redacted(_));
        self.values.extend(if let SavedReport::Full(report) = report { report.totals() } else { redacted.totals });
        (self.verdict, self.checks) = (Some(redacted.verdict), redacted.checks);
        self.submission_sha256 = Some(redacted.inputs.submission_sha256);
    }

    /// Gives it the id that follows from its cell, seed, origin and terms.
    pub fn identify(&mut self) {
        let task = self.terms.task.as_deref().filter(|_| self.terms.lane == Lane::Object).unwrap_or_default();
        let label = format!("{} {task} {}", self.cell, self.seed);
        self.id = identifier(&label, &(&self.cell, &self.seed, &self.origin, &self.terms));
    }

    /// The path of a run's folder, under a batch's output or a site's results.
    pub fn folder(id: &str) -> String {
        format!("runs/{id}")
    }

    /// Whether Plumbline made a report on it.
    pub fn has_report(&self) -> bool {
        self.verdict.is_some() && self.provenance != Provenance::Imported
    }

    /// The path there of its report.
    pub fn report_path(&self) -> String {
        format!("{}/{}", Self::folder(&self.id), Self::REPORT)
    }

    /// The path there of one of its files.
    pub fn path_of(&self, file: &Stored) -> String {
        if file.shared {
            Stored::shared_path(&file.sha256)
        } else {
            format!("{}/{}", Self::folder(&self.id), file.sha256)
        }
    }

    /// The paths there of all that lies beside its record.
    pub fn paths(&self) -> Vec<String> {
        let own = [(self.has_report(), Self::REPORT), (self.picture, Self::PICTURE)];
        let own =
            own.into_iter().filter(|(there, _)| *there).map(|(_, name)| format!("{}/{name}", Self::folder(&self.id)));
        own.chain(self.files.iter().map(|file| self.path_of(file))).collect()
    }

    /// Whether text from a file is safe as one step of a path, as every id and hash of ours is.
    pub fn is_identifier(text: &str) -> bool {
        !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    }
}

impl Provenance {
    /// The word for it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Reproduced => "reproduced",
            Self::SelfReported => "self-reported",
            Self::Imported => "imported",
        }
    }
}

impl Stored {
    /// The path of a file that runs share.
    pub fn shared_path(sha256: &str) -> String {
        format!("inputs/{sha256}")
    }
}

impl Terms {
    /// The condition of runs that were graded by the published method alone.
    pub const MARB_PROFILE: &str = "MARB's method only";

    /// Terms of which only the lane is known.
    pub fn new(lane: Lane) -> Self {
        Self {
            imported: false,
            lane,
            task: None,
            task_sha256: None,
            key: None,
            kit_version: None,
            prompt_variant: None,
            prompt_sha256: None,
            conditions: Vec::new(),
            scoring_version: crate::SCORING_VERSION.to_owned(),
        }
    }

    /// The name of the metric that ranks runs on these terms.
    pub fn headline(&self) -> &'static str {
        let published = self.imported || self.conditions.iter().any(|condition| condition == Self::MARB_PROFILE);
        match self.lane {
            Lane::Object => "pass_at_1_pct",
            // From method 2.0 on, a house's brief can stand in for a key.
            Lane::House if self.task_sha256.is_some() && self.scoring_version != "1.0" && !published => "right_pct",
            _ if self.key.is_none() && !self.imported => "checks_passed_pct",
            Lane::Assembly if published => "gap_median_mm",
            Lane::House if published => "ORIENT_A_pct",
            Lane::Assembly => "held_pct",
            Lane::House => "right_pct",
        }
    }

    /// The terms in a line. Hashes appear only where there is no name.
    pub fn title(&self) -> String {
        let subject = match (&self.task, &self.key) {
            (Some(task), _) => task.clone(),
            (None, Some(key)) => format!("{}, key {key:.8}", self.lane),
            (None, None) if self.lane == Lane::Object => "objects".to_owned(),
            (None, None) => self.lane.to_string(),
        };
        let prompt = self.prompt_variant.clone().or(self.prompt_sha256.as_ref().map(|hash| format!("{hash:.8}")));
        let parts = [
            Some(if self.imported { format!("{}: {subject}", self.scoring_version) } else { subject }),
            (self.headline() == "checks_passed_pct").then(|| "no key".to_owned()),
            self.kit_version
                .as_ref()
                .map(|kit| format!("kit {kit}"))
                .or(self.imported.then(|| "kit not recorded".into())),
            prompt.map(|prompt| format!("prompt {prompt}")),
        ];
        parts.into_iter().flatten().chain(self.conditions.iter().cloned()).collect::<Vec<_>>().join(", ")
    }
}

fn is_effort(metric: &str) -> bool {
    Metric::EFFORT.iter().any(|effort| effort.name == metric)
}

/// A label reduced to what is safe in a path, made unique by a hash of all that it stands for.
pub(super) fn identifier(label: &str, identity: &impl Serialize) -> String {
    use sha2::Digest;
    let words: Vec<_> =
        label.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let hash = sha2::Sha256::digest(serde_json::to_vec(identity).expect("it has string keys only"));
    let hash: String = hash[..6].iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{:.48}-{hash}", words.join("-").to_ascii_lowercase()).trim_start_matches('-').to_owned()
}
