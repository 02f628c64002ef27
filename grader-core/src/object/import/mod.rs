//! From a snapshot or a glTF file to pieces in the world.

mod census;
pub mod gltf;
mod materials;
mod parse;
mod pieces;
mod placements;
pub mod snapshot;
mod strokes;
mod textures;
mod three;
mod values;

pub use census::{Census, census};
pub use materials::appearance;
pub use parse::parse;
pub use pieces::Piece;
pub use placements::{Drawn, expand};
pub use values::Tree;
