//! Finds a shape's own axes from its faces, so that they do not depend on how it was placed or exported.

use crate::assembly::brep::{Brep, Surface, Tessellation};
use crate::geometry::{Mass, Rigid, Vec3, perpendicular};

/// Directions whose cosine is this close to 1 (0.08°) are one.
const PARALLEL: f64 = 1.0 - 1e-6;

/// Only this many of the largest faces may bring in a new direction.
const MAX_DIRECTIONS: usize = 64;

/// A direction that flat faces look along or round faces turn about, either way.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Direction {
    pub along: Vec3,
    /// The area of those faces.
    pub area: f64,
    /// The area of the round ones.
    pub round_area: f64,
}

/// The directions of a shape's faces, those of most area first.
pub(super) fn directions(brep: &Brep, meshed: &Tessellation) -> Vec<Direction> {
    let of_patch = |(index, patch): (usize, &crate::assembly::brep::Patch)| {
        let (area, surface) = (patch.area().abs(), brep.faces.get(index).map(|face| &face.surface));
        if let Some(frame) = surface.and_then(Surface::turning_frame) {
            return Some(Direction { along: frame.axis(2), area, round_area: area });
        }
        // Some exporters write flat faces as splines, so the triangles have the last word.
        let facing =
            || patch.triangles.clone().map(|index| meshed.mesh.triangle(index).scaled_normal()).sum::<Vec3>() / 2.0;
        let along = if let Some(Surface::Plane(frame)) = surface {
            frame.axis(2)
        } else {
            facing().try_normalize(0.98 * area)?
        };
        Some(Direction { along, area, round_area: 0.0 })
    };
    let mut faces: Vec<Direction> = meshed.patches.iter().enumerate().filter_map(of_patch).collect();
    faces.sort_by(|a, b| b.area.total_cmp(&a.area));
    let mut merged: Vec<Direction> = Vec::new();
    for face in faces {
        if let Some(known) = merged.iter_mut().find(|known| known.along.dot(&face.along).abs() > PARALLEL) {
            known.area += face.area;
            known.round_area += face.round_area;
        } else if merged.len() < MAX_DIRECTIONS {
            merged.push(face);
        }
    }
    merged.sort_by(|a, b| b.area.total_cmp(&a.area));
    merged
}

/// The leading direction as Z and the best one square to it as X. The principal axes stand in where there are none.
pub(super) fn own_axes(directions: &[Direction], meshed: &Tessellation) -> Rigid {
    let principal = meshed.mass.principal_axes().1;
    let z = directions.first().map_or(principal.column(0).into(), |first| first.along);
    let spread = |a: &Vec3, b: &Vec3| a.dot(&(meshed.mass.covariance * b));
    // The faces square to both X and Y count, and triply if the shape balances about them, as a trapezium does.
    let merit = |x: &Vec3| {
        let y = z.cross(x);
        let area: f64 = directions
            .iter()
            .filter(|other| other.along.dot(x).abs().max(other.along.dot(&y).abs()) > PARALLEL)
            .map(|other| other.area)
            .sum();
        area * if spread(x, &y).abs() < 1e-3 * (spread(x, x) + spread(&y, &y)) { 3.0 } else { 1.0 }
    };
    let squares = directions.iter().map(|direction| direction.along).filter(|along| along.dot(&z).abs() < 1e-3);
    let square = squares
        .map(|along| (merit(&along), along))
        .reduce(|best, next| if next.0 > 1.001 * best.0 { next } else { best })
        .map(|best| best.1);
    // A turned part has no X of its own, and one along the file's axes keeps its boxes cheap.
    let (across_x, across_y) = (perpendicular(&z), z.cross(&perpendicular(&z)));
    let (xx, xy, yy) = (spread(&across_x, &across_x), spread(&across_x, &across_y), spread(&across_y, &across_y));
    let lopsided = (xx - yy).abs() + 2.0 * xy.abs() > 1e-3 * (xx + yy);
    let widest = Rigid::turn(&z, if lopsided { libm::atan2(2.0 * xy, xx - yy) / 2.0 } else { 0.0 }).rotation * across_x;
    Rigid::frame(Vec3::zeros(), z, square.unwrap_or(widest)).snapped()
}

/// The axes that a shape could be round about: its mass is spread evenly about them, and it is not square.
pub(super) fn turning_axes(directions: &[Direction], mass: &Mass) -> Vec<Vec3> {
    /// A slot across the head of a short screw makes its two moments differ by a tenth.
    const UNEVENNESS: f64 = 0.15;
    /// A square has flat sides of at least this share of its area in each of two directions.
    const SIDE_SHARE: f64 = 0.1;
    let is_even = |axis: &Vec3| {
        let frame = Rigid::frame(Vec3::zeros(), *axis, Vec3::x()).rotation;
        let spread = frame.transpose() * mass.covariance * frame;
        let across = spread.m11 + spread.m22;
        (spread.m11 - spread.m22).abs() + 2.0 * spread.m12.abs() <= UNEVENNESS * across / 2.0
            && spread.m13.abs() + spread.m23.abs() <= 0.01 * (across + spread.m33)
    };
    let is_square = |axis: &Vec3| {
        let is_side = |it: &&Direction| it.along.dot(axis).abs() < 1e-3 && it.area > SIDE_SHARE * mass.area;
        let sides = || directions.iter().filter(is_side);
        sides().any(|a| sides().any(|b| a.along.dot(&b.along).abs() < 1e-3))
    };
    // A face's direction is exact, and a thread tilts the principal axes a little.
    let (principal, mut axes) = (mass.principal_axes().1, Vec::<Vec3>::new());
    let candidates = directions.iter().take(8).map(|it| it.along).chain([0, 2].map(|it| principal.column(it).into()));
    for axis in candidates.filter(|axis| is_even(axis) && !is_square(axis)) {
        if axes.iter().all(|known| known.dot(&axis).abs() < 0.999) {
            axes.push(axis);
        }
    }
    axes
}
