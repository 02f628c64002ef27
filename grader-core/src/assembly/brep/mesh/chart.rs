//! Finds the parameters of points that lie on, or slightly off, a surface.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::domain::{Domain, Pole};
use super::fineness::size;
use crate::assembly::brep::Surface;
use crate::budget;
use crate::geometry::{Aabb, Rigid, Vec2, Vec3};

/// Points closer than this share of a face's size count as one at a pole.
const PINCH: f64 = 1e-4;

/// The most samples of one parameter from which a search may start.
const MAX_SEEDS: usize = 400;
/// What it costs to find a point of a free-form surface.
const EVALUATION_STEPS: u64 = 20;

/// A surface as one face uses it.
pub(super) struct Chart<'a> {
    pub surface: Cow<'a, Surface>,
    pub domain: Domain,
    /// Whether this surface's normal is opposite to that of the one it was made from.
    pub flipped: bool,
    /// The diagonal of the box round the face's boundary.
    pub size: f64,
    seeds: OnceCell<Vec<(Vec2, Vec3)>>,
}

/// Parameters, and how far the surface's point there is from the one sought.
#[derive(Debug, Clone, Copy)]
pub(super) struct Located {
    pub at: Vec2,
    pub miss: f64,
}

impl<'a> Chart<'a> {
    /// The chart of the face whose boundary has these points.
    pub fn new(surface: &'a Surface, points: &[Vec3]) -> Self {
        let (mut adjusted, mut flipped) = (Cow::Borrowed(surface), false);
        match *surface {
            Surface::Sphere { frame, radius } => {
                adjusted = Cow::Owned(Surface::Sphere { frame: clear_of_poles(frame, points), radius })
            }
            // Where the radius comes out negative, a torus has a second sheet: that of the opposite major radius.
            Surface::Torus { frame, major, minor } if major < minor => {
                let miss = |major: f64| {
                    points
                        .iter()
                        .map(|point| frame.unapply(point))
                        .map(|p| (Vec2::new(p.xy().norm() - major, p.z).norm() - minor).abs())
                        .sum::<f64>()
                };
                flipped = miss(-major) < miss(major) - 1e-6 * minor;
                adjusted = Cow::Owned(Surface::Torus { frame, major: if flipped { -major } else { major }, minor });
            }
            _ => {}
        }
        let size = size(&Aabb::around(points.iter().copied()));
        Self {
            domain: Domain::of(&adjusted, points, PINCH * size + 1e-7),
            surface: adjusted,
            flipped,
            size,
            seeds: OnceCell::new(),
        }
    }

    /// The poles that are at this point.
    pub fn poles_at(&self, point: Vec3) -> impl Iterator<Item = &Pole> {
        self.domain.poles.iter().filter(move |pole| (pole.point - point).norm() < PINCH * self.size + 1e-7)
    }

    /// Locates a point of a boundary, given the one before it and how long the step from there is.
    pub fn locate(&self, point: &Vec3, previous: Option<(Located, f64)>) -> Located {
        let round = |frame: &Rigid| {
            let local = frame.unapply(point);
            (libm::atan2(local.y, local.x), local.xy().norm(), local.z)
        };
        let tube = |frame: &Rigid, major: f64, minor: f64| {
            let (angle, radius, height) = round(frame);
            Located {
                at: Vec2::new(angle, libm::atan2(height, radius - major)),
                miss: (Vec2::new(radius - major, height).norm() - minor).abs(),
            }
        };
        match self.surface.as_ref() {
            Surface::Plane(frame) => Located { at: frame.unapply(point).xy(), miss: frame.unapply(point).z.abs() },
            Surface::Cone { frame, radius, slope } => {
                let (angle, distance, height) = round(frame);
                // Past the apex the radius is negative, so the angle is half a turn off.
                let (angle, distance) = if radius + slope * height < -distance / 2.0 {
                    (angle + std::f64::consts::PI, -distance)
                } else {
                    (angle, distance)
                };
                let along = (height + (distance - radius) * slope) / (1.0 + slope * slope);
                Located {
                    at: Vec2::new(angle, along),
                    miss: Vec2::new(radius + slope * along - distance, along - height).norm(),
                }
            }
            Surface::Sphere { frame, radius } => tube(frame, 0.0, *radius),
            Surface::Torus { frame, major, minor } => tube(frame, *major, *minor),
            _ => self.search(point, previous),
        }
    }

