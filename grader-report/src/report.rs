//! The result of grading one submission, in any lane.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::assembly::AssemblyMetrics;
use crate::house::HouseMetrics;
use crate::marb::MarbScores;
use crate::marb_a::MarbA;
use crate::object::ObjectMetrics;

/// The result of grading one submission.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Report {
    /// The format and its version: `plumbline.report/1`.
    pub schema: String,
    /// The kind of work that was graded.
    pub lane: Lane,
    /// The worst verdict of any check.
    pub verdict: Verdict,
    /// What was graded, against what, and by which method.
    pub inputs: Inputs,
    /// Every check that applies.
    pub checks: Vec<Check>,
    /// What is wrong or could not be measured, and where.
    pub findings: Vec<Finding>,
    /// What a reader should know about this grade as a whole, such as that placement was not graded.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Plumbline's own measurements. Absent when only a published method was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub metrics: Option<Metrics>,
    /// The scores of MARB v0.9, faults included.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub marb_v0_9: Option<MarbScores>,
    /// The scores of MARB-A v0.1.1, faults included.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub marb_a_v0_1: Option<MarbA>,
}

impl Report {
    /// The value of the `schema` field.
    pub const SCHEMA: &str = "plumbline.report/1";

    /// A report with no metrics yet, whose verdict follows from its checks.
    pub fn new(lane: Lane, inputs: Inputs, checks: Vec<Check>, findings: Vec<Finding>) -> Self {
        let verdict = checks.iter().map(|check| check.verdict).max().unwrap_or(Verdict::Unverified);
        let schema = Self::SCHEMA.to_owned();
        Self {
            schema,
            lane,
            verdict,
            inputs,
            checks,
            findings,
            notes: Vec::new(),
            metrics: None,
            marb_v0_9: None,
            marb_a_v0_1: None,
        }
    }
}

/// A kind of work.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Lane {
    /// A CAD assembly.
    Assembly,
    /// A Pascal scene.
    House,
    /// A Three.js object.
    Object,
}

/// The outcome of a check, ordered from best to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Measured and right.
    Pass,
    /// Could not be measured. It is not a fault, and earns nothing.
    Unverified,
    /// Measured and wrong.
    Fail,
}

impl Verdict {
    /// How many of some checks have this verdict.
    pub fn count_in(self, checks: &[Check]) -> usize {
        checks.iter().filter(|check| check.verdict == self).count()
    }

    /// The word for it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Unverified => "unverified",
            Self::Fail => "fail",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Display for Lane {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Assembly => "assembly",
            Self::House => "house",
            Self::Object => "object",
        })
    }
}

/// Everything that a grade depends on.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Inputs {
    /// The version of the scoring method.
    pub scoring_version: String,
    /// The file that was graded.
    pub submission: FileDigest,
    /// The answer key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reference: Option<FileDigest>,
    /// What is known about the answer key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<Key>,
    /// The task.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub task: Option<TaskDigest>,
    /// The part files, by name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kit: Vec<FileDigest>,
    /// MARB's assembly spec.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spec: Option<FileDigest>,
    /// The SHA-256 of what running a Three.js module gave. JavaScript engines round differently, and so does this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub snapshot_sha256: Option<String>,
    /// The file that says which of an object's meshes are which parts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bindings: Option<FileDigest>,
    /// The SHA-256 of the answers file that holds what a vision model, a judge or a person said of an object.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answers_sha256: Option<String>,
}

/// A file's name, without its folder, and the hash of its bytes as supplied.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FileDigest {
    /// The file's name.
    pub name: String,
    /// Its SHA-256, in lower-case hexadecimal.
    pub sha256: String,
}

/// Identifies a task.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct TaskDigest {
    /// The task's name.
    pub name: String,
    /// The SHA-256 of its task file.
    pub sha256: String,
}

