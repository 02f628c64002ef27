//! Where each tensor lies in a safetensors file: a length, that much JSON, and then the data.

use std::collections::HashMap;

use serde::Deserialize;

/// One tensor of 32-bit floats.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Tensor {
    pub shape: Vec<usize>,
    /// Its first byte in the file, and the one past its last.
    #[serde(rename = "data_offsets")]
    pub span: [usize; 2],
}

impl Tensor {
    /// One of `count` equal blocks of its rows.
    pub fn block(mut self, index: usize, count: usize) -> Self {
        let length = (self.span[1] - self.span[0]) / count;
        self.span = [index, index + 1].map(|end| self.span[0] + end * length);
        self.shape.iter_mut().take(1).for_each(|rows| *rows /= count);
        self
    }
}

pub struct Weights<'a> {
    file: &'a [u8],
    data_start: usize,
    tensors: HashMap<String, Tensor>,
}

impl<'a> Weights<'a> {
    pub fn read(file: &'a [u8]) -> Result<Self, String> {
        let header =
            file.split_first_chunk().and_then(|(length, rest)| rest.get(..u64::from_le_bytes(*length) as usize));
        let header = header.ok_or("its weights are not a safetensors file")?;
        let tensors = serde_json::from_slice(header).map_err(|error| format!("its weights are damaged ({error})"))?;
        Ok(Self { file, data_start: size_of::<u64>() + header.len(), tensors })
    }

    pub fn tensor(&self, name: &str) -> Result<Tensor, String> {
        let listed = self.tensors.get(name).ok_or_else(|| format!("its weights have no {name}"))?;
        let span = listed.span.map(|offset| offset.saturating_add(self.data_start));
        self.file.get(span[0]..span[1]).ok_or("its weights are cut short")?;
        Ok(Tensor { span, ..listed.clone() })
    }

    pub fn scalar(&self, name: &str) -> Result<f32, String> {
        let [start, end] = self.tensor(name)?.span;
        Ok(f32::from_le_bytes(self.file[start..end].try_into().map_err(|_| format!("{name} is not one number"))?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tensor_is_found_past_the_header_and_refused_past_the_end() {
        let header = r#"{"__metadata__":{"format":"pt"},"a":{"shape":[1],"data_offsets":[0,4]},"b":{"shape":[1],"data_offsets":[4,8]}}"#;
        let file = [&(header.len() as u64).to_le_bytes(), header.as_bytes(), &2.5f32.to_le_bytes()].concat();
        let weights = Weights::read(&file).unwrap();
        assert_eq!(weights.scalar("a"), Ok(2.5));
        assert_eq!(weights.scalar("b"), Err("its weights are cut short".to_owned()));
        assert!(Weights::read(b"<html>Not found</html>").is_err());
    }
}
