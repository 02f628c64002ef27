//! Grades AI-built 3D work: bytes in, report out. It touches no file, network or clock.
//!
//! ```
//! use plumbline_core::{Input, Request, grade};
//!
//! let file = |path| std::fs::read(format!("../tasks/{path}"));
//! let (run, key) = (file("examples/practice/flawed.step")?, file("builtin/practice/reference.step")?);
//! let submission = Input { name: "flawed.step", bytes: &run };
//! let reference = Some(Input { name: "reference.step", bytes: &key });
//! let report = grade(&Request { submission, reference, ..Request::default() })?.report;
//! for finding in &report.findings {
//!     println!("{}: {}", finding.check, finding.message);
//! }
//! assert_eq!(report.verdict, plumbline_core::report::Verdict::Fail);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`grade`] and [`inspect`] are all that most callers need. [`render`] draws a result, and [`scene`], [`geometry`] and
//! [`appearance`] hold its geometry. A Three.js module has to be run first, by the crate `plumbline-asset`.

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

use plumbline_report::order;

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
