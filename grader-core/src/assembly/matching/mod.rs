//! Decides which submitted part stands for which reference part.

pub(crate) mod alignment;
mod congruence;
mod guesses;
pub(crate) mod identity;
pub(crate) mod pairing;
pub(crate) mod stock;
pub(crate) mod symmetry;
