//! The vision model, for JavaScript. Only those who ask for sight load it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use plumbline_sight::{Embedding, Error, FILES};
use wasm_bindgen::prelude::*;

/// The pictures of a few grades, so that answering a question does not run them again. They take 30 MB.
const MAX_PICTURES: usize = 200;

/// One of the model's files.
#[wasm_bindgen(getter_with_clone)]
pub struct Pinned {
    /// Its name in the model's repository.
    pub name: String,
    /// Its size.
    pub bytes: f64,
    /// Its SHA-256.
    pub sha256: String,
}

/// The weights, and then the vocabulary.
#[wasm_bindgen]
pub fn files() -> Vec<Pinned> {
    FILES.map(|file| Pinned { name: file.name.into(), bytes: file.bytes as f64, sha256: file.sha256.into() }).into()
}

/// The model, with what it has embedded so far.
#[wasm_bindgen]
pub struct Sight {
    model: plumbline_sight::Sight,
    texts: HashMap<Vec<u8>, Embedding>,
    pictures: HashMap<Vec<u8>, Embedding>,
}

#[wasm_bindgen]
impl Sight {
    /// Takes the model's two files. The weights stay in memory for as long as the module does.
    #[wasm_bindgen(constructor)]
    pub fn new(weights: Vec<u8>, vocabulary: Vec<u8>) -> Result<Self, JsError> {
        let model = plumbline_sight::Sight::new(weights.leak(), vocabulary.into())?;
        Ok(Self { model, texts: HashMap::new(), pictures: HashMap::new() })
    }

    /// For each text, the log-odds that it is the caption of a picture of RGB bytes.
    pub fn logits(&mut self, pixels: &[u8], texts: Vec<String>) -> Result<Vec<f32>, JsError> {
        if self.pictures.len() >= MAX_PICTURES {
            self.pictures.clear();
        }
        let picture = recall(&mut self.pictures, pixels, || self.model.picture(pixels.as_chunks().0))?;
        let logit = |text: String| {
            let text = recall(&mut self.texts, text.as_bytes(), || self.model.text(&text))?;
            Ok(self.model.logit(picture, text))
        };
        texts.into_iter().map(logit).collect()
    }
}

fn recall<'a>(
    known: &'a mut HashMap<Vec<u8>, Embedding>,
    content: &[u8],
    embed: impl FnOnce() -> Result<Embedding, Error>,
) -> Result<&'a Embedding, Error> {
    Ok(match known.entry(content.to_vec()) {
        Entry::Occupied(entry) => entry.into_mut(),
        Entry::Vacant(entry) => entry.insert(embed()?),
    })
}
