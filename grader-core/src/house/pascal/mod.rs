//! Reads Pascal scenes.
//!
//! A scene goes through three steps: its envelope comes off, its tree is repaired as Pascal's loader would, and each
//! node is placed in its parent's frame.

mod assets;
mod envelope;
mod fields;
mod fittings;
mod floors;
mod json;
mod levels;
mod place;
mod placer;
mod roofs;
mod stairs;
mod stairwells;
mod structure;
mod tree;
mod walls;

pub(crate) use envelope::{Envelope, Graph};
pub(crate) use fields::MAX_NUMBER;
pub(crate) use place::place;
pub(crate) use stairs::straight_stair;
