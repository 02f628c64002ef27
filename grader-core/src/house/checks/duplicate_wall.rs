//! Pairs of walls of one level that stand in each other along a stretch.

use std::collections::BTreeMap;

use crate::check::Outcome;
use crate::geometry::Vec2;
use crate::house::case::Case;
use crate::house::limits::LEAST_DEPTH;
use crate::house::model::{Element, Kind};
use crate::house::plan::{raised, shared};
use crate::house::wording::{counting_pairs, finding, length, too_deep};

pub(super) fn check(case: &Case) -> Outcome {
    let house = case.survey.house;
    let mut doubled: BTreeMap<[usize; 2], (f64, Vec2)> = BTreeMap::new();
    for (a, b) in case.survey.plan.pairs().filter(|(a, b)| a.wall != b.wall) {
        let (first, second) = (&house.walls[a.wall], &house.walls[b.wall]);
        // Walls that are out of line may lap at a joint, by about their thickness.
        let lapped = || {
            let stretch = a.segment.common_stretch(&b.segment, first.doubling_distance(second));
            stretch.filter(|[from, to]| to - from > first.thickness + second.thickness)
        };
        let is_stacked = shared([first.base, first.top()], [second.base, second.top()]) <= LEAST_DEPTH;
        if let Some([from, to]) =
            a.segment.common_stretch(&b.segment, LEAST_DEPTH).or_else(lapped).filter(|_| !is_stacked)
        {
            doubled.entry([a.wall, b.wall]).or_insert((0.0, a.segment.at((from + to) / 2.0))).0 += to - from;
        }
    }
    let found = doubled.into_iter().filter(|(_, (common, _))| *common > LEAST_DEPTH).map(|(pair, (common, at))| {
        let [a, b] = pair.map(|wall| &house.walls[wall]);
        let message = format!("{} and {} stand in each other for {}", a.name, b.name, length(common));
        too_deep(
            finding(house, &pair.map(|wall| Element(Kind::Wall, wall)), &raised(&at, a.centre().y), message),
            common,
        )
    });
    counting_pairs("pairs of walls that share a stretch", found)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn walls_may_be_face_to_face_or_one_on_another() {
        let found = |change| found(super::check, change);
        assert_eq!(found(json!({"copy": wall("ground", [4.53, 0.0], [4.53, 6.0])})), [Error]);
        assert_eq!(found(json!({"copy": wall("ground", [4.7, 0.0], [4.7, 6.0])})), []);
        let beam =
            json!({"type": "wall", "parentId": "ground", "start": [4.5, 0], "end": [4.5, 6], "supportOffset": 2.2});
        assert_eq!(found(json!({"partition": {"height": 2.2}, "beam": beam})), []);
    }
}
