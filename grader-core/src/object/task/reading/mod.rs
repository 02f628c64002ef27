//! Reads lettering: from the strings drawn on a canvas, or else from a picture of it.

mod glyphs;
mod mask;
mod skeletons;
mod templates;
mod view;
mod written;

pub use written::has_writing;

use super::shape::Shape;
use crate::geometry::Vec3;

/// What a look at some lettering gave, from the best news to the least telling.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reading {
    /// It says this.
    Read(String),
    /// It reads better mirrored or upside down, as this says.
    Reversed(&'static str),
    /// It certainly says this instead.
    Other(String),
    /// It may be right, but for this.
    Unsure(String),
    /// There is nothing like a letter.
    Blank,
}

/// Reads a shape, which should have the `wanted` words in it, from about the direction `from`.
pub fn read(shape: &Shape, wanted: Option<&str>, from: Option<Vec3>) -> Reading {
    let written = written::read(shape, wanted, from);
    // A canvas is painted in the fonts of the templates, so its picture proves nothing more.
    let modelled =
        Shape::new(shape.model, shape.pieces.iter().copied().filter(|&it| !has_writing(shape.model, it)).collect());
    if matches!(written, Reading::Read(_)) || modelled.pieces.is_empty() {
        return written;
    }
    view::read(&modelled, wanted, from).min(written)
}

/// The words of a text, in capitals and digits.
fn words(text: &str) -> Vec<String> {
    let word =
        |word: &str| word.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_uppercase).collect::<String>();
    text.split_whitespace().map(word).filter(|word| !word.is_empty()).collect()
}
