//! The grader of objects, and what a host needs to run a Three.js module. Only objects load it.

// Both WebAssembly modules export these, and a crate that is also a library loses link-time optimisation.
#[path = "../../src/job.rs"]
mod job;
#[path = "../../src/model.rs"]
mod model;
#[path = "../../src/skin.rs"]
mod skin;

use plumbline_asset::{Outcome, Stop};
use plumbline_core::{Input, Task};
use plumbline_report::Lane;
use serde::Serialize;
use wasm_bindgen::prelude::*;

const GRADES_OBJECTS: bool = true;

/// Grades a submission, if it is an object and its task is known.
#[wasm_bindgen]
pub fn grade(job: JsValue) -> Result<Option<job::Graded>, JsError> {
    job::run(job, plumbline_core::grade_if_object, plumbline_tasks::files)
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
        if let Some(Task { header, .. }) = Task::open(&job::inputs(plumbline_tasks::files(name).unwrap_or_default()))? {
            entries.push(&serde_wasm_bindgen::to_value(&Entry { name, lane: header.lane, title: header.title })?);
        }
    }
    Ok(entries)
}

/// A Three.js module, stripped of its types.
#[wasm_bindgen]
pub struct Prepared(plumbline_asset::Prepared);

#[wasm_bindgen]
impl Prepared {
    /// Parses a module's text.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Self {
        Self(plumbline_asset::prepare(text, "three"))
    }

    /// The JavaScript to run, if there is any.
    pub fn module(&self) -> Option<String> {
        self.0.module.clone()
    }

    /// The snapshot when there was nothing to run.
    pub fn not_run(self) -> Vec<u8> {
        self.0.snapshot(Outcome::NotRun)
    }

    /// The snapshot when the capture script finished.
    pub fn delivered(self, json: &str, data: &[u8]) -> Vec<u8> {
        self.0.snapshot(Outcome::Delivered { json, data })
    }

    /// The snapshot when the host gave up.
    pub fn stopped(self, cause: JsValue, line: Option<u32>) -> Result<Vec<u8>, JsError> {
        let cause: Stop = serde_wasm_bindgen::from_value(cause)?;
        Ok(self.0.snapshot(Outcome::Stopped { cause, line }))
    }
}

/// The text of a submission that has to be run.
#[wasm_bindgen]
pub fn asset_source(name: &str, bytes: &[u8]) -> Result<Option<String>, JsError> {
    Ok(plumbline_core::asset_source(Input { name, bytes })?)
}

/// The snapshot when not even the text could be read.
#[wasm_bindgen]
pub fn crash_snapshot() -> Vec<u8> {
    plumbline_asset::crash_snapshot()
}

/// What the sandbox is built from, which is the same for every module.
#[wasm_bindgen(getter_with_clone)]
pub struct Realm {
    /// The module that assets import as `three`.
    pub three: String,
    /// The capture script.
    pub capture: String,
    /// How long to wait.
    pub seconds: u32,
    /// How much memory to allow.
    pub bytes: usize,
    /// How often the engine may poll.
    pub polls: u32,
    /// The name by which the capture script knows the module's stack frames.
    #[wasm_bindgen(js_name = moduleName)]
    pub module_name: String,
}

/// The realm, given the text of `three.core.min.js`.
#[wasm_bindgen]
pub fn realm(three_core: &str) -> Realm {
    Realm {
        three: plumbline_asset::three_module(three_core),
        capture: plumbline_asset::capture_module(),
        seconds: plumbline_asset::TIME_LIMIT_SECONDS as u32,
        bytes: plumbline_asset::MEMORY_LIMIT_BYTES,
        polls: plumbline_asset::MAX_POLLS,
        module_name: plumbline_asset::MODULE_NAME.to_owned(),
    }
}
