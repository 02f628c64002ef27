//! Clips a convex polygon by half-spaces, one at a time (Sutherland and Hodgman, 1974).

use nalgebra::SVector;

/// Each clip adds at most one corner, so this holds a triangle clipped five times, or a rectangle clipped four.
const MAX_CORNERS: usize = 8;

/// A small convex polygon in `D` dimensions. It needs no allocation: an overlap's volume clips millions.
#[derive(Debug, Clone, Copy)]
pub struct ConvexPolygon<const D: usize> {
    corners: [SVector<f64, D>; MAX_CORNERS],
    count: usize,
}

impl<const D: usize> ConvexPolygon<D> {
    #[inline]
    pub fn new<const N: usize>(corners: [SVector<f64, D>; N]) -> Self {
        Self { corners: std::array::from_fn(|at| corners.get(at).copied().unwrap_or_else(SVector::zeros)), count: N }
    }

    /// In order round it. There are none once it is all clipped away.
    #[inline]
    pub fn corners(&self) -> &[SVector<f64, D>] {
        &self.corners[..self.count]
    }

    /// Keeps the part where a linear function is not negative.
    #[inline]
    pub fn clip(&mut self, level: impl Fn(&SVector<f64, D>) -> f64) {
        if self.corners().iter().all(|corner| level(corner) >= 0.0) {
            return;
        }
        let whole = *self;
        self.count = 0;
        let mut from = &whole.corners[whole.count - 1];
        let mut from_level = level(from);
        for to in whole.corners() {
            let to_level = level(to);
            if (to_level >= 0.0) != (from_level >= 0.0) {
                self.push(from + (to - from) * (from_level / (from_level - to_level)));
            }
            if to_level >= 0.0 {
                self.push(*to);
            }
            (from, from_level) = (to, to_level);
        }
    }

    /// Rounding can make a sliver cross a line more than twice. The corners that it gains so enclose nothing.
    #[inline]
    fn push(&mut self, corner: SVector<f64, D>) {
        self.corners[self.count.min(MAX_CORNERS - 1)] = corner;
        self.count = (self.count + 1).min(MAX_CORNERS);
    }
}

#[cfg(test)]
mod tests {
    use nalgebra::Vector2;

    use super::*;

    fn area(polygon: &ConvexPolygon<2>) -> f64 {
        let corners = polygon.corners();
        corners.iter().zip(corners.iter().cycle().skip(1)).map(|(from, to)| from.perp(to) / 2.0).sum()
    }

    #[test]
    fn a_square_less_its_corners_is_an_octagon_and_less_everything_is_empty() {
        let signs = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].map(Vector2::from);
        let mut square = ConvexPolygon::new(signs);
        signs.iter().for_each(|sign| square.clip(|point| 1.5 - point.dot(sign)));
        assert_eq!((square.corners().len(), area(&square)), (8, 3.5));
        square.clip(|point| point.x - 2.0);
        square.clip(|point| point.y);
        assert!(square.corners().is_empty());
    }
}
