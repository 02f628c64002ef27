//! Items and columns that float, or that are sunk in their floor.

use crate::check::Outcome;
use crate::geometry::{Bvh, Vec2};
use crate::house::case::Case;
use crate::house::limits::{BUILD_UP, HEADROOM, LEAST_DEPTH, SEAT_GAP, STEP};
use crate::house::model::Column;
use crate::house::model::{Element, Item, Kind, Mount, Roof, Slab, Wall};
use crate::house::plan::{Block, across, find_near, raised, shared};
use crate::house::survey::Survey;
use crate::house::wording::{counting, finding, length};

/// What is no deeper than this, in metres, can be screwed to a wall: a television, or a kitchen's upper cupboard.
const DEEPEST_HUNG: f64 = 0.6;
/// What is no higher than this, in metres, can hang from a ceiling.
const LONGEST_PENDANT: f64 = 1.2;

pub(super) fn check(case: &Case) -> Outcome {
    let (survey, house) = (case.survey, case.survey.house);
    let blocks: Vec<_> = house.items.iter().map(Item::block).collect();
    // Each box is filed by the heights at which it can carry another, so that a heap at one height is not searched.
    let seat =
        |block: &Block| Block { heights: [block.heights[0] + LEAST_DEPTH, block.heights[1] + BUILD_UP], ..*block };
    let tree = Bvh::new(&blocks.iter().map(|block| seat(block).bounds()).collect::<Vec<_>>());
    let is_on_item = |block: &Block| {
        let foot = Block { heights: [block.heights[0]; 2], ..*block };
        find_near(&tree, &foot.bounds(), |other| foot.depth(&seat(&blocks[other]), -1e-9)).is_some()
    };
    let loose_item = |(index, item): (usize, &Item)| {
        let block = &blocks[index];
        let fault = match item.mount {
            Mount::Wall(wall) => off_wall(&house.walls[wall], block),
            Mount::Ceiling(ceiling) => off_ceiling(&house.ceilings[ceiling], block),
            Mount::Roof(roof) => off_roof(&house.roofs[roof], block),
            Mount::Shelf => None,
            Mount::Floor | Mount::Item(_) => off_floor(survey, item.level, block)
                .filter(|_| !is_on_item(block) && !is_hung(survey, item, block) && !survey.is_adrift(item)),
        };
        Some((Element(Kind::Item, index), *block, fault?))
    };
    let loose_column = |(index, column): (usize, &Column)| {
        // A column may go down through its floor to a footing.
        let block = column.block();
        let is_planted = block.heights[0] < house.levels[column.level].floor - BUILD_UP;
        Some((Element(Kind::Column, index), block, off_floor(survey, column.level, &block).filter(|_| !is_planted)?))
    };
    let items = house.items.iter().enumerate().filter_map(loose_item);
    let found =
        items.chain(house.columns.iter().enumerate().filter_map(loose_column)).map(|(element, block, fault)| {
            let message = format!("{} {fault}", house.describe(element).0);
            survey.unless_unmodelled(
                finding(house, &[element], &raised(&block.centre, block.heights[0]), message),
                &block.centre,
            )
        });
    counting("items and columns that float or sink", found)
}

fn off_wall(wall: &Wall, block: &Block) -> Option<String> {
    let touches = wall.pieces.iter().any(|piece| block.depth(&wall.block(piece), -BUILD_UP).is_some());
    let along = wall.chord.local(&block.centre).x;
    (!touches || !(0.0..=wall.chord.length()).contains(&along)).then(|| format!("hangs in the air, off {}", wall.name))
}

fn off_ceiling(ceiling: &Slab, block: &Block) -> Option<String> {
    let touches = shared(block.heights, [ceiling.top(); 2]) >= -SEAT_GAP && ceiling.is_under(block);
    (!touches).then(|| format!("hangs in the air, off {}", ceiling.name))
}

fn off_roof(roof: &Roof, block: &Block) -> Option<String> {
    let is_beside =
        |at: &Vec2| roof.height_at(&roof.top, at).is_some_and(|top| shared(block.heights, [roof.base(), top]) > 0.0);
    (!block.corners().iter().chain([&block.centre]).any(is_beside))
        .then(|| format!("hangs in the air, off {}", roof.name))
}

