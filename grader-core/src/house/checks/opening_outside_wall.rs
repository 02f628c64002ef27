//! Doors and windows that do not lie in the wall or the gable that they belong to.

use plumbline_report::Finding;
use plumbline_report::number::{grouped, round};

use crate::check::Outcome;
use crate::house::case::Case;
use crate::house::limits::LEAST_DEPTH;
use crate::house::model::{Element, Host, Kind, Opening, Wall};
use crate::house::plan::flat;
use crate::house::wording::{counting, finding, length, too_deep};

pub(super) fn check(case: &Case) -> Outcome {
    let (survey, house) = (case.survey, case.survey.house);
    let along = |opening: &Opening| match opening.host {
        Host::Wall(wall) => Some((house.walls[wall].chord.local(&flat(&opening.centre)).x, &house.walls[wall])),
        Host::Roof(_) => None,
    };
    let all_fractions = house.openings.iter().filter_map(along).all(|(along, _)| (-1e-6..=1.0 + 1e-6).contains(&along));
    let stray = |(index, opening): (usize, &Opening)| {
        let (excess, edge) = Some(survey.excess(opening)).filter(|(excess, _)| *excess > LEAST_DEPTH)?;
        let host = match opening.host {
            Host::Wall(wall) => &house.walls[wall].name,
            Host::Roof(roof) => &house.roofs[roof].name,
        };
        let help = along(opening).and_then(|(along, wall)| match edge {
            _ if all_fractions && opening.width / 2.0 - along > LEAST_DEPTH => Some(fraction_help(along, wall)),
            "face" if wall.pieces.len() > 1 => Some(
                "Pascal sets an opening on the straight line between a curved wall's ends: give it a straight wall"
                    .to_owned(),
            ),
            "face" => Some("position[2] is the distance from the wall's centreline: write 0".to_owned()),
            _ => None,
        });
        let message = format!("{} passes the {edge} of {host} by {}", opening.name, length(excess));
        Some(Finding {
            help,
            ..too_deep(finding(house, &[Element(Kind::Opening, index)], &opening.centre, message), excess)
        })
    };
    counting("openings that leave their wall", house.openings.iter().enumerate().filter_map(stray))
}

fn fraction_help(fraction: f64, wall: &Wall) -> String {
    let cause =
        "position[0] is in metres from the wall's start, and here all are within 0 to 1, as if they were fractions";
    match round(fraction * wall.chord.length(), 3) {
        0.0 => cause.to_owned(),
        metres => format!("{cause}; this one would be {}", grouped(metres, 3)),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::house::sample::*;

    #[test]
    fn an_opening_lies_in_its_wall_or_gable() {
        let found = |change| found(super::check, change);
        assert_eq!(found(json!({"front": {"position": [5.3, 1.05, 0.1]}})), []);
        assert_eq!(found(json!({"front": {"position": [5.3, 1.05, 0.3]}})), [Error]);
        assert_eq!(found(json!({"south": {"curveOffset": 1}})), [Error]);
        let gable = |face: &str, along: f64| json!({"pane": {"type": "window", "parentId": "slopes", "roofSegmentId": "slopes", "roofFace": face, "position": [along, 0.8, 0], "width": 0.6, "height": 0.6}});
        assert_eq!(found(gable("left", 3.0)), []);
        assert_eq!(found(gable("left", 1.0)), [Error]);
        assert_eq!(found(gable("front", 3.0)), [Error]);
    }
}
