//! What Plumbline says about a submission: the [`Report`], and the forms in which people and programs read it.
//!
//! A report holds no paths, timings or other traces of the machine that made it, so equal inputs give equal bytes.

pub mod answers;
pub mod assembly;
mod baseline;
pub mod board;
mod cause;
mod change;
pub mod drawing;
mod figure;
pub mod file_name;
#[cfg(feature = "forms")]
pub mod forms;
mod headline;
pub mod house;
mod inspection;
mod kind;
pub mod marb;
pub mod marb_a;
pub mod model;
pub mod number;
pub mod object;
mod redacted;
mod report;
pub mod totals;

pub use baseline::{Regression, SavedReport};
pub use cause::Cause;
pub use change::Change;
pub use figure::Figure;
pub use inspection::{Inspection, Solid, Unread};
pub use kind::{Kind, TaskEntry};
pub use redacted::{Hashes, Outcome, RedactedReport};
pub use report::{
    Check, FileDigest, Finding, Fix, Inputs, Key, Lane, Metrics, PartRef, Report, Severity, Side, TaskDigest, Verdict,
};

/// The version of the scoring method in `spec/`. Scores compare only within one version.
pub const SCORING_VERSION: &str = "2.0";

/// The JSON form of a report or inspection: indented, with a final newline.
pub fn to_json(value: &impl serde::Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("report types have string keys only");
    // CI runners obey `##[…]` in a log. Only a string can hold it, where an escape means the same.
    json.replace("##", "#\\u0023") + "\n"
}
