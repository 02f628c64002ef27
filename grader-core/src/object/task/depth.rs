//! Tells a solid model from a cut-out, by geometry alone.

use super::relief::Relief;
use super::shape::Shape;
use crate::geometry::Vec3;

/// A cut-out has this share of its outline level and at one depth from both sides, give or take `LEVEL` of its length.
pub const CUT_OUT: f64 = 0.95;
/// One on a stand has this share. So may a true model against a wall, so the vision model can fail it but not pass it.
pub const SUSPECT: f64 = 0.8;
const LEVEL: f64 = 0.02;
/// Pieces that end within this share of its height are a base, which lends a cut-out no depth.
const BASE_HEIGHT: f64 = 0.15;
/// Crossed cut-outs have `SUSPECT` of their surface in planes that each have this share of it.
const PLANE: f64 = 0.1;
/// Each of those planes has this share of the others on either side of it, as a wall and a floor do not.
const STRADDLING: f64 = 0.2;

/// The share of an object's outline that is level and at one depth. A base does not count if the rest is a cut-out.
pub fn level_share(shape: &Shape) -> f64 {
    standing(shape).map(|it| flatness(&it)).filter(|&share| share >= CUT_OUT).unwrap_or_else(|| flatness(shape))
}

/// Whether an object, or what stands on its base, is a few planes that pass through one another.
pub fn is_crossed_cut_outs(shape: &Shape) -> bool {
    standing(shape).iter().chain([shape]).any(crosses_itself)
}

fn crosses_itself(shape: &Shape) -> bool {
    let band = 2.0 * LEVEL * shape.extents()[0];
    let mut rest: Vec<(Vec3, Vec3)> = shape.samples().iter().map(|it| (it.point, shape.model.normal(it))).collect();
    let total = rest.len() as f64;
    let lies_in = |(origin, normal): &(Vec3, Vec3), (point, own): &(Vec3, Vec3)| {
        own.dot(normal).abs() > 0.99 && (point - origin).dot(normal).abs() <= band
    };
    let mut planes = Vec::new();
    while let Some((count, plane)) =
        rest.iter().map(|plane| (rest.iter().filter(|it| lies_in(plane, it)).count(), *plane)).max_by_key(|it| it.0)
        && count as f64 >= PLANE * total
    {
        planes.push((plane, rest.extract_if(.., |it| lies_in(&plane, it)).collect::<Vec<_>>()));
    }
    let is_straddled = |(origin, normal): &(Vec3, Vec3)| {
        let others = planes.iter().filter(|(other, _)| other.1.dot(normal).abs() < 0.9).flat_map(|it| &it.1);
        let offsets: Vec<f64> = others.map(|(point, _)| (point - origin).dot(normal)).collect();
        let beyond = |side: f64| offsets.iter().filter(|&&offset| side * offset > band).count() as f64;
        beyond(1.0).min(beyond(-1.0)) > STRADDLING * offsets.len() as f64
    };
    rest.len() as f64 <= (1.0 - SUSPECT) * total && !planes.is_empty() && planes.iter().all(|it| is_straddled(&it.0))
}

/// What stands on a shape's base, if it has one.
fn standing<'a>(shape: &Shape<'a>) -> Option<Shape<'a>> {
    let top = shape.bounds.min.y + BASE_HEIGHT * shape.bounds.extents().y;
    let pieces: Vec<usize> = shape.pieces.iter().copied().filter(|&it| shape.model.boxes[it].max.y > top).collect();
    (1..shape.pieces.len()).contains(&pieces.len()).then(|| Shape::new(shape.model, pieces))
}

/// The share of a shape's outline that is level from both sides, along its normal.
fn flatness(shape: &Shape) -> f64 {
    let band = 2.0 * LEVEL * shape.extents()[0];
    let level_share = |from: Vec3| {
        let relief = Relief::new(shape, from);
        let mut depths: Vec<f64> = relief.level_depths().collect();
        depths.sort_by(f64::total_cmp);
        let within_band = |(index, depth): (usize, &f64)| depths[index..].partition_point(|it| *it <= depth + band);
        depths.iter().enumerate().map(within_band).max().unwrap_or(0) as f64
            / relief.depths.iter().filter(|depth| depth.is_finite()).count().max(1) as f64
    };
    let normal = shape.axes()[2];
    // What is level from above may be the floor, with a true model standing on it.
    if normal.y.abs() > 0.9 && shape.extents()[2] > 2.0 * band {
        return 0.0;
    }
    level_share(normal).min(level_share(-normal))
}
