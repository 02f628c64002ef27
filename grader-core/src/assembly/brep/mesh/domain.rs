//! The shape of a surface's parameter plane: where it ends, where it wraps round and where it pinches to a point.

use std::f64::consts::{FRAC_PI_2, TAU};

use crate::assembly::brep::{Curve, Surface};
use crate::geometry::{Rigid, Vec2, Vec3};

/// A line of the parameter plane that is a single point in space.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pole {
    /// The parameter that is constant along it.
    pub axis: usize,
    pub value: f64,
    pub point: Vec3,
}

#[derive(Debug, Default)]
pub(super) struct Domain {
    pub periods: [Option<f64>; 2],
    pub poles: Vec<Pole>,
    /// Rising values of each parameter, from end to end. Empty where points are located in closed form.
    pub samples: [Vec<f64>; 2],
}

/// Parameters with `value` on one axis and `other` on the other.
pub(super) fn on_axis(axis: usize, value: f64, other: f64) -> Vec2 {
    if axis == 0 { Vec2::new(value, other) } else { Vec2::new(other, value) }
}

impl Domain {
    /// The domain of a surface, as far as it matters round the given points. Points within `pinch` are one.
    pub fn of(surface: &Surface, points: &[Vec3], pinch: f64) -> Self {
        let poles = |values: &[f64]| {
            values
                .iter()
                .map(|&value| Pole { axis: 1, value, point: surface.evaluate(&Vec2::new(0.0, value)).0 })
                .collect()
        };
        let turned =
            |period, values: &[f64]| Self { periods: [Some(TAU), period], poles: poles(values), ..Self::default() };
        match surface {
            Surface::Plane(_) => Self::default(),
            Surface::Cone { slope, .. } if slope.abs() < 1e-12 => turned(None, &[]),
            Surface::Cone { radius, slope, .. } => turned(None, &[-radius / slope]),
            Surface::Sphere { .. } => turned(None, &[-FRAC_PI_2, FRAC_PI_2]),
            Surface::Torus { major, minor, .. } if major - minor > pinch => turned(Some(TAU), &[]),
            Surface::Torus { major, minor, .. } => {
                turned(Some(TAU), &[-1.0, 1.0].map(|side| side * libm::acos((-major / minor).clamp(-1.0, 1.0))))
            }
            _ => {
                let mut domain = Self::sampled(surface, points);
                match surface {
                    Surface::Revolution { profile, frame } => {
                        domain.poles = poles(&axis_crossings(profile, frame, &domain.samples[1], pinch))
                    }
                    _ => domain.poles = domain.pinched_sides(surface, pinch),
                }
                domain
            }
        }
    }

    fn sampled(surface: &Surface, points: &[Vec3]) -> Self {
        let reach_from = |origin: Vec3| 1.01 * points.iter().map(|point| (point - origin).norm()).fold(1e-6, f64::max);
        let evenly = |low: f64, high: f64, count: u32| {
            (0..=count).map(|step| low + (high - low) * f64::from(step) / f64::from(count)).collect::<Vec<_>>()
        };
        let round = || (Some(TAU), evenly(0.0, TAU, 16));
        let straight = |frame: &Rigid| (None, evenly(-reach_from(frame.translation), reach_from(frame.translation), 8));
        let along = |curve: &Curve| (curve.period(), curve.samples(reach_from(curve.point(0.0))));
        let [u, v] = match surface {
            Surface::Plane(frame) => [straight(frame), straight(frame)],
            Surface::Cone { frame, .. } => [round(), straight(frame)],
            Surface::Sphere { .. } => [round(), (None, evenly(-FRAC_PI_2, FRAC_PI_2, 8))],
            Surface::Torus { .. } => [round(), round()],
            Surface::Spline(spline) => [0, 1].map(|axis| {
                (spline.knots[axis].period(), spline.knots[axis].samples(spline.knots[axis].degree.clamp(2, 3)))
            }),
            Surface::Extrusion { profile, direction } => {
                let across = along(profile);
                let heights = |points: &mut dyn Iterator<Item = Vec3>| {
                    points
                        .map(|point| point.dot(direction))
                        .fold([f64::MAX, f64::MIN], |[low, high], height| [low.min(height), high.max(height)])
                };
                let (own, wanted) =
                    (heights(&mut across.1.iter().map(|&t| profile.point(t))), heights(&mut points.iter().copied()));
                let margin = 0.1 * (own[1] - own[0] + wanted[1] - wanted[0]).max(0.0) + 1e-6;
                [across, (None, evenly(wanted[0] - own[1] - margin, wanted[1] - own[0] + margin, 4))]
            }
            Surface::Revolution { profile, .. } => [round(), along(profile)],
            Surface::Offset { basis, .. } => return Self::sampled(basis, points),
            Surface::Moved(basis, motion) => {
                return Self::sampled(basis, &points.iter().map(|point| motion.unapply(point)).collect::<Vec<_>>());
            }
        };
        Self { periods: [u.0, v.0], poles: Vec::new(), samples: [u.1, v.1] }
    }

    /// The least and greatest value of a sampled parameter.
    pub fn range(&self, axis: usize) -> [f64; 2] {
        [self.samples[axis][0], self.samples[axis][self.samples[axis].len() - 1]]
    }

    fn pinched_sides(&self, surface: &Surface, pinch: f64) -> Vec<Pole> {
        let sides = (0..2)
            .filter(|&axis| self.periods[axis].is_none())
            .flat_map(|axis| self.range(axis).map(|value| (axis, value)));
        let pole = |(axis, value): (usize, f64)| {
            let [low, high] = self.range(1 - axis);
            let at = |share: f64| surface.evaluate(&on_axis(axis, value, low + (high - low) * share)).0;
            let point = at(0.5);
            [0.0, 1.0, 0.23, 0.81].iter().all(|&share| (at(share) - point).norm() < pinch).then_some(Pole {
                axis,
                value,
                point,
            })
        };
        sides.filter_map(pole).collect()
    }

    /// The copy of `value`, a whole number of periods away, that is nearest to `target`.
    pub fn nearest_copy(&self, axis: usize, value: f64, target: f64) -> f64 {
        self.periods[axis].map_or(value, |period| value + ((target - value) / period).round() * period)
    }
}

/// The parameters at which a profile meets the axis that it is turned about.
fn axis_crossings(profile: &Curve, frame: &Rigid, samples: &[f64], pinch: f64) -> Vec<f64> {
    let radius = |t: f64| frame.unapply(&profile.point(t)).xy().norm();
    let radii: Vec<f64> = samples.iter().map(|&t| radius(t)).collect();
    let neighbours = |index: usize| [index.saturating_sub(1), (index + 1).min(samples.len() - 1)];
    let least_near = |index: usize| {
        let [mut low, mut high] = neighbours(index).map(|index| samples[index]);
        for _ in 0..60 {
            let third = (high - low) / 3.0;
            if radius(low + third) < radius(high - third) { high -= third } else { low += third }
        }
        low
    };
    let dips = (0..samples.len()).filter(|&index| neighbours(index).iter().all(|&other| radii[index] <= radii[other]));
    let near_axis = |&index: &usize| {
        radii[index]
            <= neighbours(index)
                .map(|other| (profile.point(samples[other]) - profile.point(samples[index])).norm())
                .iter()
                .sum()
    };
    let mut crossings: Vec<f64> = dips.filter(near_axis).map(least_near).filter(|&t| radius(t) < pinch).collect();
    crossings.dedup_by(|a, b| (*a - *b).abs() < 1e-6);
    crossings
}
