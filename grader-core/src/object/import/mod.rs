//! From a snapshot or a GLB file to pieces in the world.

mod canvas;
pub mod glb;
mod materials;
mod pieces;
mod placements;
pub mod snapshot;
mod values;

pub use materials::appearance;
pub use placements::{Census, Drawn, FAINT, Piece, census, expand};
pub use values::Tree;
