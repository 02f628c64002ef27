//! The limits by which a house is compared with its key.

use super::layout::Orientation;

pub(super) struct Rules {
    /// How far a wall, an opening or any size may be off, in metres.
    pub tolerance: f64,
    /// How far an item may be from its place, in metres.
    pub item_tolerance: f64,
    pub orientation: Orientation,
}
