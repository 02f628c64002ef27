//! Storeys that no stair or lift leads to.

use std::collections::{BTreeMap, BTreeSet};

use crate::check::Outcome;
use crate::house::case::Case;
use crate::house::model::{Kind, Mount};
use crate::house::plan::flat;
use crate::house::wording::{counting, finding};

/// The id of a level's finding, from which those of its rooms follow.
pub(super) fn id(level: usize) -> String {
    format!("unreachable_storey/{level}")
}

pub(super) fn check(case: &Case) -> Outcome {
    let (survey, house) = (case.survey, case.survey.house);
    let buildings = case.access.shut_buildings(survey);
    let mut shut: BTreeMap<_, _> =
        case.access.shut_levels(survey).into_iter().map(|(level, room)| (level, room.inside)).collect();
    // A furnished loft or gallery has no walls of its own.
    let walled: BTreeSet<_> = house.walls.iter().map(|wall| wall.level).collect();
    for item in
        house.items.iter().filter(|item| !walled.contains(&item.level) && item.mount == Mount::Floor && !item.attached)
    {
        let (at, bottom) = (flat(&item.centre()), item.block().heights[0]);
        let is_indoors =
            survey.spans(&at, [bottom, f64::MAX]).any(|span| span.element.0 == Kind::Roof && span.bottom > bottom);
        if is_indoors && !survey.is_adrift(item) && !case.access.reaches(survey.rooms.outside(item.level)) {
            shut.entry(item.level).or_insert(item.pose.translation);
        }
    }
    let shut = shut.into_iter().filter(|(level, _)| !buildings.contains_key(&house.levels[*level].building));
    let found = shut.map(|(level, at)| {
        let message = format!("no stair, lift or door leads to {}", house.levels[level].name);
        finding(house, &[], &at, message).with_id(id(level))
    });
    counting("storeys with no way in", found)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn a_storey_needs_a_stair_that_arrives_or_a_lift() {
        let found = |change| found(super::check, change);
        assert_eq!(found(json!({"stair": null})), [Error]);
        assert_eq!(found(json!({"stair": {"totalRise": 1.3}, "flight": {"height": 1.3}})), [Error]);
        assert_eq!(
            found(json!({"stair": null, "lift": {"type": "elevator", "parentId": "building", "position": [6, 0, 3]}})),
            []
        );
        let loft = json!({"type": "slab", "parentId": "attic", "polygon": [[0, 0], [8, 0], [8, 6], [0, 6]]});
        assert_eq!(found(json!({"loft": loft, "it": item("attic", [0.5; 3], [2.0, 0.0, 3.0])})), [Error]);
    }
}
