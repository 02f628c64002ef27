//! Geometry in plan. A plan point's `x` and `y` are Pascal's x and z.

use std::cell::Cell;

use crate::budget;
use crate::geometry::{Aabb, Bvh, Mat3, Rigid, Vec2, Vec3, crosses_ray};

/// How far the pieces of an arc may stray from it, in metres: a tenth of the least depth that any check reports.
const ARC_ERROR: f64 = 0.001;
const MAX_ARC_PIECES: f64 = 256.0;

/// The sine of the widest angle, 10°, at which one wall runs along another and does not cross it.
///
/// Pieces of two cuts of one tight arc differ by a few degrees, and walls seldom meet at under 15°.
const PARALLEL_SINE: f64 = 0.174;

/// Segments that part at more than this sine, 0.6°, branch.
const SAME_LINE_SINE: f64 = 0.01;

pub fn flat(point: &Vec3) -> Vec2 {
    Vec2::new(point.x, point.z)
}

pub fn raised(point: &Vec2, height: f64) -> Vec3 {
    Vec3::new(point.x, height, point.y)
}

/// A plan point after a turn about the vertical and a shift.
pub fn moved_point(motion: &Rigid, point: &Vec2) -> Vec2 {
    flat(&motion.apply(&raised(point, 0.0)))
}

/// Bounds that hold all that is within `reach` of a plan point, at any height.
pub fn plumb(point: &Vec2, reach: f64) -> Aabb {
    Aabb::around([f64::MIN, f64::MAX].map(|height| raised(point, height))).grown(reach)
}

/// The +Z of a frame whose +X is `direction`.
pub fn across(direction: &Vec2) -> Vec2 {
    Vec2::new(-direction.y, direction.x)
}

/// The upright frame at `origin` whose +X is the unit vector `direction`.
pub fn frame(origin: Vec3, direction: &Vec2) -> Rigid {
    let axes = [raised(direction, 0.0), Vec3::y(), raised(&across(direction), 0.0)];
    Rigid { rotation: Mat3::from_columns(&axes), translation: origin }
}

/// The length that two intervals share, which is negative if they are apart.
pub fn shared(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[1].min(b[1]) - a[0].max(b[0])
}

/// Sorts intervals and joins those at most `gap` apart.
pub fn unite(intervals: &mut Vec<[f64; 2]>, gap: f64) {
    intervals.sort_by(|a, b| a[0].total_cmp(&b[0]));
    intervals.dedup_by(|next, kept| {
        let joined = next[0] - kept[1] <= gap;
        if joined {
            kept[1] = kept[1].max(next[1]);
        }
        joined
    });
}

pub fn total_length(intervals: &[[f64; 2]]) -> f64 {
    intervals.iter().fold(0.0, |sum, [from, to]| sum + to - from)
}

pub fn edges(ring: &[Vec2]) -> impl Iterator<Item = Segment> {
    let ring = if budget::spend(ring.len(), 1) { ring } else { &[] };
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| Segment { from, to })
}

/// Whether a point is inside a polygon, by the even–odd rule.
pub fn encloses(ring: &[Vec2], point: &Vec2) -> bool {
    edges(ring).filter(|side| crosses_ray(&side.from, &side.to, point)).count() % 2 == 1
}

/// Visits the entries of a tree whose boxes may meet `bounds`.
pub fn visit_near(tree: &Bvh, bounds: &Aabb, visit: impl FnMut(usize)) {
    tree.search(|other| !other.intersection(bounds).is_empty(), visit);
}

/// Those entries, in order.
pub fn all_near(tree: &Bvh, bounds: &Aabb) -> std::vec::IntoIter<usize> {
    let mut found = Vec::new();
    visit_near(tree, bounds, |entry| found.push(entry));
    found.sort_unstable();
    found.into_iter()
}

/// Those of them whose own boxes do meet `bounds`.
pub fn all_meeting(tree: &Bvh, boxes: &[Aabb], bounds: &Aabb) -> std::vec::IntoIter<usize> {
    let meeting = all_near(tree, bounds).filter(|&entry| !boxes[entry].intersection(bounds).is_empty());
    meeting.collect::<Vec<_>>().into_iter()
}

