//! Curves in space.

use std::f64::consts::TAU;

use super::{Knots, SplineCurve, Surface};
use crate::geometry::{Rigid, Vec2, Vec3};

/// Points closer than this, in millimetres, are the same point.
const SAME_POINT: f64 = 1e-6;

/// The parameter step of derivatives that are taken by differences.
pub(super) const DIFFERENCE_STEP: f64 = 1e-6;

/// A curve with the parameterisation of ISO 10303-42, except that a line's parameter is its length.
#[derive(Debug, Clone)]
pub(crate) enum Curve {
    Line {
        origin: Vec3,
        direction: Vec3,
    },
    /// A circle when the semi-axes `a` and `b` are equal.
    Ellipse {
        frame: Rigid,
        a: f64,
        b: f64,
    },
    Hyperbola {
        frame: Rigid,
        a: f64,
        b: f64,
    },
    Parabola {
        frame: Rigid,
        focal: f64,
    },
    Spline(Box<SplineCurve>),
    Offset {
        basis: Box<Curve>,
        distance: f64,
        normal: Vec3,
    },
    Moved(Box<Curve>, Rigid),
    /// A path through a surface's parameters, which are `scale` times the path's coordinates.
    OnSurface {
        surface: Box<Surface>,
        path: Box<Curve>,
        scale: Vec2,
    },
    /// Pieces end to end, each with its own first and last parameter. Each takes one unit of this curve's.
    Chain(Vec<(Curve, [f64; 2])>),
}

impl Curve {
    pub fn polyline(points: Vec<Vec3>) -> Option<Self> {
        let last = points.len().checked_sub(1).filter(|last| *last > 0)?;
        let knots = Knots::new(1, (0..last + 3).map(|at| at.clamp(1, last + 1) as f64).collect(), points.len())?;
        Some(Self::Spline(Box::new(SplineCurve::new(knots, &points, None)?)))
    }

    pub fn point(&self, t: f64) -> Vec3 {
        self.evaluate(t).0
    }

    /// The point and the derivative.
    pub fn evaluate(&self, t: f64) -> (Vec3, Vec3) {
        let planar = |frame: &Rigid, [x, y, dx, dy]: [f64; 4]| {
            (frame.translation + frame.axis(0) * x + frame.axis(1) * y, frame.axis(0) * dx + frame.axis(1) * dy)
        };
        match self {
            Self::Line { origin, direction } => (origin + direction * t, *direction),
            Self::Ellipse { frame, a, b } => {
                let (sin, cos) = libm::sincos(t);
                planar(frame, [a * cos, b * sin, -a * sin, b * cos])
            }
            Self::Hyperbola { frame, a, b } => {
                let (sinh, cosh) = (libm::sinh(t), libm::cosh(t));
                planar(frame, [a * cosh, b * sinh, a * sinh, b * cosh])
            }
            Self::Parabola { frame, focal } => {
                planar(frame, [focal * t * t, 2.0 * focal * t, 2.0 * focal * t, 2.0 * focal])
            }
            Self::Spline(spline) => spline.evaluate(t),
            Self::Offset { basis, distance, normal } => {
                let offset = |tangent: Vec3| normal.cross(&tangent).try_normalize(0.0).unwrap_or_default() * *distance;
                let (point, tangent) = basis.evaluate(t);
                (
                    point + offset(tangent),
                    tangent + (offset(basis.evaluate(t + DIFFERENCE_STEP).1) - offset(tangent)) / DIFFERENCE_STEP,
                )
            }
            Self::Moved(basis, motion) => {
                let (point, tangent) = basis.evaluate(t);
                (motion.apply(&point), motion.rotation * tangent)
            }
            Self::OnSurface { surface, path, scale } => {
                let (at, heading) = path.evaluate(t);
                let (point, [along_u, along_v]) = surface.evaluate(&at.xy().component_mul(scale));
                (point, along_u * heading.x * scale.x + along_v * heading.y * scale.y)
            }
            Self::Chain(pieces) => {
                let t = if t < 0.0 || t > pieces.len() as f64 { t.rem_euclid(pieces.len() as f64) } else { t };
                let index = (t as usize).min(pieces.len() - 1);
                let (piece, [from, to]) = &pieces[index];
                let (point, tangent) = piece.evaluate(from + (to - from) * (t - index as f64));
                (point, tangent * (to - from))
            }
        }
    }

    /// The curve that gives this one its parameter.
    fn carrier(&self) -> &Self {
        match self {
            Self::Offset { basis, .. } | Self::Moved(basis, _) | Self::OnSurface { path: basis, .. } => basis.carrier(),
            _ => self,
        }
    }

    /// The least and greatest parameter, unless the curve is unbounded.
    pub fn range(&self) -> Option<[f64; 2]> {
        match self.carrier() {
            Self::Ellipse { .. } => Some([0.0, TAU]),
            Self::Spline(spline) => Some(spline.knots.range()),
            Self::Chain(pieces) => Some([0.0, pieces.len() as f64]),
            _ => None,
        }
    }

