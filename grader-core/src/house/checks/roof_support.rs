//! Roofs that float over their walls, or that cut through a room.

use std::collections::BTreeMap;

use plumbline_report::Finding;

use crate::check::Outcome;
use crate::geometry::Vec2;
use crate::house::case::Case;
use crate::house::limits::{LEAST_DEPTH, SEAT_GAP};
use crate::house::model::{Element, Kind};
use crate::house::plan::{Block, flat, raised};
use crate::house::rooms::Room;
use crate::house::survey::{Span, Survey};
use crate::house::wording::{area, counting, finding, length, measuring};

/// The share of a room that a roof may cut through. The eaves of a lower wing often poke into the storey beside it.
const CUT_SHARE: f64 = 0.25;

pub(super) fn check(case: &Case) -> Outcome {
    let (survey, house) = (case.survey, case.survey.house);
    let mut findings: BTreeMap<_, _> =
        (0..house.roofs.len()).filter_map(|roof| Some((roof, floating(survey, roof)?))).collect();
    for room in survey.rooms.all.values().filter(|room| room.is_tall() && !house.roofs.is_empty()) {
        if let Some((roof, found)) = cutting(survey, room) {
            findings.entry(roof).or_insert(found);
        }
    }
    counting("roofs that do not sit on their walls", findings.into_values())
}

fn floating(survey: &Survey, index: usize) -> Option<Finding> {
    let (house, roof) = (survey.house, &survey.house.roofs[index]);
    let (origin, mut under) = (roof.pose.translation, roof.bounds().grown(SEAT_GAP));
    under.min.y = survey.levels_near(roof.level).map(|level| house.levels[level].floor).fold(under.min.y, f64::min);
    let eaves = roof.top.eaves();
    let plan = Block {
        centre: flat(&origin),
        axis: flat(&roof.pose.axis(0)),
        half: eaves.max,
        heights: [under.min.y, under.max.y],
    };
    let is_under = |block: &Block| plan.depth(block, -LEAST_DEPTH).map(|_| block.heights[1]);
    let walls =
        survey.bodies.within(&under).filter_map(|piece| is_under(&house.walls[piece.wall].block(&piece.segment)));
    let columns = survey.solids_near(&under).filter(|(element, _)| element.0 == Kind::Column);
    let columns = columns.filter_map(|(Element(_, column), _)| is_under(&house.columns[column].block()));
    // A dormer sits on a larger roof, and an attic's roof on its floor.
    let feet =
        roof.walls.eaves().corners().into_iter().map(|corner| flat(&roof.pose.apply(&corner))).chain([plan.centre]);
    let decks = feet.flat_map(|foot| survey.spans(&foot, plan.heights)).filter(|span| match span.element {
        Element(Kind::Roof, other) => house.roofs[other].base() < roof.base() - LEAST_DEPTH,
        Element(kind, _) => kind == Kind::Slab,
    });
    let gap = walls.chain(columns).chain(decks.map(|span| span.top)).map(|top| origin.y - top).reduce(f64::min);
    let found =
        |fault: String| finding(house, &[Element(Kind::Roof, index)], &origin, format!("{} {fault}", roof.name));
    match gap {
        Some(gap) if gap <= SEAT_GAP => None,
        Some(gap) => Some(measuring(found(format!("floats {} above what is under it", length(gap))), gap, SEAT_GAP)),
        None => Some(found("has no wall or column under it".to_owned())),
    }
}

/// The roof that lies between a room's floor and the top of its walls.
fn cutting(survey: &Survey, room: &Room) -> Option<(usize, Finding)> {
    let heights = [room.inside.y + SEAT_GAP, room.wall_top - SEAT_GAP];
    let is_inside = |span: &Span| span.element.0 == Kind::Roof && span.bottom > heights[0] && span.bottom < heights[1];
    let cut = |(at, share): (Vec2, f64)| Some((survey.spans(&at, heights).find(is_inside)?, at, share));
    let cuts: Vec<_> = room.samples().into_iter().filter_map(cut).collect();
    let (lowest, at, _) = cuts.iter().min_by(|a, b| a.0.bottom.total_cmp(&b.0.bottom))?;
    let (roof, cut_area) = (&survey.house.roofs[lowest.element.1], cuts.iter().map(|(.., share)| share).sum::<f64>());
    let message = format!("{} cuts through {} of a room, below the tops of its walls", roof.name, area(cut_area));
    let help = format!(
        "its base is {} below them: raise it by that, or give it a level of its own",
        length(room.wall_top - roof.base())
    );
    let found = finding(survey.house, &[lowest.element], &raised(at, lowest.bottom), message).with_help(help);
    (cut_area > CUT_SHARE * room.area).then_some((lowest.element.1, found))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn a_roof_sits_on_the_tops_of_its_walls() {
        let found = |change| found(super::check, change);
        assert_eq!(found(json!({"roof": {"position": [4, 0.5, 3]}})), [Error]);
        assert_eq!(found(json!({"roof": {"parentId": "upper"}})), [Error]);
        assert_eq!(found(json!({"roof": {"parentId": "upper", "position": [4, 2.8, 3]}})), []);
        assert_eq!(found(json!({"roof": {"position": [24, 0, 3]}})), [Error]);
        assert_eq!(
            found(
                json!({"dormer": {"type": "roof-segment", "parentId": "roof", "position": [0, 1, 1], "width": 1, "depth": 1}})
            ),
            []
        );
    }
}
