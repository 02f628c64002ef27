//! Lays one solid on another that is not quite the same shape.
//!
//! Starts come from the two solids' flat faces and principal axes. Each is improved by iterative closest points, with steps
//! from point to plane (Chen and Medioni, 1992) and Geman-McClure weights whose scale is halved as they settle, so that
//! what the solids have in common ends up coinciding and what differs pulls on nothing.

use std::collections::BTreeMap;

use nalgebra::{Matrix6, Vector6};

use crate::assembly::model::Shape;
use crate::geometry::{Body, Mat3, Rigid, Vec3, spread};

/// How many points of the surface improve a start, and every how many of those rank the starts.
const SAMPLES: usize = 240;
const RANKING_STEP: usize = 5;
/// How many starts are improved.
const FINALISTS: usize = 4;
/// The first scale of the weights, as a share of the diagonal.
const COARSEST: f64 = 0.04;
/// The scale is halved once a step moves no point by this share of it, or after so many steps.
const SETTLED: f64 = 0.1;
const MAX_STEPS_PER_SCALE: usize = 6;
/// With this much of the surface coinciding, no other start is tried.
const GOOD_ENOUGH: f64 = 0.9;

/// One way to lay a solid on another.
#[derive(Debug, Clone, Copy)]
pub(super) struct Fit {
    /// From the wanted shape's frame to the submitted one's.
    pub motion: Rigid,
    /// The share of the wanted surface that lies on the other.
    pub coincidence: f64,
}

impl Fit {
    /// Whether it is better by more than sampling could explain.
    pub fn beats(&self, other: &Self) -> bool {
        let [own, theirs] = [self, other].map(|fit| 1.0 - fit.coincidence);
        self.coincidence >= 0.6 && own < 0.5 * theirs && theirs - own >= 0.03
    }
}

/// The start as it is, then improved, then the best others. Surfaces within `tolerance` coincide.
pub(super) fn fits(wanted: &Shape, own: &Shape, start: Rigid, tolerance: f64) -> Vec<Fit> {
    let points = surface_points(wanted.body(), SAMPLES);
    let diagonal = wanted.size.norm().max(own.size.norm());
    let fit = |motion: Rigid| {
        let coinciding = points.iter().filter(|point| own.body().is_near(&motion.apply(point), tolerance)).count();
        Fit { motion, coincidence: coinciding as f64 / points.len().max(1) as f64 }
    };
    let stepped = |motion: &Rigid, scale: f64| {
        let contacts = points.iter().filter_map(|point| Contact::new(own.body(), motion.apply(point), 3.0 * scale));
        let weighted = contacts.map(|contact| {
            let spread = 1.0 + (contact.foot - contact.point).norm_squared() / (scale * scale);
            (contact, 1.0 / (spread * spread))
        });
        point_to_plane(weighted, own.mass.centroid, diagonal / 4.0, 0.01).after(motion)
    };
    let improved = |mut motion: Rigid| {
        let scales = std::iter::successors(Some(COARSEST * diagonal), |scale| Some(scale / 2.0));
        for scale in scales.take_while(|scale| *scale > tolerance / 4.0).take(12) {
            for _ in 0..MAX_STEPS_PER_SCALE {
                let before = motion;
                motion = stepped(&before, scale);
                if points.iter().all(|point| (motion.apply(point) - before.apply(point)).norm() < SETTLED * scale) {
                    break;
                }
            }
        }
        fit(motion)
    };
    let mut fits = vec![fit(start)];
    if fits[0].coincidence < 0.97 {
        fits.push(improved(start));
    }
    if fits.iter().all(|fit| fit.coincidence < GOOD_ENOUGH) {
        let reach = COARSEST * diagonal / 2.0;
        let remoteness = |motion: &Rigid| -> f64 {
            let moved = points.iter().step_by(RANKING_STEP).map(|point| motion.apply(point));
            moved.map(|at| own.body().nearest_to(&at, reach).map_or(reach, |(_, foot)| (foot - at).norm())).sum()
        };
        let mut ranked: Vec<_> = starts(wanted, own, tolerance).map(|motion| (remoteness(&motion), motion)).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut finalists: Vec<Rigid> = Vec::new();
        for (_, motion) in ranked {
            if finalists.len() < FINALISTS && finalists.iter().all(|it| it.rotation.dot(&motion.rotation) < 2.9) {
                finalists.push(motion);
            }
        }
        fits.extend(finalists.into_iter().map(improved));
    }
    fits
}

/// The quarter turns that lay flat faces on flat faces, and principal axes on principal axes.
fn starts(wanted: &Shape, own: &Shape, tolerance: f64) -> impl Iterator<Item = Rigid> {
    let principal = |shape: &Shape| Rigid { rotation: shape.mass.principal_axes().1, translation: shape.mass.centroid };
    let (from, to) = (principal(wanted).inverse(), principal(own));
    let [theirs, own] = [wanted, own].map(|shape| flats(shape.body(), tolerance));
    quarter_turns().flat_map(move |rotation| {
        let translation = Vec3::from_fn(|axis, _| slide(&theirs, &rotation, &own, axis, tolerance));
        [Rigid { rotation, translation }, to.after(&Rigid { rotation, ..Rigid::IDENTITY }).after(&from)]
    })
}

