//! `grounded` and `no-floating-parts`.

use plumbline_report::number::counted;

use crate::check::Outcome;
use crate::geometry::support::{Supports, linked_groups};
use crate::geometry::{Aabb, Placed, Vec3, near_pairs};
use crate::object::model::{Model, in_place};
use crate::object::wording::{MAX_FINDINGS, brief, finding, percent};

/// How far the lowest point may be from y = 0, as a share of the diagonal.
const GROUND_TOLERANCE: f64 = 0.005;
/// Within the mesh budget, only merged geometry can have more pairs of pieces near one another.
const MAX_PAIRS: usize = 4_000_000;

pub fn grounded(model: &Model) -> Outcome {
    let (height, limit) = (model.rounded(model.ground), model.rounded(GROUND_TOLERANCE * model.size));
    if height.abs() <= limit {
        return Outcome::right(format!("the lowest point is at y = {}", brief(height)));
    }
    let piece = model.boxes.iter().position(|bounds| bounds.min.y == model.ground).unwrap_or(0);
    let lowest = model.mesh(piece).vertices.iter().find(|point| point.y == model.ground).copied().unwrap_or_default();
    let message = format!(
        "the lowest point, on {}, is at y = {} (limit ±{})",
        model.describe(piece),
        brief(height),
        brief(limit)
    );
    let fault = finding(message).about(vec![model.part_ref(piece)], model.place(lowest));
    Outcome::fault(fault.measuring(height, limit, "units"))
}

/// Whether there are too many pairs of pieces near one another to ask about them all.
pub fn is_crowded(model: &Model) -> bool {
    let count = model.boxes.len();
    count.saturating_mul(count) / 2 > MAX_PAIRS && near_pairs(&model.boxes, model.contact()).nth(MAX_PAIRS).is_some()
}

pub fn floating(model: &Model) -> Outcome {
    let count = model.pieces.len();
    let bodies: Vec<Placed> = (0..count).map(|piece| model.body(piece)).chain(&model.lines).map(in_place).collect();
    let boxes: Vec<Aabb> = bodies.iter().map(|placed| placed.body.bounds()).collect();
    let faint = |index: usize| index < count && model.faint[index];
    let linked = |a: usize, b: usize| model.linked(bodies[a].body, bodies[b].body);

    let groups = linked_groups(&boxes, model.contact(), |a, b| faint(a) == faint(b) && linked(a, b)).into_sets();
    let stands = |group: &Vec<usize>| group.iter().any(|&index| model.on_ground(&boxes[index]));
    let (held, mut loose): (Vec<_>, Vec<_>) = groups.into_iter().partition(stands);
    let held: Vec<usize> = held.concat().into_iter().filter(|&index| !faint(index)).collect();
    // A faint piece may be held, though it holds nothing. A line alone is no part.
    let leans = |&a: &usize| held.iter().any(|&b| boxes[a].gap(&boxes[b]) <= model.contact() && linked(a, b));
    loose.iter_mut().for_each(|group| group.retain(|&index| index < count));
    loose.retain(|group| group.first().is_some_and(|&first| !faint(first) || !group.iter().any(leans)));
    if loose.is_empty() {
        return Outcome::right(format!("{} linked to the ground", counted(count, "piece")));
    }

    let held: Vec<usize> = held.into_iter().filter(|&index| index < count).collect();
    let supports = Supports::new(&bodies, &held);
    let fault = |group: &Vec<usize>| {
        let lowest = group.iter().map(|&piece| boxes[piece]).min_by(|a, b| a.min.y.total_cmp(&b.min.y));
        let underside = lowest.map_or(Vec3::zeros(), |it| Vec3::new(it.centre().x, it.min.y, it.centre().z));
        let height = underside.y - model.ground;
        let (piece, gap, at, support) = match supports.shortfall(group).filter(|it| it.nearest.distance < height) {
            Some(it) => (it.loose, it.nearest.distance, it.nearest.points[0], model.describe(it.held)),
            None => (group[0], height, underside, "the ground".to_owned()),
        };
        let others = if group.len() > 1 {
            format!(", with {} on it,", counted(group.len() - 1, "more piece"))
        } else {
            String::new()
        };
        let (subject, share) = (model.describe(piece), percent(gap / model.size));
        finding(format!("{subject}{others} floats {} from {support} ({share} of the object's size)", brief(gap)))
            .about(group.iter().map(|&piece| model.part_ref(piece)).collect(), model.place(at))
            .measuring(model.rounded(gap), model.rounded(model.contact()), "units")
    };
    let pieces = counted(loose.iter().map(Vec::len).sum(), "piece");
    let summary = format!("{pieces} in {} held by nothing", counted(loose.len(), "cluster"));
    Outcome::measured(summary, loose.iter().take(MAX_FINDINGS + 1).map(fault).collect())
}
