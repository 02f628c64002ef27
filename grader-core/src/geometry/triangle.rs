//! One triangle, and its nearest points to other things (after Ericson, *Real-Time Collision Detection*, ch. 5).

use super::{Aabb, Rigid, Vec3};

/// Three corners, anticlockwise seen from the front.
#[derive(Debug, Clone, Copy)]
pub struct Triangle(pub [Vec3; 3]);

impl Triangle {
    /// The normal, scaled to twice the area.
    #[inline]
    pub fn scaled_normal(&self) -> Vec3 {
        let [a, b, c] = &self.0;
        (b - a).cross(&(c - a))
    }

    /// The area.
    pub fn area(&self) -> f64 {
        self.scaled_normal().norm() / 2.0
    }

    /// The mean of the corners.
    pub fn centre(&self) -> Vec3 {
        (self.0[0] + self.0[1] + self.0[2]) / 3.0
    }

    /// The least box round it.
    #[inline(always)]
    pub fn bounds(&self) -> Aabb {
        let [a, b, c] = &self.0;
        Aabb::EMPTY.with(a).with(b).with(c)
    }

    /// The triangle after a motion.
    #[inline]
    pub fn moved(&self, motion: &Rigid) -> Self {
        let [a, b, c] = &self.0;
        Self([motion.apply(a), motion.apply(b), motion.apply(c)])
    }

    /// Each side, from its start to its end.
    #[inline(always)]
    pub fn edges(&self) -> [(Vec3, Vec3); 3] {
        let [a, b, c] = self.0;
        [(a, b), (b, c), (c, a)]
    }

    /// Whether a point lies on the line through some point of the triangle along its `normal`.
    #[inline]
    fn is_over(&self, normal: &Vec3, point: &Vec3) -> bool {
        normal.norm_squared() > 0.0
            && self.edges().iter().all(|(from, to)| (to - from).cross(&(point - from)).dot(normal) >= 0.0)
    }

    /// The point of the triangle nearest to `point`.
    pub fn nearest_to(&self, point: &Vec3) -> Vec3 {
        let normal = self.scaled_normal();
        if self.is_over(&normal, point) {
            return point - normal * ((point - self.0[0]).dot(&normal) / normal.norm_squared());
        }
        let mut best = (f64::INFINITY, self.0[0]);
        for (from, to) in self.edges() {
            let along = to - from;
            let foot = from + along * ratio((point - from).dot(&along), along.norm_squared());
            let squared = (foot - point).norm_squared();
            if squared < best.0 {
                best = (squared, foot);
            }
        }
        best.1
    }

    /// The nearest points of two triangles, this one's first, unless they are at least `limit` apart.
    pub fn nearest_pair(&self, other: &Self, limit: f64) -> Option<(Vec3, Vec3)> {
        let (own, theirs) = (Heights::over(self, other, limit)?, Heights::over(other, self, limit)?);
        if let Some(point) = own.piercing().or_else(|| theirs.piercing()) {
            return Some((point, point));
        }
        let (mut least, mut best) = (limit * limit, None);
        let mut offer = |pair: (Vec3, Vec3)| {
            let squared = (pair.0 - pair.1).norm_squared();
            if squared < least {
                (least, best) = (squared, Some(pair));
            }
        };
        own.feet().for_each(|(corner, foot)| offer((foot, corner)));
        theirs.feet().for_each(&mut offer);
        for edge in self.edges() {
            other.edges().into_iter().for_each(|other_edge| offer(nearest_on_segments(edge, other_edge)));
        }
        best
    }
}

/// How far the corners of `upper` lie above the plane of `base`, times the length of `normal`.
struct Heights<'a> {
    base: &'a Triangle,
    upper: &'a Triangle,
    normal: Vec3,
    heights: [f64; 3],
}

impl<'a> Heights<'a> {
    /// `None` when the plane alone keeps the triangles `limit` apart.
    #[inline]
    fn over(base: &'a Triangle, upper: &'a Triangle, limit: f64) -> Option<Self> {
        let normal = base.scaled_normal();
        let heights = [0, 1, 2].map(|corner| (upper.0[corner] - base.0[0]).dot(&normal));
        let clearance = heights[0].min(heights[1]).min(heights[2]).max(-heights[0].max(heights[1]).max(heights[2]));
        let apart = clearance > 0.0 && clearance * clearance >= limit * limit * normal.norm_squared();
        (!apart).then_some(Self { base, upper, normal, heights })
    }

    /// Where an edge of `upper` passes through `base`.
    fn piercing(&self) -> Option<Vec3> {
        [(0, 1), (1, 2), (2, 0)].into_iter().filter(|&(from, to)| self.heights[from] * self.heights[to] < 0.0).find_map(
            |(from, to)| {
                let point = self.upper.0[from]
                    .lerp(&self.upper.0[to], self.heights[from] / (self.heights[from] - self.heights[to]));
                self.base.is_over(&self.normal, &point).then_some(point)
            },
        )
    }

    /// Each corner of `upper` that lies over `base`, and the point beneath it.
    fn feet(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        let over =
            self.upper.0.into_iter().zip(self.heights).filter(|(corner, _)| self.base.is_over(&self.normal, corner));
        over.map(|(corner, height)| (corner, corner - self.normal * (height / self.normal.norm_squared())))
    }
}

/// A quotient held to 0..=1, and 0 for a degenerate divisor.
#[inline]
fn ratio(numerator: f64, denominator: f64) -> f64 {
    if denominator > 0.0 { (numerator / denominator).clamp(0.0, 1.0) } else { 0.0 }
}

#[inline]
fn nearest_on_segments((p, p_end): (Vec3, Vec3), (q, q_end): (Vec3, Vec3)) -> (Vec3, Vec3) {
    let (u, v, w) = (p_end - p, q_end - q, p - q);
    let (uu, uv, vv, uw, vw) = (u.norm_squared(), u.dot(&v), v.norm_squared(), u.dot(&w), v.dot(&w));
    let s = ratio(uv * vw - vv * uw, uu * vv - uv * uv);
    let t = ratio(uv * s + vw, vv);
    (p + u * ratio(uv * t - uw, uu), q + v * t)
}
