//! Grades AI-built 3D work: bytes in, report out. It touches no file, network or clock.
//!
//! Data flows one way: import → scene → geometry and matching → checks → lane → report.

pub mod appearance;
#[cfg(feature = "authoring")]
pub mod authoring;
mod brep;
mod checks;
mod error;
pub mod geometry;
mod house;
mod import;
mod lanes;
mod matching;
mod memo;
mod model;
mod published;
pub mod render;
mod request;
pub mod scene;
mod task;
mod threads;

pub use error::Error;
pub use import::has_step_extension;
pub use import::placements::files_named_by;
#[cfg(feature = "schema")]
pub use lanes::AssemblyTask;
pub use lanes::{
    Graded, PartOutcome, PartStatus, asset_source, grade, grade_if_object, grade_unless_object, inputs_of, inspect,
};
pub use memo::Memo;
pub use plumbline_report as report;
pub use request::{Input, Profile, Request, sha256};
pub use task::{KeySource, Task, TaskHeader};
pub use threads::join_if_large;
