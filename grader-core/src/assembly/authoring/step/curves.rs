//! Writes curves, keeping the direction of their parameter.

use nalgebra::Vector4;

use super::records::{Records, flag, foot, length, list, ratio, real, tuple};
use crate::assembly::brep::{Curve, Knots, SplineCurve};
use crate::geometry::{Rigid, Vec3};

/// A curve that few programs read becomes this many cubics between each two of its corners.
const FITTED_PIECES: usize = 48;

impl Records {
    pub(super) fn line(&mut self, through: &Vec3, direction: &Vec3) -> usize {
        let (point, vector) = (self.point(&foot(through, direction)), self.vector(direction));
        self.add(format!("LINE('',#{point},#{vector})"))
    }

    pub(super) fn circle(&mut self, frame: &Rigid, radius: f64) -> usize {
        let frame = self.frame(frame);
        self.add(format!("CIRCLE('',#{frame},{})", length(radius)))
    }

    /// `stretch` is the range of parameters that is used, if that is known.
    pub(super) fn curve(&mut self, curve: &Curve, motion: &Rigid, stretch: Option<[f64; 2]>) -> Option<usize> {
        let mut conic = |kind: &str, frame: &Rigid, sizes: &[f64]| {
            let frame = motion.after(frame);
            // A mirrored frame is left-handed.
            let frame =
                self.frame(&Rigid::frame(frame.translation, frame.axis(0).cross(&frame.axis(1)), frame.axis(0)));
            let sizes: Vec<String> = sizes.iter().map(|size| length(*size)).collect();
            self.add(format!("{kind}('',#{frame},{})", sizes.join(",")))
        };
        Some(match curve {
            Curve::Ellipse { frame, a, b } if a == b => conic("CIRCLE", frame, &[*a]),
            Curve::Ellipse { frame, a, b } => conic("ELLIPSE", frame, &[*a, *b]),
            Curve::Hyperbola { frame, a, b } => conic("HYPERBOLA", frame, &[*a, *b]),
            Curve::Parabola { frame, focal } => conic("PARABOLA", frame, &[*focal]),
            Curve::Line { origin, direction } => self.line(&motion.apply(origin), &(motion.rotation * direction)),
            Curve::Spline(spline) => self.spline_curve(spline, motion),
            Curve::Moved(basis, first) => self.curve(basis, &motion.after(first), stretch)?,
            Curve::Offset { .. } | Curve::OnSurface { .. } | Curve::Chain(_) => {
                self.spline_curve(&fitted(curve, stretch.or(curve.range())?)?, motion)
            }
        })
    }

    pub(super) fn control_points(&mut self, points: &[Vector4<f64>], motion: &Rigid) -> String {
        list(points.iter().map(|point| self.point(&motion.apply(&(point.xyz() / point.w)))).collect::<Vec<_>>())
    }

    fn spline_curve(&mut self, SplineCurve { knots, points }: &SplineCurve, motion: &Rigid) -> usize {
        let shape = format!(
            "{},{},.UNSPECIFIED.,{},.U.",
            knots.degree,
            self.control_points(points, motion),
            flag(knots.closed)
        );
        let spacing = format!("{},.UNSPECIFIED.", knot_lists(knots).join(","));
        self.add(if is_rational(points) {
            format!(
                "(BOUNDED_CURVE()B_SPLINE_CURVE({shape})B_SPLINE_CURVE_WITH_KNOTS({spacing})CURVE()\
                 GEOMETRIC_REPRESENTATION_ITEM()RATIONAL_B_SPLINE_CURVE({})REPRESENTATION_ITEM(''))",
                weights(points)
            )
        } else {
            format!("B_SPLINE_CURVE_WITH_KNOTS('',{shape},{spacing})")
        })
    }
}

pub(super) fn is_rational(points: &[Vector4<f64>]) -> bool {
    points.iter().any(|point| point.w != 1.0)
}

pub(super) fn weights(points: &[Vector4<f64>]) -> String {
    tuple(points.iter().map(|point| ratio(point.w)))
}

/// The multiplicities and the distinct knots, counted from the start of the range.
pub(super) fn knot_lists(knots: &Knots) -> [String; 2] {
    let values: Vec<String> = knots.values.iter().map(|knot| real(knot - knots.range()[0], 13)).collect();
    let runs = || values.chunk_by(|a, b| a == b);
    [tuple(runs().map(|run| run.len().to_string())), tuple(runs().map(|run| run[0].clone()))]
}

/// Cubics, each through four evenly spaced points of the curve.
fn fitted(curve: &Curve, [low, high]: [f64; 2]) -> Option<SplineCurve> {
    let corners = curve.corners().into_iter().flat_map(|t| [t, t + curve.period().unwrap_or(f64::INFINITY)]);
    let mut stops: Vec<f64> = corners.filter(|t| (low + 1e-9..high - 1e-9).contains(t)).chain([low, high]).collect();
    stops.sort_by(f64::total_cmp);
    let mut points = vec![curve.point(low)];
    for ends in stops.windows(2) {
        let step = (ends[1] - ends[0]) / FITTED_PIECES as f64;
        for piece in 0..FITTED_PIECES {
            let [a, b, c, d] =
                [0.0, 1.0, 2.0, 3.0].map(|third| curve.point(ends[0] + step * (piece as f64 + third / 3.0)));
            let handle = |a: Vec3, b: Vec3, c: Vec3, d: Vec3| (a * -5.0 + b * 18.0 - c * 9.0 + d * 2.0) / 6.0;
            points.extend([handle(a, b, c, d), handle(d, c, b, a), d]);
        }
    }
    let knots = (0..points.len() + 4).map(|index| ((index.clamp(1, points.len() + 2) - 1) / 3) as f64).collect();
    SplineCurve::new(Knots::new(3, knots, points.len())?, &points, None)
}
