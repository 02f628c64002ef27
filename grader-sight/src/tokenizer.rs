//! Cuts a text into its likeliest tokens under a unigram model (Kudo, 2018), as SigLIP was trained: in lower case and
//! without punctuation. Unicode is not normalised, which changes nothing for plain English.

use std::collections::HashMap;

use serde::Deserialize;

/// Ends a text, and pads it.
const END: i32 = 1;
/// The token and log-probability of a character that the vocabulary lacks.
const UNKNOWN: (i32, f32) = (2, -100.0);
/// The punctuation that training kept.
const KEPT: &str = "/<>";

pub struct Tokenizer {
    /// Each piece of text with its token and log-probability.
    pieces: HashMap<String, (i32, f32)>,
}

impl Tokenizer {
    /// Reads the hub's `tokenizer.json`.
    pub fn read(json: &[u8]) -> serde_json::Result<Self> {
        #[derive(Deserialize)]
        struct File {
            model: Unigram,
        }
        #[derive(Deserialize)]
        struct Unigram {
            vocab: Vec<(String, f32)>,
        }
        let listed = serde_json::from_slice::<File>(json)?.model.vocab.into_iter().zip(0..);
        Ok(Self { pieces: listed.map(|((piece, score), token)| (piece, (token, score))).collect() })
    }

    /// Exactly `length` tokens.
    pub fn encode(&self, text: &str, length: usize) -> Vec<i32> {
        let plain = text.to_lowercase().replace(|it: char| it.is_ascii_punctuation() && !KEPT.contains(it), "");
        let tokens = plain.split_whitespace().flat_map(|word| self.encode_word(&format!("▁{word}")));
        tokens.take(length - 1).chain(std::iter::repeat(END)).take(length).collect()
    }

    /// The Viterbi algorithm, over where each piece ends.
    fn encode_word(&self, word: &str) -> Vec<i32> {
        let cuts: Vec<usize> = word.char_indices().map(|(at, _)| at).chain([word.len()]).collect();
        let mut best = vec![(0.0, Vec::new())];
        for end in 1..cuts.len() {
            let ending_here = (0..end).filter_map(|start| {
                let known = self.pieces.get(&word[cuts[start]..cuts[end]]).copied();
                let (token, score) = known.or((start + 1 == end).then_some(UNKNOWN))?;
                Some((best[start].0 + score, start, token))
            });
            let (score, start, token) =
                ending_here.max_by(|a, b| a.0.total_cmp(&b.0)).expect("one character is a piece");
            best.push((score, [&best[start].1[..], &[token]].concat()));
        }
        best.pop().map(|(_, tokens)| tokens).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_likeliest_cut_wins_over_the_greedy_one() {
        let json = r#"{"model":{"vocab":[["<pad>",0],["</s>",0],["<unk>",0],["▁saw",-3],["▁sawh",-9],["horse",-4],["orse",-8],["▁",-2]]}}"#;
        let tokenizer = Tokenizer::read(json.as_bytes()).unwrap();
        assert_eq!(tokenizer.encode("Saw-horse, é", 6), [3, 5, 7, 2, 1, 1]);
        assert_eq!(tokenizer.encode("saw saw saw", 3), [3, 3, 1]);
    }
}
