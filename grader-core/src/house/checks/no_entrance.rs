//! Buildings that have rooms and no way in.

use crate::check::Outcome;
use crate::house::case::Case;
use crate::house::limits::LOWEST_DOOR;
use crate::house::limits::PASSAGE;
use crate::house::rooms::Room;
use crate::house::wording::{counting, finding, length};

/// The id of a building's finding, from which those of its rooms follow.
pub(super) fn id(building: usize) -> String {
    format!("no_entrance/{building}")
}

pub(super) fn check(case: &Case) -> Outcome {
    let (survey, house) = (case.survey, case.survey.house);
    if case.key.is_none() && !survey.rooms.all.values().any(Room::is_tall) {
        return Outcome::unmeasured("its walls enclose no room, so there is no house to enter");
    }
    let shut = case.access.shut_buildings(survey).into_iter().map(|(building, room)| {
        let found = finding(house, &[], &room.inside, "no door leads into the building from outside".to_owned());
        let help = format!(
            "give an outer wall a door that is at least {} wide and {} high",
            length(PASSAGE),
            length(LOWEST_DOOR)
        );
        found.with_help(help).with_id(id(building))
    });
    counting("buildings with no way in", shut)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn a_hatch_is_no_way_in() {
        let found = |change| found(super::check, change);
        assert_eq!(found(json!({"front": null})), [Error]);
        assert_eq!(found(json!({"front": {"width": 0.3}})), [Error]);
        assert_eq!(found(json!({"front": {"type": "window", "openingKind": "opening", "height": 2.1}})), []);
    }
}
