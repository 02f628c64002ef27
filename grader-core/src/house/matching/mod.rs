//! Lays the reference on the submission, and finds what stands for what.

mod fit;
mod judge;
mod laid;
mod overlay;
mod storeys;

pub(super) use judge::{Judge, Measured, Tally};
pub(super) use laid::{Counterparts, Laid};
pub(super) use overlay::{Cover, Surface, overlay};
pub(super) use storeys::Slip;
