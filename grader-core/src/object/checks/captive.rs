//! Whether pieces that touch nothing are held by a running fit: a shaft in its tube, a wheel on its axle, a token in its
//! slot. The play is measured by rays along the pieces' principal axes.

use crate::geometry::{self, Aabb, Mat3, Ray, Vec3, spread};
use crate::object::model::Model;

/// The most play of a close fit, as a share of the object's diagonal. Gaps in faulty test objects are 2.7% or more.
const CLOSE_FIT: f64 = 0.015;
/// A shaft is at least this many times as long as it is wide.
const SLENDER: f64 = 2.0;
/// Enough for some rays from a wheel to meet its axle.
const RAYS: usize = 400;

/// `holds` tells which pieces may hold the `group`.
pub fn is_captive(model: &Model, group: &[usize], holds: impl Fn(usize) -> bool) -> bool {
    let bounds = group.iter().fold(Aabb::EMPTY, |all, &piece| all.union(&model.boxes[piece]));
    let reach = bounds.extents().sum() - bounds.extents().max();
    let walls: Vec<usize> =
        (0..model.pieces.len()).filter(|&it| holds(it) && model.boxes[it].gap(&bounds) <= reach).collect();
    if walls.is_empty() {
        return false;
    }
    let triangles = group.iter().flat_map(|&piece| model.mesh(piece).iter().map(|triangle| ((), triangle)));
    let area = group.iter().map(|&piece| model.pieces[piece].area).sum();
    let points: Vec<Vec3> = spread(triangles, area, RAYS).into_iter().map(|((), point)| point).collect();
    let [(long, length), (middle, width), (short, thickness)] = principal_axes(&points);

    let is_stopped = |direction: Vec3, play: f64| {
        let meets = |point: &Vec3, wall: usize| {
            let (ray, mut met) = (Ray::new(*point, direction), false);
            if model.boxes[wall].gap(&Aabb::around([*point])) <= play {
                ray.cross(model.body(wall), |crossing| met |= crossing.distance <= play);
            }
            met
        };
        walls.iter().any(|&wall| points.iter().any(|point| meets(point, wall)))
    };
    let is_between = |axis: Vec3, play: f64| is_stopped(axis, play) && is_stopped(-axis, play);
    let close = thickness.min(CLOSE_FIT * model.size);
    let is_shaft = length >= SLENDER * width && is_between(middle, width) && is_between(short, thickness);
    // A shelf with a gap all round its edge is not slotted: nothing lies against its faces.
    let is_slotted = || is_between(short, close) && (is_between(middle, close) || is_between(long, close));
    let is_cradled = || {
        let is_level = |axis: &Vec3| axis.y.abs() < std::f64::consts::FRAC_1_SQRT_2;
        let mut level = [long, middle, short, short.cross(&Vec3::y()).try_normalize(1e-3).unwrap_or(short)]
            .into_iter()
            .filter(is_level);
        is_stopped(-Vec3::y(), close) && level.any(|axis| is_between(axis, close))
    };
    is_shaft || is_slotted() || is_cradled()
}

/// The principal axes of some points with their extent along each, the longest first.
fn principal_axes(points: &[Vec3]) -> [(Vec3, f64); 3] {
    let centre = points.iter().sum::<Vec3>() / points.len().max(1) as f64;
    let scatter: Mat3 = points.iter().map(|point| (point - centre) * (point - centre).transpose()).sum();
    let axes = geometry::principal_axes(scatter);
    let frame = axes.map_or(Mat3::identity(), |axes| Mat3::from_columns(&axes.map(|(axis, _)| axis)));
    let extents = Aabb::around(points.iter().map(|point| frame.tr_mul(point))).extents();
    let mut axes = [0, 1, 2].map(|axis| (frame.column(axis).into_owned(), extents[axis]));
    axes.sort_by(|a, b| b.1.total_cmp(&a.1));
    axes
}
