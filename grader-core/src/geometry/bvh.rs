//! A bounding-volume hierarchy over any list of boxes: a mesh's triangles, or a scene's parts.

use super::{Aabb, Vec3};
use crate::budget;

const LEAF_SIZE: usize = 4;

/// What it costs to look at an item, beside a box's one step.
pub(super) const ITEM_STEPS: usize = 3;

/// A binary tree of boxes. It holds indices into the list that it was built from.
///
/// Searches count against the grade's budget, and find nothing once that is spent.
#[derive(Debug, Clone)]
pub struct Bvh {
    pub(super) nodes: Vec<Node>,
    items: Vec<u32>,
}

#[derive(Debug, Clone)]
pub(super) struct Node {
    pub bounds: Aabb,
    /// A leaf's first item, or a branch's first child, which the second follows.
    pub first: u32,
    /// How many items a leaf has; 0 for a branch.
    pub count: u32,
}

impl Bvh {
    /// Builds the tree by halving the list along the axis that separates it best. Empty boxes are left out.
    pub fn new(boxes: &[Aabb]) -> Self {
        let filled = boxes.iter().zip(0..).filter(|(bounds, _)| !bounds.is_empty());
        let mut entries: Vec<(Vec3, u32)> = filled.map(|(bounds, index)| (bounds.centre(), index)).collect();
        let mut nodes = Vec::with_capacity(entries.len());
        if !entries.is_empty() {
            nodes.push(Node { bounds: Aabb::EMPTY, first: 0, count: 0 });
            split(&mut nodes, 0, &mut entries, 0, boxes);
        }
        Self { nodes, items: entries.into_iter().map(|(_, index)| index).collect() }
    }

    pub(super) fn leaf_items(&self, leaf: &Node) -> impl Iterator<Item = usize> {
        self.items[leaf.first as usize..][..leaf.count as usize].iter().map(|&item| item as usize)
    }

    /// Visits every item of each leaf whose box, and whose ancestors' boxes, `enter` accepts.
    pub fn search(&self, enter: impl Fn(&Aabb) -> bool, mut visit: impl FnMut(usize)) {
        // Halving keeps the depth under 32.
        let (mut stack, mut depth) = ([0u32; 34], usize::from(!self.nodes.is_empty() && budget::is_left()));
        let mut steps = 0;
        while depth > 0 {
            depth -= 1;
            steps += 1;
            let node = &self.nodes[stack[depth] as usize];
            if !enter(&node.bounds) {
                continue;
            }
            if node.count > 0 {
                steps += ITEM_STEPS * node.count as usize;
                self.leaf_items(node).for_each(&mut visit);
            } else {
                (stack[depth], stack[depth + 1]) = (node.first + 1, node.first);
                depth += 2;
            }
        }
        budget::spend(steps, 1);
    }

    /// The item with the least `cost` under `limit`, and that cost. The lowest index wins a tie.
    ///
    /// `bound` must not exceed the cost of any item inside a box.
    pub fn least(
        &self,
        limit: f64,
        bound: impl Fn(&Aabb) -> f64,
        mut cost: impl FnMut(usize) -> f64,
    ) -> Option<(usize, f64)> {
        let mut best: Option<(usize, f64)> = None;
        let mut stack = [(0u32, 0.0); 34];
        stack[0].1 = bound(&self.nodes.first()?.bounds);
        let (mut depth, mut steps) = (usize::from(budget::is_left()), 0);
        while depth > 0 {
            depth -= 1;
            steps += 1;
            let (index, lower) = stack[depth];
            if lower > best.map_or(limit, |(_, least)| least) {
                continue;
            }
            let node = &self.nodes[index as usize];
            if node.count == 0 {
                let a = (node.first, bound(&self.nodes[node.first as usize].bounds));
                let b = (node.first + 1, bound(&self.nodes[node.first as usize + 1].bounds));
                (stack[depth], stack[depth + 1]) = if a.1 <= b.1 { (b, a) } else { (a, b) };
                depth += 2;
                continue;
            }
            steps += ITEM_STEPS * node.count as usize;
            for item in self.leaf_items(node) {
                let value = cost(item);
                if best.map_or(value < limit, |(first, least)| value < least || value == least && item < first) {
                    best = Some((item, value));
                }
            }
        }
        budget::spend(steps, 1);
        best
    }
}

