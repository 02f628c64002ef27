//! Items whose turned boxes share space.
//!
//! A box cannot show a chair tucked under a table. So without a key a collision is only a warning, and with one it is
//! no fault if the reference's own pair overlaps as much.

use crate::check::Outcome;
use crate::geometry::{Aabb, near_pairs};
use crate::house::case::Case;
use crate::house::limits::LEAST_DEPTH;
use crate::house::matching::Counterparts;
use crate::house::model::{Element, House, Kind, Mount};
use crate::house::plan::Block;
use crate::house::wording::{counting_pairs, finding, length, too_deep, warning};

/// Each item's box, and bounds for a search that leave rugs out.
pub(super) fn obstacles(house: &House) -> (Vec<Block>, Vec<Aabb>) {
    house
        .items
        .iter()
        .map(|item| (item.block(), if item.is_rug() { Aabb::EMPTY } else { item.block().bounds() }))
        .unzip()
}

pub fn check(case: &Case) -> Outcome {
    let (house, key) = (case.survey.house, case.key);
    let (blocks, boxes) = obstacles(house);
    let collision = |(a, b): (usize, usize)| {
        let depth = blocks[a].depth(&blocks[b], LEAST_DEPTH)?;
        let carried = house.items[a].mount == Mount::Item(b) || house.items[b].mount == Mount::Item(a);
        if carried || key.and_then(|key| intended_depth(key, a, b)).is_some_and(|intended| depth <= intended) {
            return None;
        }
        let at = boxes[a].intersection(&boxes[b]).centre();
        let message = format!("{} and {} overlap by {}", house.items[a].name, house.items[b].name, length(depth));
        let found = too_deep(finding(house, &[a, b].map(|item| Element(Kind::Item, item)), &at, message), depth);
        Some(if key.is_some() { found } else { warning(found) })
    };
    counting_pairs("pairs of items that overlap", near_pairs(&boxes, 0.0).filter_map(collision))
}

/// How deep two items may overlap because their counterparts do.
fn intended_depth(key: &Counterparts, a: usize, b: usize) -> Option<f64> {
    let (a, b) = (key.item(a).filter(|item| item.sized)?, key.item(b).filter(|item| item.sized)?);
    Some(a.block().depth(&b.block(), LEAST_DEPTH)? + key.rules.item_tolerance)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn boxes_may_be_flush() {
        let found = |change| found(super::check, change);
        let pair = |x: f64| json!({"a": item("ground", [1.0; 3], [1.0, 0.0, 2.0]), "b": item("ground", [1.0; 3], [x, 0.0, 2.0])});
        assert_eq!(found(pair(2.0)), []);
        assert_eq!(found(pair(1.9)), [Warning]);
    }
}
