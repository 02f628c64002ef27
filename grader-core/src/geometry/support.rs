//! Which parts hold one another, and how far a loose group is from the rest.

use crate::geometry::{Aabb, Bvh, Nearest, Placed, UnionFind, near_pairs, nearest};

/// Groups the parts that `holds` links, asking only about boxes within `gap` that are not linked already.
pub(crate) fn linked_groups(boxes: &[Aabb], gap: f64, mut holds: impl FnMut(usize, usize) -> bool) -> UnionFind {
    let (mut groups, mut separate) = (UnionFind::new(boxes.len()), boxes.len());
    for (a, b) in near_pairs(boxes, gap) {
        if !groups.connected(a, b) && holds(a, b) {
            groups.union(a, b);
            separate -= 1;
            if separate == 1 {
                break;
            }
        }
    }
    groups
}

/// The parts that are held, ready to say how far loose ones are from them.
pub(crate) struct Supports<'a> {
    parts: &'a [Placed<'a>],
    held: &'a [usize],
    tree: Bvh,
}

/// The shortest way from a loose group to a part that is held.
pub(crate) struct Shortfall {
    pub loose: usize,
    pub held: usize,
    /// The loose part's point comes first.
    pub nearest: Nearest,
}

impl<'a> Supports<'a> {
    pub fn new(parts: &'a [Placed<'a>], held: &'a [usize]) -> Self {
        Self { parts, held, tree: Bvh::new(&held.iter().map(|&part| parts[part].bounds()).collect::<Vec<_>>()) }
    }

    /// Where a group comes closest to any held part. `None` when there is none.
    pub fn shortfall(&self, group: &[usize]) -> Option<Shortfall> {
        let mut best: Option<Shortfall> = None;
        let limit = |best: &Option<Shortfall>| best.as_ref().map_or(f64::INFINITY, |best| best.nearest.distance);
        for &loose in group {
            let own = self.parts[loose].bounds();
            self.tree.least(
                limit(&best),
                |bounds| bounds.gap(&own),
                |item| {
                    let held = self.held[item];
                    let Some(found) = nearest(self.parts[loose], self.parts[held], 0.0, limit(&best)) else {
                        return f64::INFINITY;
                    };
                    best = Some(Shortfall { loose, held, nearest: found });
                    found.distance
                },
            );
        }
        best
    }
}
