//! Where two shapes meet.

use super::shape::Shape;
use crate::check::Outcome;
use crate::geometry::{Nearest, Rigid, Vec3, nearest};
use crate::object::model::{Spot, in_place};
use crate::object::wording::{brief, finding};

/// A thing that rests, hangs or leans may be this many contact tolerances from its support: 0.5% of the object's size,
/// or about two pixels of a picture.
pub const REACH: f64 = 2.0;
/// The pairs of triangles compared for one pair of shapes. Past that, samples alone find the contacts.
const MAX_PAIRS: usize = 20_000_000;

/// A place where a shape meets its support.
#[derive(Debug, Clone, Copy)]
pub struct Contact {
    pub point: Vec3,
    /// The piece of the support.
    pub support: usize,
    /// The cosine of the angle between the way that the support pushes and straight up.
    pub lift: f64,
}

/// The pairs of pieces, one of each, whose boxes are within `gap`.
pub fn near_pieces<'a>(a: &'a Shape, b: &'a Shape, gap: f64) -> impl Iterator<Item = (usize, usize)> {
    let boxes = &a.model.boxes;
    let near = a.pieces.iter().filter(move |&&own| boxes[own].gap(&b.bounds) <= gap);
    near.flat_map(move |&own| {
        b.pieces.iter().filter(move |&&it| boxes[own].gap(&boxes[it]) <= gap).map(move |&it| (own, it))
    })
}

pub fn touch(a: &Shape, b: &Shape) -> bool {
    let model = a.model;
    near_pieces(a, b, model.contact()).any(|(a, b)| model.linked(model.body(a), model.body(b)))
}

/// Where `a`, moved by `shift`, comes closest to `b`, if that is under `limit`.
pub fn closest(a: &Shape, b: &Shape, shift: Vec3, mut limit: f64) -> Option<Nearest> {
    let (model, mut best) = (a.model, None);
    for (own, theirs) in near_pieces(a, b, limit + shift.norm()) {
        if model.boxes[own].gap(&model.boxes[theirs]) < limit + shift.norm() {
            let moved = crate::geometry::Placed { body: model.body(own), placement: Rigid::shift(shift) };
            best = nearest(moved, in_place(model.body(theirs)), 0.0, limit).or(best);
            limit = best.map_or(limit, |best| best.distance);
        }
    }
    best
}

/// The failure of two shapes that are further apart than `limit`.
pub fn apart(a: &Shape, b: &Shape, names: &[String; 2], limit: f64) -> Outcome {
    let (model, [own, theirs]) = (a.model, names);
    let gap = closest(a, b, Vec3::zeros(), f64::INFINITY);
    let (distance, at) = gap.map_or((0.0, a.centre), |gap| (gap.distance, gap.points[0]));
    let fault = finding(format!("{own} is {} away from {theirs}", brief(distance))).about(Vec::new(), model.place(at));
    Outcome::fault(fault.measuring(model.rounded(distance), model.rounded(limit), "units"))
}

/// The places where `a` is within `reach` of the support `b`.
pub fn contacts(a: &Shape, b: &Shape, reach: f64) -> Vec<Contact> {
    let (model, mut contacts) = (a.model, Vec::new());
    let mut add = |own: Spot, theirs: Spot| {
        let rise = |spot: &Spot, sign: f64| {
            let rise = model.normal(spot).y;
            if model.material(spot).double_sided { rise.abs() } else { sign * rise }
        };
        let offset = own.point - theirs.point;
        // A rim may have no top face, and a corner no underside, so either surface may show the way.
        let lift = rise(&theirs, 1.0).max(rise(&own, -1.0));
        let beside = offset.norm() > model.coplanar() && offset.y.abs() < 0.2 * offset.norm();
        contacts.push(Contact { point: theirs.point, support: theirs.piece, lift: if beside { 0.0 } else { lift } });
    };
    let samples = a.samples();
    let pairs: Vec<_> = near_pieces(a, b, reach).collect();
    for &(own, theirs) in &pairs {
        let mut left = (MAX_PAIRS / pairs.len()).clamp(1, MAX_PAIRS / 20);
        model.body(own).tree().pairs(model.body(theirs).tree(), reach, |first, second| {
            let triangles = (model.mesh(own).triangle(first), model.mesh(theirs).triangle(second));
            if let Some((p, q)) = triangles.0.nearest_pair(&triangles.1, reach) {
                add(Spot { piece: own, triangle: first, point: p }, Spot { piece: theirs, triangle: second, point: q });
            }
            left -= 1;
            left > 0
        });
        // Two large faces give one nearest pair, however much of them is in contact.
        for spot in samples.iter().filter(|spot| spot.piece == own) {
            if let Some((triangle, point)) = model.body(theirs).nearest_to(&spot.point, reach) {
                add(*spot, Spot { piece: theirs, triangle, point });
            }
        }
    }
    contacts
}

pub fn mean(points: impl Iterator<Item = Vec3>) -> Vec3 {
    let (sum, count) = points.fold((Vec3::zeros(), 0.0), |(sum, count), point| (sum + point, count + 1.0));
    sum / f64::max(count, 1.0)
}
