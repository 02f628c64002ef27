//! `curved`: a part's centreline turns, or its items wind round another part.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use plumbline_report::number::grouped;
use serde::Deserialize;

use super::kind::{Kind, Outcome, Question, fault, in_range, ordered, require};
use crate::geometry::{Aabb, UnionFind, Vec3, near_pairs, perpendicular};
use crate::object::task::contact::mean;
use crate::object::task::shape::{Shape, degrees_between};

const SAMPLES: usize = 2500;
const MAX_BANDS: usize = 32;
/// A piece with less than this share of the largest one's area is a tuft, if the rest has this share of the length.
const TUFT: f64 = 0.15;
const TRUNK: f64 = 0.7;
/// The least turn each way that makes an S.
const BEND_DEGREES: f64 = 15.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Curved {
    curved: String,
    /// How far it turns in all.
    degrees: [f64; 2],
    /// 2 if it has to turn one way and then the other.
    bends: Option<u8>,
    /// The part round whose axis its items turn.
    winds: Option<String>,
}

impl Kind for Curved {
    fn subjects(&self) -> Vec<&str> {
        [&self.curved].into_iter().chain(&self.winds).map(String::as_str).collect()
    }

    fn validate(&self) -> Result<(), String> {
        require(self.bends.is_none_or(|bends| (1..=2).contains(&bends)), "`bends` is 1 or 2")
            .and(ordered(Some(self.degrees)))
    }

    fn judge(&self, question: &Question) -> Outcome {
        let [name] = question.names();
        if let Some(core) = question.parts.get(1) {
            let turn =
                question.parts[0].groupings().iter().map(|items| winding(items, &core.whole)).fold(0.0, f64::max);
            let statement = format!("{name} winds {}° round {}", grouped(turn, 0), question.names::<2>()[1]);
            return question.placed(&question.parts[0].whole, in_range(statement, turn, self.degrees, "deg"));
        }
        question.each(|item| {
            let item = &without_tufts(item);
            let line = centreline(item);
            let turns = line.windows(3).map(|it| (it[1] - it[0], it[2] - it[1]));
            let turns: Vec<_> =
                turns.map(|(a, b)| (degrees_between(&a, &b), a.cross(&b).dot(&item.axes()[2]) > 0.0)).collect();
            let [left, right] =
                [true, false].map(|side| turns.iter().filter(|it| it.1 == side).map(|it| it.0).sum::<f64>());
            if self.bends == Some(2) && left.min(right) < BEND_DEGREES {
                return fault(format!("{name} does not bend one way and then the other"));
            }
            in_range(format!("{name} turns through {}°", grouped(left + right, 0)), left + right, self.degrees, "deg")
        })
    }
}

/// How far some items turn round a shape's axis, taken in their order along it.
fn winding(items: &[Shape], core: &Shape) -> f64 {
    let axis = core.axes()[0];
    let (first, second) = (perpendicular(&axis), axis.cross(&perpendicular(&axis)));
    let mut offsets: Vec<Vec3> = items.iter().map(|item| item.centre - core.centre).collect();
    offsets.sort_by(|a, b| a.dot(&axis).total_cmp(&b.dot(&axis)));
    let angles: Vec<f64> = offsets.iter().map(|it| libm::atan2(it.dot(&second), it.dot(&first)).to_degrees()).collect();
    angles.windows(2).map(|pair| (pair[1] - pair[0] + 540.0) % 360.0 - 180.0).sum::<f64>().abs()
}

/// A shape less its small pieces, if the others span most of it. A centreline would wander out along each tuft.
fn without_tufts<'a>(shape: &Shape<'a>) -> Shape<'a> {
    let area = |piece: usize| shape.model.pieces[piece].area;
    let largest = shape.pieces.iter().map(|&piece| area(piece)).fold(0.0, f64::max);
    let trunk =
        Shape::new(shape.model, shape.pieces.iter().copied().filter(|&it| area(it) >= TUFT * largest).collect());
    if trunk.extents()[0] >= TRUNK * shape.extents()[0] { trunk } else { shape.clone() }
}

