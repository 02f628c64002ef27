//! Finds a solid's round holes in its mesh, so that it does not matter whether they are cylinders, splines or facets.

use nalgebra::Matrix3;

use super::adjacency::hinges;
use crate::geometry::{Mesh, Rigid, UnionFind, Vec3};

/// A triangle is in a wall along an axis if the cosine between them is under this.
const ALONG: f64 = 0.05;
/// A wall is smooth while the cosine between neighbours is over this, which admits a hole of five facets.
const SMOOTH: f64 = 0.3;
/// A round wall's vertices are on its circle within this share of the radius.
const ROUND: f64 = 0.02;
/// The normals of a wall that goes all the way round cancel. Those of a half circle leave 0.64.
const MOST_OPEN: f64 = 0.3;

/// A round hole, blind or through.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Hole {
    /// The middle of its axis.
    pub centre: Vec3,
    pub axis: Vec3,
    pub radius: f64,
    pub half_depth: f64,
}

impl Hole {
    pub fn moved(&self, motion: &Rigid) -> Self {
        Self { centre: motion.apply(&self.centre), axis: motion.rotation * self.axis, ..*self }
    }

    /// From a point to the nearest one on the line of the axis.
    pub fn offset_from(&self, point: &Vec3) -> Vec3 {
        let offset = self.centre - point;
        offset - self.axis * self.axis.dot(&offset)
    }

    /// The point of its axis that is nearest to `point`, within its depth.
    pub fn nearest_to(&self, point: &Vec3) -> Vec3 {
        self.centre + self.axis * self.axis.dot(&(point - self.centre)).clamp(-self.half_depth, self.half_depth)
    }
}

/// The holes that run along any of some unit vectors.
pub(super) fn holes(mesh: &Mesh, axes: impl Iterator<Item = Vec3>) -> Vec<Hole> {
    let normals: Vec<_> = mesh.iter().map(|triangle| triangle.scaled_normal().try_normalize(0.0)).collect();
    let along = |axis: Vec3| {
        let is_wall = |index: &usize| normals[*index].is_some_and(|normal| normal.dot(&axis).abs() < ALONG);
        let members: Vec<usize> = (0..normals.len()).filter(is_wall).collect();
        let mut walls = UnionFind::new(members.len());
        for [a, b] in hinges(mesh, members.iter().copied()).into_iter().map(|hinge| hinge.wings) {
            if normals[members[a]].zip(normals[members[b]]).is_some_and(|(a, b)| a.dot(&b) > SMOOTH) {
                walls.union(a, b);
            }
        }
        let hole = move |wall: Vec<usize>| as_hole(mesh, &Vec::from_iter(wall.iter().map(|&it| members[it])), axis);
        walls.into_sets().into_iter().filter_map(hole)
    };
    axes.flat_map(along).collect()
}

fn as_hole(mesh: &Mesh, wall: &[usize], axis: Vec3) -> Option<Hole> {
    let triangles = || wall.iter().map(|&index| mesh.triangle(index));
    let (net, area) = triangles().fold((Vec3::zeros(), 0.0), |(net, area), triangle| {
        (net + triangle.scaled_normal() / 2.0, area + triangle.area())
    });
    if net.norm() > MOST_OPEN * area {
        return None;
    }
    let frame = Rigid::frame(triangles().next()?.0[0], axis, Vec3::x());
    let points: Vec<Vec3> = triangles().flat_map(|triangle| triangle.0).map(|corner| frame.unapply(&corner)).collect();
    // The algebraic fit of a circle (Kåsa, 1976).
    let (mut system, mut target) = (Matrix3::zeros(), Vec3::zeros());
    for point in &points {
        let row = Vec3::new(2.0 * point.x, 2.0 * point.y, 1.0);
        system += row * row.transpose();
        target += row * point.xy().norm_squared();
    }
    let fit = system.try_inverse()? * target;
    let radius = (fit.z + fit.xy().norm_squared()).sqrt();
    let heights = || points.iter().map(|point| point.z);
    let (low, high) = (heights().reduce(f64::min)?, heights().reduce(f64::max)?);
    let centre = frame.apply(&fit.xy().push((low + high) / 2.0));
    let is_round = points.iter().all(|point| ((point.xy() - fit.xy()).norm() - radius).abs() <= ROUND * radius);
    let inwardness: f64 = triangles().map(|triangle| triangle.scaled_normal().dot(&(centre - triangle.centre()))).sum();
    (is_round && inwardness > 0.0).then_some(Hole { centre, axis, radius, half_depth: (high - low) / 2.0 })
}
