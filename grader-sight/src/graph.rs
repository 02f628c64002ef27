//! Builds an ONNX graph whose constants point into the weights file, so that nothing is converted or copied.

use prost::Message;

use crate::onnx::{self, Attribute};
use crate::weights::Tensor;

/// What the graph calls the weights file.
pub const WEIGHTS: &str = "weights.data";
/// The name of the graph's one input.
pub const INPUT: &str = "input";

/// Each method adds a value, and returns its name.
#[derive(Default)]
pub struct Graph(onnx::Graph);

impl Graph {
    pub fn apply(&mut self, operator: &str, inputs: &[&str], attributes: &[Attribute]) -> String {
        let name = format!("value{}", self.0.node.len());
        self.0.node.push(onnx::Node {
            input: inputs.iter().map(|&input| input.to_owned()).collect(),
            output: vec![name.clone()],
            op_type: operator.to_owned(),
            attribute: attributes.to_vec(),
        });
        name
    }

    pub fn weight(&mut self, Tensor { shape, span: [start, end] }: Tensor) -> String {
        let place =
            [("location", WEIGHTS.to_owned()), ("offset", start.to_string()), ("length", (end - start).to_string())];
        self.constant(onnx::Tensor {
            dims: shape.into_iter().map(|size| size as i64).collect(),
            data_type: onnx::FLOAT,
            external_data: place.map(|(key, value)| onnx::Entry { key: key.to_owned(), value }).into(),
            data_location: onnx::EXTERNAL,
            ..onnx::Tensor::default()
        })
    }

    pub fn integers(&mut self, values: &[i64]) -> String {
        let dims = vec![values.len() as i64];
        self.constant(onnx::Tensor {
            dims,
            data_type: onnx::INT64,
            int64_data: values.to_vec(),
            ..onnx::Tensor::default()
        })
    }

    pub fn scalar(&mut self, value: f32) -> String {
        self.constant(onnx::Tensor { data_type: onnx::FLOAT, float_data: vec![value], ..onnx::Tensor::default() })
    }

    fn constant(&mut self, tensor: onnx::Tensor) -> String {
        let name = format!("constant{}", self.0.initializer.len());
        self.0.initializer.push(onnx::Tensor { name: name.clone(), ..tensor });
        name
    }

    /// The ONNX file of a model that gives one of the values.
    pub fn finish(self, output: String) -> Vec<u8> {
        let [input, output] = [INPUT.to_owned(), output].map(|name| vec![onnx::ValueInfo { name }]);
        let graph = Some(onnx::Graph { input, output, ..self.0 });
        // `Gelu` came with operator set 20.
        onnx::Model { ir_version: 9, graph, opset_import: vec![onnx::OperatorSet { version: 20 }] }.encode_to_vec()
    }
}
