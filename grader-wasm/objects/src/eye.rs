//! The vision model is a module of its own, which the grader reaches through a JavaScript function.

use std::cell::RefCell;

use js_sys::{Array, Float32Array, Function, Uint8Array};
use plumbline_core::inquiry::Eye;
use plumbline_core::render::Image;
use wasm_bindgen::prelude::*;

thread_local! {
    /// An eye has to be shareable among threads, and a JavaScript function is not.
    static LOGITS: RefCell<Option<Function>> = const { RefCell::new(None) };
}

pub struct HostEye(());

impl HostEye {
    /// `logits` takes RGB bytes and texts, and gives a `Float32Array`.
    pub fn new(logits: Function) -> Self {
        LOGITS.set(Some(logits));
        Self(())
    }
}

impl Eye for HostEye {
    fn logits(&self, picture: &Image, texts: &[&str]) -> Result<Vec<f32>, String> {
        let pixels = Uint8Array::from(picture.pixels.as_flattened());
        let texts: Array = texts.iter().copied().map(JsValue::from_str).collect();
        let logits = LOGITS.with_borrow(Clone::clone).expect("`new` set it").call2(&JsValue::NULL, &pixels, &texts);
        logits.map(|it| Float32Array::from(it).to_vec()).map_err(|error| js_sys::Error::from(error).message().into())
    }
}
