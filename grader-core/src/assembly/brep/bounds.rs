//! Tight boxes round a solid's exact geometry.
//!
//! The mesh's vertices lie on the solid and give the box to within the chord error. Curved edges and faces that come
//! that close to a side are then followed to their true extreme. Only a bulge so slight that it got no vertex of its own
//! keeps the mesh's error.

use std::f64::consts::TAU;
use std::ops::Range;

use super::curve::DIFFERENCE_STEP;
use super::{Brep, Curve, Shell, Surface, Tessellation};
use crate::geometry::{Aabb, Mat3, Vec2, Vec3};

/// Some of a solid's faces, and their edges.
struct Region {
    edges: Vec<usize>,
    faces: Range<usize>,
}

impl Brep {
    /// The least box round the solid after turning it by `rotation`.
    pub fn bounds(&self, meshed: &Tessellation, rotation: &Mat3) -> Aabb {
        let region = Region { edges: (0..self.edges.len()).collect(), faces: 0..self.faces.len() };
        self.bounds_of(&region, meshed, meshed.mesh.vertices.iter(), rotation)
    }

    /// The same for one of its shells.
    pub fn shell_bounds(&self, shell: &Shell, meshed: &Tessellation, rotation: &Mat3) -> Aabb {
        let (Some(patches), faces) = (meshed.patches.get(shell.faces.clone()), &self.faces[shell.faces.clone()]) else {
            return Aabb::EMPTY;
        };
        let edges = faces.iter().flat_map(|face| self.boundary_of(face)).map(|coedge| coedge.edge as usize).collect();
        let (region, vertices) = (Region { edges, faces: shell.faces.clone() }, &meshed.mesh.vertices);
        let on_edges =
            region.edges.iter().flat_map(|&edge| &meshed.paths[edge].vertices).map(|&it| &vertices[it as usize]);
        let inner = patches.iter().flat_map(|patch| &vertices[patch.inner_vertices.clone()]);
        self.bounds_of(&region, meshed, on_edges.chain(inner), rotation)
    }

    fn bounds_of<'a>(
        &self,
        region: &Region,
        meshed: &Tessellation,
        vertices: impl Iterator<Item = &'a Vec3>,
        rotation: &Mat3,
    ) -> Aabb {
        let rough = Aabb::around(vertices.map(|vertex| rotation * vertex));
        if rough.is_empty() {
            return rough;
        }
        let direction = |axis: usize| rotation.row(axis).transpose();
        Aabb {
            min: Vec3::from_fn(|axis, _| -self.reach(region, meshed, &-direction(axis), -rough.min[axis])),
            max: Vec3::from_fn(|axis, _| self.reach(region, meshed, &direction(axis), rough.max[axis])),
        }
    }

    /// How far a region reaches along a direction, given how far its mesh does.
    fn reach(&self, region: &Region, meshed: &Tessellation, direction: &Vec3, mut reach: f64) -> f64 {
        let near = reach - meshed.chord_error;
        for (edge, path) in region.edges.iter().map(|&edge| (&self.edges[edge], &meshed.paths[edge])) {
            let (Some(curve), [first, .., last]) = (edge.curve, path.parameters.as_slice()) else { continue };
            match &self.curves[curve as usize] {
                Curve::Ellipse { frame, a, b } => {
                    let (x, y) = (a * frame.axis(0).dot(direction), b * frame.axis(1).dot(direction));
                    let peak = frame.translation.dot(direction) + (x * x + y * y).sqrt();
                    if peak > reach && (libm::atan2(y, x) - first.min(*last)).rem_euclid(TAU) <= (last - first).abs() {
                        reach = peak;
                    }
                }
                curve => {
                    let height = |index: usize| meshed.mesh.vertices[path.vertices[index] as usize].dot(direction);
                    for index in (1..path.vertices.len()).filter(|&index| height(index - 1).max(height(index)) > near) {
                        reach = reach.max(peak_between(
                            curve,
                            direction,
                            [path.parameters[index - 1], path.parameters[index]],
                        ));
                    }
                }
            }
        }
        for (face, patch) in region.faces.clone().map(|face| (&self.faces[face], &meshed.patches[face])) {
            let peak = match &face.surface {
                Surface::Sphere { frame, radius } => frame.translation.dot(direction) + radius,
                Surface::Torus { frame, major, minor } => {
                    frame.translation.dot(direction) + major.abs() * frame.axis(2).cross(direction).norm() + minor
                }
                surface => {
                    let highest = patch
                        .samples
                        .iter()
                        .map(|(at, point)| (point.dot(direction), at))
                        .max_by(|a, b| a.0.total_cmp(&b.0));
                    let Some((height, at)) = highest.filter(|(height, _)| *height > near) else { continue };
                    // A summit next to the boundary may lie beyond it, on a part of the surface that is not the face.
                    let mut rim =
                        self.boundary_of(face).flat_map(|coedge| &meshed.paths[coedge.edge as usize].vertices);
                    if rim.any(|&vertex| meshed.mesh.vertices[vertex as usize].dot(direction) >= height) {
                        continue;
                    }
                    summit(surface, direction, *at, height + meshed.chord_error)
                }
            };
            let inner = &meshed.mesh.vertices[patch.inner_vertices.clone()];
            if peak > reach && inner.iter().any(|vertex| vertex.dot(direction) > peak - meshed.chord_error) {
                reach = peak;
            }
        }
        reach
    }
}

/// The greatest height under `ceiling` that Newton's method reaches on a surface.
fn summit(surface: &Surface, direction: &Vec3, mut at: Vec2, ceiling: f64) -> f64 {
    let evaluate = |at: Vec2| {
        let (point, slopes) = surface.evaluate(&at);
        (point.dot(direction), Vec2::from(slopes.map(|slope| slope.dot(direction))))
    };
    let (mut height, mut gradient) = evaluate(at);
    for _ in 0..6 {
        let bend = |axis: usize| (gradient - evaluate(at + Vec2::ith(axis, DIFFERENCE_STEP)).1) / DIFFERENCE_STEP;
        let bends = nalgebra::Matrix2::from_columns(&[bend(0), bend(1)]);
        // Along a ridge there is no bend, and the damping keeps the step across it.
        let damped = bends
            + nalgebra::Matrix2::from_diagonal(&bends.diagonal().map(|bend| 1e-3 * bend.abs() + 1e-6 * bends.amax()));
        let Some(next) =
            damped.try_inverse().map(|inverse| at + inverse * gradient).filter(|next| next.sum().is_finite())
        else {
            break;
        };
        match evaluate(next) {
            (higher, slope) if higher > height && higher < ceiling => (at, height, gradient) = (next, higher, slope),
            _ => break,
        }
    }
    height
}

/// The height of the curve's summit between two parameters, by bisection; minus infinity if it has none there.
fn peak_between(curve: &Curve, direction: &Vec3, [a, b]: [f64; 2]) -> f64 {
    let climbs = |t: f64| {
        let tangent = curve.evaluate(t).1;
        tangent.dot(direction) > 1e-9 * tangent.norm()
    };
    let (mut low, mut high) = (a.min(b), a.max(b));
    if !climbs(low) || climbs(high) {
        return f64::NEG_INFINITY;
    }
    for _ in 0..16 {
        let middle = (low + high) / 2.0;
        *(if climbs(middle) { &mut low } else { &mut high }) = middle;
    }
    curve.point(low).dot(direction)
}
