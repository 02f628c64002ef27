//! A report with the geometry that shows it.

use plumbline_report::model::PartStatus;
use plumbline_report::{Finding, Report, Severity, Side};

use super::appearance::Appearance;
use super::scene::Scene;

/// A report, and the geometry that its findings point at.
#[derive(Debug, Clone)]
pub struct Graded {
    /// The result.
    pub report: Report,
    /// The submission. It is empty under [`Profile::Marb`](crate::Profile::Marb), which needs no picture.
    pub submission: Scene,
    /// The materials, textures and selectors of an object's parts.
    pub appearance: Option<Appearance>,
    /// How each part of the submission fared.
    pub outcomes: Vec<PartOutcome>,
    /// The reference, moved into the submission's frame.
    pub reference: Option<Scene>,
    /// The reference parts that have no counterpart.
    pub missing: Vec<usize>,
}

impl Graded {
    /// A report that has no picture.
    pub(crate) fn without_geometry(report: Report) -> Self {
        Self {
            report,
            submission: Scene::default(),
            appearance: None,
            outcomes: Vec::new(),
            reference: None,
            missing: Vec::new(),
        }
    }
}

/// How one submitted part fared.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct PartOutcome {
    /// The worst that was found.
    pub status: PartStatus,
    /// Its distance from its place in the reference, if it has one.
    pub error: Option<f64>,
}

impl PartOutcome {
    /// The outcome of each of `count` submitted parts, as far as the findings tell it.
    pub(crate) fn from_findings(count: usize, findings: &[Finding]) -> Vec<Self> {
        let mut outcomes = vec![Self::default(); count];
        for finding in findings {
            let status = match finding.severity {
                Severity::Error => PartStatus::Wrong,
                Severity::Unverified => PartStatus::Unverified,
                Severity::Warning => PartStatus::Warning,
            };
            for part in finding.parts.iter().filter(|part| part.side == Side::Submission) {
                outcomes[part.index].status = outcomes[part.index].status.max(status);
            }
        }
        outcomes
    }
}
