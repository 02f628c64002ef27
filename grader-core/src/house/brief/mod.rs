//! A brief by requirement: rooms by kind, count, area and adjacency, with no coordinates.

mod check;
mod requirements;
mod uses;

pub(super) use requirements::Brief;
