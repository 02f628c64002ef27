//! A house as the grader sees it, whether it came from a Pascal scene or from a layout.
//!
//! Lengths are in metres and Y is up, as in Pascal. Everything is in the site's frame, where Pascal draws it.

mod column;
mod house;
mod item;
mod opening;
mod roof;
mod slab;
mod stair;
mod wall;

pub use column::Column;
pub use house::{Element, House, Kind, Level, Lift, Zone};
pub use item::{GRID, Item, Mount};
pub use opening::{Host, Leaf, Opening, OpeningKind};
pub use roof::{Roof, Shell, Tier};
pub use slab::Slab;
pub use stair::{Stair, Tread};
pub use wall::Wall;