    fn search(&self, point: &Vec3, previous: Option<(Located, f64)>) -> Located {
        let enough = previous.map_or(0.0, |(before, step)| (2.0 * before.miss).max(0.02 * step)).max(1e-5 * self.size);
        let mut best = previous
            .map_or(Located { at: Vec2::zeros(), miss: f64::INFINITY }, |(before, _)| self.descend(point, before.at));
        if best.miss <= enough || !budget::spend(self.seeds().len(), 1) {
            return best;
        }
        let mut starts: Vec<(f64, Vec2)> =
            self.seeds().iter().map(|(at, seed)| ((seed - point).norm_squared(), *at)).collect();
        let tried = starts.len().min(12);
        starts.select_nth_unstable_by(tried - 1, |a, b| a.0.total_cmp(&b.0));
        starts[..tried].sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, start) in &starts[..tried] {
            let found = self.descend(point, *start);
            // The neighbour's answer stands unless another is clearly better, so that a boundary stays on one sheet.
            if found.miss < 0.7 * best.miss {
                best = found;
            }
            if best.miss <= enough {
                break;
            }
        }
        best
    }

    fn seeds(&self) -> &[(Vec2, Vec3)] {
        self.seeds.get_or_init(|| {
            // The middles of the cells: on a side there may be a pole, from which no search can start.
            let [us, vs] = [0, 1].map(|axis| {
                let samples = &self.domain.samples[axis];
                samples
                    .windows(2)
                    .step_by(samples.len().div_ceil(MAX_SEEDS))
                    .map(|cell| (cell[0] + cell[1]) / 2.0)
                    .collect::<Vec<_>>()
            });
            budget::spend(us.len() * vs.len(), EVALUATION_STEPS);
            us.iter()
                .flat_map(|&u| vs.iter().map(move |&v| Vec2::new(u, v)))
                .map(|at| (at, self.surface.evaluate(&at).0))
                .collect()
        })
    }

    /// Gauss–Newton steps towards a point, halved whenever one does not help.
    fn descend(&self, point: &Vec3, start: Vec2) -> Located {
        let (mut at, (mut here, mut slopes)) = (start, self.surface.evaluate(&start));
        let mut reach = 1.0;
        for _ in 0..40 {
            let offset = point - here;
            let mut step = step_towards(&slopes, &offset);
            // Against a side of the domain, slide along it.
            for axis in 0..2 {
                if self.clamped(at + step)[axis] == at[axis] && step[axis] != 0.0 {
                    step = Vec2::ith(
                        1 - axis,
                        offset.dot(&slopes[1 - axis]) / slopes[1 - axis].norm_squared().max(f64::MIN_POSITIVE),
                    );
                }
            }
            let next = self.clamped(at + step * reach);
            let travel = (slopes[0] * (next.x - at.x) + slopes[1] * (next.y - at.y)).norm();
            if travel.is_nan() || travel < 1e-8 * self.size {
                break;
            }
            let (there, next_slopes) = self.surface.evaluate(&next);
            if (point - there).norm_squared() < offset.norm_squared() {
                (at, here, slopes, reach) = (next, there, next_slopes, (2.0 * reach).min(1.0));
            } else {
                reach /= 2.0;
            }
        }
        Located { at, miss: (point - here).norm() }
    }

    fn clamped(&self, at: Vec2) -> Vec2 {
        let limit = |axis: usize| {
            if self.domain.periods[axis].is_some() { [f64::MIN, f64::MAX] } else { self.domain.range(axis) }
        };
        Vec2::from_fn(|axis, _| at[axis].max(limit(axis)[0]).min(limit(axis)[1]))
    }
}

/// The change of parameters that best covers `offset` in the tangent plane.
pub(super) fn step_towards([along_u, along_v]: &[Vec3; 2], offset: &Vec3) -> Vec2 {
    // A little damping keeps the step finite where the derivatives are parallel or vanish.
    let damped = |slope: &Vec3| slope.norm_squared() * (1.0 + 1e-9) + 1e-40;
    let (uu, uv, vv, u, v) =
        (damped(along_u), along_u.dot(along_v), damped(along_v), offset.dot(along_u), offset.dot(along_v));
    Vec2::new(u * vv - v * uv, v * uu - u * uv) / (uu * vv - uv * uv)
}

/// A sphere's frame, turned so that its poles are as far as can be from a boundary.
fn clear_of_poles(frame: Rigid, points: &[Vec3]) -> Rigid {
    let bearings: Vec<Vec3> = points.iter().filter_map(|point| frame.unapply(point).try_normalize(0.0)).collect();
    let axes =
        (0..13).map(|code| Vec3::new(f64::from(code % 3 - 1), f64::from(code / 3 % 3 - 1), f64::from(code / 9 - 1)));
    let closeness = |axis: &Vec3| bearings.iter().map(|bearing| bearing.dot(axis).abs()).fold(0.0, f64::max);
    let scored = axes.filter_map(|axis| axis.try_normalize(0.0)).map(|axis| (closeness(&axis), axis));
    let best = scored
        .reduce(|best, next| if next.0 < best.0 - 1e-6 { next } else { best })
        .map_or(Vec3::z(), |(_, axis)| axis);
    frame.after(&Rigid::frame(Vec3::zeros(), best, Vec3::x()))
}
