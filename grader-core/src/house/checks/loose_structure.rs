//! Walls and slabs that hang in the air.

use crate::check::Outcome;
use crate::geometry::Vec2;
use crate::house::case::Case;
use crate::house::limits::{HEADROOM, LEAST_DEPTH, SEAT_GAP, STEP};
use crate::house::model::{Element, Kind, Slab};
use crate::house::plan::{Block, flat};
use crate::house::survey::Survey;
use crate::house::wording::{counting, finding, length};

pub(super) fn check(case: &Case) -> Outcome {
    let (survey, house) = (case.survey, case.survey.house);
    let walls = (0..house.walls.len()).filter(|&wall| is_lifted(survey, wall)).map(|wall| {
        let fault = format!("starts {} above its floor, by its `supportOffset`", length(house.walls[wall].offset()));
        (Element(Kind::Wall, wall), fault)
    });
    let slabs = (0..house.slabs.len()).filter(|&slab| is_adrift(survey, slab));
    let slabs =
        slabs.map(|slab| (Element(Kind::Slab, slab), "touches no wall, column, stair or other slab".to_owned()));
    let found = walls.chain(slabs).map(|(element, fault)| {
        let (name, _, at) = house.describe(element);
        survey.unless_unmodelled(finding(house, &[element], &at, format!("{name} {fault}")), &flat(&at))
    });
    counting("walls and slabs that hang in the air", found)
}

/// A wall may start above its floor if it stands on something, or if it is a beam that one can walk under.
fn is_lifted(survey: &Survey, index: usize) -> bool {
    let (house, wall) = (survey.house, &survey.house.walls[index]);
    let (middle, seat) = (flat(&wall.centre()), [wall.base - SEAT_GAP, wall.base]);
    let is_on_something = |at: &Vec2| {
        let spot = Block { centre: *at, axis: Vec2::x(), half: Vec2::repeat(wall.thickness), heights: seat };
        let mut walls = survey.bodies.within(&spot.bounds()).filter(|piece| piece.wall != index);
        survey.spans(at, seat).next().is_some()
            || walls.any(|piece| spot.depth(&house.walls[piece.wall].block(&piece.segment), 0.0).is_some())
    };
    let is_beam = || wall.offset() >= HEADROOM && [wall.chord.from, wall.chord.to].iter().any(is_on_something);
    wall.offset() > SEAT_GAP && !is_on_something(&middle) && !is_beam()
}

/// Whether a slab is clear of the ground and of all else. A storey's own walls hold its floor, as far as this goes.
fn is_adrift(survey: &Survey, index: usize) -> bool {
    let (house, slab) = (survey.house, &survey.house.slabs[index]);
    let level = &house.levels[slab.level];
    let holds = |block: Block| slab.is_under(&block.inset(Vec2::repeat(-SEAT_GAP)));
    let meets =
        |other: &Slab| other.edges().any(|edge| holds(edge.block(0.0, [0.0; 2]))) || other.covers(&slab.outline[0]);
    let reach = slab.bounds.grown(SEAT_GAP + LEAST_DEPTH);
    let is_held_by = |(Element(kind, other), tread): (Element, usize)| match kind {
        Kind::Slab => other != index && meets(&house.slabs[other]),
        Kind::Column => holds(house.columns[other].block()),
        Kind::Stair => holds(house.stairs[other].treads[tread].back.block(0.0, [0.0; 2])),
        kind => kind == Kind::Roof,
    };
    (level.is_upstairs || slab.underside() > level.floor + STEP)
        && !survey.bodies.within(&reach).any(|piece| holds(house.walls[piece.wall].block(&piece.segment)))
        && !survey.solids_near(&reach).any(is_held_by)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn a_beam_or_a_balcony_is_held_and_a_lifted_wall_is_not() {
        let found = |change| found(super::check, change);
        assert_eq!(found(json!({"partition": {"supportOffset": 1}})), [Error]);
        assert_eq!(found(json!({"partition": {"supportOffset": 2.2}})), []);
        let balcony = |edge: f64| json!({"it": {"type": "slab", "parentId": "upper", "polygon": [[1, edge], [3, edge], [3, -2], [1, -2]]}});
        assert_eq!(found(balcony(-0.1)), []);
        assert_eq!(found(balcony(-1.0)), [Error]);
    }
}
