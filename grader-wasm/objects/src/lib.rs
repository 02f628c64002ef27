//! The grader of objects, and what a host needs to run a Three.js module. Only objects load it.

mod eye;
// Both WebAssembly modules export these, and a crate that is also a library loses link-time optimisation.
#[path = "../../src/job.rs"]
mod job;
#[path = "../../src/model.rs"]
mod model;
#[path = "../../src/skin.rs"]
mod skin;

use eye::HostEye;
use js_sys::Function;
use plumbline_core::inquiry::{Eye, Inquiry, Replies};
use plumbline_core::{Input, Task};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

const GRADES_OBJECTS: bool = true;

/// What is known of an object, and who can be asked.
#[derive(Deserialize)]
struct Eyes {
    /// An answers file.
    #[serde(default, with = "serde_bytes")]
    answers: Option<Vec<u8>>,
    /// A person's answers, by the id of the check that asks.
    replies: Option<Replies>,
}

/// Grades a submission, if it is an object and its task is known. `logits` is the vision model, and `keep` is given the
/// answers file.
#[wasm_bindgen]
pub fn grade(
    job: JsValue,
    announce: &Function,
    eyes: JsValue,
    logits: Option<Function>,
    keep: &Function,
) -> Result<Option<job::Graded>, JsError> {
    let (Eyes { answers, replies }, eye) = (serde_wasm_bindgen::from_value(eyes)?, logits.map(HostEye));
    let stored = answers.as_deref().map(|bytes| Inquiry::from_answers(Input { name: "answers", bytes })).transpose()?;
    let inquiry = stored.unwrap_or_default().with_replies(replies.unwrap_or_default());
    let inquiry = inquiry.asking(eye.as_ref().map(|eye| eye as &dyn Eye), None);
    let graded = job::run(job, announce, plumbline_core::grade_if_object, plumbline_tasks::files, Some(&inquiry))?;
    if let Some(answers) = inquiry.finish().map_err(|cause| JsError::new(&cause))? {
        keep.call1(&JsValue::NULL, &answers.into()).map_err(|_| JsError::new("the answers could not be kept"))?;
    }
    Ok(graded)
}

/// What a list says of each built-in task.
#[wasm_bindgen]
pub fn tasks() -> Result<js_sys::Array, JsError> {
    let entries = js_sys::Array::new();
    for name in plumbline_tasks::names() {
        if let Some(task) = Task::open(&job::inputs(plumbline_tasks::files(name).unwrap_or_default()))? {
            entries.push(&serde_wasm_bindgen::to_value(&task.entry())?);
        }
    }
    Ok(entries)
}

/// One run of a Three.js module.
#[wasm_bindgen]
pub struct Session {
    module: Option<String>,
    session: plumbline_asset::Session,
}

#[wasm_bindgen]
impl Session {
    /// Parses a module's text.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Self {
        let prepared = plumbline_asset::prepare(text);
        Self { session: plumbline_asset::Session::new(&prepared).with_short_stack(), module: prepared.module }
    }

    /// The JavaScript to run, if there is any.
    pub fn module(&self) -> Option<String> {
        self.module.clone()
    }

    /// Answers a message from the capture script.
    pub fn receive(&mut self, topic: &str, json: String, data: &[u8]) -> Vec<u8> {
        self.session.receive(topic, json, data)
    }

    /// Notes that the host gave up.
    pub fn stop(&mut self, cause: JsValue, stack: &str) -> Result<(), JsError> {
        self.session.stop(serde_wasm_bindgen::from_value(cause)?, stack);
        Ok(())
    }

    /// The bytes to grade.
    pub fn snapshot(self) -> Vec<u8> {
        self.session.snapshot()
    }
}

/// Whether a module needs Three.js's shaders.
#[wasm_bindgen]
pub fn reads_shaders(text: &str) -> bool {
    plumbline_asset::Prepared::reads_shaders(text)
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

/// What the sandbox is built from.
#[wasm_bindgen(getter_with_clone)]
pub struct Realm {
    /// The module that assets import as `three`.
    pub three: String,
    /// The module of its shaders.
    pub shaders: String,
    /// The name of that.
    #[wasm_bindgen(js_name = shadersName)]
    pub shaders_name: String,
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

/// The realm, given the text of `three.core.min.js`, and that of `three.module.min.js` or nothing.
#[wasm_bindgen]
pub fn realm(three_core: &str, renderer: &str) -> Realm {
    Realm {
        three: plumbline_asset::three_module(three_core),
        shaders: plumbline_asset::shaders_module(renderer),
        shaders_name: plumbline_asset::SHADERS_NAME.to_owned(),
        capture: plumbline_asset::capture_module(),
        seconds: plumbline_asset::TIME_LIMIT_SECONDS as u32,
        bytes: plumbline_asset::MEMORY_LIMIT_BYTES,
        polls: plumbline_asset::MAX_POLLS,
        module_name: plumbline_asset::MODULE_NAME.to_owned(),
    }
}
