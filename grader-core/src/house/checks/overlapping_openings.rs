//! Pairs of doors and windows that share part of one plane.

use crate::check::Outcome;
use crate::geometry::near_pairs;
use crate::house::case::Case;
use crate::house::limits::LEAST_DEPTH;
use crate::house::model::{Element, Kind, Opening};
use crate::house::plan::{raised, shared};
use crate::house::wording::{counting_pairs, finding, length, too_deep};

pub(super) fn check(case: &Case) -> Outcome {
    let (house, openings) = (case.survey.house, &case.survey.house.openings);
    let bounds = |opening: &Opening| opening.line().block(0.0, opening.heights()).bounds();
    let boxes: Vec<_> = openings.iter().map(bounds).collect();
    let overlap = |(a, b): (usize, usize)| {
        let [from, to] = openings[a].line().common_stretch(&openings[b].line(), SAME_PLANE)?;
        let depth = (to - from).min(shared(openings[a].heights(), openings[b].heights()))
            - openings[a].padding
            - openings[b].padding;
        (depth > LEAST_DEPTH && openings[a].level == openings[b].level).then(|| {
            let at = raised(&openings[a].line().at((from + to) / 2.0), boxes[a].intersection(&boxes[b]).centre().y);
            let message = format!("{} and {} overlap by {}", openings[a].name, openings[b].name, length(depth));
            too_deep(finding(house, &[a, b].map(|index| Element(Kind::Opening, index)), &at, message), depth)
        })
    };
    counting_pairs("pairs of openings that overlap", near_pairs(&boxes, SAME_PLANE).filter_map(overlap))
}

/// Openings this near, in metres, are in one plane: it is half of a thin wall.
const SAME_PLANE: f64 = 0.05;

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn a_window_may_be_beside_a_door_but_not_across_it() {
        let found = |change| found(super::check, change);
        let window = |along: f64| json!({"pane": {"type": "window", "parentId": "south", "position": [along, 1.5, 0]}});
        assert_eq!(found(window(4.1)), []);
        assert_eq!(found(window(4.2)), [Error]);
    }
}
