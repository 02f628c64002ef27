//! Picks the lane for a submission, and gathers what every lane needs.

mod assembly;
mod house;
mod object;

#[cfg(any(feature = "authoring", feature = "schema"))]
pub use assembly::AssemblyTask;
pub(crate) use assembly::Prepared as PreparedAssembly;
pub use assembly::inspect;
pub use plumbline_report::model::PartStatus;

use plumbline_report::{Finding, Inputs, Key, Lane, Report, SCORING_VERSION, Severity, Side};

use crate::appearance::Appearance;
use crate::import::File;
use crate::import::pascal::Graph;
use crate::import::placements::is_placement_list;
use crate::memo::recall;
use crate::order::Order;
use crate::request::sha256;
use crate::scene::Scene;
use crate::{Error, Input, Memo, Request, Task, join_if_large};

/// The SHA-256 of MARB's two gated answer keys: M3-CRETE, then PH-1.
pub(crate) const OFFICIAL_KEYS: [&str; 2] = [
    "b64d77a24e1339a4842d117fa877be84d97724f55a7636a0d9ba9e4f443dae57",
    "46eadaf7b20e791ba71752ac42f2ab1ef79ce04df99ddfb0a2fd2a97a2bd7c88",
];

/// A report, and the geometry that its findings point at.
#[derive(Debug, Clone)]
pub struct Graded {
    /// The result.
    pub report: Report,
    /// The submission. It is empty under [`Profile::Marb`](crate::Profile::Marb), which needs no picture.
    pub submission: Scene,
    /// The materials, textures and selectors of an object's parts.
    pub appearance: Option<Appearance>,
    /// How each part of the submission fared.
    pub outcomes: Vec<PartOutcome>,
    /// The reference, moved into the submission's frame.
    pub reference: Option<Scene>,
    /// The reference parts that have no counterpart.
    pub missing: Vec<usize>,
}

/// How one submitted part fared.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct PartOutcome {
    /// The worst that was found.
    pub status: PartStatus,
    /// Its distance from its place in the reference, if it has one.
    pub error: Option<f64>,
}

impl PartOutcome {
    /// The outcome of each of `count` submitted parts, as far as the findings tell it.
    pub(crate) fn from_findings(count: usize, findings: &[Finding]) -> Vec<Self> {
        let mut outcomes = vec![Self::default(); count];
        for finding in findings {
            let status = match finding.severity {
                Severity::Error => PartStatus::Wrong,
                Severity::Unverified => PartStatus::Unverified,
                Severity::Warning => PartStatus::Warning,
            };
            for part in finding.parts.iter().filter(|part| part.side == Side::Submission) {
                outcomes[part.index].status = outcomes[part.index].status.max(status);
            }
        }
        outcomes
    }
}

/// A request with its files unpacked.
pub(crate) struct Job<'a> {
    pub request: &'a Request<'a>,
    pub submission: File<'a>,
    /// The reference that the user gave, or else the task's own.
    pub reference: Option<File<'a>>,
    pub task: Option<Task<'a>>,
    pub memo: &'a Memo,
}

/// Grades a submission.
///
/// # Errors
/// When an input cannot be read. Work that is merely wrong gives a report that says so.
pub fn grade(request: &Request) -> Result<Graded, Error> {
    grade_by(request, |lane, job| match lane {
        Lane::Assembly => assembly::grade(job),
        Lane::House => house::grade(job),
        Lane::Object => object::grade(job),
    })
}

/// [`grade`] for a download that leaves out the object lane's code.
///
/// # Errors
/// Also [`Error::OTHER_LANE`] for an object.
pub fn grade_unless_object(request: &Request) -> Result<Graded, Error> {
    grade_by(request, |lane, job| match lane {
        Lane::Assembly => assembly::grade(job),
        Lane::House => house::grade(job),
        Lane::Object => Err(job.submission.error(Error::OTHER_LANE)),
    })
}

/// [`grade`] for a download that has only the object lane's code.
///
/// # Errors
/// Also [`Error::OTHER_LANE`] for anything but an object.
pub fn grade_if_object(request: &Request) -> Result<Graded, Error> {
    grade_by(request, |lane, job| match lane {
        Lane::Object => object::grade(job),
        _ => Err(job.submission.error(Error::OTHER_LANE)),
    })
}

fn grade_by(request: &Request, in_lane: fn(Lane, &Job) -> Result<Graded, Error>) -> Result<Graded, Error> {
    let task = Task::open(&request.task)?;
    let reference = match (request.reference, &task) {
        (None, Some(task)) => task.key()?,
        (given, _) => given,
    };
    let bytes = request.submission.bytes.len() + reference.map_or(0, |file| file.bytes.len());
    let own_memo = Memo::default();
    let memo = request.memo.unwrap_or(&own_memo);
    let open_reference = |input| {
        let unpacked = recall(&memo.unpacked, || File::open(input).map(File::into_unpacked))?;
        Ok(File { input, content: unpacked.as_deref().unwrap_or(input.bytes).into() })
    };
    let (submission, reference) =
        join_if_large(bytes, || File::open(request.submission), || reference.map(open_reference).transpose());
    let job = Job { request, submission: submission?, reference: reference?, task, memo };

    let lane = if is_object(&job) { Lane::Object } else { lane_of(&job.submission) };
    if let Some(task) = &job.task
        && let Some(wanted) = task.header.lane.filter(|wanted| *wanted != lane)
    {
        return Err(job
            .submission
            .error(format!("it belongs to the {lane} lane, and task {} to the {wanted} lane", task.header.task)));
    }
    // Hashing is a fifth of the work on a large file, so it runs beside the lane.
    let (graded, inputs) = join_if_large(bytes, || in_lane(lane, &job), || job.inputs());
    let mut graded = graded?;
    graded.report.notes.extend(job.key_note(inputs.key.as_ref()));
    graded.report.inputs = inputs;
    Ok(graded)
}