/// The first answer that `test` gives for an entry near `bounds`. It stops there, so a heap costs no more than one.
pub fn find_near<T>(tree: &Bvh, bounds: &Aabb, mut test: impl FnMut(usize) -> Option<T>) -> Option<T> {
    let (done, mut found) = (Cell::new(false), None);
    tree.search(
        |other| !done.get() && !other.intersection(bounds).is_empty(),
        |entry| {
            found = found.take().or_else(|| test(entry));
            done.set(found.is_some());
        },
    );
    found
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Segment {
    pub from: Vec2,
    pub to: Vec2,
}

impl Segment {
    pub fn length(&self) -> f64 {
        (self.to - self.from).norm()
    }

    pub fn middle(&self) -> Vec2 {
        (self.from + self.to) / 2.0
    }

    pub fn direction(&self) -> Vec2 {
        (self.to - self.from).try_normalize(0.0).unwrap_or(Vec2::x())
    }

    /// The point `distance` along it.
    pub fn at(&self, distance: f64) -> Vec2 {
        self.from + self.direction() * distance
    }

    /// How far a point is along it and across it.
    pub fn local(&self, point: &Vec2) -> Vec2 {
        let (direction, offset) = (self.direction(), point - self.from);
        Vec2::new(direction.dot(&offset), direction.perp(&offset))
    }

    pub fn nearest(&self, point: &Vec2) -> Vec2 {
        let run = self.to - self.from;
        let share = if run == Vec2::zeros() { 0.0 } else { (point - self.from).dot(&run) / run.norm_squared() };
        self.from + run * share.clamp(0.0, 1.0)
    }

    pub fn distance(&self, point: &Vec2) -> f64 {
        (self.nearest(point) - point).norm()
    }

    pub fn bounds(&self, height: f64) -> Aabb {
        Aabb::around([raised(&self.from, height), raised(&self.to, height)])
    }

    pub fn moved(&self, motion: &Rigid) -> Self {
        let [from, to] = [self.from, self.to].map(|end| moved_point(motion, &end));
        Self { from, to }
    }

    /// The upright box of which it is the centreline.
    pub fn block(&self, thickness: f64, heights: [f64; 2]) -> Block {
        Block {
            centre: self.middle(),
            axis: self.direction(),
            half: Vec2::new(self.length(), thickness) / 2.0,
            heights,
        }
    }

    pub fn is_parallel(&self, other: &Self) -> bool {
        self.direction().perp(&other.direction()).abs() <= PARALLEL_SINE
    }

    /// Where the two meet if both are drawn on for ever.
    pub fn meeting(&self, other: &Self) -> Option<Vec2> {
        let sine = self.direction().perp(&other.direction());
        (sine.abs() > 1e-9).then(|| self.at((other.from - self.from).perp(&other.direction()) / sine))
    }

    /// The stretch of this segment beside which `other` runs, at most `band` away, as distances from its start.
    pub fn stretch(&self, other: &Self, band: f64) -> Option<[f64; 2]> {
        let (start, end) = (self.local(&other.from), self.local(&other.to));
        let run = end - start;
        if run.y.abs() > PARALLEL_SINE * run.norm() || start.y.min(end.y) > band || start.y.max(end.y) < -band {
            return None;
        }
        let [a, b] = [start, end].map(|point| match point.y - point.y.clamp(-band, band) {
            0.0 => point.x,
            excess => point.x - excess * run.x / run.y,
        });
        let stretch = [a.min(b).max(0.0), a.max(b).min(self.length())];
        (stretch[0] < stretch[1]).then_some(stretch)
    }

    /// The same, if the two also lie in one line and do not branch.
    pub fn common_stretch(&self, other: &Self, band: f64) -> Option<[f64; 2]> {
        self.stretch(other, band).filter(|_| self.direction().perp(&other.direction()).abs() <= SAME_LINE_SINE)
    }

    /// The centreline of a wall with this chord and Pascal's `curveOffset`: the arc's middle is that far behind it.
    pub fn bowed(&self, offset: f64) -> Vec<Self> {
        let half = self.length() / 2.0;
        let offset = offset.clamp(-half, half);
        if offset.abs() <= (0.01 * half).clamp(0.005, 0.03) {
            return vec![*self];
        }
        let radius = (half * half + offset * offset) / (2.0 * offset);
        let sweep = 2.0 * libm::atan(offset / half);
        let count = (sweep.abs() * (radius.abs() / (2.0 * ARC_ERROR)).sqrt()).ceil().clamp(2.0, MAX_ARC_PIECES);
        let (along, normal) = (self.direction(), across(&self.direction()));
        let point = |step: usize| {
            let (sin, cos) = libm::sincos(sweep * (2.0 * step as f64 / count - 1.0));
            self.middle() + along * radius * sin + normal * (radius * (1.0 - cos) - offset)
        };
        let points: Vec<_> = [self.from].into_iter().chain((1..count as usize).map(point)).chain([self.to]).collect();
        points.windows(2).map(|ends| Self { from: ends[0], to: ends[1] }).collect()
    }
}

/// An upright box, turned any way in plan.
#[derive(Debug, Clone, Copy)]
pub struct Block {
    pub centre: Vec2,
    /// The unit vector along its first side.
    pub axis: Vec2,
    pub half: Vec2,
    pub heights: [f64; 2],
}

impl Block {
    /// How far it reaches from its centre along a unit vector.
    pub fn reach(&self, direction: &Vec2) -> f64 {
        self.half.x * self.axis.dot(direction).abs() + self.half.y * self.axis.perp(direction).abs()
    }

    pub fn bounds(&self) -> Aabb {
        let reach = Vec2::new(self.reach(&Vec2::x()), self.reach(&Vec2::y()));
        let [bottom, top] = self.heights;
        Aabb { min: raised(&(self.centre - reach), bottom), max: raised(&(self.centre + reach), top) }
    }

    pub fn corners(&self) -> [Vec2; 4] {
        let (along, across) = (self.axis * self.half.x, across(&self.axis) * self.half.y);
        [along + across, across - along, -along - across, along - across].map(|offset| self.centre + offset)
    }

    /// The distance in plan from a point to it, which is 0 inside.
    pub fn distance(&self, point: &Vec2) -> f64 {
        let offset = point - self.centre;
        (Vec2::new(self.axis.dot(&offset), self.axis.perp(&offset)).abs() - self.half).map(|gap| gap.max(0.0)).norm()
    }

    /// The same, less `margin` on each side in plan. It shrinks no further than to its centre.
    pub fn inset(self, margin: Vec2) -> Self {
        Self { half: (self.half - margin).sup(&Vec2::zeros()), ..self }
    }

    /// Whether a segment passes through it in plan.
    pub fn is_crossed_by(&self, segment: &Segment) -> bool {
        self.depth(&segment.block(0.0, self.heights), -1e-9).is_some()
    }

    /// The shortest move in plan that would part the two, if they are more than `least` deep in plan and in height.
    /// It is the separating-axis test (Gottschalk, Lin and Manocha, 1996).
    pub fn depth(&self, other: &Self, least: f64) -> Option<f64> {
        let axes = [self.axis, across(&self.axis), other.axis, across(&other.axis)];
        let depths =
            axes.map(|axis| self.reach(&axis) + other.reach(&axis) - axis.dot(&(other.centre - self.centre)).abs());
        let depth = depths.into_iter().fold(f64::INFINITY, f64::min);
        (depth > least && shared(self.heights, other.heights) > least).then_some(depth)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn segment(from: [f64; 2], to: [f64; 2]) -> Segment {
        Segment { from: from.into(), to: to.into() }
    }

    #[test]
    fn an_offset_of_half_the_chord_gives_a_semicircle_behind_it() {
        let pieces = segment([0.0, 0.0], [4.0, 0.0]).bowed(7.0);
        let length: f64 = pieces.iter().map(Segment::length).sum();
        assert!((length - std::f64::consts::TAU).abs() < 0.002);
        assert!(pieces.iter().all(|piece| ((piece.to - Vec2::new(2.0, 0.0)).norm() - 2.0).abs() < 1e-9));
        assert!(pieces.iter().all(|piece| piece.middle().y < 0.0));
    }

    #[test]
    fn a_wall_covers_only_the_stretch_where_it_stays_in_the_band() {
        let wall = segment([0.0, 0.0], [10.0, 0.0]);
        assert_eq!(wall.stretch(&segment([8.0, 0.5], [0.0, 0.0]), 0.25), Some([0.0, 4.0]));
        assert_eq!(wall.stretch(&segment([5.0, -1.0], [5.1, 1.0]), 0.25), None);
    }
}
