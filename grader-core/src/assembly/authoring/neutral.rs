//! Sets a shape in a pose that follows from its geometry alone, so that the pose says nothing of where it was found.
//!
//! The shape lies along its own axes with its box centred on the origin, the longest side along X and the shortest
//! along Z. Of the poses that do so, the one that puts its mass lowest is taken, and then its vertices decide.

use crate::assembly::matching::registration::quarter_turns;
use crate::assembly::model::Shape;
use crate::geometry::{Mat3, Rigid, Vec3};

/// Lengths this close, in millimetres, are tied. Measures of one shape differ by less between exports.
const TIED_MM: f64 = 2e-3;
/// Areas within this share are tied.
const TIED_AREA: f64 = 1e-3;
/// A gear has as many equal choices as teeth, and any of them will do.
const MAX_CHOICES: usize = 24;

/// The motion from a shape's own frame to its neutral one.
pub(super) fn neutral_pose(shape: &Shape) -> Rigid {
    let vertices: Vec<Vec3> = shape.brep.vertices.iter().map(|vertex| shape.frame.unapply(vertex)).collect();
    let mut poses: Vec<(Rigid, Vec3)> = Vec::new();
    for axes in natural_axes(shape, &vertices) {
        let bounds = shape.bounds(&axes.inverse());
        let centred = Rigid::shift(-bounds.centre()).after(&axes.inverse());
        let turned =
            |rotation: Mat3| (Rigid { rotation, ..Rigid::IDENTITY }.after(&centred), rotation.abs() * bounds.extents());
        poses.extend(quarter_turns().map(turned));
    }

    let mut keep_best = |tie: f64, score: &dyn Fn(&(Rigid, Vec3)) -> f64| {
        let scores: Vec<f64> = poses.iter().map(score).collect();
        let best = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let mut scores = scores.iter();
        poses.retain(|_| scores.next().is_some_and(|score| *score >= best - tie));
    };
    (0..2).for_each(|axis| keep_best(TIED_MM, &|(_, size)| size[axis]));
    (0..3).rev().for_each(|axis| keep_best(TIED_MM, &|(pose, _)| -pose.apply(&shape.mass.centroid)[axis]));
    // No turn leaves this function as it is, so only a symmetry of the vertices leaves its mean so.
    let lopsided = |point: Vec3| libm::exp(point.dot(&Vec3::new(0.71, 1.37, 2.23)) / shape.size.norm());
    let total = |pose: &Rigid| vertices.iter().map(|vertex| lopsided(pose.apply(vertex))).sum::<f64>();
    keep_best(1e-8 * vertices.len() as f64, &|(pose, _)| total(pose));
    poses[0].0
}

/// The directions whose weight is within `tie` of the greatest, as a share of it.
fn heaviest(weighted: impl Iterator<Item = (Vec3, f64)>, tie: f64) -> Vec<Vec3> {
    let weighted: Vec<_> = weighted.collect();
    let most = weighted.iter().map(|(_, weight)| *weight).fold(0.0, f64::max);
    let tied = weighted.into_iter().filter(|(_, weight)| *weight >= most * (1.0 - tie));
    tied.map(|(direction, _)| direction).take(MAX_CHOICES).collect()
}

/// Every frame that has an equal claim to be the shape's own. `Shape::frame` settles ties by the file's axes.
fn natural_axes(shape: &Shape, vertices: &[Vec3]) -> Vec<Rigid> {
    let faces = || shape.directions.iter().map(|direction| (direction.along, direction.area));
    let mut leading = heaviest(faces(), TIED_AREA);
    if leading.is_empty() {
        let (radii, axes) = shape.mass.principal_axes();
        leading.push(axes.column(if radii.y - radii.x > radii.z - radii.y { 0 } else { 2 }).into());
    }
    let frames_about = |z: Vec3| {
        let across = |point: Vec3| point - shape.mass.centroid - z * z.dot(&(point - shape.mass.centroid));
        let farthest = |points: &mut dyn Iterator<Item = Vec3>| {
            let offsets = points.map(across).filter(|offset| offset.norm() > 10.0 * TIED_MM);
            heaviest(offsets.map(|offset| (offset, offset.norm())), 1e-6)
        };
        // Flat sides, else holes beside the axis, else corners and seams.
        let mut sideways = heaviest(faces().filter(|(along, _)| along.dot(&z).abs() < 1e-3), TIED_AREA);
        if sideways.is_empty() {
            let round = shape.brep.faces.iter().filter_map(|face| face.surface.turning_frame());
            let parallel = round.filter(|frame| (shape.frame.rotation * z).dot(&frame.axis(2)).abs() > 1.0 - 1e-6);
            sideways = farthest(&mut parallel.map(|frame| shape.frame.unapply(&frame.translation)));
        }
        if sideways.is_empty() {
            sideways = farthest(&mut vertices.iter().copied());
        }
        if sideways.is_empty() {
            sideways.push(Vec3::x());
        }
        sideways.into_iter().map(move |x| Rigid::frame(Vec3::zeros(), z, x))
    };
    leading.into_iter().flat_map(frames_about).take(MAX_CHOICES).collect()
}
