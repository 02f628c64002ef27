//! The functions of `js/host.js`, and the making of files.

use js_sys::{Array, Promise};
use serde::Deserialize;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, File, FileList};

#[wasm_bindgen(raw_module = "#site/host.js")]
extern "C" {
    /// The grading worker.
    #[derive(Clone)]
    pub type Grader;

    #[wasm_bindgen(constructor)]
    pub fn new(on_stage: &JsValue) -> Grader;

    /// One for lesser work, which does not warm up.
    #[wasm_bindgen(constructor)]
    pub fn named(on_stage: &JsValue, name: &str) -> Grader;

    /// Whether the last call failed because part of the grader could not be downloaded.
    #[wasm_bindgen(method, getter, js_name = isUnloaded)]
    pub fn is_unloaded(this: &Grader) -> bool;

    #[wasm_bindgen(method)]
    pub fn close(this: &Grader);

    #[wasm_bindgen(method, js_name = call)]
    fn start(this: &Grader, method: &str, argument: &JsValue) -> Promise;

    #[wasm_bindgen(method)]
    pub fn cancel(this: &Grader);

    #[wasm_bindgen(js_name = droppedFiles)]
    fn start_reading(transfer: &DataTransfer) -> Promise;

    #[wasm_bindgen(js_name = textUrl)]
    pub fn text_url(text: &str) -> String;

    pub fn save(name: &str, text: &str);
}

impl Grader {
    /// One for lesser work, whose stages nobody hears.
    pub fn silent(name: &str) -> Self {
        Self::named(&JsValue::UNDEFINED, name)
    }

    /// Calls a method of `js/worker.js`. An error is a message for the user.
    pub async fn call(&self, method: &str, argument: &JsValue) -> Result<JsValue, String> {
        let result = JsFuture::from(self.start(method, argument)).await;
        result.map_err(|error| error.as_string().unwrap_or_else(|| "The grader stopped.".to_owned()))
    }
}

/// A file that the user handed over.
#[derive(Deserialize)]
pub struct Dropped {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub file: File,
    /// The path of the dropped folder that it was in.
    pub folder: Option<String>,
}

/// The files that were dropped, with those inside dropped folders. Call it during the event.
pub fn dropped_files(transfer: &DataTransfer) -> impl Future<Output = Result<Vec<Dropped>, String>> + use<> {
    let reading = JsFuture::from(start_reading(transfer));
    async move {
        let unreadable = || "What was dropped cannot be read.".to_owned();
        let files = reading.await.map_err(|error| error.as_string().unwrap_or_else(unreadable))?;
        serde_wasm_bindgen::from_value(files).map_err(|_| unreadable())
    }
}

pub fn files_of(list: &FileList) -> Vec<Dropped> {
    (0..list.length()).filter_map(|index| list.get(index)).map(|file| Dropped { file, folder: None }).collect()
}

/// A file in memory.
pub fn new_file(name: &str, content: &[u8]) -> File {
    File::new_with_u8_array_sequence(&Array::of1(&js_sys::Uint8Array::from(content)), name).unwrap_throw()
}
