//! The grader for JavaScript. This crate only adapts types; `js/` holds the npm package around it.

mod model;

use plumbline_core::{Input, Profile, Request, Task};
use plumbline_report::forms::Format;
use plumbline_report::{Lane, to_json};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

#[derive(Deserialize)]
struct File {
    name: String,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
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
    task_name: Option<String>,
    task_files: Vec<File>,
    profile: Option<Profile>,
}

impl Job {
    fn request(&self) -> Result<Request<'_>, JsError> {
        Ok(Request {
            submission: self.submission.input(),
            reference: self.reference.as_ref().map(File::input),
            task: match &self.task_name {
                Some(name) => built_in(name)?,
                None => self.task_files.iter().map(File::input).collect(),
            },
            kit: self.kit.iter().map(File::input).collect(),
            spec: self.spec.as_ref().map(File::input),
            profile: self.profile.unwrap_or_default(),
            ..Request::default()
        })
    }
}

fn built_in(task: &str) -> Result<Vec<Input<'static>>, JsError> {
    let files = plumbline_tasks::files(task);
    let files = files.ok_or_else(|| JsError::new(&format!("{task}: no built-in task has that name")))?;
    Ok(files.into_iter().map(|(name, bytes)| Input { name, bytes }).collect())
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
        Ok(anstream::adapter::strip_str(&format.render(&self.0.report)).to_string())
    }

    /// The geometry, for a viewer.
    pub fn model(&self) -> Result<JsValue, JsError> {
        Ok(serde_wasm_bindgen::to_value(&model::pack(&self.0))?)
    }
}

/// Grades a submission.
#[wasm_bindgen]
pub fn grade(job: JsValue) -> Result<Graded, JsError> {
    let job: Job = serde_wasm_bindgen::from_value(job)?;
    Ok(Graded(plumbline_core::grade(&job.request()?)?))
}

/// The solids of a STEP file, as JSON.
#[wasm_bindgen]
pub fn inspect(name: &str, bytes: &[u8]) -> Result<String, JsError> {
    Ok(to_json(&plumbline_core::inspect(Input { name, bytes })?))
}

/// The name, lane and title of each built-in task.
#[wasm_bindgen]
pub fn tasks() -> Result<js_sys::Array, JsError> {
    #[derive(Serialize)]
    struct Entry {
        name: &'static str,
        lane: Option<Lane>,
        title: Option<String>,
    }
    let entries = js_sys::Array::new();
    for name in plumbline_tasks::names() {
        if let Some(Task { header, .. }) = Task::open(&built_in(name)?)? {
            entries.push(&serde_wasm_bindgen::to_value(&Entry { name, lane: header.lane, title: header.title })?);
        }
    }
    Ok(entries)
}
