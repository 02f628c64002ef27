//! Says how well a text describes a picture, with SigLIP (Zhai, Mustafa, Kolesnikov and Beyer, 2023) on `rten`.
//!
//! It knows nothing of grading, and touches no file or network: the caller brings the two [`FILES`] of the model.
//! Results differ between processors in about the sixth digit.

mod graph;
mod onnx;
mod tokenizer;
mod towers;
mod weights;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use rten::{Model, ModelOptions, RunOptions, ThreadPool, ValueView, op_registry};
use tokenizer::Tokenizer;
use weights::Weights;

/// The model's name on the Hugging Face hub. Its licence is Apache-2.0.
pub const MODEL: &str = "google/siglip-base-patch16-224";
/// The commit of the model's repository that has [`FILES`].
pub const REVISION: &str = "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed";

/// A file of the model.
#[derive(Debug, Clone, Copy)]
pub struct Pinned {
    /// Its name in the model's repository.
    pub name: &'static str,
    /// Its size.
    pub bytes: u64,
    /// Its SHA-256.
    pub sha256: &'static str,
}

/// The weights, and then the vocabulary.
pub const FILES: [Pinned; 2] = [
    Pinned {
        name: "model.safetensors",
        bytes: 812_672_320,
        sha256: "2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8",
    },
    Pinned {
        name: "tokenizer.json",
        bytes: 2_399_357,
        sha256: "c6e405cb7c670d56636a9402c81023a55bc6c3c53d89cf02b92f5c5005bfe920",
    },
];

/// A picture has this many columns and rows.
pub const SIDE: usize = towers::SIDE;

/// Why the model cannot run.
#[derive(Debug, thiserror::Error)]
#[error("the vision model cannot run: {0}")]
pub struct Error(String);

fn failed(cause: impl ToString) -> Error {
    Error(cause.to_string())
}

/// The meaning of a picture or a text, as a unit vector.
#[derive(Debug, Clone, PartialEq)]
pub struct Embedding(Vec<f32>);

impl Embedding {
    /// The form in which it is stored.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|value| value.to_le_bytes()).collect()
    }

    /// What [`to_bytes`](Self::to_bytes) wrote, unless it is damaged.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let stored = Self(bytes.as_chunks().0.iter().map(|&value| f32::from_le_bytes(value)).collect());
        (stored.0.len() == towers::WIDTH && (stored.dot(&stored) - 1.0).abs() < 1e-3).then_some(stored)
    }

    fn dot(&self, other: &Self) -> f32 {
        self.0.iter().zip(&other.0).map(|(a, b)| a * b).sum()
    }
}

/// The model, ready to run.
pub struct Sight {
    pictures: Model,
    texts: Model,
    vocabulary: Cow<'static, [u8]>,
    /// Most grades find their texts embedded already.
    tokenizer: OnceLock<Tokenizer>,
    scale: f32,
    bias: f32,
    /// The process that loaded it.
    process: u32,
}

impl Sight {
    /// Takes the content of the two [`FILES`]. The weights are used in place, so a mapped file loads at once.
    ///
    /// # Errors
    /// When the weights are not those of [`MODEL`] in layout. Their hash is for the caller to check.
    pub fn new(weights: &'static [u8], vocabulary: Cow<'static, [u8]>) -> Result<Self, Error> {
        let index = Weights::read(weights).map_err(failed)?;
        let load = |graph: Result<Vec<u8>, String>| {
            let operators = op_registry!(
                Add,
                Conv,
                Gather,
                Gelu,
                Gemm,
                LayerNormalization,
                MatMul,
                Mul,
                Reshape,
                Softmax,
                Transpose
            );
            let mut options = ModelOptions::with_ops(operators);
            options.external_data_static(graph::WEIGHTS, weights).load(graph.map_err(failed)?).map_err(failed)
        };
        Ok(Self {
            pictures: load(towers::pictures(&index))?,
            texts: load(towers::texts(&index))?,
            vocabulary,
            tokenizer: OnceLock::new(),
            scale: index.scalar("logit_scale").map_err(failed)?.exp(),
            bias: index.scalar("logit_bias").map_err(failed)?,
            process: process_id(),
        })
    }

    /// Embeds an sRGB picture of [`SIDE`] rows of [`SIDE`] pixels.
    ///
    /// # Errors
    /// When it is of another size.
    pub fn picture(&self, pixels: &[[u8; 3]]) -> Result<Embedding, Error> {
        let plane = |channel: usize| pixels.iter().map(move |pixel| f32::from(pixel[channel]) / 127.5 - 1.0);
        let planes: Vec<f32> = (0..3).flat_map(plane).collect();
        self.embed(&self.pictures, ValueView::from_shape([1, 3, SIDE, SIDE], &planes).map_err(failed)?)
    }

    /// Embeds a text, of which about the first fifty words count.
    ///
    /// # Errors
    /// When the vocabulary cannot be read.
    pub fn text(&self, text: &str) -> Result<Embedding, Error> {
        let tokenizer = match self.tokenizer.get() {
            Some(tokenizer) => tokenizer,
            None => {
                Tokenizer::read(&self.vocabulary).map(|read| self.tokenizer.get_or_init(|| read)).map_err(failed)?
            }
        };
        let tokens = tokenizer.encode(text, towers::TOKENS);
        self.embed(&self.texts, ValueView::from_shape([towers::TOKENS], &tokens).map_err(failed)?)
    }

    /// The log-odds that a text is a picture's caption. A true description scores about 0, and a false one under −10.
    pub fn logit(&self, picture: &Embedding, text: &Embedding) -> f32 {
        self.scale * picture.dot(text) + self.bias
    }

    fn embed(&self, tower: &Model, input: ValueView) -> Result<Embedding, Error> {
        // A forked process has none of the threads of `rten`'s own pool. Zero asks for one thread to a core.
        let own_pool = (self.process != process_id()).then(|| Arc::new(ThreadPool::with_num_threads(0)));
        let output =
            tower.run_one(input.into(), Some(RunOptions::default().with_thread_pool(own_pool))).map_err(failed)?;
        let (_, values) = output.into_shape_vec::<f32, 2>().map_err(failed)?;
        let length = values.iter().map(|value| value * value).sum::<f32>().sqrt();
        Ok(Embedding(values.iter().map(|value| value / length).collect()))
    }
}

fn process_id() -> u32 {
    if cfg!(target_family = "wasm") { 0 } else { std::process::id() }
}
