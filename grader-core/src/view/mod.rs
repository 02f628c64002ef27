//! What a grade shows: its geometry, how that looks, and pictures of it.

pub mod appearance;
mod graded;
pub mod render;
pub mod scene;

pub use graded::{Change, Graded, PartOutcome};
