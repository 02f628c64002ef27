//! Sums the volume integrals of a solid over its faces.
//!
//! A mesh's error in any of them falls with the square of its spacing. So each curved triangle is also split in four,
//! at the true midpoints of its sides, and four thirds of the split less a third of the whole is taken (Richardson's
//! extrapolation). A circle of 16 sides then has its area to 0.005%, not 2.5%.

use crate::geometry::{Mass, Mat3, Triangle, Vec3};

/// Integrals over the tetrahedra between a common origin and some triangles.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Moments {
    pub area: f64,
    pub volume: f64,
    first: Vec3,
    /// Of xx, yy and zz.
    squares: Vec3,
    /// Of xy, yz and zx.
    products: Vec3,
}

impl Moments {
    /// Adds a flat triangle of the given signed area, `weight` times.
    #[inline]
    pub fn add(&mut self, corners: &[Vec3; 3], origin: &Vec3, weight: f64, area: f64) {
        let (a, b, c) = (corners[0] - origin, corners[1] - origin, corners[2] - origin);
        let (volume, sum) = (weight * a.dot(&b.cross(&c)) / 6.0, a + b + c);
        let (square, product) = (|v: Vec3| v.component_mul(&v), |v: Vec3| v.component_mul(&v.yzx()));
        self.area += weight * area;
        self.volume += volume;
        self.first += sum * (volume / 4.0);
        self.squares += (square(a) + square(b) + square(c) + square(sum)) * (volume / 20.0);
        self.products += (product(a) + product(b) + product(c) + product(sum)) * (volume / 20.0);
    }

    /// Adds a curved triangle `weight` times, given its corners, the true midpoints of its sides and its corners' normals.
    pub fn add_curved(
        &mut self,
        corners: [Vec3; 3],
        middles: [Vec3; 3],
        normals: [Vec3; 3],
        origin: &Vec3,
        weight: f64,
    ) {
        let ([a, b, c], [ab, bc, ca]) = (corners, middles);
        let sags = |side: usize| (middles[side % 3] * 2.0 - corners[side % 3] - corners[(side + 1) % 3]).norm_squared();
        let faces_an_apex = |&side: &usize| {
            normals[(side + 2) % 3] == Vec3::zeros() && sags(side + 1) + sags(side + 2) < 1e-6 * sags(side)
        };
        if let Some(base) = (0..3).find(faces_an_apex) {
            // A sector of a cone is no quadratic patch. Only its base is split.
            let [from, to, apex] = [0, 1, 2].map(|step| corners[(base + step) % 3]);
            for (piece, share) in
                [([from, to, apex], -1.0), ([from, middles[base], apex], 4.0), ([middles[base], to, apex], 4.0)]
            {
                self.add(&piece, origin, weight * share / 3.0, Triangle(piece).area());
            }
            return;
        }
        self.add(&corners, origin, -weight / 3.0, 0.0);
        for quarter in [[a, ab, ca], [ab, b, bc], [ca, bc, c], middles] {
            self.add(&quarter, origin, weight * 4.0 / 3.0, 0.0);
        }
        // A sliver can stand at any angle to the surface, so its own area says little (Schwarz's lantern). The area
        // element of the quadratic patch is taken along the surface's normal instead, at the middle of each side.
        for (from, to, far) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
            let inwards = (middles[to] + middles[far] - middles[from]) * 2.0 - corners[far] - corners[from];
            let element = (corners[to] - corners[from]).cross(&inwards);
            let known = normals[from] != Vec3::zeros() && normals[to] != Vec3::zeros();
            let area = match (normals[from] + normals[to]).try_normalize(0.0) {
                Some(normal) if known => element.dot(&normal),
                // At a pole there is no normal.
                _ => element.norm().copysign(element.dot(&normals.iter().sum())),
            };
            self.area += weight * area / 6.0;
        }
    }

    /// The same triangles, facing the other way.
    pub fn flip(&mut self) {
        *self = Self {
            area: self.area,
            volume: -self.volume,
            first: -self.first,
            squares: -self.squares,
            products: -self.products,
        };
    }

    pub fn mass(&self, origin: &Vec3) -> Mass {
        if self.volume.abs() < f64::MIN_POSITIVE {
            return Mass { area: self.area, centroid: *origin, ..Mass::default() };
        }
        let (offset, s, p) = (self.first / self.volume, self.squares, self.products);
        let second = Mat3::new(s.x, p.x, p.z, p.x, s.y, p.y, p.z, p.y, s.z) / self.volume;
        Mass {
            volume: self.volume,
            area: self.area,
            centroid: origin + offset,
            covariance: second - offset * offset.transpose(),
        }
    }
}

impl<'a> std::iter::Sum<&'a Self> for Moments {
    fn sum<I: Iterator<Item = &'a Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |total, part| Self {
            area: total.area + part.area,
            volume: total.volume + part.volume,
            first: total.first + part.first,
            squares: total.squares + part.squares,
            products: total.products + part.products,
        })
    }
}
