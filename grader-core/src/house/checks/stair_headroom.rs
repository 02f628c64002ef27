//! Stairs that run under a floor, a ceiling, a roof or another flight with too little room to stand.

use plumbline_report::Finding;

use crate::check::Outcome;
use crate::house::case::Case;
use crate::house::limits::{HEADROOM, LEAST_DEPTH, STEP};
use crate::house::model::{Element, Kind, Stair, Tread};
use crate::house::plan::flat;
use crate::house::survey::Span;
use crate::house::wording::{counting, finding, length, measuring};

pub(super) fn check(case: &Case) -> Outcome {
    let (survey, house) = (case.survey, case.survey.house);
    let cramped = |(index, stair): (usize, &Stair)| {
        let lowest = |tread: &Tread| {
            let (at, feet) = (flat(&tread.centre()), tread.top);
            // One steps up on to what is no higher than a step. Where roofs overlap, only the highest is built.
            let is_obstacle = |span: &Span| match span.element.0 {
                Kind::Roof => !survey
                    .spans(&at, [span.top + LEAST_DEPTH, span.top + 2.0 * HEADROOM])
                    .any(|it| it.element.0 == Kind::Roof && it.bottom > span.bottom),
                kind => kind != Kind::Column && span.top > feet + STEP,
            };
            let over = survey.spans(&at, [feet, feet + HEADROOM - 1e-7]).filter(is_obstacle);
            over.map(|span| ((span.bottom - feet).max(0.0), span.element, tread.centre()))
                .min_by(|a, b| a.0.total_cmp(&b.0))
        };
        let (room, over, at) = stair.treads.iter().filter_map(lowest).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let message = format!("{} has {} of headroom under {}", stair.name, length(room), house.describe(over).0);
        let help = matches!(over.0, Kind::Slab | Kind::Ceiling)
            .then(|| "give that a hole over the whole of the stair".to_owned());
        Some(Finding {
            help,
            ..measuring(finding(house, &[Element(Kind::Stair, index), over], &at, message), room, HEADROOM)
        })
    };
    counting("stairs without headroom", house.stairs.iter().enumerate().filter_map(cramped))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn a_stair_needs_a_hole_which_pascal_may_cut() {
        let found = |change| found(super::check, change);
        assert_eq!(found(json!({"upper-floor": {"holes": []}})), [Error]);
        assert_eq!(found(json!({"upper-floor": {"holes": []}, "stair": {"slabOpeningMode": "destination"}})), []);
        assert_eq!(
            found(
                json!({"lid": {"type": "ceiling", "parentId": "ground", "polygon": [[0, 0], [8, 0], [8, 6], [0, 6]]}})
            ),
            [Error]
        );
    }
}
