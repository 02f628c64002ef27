//! The grader of assemblies and houses, for JavaScript. It only adapts types; `js/` holds the npm package around it.

mod job;
mod model;
mod skin;

use std::io::Read;

use flate2::bufread::MultiGzDecoder;
use job::Graded;
use plumbline_core::Input;
use plumbline_report::to_json;
use wasm_bindgen::prelude::*;

/// Tells `model`, which both modules share, to leave out its code for materials and textures.
const GRADES_OBJECTS: bool = false;

/// Grades a submission, unless it is an object or its task is none that this module has.
#[wasm_bindgen]
pub fn grade(job: JsValue, announce: &js_sys::Function) -> Result<Option<Graded>, JsError> {
    job::run(job, announce, plumbline_core::grade_unless_object, plumbline_tasks::files_unless_object, None)
}

/// The solids of a STEP file, as JSON.
#[wasm_bindgen]
pub fn inspect(name: &str, bytes: &[u8]) -> Result<String, JsError> {
    Ok(to_json(&plumbline_core::inspect(Input { name, bytes })?))
}

/// What a file holds, as a `Kind`.
#[wasm_bindgen]
pub fn identify(name: &str, bytes: &[u8]) -> Result<JsValue, JsError> {
    Ok(serde_wasm_bindgen::to_value(&plumbline_core::identify(Input { name, bytes })?)?)
}

/// Whether the start of a file shows it to be STEP, with no need to read or unpack the rest.
#[wasm_bindgen]
pub fn is_step(head: &[u8]) -> bool {
    let mut unpacked = Vec::new();
    // A stream that is cut short gives what it has before its error, and any other file gives nothing.
    drop(MultiGzDecoder::new(head).take(head.len() as u64).read_to_end(&mut unpacked));
    plumbline_core::is_step(head) || plumbline_core::is_step(&unpacked)
}

/// The names of the files in which a STEP file keeps parts.
#[wasm_bindgen]
pub fn external_files(name: &str, bytes: &[u8]) -> Vec<String> {
    // The last place to look for each is its bare name.
    plumbline_core::files_named_by(Input { name, bytes }, &[]).into_iter().filter_map(|mut paths| paths.pop()).collect()
}

/// Throws if a file of so many bytes is over the limit.
#[wasm_bindgen]
pub fn check_size(name: &str, bytes: f64) -> Result<(), JsError> {
    Ok(plumbline_core::check_size(name, bytes as usize)?)
}