/// How a box is off the nearest floor, tread, roof or wall top, unless it stands on one.
fn off_floor(survey: &Survey, level: usize, block: &Block) -> Option<String> {
    let (house, own, bottom) = (survey.house, &survey.house.levels[level], block.heights[0]);
    let foot = Block {
        heights: [bottom.min(own.floor) - STEP, block.heights[1].max(own.floor + STEP)],
        ..block.inset(Vec2::repeat(LEAST_DEPTH))
    };
    let slabs = survey.solids_near(&foot.bounds()).filter(|(element, _)| element.0 == Kind::Slab);
    let slabs = slabs.map(|(Element(_, slab), _)| &house.slabs[slab]).filter(|slab| slab.is_under(&foot));
    let others = survey.spans(&block.centre, foot.heights).filter(|span| span.element.0 != Kind::Ceiling);
    let mut floors: Vec<_> = slabs.map(Slab::top).collect();
    // The ground is no floor where a slab lies on it.
    let is_paved = survey
        .spans(&block.centre, [own.floor - STEP, own.floor + LEAST_DEPTH])
        .any(|span| span.element.0 == Kind::Slab);
    floors.extend((!is_paved && survey.is_bare_floor(level, &block.centre)).then_some(own.floor));
    // Out of doors, what is below the level may be planted, or on ground that falls away.
    let is_planted =
        !own.is_upstairs && !is_paved && bottom < own.floor && survey.rooms.is_outside(level, &block.centre);
    let walls = survey
        .bodies
        .within(&foot.bounds())
        .filter(|piece| house.walls[piece.wall].block(&piece.segment).distance(&block.centre) == 0.0);
    let mut perches = others.map(|span| span.top).chain(walls.map(|piece| house.walls[piece.wall].top()));
    if is_planted && block.heights[1] > own.floor || perches.any(|top| (bottom - top).abs() <= BUILD_UP) {
        return None;
    }
    match floors.into_iter().map(|top| bottom - top).min_by(|a, b| a.abs().total_cmp(&b.abs())) {
        Some(gap) if gap.abs() <= BUILD_UP => None,
        Some(gap) if gap > 0.0 => Some(format!("floats {} above its floor", length(gap))),
        Some(gap) => Some(format!("is sunk {} into its floor", length(-gap))),
        None => Some("has no floor under it".to_owned()),
    }
}

/// Whether an item that is no child of a wall or ceiling is placed as if it hung on one.
fn is_hung(survey: &Survey, item: &Item, block: &Block) -> bool {
    let (house, [bottom, top]) = (survey.house, block.heights);
    let on_wall = survey.bodies.within(&block.bounds().grown(BUILD_UP)).any(|piece| {
        let wall = &house.walls[piece.wall];
        let is_shallow = item.attached || 2.0 * block.reach(&across(&piece.segment.direction())) < DEEPEST_HUNG;
        is_shallow
            && wall.base < bottom
            && bottom < wall.top()
            && block.depth(&wall.block(&piece.segment), -BUILD_UP).is_some()
    });
    let lids = survey.spans(&block.centre, [bottom, top + SEAT_GAP]).map(|span| span.bottom);
    let mut lids = lids.chain(survey.rooms.room_at(item.level, &block.centre).map(|room| room.wall_top));
    let is_light = item.attached || top - bottom <= LONGEST_PENDANT && block.half.max() <= LONGEST_PENDANT / 2.0;
    on_wall
        || is_light
            && lids.any(|lid| {
                lid >= house.levels[item.level].floor + HEADROOM && bottom < lid && (top - lid).abs() <= SEAT_GAP
            })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn an_item_stands_on_something_or_hangs_from_something() {
        let found = |change| found(super::check, change);
        let at = |level: &str, position: [f64; 3]| found(json!({"it": item(level, [0.4; 3], position)}));
        assert_eq!(at("ground", [1.0, 0.5, 5.0]), [Error]);
        assert_eq!(at("ground", [1.0, -0.3, 5.0]), [Error]);
        assert_eq!(at("upper", [7.2, 0.0, 2.0]), [Error]);
        assert_eq!(at("upper", [2.0, 2.8, 3.0]), [Error]);
        assert_eq!(at("south", [9.0, 1.0, 0.3]), [Error]);
        for (host, position) in [
            ("ground", [2.0, 0.8, 3.0]),
            ("ground", [0.3, 1.4, 5.0]),
            ("ground", [1.0, 2.35, 5.0]),
            ("south", [2.0, 1.0, 0.3]),
        ] {
            assert_eq!(at(host, position), [], "{position:?}");
        }
        assert_eq!(
            found(json!({"post": {"type": "column", "parentId": "ground", "position": [1, 0.5, 5], "height": 1}})),
            [Error]
        );
    }
}
