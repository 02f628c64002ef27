//! Doors with no floor on one side.

use crate::check::Outcome;
use crate::geometry::Vec2;
use crate::house::case::Case;
use crate::house::limits::{LEAST_DEPTH, STEP};
use crate::house::model::{Element, Host, Kind, Opening, OpeningKind};
use crate::house::plan::{across, flat, raised};
use crate::house::wording::{counting, finding, length};

/// How far beyond the face of its wall a door needs a floor, in metres.
const THRESHOLD: f64 = 0.25;

pub(super) fn check(case: &Case) -> Outcome {
    let (survey, house) = (case.survey, case.survey.house);
    let perilous = |(index, door): (usize, &Opening)| {
        let thickness = match door.host {
            Host::Wall(wall) => house.walls[wall].thickness,
            Host::Roof(roof) => house.roofs[roof].wall_thickness,
        };
        let (step, sill) = (across(&door.direction) * (thickness / 2.0 + THRESHOLD), door.heights()[0]);
        let is_drop = |at: &Vec2| {
            // A floor that is higher than the sill is no drop.
            let is_buried = survey.spans(at, [sill, door.centre.y]).any(|span| span.element.0 == Kind::Slab);
            !is_buried && survey.footings(door.level, at, sill).is_empty()
        };
        let at = [step, -step].map(|step| flat(&door.centre) + step).into_iter().find(is_drop)?;
        let message = format!("{} opens on a drop of more than {}", door.name, length(STEP));
        let found = finding(house, &[Element(Kind::Opening, index)], &raised(&at, sill), message);
        Some(survey.unless_unmodelled(found.with_help("give it a floor, a balcony or steps on that side"), &at))
    };
    let is_door = |door: &Opening| {
        door.kind == OpeningKind::Door && survey.is_doorway(door) && survey.excess(door).0 <= LEAST_DEPTH
    };
    counting(
        "doors that open on a drop",
        house.openings.iter().enumerate().filter(|(_, it)| is_door(it)).filter_map(perilous),
    )
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn an_upstairs_door_needs_a_balcony() {
        let found = |change| found(super::check, change);
        let door = json!({"type": "door", "parentId": "upper-south", "position": [2, 1.05, 0]});
        let balcony = json!({"type": "slab", "parentId": "upper", "polygon": [[1, 0], [3, 0], [3, -1], [1, -1]]});
        assert_eq!(found(json!({"out": door})), [Error]);
        assert_eq!(found(json!({"out": door, "balcony": balcony})), []);
        assert_eq!(
            found(json!({"out": door, "deck": {"type": "block", "parentId": "upper", "position": [2, 0, -1]}})),
            [Unverified]
        );
    }
}
