//! The turns that leave a shape as it was, and how far a part is turned once those are allowed for.

use super::congruence::Form;
use crate::geometry::{Mat3, Rigid, Vec3, perpendicular};

/// Turns closer than about half a degree are the same one: this is 1 + 2 cos of that.
const SAME_TURN_TRACE: f64 = 3.0 - 1e-4;

/// The most turns that are kept: enough for a gear of 360 teeth that can also be turned over.
const MAX_TURNS: usize = 720;

/// The symmetries of a shape, in its own frame.
#[derive(Debug, Clone)]
pub(crate) struct Symmetry {
    /// Separate turns. The first is none at all.
    pub turns: Vec<Mat3>,
    pub freedom: Freedom,
}

/// The turns that are symmetries by any angle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Freedom {
    None,
    About(Vec3),
    All,
}

/// A turn, by its unit axis and its angle.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Turn {
    pub axis: Vec3,
    pub degrees: f64,
}

impl Turn {
    pub fn of(rotation: &Mat3) -> Self {
        Symmetry::none().least_turn(rotation, &Vec3::z())
    }
}

impl Symmetry {
    pub fn none() -> Self {
        Self { turns: vec![Mat3::identity()], freedom: Freedom::None }
    }

    pub(super) fn of(form: &Form) -> Self {
        let spins = |axis: &Vec3| odd_turns(axis).iter().all(|turn| form.is_kept_by(turn));
        let mut symmetry = Self::none();
        if let Some(axis) = form.turning_axes().into_iter().find(spins) {
            let across = perpendicular(&axis);
            symmetry.freedom = if spins(&across) { Freedom::All } else { Freedom::About(axis) };
            symmetry
                .turns
                .extend(Some(Rigid::turn(&across, std::f64::consts::PI).rotation).filter(|flip| form.is_kept_by(flip)));
            return symmetry;
        }
        // Where the principal axes are unique their turns are exact, and need no settling.
        let exact = form.turning_axes().is_empty();
        for turn in form.turns_towards(form) {
            if symmetry.turns.len() < MAX_TURNS && !symmetry.has(&turn) {
                let kept = if exact {
                    form.is_kept_by(&turn).then_some(turn)
                } else {
                    form.settle(form, &turn).map(|motion| motion.rotation)
                };
                kept.into_iter().for_each(|turn| symmetry.allow(turn));
            }
        }
        symmetry
    }

    /// Turns that, if they are all symmetries, show that every one of these is.
    pub(super) fn examples(&self) -> impl Iterator<Item = Mat3> {
        let axes = match self.freedom {
            Freedom::None => Vec::new(),
            Freedom::About(axis) => vec![axis],
            Freedom::All => vec![Vec3::x(), Vec3::z()],
        };
        axes.into_iter().flat_map(|axis| odd_turns(&axis)).chain(self.turns[1..].iter().copied())
    }

    fn has(&self, turn: &Mat3) -> bool {
        self.turns.iter().any(|known| known.dot(turn) > SAME_TURN_TRACE)
    }

    /// Adds a turn, alone and combined with each one known.
    pub fn allow(&mut self, turn: Mat3) {
        for index in 0..self.turns.len() {
            let product = turn * self.turns[index];
            if !self.has(&product) {
                self.turns.push(product);
            }
        }
    }

    /// Lets it spin about an axis. Of the separate turns, only one that takes the axis end for end still adds anything.
    pub fn spin_about(&mut self, axis: Vec3, is_reversible: bool) {
        let is_reversible = is_reversible || self.turns.iter().any(|turn| (turn * axis).dot(&axis) < -0.999);
        let flip = is_reversible.then(|| Rigid::turn(&perpendicular(&axis), std::f64::consts::PI).rotation);
        *self = Self { turns: [Mat3::identity()].into_iter().chain(flip).collect(), freedom: Freedom::About(axis) };
    }

    /// Adds the half turns about the shape's own axes.
    pub fn allow_flips(&mut self) {
        [Vec3::z(), Vec3::x()].iter().for_each(|axis| self.allow(Rigid::turn(axis, std::f64::consts::PI).rotation));
    }

    /// The point that stands for `point` under every symmetry about `centroid`.
    pub(super) fn fixed_point(&self, point: Vec3, centroid: Vec3) -> Vec3 {
        let offset = self.turns.iter().map(|turn| turn * (point - centroid)).sum::<Vec3>() / self.turns.len() as f64;
        centroid
            + match self.freedom {
                Freedom::None => offset,
                Freedom::About(axis) => axis * axis.dot(&offset),
                Freedom::All => Vec3::zeros(),
            }
    }

    /// The cosine of the angle by which `rotation` differs from one symmetry.
    fn cosine(&self, rotation: &Mat3, turn: &Mat3) -> f64 {
        match self.freedom {
            Freedom::None => (rotation.dot(turn) - 1.0) / 2.0,
            Freedom::About(axis) => (rotation * axis).dot(&(turn * axis)),
            Freedom::All => 1.0,
        }
    }

    /// The cosine of the least angle by which `rotation` turns the shape.
    pub fn closeness(&self, rotation: &Mat3) -> f64 {
        self.turns.iter().map(|turn| self.cosine(rotation, turn)).fold(-1.0, f64::max)
    }

    /// The least turn that does to the shape what `rotation` does. Of equal ones, the nearest to `preferred`.
    pub fn least_turn(&self, rotation: &Mat3, preferred: &Vec3) -> Turn {
        let closest = self.closeness(rotation);
        let axis_after = |turn: &Mat3| match self.freedom {
            Freedom::About(axis) => {
                (turn * axis).cross(&(rotation * axis)).try_normalize(1e-6).unwrap_or_else(|| perpendicular(&axis))
            }
            _ => axis_of(&(rotation * turn.transpose())),
        };
        let options = self.turns.iter().map(|turn| (self.cosine(rotation, turn), turn));
        let least = options.filter(|it| it.0 > closest - 1e-7).map(|(cosine, turn)| (cosine, axis_after(turn)));
        let (cosine, axis) = least
            .reduce(
                |best, next| if next.1.dot(preferred).abs() > best.1.dot(preferred).abs() + 1e-3 { next } else { best },
            )
            .unwrap_or((closest, *preferred));
        Turn { axis, degrees: libm::acos(cosine.clamp(-1.0, 1.0)).to_degrees() }
    }
}

/// Two turns about an axis, at both of which no feature repeats.
fn odd_turns(axis: &Vec3) -> [Mat3; 2] {
    [0.9, 2.3].map(|radians| Rigid::turn(axis, radians).rotation)
}

/// The unit axis of a rotation, which is also sound at a half turn.
fn axis_of(rotation: &Mat3) -> Vec3 {
    let skew = Vec3::new(rotation.m32 - rotation.m23, rotation.m13 - rotation.m31, rotation.m21 - rotation.m12);
    let outer = rotation + rotation.transpose() + Mat3::identity() * (1.0 - rotation.trace());
    let column = outer.column(outer.diagonal().imax()).into_owned();
    let axis = if rotation.trace() > 1.0 { skew } else { column }.try_normalize(1e-12).unwrap_or(Vec3::z());
    if axis.dot(&skew) < -1e-6 { -axis } else { axis }
}
