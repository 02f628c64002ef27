//! The vision model is a module of its own, which the grader reaches through a JavaScript function.

use js_sys::{Array, Float32Array, Function, Uint8Array};
use plumbline_core::inquiry::Eye;
use plumbline_core::render::Image;
use wasm_bindgen::prelude::*;

/// The function takes RGB bytes and texts, and gives a `Float32Array`.
pub struct HostEye(pub Function);

impl Eye for HostEye {
    fn logits(&self, picture: &Image, texts: &[&str]) -> Result<Vec<f32>, String> {
        let pixels = Uint8Array::from(picture.pixels.as_flattened());
        let texts: Array = texts.iter().copied().map(JsValue::from_str).collect();
        let logits = self.0.call2(&JsValue::NULL, &pixels, &texts);
        logits.map(|it| Float32Array::from(it).to_vec()).map_err(|error| js_sys::Error::from(error).message().into())
    }
}
