//! Items with a column in them, and items that go up through a ceiling, a floor or a roof.

use crate::check::Outcome;
use crate::house::case::Case;
use crate::house::limits::{LEAST_DEPTH, STEP};
use crate::house::model::{Element, GRID, Item, Kind};
use crate::house::wording::{counting, finding};

pub(super) fn check(case: &Case) -> Outcome {
    let (survey, house) = (case.survey, case.survey.house);
    let piercing = |(index, item): (usize, &Item)| {
        let core = item.core();
        let has_inside = |&Element(kind, column): &Element| {
            // Only the middle of a column is sure to be in what is round, or has legs at its corners.
            kind == Kind::Column && {
                let column = house.columns[column].block();
                core.depth(&column.inset(column.half), LEAST_DEPTH).is_some()
            }
        };
        let column = survey.solids_near(&core.bounds()).map(|(element, _)| element).find(has_inside);
        // A box is padded in height too.
        let heights = [core.heights[0] + STEP, core.heights[1] - GRID];
        let mut lids =
            survey.spans(&core.centre, heights).filter(|span| span.bottom > heights[0] && heights[0] < heights[1]);
        let met = column
            .or_else(|| lids.find(|span| !matches!(span.element.0, Kind::Stair | Kind::Column)).map(|it| it.element))?;
        let message = format!("{} passes through {}", item.name, house.describe(met).0);
        Some(finding(house, &[Element(Kind::Item, index), met], &item.centre(), message))
    };
    let standing = house.items.iter().enumerate().filter(|(_, item)| !item.attached && !item.is_rug());
    counting("items through a column, ceiling or floor", standing.filter_map(piercing))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn a_padded_box_may_graze_a_column_or_the_floor_above() {
        let found = |change| found(super::check, change);
        let post = |x: f64| json!({"post": {"type": "column", "parentId": "ground", "position": [x, 0, 3]}});
        assert_eq!([found(post(2.5)), found(post(3.1))], [vec![Error], vec![]]);
        let tall = |height: f64| json!({"it": item("ground", [0.6, height, 0.6], [1.0, 0.0, 5.0])});
        assert_eq!([found(tall(4.0)), found(tall(3.0))], [vec![Error], vec![]]);
    }
}
