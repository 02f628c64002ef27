//! The grader of assemblies and houses, for JavaScript. It only adapts types; `js/` holds the npm package around it.

mod job;
mod model;
mod skin;

use job::{Graded, built_in};
use plumbline_core::{Input, Task};
use plumbline_report::{Lane, to_json};
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// Grades a submission, unless it is an object.
#[wasm_bindgen]
pub fn grade(job: JsValue) -> Result<Option<Graded>, JsError> {
    job::run(job, plumbline_core::grade_unless_object)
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
