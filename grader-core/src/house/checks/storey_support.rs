//! Storeys that do not stand on the one below: they float over it, sink into it or hang off its side.

use plumbline_report::Finding;

use crate::check::Outcome;
use crate::geometry::{Vec2, Vec3};
use crate::house::case::Case;
use crate::house::limits::{LEAST_DEPTH, LONGEST_CANTILEVER, SEAT_GAP};
use crate::house::model::{Element, House, Kind};
use crate::house::plan::{across, flat, raised};
use crate::house::survey::Survey;
use crate::house::wording::{counting, finding, length, measuring};

/// In how many directions the outlines of the two are compared.
const DIRECTIONS: u32 = 16;

/// The top of a wall's end or of a column.
type Post = Vec3;

pub(super) fn check(case: &Case) -> Outcome {
    let (survey, house) = (case.survey, case.survey.house);
    let (mut walls, mut posts) = (vec![Vec::new(); house.levels.len()], vec![Vec::new(); house.levels.len()]);
    let mut undersides: Vec<_> = house.levels.iter().map(|level| level.floor).collect();
    for (index, wall) in house.walls.iter().enumerate() {
        walls[wall.level].push(index);
        posts[wall.level]
            .extend(wall.pieces.iter().flat_map(|piece| [piece.from, piece.to]).map(|end| raised(&end, wall.top())));
        undersides[wall.level] = undersides[wall.level].min(wall.base);
    }
    house
        .columns
        .iter()
        .for_each(|column| posts[column.level].push(column.pose.translation + Vec3::y() * column.size.y));
    house.slabs.iter().for_each(|slab| undersides[slab.level] = undersides[slab.level].min(slab.underside()));

    let is_over_walls = |level: usize| survey.levels_near(level).any(|other| other < level && !walls[other].is_empty());
    let storeys = (0..house.levels.len()).filter(|&level| !walls[level].is_empty() && is_over_walls(level));
    let unsound = storeys.filter_map(|level| {
        let below: Vec<Post> =
            survey.levels_near(level).filter(|&other| other < level).flat_map(|other| posts[other].clone()).collect();
        sunk(survey, level, &walls[level])
            .or_else(|| unsupported(house, level, &walls[level], &below, undersides[level]))
    });
    counting("storeys that do not stand on the one below", unsound)
}

/// The deepest place where a wall from below comes up inside one of a storey's own.
fn sunk(survey: &Survey, level: usize, walls: &[usize]) -> Option<Finding> {
    let house = survey.house;
    let pieces = walls.iter().flat_map(|&index| house.walls[index].pieces.iter().map(move |piece| (index, piece)));
    let overlaps = pieces.flat_map(|(index, piece)| {
        let wall = &house.walls[index];
        survey.bodies.within(&wall.block(piece).bounds()).filter_map(move |other| {
            let lower = Some(&house.walls[other.wall]).filter(|lower| lower.level < level)?;
            let [from, to] = piece.common_stretch(&other.segment, wall.doubling_distance(lower))?;
            let at = raised(&piece.at((from + to) / 2.0), wall.base);
            (to - from > wall.thickness + lower.thickness).then_some((lower.top() - wall.base, [index, other.wall], at))
        })
    });
    let (depth, pair, at) = overlaps.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|(depth, ..)| *depth > SEAT_GAP)?;
    let [upper, lower] = pair.map(|wall| &house.walls[wall]);
    let message = format!(
        "{} is sunk {} into the storey below: {} comes up inside {}",
        house.levels[level].name,
        length(depth),
        lower.name,
        upper.name
    );
    let help = format!("the `height` of {} is less than that of its walls", house.levels[lower.level].name);
    Some(
        measuring(finding(house, &pair.map(|wall| Element(Kind::Wall, wall)), &at, message), depth, SEAT_GAP)
            .with_help(help),
    )
}

/// A storey is carried if its middle is among the posts that reach it, and none of it is far beyond them.
fn unsupported(house: &House, level: usize, walls: &[usize], below: &[Post], underside: f64) -> Option<Finding> {
    let parts: Vec<_> = walls.iter().map(|&wall| Element(Kind::Wall, wall)).collect();
    let chords: Vec<_> = walls.iter().map(|&wall| house.walls[wall].chord).collect();
    let ends: Vec<_> = chords.iter().flat_map(|chord| [chord.from, chord.to]).collect();
    let middle = ends.iter().sum::<Vec2>() / ends.len() as f64;
    // Two convex outlines compare by how far each reaches in every direction: their support functions.
    let carries = |least_top: f64| {
        (0..DIRECTIONS).all(|turn| {
            let (sin, cos) = libm::sincos(std::f64::consts::TAU * f64::from(turn) / f64::from(DIRECTIONS));
            let way = chords[0].direction() * cos + across(&chords[0].direction()) * sin;
            let posts = below.iter().filter(|post| post.y >= least_top);
            let reach = posts.map(|post| flat(post).dot(&way)).fold(f64::NEG_INFINITY, f64::max);
            middle.dot(&way) <= reach + LEAST_DEPTH
                && ends.iter().all(|end| end.dot(&way) <= reach + LONGEST_CANTILEVER)
        })
    };
    // A ground floor may reach beyond its cellar, on to the ground.
    let is_upstairs = house.levels[level].is_upstairs;
    let least_top = underside - SEAT_GAP;
    if carries(least_top) || !is_upstairs && below.iter().any(|post| post.y >= least_top) {
        return None;
    }
    let (name, at) = (&house.levels[level].name, raised(&middle, underside));
    if is_upstairs && !carries(f64::NEG_INFINITY) {
        return Some(finding(house, &parts, &at, format!("{name} hangs beyond the walls and columns below it")));
    }
    let gap = below.iter().map(|post| underside - post.y).filter(|gap| *gap > SEAT_GAP).fold(f64::INFINITY, f64::min);
    let found = finding(house, &parts, &at, format!("{name} floats {} above the walls below it", length(gap)));
    Some(measuring(found, gap, SEAT_GAP).with_help("give those walls no `height`, and they reach the floor above"))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn a_storey_neither_floats_nor_sinks_nor_hangs() {
        let found = |change| found(super::check, change);
        let low = json!({"height": 2.2});
        assert_eq!(found(json!({"south": low, "east": low, "north": low, "west": low})), [Error]);
        assert_eq!(found(json!({"south": {"height": 2.8}})), []);
        assert_eq!(found(json!({"south": {"height": 3.2}})), [Error]);
        assert_eq!(found(json!({"upper-east": {"start": [10, 0], "end": [10, 6]}})), []);
        assert_eq!(found(json!({"upper-east": {"start": [11, 0], "end": [11, 6]}})), [Error]);
    }
}
