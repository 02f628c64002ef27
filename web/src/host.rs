//! The functions of `js/host.js`, and the making of files.

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, File};

#[wasm_bindgen(module = "/js/host.js")]
extern "C" {
    /// The grading worker.
    #[derive(Clone)]
    pub type Grader;

    #[wasm_bindgen(constructor)]
    pub fn new(on_stage: &JsValue) -> Grader;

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
    /// Calls a method of `js/worker.js`. An error is a message for the user.
    pub async fn call(&self, method: &str, argument: &JsValue) -> Result<JsValue, String> {
        let result = JsFuture::from(self.start(method, argument)).await;
        result.map_err(|error| error.as_string().unwrap_or_else(|| "The grader stopped.".to_owned()))
    }
}

/// The files that were dropped, then those inside dropped folders. Call it during the event.
pub fn dropped_files(transfer: &DataTransfer) -> impl Future<Output = Option<[Vec<File>; 2]>> + use<> {
    let reading = JsFuture::from(start_reading(transfer));
    async move {
        let lists: Array = reading.await.ok()?.unchecked_into();
        Some([0, 1].map(|index| files_of(&lists.get(index))))
    }
}

/// The files of an array or a `FileList`.
pub fn files_of(list: &JsValue) -> Vec<File> {
    Array::from(list).iter().map(File::unchecked_from_js).collect()
}

/// A file in memory.
pub fn new_file(name: &str, content: &[u8]) -> File {
    File::new_with_u8_array_sequence(&Array::of1(&js_sys::Uint8Array::from(content)), name).unwrap_throw()
}
