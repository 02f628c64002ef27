//! Opens a request's files, and hands them to the lane that the submission belongs to.

use plumbline_report::{Inputs, Inspection, Lane, SCORING_VERSION};

use crate::budget::Allowance;
use crate::error::Error;
use crate::input::{File, Format, Input, Job, Task, has_step_extension, sha256};
use crate::inquiry::Inquiry;
use crate::memo::Memo;
use crate::progress::Stage;
use crate::request::Request;
use crate::threads::{join_if_large, recall, remember};
use crate::view::Graded;
use crate::{assembly, house, object};

/// Grades a submission.
///
/// # Errors
/// When an input cannot be read. Work that is merely wrong gives a report that says so.
pub fn grade(request: &Request) -> Result<Graded, Error> {
    let own_memo = Memo::default();
    let grading = Grading::open(request, &own_memo)?;
    match grading.lane {
        Lane::Assembly => grading.by(as_assembly),
        Lane::House => grading.by(as_house),
        Lane::Object => grading.by(as_object),
    }
}

/// [`grade`] for a download that leaves out the object lane's code. An object gives `None`.
///
/// # Errors
/// As for [`grade`].
pub fn grade_unless_object(request: &Request) -> Result<Option<Graded>, Error> {
    let own_memo = Memo::default();
    let grading = Grading::open(request, &own_memo)?;
    match grading.lane {
        Lane::Assembly => grading.by(as_assembly).map(Some),
        Lane::House => grading.by(as_house).map(Some),
        Lane::Object => Ok(None),
    }
}

/// [`grade`] for a download that has only the object lane's code. Other work gives `None`.
///
/// # Errors
/// As for [`grade`].
pub fn grade_if_object(request: &Request) -> Result<Option<Graded>, Error> {
    let own_memo = Memo::default();
    let grading = Grading::open(request, &own_memo)?;
    (grading.lane == Lane::Object).then(|| grading.by(as_object)).transpose()
}

/// Lists and measures the solids of a STEP file, or the parts of a Pascal scene.
///
/// # Errors
/// When the file is neither, is cut short or is past a limit.
pub fn inspect(input: Input) -> Result<Inspection, Error> {
    let file = File::open(input)?;
    let inspect = if file.format() == Format::Scene { house::inspect } else { assembly::inspect };
    Allowance::for_input(file.content.len()).cover(|| inspect(&file)).map_err(|cause| file.error(cause))?
}

/// What a report would say of a request's inputs, without grading it.
///
/// # Errors
/// When the task or the key cannot be opened.
pub fn inputs_of(request: &Request) -> Result<Inputs, Error> {
    Ok(Grading::open(request, &Memo::default())?.inputs())
}

/// The text of a submission that is a TypeScript or JavaScript module, which a host has to run before it is
/// graded: see `plumbline-asset`.
///
/// # Errors
/// When its compression is damaged.
pub fn asset_source(submission: Input) -> Result<Option<String>, Error> {
    // A large assembly is not unpacked twice.
    if has_step_extension(submission.name) {
        return Ok(None);
    }
    let file = File::open_submission(submission)?;
    Ok((file.format() == Format::Module).then(|| file.text().into_owned()))
}

fn as_assembly(grading: &Grading) -> Result<Graded, Error> {
    grading.job.refuse_key_as_part(assembly::files_named_by)?;
    assembly::grade(&grading.job, &grading.memo.assembly)
}

fn as_house(grading: &Grading) -> Result<Graded, Error> {
    house::grade(&grading.job)
}

fn as_object(grading: &Grading) -> Result<Graded, Error> {
    object::grade(&grading.job, grading.request.inquiry.unwrap_or(&Inquiry::default()))
}

/// One grade in progress.
struct Grading<'a> {
    request: &'a Request<'a>,
    memo: &'a Memo,
    job: Job<'a>,
    lane: Lane,
    /// The size of the submission and the reference together.
    bytes: usize,
    allowance: Allowance,
}

