//! Orthographic cameras.

use crate::geometry::{Aabb, Mat3, Vec3, perpendicular};

/// Maps a scene to columns, rows and depth. Depth is in the scene's units and grows away from the viewer.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Camera {
    /// Its rows are the directions right, down and ahead.
    axes: Mat3,
    /// The top left corner of the image, along those axes.
    corner: Vec3,
    /// The side of a pixel, in the scene's units.
    pub pixel: f64,
    /// Columns and rows.
    pub size: [usize; 2],
}

impl Camera {
    /// Looks from the direction `from` at some points, which span the share `fill` of the image's width or height.
    pub fn framing(from: Vec3, up: Vec3, points: impl Iterator<Item = Vec3>, size: [usize; 2], fill: f64) -> Self {
        let from = from.normalize();
        let right = up.cross(&from).try_normalize(1e-9).unwrap_or_else(|| perpendicular(&from));
        let axes = Mat3::from_rows(&[right, right.cross(&from), -from].map(|axis| axis.transpose()));
        let seen = Aabb::around(points.map(|point| axes * point));
        let seen = if seen.is_empty() { Aabb::around([Vec3::zeros()]) } else { seen };
        let [columns, rows] = size.map(|count| count as f64);
        let pixel = ((seen.extents().x / columns).max(seen.extents().y / rows) / fill).max(1e-100);
        Self { axes, corner: seen.centre() - Vec3::new(columns, rows, 0.0) * (pixel / 2.0), pixel, size }
    }

    /// The same view, of some rows only.
    pub fn rows(&self, first: usize, count: usize) -> Self {
        Self { corner: self.corner + Vec3::y() * (first as f64 * self.pixel), size: [self.size[0], count], ..*self }
    }

    /// The column, row and depth of a point.
    #[inline]
    pub fn project(&self, point: &Vec3) -> Vec3 {
        let offset = self.axes * point - self.corner;
        Vec3::new(offset.x / self.pixel, offset.y / self.pixel, offset.z)
    }

    /// The point at a depth behind the middle of a pixel.
    pub fn point(&self, pixel: usize, depth: f64) -> Vec3 {
        let [column, row] = [pixel % self.size[0], pixel / self.size[0]].map(|index| (index as f64 + 0.5) * self.pixel);
        self.axes.tr_mul(&(self.corner + Vec3::new(column, row, depth)))
    }

    /// A direction as its parts to the right, up and towards the viewer.
    pub fn relative(&self, direction: &Vec3) -> Vec3 {
        (self.axes * direction).component_mul(&Vec3::new(1.0, -1.0, -1.0))
    }

    pub fn pixels(&self) -> usize {
        self.size[0] * self.size[1]
    }
}

/// The corners of a box.
pub(crate) fn corners(bounds: Aabb) -> impl Iterator<Item = Vec3> {
    (0..8).map(move |bits| {
        Vec3::from_fn(|axis, _| if bits >> axis & 1 == 0 { bounds.min[axis] } else { bounds.max[axis] })
    })
}

/// The direction of a viewer who has gone `azimuth` degrees from +Z towards +X, and `elevation` up towards +Y.
pub(crate) fn bearing(azimuth: f64, elevation: f64) -> Vec3 {
    let ((east, south), (up, level)) = (libm::sincos(azimuth.to_radians()), libm::sincos(elevation.to_radians()));
    Vec3::new(east * level, up, south * level)
}