/// What a report would say of a request's inputs, without grading it.
///
/// # Errors
/// When the task or the key cannot be opened.
pub fn inputs_of(request: &Request) -> Result<Inputs, Error> {
    let task = Task::open(&request.task)?;
    let key = request.reference.map(Ok).or_else(|| task.as_ref()?.key().transpose());
    let reference = key.map(|key| File::open(key?)).transpose()?;
    Ok(Job { request, submission: File::open(request.submission)?, reference, task, memo: &Memo::default() }.inputs())
}

pub(crate) fn lane_of(submission: &File) -> Lane {
    if Graph::may_be_in(submission) && !is_placement_list(submission) { Lane::House } else { Lane::Assembly }
}

/// The text of a submission that is named as a TypeScript or JavaScript module, which a host has to run before it is
/// graded: see `plumbline-asset`. Any text may be a model's reply, so only the name can tell.
///
/// # Errors
/// When its compression is damaged.
pub fn asset_source(submission: Input) -> Result<Option<String>, Error> {
    is_module(submission).then(|| Ok(File::open(submission)?.text().into_owned())).transpose()
}

fn is_module(submission: Input) -> bool {
    let name = submission.name.to_ascii_lowercase();
    [".ts", ".mts", ".js", ".mjs"].iter().any(|ending| name.trim_end_matches(".gz").ends_with(ending))
}

/// Whether it is a module, a GLB file or the snapshot of an object.
fn is_object(job: &Job) -> bool {
    let signed = [&b"glTF"[..], b"PLUMBSN"].iter().any(|signature| job.submission.content.starts_with(signature));
    signed || job.request.snapshot.is_some() || is_module(job.submission.input)
}

impl Job<'_> {
    fn inputs(&self) -> Inputs {
        let shared = || recall(&self.memo.inputs, || Ok::<_, std::convert::Infallible>(self.shared_inputs()));
        let (submission, Ok(shared)) = join_if_large(
            self.submission.input.bytes.len(),
            || self.submission.input.digest(self.request.submission_sha256),
            shared,
        );
        let (snapshot_sha256, bindings) =
            (self.request.snapshot.map(sha256), self.request.bindings.map(|file| file.digest(None)));
        Inputs { submission, snapshot_sha256, bindings, ..shared.clone() }
    }

    /// The inputs that every submission to this job shares.
    fn shared_inputs(&self) -> Inputs {
        let reference = self.reference.as_ref().map(|file| file.input.digest(self.request.reference_sha256));
        let key = self.reference.as_ref().zip(reference.as_ref()).map(|(file, digest)| self.key(file, &digest.sha256));
        let mut kit: Vec<_> = self.request.kit.iter().map(|file| file.digest(None)).collect();
        kit.order_by(|a, b| a.name.cmp(&b.name));
        let (task, spec) = (self.task.as_ref().map(Task::digest), self.request.spec.map(|file| file.digest(None)));
        Inputs { scoring_version: SCORING_VERSION.to_owned(), reference, key, task, kit, spec, ..Inputs::default() }
    }

    /// Says so when the reference is an official key, or is not the one that the task pins.
    fn key_note(&self, key: Option<&Key>) -> Option<String> {
        let pinning =
            self.task.as_ref().filter(|task| task.header.key.file.is_none() && task.header.key.sha256.is_some());
        match (key?, pinning) {
            (Key { official: true, .. }, _) => Some("The reference is MARB's official key.".to_owned()),
            (Key { held_out: false, .. }, Some(task)) => Some(format!(
                "The reference is not the key that task {} pins, so this grade does not compare with grades against that key.",
                task.header.task
            )),
            _ => None,
        }
    }

    fn key(&self, reference: &File, supplied_hash: &str) -> Key {
        let packed = reference.content.as_ptr() != reference.input.bytes.as_ptr();
        let content_hash = packed.then(|| sha256(&reference.content));
        let is = |hash: &str| {
            [Some(supplied_hash), content_hash.as_deref()]
                .into_iter()
                .flatten()
                .any(|own| own.eq_ignore_ascii_case(hash))
        };
        let official = OFFICIAL_KEYS.into_iter().any(is);
        let source = self.task.as_ref().map(|task| &task.header.key);
        let pinned = source.is_some_and(|key| key.file.is_none() && key.sha256.as_deref().is_some_and(is));
        Key { official, held_out: official || pinned }
    }
}