impl<'a> Grading<'a> {
    fn open(request: &'a Request, own_memo: &'a Memo) -> Result<Self, Error> {
        request.progress.begin(Stage::Reading);
        let task = Task::open(&request.task)?;
        let reference = match (request.reference, &task) {
            (None, Some(task)) => task.key()?,
            (given, _) => given,
        };
        let bytes = request.submission.bytes.len() + reference.map_or(0, |file| file.bytes.len());
        let memo = request.memo.unwrap_or(own_memo);
        let open_reference = |input| {
            let unpacked = recall(&memo.unpacked, || File::open(input).map(File::into_unpacked))?;
            Ok(File::new(input, unpacked.as_deref().unwrap_or(input.bytes).into()))
        };
        let (submission, reference) = join_if_large(
            bytes,
            || File::open_submission(request.submission),
            || reference.map(open_reference).transpose(),
        );
        let job = Job {
            submission: submission?,
            reference: reference?,
            task,
            kit: &request.kit,
            spec: request.spec,
            snapshot: request.snapshot,
            bindings: request.bindings,
            profile: request.profile,
            progress: request.progress,
        };
        // The assembly lane says what a file of no known format is.
        let by_format = || match job.submission.format() {
            Format::Gltf if job.asks_for_assembly() => Lane::Assembly,
            format => format.lane().unwrap_or(Lane::Assembly),
        };
        let lane = if job.snapshot.is_some() { Lane::Object } else { by_format() };
        let allowance = job.allowance();
        Ok(Self { request, memo, job, lane, bytes, allowance })
    }

    fn by(&self, in_lane: fn(&Self) -> Result<Graded, Error>) -> Result<Graded, Error> {
        let (job, lane) = (&self.job, self.lane);
        if let Some(task) = &job.task
            && let Some(wanted) = task.header.lane.filter(|wanted| *wanted != lane)
        {
            let name = &task.header.task;
            return Err(job
                .submission
                .error(format!("it belongs to the {lane} lane, and task {name} to the {wanted} lane")));
        }
        // Hashing is a fifth of the work on a large file, so it runs beside the lane.
        let (graded, inputs) = join_if_large(self.bytes, || self.allowance.cover(|| in_lane(self)), || self.inputs());
        let mut graded = graded.map_err(|cause| job.submission.error(cause))??;
        graded.report.notes.extend(self.memo.key_note.get_or_init(|| job.key_note(&inputs)).clone());
        graded.report.inputs = Inputs { answers_sha256: graded.report.inputs.answers_sha256.take(), ..inputs };
        Ok(graded)
    }

    fn inputs(&self) -> Inputs {
        let request = self.request;
        let (submission, shared) = join_if_large(
            request.submission.bytes.len(),
            || request.submission.digest(request.submission_sha256),
            || remember(&self.memo.inputs, || self.shared_inputs()),
        );
        Inputs {
            submission,
            snapshot_sha256: request.snapshot.map(sha256),
            bindings: request.bindings.map(|file| file.digest(None)),
            ..shared.clone()
        }
    }

    /// The inputs that every submission to this job shares.
    fn shared_inputs(&self) -> Inputs {
        let job = &self.job;
        let reference = job.reference.as_ref().map(|file| file.input.digest(self.request.reference_sha256));
        let mut kit: Vec<_> = job.kit.iter().map(|file| file.digest(None)).collect();
        kit.sort_by(|a, b| a.name.cmp(&b.name));
        Inputs {
            scoring_version: SCORING_VERSION.to_owned(),
            key: job.key(reference.as_ref().map(|file| file.sha256.as_str())),
            reference,
            task: job.task.as_ref().map(Task::digest),
            kit,
            spec: job.spec.map(|file| file.digest(None)),
            ..Inputs::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_budget_that_runs_out_anywhere_gives_an_error_and_spoils_no_later_grade() {
        let file = |path: &str| std::fs::read(format!("../tasks/{path}")).unwrap();
        let cases: [(_, _, fn(&Grading) -> _); 2] = [
            ("examples/practice/flawed.step", "builtin/practice/reference.step", as_assembly),
            ("examples/corner-house/flawed.json", "examples/corner-house/good.json", as_house),
        ];
        for (run, key, lane) in cases {
            let (run, key, memo) = (file(run), file(key), Memo::default());
            let [submission, reference] = [&run, &key].map(|bytes| Input { name: "file", bytes });
            let request = Request { submission, reference: Some(reference), ..Request::default() };
            let within = |allowance| Grading { allowance, ..Grading::open(&request, &memo).unwrap() }.by(lane);
            let wanted = grade(&request).unwrap().report;
            let amounts = || std::iter::successors(Some(1000), |amount| Some(amount * 5 / 4));
            for allowance in [|steps| Allowance { steps, bytes: 1 << 30 }, |bytes| Allowance { steps: 1 << 30, bytes }]
            {
                assert!(within(allowance(0)).unwrap_err().cause.contains("more than the limit"));
                assert_eq!(amounts().find_map(|amount| within(allowance(amount)).ok()).unwrap().report, wanted);
            }
        }
    }
}
