//! Axis-aligned boxes.

use super::{Rigid, Vec3};

/// An axis-aligned box.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Aabb {
    /// The least corner.
    pub min: Vec3,
    /// The greatest corner.
    pub max: Vec3,
}

impl Aabb {
    /// The box round nothing, which is infinitely far from every other.
    pub const EMPTY: Self = Self {
        min: Vec3::new(f64::INFINITY, f64::INFINITY, f64::INFINITY),
        max: Vec3::new(f64::NEG_INFINITY, f64::NEG_INFINITY, f64::NEG_INFINITY),
    };

    /// The least box round some points.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.with(&point))
    }

    /// The least box round this one and a point.
    #[inline(always)]
    pub(super) fn with(&self, point: &Vec3) -> Self {
        self.union(&Self { min: *point, max: *point })
    }

    /// Whether it holds no point.
    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x || self.min.y > self.max.y || self.min.z > self.max.z
    }

    /// The least box round both.
    #[inline(always)]
    pub fn union(&self, other: &Self) -> Self {
        Self { min: lesser(&self.min, &other.min), max: greater(&self.max, &other.max) }
    }

    /// What both hold, which may be empty.
    #[inline]
    pub fn intersection(&self, other: &Self) -> Self {
        Self { min: greater(&self.min, &other.min), max: lesser(&self.max, &other.max) }
    }

    /// The box with every face moved out by `margin`.
    #[inline]
    pub fn grown(&self, margin: f64) -> Self {
        Self { min: self.min.add_scalar(-margin), max: self.max.add_scalar(margin) }
    }

    /// The middle.
    #[inline]
    pub fn centre(&self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    /// The lengths of the sides.
    #[inline]
    pub fn extents(&self) -> Vec3 {
        self.max - self.min
    }

    /// The square of [`gap`](Self::gap).
    #[inline(always)]
    pub fn gap_squared(&self, other: &Self) -> f64 {
        greater(&greater(&(self.min - other.max), &(other.min - self.max)), &Vec3::zeros()).norm_squared()
    }

    /// The least distance between two boxes: 0 when they meet.
    pub fn gap(&self, other: &Self) -> f64 {
        self.gap_squared(other).sqrt()
    }

    /// The least box round this one after a motion.
    #[inline]
    pub fn moved(&self, motion: &Rigid) -> Self {
        if self.is_empty() {
            return *self;
        }
        let (centre, reach) = (motion.apply(&self.centre()), motion.rotation.abs() * self.extents() / 2.0);
        Self { min: centre - reach, max: centre + reach }
    }

    /// Least x, y and z, then greatest.
    pub fn to_array(&self) -> [f64; 6] {
        [self.min.x, self.min.y, self.min.z, self.max.x, self.max.y, self.max.z]
    }
}

// A plain comparison is one instruction; `f64::min` also handles NaN, and leaves the sign of zero to the platform.
#[inline(always)]
fn lesser(a: &Vec3, b: &Vec3) -> Vec3 {
    let least = |a: f64, b: f64| if b < a { b } else { a };
    Vec3::new(least(a.x, b.x), least(a.y, b.y), least(a.z, b.z))
}

#[inline(always)]
fn greater(a: &Vec3, b: &Vec3) -> Vec3 {
    let most = |a: f64, b: f64| if b > a { b } else { a };
    Vec3::new(most(a.x, b.x), most(a.y, b.y), most(a.z, b.z))
}