fn split(nodes: &mut Vec<Node>, node: usize, entries: &mut [(Vec3, u32)], offset: usize, boxes: &[Aabb]) {
    if entries.len() <= LEAF_SIZE {
        entries.sort_by_key(|entry| entry.1);
        let bounds = entries.iter().fold(Aabb::EMPTY, |bounds, entry| bounds.union(&boxes[entry.1 as usize]));
        nodes[node] = Node { bounds, first: offset as u32, count: entries.len() as u32 };
        return;
    }
    // Halves that are each as long as the whole separate nothing, so the items' own lengths count against an axis.
    let sample = entries.iter().step_by(entries.len().div_ceil(8));
    let lengths = sample.fold(Vec3::zeros(), |longest, entry| longest.sup(&boxes[entry.1 as usize].extents()));
    let spread = Aabb::around(entries.iter().map(|entry| entry.0)).extents();
    let (axis, half) = (
        spread
            .zip_map(&lengths, |spread, length| {
                (spread - length).max(0.0) + 1e-3 * spread * spread / (spread + 99.0 * length + 1e-30)
            })
            .imax(),
        entries.len() / 2,
    );
    entries.select_nth_unstable_by(half, |a, b| a.0[axis].total_cmp(&b.0[axis]).then(a.1.cmp(&b.1)));
    let first = nodes.len();
    nodes.resize(first + 2, Node { bounds: Aabb::EMPTY, first: 0, count: 0 });
    let (low, high) = entries.split_at_mut(half);
    split(nodes, first, low, offset, boxes);
    split(nodes, first + 1, high, offset + half, boxes);
    nodes[node] = Node { bounds: nodes[first].bounds.union(&nodes[first + 1].bounds), first: first as u32, count: 0 };
}

/// Every pair of boxes at most `gap` apart, lower index first, in order. Pairs are found as they are asked for.
pub fn near_pairs(boxes: &[Aabb], gap: f64) -> impl Iterator<Item = (usize, usize)> {
    /// For sorting a pair, and for the least that a caller does with it.
    const PAIR_STEPS: u64 = 30;
    let tree = Bvh::new(boxes);
    boxes.iter().enumerate().flat_map(move |(a, own)| {
        let near = |other: &Aabb| own.gap(other) <= gap;
        let mut pairs = Vec::new();
        tree.search(near, |b| pairs.extend((b > a && near(&boxes[b])).then_some((a, b))));
        budget::spend(pairs.len(), PAIR_STEPS);
        pairs.sort();
        pairs
    })
}

/// For each point, the nearest other point and those at most `slack` farther, in order. At most 16 are listed.
pub fn nearest_neighbours(points: &[Vec3], slack: f64) -> Vec<Vec<usize>> {
    let spots: Vec<Aabb> = points.iter().map(|&point| Aabb::around([point])).collect();
    let tree = Bvh::new(&spots);
    let neighbours_of = |(own, spot): (usize, &Aabb)| {
        let distance = |other: usize| if other == own { f64::INFINITY } else { spots[other].gap(spot) };
        let Some((_, least)) = tree.least(f64::INFINITY, |bounds| bounds.gap(spot), distance) else {
            return Vec::new();
        };
        let mut found = Vec::new();
        tree.search(
            |bounds| bounds.gap(spot) <= least + slack,
            |other| found.extend((distance(other) <= least + slack).then_some(other)),
        );
        found.sort();
        found.truncate(16);
        found
    };
    spots.iter().enumerate().map(neighbours_of).collect()
}
