//! Rooms that are open to the sky in a building that has a roof. A building with none is not asked for one.

use std::collections::{BTreeMap, BTreeSet};

use crate::check::Outcome;
use crate::geometry::Vec2;
use crate::house::case::Case;
use crate::house::limits::HEADROOM;
use crate::house::model::{Element, Kind};
use crate::house::plan::raised;
use crate::house::rooms::Room;
use crate::house::survey::Survey;
use crate::house::wording::{area, counting, finding, warning};

/// A room may have this share open, or this many square metres: a bay window can reach past the eaves.
const OPEN_SHARE: f64 = 0.1;
const OPEN_AREA: f64 = 1.0;
/// A zone with one of these words in its name is meant to be open.
const OPEN_AIR: [&str; 8] = ["garden", "yard", "patio", "terrace", "balcony", "deck", "atrium", "pool"];

pub(super) fn check(case: &Case) -> Outcome {
    let (survey, house) = (case.survey, case.survey.house);
    let roofed: BTreeMap<_, _> =
        house.roofs.iter().enumerate().rev().map(|(index, roof)| (house.levels[roof.level].building, index)).collect();
    let labels = if roofed.is_empty() { BTreeMap::new() } else { survey.rooms.labels(house) };
    let is_open_air = |label: &&str| OPEN_AIR.iter().any(|word| label.to_lowercase().ends_with(word));
    let mut firsts = BTreeSet::new();
    let exposed = survey.rooms.all.iter().filter_map(|(space, room)| {
        let building = house.levels[room.level].building;
        let roof = *roofed.get(&building).filter(|_| room.is_tall())?;
        let open: Vec<_> = room.samples().into_iter().filter(|(at, _)| !is_covered(survey, room, at)).collect();
        let open_area = Some(open.iter().map(|(_, share)| share).sum::<f64>())
            .filter(|open| *open > OPEN_AREA.max(OPEN_SHARE * room.area))?;
        let message = format!("{} of a room of {} is open to the sky", area(open_area), area(room.area));
        let found =
            finding(house, &[Element(Kind::Roof, roof)], &raised(&open[open.len() / 2].0, room.wall_top), message);
        let is_courtyard = !room.neighbours.contains_key(&survey.rooms.outside(room.level));
        if is_courtyard || labels.get(space).is_some_and(|labels| labels.iter().any(is_open_air)) {
            return Some(warning(found));
        }
        let id = format!("roof_cover/{building}");
        let help = "a roof's `position` is its centre, and its segments need to span the outer walls";
        Some(if firsts.insert(building) { found.with_help(help).with_id(id) } else { found.caused_by(Some(id)) })
    });
    counting("rooms that the roof leaves open", exposed)
}

/// Whether a roof, a slab or another storey is over a point of a room. A ceiling keeps no rain out.
fn is_covered(survey: &Survey, room: &Room, at: &Vec2) -> bool {
    let mut above = survey.levels_near(room.level).filter(|&level| level > room.level);
    above.any(|level| survey.rooms.room_at(level, at).is_some_and(Room::is_tall))
        || survey.spans(at, [room.inside.y, f64::MAX]).any(|span| match span.element.0 {
            Kind::Slab => span.bottom >= room.inside.y + HEADROOM,
            kind => kind == Kind::Roof,
        })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn a_roof_covers_the_rooms_if_there_is_one() {
        let found = |change| found(super::check, change);
        assert_eq!(found(json!({"roof": null})), []);
        assert_eq!(found(json!({"slopes": {"width": 6}})), [Error, Error]);
        assert_eq!(found(json!({"slopes": {"trim": {"right": 2}}})), [Error]);
        let terrace = json!({"type": "zone", "parentId": "upper", "name": "Roof terrace", "polygon": [[4.5, 0], [8, 0], [8, 6], [4.5, 6]]});
        assert_eq!(found(json!({"slopes": {"trim": {"right": 3.5}}, "label": terrace})), [Warning]);
    }
}
