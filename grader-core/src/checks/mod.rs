//! Questions asked of a scene, one to a file. Lanes choose among them and word the answers.

pub(crate) mod floating;
pub(crate) mod joints;

/// Pairs of parts are measured this many at a time, side by side.
pub(crate) const BATCH: usize = 256;

/// A check that has found this many overlaps has failed, and stops looking: a heap of 10,000 parts has 50 million.
pub(crate) const MAX_LISTED_OVERLAPS: usize = 250;
