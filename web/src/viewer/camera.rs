//! An orthographic camera that orbits a point.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use nalgebra::{Matrix3, Vector2, Vector3};

pub type Vec2 = Vector2<f32>;
pub type Vec3 = Vector3<f32>;

/// A direction to look from: the angle round the up axis from the front, and the angle above the horizon.
#[derive(Clone, Copy, PartialEq)]
pub struct Angles(pub f32, pub f32);

impl Angles {
    pub const CORNER: Self = Self(0.6, 0.5);
    pub const FRONT: Self = Self(0.0, 0.0);
    pub const SIDE: Self = Self(FRAC_PI_2, 0.0);
    pub const TOP: Self = Self(0.0, FRAC_PI_2);
}

#[derive(Clone, Copy, PartialEq)]
pub struct Camera {
    /// The model's upward direction. Its right is +X.
    pub up: Vec3,
    pub angles: Angles,
    /// The point in the middle of the view.
    pub target: Vec3,
    /// The distance from the target to the nearer edge of the view.
    pub reach: f32,
}

impl Camera {
    /// From the model's frame to the eye's: right, up and towards the eye.
    pub fn rotation(&self) -> Matrix3<f32> {
        let (front, (sin, cos)) = (Vec3::x().cross(&self.up), self.angles.0.sin_cos());
        let right = Vec3::x() * cos - front * sin;
        let eye = (Vec3::x() * sin + front * cos) * self.angles.1.cos() + self.up * self.angles.1.sin();
        Matrix3::from_columns(&[right, eye.cross(&right), eye]).transpose()
    }

    /// The direction from the model to the eye.
    pub fn eye(&self) -> Vec3 {
        self.rotation().row(2).transpose()
    }

    /// Pixels per unit of length, in a view of this size.
    pub fn scale(&self, size: Vec2) -> f32 {
        size.min() / (2.0 * self.reach)
    }

    /// Where a point appears, in pixels from the top left.
    pub fn project(&self, point: Vec3, size: Vec2) -> Vec2 {
        let seen = self.rotation() * (point - self.target) * self.scale(size);
        size / 2.0 + Vec2::new(seen.x, -seen.y)
    }

    /// Turns the model by a drag in pixels.
    pub fn orbit(&mut self, drag: Vec2) {
        let Angles(round, above) = self.angles;
        self.angles = Angles(round - drag.x / 150.0, (above + drag.y / 150.0).clamp(-FRAC_PI_2, FRAC_PI_2));
    }

    /// Slides the model by a drag in pixels.
    pub fn pan(&mut self, drag: Vec2, size: Vec2) {
        self.target -= self.rotation().tr_mul(&Vec3::new(drag.x, -drag.y, 0.0)) / self.scale(size);
    }

    /// Magnifies the model about a pixel, which stays where it is.
    pub fn zoom(&mut self, factor: f32, about: Vec2, size: Vec2) {
        self.pan(size / 2.0 - about, size);
        self.reach /= factor;
        self.pan(about - size / 2.0, size);
    }

    /// The camera that looks the same way and just shows some points, with a margin.
    pub fn fitted(self, points: impl Iterator<Item = Vec3>, size: Vec2) -> Self {
        let rotation = self.rotation();
        let Some([least, most]) = extent(points.map(|point| rotation * point)) else { return self };
        let reach = ((most - least).xy().component_div(&size) * size.min()).max() / 2.0;
        let reach = if reach > 0.0 { 1.22 * reach } else { self.reach };
        Self { target: rotation.tr_mul(&((least + most) / 2.0)), reach, ..self }
    }

    /// The camera a share of the way to another, turning the short way round.
    pub fn towards(&self, goal: &Self, share: f32) -> Self {
        let (from, to) = (self.angles, goal.angles);
        let turn = (to.0 - from.0 + PI).rem_euclid(TAU) - PI;
        Self {
            up: self.up,
            angles: Angles(from.0 + turn * share, from.1 + (to.1 - from.1) * share),
            target: self.target.lerp(&goal.target, share),
            reach: self.reach + (goal.reach - self.reach) * share,
        }
    }
}

/// The least and greatest coordinates of some points.
pub fn extent(points: impl Iterator<Item = Vec3>) -> Option<[Vec3; 2]> {
    points.map(|point| [point; 2]).reduce(|a, b| [a[0].inf(&b[0]), a[1].sup(&b[1])])
}
