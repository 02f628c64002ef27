//! The published methods, frozen with their faults.

pub(crate) mod marb_a_v0_1;
