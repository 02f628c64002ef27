//! Where the parts and the findings are, also when the model is exploded.

use std::sync::Arc;

use plumbline_report::model::{Model, Part};
use plumbline_report::{Finding, Report, Side};

use super::camera::{Vec3, extent};
use crate::result::Chosen;

/// A report and its geometry.
pub struct Layout {
    pub report: Arc<Report>,
    pub model: Arc<Model>,
    /// The least and greatest corners of a box round every part.
    pub bounds: [Vec3; 2],
    /// The reference's parts follow this many of the submission's.
    submitted: usize,
}

impl Layout {
    pub fn new(report: Arc<Report>, model: Arc<Model>) -> Self {
        let bounds = extent(model.parts.iter().flat_map(|part| part.bounds.map(Vec3::from))).unwrap_or_default();
        let submitted = model.parts.partition_point(|part| part.side == Side::Submission);
        Self { report, model, bounds, submitted }
    }

    pub fn up_axis(&self) -> usize {
        self.report.lane.up_axis()
    }

    pub fn centre(&self) -> Vec3 {
        (self.bounds[0] + self.bounds[1]) / 2.0
    }

    pub fn diagonal(&self) -> f32 {
        (self.bounds[1] - self.bounds[0]).norm().max(f32::EPSILON)
    }

    pub fn has_reference(&self) -> bool {
        self.submitted < self.model.parts.len()
    }

    /// How far a part moves when the model is exploded by `amount`.
    pub fn shift(&self, part: &Part, amount: f32) -> Vec3 {
        ((Vec3::from(part.bounds[0]) + Vec3::from(part.bounds[1])) / 2.0 - self.centre()) * amount
    }

    /// The corners of a part's box.
    pub fn corners(&self, part: usize, explode: f32) -> [Vec3; 8] {
        let part = &self.model.parts[part];
        let shift = self.shift(part, explode);
        std::array::from_fn(|corner| shift + Vec3::from_fn(|axis, _| part.bounds[corner >> axis & 1][axis]))
    }

    /// The parts that are chosen, or that the chosen finding names, as indices into the model's.
    pub fn parts_of(&self, chosen: &Chosen) -> Vec<usize> {
        match chosen {
            Chosen::Nothing => Vec::new(),
            Chosen::Group(parts) => parts.clone(),
            Chosen::Finding(index) => self.named_by(&self.report.findings[*index]).collect(),
            Chosen::Part { side, index, .. } => self.position(*side, *index).into_iter().collect(),
        }
    }

    /// A finding's place, which moves with its first part.
    pub fn place(&self, finding: usize, explode: f32) -> Option<Vec3> {
        let finding = &self.report.findings[finding];
        let shift = self.named_by(finding).next().map(|part| self.shift(&self.model.parts[part], explode));
        Some(Vec3::from(finding.at?.map(|value| value as f32)) + shift.unwrap_or_default())
    }

    fn named_by(&self, finding: &Finding) -> impl Iterator<Item = usize> {
        finding.parts.iter().filter_map(|part| self.position(part.side, part.index))
    }

    fn position(&self, side: Side, index: usize) -> Option<usize> {
        let position = if side == Side::Submission { index } else { self.submitted + index };
        self.model.parts.get(position).filter(|part| part.side == side).map(|_| position)
    }
}
