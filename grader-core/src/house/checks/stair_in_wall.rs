//! Stairs with a wall or a column in the way.

use crate::check::Outcome;
use crate::house::case::Case;
use crate::house::limits::{HEADROOM, LEAST_DEPTH, STEP};
use crate::house::model::{Element, Kind, Stair};
use crate::house::plan::Segment;
use crate::house::wording::{counting, finding};

pub(super) fn check(case: &Case) -> Outcome {
    let (survey, house) = (case.survey, case.survey.house);
    let barred = |(index, stair): (usize, &Stair)| {
        let nexts = stair.treads.iter().skip(1).chain([stair.last()]);
        let (barrier, tread) = stair.treads.iter().zip(nexts).find_map(|(tread, next)| {
            let [left, middle, right] = tread.footfalls();
            let walks = [Segment { from: left, to: right }, Segment { from: middle, to: next.footfalls()[1] }];
            let wall =
                walks.iter().find_map(|walk| survey.barrier(walk, tread.top)).map(|wall| Element(Kind::Wall, wall));
            let column = || {
                let body = walks[0].block(walks[1].length(), [tread.top + STEP, tread.top + HEADROOM]);
                let mut near = survey.solids_near(&body.bounds()).map(|(element, _)| element);
                near.find(|&Element(kind, column)| {
                    kind == Kind::Column && body.depth(&house.columns[column].block(), LEAST_DEPTH).is_some()
                })
            };
            Some((wall.or_else(column)?, tread))
        })?;
        let message = format!("{} passes through {}", stair.name, house.describe(barrier).0);
        Some(finding(house, &[Element(Kind::Stair, index), barrier], &tread.centre(), message))
    };
    counting("stairs through a wall or column", house.stairs.iter().enumerate().filter_map(barred))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn a_stair_may_be_snapped_to_a_wall_but_not_cross_one() {
        let found = |change| found(super::check, change);
        assert_eq!(found(json!({"stair": {"position": [7.5, 0, 1.3]}})), []);
        assert_eq!(found(json!({"across": wall("ground", [4.5, 2.0], [8.0, 2.0])})), [Error]);
        assert_eq!(found(json!({"across": wall("upper", [4.5, 4.0], [8.0, 4.0])})), [Error]);
        assert_eq!(found(json!({"post": {"type": "column", "parentId": "ground", "position": [7.2, 0, 2]}})), [Error]);
    }
}
