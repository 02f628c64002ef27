//! The published methods, frozen with their faults.

pub(crate) mod marb_a_v0_1;
pub(crate) mod marb_v0_9;
