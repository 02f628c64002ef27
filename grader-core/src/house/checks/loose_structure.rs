//! Walls and slabs that hang in the air, and columns that stop short of what they should carry.

use crate::check::Outcome;
use crate::geometry::Vec2;
use crate::house::case::Case;
use crate::house::limits::{HEADROOM, LEAST_DEPTH, SEAT_GAP, STEP};
use crate::house::model::{Column, Element, Kind, Slab};
use crate::house::plan::{Block, flat};
use crate::house::survey::{Span, Survey};
use crate::house::wording::{counting, finding, length};

/// A column lower than this, in metres, is a newel or a bollard, and carries nothing.
const LOWEST_PROP: f64 = 1.3;

pub(super) fn check(case: &Case) -> Outcome {
    let (survey, house) = (case.survey, case.survey.house);
    let walls = (0..house.walls.len()).filter(|&wall| is_lifted(survey, wall)).map(|wall| {
        let fault = format!("starts {} above its floor, by its `supportOffset`", length(house.walls[wall].offset()));
        (Element(Kind::Wall, wall), fault)
    });
    let slabs = (0..house.slabs.len()).filter(|&slab| is_adrift(survey, slab));
    let slabs =
        slabs.map(|slab| (Element(Kind::Slab, slab), "touches no wall, column, stair or other slab".to_owned()));
    let columns = house.columns.iter().enumerate().filter_map(|(index, column)| {
        let (gap, load) = shortfall(survey, column)?;
        Some((Element(Kind::Column, index), format!("stops {} short of {}", length(gap), house.describe(load).0)))
    });
    let found = walls.chain(slabs).chain(columns).map(|(element, fault)| {
        let (name, _, at) = house.describe(element);
        survey.unless_unmodelled(finding(house, &[element], &at, format!("{name} {fault}")), &flat(&at))
    });
    counting("walls, slabs and columns that are not joined up", found)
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

/// How far a column that is out of doors ends below the roof or slab over it, if no beam is between.
fn shortfall(survey: &Survey, column: &Column) -> Option<(f64, Element)> {
    let (house, block) = (survey.house, column.block());
    let above = Block { heights: [block.heights[1], block.heights[1] + HEADROOM], ..block };
    let underside = |span: Span| match span.element {
        Element(Kind::Roof, roof) => Some((house.roofs[roof].base().min(span.bottom), span.element)),
        Element(kind, _) => (kind == Kind::Slab).then_some((span.bottom, span.element)),
    };
    let (load, element) =
        survey.spans(&block.centre, above.heights).filter_map(underside).min_by(|a, b| a.0.total_cmp(&b.0))?;
    let cap = Block { heights: [above.heights[0], above.heights[0] + STEP], ..block };
    let has_beam = survey
        .bodies
        .within(&cap.bounds())
        .any(|it| cap.depth(&house.walls[it.wall].block(&it.segment), 0.0).is_some());
    let is_prop = column.size.y >= LOWEST_PROP && survey.rooms.is_outside(column.level, &block.centre);
    Some((load - above.heights[0], element)).filter(|(gap, _)| *gap > STEP && is_prop && !has_beam)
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
        let propped = |height: f64| {
            let mut change = balcony(-0.1);
            change["post"] =
                json!({"type": "column", "parentId": "ground", "position": [2, 0, -1.5], "height": height});
            found(change)
        };
        assert_eq!([propped(2.8), propped(1.0), propped(2.0)], [vec![], vec![], vec![Error]]);
    }
}
