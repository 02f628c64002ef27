//! Finds the few faults that many findings follow from.

pub(super) mod blame;
mod together;
pub(super) mod whole;
