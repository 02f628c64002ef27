//! Stairs that cannot be climbed: too steep, too narrow, or with too high a step.

use plumbline_report::number::round;

use crate::check::Outcome;
use crate::house::case::Case;
use crate::house::limits::{PASSAGE, STEP};
use crate::house::model::{Element, Kind, Stair};
use crate::house::wording::{counting, finding, length, measuring};

/// Anything steeper is a ladder. Building codes stop at about 42°, and loft stairs at 50°.
const STEEPEST_DEG: f64 = 50.0;

pub(super) fn check(case: &Case) -> Outcome {
    let house = case.survey.house;
    let unclimbable = |(index, stair): (usize, &Stair)| {
        let found = |fault: String| {
            finding(house, &[Element(Kind::Stair, index)], &stair.centre(), format!("{} {fault}", stair.name))
        };
        let pitch = round(libm::atan(stair.gradient).to_degrees(), 1);
        let tops = || stair.treads.iter().map(|tread| tread.top);
        let riser =
            tops().zip([stair.base].into_iter().chain(tops())).map(|(top, below)| top - below).fold(0.0, f64::max);
        if pitch > STEEPEST_DEG {
            let run = length((stair.head().y - stair.base) / libm::tan(STEEPEST_DEG.to_radians()));
            let found =
                found(format!("has a pitch of {pitch}° (limit {STEEPEST_DEG}°)")).measuring(pitch, STEEPEST_DEG, "deg");
            Some(found.with_help(format!("its flights need to be at least {run} long together")))
        } else if riser > STEP {
            Some(
                measuring(found(format!("has a step {} high", length(riser))), riser, STEP)
                    .with_help("raise its `stepCount`"),
            )
        } else {
            (stair.width() < PASSAGE)
                .then(|| measuring(found(format!("is only {} wide", length(stair.width()))), stair.width(), PASSAGE))
        }
    };
    counting("stairs too steep or narrow to climb", house.stairs.iter().enumerate().filter_map(unclimbable))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn fifty_degrees_is_the_limit() {
        let found = |change| found(super::check, change);
        assert_eq!(found(json!({"flight": {"length": 2.36}})), []);
        assert_eq!(found(json!({"flight": {"length": 2.33}})), [Error]);
        assert_eq!(found(json!({"flight": {"stepCount": 3}})), [Error]);
        assert_eq!(found(json!({"flight": {"width": 0.2}})), [Error]);
    }
}
