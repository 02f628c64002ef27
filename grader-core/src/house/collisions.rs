//! Items whose turned boxes share space.

use plumbline_report::{Finding, Severity};

use super::pairs::Counterparts;
use super::wording::{Element, counting, length, mm, place, spot};
use super::{LEAST_DEPTH, PAIR_BUDGET};
use crate::check::Outcome;
use crate::geometry::{Aabb, near_pairs};
use crate::house::model::House;
use crate::house::plan::Block;

pub(super) const ID: &str = "collision";
/// Things stand on, and doors swing over, an item that is no higher than this, in metres.
const RUG_HEIGHT: f64 = 0.1;

/// Each item's box, and bounds for a search that leave rugs out.
pub(super) fn obstacles(house: &House) -> (Vec<Block>, Vec<Aabb>) {
    let blocks: Vec<_> = house.items.iter().map(|item| item.block()).collect();
    let bounds = |block: &Block| {
        if block.heights[1] - block.heights[0] <= RUG_HEIGHT + 1e-7 { Aabb::EMPTY } else { block.bounds() }
    };
    let boxes = blocks.iter().map(bounds).collect();
    (blocks, boxes)
}

/// A box cannot show a chair tucked under a table. So without a key a collision is only a warning, and with one it is
/// no fault if the reference's own pair overlaps as much.
pub(super) fn check(house: &House, key: Option<&Counterparts>) -> Outcome {
    let (blocks, boxes) = obstacles(house);
    let collision = |(a, b): (usize, usize)| {
        let depth = blocks[a].depth(&blocks[b], LEAST_DEPTH)?;
        let carried = house.items[a].parent == Some(b) || house.items[b].parent == Some(a);
        if carried || key.and_then(|key| intended_depth(key, a, b)).is_some_and(|intended| depth <= intended) {
            return None;
        }
        let at = boxes[a].intersection(&boxes[b]).centre();
        let message = format!(
            "{} and {} overlap by {}, at {}",
            house.items[a].name,
            house.items[b].name,
            length(depth),
            place(&at)
        );
        let finding = Finding::new(ID, message)
            .about([a, b].map(|item| Element::Item(item).submitted(house)).to_vec(), spot(&at))
            .measuring(mm(depth), mm(LEAST_DEPTH), "mm");
        Some(finding.with_severity(if key.is_some() { Severity::Error } else { Severity::Warning }))
    };
    let findings: Vec<_> = near_pairs(&boxes, 0.0).filter_map(collision).take(PAIR_BUDGET).collect();
    counting("pairs of items that overlap", findings.len() == PAIR_BUDGET, findings)
}

/// How deep two items may overlap because their counterparts do.
fn intended_depth(key: &Counterparts, a: usize, b: usize) -> Option<f64> {
    let (a, b) = (key.item(a).filter(|item| item.sized)?, key.item(b).filter(|item| item.sized)?);
    Some(a.block().depth(&b.block(), LEAST_DEPTH)? + key.rules.item_tolerance)
}
