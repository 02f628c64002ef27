//! Walls and columns that stand across a door or a window, and stairs that stand across a door.

use crate::check::Outcome;
use crate::geometry::Vec2;
use crate::house::case::Case;
use crate::house::limits::{LEAST_DEPTH, PASSAGE};
use crate::house::model::{Element, Host, Kind, Opening};
use crate::house::plan::{Block, shared};
use crate::house::wording::{counting, finding};

/// How far in front of and behind its wall an opening must be clear, in metres.
const CLEARANCE: f64 = 0.2;
/// The share of its width, in the middle, that must be clear. A partition may graze a jamb.
const CLEAR_SHARE: f64 = 0.7;

pub(super) fn check(case: &Case) -> Outcome {
    let (survey, house) = (case.survey, case.survey.house);
    let blocked = |(index, opening): (usize, &Opening)| {
        let Host::Wall(own) = opening.host else { return None };
        let (host, [sill, head]) = (&house.walls[own], opening.heights());
        let whole = opening
            .line()
            .block(host.thickness + 2.0 * CLEARANCE, [sill + opening.height / 4.0, head - opening.height / 4.0]);
        let way =
            Block { half: Vec2::new((whole.half.x - opening.padding).max(0.0) * CLEAR_SHARE, whole.half.y), ..whole };
        let walls = survey.plan.around(opening.level, &way.centre, way.half.norm()).filter(|piece| {
            let wall = &house.walls[piece.wall];
            // A wall that doubles the host is a fault of its own, and one that lines it may have the same opening.
            let doubles = || host.chord.common_stretch(&piece.segment, host.doubling_distance(wall)).is_some();
            let matches = |&other: &usize| {
                let other = &house.openings[other];
                shared(other.span(&host.chord), opening.span(&host.chord)) >= CLEAR_SHARE * opening.width
                    && wall.chord.is_parallel(&host.chord)
            };
            piece.wall != own
                && way.depth(&wall.block(&piece.segment), LEAST_DEPTH).is_some()
                && !doubles()
                && !survey.openings[piece.wall].iter().any(matches)
        });
        let columns = survey.solids_near(&way.bounds()).map(|(element, _)| element).filter(|&Element(kind, column)| {
            kind == Kind::Column && way.depth(&house.columns[column].block(), LEAST_DEPTH).is_some()
        });
        // A wide archway may have a post in it, and still leave a way on each side.
        let columns = columns.filter(|&Element(_, column)| {
            !opening.bare || opening.width - house.columns[column].width_along(&opening.direction) < 2.0 * PASSAGE
        });
        let stairs = survey.solids_near(&way.bounds()).filter(|&(Element(kind, stair), tread)| {
            kind == Kind::Stair
                && survey.is_doorway(opening)
                && way.depth(&house.stairs[stair].treads[tread].block(), LEAST_DEPTH).is_some()
        });
        let blocker = walls
            .map(|piece| Element(Kind::Wall, piece.wall))
            .chain(columns)
            .chain(stairs.map(|(stair, _)| stair))
            .next()?;
        let message = format!("{} stands across {}", house.describe(blocker).0, opening.name);
        (survey.excess(opening).0 <= LEAST_DEPTH)
            .then(|| finding(house, &[Element(Kind::Opening, index), blocker], &opening.centre, message))
    };
    counting("openings with a wall, column or stair across them", house.openings.iter().enumerate().filter_map(blocked))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn a_partition_may_graze_a_jamb_but_not_end_in_the_doorway() {
        let found = |change| found(super::check, change);
        assert_eq!(found(json!({"front": {"position": [4.95, 1.05, 0]}})), []);
        assert_eq!(found(json!({"front": {"position": [4.6, 1.05, 0]}})), [Error]);
        assert_eq!(
            found(json!({"post": {"type": "column", "parentId": "ground", "position": [5.3, 0, 0.3]}})),
            [Error]
        );
        assert_eq!(found(json!({"lining": wall("ground", [4.65, 0.0], [4.65, 6.0])})), [Error]);
        let side = json!({"type": "door", "parentId": "east", "position": [3.5, 1.05, 0]});
        assert_eq!(found(json!({"side": side, "stair": {"position": [7.4, 0, 1.3]}})), [Error]);
    }
}
