//! A report with the geometry that shows it.

use plumbline_report::house::Storey;
use std::sync::Arc;

use plumbline_report::model::PartStatus;
use plumbline_report::{Finding, Report, Severity, Side};

use super::appearance::Appearance;
use super::scene::Scene;
use crate::geometry::Body;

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
    /// What changed parts have gained and lost.
    pub changes: Vec<Change>,
}

/// Material that a submitted part has and its reference part lacks, or the reverse.
#[derive(Debug, Clone)]
pub struct Change {
    /// The submitted part.
    pub part: usize,
    /// Its reference part.
    pub reference: usize,
    /// [`PartStatus::Added`] or [`PartStatus::Removed`].
    pub status: PartStatus,
    /// The faces round the material, in the frame of the submitted part's shape.
    pub surface: Arc<Body>,
}

impl Graded {
    /// One storey of a house by itself, for a picture: the lowest is 0. Its findings name no parts.
    pub fn storey(&self, number: usize) -> Option<Self> {
        /// A slab's own findings are a little under its level, in millimetres.
        const UNDER_FLOOR: f64 = 50.0;
        let whole = &self.submission;
        let storey = whole.storeys.get(number)?;
        let next = whole.storeys.iter().map(|other| other.floor).find(|floor| *floor > storey.floor);
        let heights = storey.floor - UNDER_FLOOR..next.unwrap_or(f64::INFINITY) - UNDER_FLOOR;
        let is_here = |finding: &&Finding| finding.at.is_some_and(|at| heights.contains(&at[1]));
        let findings =
            self.report.findings.iter().filter(is_here).map(|it| Finding { parts: Vec::new(), ..it.clone() });
        let wanted = self.reference.iter().flat_map(|key| &key.storeys).filter(|it| heights.contains(&it.floor));
        let parts = storey.parts.iter().map(|&part| whole.parts[part].clone()).collect();
        let alone = Storey { parts: (0..storey.parts.len()).collect(), ..storey.clone() };
        Some(Self {
            report: Report { findings: findings.collect(), ..self.report.clone() },
            submission: Scene { shapes: whole.shapes.clone(), parts, storeys: vec![alone] },
            appearance: None,
            outcomes: storey.parts.iter().map(|&part| self.outcomes[part]).collect(),
            reference: self.reference.clone(),
            missing: wanted.flat_map(|it| &it.parts).filter(|part| self.missing.contains(part)).copied().collect(),
            changes: Vec::new(),
        })
    }

    /// A report that has no picture.
    pub(crate) fn without_geometry(report: Report) -> Self {
        Self {
            report,
            submission: Scene::default(),
            appearance: None,
            outcomes: Vec::new(),
            reference: None,
            missing: Vec::new(),
            changes: Vec::new(),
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