/// The standing of an answer key.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Key {
    /// Whether it is one of MARB's official keys.
    pub official: bool,
    /// Whether it is secret: official, or pinned by a task that does not include it. Findings reveal such a key.
    pub held_out: bool,
}

/// One question asked of a submission, and the answer.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Check {
    /// The check's stable name.
    pub id: String,
    /// Its outcome.
    pub verdict: Verdict,
    /// The outcome in one line.
    pub summary: String,
    /// Whether it waits for an eye: a judge's or a person's. The summary is then the question.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub question: bool,
}

impl Check {
    /// A check with its outcome.
    pub fn new(id: impl Into<String>, verdict: Verdict, summary: impl Into<String>) -> Self {
        Self { id: id.into(), verdict, summary: summary.into(), question: false }
    }
}

/// How much a finding counts.
#[derive(Default, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// It fails its check.
    #[default]
    Error,
    /// It could not be measured or judged.
    Unverified,
    /// It deserves a look and fails nothing.
    Warning,
}

/// One thing that is wrong, and where.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Finding {
    /// The id of the check that found it.
    pub check: String,
    /// How much it counts.
    pub severity: Severity,
    /// What is wrong, in a sentence.
    pub message: String,
    /// The parts concerned.
    pub parts: Vec<PartRef>,
    /// The measurement, in `unit`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub measured: Option<f64>,
    /// The limit that the measurement broke.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<f64>,
    /// The unit of `measured` and `limit`, such as `mm`, `mm3` or `deg`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
    /// The place, in the submission's own frame.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<[f64; 3]>,
    /// The likely cause or the fix, where there is evidence for one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// The motion that `help` describes, where there is a reference to give one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
    /// The name by which the findings that follow from this one point at it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The `id` of the finding that this one follows from: mending that one mends this one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
}

impl Finding {
    /// An error that names no part or place yet.
    pub fn new(check: impl Into<String>, message: impl Into<String>) -> Self {
        Self { check: check.into(), message: message.into(), ..Self::default() }
    }

    /// Names the parts and the place.
    pub fn about(self, parts: Vec<PartRef>, at: [f64; 3]) -> Self {
        Self { parts, at: Some(at), ..self }
    }

    /// Adds the measurement and its limit.
    pub fn measuring(self, measured: f64, limit: f64, unit: &str) -> Self {
        Self { measured: Some(measured), limit: Some(limit), unit: Some(unit.to_owned()), ..self }
    }

    /// Adds a cause or a fix.
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Lets other findings name this one as their cause. The id is unique in the report.
    pub fn with_id(self, id: impl Into<String>) -> Self {
        Self { id: Some(id.into()), ..self }
    }

    /// Says which finding, if any, this one follows from. People are then shown that one alone.
    pub fn caused_by(self, cause: Option<String>) -> Self {
        Self { cause, ..self }
    }

    /// Changes how much it counts.
    pub fn with_severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }
}

/// A turn and then a move, in the submission's frame, that put some of its parts in their places.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Fix {
    /// The positions of the parts in the submission's list.
    pub parts: Vec<usize>,
    /// The angle of the turn, right-handed.
    pub turn_deg: f64,
    /// The direction of its axis.
    pub axis: [f64; 3],
    /// A point on its axis.
    pub through: [f64; 3],
    /// The move.
    pub move_mm: [f64; 3],
}

/// Points at one part of the submission or the reference.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PartRef {
    /// Which file holds it.
    pub side: Side,
    /// Its position in that file's list of parts, from 0.
    pub index: usize,
    /// What to call it.
    pub name: String,
    /// Its centre, in the submission's frame.
    pub centre: [f64; 3],
}

/// One of the two files compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The file being graded.
    Submission,
    /// The answer key.
    Reference,
}

/// Plumbline's own measurements, which depend on the lane.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum Metrics {
    /// Of an assembly.
    Assembly(Box<AssemblyMetrics>),
    /// Of a house.
    House(Box<HouseMetrics>),
    /// Of an object.
    Object(Box<ObjectMetrics>),
}
