//! Rays, and where they meet boxes, triangles and bodies.

use super::{Aabb, Body, Triangle, Vec3};

/// A half-line.
#[derive(Debug, Clone, Copy)]
pub struct Ray {
    origin: Vec3,
    direction: Vec3,
    reciprocal: Vec3,
}

/// Where a ray meets a triangle.
#[derive(Debug, Clone, Copy)]
pub struct Crossing {
    /// The triangle's index.
    pub triangle: usize,
    /// How far along the ray, in lengths of its direction.
    pub distance: f64,
    /// Whether the ray comes from the triangle's anticlockwise side.
    pub entering: bool,
}

impl Ray {
    /// The ray from a point along a direction.
    pub fn new(origin: Vec3, direction: Vec3) -> Self {
        Self { origin, direction, reciprocal: direction.map(|part| if part == 0.0 { 1e200 } else { 1.0 / part }) }
    }

    /// The point at a distance along it.
    pub fn at(&self, distance: f64) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// Whether it passes through a box.
    #[inline]
    pub fn meets(&self, bounds: &Aabb) -> bool {
        let (mut enter, mut leave) = (0.0, f64::INFINITY);
        for axis in 0..3 {
            let [a, b] = [bounds.min, bounds.max].map(|side| (side[axis] - self.origin[axis]) * self.reciprocal[axis]);
            let (near, far) = if a < b { (a, b) } else { (b, a) };
            (enter, leave) = (if near > enter { near } else { enter }, if far < leave { far } else { leave });
        }
        enter <= leave
    }

    /// Visits each crossing with a body's triangles, in no order of distance (Möller and Trumbore, 1997).
    pub fn cross(&self, body: &Body, mut visit: impl FnMut(Crossing)) {
        body.tree().search(
            |bounds| self.meets(bounds),
            |triangle| {
                let [a, b, c] = body.mesh().triangle(triangle).0;
                let (first, second, offset) = (b - a, c - a, self.origin - a);
                let (p, q) = (self.direction.cross(&second), offset.cross(&first));
                let determinant = first.dot(&p);
                let [u, v, distance] =
                    [offset.dot(&p), self.direction.dot(&q), second.dot(&q)].map(|it| it / determinant);
                if u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance > 0.0 {
                    visit(Crossing { triangle, distance, entering: determinant > 0.0 });
                }
            },
        );
    }
}

impl Triangle {
    /// The weights on the corners that give the point of the triangle's plane beneath `point`.
    pub fn weights(&self, point: &Vec3) -> Vec3 {
        let (normal, [a, b, c]) = (self.scaled_normal(), self.0.map(|corner| corner - point));
        let areas = Vec3::from([b.cross(&c), c.cross(&a), a.cross(&b)].map(|area| area.dot(&normal)));
        if areas.sum() > 0.0 { areas / areas.sum() } else { Vec3::x() }
    }
}
