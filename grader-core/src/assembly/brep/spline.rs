//! Rational B-spline curves and surfaces (Piegl and Tiller, *The NURBS Book*, chapters 2 to 4).

use nalgebra::Vector4;

use crate::geometry::{Aabb, Vec2, Vec3};

/// The highest degree that CAD kernels write.
const MAX_DEGREE: usize = 25;

/// Nearly all splines are cubic at most. With room for just so many basis functions, their loops are unrolled.
const CUBIC: usize = 4;
const ANY: usize = MAX_DEGREE + 1;

/// Ends closer than this share of a spline's size are one point, so the spline is closed.
const CLOSING_GAP: f64 = 1e-6;

/// A knot vector with its degree.
#[derive(Debug, Clone)]
pub(crate) struct Knots {
    pub degree: usize,
    pub values: Vec<f64>,
    /// Whether the spline ends where it starts, so that parameters wrap round.
    pub closed: bool,
}

/// The basis functions that are not zero at one parameter, which belong to the points from `first` on.
struct Basis<const ROOM: usize> {
    first: usize,
    values: [f64; ROOM],
    slopes: [f64; ROOM],
}

impl Knots {
    /// `None` unless the knots rise and suit the degree and the number of control points.
    pub fn new(degree: usize, values: Vec<f64>, points: usize) -> Option<Self> {
        let fits = (1..=MAX_DEGREE).contains(&degree) && points > degree && values.len() == points + degree + 1;
        (fits && values.is_sorted() && values[points] - values[degree] > 1e-30).then_some(Self {
            degree,
            values,
            closed: false,
        })
    }

    fn points(&self) -> usize {
        self.values.len() - self.degree - 1
    }

    pub fn range(&self) -> [f64; 2] {
        [self.values[self.degree], self.values[self.points()]]
    }

    pub fn period(&self) -> Option<f64> {
        self.closed.then(|| self.range()[1] - self.range()[0])
    }

    /// Parameters that follow the spline's detail: `per_span` in each knot span, and the end.
    pub fn samples(&self, per_span: usize) -> Vec<f64> {
        let spans = self.values[self.degree..=self.points()].windows(2).filter(|span| span[1] > span[0]);
        let inner = spans.flat_map(|span| {
            (0..per_span).map(move |step| span[0] + (span[1] - span[0]) * step as f64 / per_span as f64)
        });
        inner.chain([self.range()[1]]).collect()
    }

    /// The inner knots at which the spline may have a corner.
    pub fn corners(&self) -> impl Iterator<Item = f64> {
        let runs = self.values[self.degree + 1..self.points()].chunk_by(|a, b| a == b);
        runs.filter(|run| run.len() >= self.degree).map(|run| run[0])
    }

    /// The degree has to be under `ROOM`.
    #[inline(always)]
    fn basis<const ROOM: usize>(&self, parameter: f64) -> Basis<ROOM> {
        let ([low, high], knots, degree) = (self.range(), &self.values, self.degree);
        let wraps = self.closed && !(low..=high).contains(&parameter);
        let t = if wraps { low + (parameter - low).rem_euclid(high - low) } else { parameter }.clamp(low, high);
        let span = degree + knots[degree + 1..self.points()].partition_point(|&knot| knot <= t && knot < high);
        let mut basis = Basis { first: span - degree, values: [0.0; ROOM], slopes: [0.0; ROOM] };
        basis.values[0] = 1.0;
        for order in (1..ROOM).take_while(|&order| order <= degree) {
            let (mut carried, mut carried_slope) = (0.0, 0.0);
            for index in 0..order {
                let (left, right) = (knots[span + index + 1 - order], knots[span + index + 1]);
                let share = basis.values[index] / (right - left);
                basis.values[index] = carried + (right - t) * share;
                basis.slopes[index] = (carried_slope - share) * order as f64;
                (carried, carried_slope) = ((t - left) * share, share);
            }
            (basis.values[order], basis.slopes[order]) = (carried, carried_slope * order as f64);
        }
        basis
    }
}

/// Control points times their weights, with the weight last. `None` unless each has a positive weight.
fn homogeneous(points: &[Vec3], weights: Option<&[f64]>) -> Option<Vec<Vector4<f64>>> {
    let Some(weights) = weights else { return Some(points.iter().map(|point| point.push(1.0)).collect()) };
    let usable = weights.len() == points.len() && weights.iter().all(|weight| *weight > 1e-30);
    usable.then(|| points.iter().zip(weights).map(|(point, weight)| point.push(1.0) * *weight).collect())
}

/// The derivative of a rational function, from its homogeneous value and derivative.
#[inline]
fn quotient_slope(value: &Vector4<f64>, slope: &Vector4<f64>) -> Vec3 {
    (slope.xyz() - value.xyz() * (slope.w / value.w)) / value.w
}

