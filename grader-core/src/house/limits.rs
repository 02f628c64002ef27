//! The sizes, in metres, that more than one check judges by.

/// Two things must overlap by more than this. Furniture often stands flush with its neighbours.
pub const LEAST_DEPTH: f64 = 0.01;
/// A check on pairs stops at this many. A heap of 5,000 items has twelve million.
pub const PAIR_BUDGET: usize = 20_000;
/// How far a floor may be off in height. Right builds of one brief have had their slabs at 0, 0.05 and 0.1.
pub const BUILD_UP: f64 = 0.1 + 1e-7;
/// How far a storey or a roof may be off the walls that carry it: a floor's build-up, and Pascal's slab of 0.05.
pub const SEAT_GAP: f64 = 0.15 + 1e-7;
/// The highest step that one can take. Pascal's default of ten risers on a tall storey gives 0.35.
pub const STEP: f64 = 0.4;
/// The least height that one can walk under. Building codes ask for 2, which Pascal's own stairwells can just miss.
pub const HEADROOM: f64 = 1.8;
/// The least width that one can pass through.
pub const PASSAGE: f64 = 0.45;
/// The lowest opening that one can get through.
pub const LOWEST_DOOR: f64 = 1.5;
/// The farthest that a storey or a roof may reach beyond all that carries it.
pub const LONGEST_CANTILEVER: f64 = 2.5;
