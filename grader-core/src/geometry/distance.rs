//! The least distance between two surfaces, by descending both trees at once in the first one's frame.
//!
//! Surfaces that cross are at distance 0. One that lies wholly inside the other is not: see [`Body::contains`].

use super::bvh::Node;
use super::{Aabb, Body, Mat3, Placed, Rigid, Vec3};
use crate::budget;

/// A node or triangle pair has to promise this much of an improvement, relative to the distance so far.
/// Parallel faces offer thousands of pairs at the very same distance.
const WORTHWHILE: f64 = 1.0 - 1e-9;

/// What it costs to bound the distance between two pairs of boxes, and to compare two triangles.
const NODE_STEPS: u64 = 6;
const TRIANGLE_STEPS: u64 = 12;

/// Where two surfaces come closest.
#[derive(Debug, Clone, Copy)]
pub struct Nearest {
    /// How close.
    pub distance: f64,
    /// The point on each, in the scene's frame.
    pub points: [Vec3; 2],
}

/// Where two surfaces come closest, if that is under `limit`. The search ends at any pair within `enough`.
pub fn nearest(a: Placed, b: Placed, enough: f64, limit: f64) -> Option<Nearest> {
    let b_to_a = a.placement.inverse().after(&b.placement);
    let mut search = Search { a: a.body, b: b.body, b_to_a, spread: b_to_a.rotation.abs(), enough, limit, best: None };
    let roots = (a.body.tree().nodes.first()?, b.body.tree().nodes.first()?);
    search.descend(roots, search.lower_bound(&roots.0.bounds, &roots.1.bounds));
    search
        .best
        .map(|(p, q)| Nearest { distance: (p - q).norm(), points: [p, q].map(|point| a.placement.apply(&point)) })
}

/// Whether two surfaces come closer than `limit`.
pub fn within(a: Placed, b: Placed, limit: f64) -> bool {
    nearest(a, b, limit, limit).is_some()
}

struct Search<'a> {
    a: &'a Body,
    b: &'a Body,
    b_to_a: Rigid,
    /// Takes the half sides of a box of one body to those of its box in the other's frame.
    spread: Mat3,
    enough: f64,
    /// Only pairs nearer than this still matter.
    limit: f64,
    best: Option<(Vec3, Vec3)>,
}

impl Search<'_> {
    /// The square of a distance that two boxes cannot be under: the greater of their gaps in either's frame.
    #[inline]
    fn lower_bound(&self, a: &Aabb, b: &Aabb) -> f64 {
        let (half_a, half_b) = (a.extents() / 2.0, b.extents() / 2.0);
        let offset = self.b_to_a.apply(&b.centre()) - a.centre();
        let outside = |gaps: Vec3| gaps.map(|gap| if gap > 0.0 { gap } else { 0.0 }).norm_squared();
        let in_a = outside(offset.abs() - half_a - self.spread * half_b);
        in_a.max(outside(self.b_to_a.rotation.tr_mul(&offset).abs() - half_b - self.spread.tr_mul(&half_a)))
    }

    fn descend(&mut self, (a, b): (&Node, &Node), lower_bound: f64) {
        if lower_bound >= self.limit * self.limit || !budget::spend(1, NODE_STEPS) {
            return;
        }
        if a.count > 0 && b.count > 0 {
            return self.compare_leaves(a, b);
        }
        // Splitting a long, thin box seldom shortens it, so the sum of the two shorter sides decides.
        let girth = |node: &Node| node.bounds.extents().sum() - node.bounds.extents().max();
        let pairs = if b.count > 0 || a.count == 0 && girth(a) >= girth(b) {
            [0, 1].map(|child| (&self.a.tree().nodes[a.first as usize + child], b))
        } else {
            [0, 1].map(|child| (a, &self.b.tree().nodes[b.first as usize + child]))
        };
        let bounds = pairs.map(|(a, b)| self.lower_bound(&a.bounds, &b.bounds));
        let first = usize::from(bounds[1] < bounds[0]);
        self.descend(pairs[first], bounds[first]);
        self.descend(pairs[1 - first], bounds[1 - first]);
    }

    fn compare_leaves(&mut self, a: &Node, b: &Node) {
        for theirs in self.b.tree().leaf_items(b) {
            let theirs = self.b.mesh().triangle(theirs).moved(&self.b_to_a);
            let their_bounds = theirs.bounds();
            if their_bounds.gap_squared(&a.bounds) >= self.limit * self.limit {
                continue;
            }
            for own in self.a.tree().leaf_items(a) {
                let own = self.a.mesh().triangle(own);
                if own.bounds().gap_squared(&their_bounds) < self.limit * self.limit
                    && budget::spend(1, TRIANGLE_STEPS)
                    && let Some((p, q)) = own.nearest_pair(&theirs, self.limit)
                {
                    let distance = (p - q).norm();
                    self.best = Some((p, q));
                    self.limit = if distance <= self.enough { 0.0 } else { distance * WORTHWHILE };
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Mesh;
    use super::*;

    #[test]
    fn a_turned_cube_is_nearest_at_its_edge() {
        let cube = Body::new(Mesh::cuboid(&Aabb { min: Vec3::repeat(-1.0), max: Vec3::repeat(1.0) }));
        let turned = |x| Placed {
            body: &cube,
            placement: Rigid::shift(Vec3::new(x, 0.3, 0.5)).after(&Rigid::turn(&Vec3::z(), 45f64.to_radians())),
        };
        let still = Placed { body: &cube, placement: Rigid::IDENTITY };
        let found = nearest(still, turned(5.0), 0.0, f64::INFINITY).unwrap();
        assert!((found.distance - (4.0 - 2f64.sqrt())).abs() < 1e-12);
        assert!(!within(still, turned(5.0), 2.5));
        assert_eq!(nearest(still, turned(2.0), 0.0, 1.0).unwrap().distance, 0.0);
    }
}
