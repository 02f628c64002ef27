//! Items that are in no room. A garden has them, but a level with no walls and no floor cannot.

use plumbline_report::Finding;

use crate::check::Outcome;
use crate::house::case::Case;
use crate::house::model::{Element, Item, Kind};
use crate::house::plan::flat;
use crate::house::wording::{counting, place, spot, warning};

pub(super) fn check(case: &Case) -> Outcome {
    let (survey, house) = (case.survey, case.survey.house);
    let stray = |(index, item): (usize, &Item)| {
        let (at, part) = (item.pose.translation, Element(Kind::Item, index).submitted(house));
        let message = format!("{}, at {}, is in no room of its level", item.name, place(&at));
        let found = Finding::new("", message).about(vec![part], spot(&at));
        if survey.is_adrift(item) {
            found.with_help("its level has no floor there: give it the level that it stands on")
        } else {
            warning(found)
        }
    };
    let is_outside = |item: &Item| !item.attached && survey.rooms.is_outside(item.level, &flat(&item.centre()));
    counting("items in no room", house.items.iter().enumerate().filter(|(_, item)| is_outside(item)).map(stray))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn an_item_may_be_in_the_garden_but_not_on_an_empty_level() {
        let found = |change| found(super::check, change);
        assert_eq!(found(json!({"it": item("ground", [0.5; 3], [-2.0, 0.0, 2.0])})), [Warning]);
        assert_eq!(found(json!({"it": item("attic", [0.5; 3], [2.0, 0.0, 3.0])})), [Error]);
    }
}
