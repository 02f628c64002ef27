//! The thirteen checks that every object gets.

pub mod budgets;
mod captive;
pub mod deterministic;
pub mod external_resources;
pub mod faces_outward;
pub mod finite;
pub mod floating;
pub mod fresh_copy;
pub mod grounded;
pub mod imports;
pub mod loads;
pub mod returns_group;
pub mod skipped;
pub mod z_fighting;
