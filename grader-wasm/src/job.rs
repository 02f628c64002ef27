//! A grading job and its result, as JavaScript sees them.

use js_sys::Function;
use plumbline_core::inquiry::Inquiry;
use plumbline_core::render::{Subject, View};
use plumbline_core::{Error, Input, Profile, Progress, Request, Stage};
use plumbline_report::forms::Format;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::model;

#[derive(Deserialize)]
struct File {
    name: String,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
    sha256: Option<String>,
}

impl File {
    fn input(&self) -> Input<'_> {
        Input { name: &self.name, bytes: &self.bytes }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Job {
    submission: File,
    reference: Option<File>,
    kit: Vec<File>,
    spec: Option<File>,
    bindings: Option<File>,
    #[serde(default, with = "serde_bytes")]
    snapshot: Option<Vec<u8>>,
    task_name: Option<String>,
    task_files: Vec<File>,
    profile: Option<Profile>,
}

impl Job {
    fn request(&self, built_in: BuiltIn) -> Option<Request<'_>> {
        Some(Request {
            submission: self.submission.input(),
            reference: self.reference.as_ref().map(File::input),
            task: match &self.task_name {
                Some(name) => inputs(built_in(name)?),
                None => self.task_files.iter().map(File::input).collect(),
            },
            kit: self.kit.iter().map(File::input).collect(),
            spec: self.spec.as_ref().map(File::input),
            profile: self.profile.unwrap_or_default(),
            bindings: self.bindings.as_ref().map(File::input),
            snapshot: self.snapshot.as_deref(),
            submission_sha256: self.submission.sha256.as_deref(),
            reference_sha256: self.reference.as_ref().and_then(|file| file.sha256.as_deref()),
            ..Request::default()
        })
    }
}

/// Finds a built-in task.
type BuiltIn = fn(&str) -> Option<plumbline_tasks::Files>;

pub fn inputs(files: plumbline_tasks::Files) -> Vec<Input<'static>> {
    files.into_iter().map(|(name, bytes)| Input { name, bytes }).collect()
}

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// A report and its geometry.
#[wasm_bindgen]
pub struct Graded(plumbline_core::Graded);

#[wasm_bindgen]
impl Graded {
    /// The report in the named format, as the command line writes it to a file.
    pub fn render(&self, format: &str) -> Result<String, JsError> {
        let format: Format = format.parse().map_err(|message: String| JsError::new(&message))?;
        Ok(anstream::adapter::strip_str(&self.0.render(format)).to_string())
    }

    /// A PNG picture of the submission, as it was made or with its findings marked.
    pub fn picture(&self, width: usize, height: usize, findings: bool) -> Vec<u8> {
        let subject = if findings { Subject::findings(&self.0) } else { Subject::submission(&self.0) };
        subject.render(View::Iso, [width, height]).png()
    }

    /// The geometry, for a viewer.
    pub fn model(&self) -> Result<JsValue, JsError> {
        Ok(serde_wasm_bindgen::to_value(&model::pack(&self.0))?)
    }
}

/// Grades a job, unless it is of a lane that `grade` leaves out, or names a task that `built_in` lacks. `announce`
/// is given the words for each stage.
pub fn run(
    job: JsValue,
    announce: &Function,
    grade: fn(&Request) -> Result<Option<plumbline_core::Graded>, Error>,
    built_in: BuiltIn,
    inquiry: Option<&Inquiry>,
) -> Result<Option<Graded>, JsError> {
    let job: Job = serde_wasm_bindgen::from_value(job)?;
    let Some(request) = job.request(built_in) else { return Ok(None) };
    let on_stage = |stage: Stage| drop(announce.call1(&JsValue::NULL, &stage.label().into()));
    Ok(grade(&Request { inquiry, progress: Progress(&on_stage), ..request })?.map(Graded))
}