fn closing_gap(points: &[Vec3]) -> f64 {
    CLOSING_GAP * Aabb::around(points.iter().copied()).extents().norm()
}

#[derive(Debug, Clone)]
pub(crate) struct SplineCurve {
    pub knots: Knots,
    pub points: Vec<Vector4<f64>>,
}

impl SplineCurve {
    pub fn new(knots: Knots, points: &[Vec3], weights: Option<&[f64]>) -> Option<Self> {
        let mut curve = Self { knots, points: homogeneous(points, weights)? };
        let [start, end] = curve.knots.range().map(|t| curve.evaluate(t).0);
        curve.knots.closed = (start - end).norm() < closing_gap(points);
        Some(curve)
    }

    /// The point and the derivative.
    pub fn evaluate(&self, t: f64) -> (Vec3, Vec3) {
        if self.knots.degree < CUBIC { self.evaluate_in::<CUBIC>(t) } else { self.evaluate_in::<ANY>(t) }
    }

    fn evaluate_in<const ROOM: usize>(&self, t: f64) -> (Vec3, Vec3) {
        let basis = self.knots.basis::<ROOM>(t);
        let (mut value, mut slope) = (Vector4::zeros(), Vector4::zeros());
        for (index, point) in self.points[basis.first..=basis.first + self.knots.degree].iter().enumerate() {
            value += point * basis.values[index];
            slope += point * basis.slopes[index];
        }
        (value.xyz() / value.w, quotient_slope(&value, &slope))
    }
}

#[derive(Debug, Clone)]
pub(crate) struct SplineSurface {
    pub knots: [Knots; 2],
    /// Row by row, a row for each control point along u.
    pub points: Vec<Vector4<f64>>,
}

impl SplineSurface {
    pub fn new(knots: [Knots; 2], points: &[Vec3], weights: Option<&[f64]>) -> Option<Self> {
        (points.len() == knots[0].points() * knots[1].points()).then_some(())?;
        let (mut surface, gap) = (Self { knots, points: homogeneous(points, weights)? }, closing_gap(points));
        for axis in 0..2 {
            let [low, high] = surface.knots[1 - axis].range();
            let closes_at = |share: f64| {
                let at = |end| Vec2::from_fn(|index, _| if index == axis { end } else { low + (high - low) * share });
                let [start, end] = surface.knots[axis].range().map(|end| surface.evaluate(&at(end)).0);
                (start - end).norm() < gap
            };
            surface.knots[axis].closed = [0.37, 0.0, 0.71, 1.0].into_iter().all(closes_at);
        }
        Some(surface)
    }

    /// The point and the derivatives along u and v.
    pub fn evaluate(&self, at: &Vec2) -> (Vec3, [Vec3; 2]) {
        let is_cubic = self.knots.iter().all(|knots| knots.degree < CUBIC);
        if is_cubic { self.evaluate_in::<CUBIC>(at) } else { self.evaluate_in::<ANY>(at) }
    }

    fn evaluate_in<const ROOM: usize>(&self, at: &Vec2) -> (Vec3, [Vec3; 2]) {
        let (u, v) = (self.knots[0].basis::<ROOM>(at.x), self.knots[1].basis::<ROOM>(at.y));
        let width = self.knots[1].points();
        let [mut value, mut along_u, mut along_v] = [Vector4::zeros(); 3];
        for row in 0..=self.knots[0].degree {
            let (mut row_value, mut row_slope) = (Vector4::zeros(), Vector4::zeros());
            for (column, point) in
                self.points[(u.first + row) * width + v.first..][..=self.knots[1].degree].iter().enumerate()
            {
                row_value += point * v.values[column];
                row_slope += point * v.slopes[column];
            }
            value += row_value * u.values[row];
            along_u += row_value * u.slopes[row];
            along_v += row_slope * u.values[row];
        }
        (value.xyz() / value.w, [quotient_slope(&value, &along_u), quotient_slope(&value, &along_v)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rational_quadratic_is_a_quarter_circle_with_its_tangent() {
        let knots = Knots::new(2, vec![0.0, 0.0, 0.0, 1.0, 1.0, 1.0], 3).unwrap();
        let arc = SplineCurve::new(
            knots,
            &[Vec3::x(), Vec3::new(1.0, 1.0, 0.0), Vec3::y()],
            Some(&[1.0, 0.5f64.sqrt(), 1.0]),
        )
        .unwrap();
        for t in [0.1, 0.5, 0.9] {
            let (point, slope) = arc.evaluate(t);
            assert!((point.norm() - 1.0).abs() < 1e-12);
            assert!((slope - (arc.evaluate(t + 1e-6).0 - arc.evaluate(t - 1e-6).0) / 2e-6).norm() < 1e-8);
        }
    }
}
