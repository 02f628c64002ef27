//! Where the parts and the findings are, also when the model is exploded.

use std::sync::Arc;

use nalgebra::Matrix3;
use plumbline_report::model::{Model, Part, Shape};
use plumbline_report::{Report, Side};

use super::camera::{Vec3, extent};
use crate::focus::Chosen;

/// Of two parts, the one that is less than this share of the other's size is the one to look at.
const MUCH_SMALLER: f32 = 0.5;

/// A report and its geometry.
pub struct Layout {
    pub report: Arc<Report>,
    pub model: Arc<Model>,
    /// The least and greatest corners of a box round every part.
    pub bounds: [Vec3; 2],
    /// The reference's parts follow this many of the submission's.
    submitted: usize,
}

/// The parts that a choice is about, as indices into the model's.
#[derive(Default)]
pub struct Cast {
    /// What the user has to see.
    pub subjects: Vec<usize>,
    /// The part that the subject overlaps, or should touch.
    pub partner: Option<usize>,
    /// The reference's parts that show where the subjects belong.
    pub places: Vec<usize>,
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

    /// The corners of a part's box, from the least to the greatest.
    pub fn corners(&self, part: usize, explode: f32) -> [Vec3; 8] {
        let part = &self.model.parts[part];
        let shift = self.shift(part, explode);
        std::array::from_fn(|corner| shift + Vec3::from_fn(|axis, _| part.bounds[corner >> axis & 1][axis]))
    }

    /// The least and greatest corners of a box round some parts.
    pub fn bounds_of(&self, parts: &[usize], explode: f32) -> Option<[Vec3; 2]> {
        extent(parts.iter().flat_map(|part| self.corners(*part, explode)))
    }

    pub fn centre_of(&self, parts: &[usize], explode: f32) -> Option<Vec3> {
        self.bounds_of(parts, explode).map(|[least, most]| (least + most) / 2.0)
    }

    /// A part's triangles, where they are drawn.
    pub fn triangles(&self, part: usize, explode: f32) -> Vec<[Vec3; 3]> {
        let part = &self.model.parts[part];
        let [x, y, z, origin] = part.placement.map(Vec3::from);
        let (turn, origin) = (Matrix3::from_columns(&[x, y, z]), origin + self.shift(part, explode));
        triangles(&self.model.shapes[part.shape]).map(|corners| corners.map(|corner| turn * corner + origin)).collect()
    }

    pub fn cast(&self, chosen: &Chosen) -> Cast {
        let subjects = match chosen {
            Chosen::Nothing => Vec::new(),
            Chosen::Item(parts) => parts.clone(),
            Chosen::Parts(named) => named.indices.iter().filter_map(|it| self.position(named.side, *it)).collect(),
            Chosen::Finding(finding) => return self.cast_of_finding(*finding),
        };
        Cast { subjects, ..Cast::default() }
    }

    fn cast_of_finding(&self, finding: usize) -> Cast {
        let named = self.report.findings[finding].parts.iter().filter_map(|part| self.position(part.side, part.index));
        let (submitted, places): (Vec<_>, Vec<_>) = named.partition(|part| *part < self.submitted);
        let size = |part: usize| {
            let [least, most] = self.model.parts[part].bounds.map(Vec3::from);
            (most - least).norm()
        };
        match submitted[..] {
            [] => Cast { subjects: places, ..Cast::default() },
            [first, second] if first != second => {
                let is_swapped = size(second) < MUCH_SMALLER * size(first);
                let [subject, partner] = if is_swapped { [second, first] } else { [first, second] };
                Cast { subjects: vec![subject], partner: Some(partner), places }
            }
            _ => Cast { subjects: submitted, partner: None, places },
        }
    }

    /// A finding's place, which moves with its subject.
    pub fn place(&self, finding: usize, explode: f32) -> Option<Vec3> {
        let at = Vec3::from(self.report.findings[finding].at?.map(|value| value as f32));
        let subject = self.cast_of_finding(finding).subjects.first().copied();
        Some(at + subject.map(|part| self.shift(&self.model.parts[part], explode)).unwrap_or_default())
    }

    fn position(&self, side: Side, index: usize) -> Option<usize> {
        let position = if side == Side::Submission { index } else { self.submitted + index };
        self.model.parts.get(position).filter(|part| part.side == side).map(|_| position)
    }
}

/// A shape's triangles, in its own frame.
pub fn triangles(shape: &Shape) -> impl Iterator<Item = [Vec3; 3]> {
    let vertices = shape.positions.as_chunks::<4>().0.as_chunks::<3>().0;
    let vertex = move |index: [u8; 4]| Vec3::from(vertices[u32::from_le_bytes(index) as usize].map(f32::from_le_bytes));
    shape.triangles.as_chunks::<4>().0.as_chunks::<3>().0.iter().map(move |corners| corners.map(vertex))
}

/// A triangle's normal, as long as its area is large.
pub fn vector_area([a, b, c]: &[Vec3; 3]) -> Vec3 {
    (b - a).cross(&(c - a)) / 2.0
}
