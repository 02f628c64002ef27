//! A submitted part with its reference part, and how far it is from its place.

use std::sync::Arc;

use super::kind::Kind;
use super::revision::Revision;
use super::stock::Variant;
use super::symmetry::{Freedom, Symmetry, Turn};
use crate::assembly::limits::{Limits, ROUNDING};
use crate::geometry::{Mat3, Rigid, Vec3};

/// How many of a part's symmetries may set the spin of a round neighbour.
const SPIN_CHOICES: usize = 24;

/// A submitted part and its reference part.
#[derive(Debug, Clone)]
pub(crate) struct Pair {
    pub submitted: usize,
    pub reference: usize,
    pub likeness: Likeness,
    pub kind: Arc<Kind>,
    /// The kind's axes and centre where the submission has them.
    pub pose: Rigid,
    /// The same in the reference, in that file's own frame.
    pub place: Rigid,
    /// A displacement up to this may be no more than the difference between two meshes.
    pub noise: f64,
}

/// How the shape of a submitted part compares with the wanted one.
#[derive(Debug, Clone)]
pub(crate) enum Likeness {
    Same,
    Stock(Variant),
    Changed(Arc<Revision>),
}

/// From where a part should be to where it is, in the submission's frame: a turn about its centre, and an offset.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Displacement {
    /// Where its centre should be.
    pub from: Vec3,
    pub offset: Vec3,
    pub turn: Turn,
    /// The turn moves no point of it farther than this.
    pub swing: f64,
}

impl Displacement {
    /// No point of the part has moved farther than this.
    pub fn travel(&self) -> f64 {
        self.offset.norm() + self.swing
    }

    pub fn is_misplaced(&self, limits: &Limits) -> bool {
        self.offset.norm() > limits.position_mm + ROUNDING
    }

    pub fn motion(&self) -> Rigid {
        let turn = Rigid::turn(&self.turn.axis, self.turn.degrees.to_radians());
        Rigid::shift(self.from + self.offset).after(&turn).after(&Rigid::shift(-self.from))
    }
}

/// Two parts seen from the larger, whatever has happened to both.
pub(crate) struct Joint {
    /// From the reference's frame to the submission's, such that the larger is in its place.
    pub frame: Rigid,
    /// Which of the two is the smaller.
    pub smaller: usize,
    /// Of the smaller, in that frame.
    pub slip: Displacement,
}

/// The chord that a turn by an angle of this cosine spans on a unit circle.
fn chord(cosine: f64) -> f64 {
    (2.0 * (1.0 - cosine.min(1.0))).sqrt()
}

impl Pair {
    /// Least over the turns that do not count, given the motion from the reference's frame to the submission's.
    pub fn displacement(&self, frame: &Rigid) -> Displacement {
        self.displacement_over(&self.kind.symmetry, frame)
    }

    /// The same, counting every turn that shows. Undoing it leaves a nut's flats as the reference has them.
    pub fn full_displacement(&self, frame: &Rigid) -> Displacement {
        self.displacement_over(&self.kind.congruent, frame)
    }

    fn displacement_over(&self, symmetry: &Symmetry, frame: &Rigid) -> Displacement {
        let place = frame.after(&self.place);
        let length = Vec3::ith(self.kind.shape.size.imax(), 1.0);
        let turn = symmetry.least_turn(&(place.rotation.transpose() * self.pose.rotation), &length);
        Displacement {
            from: place.translation,
            offset: self.pose.translation - place.translation,
            turn: Turn { axis: place.rotation * turn.axis, ..turn },
            swing: self.kind.radius() * chord(libm::cos(turn.degrees.to_radians())),
        }
    }

    /// The travel of its displacement from a place, which is given in the submission's frame.
    pub fn travel_from(&self, place: &Rigid) -> f64 {
        let cosine = self.kind.symmetry.closeness(&(place.rotation.transpose() * self.pose.rotation));
        (self.pose.translation - place.translation).norm() + self.kind.radius() * chord(cosine)
    }

