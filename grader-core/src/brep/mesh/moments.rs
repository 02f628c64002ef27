//! Sums the volume integrals of a solid over its faces.
//!
//! A mesh's error in any of them falls with the square of its spacing. So each curved triangle is also split in four,
//! at the true midpoints of its sides, and four thirds of the split less a third of the whole is taken (Richardson's
//! extrapolation). A circle of 16 sides then has its area to 0.005%, not 2.5%.

use crate::geometry::{Mass, Mat3, Vec3};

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
