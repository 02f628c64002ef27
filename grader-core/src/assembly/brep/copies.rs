//! Recognises solids that are rigid copies of one another, record for record.
//!
//! A flattened export spells out each copy of a part in world coordinates, with its faces in the same order. Finding
//! them here means that a shape is meshed and analysed once. A copy that is missed costs time only: shapes are
//! compared again by their geometry when parts are matched.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHasher};

use super::{Brep, Curve, Knots, Surface};
use crate::budget;
use crate::geometry::{Rigid, Vec3};

/// Copies agree to this many millimetres. Exporters write 12 digits or more, and no check resolves under 0.001.
const SAME_LENGTH: f64 = 1e-5;

/// A direction counts as a point this far along it.
const DIRECTION_REACH: f64 = 10.0;

/// What a point or a direction costs in comparing two solids.
const LANDMARK_STEPS: u64 = 4;

/// All that defines a solid, split by what a rigid motion does to it.
#[derive(Default)]
pub(crate) struct Fingerprint {
    structure: u64,
    /// Its spread, rounded.
    bucket: i64,
    points: Vec<Vec3>,
    directions: Vec<Vec3>,
    numbers: Vec<f64>,
}

impl Fingerprint {
    pub fn of(brep: &Brep) -> Arc<Self> {
        let mut print = Self { points: brep.vertices.clone(), ..Self::default() };
        let mut hasher = FxHasher::default();
        (&brep.edges, &brep.coedges, &brep.loops, &brep.facets).hash(&mut hasher);
        brep.shells.iter().for_each(|shell| shell.faces.hash(&mut hasher));
        brep.faults.iter().for_each(|fault| fault.to_string().hash(&mut hasher));
        brep.curves.iter().for_each(|curve| print.add_curve(curve, &mut hasher));
        let mut first_users = FxHashMap::default();
        for (index, face) in brep.faces.iter().enumerate() {
            let first_user = match &face.surface {
                Surface::Spline(spline) => *first_users.entry(Arc::as_ptr(spline)).or_insert(index),
                _ => index,
            };
            (&face.loops, face.outward, first_user).hash(&mut hasher);
            if first_user == index {
                print.add_surface(&face.surface, &mut hasher);
            }
        }
        (print.points.len(), print.directions.len(), print.numbers.len()).hash(&mut hasher);
        Arc::new(Self {
            structure: hasher.finish(),
            bucket: (print.spread() / (100.0 * SAME_LENGTH)).round() as i64,
            ..print
        })
    }

    fn add_frame(&mut self, frame: &Rigid, numbers: &[f64]) {
        self.points.push(frame.translation);
        self.directions.extend([frame.axis(0), frame.axis(2)]);
        self.numbers.extend(numbers);
    }

    /// Where the angles of a circle or a turned surface start makes no difference.
    fn add_axis(&mut self, frame: &Rigid, numbers: &[f64]) {
        self.points.push(frame.translation);
        self.directions.push(frame.axis(0).cross(&frame.axis(1)));
        self.numbers.extend(numbers);
    }

    fn add_spline(&mut self, knots: &[Knots], points: &[nalgebra::Vector4<f64>]) {
        for knots in knots {
            let [low, high] = knots.range();
            self.numbers.extend(knots.values.iter().map(|knot| (knot - low) / (high - low) * DIRECTION_REACH));
        }
        self.points.extend(points.iter().map(|point| point.xyz() / point.w));
        self.numbers.extend(points.iter().map(|point| point.w / points[0].w));
    }

    fn add_curve(&mut self, curve: &Curve, hasher: &mut FxHasher) {
        std::mem::discriminant(curve).hash(hasher);
        match curve {
            Curve::Line { origin, direction } => {
                self.points.push(*origin);
                self.directions.push(*direction);
            }
            Curve::Ellipse { frame, a, b } if a == b => self.add_axis(frame, &[*a]),
            Curve::Ellipse { frame, a, b } | Curve::Hyperbola { frame, a, b } => self.add_frame(frame, &[*a, *b]),
            Curve::Spline(spline) => self.add_spline(std::slice::from_ref(&spline.knots), &spline.points),
            _ => self.points.extend(curve.samples(DIRECTION_REACH).into_iter().map(|t| curve.point(t))),
        }
    }

