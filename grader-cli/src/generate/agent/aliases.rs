//! The names that a restarted server gives to what the model knows by others.
//!
//! A server such as Pascal's makes up a random id for each thing. When calls are replayed, the ids that stand in the
//! same places of the old result and the new one are taken to mean the same thing.

use std::collections::BTreeMap;

/// Anything shorter is too likely a word or a figure.
const SHORTEST_ID: usize = 8;

#[derive(Default)]
pub struct Aliases {
    new_by_old: BTreeMap<String, String>,
    old_by_new: BTreeMap<String, String>,
}

impl Aliases {
    pub fn learn(&mut self, old_result: &str, new_result: &str) {
        let [old_ids, new_ids] = [old_result, new_result].map(|text| Vec::from_iter(pieces(text).filter(is_id)));
        if old_ids.len() != new_ids.len() {
            return;
        }
        for (old, new) in old_ids.into_iter().zip(new_ids).filter(|(old, new)| old != new) {
            // What is in both results has only moved.
            if !self.new_by_old.contains_key(old) && !self.old_by_new.contains_key(new) && !new_result.contains(old) {
                self.new_by_old.insert(old.to_owned(), new.to_owned());
                self.old_by_new.insert(new.to_owned(), old.to_owned());
            }
        }
    }

    pub fn for_server(&self, text: &str) -> String {
        translate(text, &self.new_by_old)
    }

    pub fn for_model(&self, text: &str) -> String {
        translate(text, &self.old_by_new)
    }
}

fn translate(text: &str, names: &BTreeMap<String, String>) -> String {
    pieces(text).map(|piece| names.get(piece).map_or(piece, String::as_str)).collect()
}

fn is_in_id(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-'
}

fn is_id(piece: &&str) -> bool {
    piece.len() >= SHORTEST_ID && piece.bytes().all(is_in_id) && piece.parse::<f64>().is_err()
}

/// The runs of characters that an id may have, and the runs between them.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let runs = text.as_bytes().chunk_by(|a, b| is_in_id(*a) == is_in_id(*b));
    runs.map(|run| std::str::from_utf8(run).expect("it is cut only beside ASCII"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_are_translated_and_words_that_only_moved_are_not() {
        let mut aliases = Aliases::default();
        aliases.learn("é wall_a1b2c3 bathroom corridor 0.123456789", "é wall_z9y8x7 corridor bathroom 0.987654321");
        assert_eq!(aliases.for_server("[wall_a1b2c3, bathroom, 0.123456789]"), "[wall_z9y8x7, bathroom, 0.123456789]");
        assert_eq!(aliases.for_model("wall_z9y8x7, wall_z9y8x77"), "wall_a1b2c3, wall_z9y8x77");
    }
}
