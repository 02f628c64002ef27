//! Decides which submitted part stands for which reference part.

pub(crate) mod alignment;
mod congruence;
pub(crate) mod difference;
mod ground;
mod guesses;
pub(crate) mod identity;
pub(crate) mod kind;
pub(crate) mod pair;
pub(crate) mod pairing;
pub(crate) mod registration;
pub(crate) mod revision;
pub(crate) mod stock;
pub(crate) mod symmetry;
mod voters;