/// The middles of bands of equal surface distance from one end, less the wobbles that are small beside its girth.
///
/// Distances run through a cloud of samples, so that a part may be built of many pieces.
fn centreline(shape: &Shape) -> Vec<Vec3> {
    let points: Vec<Vec3> = shape.spots(SAMPLES).iter().map(|spot| spot.point).collect();
    let reach =
        (2.5 * (shape.area / SAMPLES as f64).sqrt()).max(shape.extents()[0] / 100.0).max(1.5 * shape.model.contact());
    let reach = reach.min(shape.extents()[0] / 12.0);
    let boxes: Vec<Aabb> = points.iter().map(|&point| Aabb::around([point])).collect();
    let mut neighbours = vec![Vec::new(); points.len()];
    for (a, b) in near_pairs(&boxes, reach) {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let Some(seed) = (0..points.len()).max_by_key(|&point| neighbours[point].len()) else { return Vec::new() };
    let (_, start) = distances(&points, &neighbours, seed);
    let (routes, end) = distances(&points, &neighbours, start);
    let length = routes[end].0;
    let bands = ((length / (1.5 * reach)) as usize).clamp(1, MAX_BANDS);
    let band = |point: usize| (routes[point].0 / length * bands as f64) as usize;

    // Where the shape forks or closes into a ring, only the branch on the way to the far end counts.
    let mut branches = UnionFind::new(points.len());
    for (a, near) in neighbours.iter().enumerate() {
        near.iter().filter(|&&b| band(a) == band(b)).for_each(|&b| branches.union(a, b));
    }
    let mut path: Vec<usize> =
        std::iter::successors(Some(routes[end].1), |&it| (it != start).then(|| routes[it].1)).collect();
    path.dedup_by_key(|point| band(*point));
    let leaders: Vec<usize> = (0..points.len()).map(|point| branches.find(point)).collect();
    let middle =
        |on: &usize| mean(points.iter().zip(&leaders).filter(|(_, it)| **it == leaders[*on]).map(|(point, _)| *point));
    let middles: Vec<Vec3> = path.iter().map(middle).collect();

    // The bands start at a point on the rim, so within a girth or so of each end they lie askew.
    let radius = (shape.area / (std::f64::consts::TAU * length)).min(shape.extents()[1] / 2.0);
    let skipped = ((1.5 * radius / length * bands as f64 + 0.5) as usize).min(middles.len() / 4);
    simplified(&middles[skipped..middles.len() - skipped], (0.3 * radius).max(length / 150.0))
}

/// Each point's distance from `start` and the point before it, and the farthest point (Dijkstra, 1959).
fn distances(points: &[Vec3], neighbours: &[Vec<usize>], start: usize) -> (Vec<(f64, usize)>, usize) {
    let (mut routes, mut farthest) = (vec![(f64::INFINITY, start); points.len()], start);
    routes[start].0 = 0.0;
    // The bits of numbers that are not negative sort as the numbers do.
    let mut pending = BinaryHeap::from([Reverse((0u64, start))]);
    while let Some(Reverse((bits, point))) = pending.pop() {
        if bits == routes[point].0.to_bits() {
            farthest = point;
            for &next in &neighbours[point] {
                let distance = routes[point].0 + (points[next] - points[point]).norm();
                if distance < routes[next].0 {
                    routes[next] = (distance, point);
                    pending.push(Reverse((distance.to_bits(), next)));
                }
            }
        }
    }
    (routes, farthest)
}

/// A line with the points left out that lie within `tolerance` of what remains (Douglas and Peucker, 1973).
fn simplified(line: &[Vec3], tolerance: f64) -> Vec<Vec3> {
    let [first, inner @ .., last] = line else { return line.to_vec() };
    let along = (last - first).try_normalize(0.0).unwrap_or_default();
    let stray = |point: &Vec3| (point - first - along * (point - first).dot(&along)).norm();
    match inner.iter().map(stray).zip(1..).max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((distance, at)) if distance > tolerance => {
            [&simplified(&line[..=at], tolerance)[..], &simplified(&line[at..], tolerance)[1..]].concat()
        }
        _ => vec![*first, *last],
    }
}
