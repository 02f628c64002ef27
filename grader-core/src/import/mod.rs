//! Turns the bytes of users' files into geometry.

mod cad;
mod describe;
mod file;
mod kit;
pub(crate) mod pascal;
pub(crate) mod placements;
pub(crate) mod step;
mod yaml;

pub(crate) use cad::{CadModel, CadPart, MAX_PLACEMENTS, Role};
pub(crate) use describe::describe;
pub(crate) use file::File;
#[cfg(feature = "authoring")]
pub(crate) use file::zip_members;
pub(crate) use kit::Kit;
pub use kit::has_step_extension;
pub(crate) use yaml::from_yaml;
