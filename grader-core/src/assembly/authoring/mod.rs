//! What the author of an assembly's task needs from its key.

mod disassembly;
pub mod features;
pub mod leaks;
mod neutral;
mod step;
mod trials;
mod units;

pub use self::disassembly::{Disassembly, KitPart};
