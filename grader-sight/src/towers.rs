//! SigLIP's two encoders. Both are transformers that normalise before each block, under the tensor names of the hub.

use crate::graph::{Graph, INPUT};
use crate::onnx::Attribute;
use crate::weights::{Tensor, Weights};

pub const SIDE: usize = 224;
pub const TOKENS: usize = 64;
pub const WIDTH: usize = 768;
const PATCH: i64 = 16;
const LAYERS: usize = 12;
const HEADS: i64 = 12;
/// Swaps the axes of positions and heads.
const HEADS_FIRST: [i64; 3] = [1, 0, 2];
const NORM_EPSILON: f32 = 1e-6;

/// The name of a value in the graph, or what the weights lack.
type Value = Result<String, String>;

/// From three planes of pixels to an embedding: patches, the encoder, and pooling by attention from a learnt probe.
pub fn pictures(weights: &Weights) -> Result<Vec<u8>, String> {
    let mut tower = Tower { graph: Graph::default(), weights, prefix: "vision_model" };
    let [kernel, bias] = tower.affine("embeddings.patch_embedding")?.map(|tensor| tower.graph.weight(tensor));
    let tiling = ["kernel_shape", "strides"].map(|name| Attribute::ints(name, &[PATCH; 2]));
    let grid = tower.graph.apply("Conv", &[INPUT, &kernel, &bias], &tiling);
    let row = tower.graph.integers(&[WIDTH as i64, -1]);
    let channels = tower.graph.apply("Reshape", &[&grid, &row], &[]);
    let patches = tower.graph.apply("Transpose", &[&channels], &[]);
    let encoded = tower.encoder(&patches)?;
    let encoded = tower.norm(&encoded, "post_layernorm")?;

    let probe = tower.graph.weight(Tensor { shape: vec![1, WIDTH], ..tower.tensor("head.probe")? });
    let packed = [tower.tensor("head.attention.in_proj_weight")?, tower.tensor("head.attention.in_proj_bias")?];
    let projections = [0, 1, 2].map(|index| packed.clone().map(|tensor| tensor.block(index, 3)));
    let pooled = tower.attention([&probe, &encoded, &encoded], projections, "head.attention")?;
    let output = tower.feed_forward(&pooled, "head.layernorm", "head.mlp")?;
    Ok(tower.graph.finish(output))
}

/// From tokens to an embedding, which is read off the last position.
pub fn texts(weights: &Weights) -> Result<Vec<u8>, String> {
    let mut tower = Tower { graph: Graph::default(), weights, prefix: "text_model" };
    let table = tower.graph.weight(tower.tensor("embeddings.token_embedding.weight")?);
    let tokens = tower.graph.apply("Gather", &[&table, INPUT], &[]);
    let encoded = tower.encoder(&tokens)?;
    let end = tower.graph.integers(&[TOKENS as i64 - 1]);
    let last = tower.graph.apply("Gather", &[&encoded, &end], &[]);
    let last = tower.norm(&last, "final_layer_norm")?;
    let output = tower.linear(&last, tower.affine("head")?);
    Ok(tower.graph.finish(output))
}

struct Tower<'a> {
    graph: Graph,
    weights: &'a Weights<'a>,
    prefix: &'a str,
}

impl Tower<'_> {
    fn tensor(&self, name: &str) -> Result<Tensor, String> {
        self.weights.tensor(&format!("{}.{name}", self.prefix))
    }

    fn affine(&self, layer: &str) -> Result<[Tensor; 2], String> {
        Ok([self.tensor(&format!("{layer}.weight"))?, self.tensor(&format!("{layer}.bias"))?])
    }

    fn linear(&mut self, input: &str, affine: [Tensor; 2]) -> String {
        let [weight, bias] = affine.map(|tensor| self.graph.weight(tensor));
        self.graph.apply("Gemm", &[input, &weight, &bias], &[Attribute::int("transB", 1)])
    }

    fn norm(&mut self, input: &str, layer: &str) -> Value {
        let [scale, bias] = self.affine(layer)?.map(|tensor| self.graph.weight(tensor));
        Ok(self.graph.apply(
            "LayerNormalization",
            &[input, &scale, &bias],
            &[Attribute::float("epsilon", NORM_EPSILON)],
        ))
    }

    /// `inputs` and `projections` are those of the query, the key and the value.
    fn attention(&mut self, inputs: [&str; 3], projections: [[Tensor; 2]; 3], layer: &str) -> Value {
        let head_width = WIDTH as i64 / HEADS;
        let [split, joined] = [&[-1, HEADS, head_width][..], &[-1, WIDTH as i64]].map(|it| self.graph.integers(it));
        let orders = [HEADS_FIRST, [1, 2, 0], HEADS_FIRST];
        let [query, key, value] = [0, 1, 2].map(|index| {
            let projected = self.linear(inputs[index], projections[index].clone());
            let heads = self.graph.apply("Reshape", &[&projected, &split], &[]);
            self.graph.apply("Transpose", &[&heads], &[Attribute::ints("perm", &orders[index])])
        });
        let scale = self.graph.scalar((head_width as f32).sqrt().recip());
        let products = self.graph.apply("MatMul", &[&query, &key], &[]);
        let scores = self.graph.apply("Mul", &[&products, &scale], &[]);
        let shares = self.graph.apply("Softmax", &[&scores], &[Attribute::int("axis", -1)]);
        let mixed = self.graph.apply("MatMul", &[&shares, &value], &[]);
        let rows = self.graph.apply("Transpose", &[&mixed], &[Attribute::ints("perm", &HEADS_FIRST)]);
        let attended = self.graph.apply("Reshape", &[&rows, &joined], &[]);
        Ok(self.linear(&attended, self.affine(&format!("{layer}.out_proj"))?))
    }

    /// The input plus a two-layer perceptron of it.
    fn feed_forward(&mut self, input: &str, norm: &str, layer: &str) -> Value {
        let normal = self.norm(input, norm)?;
        let wide = self.linear(&normal, self.affine(&format!("{layer}.fc1"))?);
        let active = self.graph.apply("Gelu", &[&wide], &[Attribute::text("approximate", "tanh")]);
        let narrow = self.linear(&active, self.affine(&format!("{layer}.fc2"))?);
        Ok(self.graph.apply("Add", &[input, &narrow], &[]))
    }

    fn encoder(&mut self, input: &str) -> Value {
        let positions = self.graph.weight(self.tensor("embeddings.position_embedding.weight")?);
        let mut state = self.graph.apply("Add", &[input, &positions], &[]);
        for layer in (0..LAYERS).map(|index| format!("encoder.layers.{index}")) {
            let normal = self.norm(&state, &format!("{layer}.layer_norm1"))?;
            let [query, key, value] =
                ["q", "k", "v"].map(|role| self.affine(&format!("{layer}.self_attn.{role}_proj")));
            let attended = self.attention([&normal; 3], [query?, key?, value?], &format!("{layer}.self_attn"))?;
            let sum = self.graph.apply("Add", &[&state, &attended], &[]);
            state = self.feed_forward(&sum, &format!("{layer}.layer_norm2"), &format!("{layer}.mlp"))?;
        }
        Ok(state)
    }
}
