//! What a caller hands to the grader.

use crate::input::{Input, Profile};
use crate::inquiry::Inquiry;
use crate::memo::Memo;
use crate::progress::Progress;

/// One grading job. The lane follows from the submission.
#[derive(Debug, Clone, Default)]
pub struct Request<'a> {
    /// The work to grade.
    pub submission: Input<'a>,
    /// The answer key. It takes the place of one that the task includes.
    pub reference: Option<Input<'a>>,
    /// The task file, followed by the files that it names. Empty for no task.
    pub task: Vec<Input<'a>>,
    /// Part files, or ZIP archives of them.
    pub kit: Vec<Input<'a>>,
    /// MARB's assembly spec, which gives its gates their expected counts.
    pub spec: Option<Input<'a>>,
    /// What running the submission gave, if [`asset_source`](crate::asset_source) says that it is a Three.js module.
    pub snapshot: Option<&'a [u8]>,
    /// Which of an object's meshes are which parts of its task.
    pub bindings: Option<Input<'a>>,
    /// Who is asked what only an eye can tell of an object. Without one, what needs an eye is unverified.
    pub inquiry: Option<&'a Inquiry<'a>>,
    /// Which scores to compute.
    pub profile: Profile,
    /// The [`sha256`] of the submission, if the caller has it. In WebAssembly, hashing is half the work of a grade.
    pub submission_sha256: Option<&'a str>,
    /// The same for `reference`.
    pub reference_sha256: Option<&'a str>,
    /// Shared by the requests of a batch, so that their reference is read once.
    pub memo: Option<&'a Memo>,
    /// Who is told what the grade is doing.
    pub progress: Progress<'a>,
}
