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

mod assembly;
#[cfg(feature = "authoring")]
pub mod authoring;
mod budget;
mod check;
mod error;
pub mod geometry;
mod grade;
mod house;
mod identify;
mod input;
pub mod inquiry;
mod memo;
mod object;
mod progress;
mod request;
mod threads;
#[cfg(feature = "authoring")]
mod trial;
mod view;

#[cfg(feature = "schema")]
pub use assembly::AssemblyTask;
pub use assembly::files_named_by;
pub use error::Error;
pub use grade::{asset_source, grade, grade_if_object, grade_unless_object, inputs_of, inspect};
pub use identify::identify;
pub use input::{
    Input, KeySource, MAX_FILE_BYTES, Profile, Task, TaskHeader, check_size, documents_in, has_step_extension, is_step,
    sha256,
};
pub use memo::Memo;
pub use object::captions_of;
pub use plumbline_report as report;
pub use plumbline_report::model::PartStatus;
pub use progress::{Progress, Stage};
pub use request::Request;
pub use threads::join_if_large;
pub use view::{Change, Graded, PartOutcome, appearance, render, scene};
