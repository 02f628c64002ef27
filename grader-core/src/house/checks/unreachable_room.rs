//! Rooms with no path to the street. A duct, a planter or a void is only a warning.

use std::collections::BTreeMap;

use plumbline_report::Finding;

use super::{no_entrance, unreachable_storey};
use crate::check::Outcome;
use crate::house::case::Case;
use crate::house::wording::{area, counting, place, spot, warning};

pub(super) fn check(case: &Case) -> Outcome {
    let (survey, access) = (case.survey, case.access);
    let (buildings, levels) = (access.shut_buildings(survey), access.shut_levels(survey));
    let mut firsts = BTreeMap::new();
    let mut findings = Vec::new();
    for (&space, room) in survey.rooms.all.iter().filter(|(space, _)| !access.reaches(**space)) {
        let message =
            format!("no doors lead from outside to the room of {} at {}", area(room.area), place(&room.inside));
        let found = Finding::new("", message).about(Vec::new(), spot(&room.inside));
        let building = survey.house.levels[room.level].building;
        findings.push(if buildings.contains_key(&building) {
            found.caused_by(Some(no_entrance::id(building)))
        } else if levels.contains_key(&room.level) {
            found.caused_by(Some(unreachable_storey::id(room.level)))
        } else if survey.is_proper(room) {
            // One door would open all the rooms that open into one another.
            let first = *firsts.entry(access.groups[space]).or_insert(space);
            let id = format!("unreachable_room/{first}");
            if first == space { found.with_id(id) } else { found.caused_by(Some(id)) }
        } else {
            warning(found)
        });
    }
    counting("rooms with no way in", findings)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn a_room_needs_a_door_and_a_duct_does_not() {
        let found = |change| found(super::check, change);
        assert_eq!(found(json!({"inner": null})), [Error]);
        let duct = json!({"a": wall("ground", [0.0, 0.8], [0.8, 0.8]), "b": wall("ground", [0.8, 0.8], [0.8, 0.0])});
        assert_eq!(found(duct), [Warning]);
    }
}
