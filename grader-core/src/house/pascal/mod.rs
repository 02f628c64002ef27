//! Reads Pascal scenes, and the layouts that they are graded against.
//!
//! A scene goes through three steps: its envelope comes off, its tree is repaired as Pascal's loader would, and each
//! node is placed in its parent's frame.

mod envelope;
mod fields;
mod layout;
mod levels;
mod place;
mod tree;
mod walls;

pub(crate) use envelope::{Envelope, Graph};
pub(crate) use layout::{Layout, LayoutOpening, Orientation, Size};
pub(crate) use place::place;
