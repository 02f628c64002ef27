//! Whether two parts that are as far apart as they should be are also joined as they should be.

use super::limits::Limits;
use super::model::{Hole, Solid};
use crate::geometry::{Rigid, Vec3};

/// Holes are parallel if the cosine between their axes is over this (1°), and the same hole over the next (10°).
const PARALLEL: f64 = 0.999_85;
const ROUGHLY_PARALLEL: f64 = 0.985;
/// One screw goes through holes whose radii are within this ratio: a tapped hole and a counterbore are 2.3 apart.
const RADIUS_RATIO: f64 = 2.5;
/// Faces are seated on one another if the cosine between their normals is under this.
const OPPOSED: f64 = -0.99;
/// How many of a part's triangles, the largest near the other part, are tried as seats.
const SEATS: usize = 64;

/// How a joint has changed.
#[derive(Debug, Clone, Copy)]
pub(super) enum Flaw {
    /// Two holes are out of line by this much.
    OutOfLine(f64),
    /// One of two holes is not there.
    NoHole,
    /// A face has come off its seat by this much.
    Unseated(f64),
}

/// The worst that has become of the holes which two parts of the reference have in line, and where.
///
/// `built` are their counterparts, in the reference's frame.
pub(super) fn holes_out_of_line(designed: [&Solid; 2], built: [&Solid; 2], limits: &Limits) -> Option<(Flaw, Vec3)> {
    let holes = |solid: &Solid| Vec::from_iter(solid.shape.holes().iter().map(|hole| hole.moved(&solid.placement)));
    let [first, second] = designed.map(holes);
    let pairs = first.iter().flat_map(|a| second.iter().map(move |b| [a, b]));
    let (mut worst, built) = (None::<(f64, Vec3)>, built.map(holes));
    for [a, b] in pairs.filter(|[a, b]| are_in_line(a, b, limits)) {
        let at = a.nearest_to(&b.centre);
        let [Some(own_a), Some(own_b)] = [(a, 0), (b, 1)].map(|(hole, side)| counterpart(hole, &built[side], limits))
        else {
            return Some((Flaw::NoHole, at));
        };
        let apart = |a: &Hole, b: &Hole| (a.offset_from(&at) - b.offset_from(&at)).norm();
        let change = apart(own_a, own_b) - apart(a, b);
        if change > limits.gap_mm && worst.is_none_or(|(most, _)| change > most) {
            worst = Some((change, at));
        }
    }
    worst.map(|(change, at)| (Flaw::OutOfLine(change), at))
}

fn are_in_line(a: &Hole, b: &Hole, limits: &Limits) -> bool {
    let (narrow, wide) = (a.radius.min(b.radius), a.radius.max(b.radius));
    let between = a.axis.dot(&(b.centre - a.centre)).abs() - a.half_depth - b.half_depth;
    a.axis.dot(&b.axis).abs() > PARALLEL
        && wide <= RADIUS_RATIO * narrow
        && a.offset_from(&b.centre).norm() <= limits.gap_mm.min(narrow / 2.0)
        && between <= limits.interface_mm + wide
}

/// The hole that stands for one of the reference's: the nearest of about its direction and size.
fn counterpart<'a>(hole: &Hole, built: &'a [Hole], limits: &Limits) -> Option<&'a Hole> {
    let remoteness = |own: &Hole| (own.nearest_to(&hole.centre) - hole.centre).norm();
    let is_alike = |own: &&Hole| {
        own.axis.dot(&hole.axis).abs() > ROUGHLY_PARALLEL
            && (1.0 / RADIUS_RATIO..RADIUS_RATIO).contains(&(own.radius / hole.radius))
            && own.offset_from(&hole.centre).norm() <= 2.0 * (limits.position_mm + hole.radius)
    };
    built.iter().filter(is_alike).min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)))
}

/// The most that a motion of one part of the reference lifts it off a face of another, if that is over the limit.
pub(super) fn unseated([moved, still]: [&Solid; 2], slip: &Rigid, limits: &Limits) -> Option<(Flaw, Vec3)> {
    let reach = limits.shape_mm + moved.shape.mesh_error() + still.shape.mesh_error();
    // Either face may be the smaller, and only the smaller has its corners on the other.
    let lifts = [(moved, still, 1.0), (still, moved, -1.0)].into_iter().flat_map(|(own, other, sign)| {
        seats(own, other, reach).into_iter().map(move |(at, normal)| (sign * normal.dot(&(at - slip.apply(&at))), at))
    });
    let (lift, at) = lifts.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (lift > limits.gap_mm).then_some((Flaw::Unseated(lift), at))
}

/// Points at which a part bears on a face of another, each with the part's normal, in the file's frame.
fn seats(own: &Solid, other: &Solid, reach: f64) -> Vec<(Vec3, Vec3)> {
    let (to_other, mesh) = (other.placement.inverse().after(&own.placement), own.shape.body().mesh());
    let (region, mut near) = (other.shape.own_bounds().grown(reach).moved(&to_other.inverse()), Vec::new());
    own.shape.body().tree().search(|bounds| !bounds.intersection(&region).is_empty(), |index| near.push(index));
    near.retain(|&index| !mesh.triangle(index).bounds().intersection(&region).is_empty());
    near.sort_by_cached_key(|&index| (std::cmp::Reverse(mesh.triangle(index).area().to_bits()), index));
    let mut seats = Vec::new();
    for triangle in near.into_iter().take(SEATS).map(|index| mesh.triangle(index).moved(&to_other)) {
        let (centre, normal) = (triangle.centre(), triangle.scaled_normal().normalize());
        // Just inside its corners, the nearest triangle is the one beneath and not one round the edge.
        for point in triangle.0.map(|corner| centre.lerp(&corner, 0.95)).into_iter().chain([centre]) {
            let facing = |(index, _)| other.shape.body().mesh().triangle(index).scaled_normal().normalize();
            if other.shape.body().nearest_to(&point, reach).map(facing).is_some_and(|it| it.dot(&normal) < OPPOSED) {
                seats.push((other.placement.apply(&point), other.placement.rotation * normal));
            }
        }
    }
    seats
}