    /// The length of the range, if the curve is closed.
    pub fn period(&self) -> Option<f64> {
        match self.carrier() {
            Self::Ellipse { .. } => Some(TAU),
            Self::Spline(spline) => spline.knots.period(),
            chain @ Self::Chain(pieces) => {
                Some(pieces.len() as f64).filter(|&end| (chain.point(0.0) - chain.point(end)).norm() < SAME_POINT)
            }
            _ => None,
        }
    }

    /// The parameters, within its range, at which the curve may have a corner.
    pub fn corners(&self) -> Vec<f64> {
        match self.carrier() {
            Self::Spline(spline) => spline.knots.corners().collect(),
            Self::Chain(pieces) => (1..pieces.len()).map(|joint| joint as f64).collect(),
            _ => Vec::new(),
        }
    }

    /// Rising parameters, dense enough to follow the curve. An unbounded one is followed to `reach` millimetres.
    pub fn samples(&self, reach: f64) -> Vec<f64> {
        let ([low, high], count) = match self.carrier() {
            Self::Spline(spline) => return spline.knots.samples(spline.knots.degree.clamp(2, 4)),
            Self::Chain(pieces) => ([0.0, pieces.len() as f64], 12 * pieces.len()),
            Self::Hyperbola { b, .. } => {
                ([-1.0, 1.0].map(|side| side * libm::asinh(reach / b.abs().max(SAME_POINT))), 32)
            }
            Self::Parabola { focal, .. } => {
                ([-1.0, 1.0].map(|side| side * (reach / focal.abs().max(SAME_POINT)).sqrt()), 32)
            }
            _ => (self.range().unwrap_or([-reach, reach]), 16),
        };
        (0..=count).map(|step| low + (high - low) * step as f64 / count as f64).collect()
    }

    /// The parameter of the curve's point nearest to one that is on or close to it.
    fn locate(&self, point: &Vec3) -> f64 {
        match self {
            Self::Line { origin, direction } => (point - origin).dot(direction),
            Self::Ellipse { frame, a, b } => libm::atan2(frame.unapply(point).y * a, frame.unapply(point).x * b),
            Self::Hyperbola { frame, b, .. } => libm::asinh(frame.unapply(point).y / b),
            Self::Parabola { frame, focal } => frame.unapply(point).y / (2.0 * focal),
            Self::Moved(basis, motion) => basis.locate(&motion.unapply(point)),
            _ => self.search(point),
        }
    }

    /// Newton's method from the nearest few chords: on a helix, the very nearest may belong to the next turn.
    fn search(&self, point: &Vec3) -> f64 {
        let reach =
            if matches!(self, Self::OnSurface { .. }) { TAU } else { 0.0 } + 2.0 * (point - self.point(0.0)).norm();
        let samples: Vec<(f64, Vec3)> = self.samples(reach).into_iter().map(|t| (t, self.point(t))).collect();
        let chord = |ends: &[(f64, Vec3)]| {
            let along = ends[1].1 - ends[0].1;
            let share = ((point - ends[0].1).dot(&along) / along.norm_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
            ((ends[0].1 + along * share - point).norm(), ends[0].0 + (ends[1].0 - ends[0].0) * share)
        };
        let mut starts: Vec<(f64, f64)> = samples.windows(2).map(chord).collect();
        starts.sort_by(|a, b| a.0.total_cmp(&b.0));
        let [low, high] = self.range().unwrap_or([f64::MIN, f64::MAX]);
        let mut best = (f64::INFINITY, starts[0].1);
        for &(_, mut t) in starts.iter().take(4) {
            for _ in 0..20 {
                let (here, tangent) = self.evaluate(t);
                if (point - here).norm() < best.0 {
                    best = ((point - here).norm(), t);
                }
                let next = (t + (point - here).dot(&tangent) / tangent.norm_squared()).clamp(low, high);
                if next.is_nan() || (next - t).abs() * tangent.norm() < SAME_POINT / 100.0 {
                    break;
                }
                t = next;
            }
            if best.0 < 100.0 * SAME_POINT {
                break;
            }
        }
        best.1
    }

    /// The first and last parameter of the stretch between two points, going with the parameter or against it.
    pub fn span(&self, from: &Vec3, to: &Vec3, forward: bool) -> [f64; 2] {
        if !forward {
            let [last, first] = self.span(to, from, true);
            return [first, last];
        }
        let round_trip = (from - to).norm() < SAME_POINT;
        if let Some([low, high]) = self.range().filter(|_| !matches!(self, Self::Ellipse { .. })) {
            let near = |t, point: &Vec3| (self.point(t) - point).norm() < 100.0 * SAME_POINT;
            if near(low, from) && near(high, to) || round_trip && self.period().is_none() {
                return [low, high];
            }
        }
        let start = self.locate(from);
        match self.period() {
            Some(period) if round_trip => [start, start + period],
            Some(period) => [start, start + (self.locate(to) - start).rem_euclid(period)],
            None => [start, self.locate(to)],
        }
    }
}
