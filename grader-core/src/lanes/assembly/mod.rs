//! The assembly lane.

use plumbline_report::Inspection;

use super::{Graded, Job};
use crate::{Error, Input};

pub(super) fn grade(job: &Job) -> Result<Graded, Error> {
    Err(job.submission.error("STEP files cannot be read yet"))
}

/// Lists and measures the solids of a STEP file.
///
/// # Errors
/// When the file is not STEP, is cut short or is past a limit.
pub fn inspect(input: Input) -> Result<Inspection, Error> {
    Err(Error::new(input.name, "STEP files cannot be read yet"))
}
