//! Wall ends that meet no other wall, which is how an open loop shows. Stubs and garden walls are legitimate.

use crate::check::Outcome;
use crate::house::case::Case;
use crate::house::model::{Element, Kind};
use crate::house::plan::raised;
use crate::house::wording::{counting, finding, warning};

pub(super) fn check(case: &Case) -> Outcome {
    let house = case.survey.house;
    let mut findings = Vec::new();
    for (index, wall) in house.walls.iter().enumerate() {
        for (end, word) in [(wall.chord.from, "start"), (wall.chord.to, "end")] {
            if case.survey.plan.joined(index, end).next().is_none() {
                let message = format!("the {word} of {} meets no other wall", wall.name);
                findings.push(warning(finding(
                    house,
                    &[Element(Kind::Wall, index)],
                    &raised(&end, wall.centre().y),
                    message,
                )));
            }
        }
    }
    counting("wall ends that meet no wall", findings)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn an_end_may_stop_at_a_face() {
        let found = |change| found(super::check, change);
        assert_eq!(found(json!({"partition": {"end": [4.5, 5.9]}})), []);
        assert_eq!(found(json!({"partition": {"end": [4.5, 5.8]}})), [Warning]);
    }
}
