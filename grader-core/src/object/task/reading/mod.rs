//! Reads lettering: from the strings drawn on a canvas, or else from a picture of it.

mod glyphs;
mod mask;
mod result;
mod skeletons;
mod templates;
mod view;
mod written;

pub use result::Reading;
pub use written::has_writing;

use super::shape::Shape;
use crate::geometry::Vec3;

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
