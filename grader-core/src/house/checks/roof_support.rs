//! Roofs that float over their walls or reach far beyond them, or that cut through a room.

use std::collections::BTreeMap;

use plumbline_report::Finding;

use crate::check::Outcome;
use crate::geometry::Vec2;
use crate::house::case::Case;
use crate::house::limits::{HEADROOM, LEAST_DEPTH, LONGEST_CANTILEVER, SEAT_GAP};
use crate::house::model::{Element, Kind, Roof};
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
    let walls = survey.bodies.within(&under).map(|piece| house.walls[piece.wall].block(&piece.segment));
    let columns = survey.solids_near(&under).filter(|(element, _)| element.0 == Kind::Column);
    let columns = columns.map(|(Element(_, column), _)| house.columns[column].block());
    // A dormer sits on a larger roof, an attic's roof on its floor, and an A-frame on the ground.
    let feet = roof.walls.eaves().corners().map(|corner| flat(&roof.pose.apply(&corner)));
    let prop =
        |foot: Vec2, top: f64| Block { centre: foot, half: Vec2::zeros(), heights: [plan.heights[0], top], ..plan };
    let decks = feet.into_iter().chain([plan.centre]).flat_map(|foot| {
        let carries = |span: &Span| match span.element {
            Element(Kind::Roof, other) => house.roofs[other].base() < roof.base() - LEAST_DEPTH,
            Element(kind, _) => kind == Kind::Slab,
        };
        let level = &house.levels[roof.level];
        let ground = (!level.is_upstairs).then_some(level.floor);
        survey
            .spans(&foot, plan.heights)
            .filter(carries)
            .map(|span| span.top)
            .chain(ground)
            .map(move |top| prop(foot, top))
    });
    let props: Vec<_> = walls.chain(columns).chain(decks).filter(|it| plan.depth(it, -LEAST_DEPTH).is_some()).collect();
    let found =
        |fault: String| finding(house, &[Element(Kind::Roof, index)], &origin, format!("{} {fault}", roof.name));
    match props.iter().map(|prop| origin.y - prop.heights[1]).reduce(f64::min) {
        None => Some(found("has no wall or column under it".to_owned())),
        Some(gap) if gap > SEAT_GAP => {
            Some(measuring(found(format!("floats {} above what is under it", length(gap))), gap, SEAT_GAP))
        }
        Some(_) => {
            // A floor far below carries nothing. The end of a wing may run on inside the roof that it joins.
            let is_other_roof = |span: Span| span.element.0 == Kind::Roof && span.element.1 != index;
            let joined = feet.into_iter().filter(|foot| survey.spans(foot, [origin.y, f64::MAX]).any(is_other_roof));
            let props = props.into_iter().filter(|prop| origin.y - prop.heights[1] < HEADROOM);
            let props: Vec<_> = props.chain(joined.map(|foot| prop(foot, origin.y))).collect();
            let reach = Some(cantilever(roof, &props)).filter(|reach| *reach > LONGEST_CANTILEVER)?;
            let found = found(format!("reaches {} beyond the walls and columns under it", length(reach)));
            Some(
                measuring(found, reach, LONGEST_CANTILEVER)
                    .with_help("a roof's `position` is its centre, and its `width` is along X"),
            )
        }
    }
}

/// How far the farthest side of a roof's walls is beyond all of its props.
fn cantilever(roof: &Roof, props: &[Block]) -> f64 {
    let outline = roof.trimmed(roof.walls.eaves().corners());
    let beyond = |way: Vec2| {
        let own =
            outline.corners().iter().map(|corner| flat(&roof.pose.apply(corner)).dot(&way)).fold(f64::MIN, f64::max);
        own - props.iter().map(|prop| prop.centre.dot(&way) + prop.reach(&way)).fold(f64::MIN, f64::max)
    };
    [0, 2]
        .into_iter()
        .map(|axis| flat(&roof.pose.axis(axis)))
        .flat_map(|way| [way, -way])
        .map(beyond)
        .fold(0.0, f64::max)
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
        assert_eq!([12, 16].map(|width| found(json!({"slopes": {"width": width}}))), [vec![], vec![Error]]);
        assert_eq!(
            found(
                json!({"dormer": {"type": "roof-segment", "parentId": "roof", "position": [0, 1, 1], "width": 1, "depth": 1}})
            ),
            []
        );
    }
}
