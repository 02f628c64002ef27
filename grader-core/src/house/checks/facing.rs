//! Whether items face the way that their counterparts do.

use plumbline_report::Finding;
use plumbline_report::number::{grouped, round};

use crate::check::Outcome;
use crate::geometry::Vec3;
use crate::house::matching::{Judge, Laid};
use crate::house::model::{Item, Kind};
use crate::house::rules::Rules;

/// The outcome, and the submitted items that face the wrong way.
pub fn check(laid: &Laid, counterparts: &[Option<usize>]) -> (Outcome, Vec<usize>) {
    let (rules, limit) = (laid.rules, laid.rules.orientation.tolerance());
    let judge = Judge { kind: Kind::Item, laid, limit: rules.item_tolerance };
    let (mut graded, mut misturned, mut findings) = (0, Vec::new(), Vec::new());
    for pair in counterparts.iter().enumerate().filter_map(|(own, wanted)| Some((own, (*wanted)?))) {
        let (own, other) = (&laid.house.items[pair.0], &laid.key.items[pair.1]);
        let Some(error) = facing_error(own, 0.0, other, rules) else { continue };
        graded += 1;
        if error > limit {
            let fault = format!("faces {}° from the right way (limit {}°)", grouped(error, 1), grouped(limit, 1));
            let found = judge.finding(&judge.measured(pair, own.pose.translation, Vec3::zeros()), &fault);
            findings.push(Finding {
                help: degrees_help(own, Some((other, rules))),
                ..found.measuring(round(error, 1), limit, "deg")
            });
            misturned.push(pair.0);
        }
    }
    (Outcome::measured(format!("{} of {graded} face the right way", graded - misturned.len()), findings), misturned)
}

/// How far off an item would face after a further `turn`, in degrees, if its facing is graded. Leaning counts too.
fn facing_error(item: &Item, turn: f64, wanted: &Item, rules: &Rules) -> Option<f64> {
    let yaw = rules.orientation.error(&item.asset, (item.yaw() + turn - wanted.yaw()).to_degrees());
    let error = yaw.max((item.tilt() - wanted.tilt()).abs().to_degrees());
    // Rounding must not fail a facing that is exactly at the limit.
    rules.orientation.grades(&item.asset).then_some((error * 1e6).round() / 1e6)
}

/// What to write instead, if an item's yaw looks like degrees.
pub(super) fn degrees_help(item: &Item, wanted: Option<(&Item, &Rules)>) -> Option<String> {
    let degrees = item.written_degrees?;
    let right = wanted.and_then(|(wanted, rules)| {
        Some(facing_error(item, item.degrees_turn, wanted, rules)? <= rules.orientation.tolerance())
    });
    let radians = round(degrees.to_radians(), 4);
    Some(match right {
        Some(true) => format!(
            "its rotation is {degrees}, which would be right in degrees; Pascal reads radians, so write {radians}"
        ),
        Some(false) => format!(
            "its rotation is {degrees}, which would be wrong in degrees too; Pascal reads radians, and {degrees}° is {radians}"
        ),
        None => format!("Pascal reads radians: for {degrees} degrees, write {radians}"),
    })
}
