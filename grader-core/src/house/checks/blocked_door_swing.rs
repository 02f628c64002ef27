//! Furniture in the swing of a door. It is a warning: MARB-A's own house has four.

use super::collision::obstacles;
use crate::check::Outcome;
use crate::geometry::{Aabb, Bvh, ConvexPolygon, Vec2};
use crate::house::case::Case;
use crate::house::limits::LEAST_DEPTH;
use crate::house::model::{Element, Kind, Opening};
use crate::house::plan::{Block, across, edges, find_near, raised, shared};
use crate::house::wording::{counting, finding, warning};

pub(super) fn check(case: &Case) -> Outcome {
    let house = case.survey.house;
    let (blocks, boxes) = obstacles(house);
    let tree = Bvh::new(&boxes);
    let blocked = |(index, door): (usize, &Opening)| {
        let item = door.leaves.iter().find_map(|leaf| {
            let hinge = if leaf.jamb < 0.0 { door.line().from } else { door.line().to };
            let (shut, open) = (door.direction * -leaf.jamb, across(&door.direction) * leaf.side);
            let sweep = Sweep { hinge, shut, open, radius: leaf.width };
            let blocks_it = |item: usize| {
                let is_level =
                    house.items[item].level == door.level && shared(blocks[item].heights, door.heights()) > LEAST_DEPTH;
                (is_level && sweep.meets(&blocks[item])).then_some(item)
            };
            let reach = Aabb::around(door.heights().map(|height| raised(&hinge, height))).grown(leaf.width);
            find_near(&tree, &reach, blocks_it)
        })?;
        let message = format!("{} is in the swing of {}", house.items[item].name, door.name);
        Some(warning(finding(
            house,
            &[Element(Kind::Opening, index), Element(Kind::Item, item)],
            &door.centre,
            message,
        )))
    };
    counting("doors that swing into an item", house.openings.iter().enumerate().filter_map(blocked))
}

/// The quarter disc that a leaf sweeps.
struct Sweep {
    hinge: Vec2,
    /// The leaf's direction when shut.
    shut: Vec2,
    open: Vec2,
    radius: f64,
}

impl Sweep {
    /// Whether a box reaches more than [`LEAST_DEPTH`] into it.
    fn meets(&self, block: &Block) -> bool {
        // Moves each edge of the sweep in by that depth, and clips the box to the two straight ones.
        let local =
            |corner: Vec2| Vec2::new(self.shut.dot(&(corner - self.hinge)), self.open.dot(&(corner - self.hinge)));
        let mut outline = ConvexPolygon::new(block.corners().map(local));
        (0..2).for_each(|axis| outline.clip(|point| point[axis] - LEAST_DEPTH));
        edges(outline.corners()).any(|edge| edge.distance(&Vec2::zeros()) < self.radius - LEAST_DEPTH)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn a_door_swings_over_a_rug() {
        let found = |change| found(super::check, change);
        assert_eq!(found(json!({"it": item("ground", [0.3; 3], [5.2, 0.0, 0.5])})), [Warning]);
        assert_eq!(found(json!({"it": item("ground", [0.3, 0.02, 0.3], [5.2, 0.0, 0.5])})), []);
    }
}