    fn add_surface(&mut self, surface: &Surface, hasher: &mut FxHasher) {
        std::mem::discriminant(surface).hash(hasher);
        match surface {
            Surface::Plane(frame) => self.directions.push(frame.axis(2)),
            Surface::Cone { frame, radius, slope } => self.add_axis(frame, &[*radius, slope * DIRECTION_REACH]),
            Surface::Sphere { frame, radius } => self.add_frame(frame, &[*radius]),
            Surface::Torus { frame, major, minor } => self.add_axis(frame, &[*major, *minor]),
            Surface::Spline(spline) => self.add_spline(&spline.knots, &spline.points),
            Surface::Extrusion { profile, direction } => {
                self.directions.push(*direction);
                self.add_curve(profile, hasher);
            }
            Surface::Revolution { profile, frame } => {
                self.add_axis(frame, &[]);
                self.add_curve(profile, hasher);
            }
            Surface::Offset { basis, distance } => {
                self.numbers.push(*distance);
                self.add_surface(basis, hasher);
            }
            Surface::Moved(basis, motion) => {
                self.add_frame(motion, &[]);
                self.add_surface(basis, hasher);
            }
        }
    }

    /// The points, then each direction as a point seen from the first.
    fn landmarks(&self) -> impl Iterator<Item = Vec3> {
        let origin = self.points.first().copied().unwrap_or_default();
        self.points
            .iter()
            .copied()
            .chain(self.directions.iter().map(move |direction| origin + direction * DIRECTION_REACH))
    }

    /// A length that no rigid motion changes, by which to file the solid.
    fn spread(&self) -> f64 {
        let squares: f64 = self.points.iter().map(|point| (point - self.points[0]).norm_squared()).sum();
        (squares / self.points.len().max(1) as f64).sqrt()
    }

    /// The motion that takes this solid onto the other, if they are copies.
    fn motion_to(&self, other: &Self) -> Option<Rigid> {
        let counts = |print: &Self| (print.points.len(), print.directions.len(), print.numbers.len());
        let same_numbers = self.numbers.iter().zip(&other.numbers).all(|(a, b)| (a - b).abs() < SAME_LENGTH);
        let is_affordable = budget::spend(1 + self.points.len() + self.directions.len(), LANDMARK_STEPS);
        (is_affordable && counts(self) == counts(other) && same_numbers).then_some(())?;
        let pairs: Vec<(Vec3, Vec3)> = self.landmarks().zip(other.landmarks()).collect();
        let fits = |motion: &Rigid| pairs.iter().all(|(from, to)| (motion.apply(from) - to).amax() < SAME_LENGTH);
        Some(Rigid::IDENTITY).filter(fits).or_else(|| Some(Rigid::fit(&pairs).snapped()).filter(fits))
    }
}

/// The fingerprints of distinct solids.
#[derive(Default, Clone)]
pub(crate) struct Register {
    prints: Vec<Arc<Fingerprint>>,
    /// By structure and rounded spread.
    buckets: FxHashMap<(u64, i64), Vec<usize>>,
}

impl Register {
    /// The index of a solid's original, and the motion from that original to it.
    pub fn find(&self, print: &Fingerprint) -> Option<(usize, Rigid)> {
        let buckets =
            (print.bucket - 1..=print.bucket + 1).filter_map(|bucket| self.buckets.get(&(print.structure, bucket)));
        buckets
            .flatten()
            .take_while(|_| budget::is_left())
            .find_map(|&known| Some((known, self.prints[known].motion_to(print)?)))
    }
}

/// Distinct solids.
#[derive(Default)]
pub(crate) struct Catalogue {
    pub register: Register,
    /// The solids of the register's last entries: all of them, unless it was taken over from elsewhere.
    pub solids: Vec<Brep>,
}

impl Catalogue {
    /// Files a solid unless it is a copy, and returns what [`Register::find`] then does.
    pub fn add(&mut self, brep: Brep, print: Arc<Fingerprint>) -> (usize, Rigid) {
        self.register.find(&print).unwrap_or_else(|| {
            let index = self.register.prints.len();
            self.register.buckets.entry((print.structure, print.bucket)).or_default().push(index);
            self.register.prints.push(print);
            self.solids.push(brep);
            (index, Rigid::IDENTITY)
        })
    }

    /// Files every solid of a whole catalogue, and returns what [`add`](Self::add) does for each.
    pub fn absorb(&mut self, other: Self) -> Vec<(usize, Rigid)> {
        other.solids.into_iter().zip(other.register.prints).map(|(brep, print)| self.add(brep, print)).collect()
    }
}
