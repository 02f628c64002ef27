//! Tells the names that people chose from those that programs fill in.

use crate::input::abridged;

/// What exporters write where they have no name.
const STOCK: [&str; 7] = ["", "none", "solid", "compound", "shell", "assembly", "unknown"];
const STOCK_PREFIXES: [&str; 6] =
    ["open cascade step translator", "open_cascade_step_translator", "=>", "nauo", "next assembly", "compound_"];

/// A CAD program names a body after its last feature, and a number.
const FEATURE_WORDS: [&str; 27] = [
    "body",
    "boss",
    "chamfer",
    "cirpattern",
    "combine",
    "copy",
    "cut",
    "draft",
    "extrude",
    "extrusion",
    "fillet",
    "fusion",
    "hole",
    "imported",
    "loft",
    "lpattern",
    "mirror",
    "move",
    "pad",
    "pattern",
    "pocket",
    "revolution",
    "revolve",
    "shell",
    "solid",
    "split",
    "sweep",
];

/// The name, abridged, if a person chose it.
pub(super) fn chosen(name: &str) -> Option<&str> {
    let name = abridged(name);
    let lower = name.trim().to_ascii_lowercase();
    let is_uuid = lower.len() >= 36 && lower.bytes().take(36).all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
    let is_stock = STOCK.contains(&lower.as_str()) || STOCK_PREFIXES.iter().any(|prefix| lower.starts_with(prefix));
    (!is_stock && !is_uuid).then_some(name)
}

/// The name of one use of a product, if a person chose it. Exporters number them.
pub(super) fn chosen_for_occurrence(name: &str) -> Option<&str> {
    chosen(name).filter(|name| name.contains(char::is_alphabetic))
}

/// The name of a body, if a person chose it.
pub(super) fn chosen_for_body(name: &str) -> Option<&str> {
    let mut words = name.split(|letter: char| !letter.is_ascii_alphabetic());
    let is_numbered = name.trim_end_matches(']').ends_with(|last: char| last.is_ascii_digit());
    let is_feature = |word: &str| {
        word.starts_with(char::is_uppercase) && FEATURE_WORDS.contains(&word.to_ascii_lowercase().as_str())
    };
    chosen(name).filter(|_| !(is_numbered && words.any(is_feature)))
}

/// What to call one of the `count` bodies of something called `holder`, given its own name, if any.
pub(super) fn of_body(holder: &str, own: Option<&str>, index: usize, count: usize) -> String {
    match (holder, own) {
        ("", own) => own.unwrap_or_default().to_owned(),
        _ if count == 1 => holder.to_owned(),
        (_, Some(own)) => format!("{holder}/{own}"),
        (_, None) => format!("{holder}/body {}", index + 1),
    }
}

/// Lower-case letters and digits, joined by `_`.
pub(super) fn as_label(name: &str) -> String {
    let words = name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    format!("{:.60}", words.collect::<Vec<_>>().join("_").to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn features_are_no_names() {
        for name in ["Cut-Extrude46", "Revolve1", "Body1", "M3x0.5 Tapped Hole2", "Cut, Text[5]", "NONE"] {
            assert_eq!(chosen_for_body(name), None, "{name}");
        }
        for name in ["rotor", "Wheel1", "pad_2", "Body"] {
            assert_eq!(chosen_for_body(name), Some(name));
        }
    }
}
