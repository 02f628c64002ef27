//! Stairs that do not start on one floor and end at another.

use plumbline_report::Finding;

use crate::check::Outcome;
use crate::house::case::Case;
use crate::house::limits::STEP;
use crate::house::model::{Element, Kind, Stair};
use crate::house::plan::flat;
use crate::house::wording::{counting, finding, length};

pub(super) fn check(case: &Case) -> Outcome {
    let house = case.survey.house;
    let astray = |(index, (stair, landings)): (usize, (&Stair, &[Option<usize>; 2]))| {
        let (at, fault) = match landings {
            [Some(_), Some(_)] => return None,
            [_, None] => (stair.head(), "ends where there is no floor to step on to"),
            [None, _] => (stair.foot(), "starts where there is no floor to step up from"),
        };
        let floors = case.survey.levels_near(stair.level).map(|level| &house.levels[level]);
        let next = floors.filter(|_| landings[1].is_none()).find(|level| level.floor > stair.base + STEP);
        let help = next.filter(|level| (at.y - level.floor).abs() > STEP).map(|level| {
            format!(
                "it climbs {}, and {} is {} above its foot",
                length(at.y - stair.base),
                level.name,
                length(level.floor - stair.base)
            )
        });
        let found = finding(house, &[Element(Kind::Stair, index)], &at, format!("{} {fault}", stair.name));
        Some(if help.is_some() { Finding { help, ..found } } else { case.survey.unless_unmodelled(found, &flat(&at)) })
    };
    counting("stairs that do not arrive", house.stairs.iter().zip(&case.access.landings).enumerate().filter_map(astray))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn a_stair_ends_at_a_floor() {
        let found = |change| found(super::check, change);
        assert_eq!(found(json!({"stair": {"position": [12, 0, 1]}})), [Error]);
        assert_eq!(found(json!({"stair": {"totalRise": 2}, "flight": {"height": 2}})), [Error]);
        assert_eq!(
            found(json!({"stair": {"position": [7.2, 1, 1.3], "totalRise": 1.8}, "flight": {"height": 1.8}})),
            [Error]
        );
        // With no `totalRise`, Pascal stretches the flight to the next level.
        assert_eq!(found(json!({"flight": {"height": 2}})), []);
    }
}
