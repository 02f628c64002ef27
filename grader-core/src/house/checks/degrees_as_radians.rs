//! Yaws that look like degrees. They are never corrected, since Pascal does not correct them.

use plumbline_report::Finding;

use super::facing::degrees_help;
use crate::check::Outcome;
use crate::house::case::Case;
use crate::house::model::{Element, Item, Kind};
use crate::house::wording::{counting, finding, warning};

pub(super) fn check(case: &Case) -> Outcome {
    let house = case.survey.house;
    let suspect = |(index, item): (usize, &Item)| {
        let message = format!("{} has a yaw of {} radians, which looks like degrees", item.name, item.written_degrees?);
        let help = degrees_help(item, case.key.and_then(|key| Some((key.item(index)?, key.rules))));
        Some(Finding {
            help,
            ..warning(finding(house, &[Element(Kind::Item, index)], &item.pose.translation, message))
        })
    };
    counting("yaws that look like degrees", house.items.iter().enumerate().filter_map(suspect))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn a_round_yaw_of_over_a_turn_is_suspect() {
        let found = |change| found(super::check, change);
        assert_eq!(found(json!({"sofa": {"rotation": [0, 90, 0]}})), [Warning]);
        assert_eq!(found(json!({"sofa": {"rotation": [0, 5, 0]}})), []);
    }
}
