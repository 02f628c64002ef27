//! The pairs of items, one from each of two trees in one frame, whose boxes may meet.

use super::Bvh;
use super::bvh::{ITEM_STEPS, Node};
use crate::budget;

impl Bvh {
    /// Visits the pairs of items in leaves whose boxes are within `gap`, until `visit` says to stop with `false`.
    ///
    /// A tree against itself gives each pair of different items once. Returns whether all were visited.
    pub fn pairs(&self, other: &Self, gap: f64, mut visit: impl FnMut(usize, usize) -> bool) -> bool {
        let (Some(own), Some(theirs)) = (self.nodes.first(), other.nodes.first()) else { return true };
        let mut stack = vec![(own, theirs)];
        while let Some((a, b)) = stack.pop() {
            let same = std::ptr::eq(a, b);
            if !budget::spend(1 + ITEM_STEPS * (a.count * b.count) as usize, 1) {
                return false;
            } else if a.bounds.grown(gap).intersection(&b.bounds).is_empty() {
                continue;
            }
            if a.count > 0 && b.count > 0 {
                for first in self.leaf_items(a) {
                    if !other.leaf_items(b).all(|second| same && first >= second || visit(first, second)) {
                        return false;
                    }
                }
            } else if same {
                let [low, high] = self.children(a);
                stack.extend([(low, high), (high, high), (low, low)]);
            } else if b.count > 0 || a.count == 0 && a.bounds.extents().sum() >= b.bounds.extents().sum() {
                stack.extend(self.children(a).map(|child| (child, b)));
            } else {
                stack.extend(other.children(b).map(|child| (a, child)));
            }
        }
        true
    }

    fn children(&self, branch: &Node) -> [&Node; 2] {
        [0, 1].map(|child| &self.nodes[branch.first as usize + child])
    }
}