/// All of a surface that lies in one plane square to an axis, and faces one way.
struct Flat {
    normal: Vec3,
    /// From the origin, along the normal.
    offset: f64,
    area: f64,
}

/// The largest flats of a body.
fn flats(body: &Body, tolerance: f64) -> Vec<Flat> {
    const LARGEST: usize = 48;
    let mut found = BTreeMap::new();
    for triangle in body.mesh().iter() {
        let normal = triangle.scaled_normal().try_normalize(0.0).filter(|normal| normal.amax() > 1.0 - 1e-6);
        let Some(normal) = normal.map(|normal| normal.map(f64::round)) else { continue };
        let offset = normal.dot(&triangle.0[0]);
        let key = (normal.iamax(), normal.sum() > 0.0, (offset / tolerance).round() as i64);
        found.entry(key).or_insert(Flat { normal, offset, area: 0.0 }).area += triangle.area();
    }
    let mut flats: Vec<Flat> = found.into_values().collect();
    flats.sort_by(|a, b| b.area.total_cmp(&a.area));
    flats.truncate(LARGEST);
    flats
}

/// The move along an axis that lays most of some turned flats on others, by a vote. With none, box lies on box.
fn slide(turned: &[Flat], rotation: &Mat3, others: &[Flat], axis: usize, tolerance: f64) -> f64 {
    let mut votes = Vec::new();
    for (flat, normal) in turned.iter().map(|flat| (flat, rotation * flat.normal)).filter(|it| it.1[axis] != 0.0) {
        let alike = others.iter().filter(|other| other.normal == normal);
        votes.extend(alike.map(|other| ((other.offset - flat.offset) * normal[axis], flat.area.min(other.area))));
    }
    let support = |shift: f64| votes.iter().filter(|it| (it.0 - shift).abs() <= tolerance).map(|it| it.1).sum::<f64>();
    votes.iter().map(|vote| (support(vote.0), vote.0)).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |best| best.1)
}

/// The 24 turns that map axes to axes.
pub(crate) fn quarter_turns() -> impl Iterator<Item = Mat3> {
    let signed = || (0..6).map(|index| Vec3::ith(index % 3, if index < 3 { 1.0 } else { -1.0 }));
    let with = move |x: Vec3| signed().filter(move |y| x.dot(y) == 0.0).map(move |y| [x, y, x.cross(&y)]);
    signed().flat_map(with).map(|columns| Mat3::from_columns(&columns))
}

/// Points that each stand for an equal share of a surface.
pub(crate) fn surface_points(body: &Body, count: usize) -> Vec<Vec3> {
    let area = body.mesh().iter().map(|triangle| triangle.area()).sum();
    spread(body.mesh().iter().map(|triangle| ((), triangle)), area, count).into_iter().map(|(_, at)| at).collect()
}

/// A point and the nearest one of a surface.
pub(super) struct Contact {
    point: Vec3,
    foot: Vec3,
    normal: Vec3,
}

impl Contact {
    pub fn new(body: &Body, point: Vec3, reach: f64) -> Option<Self> {
        let (triangle, foot) = body.nearest_to(&point, reach)?;
        let normal = body.mesh().triangle(triangle).scaled_normal().try_normalize(0.0).unwrap_or_default();
        Some(Self { point, foot, normal })
    }
}

/// The small motion that best brings weighted points onto their planes. They lie about `radius` from `centre`.
///
/// `damping` holds still what the points leave free, such as the spin of a cylinder.
pub(super) fn point_to_plane(
    contacts: impl Iterator<Item = (Contact, f64)>,
    centre: Vec3,
    radius: f64,
    damping: f64,
) -> Rigid {
    let (mut system, mut target) = (Matrix6::identity() * damping, Vector6::zeros());
    for (Contact { point, foot, normal }, weight) in contacts {
        let lever = (point - centre).cross(&normal) / radius;
        let row = Vector6::new(lever.x, lever.y, lever.z, normal.x, normal.y, normal.z);
        system += row * row.transpose() * weight;
        target += row * (foot - point).dot(&normal) * weight;
    }
    let step = system.cholesky().map(|system| system.solve(&target)).unwrap_or_default();
    let (spin, slide): (Vec3, Vec3) = (step.fixed_rows::<3>(0) / radius, step.fixed_rows::<3>(3).into());
    let turn = Rigid::turn(&spin.try_normalize(0.0).unwrap_or(Vec3::z()), spin.norm());
    Rigid::shift(centre + slide).after(&turn).after(&Rigid::shift(-centre))
}