    /// Whether a displacement of it turns it too far, or carries any of its surface out of place by turning.
    pub fn is_misrotated(&self, off: &Displacement, limits: &Limits) -> bool {
        let reach = limits.position_mm + ROUNDING;
        off.turn.degrees > limits.angle_deg + ROUNDING || off.swing > reach && self.sweep(&off.turn) > reach
    }

    /// The farthest that a turn carries a point of its surface.
    pub fn sweep(&self, turn: &Turn) -> f64 {
        let (axis, vertices) = (self.pose.rotation.tr_mul(&turn.axis), &self.kind.shape.body().mesh().vertices);
        let lever = vertices.iter().map(|vertex| axis.cross(&(vertex - self.kind.centre)).norm()).fold(0.0, f64::max);
        lever * chord(libm::cos(turn.degrees.to_radians()))
    }

    /// The frame with this rotation in which its centre is in its place.
    pub fn frame_with(&self, rotation: Mat3) -> Rigid {
        Rigid { rotation, translation: self.pose.translation - rotation * self.place.translation }
    }

    /// The rotations of the frames in which it faces the right way, one for each separate symmetry.
    pub fn frame_rotations(&self) -> impl Iterator<Item = Mat3> {
        self.kind.symmetry.turns.iter().map(|turn| self.pose.rotation * (self.place.rotation * turn).transpose())
    }

    /// Of the frames in which it is in its place, the one that leaves another part nearest to its own.
    pub fn frame_with_regard_to(&self, other: &Self) -> Rigid {
        let centres =
            (other.place.translation - self.place.translation, other.pose.translation - self.pose.translation);
        let rotations: Vec<Mat3> = match self.kind.symmetry.freedom {
            Freedom::None => self.frame_rotations().collect(),
            Freedom::All => vec![Rigid::fit(&[Default::default(), centres]).rotation],
            Freedom::About(axis) => {
                let axis = self.pose.rotation * axis;
                let telling = match other.kind.symmetry.freedom {
                    Freedom::About(own) => vec![own],
                    Freedom::None | Freedom::All => vec![Vec3::x(), Vec3::y(), Vec3::z()],
                };
                let facing = |turn: &Mat3| -> Vec<_> {
                    telling.iter().map(|it| (other.place.rotation * turn * it, other.pose.rotation * it)).collect()
                };
                let facings = other.kind.symmetry.turns.iter().take(SPIN_CHOICES).map(facing);
                let guides: Vec<_> = facings.chain([vec![centres]]).collect();
                self.frame_rotations().flat_map(|base| guides.iter().map(move |it| spun(base, &axis, it))).collect()
            }
        };
        let mut best = (f64::INFINITY, Rigid::IDENTITY);
        for frame in rotations.into_iter().map(|rotation| self.frame_with(rotation)) {
            let place = frame.after(&other.place);
            if (place.translation - other.pose.translation).norm() < best.0 {
                best = std::cmp::min_by(best, (other.travel_from(&place), frame), |a, b| a.0.total_cmp(&b.0));
            }
        }
        best.1
    }
}

/// A rotation followed by the spin about an axis that best takes each pair's first vector to its second.
fn spun(base: Mat3, axis: &Vec3, pairs: &[(Vec3, Vec3)]) -> Mat3 {
    let (mut sine, mut cosine) = (0.0, 0.0);
    for (from, to) in pairs.iter().map(|(from, to)| (base * from, to)) {
        sine += axis.dot(&from.cross(to));
        cosine += from.dot(to) - axis.dot(&from) * axis.dot(to);
    }
    Rigid::turn(axis, libm::atan2(sine, cosine)).rotation * base
}

impl Joint {
    pub fn between(pairs: [&Pair; 2]) -> Self {
        let rank = |pair: &Pair| (pair.kind.symmetry.freedom != Freedom::All, pair.kind.radius(), pair.reference);
        let smaller = usize::from(rank(pairs[1]) < rank(pairs[0]));
        let frame = pairs[1 - smaller].frame_with_regard_to(pairs[smaller]);
        Self { frame, smaller, slip: pairs[smaller].displacement(&frame) }
    }

    /// The slip, as a motion in the reference's frame.
    pub fn slip_in_reference(&self) -> Rigid {
        self.frame.inverse().after(&self.slip.motion()).after(&self.frame)
    }
}
