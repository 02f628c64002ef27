//! Items that stand in a stair or on its treads.

use crate::check::Outcome;
use crate::house::case::Case;
use crate::house::limits::LEAST_DEPTH;
use crate::house::model::{Element, Item, Kind};
use crate::house::plan::Block;
use crate::house::wording::{counting, finding};

/// How far above a tread an item is in the way, in metres. What is higher belongs to the storey above.
const WAIST: f64 = 1.0;

pub(super) fn check(case: &Case) -> Outcome {
    let (survey, house) = (case.survey, case.survey.house);
    let intruder = |(index, item): (usize, &Item)| {
        let (core, mut reach) = (item.core(), item.core().bounds());
        reach.min.y -= WAIST;
        let (stair, tread) =
            survey.solids_near(&reach).filter(|(element, _)| element.0 == Kind::Stair).find(|&(stair, tread)| {
                let tread = &house.stairs[stair.1].treads[tread];
                let way = Block {
                    heights: [tread.bottom, tread.top + WAIST],
                    ..tread.block().inset(tread.block().half / 2.0)
                };
                core.depth(&way, LEAST_DEPTH).is_some()
            })?;
        let message = format!("{} stands in {}", item.name, house.stairs[stair.1].name);
        Some(finding(
            house,
            &[Element(Kind::Item, index), stair],
            &house.stairs[stair.1].treads[tread].centre(),
            message,
        ))
    };
    let standing = house.items.iter().enumerate().filter(|(_, item)| !item.attached && !item.is_rug());
    counting("items in a stair", standing.filter_map(intruder))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn there_is_room_under_an_open_stair_and_none_in_a_filled_one() {
        let found = |change| found(super::check, change);
        let chest = item("ground", [0.6; 3], [7.2, 0.0, 4.0]);
        assert_eq!(found(json!({"it": chest})), [Error]);
        assert_eq!(found(json!({"it": chest, "flight": {"fillToFloor": false}})), []);
    }
}
