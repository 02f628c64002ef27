//! `clear`: two parts do not sink into or pass through one another.

use serde::Deserialize;

use super::kind::{Kind, Outcome, Question, finding, strs};
use crate::geometry::{Aabb, Ray, Vec3, within};
use crate::object::model::{Model, in_place, winding};
use crate::object::task::contact::near_pieces;
use crate::object::task::shape::Shape;
use crate::object::wording::brief;

/// The share of the thinner part's thickness by which the two may overlap. Modellers seat things by sinking them.
const SEATING: f64 = 0.1;
/// Up to this many times the seating, an overlap reads as a contact. From the second, it reads as a fault.
const GRAZE: f64 = 2.0;
const SUNK: f64 = 3.0;
/// A rod is this many times as long as it is wide.
const ROD: f64 = 5.0;
/// The edges of one piece that are followed through another.
const MAX_EDGES: usize = 1500;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clear {
    clear: [String; 2],
}

impl Kind for Clear {
    fn subjects(&self) -> Vec<&str> {
        strs(&self.clear)
    }

    fn judge(&self, question: &Question) -> Outcome {
        let (model, other, [a, b]) = (question.model, &question.parts[1].whole, question.names());
        question.each(|item| {
            let seating = (2.0 * model.contact()).max(SEATING * item.extents()[2].min(other.extents()[2]));
            let limit = GRAZE * seating;
            let meet = |&(a, b): &(usize, usize)| {
                let shut_in = |inner: usize, outer| winding(model.body(outer), &model.mesh(inner).vertices[0]) == 1.0;
                within(in_place(model.body(a)), in_place(model.body(b)), model.coplanar())
                    || shut_in(a, b)
                    || shut_in(b, a)
            };
            let pairs = near_pieces(item, other, 0.0).filter(meet).flat_map(|(a, b)| [(a, b, other), (b, a, item)]);
            let depths = pairs.flat_map(|(a, b, wall)| {
                skewering(a, b, wall, limit).into_iter().chain([intrusion(model, a, b, seating)])
            });
            let deepest = depths.max_by(|a, b| a.0.total_cmp(&b.0));
            let Some((depth, at)) = deepest.filter(|(depth, _)| *depth > limit) else {
                return Outcome::right(format!("{a} is clear of {b}"));
            };
            let found = finding(format!("{a} and {b} run {} into one another (limit {})", brief(depth), brief(limit)));
            let found =
                found.about(Vec::new(), model.place(at)).measuring(model.rounded(depth), model.rounded(limit), "units");
            if depth > SUNK * seating { Outcome::fault(found) } else { Outcome::doubt(found) }
        })
    }
}

/// How far the piece `rod` stands out on both sides of the piece `outer` of a `wall`, and where. Nothing is deep inside
/// a thin wall, of whatever shape. The wall has to go on for `margin` all round, or the rod only clips its rim.
fn skewering(rod: usize, outer: usize, wall: &Shape, margin: f64) -> Option<(f64, Vec3)> {
    let model = wall.model;
    let rod = Shape::new(model, vec![rod]);
    let ([length, width, thickness], [along, across, normal]) = (rod.extents(), rod.axes());
    if length < ROD * width {
        return None;
    }
    let start = rod.centre + along * (rod.span(&along)[0] - rod.centre.dot(&along));
    let piercing = |piece: usize, offset: Vec3| {
        let (ray, mut first) = (Ray::new(start + offset, along), None);
        ray.cross(model.body(piece), |it| first = Some(first.map_or(it.distance, |known| it.distance.min(known))));
        first.filter(|&distance| distance < length)
    };
    let [wide, deep] = [across * (width / 2.0 + margin), normal * (thickness / 2.0 + margin)];
    // The rod's very middle may slip through a crack between two slats.
    let aside = (across * width + normal * thickness) / 4.0;
    let distance = piercing(outer, aside)?;
    let goes_on = |offset: Vec3| wall.pieces.iter().any(|&piece| piercing(piece, offset + aside).is_some());
    let ends_outside = [start, start + along * length].iter().all(|end| winding(model.body(outer), end) < 0.5);
    (ends_outside && [wide, -wide, deep, -deep].into_iter().all(goes_on))
        .then(|| (distance.min(length - distance), start + along * distance))
}

/// How far the piece `inner` goes into the piece `outer`, or through it if that is a sheet, and where.
fn intrusion(model: &Model, inner: usize, outer: usize, limit: f64) -> (f64, Vec3) {
    let (body, [own, theirs]) = (model.body(outer), [inner, outer].map(|piece| Shape::new(model, vec![piece])));
    let near = |points: &[Vec3]| !Aabb::around(points.iter().copied()).intersection(&body.bounds()).is_empty();
    let edges: Vec<_> =
        model.mesh(inner).iter().flat_map(|it| it.edges()).filter(|&(from, to)| near(&[from, to])).collect();
    let (mut points, mut piercings): (Vec<Vec3>, Vec<Vec3>) =
        (own.samples().iter().map(|it| it.point).collect(), Vec::new());
    for &(from, to) in edges.iter().step_by(edges.len() / MAX_EDGES + 1) {
        let (ray, mut stops) = (Ray::new(from, to - from), vec![0.0, 1.0]);
        ray.cross(body, |crossing| stops.extend((crossing.distance < 1.0).then_some(crossing.distance)));
        piercings.extend(stops[2..].iter().map(|&stop| ray.at(stop)));
        stops.sort_by(f64::total_cmp);
        points.extend(stops.windows(2).map(|pair| ray.at((pair[0] + pair[1]) / 2.0)).chain([from]));
    }
    let mut deepest = (0.0, own.centre);
    for point in points.into_iter().filter(|&point| near(&[point])) {
        if body.nearest_to(&point, deepest.0).is_none() && winding(body, &point) > 0.5 {
            deepest = body.nearest_to(&point, f64::INFINITY).map_or(deepest, |(_, it)| ((it - point).norm(), point));
        }
    }

    // Nothing is deep inside a sheet. What counts is how far the other piece stands out on both sides of it.
    let ([_, width, thickness], [long, wide, normal]) = (theirs.extents(), theirs.axes());
    let well_inside = |point: &&Vec3| {
        let room = |axis: &Vec3| {
            theirs.span(axis).map(|end| (point.dot(axis) - end).abs()).into_iter().fold(f64::MAX, f64::min)
        };
        room(&long).min(room(&wide)) > limit
    };
    let is_ring = body.nearest_to(&theirs.centre, thickness + model.coplanar()).is_none();
    if thickness <= 2.0 * limit
        && width > 4.0 * limit
        && !is_ring
        && let Some(at) = piercings.iter().take(64).find(well_inside)
    {
        let ([low, high], middle) = (own.span(&normal), theirs.centre.dot(&normal));
        let through = (high - middle).min(middle - low);
        deepest = if through > deepest.0 { (through, *at) } else { deepest };
    }
    deepest
}
