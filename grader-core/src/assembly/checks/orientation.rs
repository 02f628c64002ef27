//! The `orientation` check: each part faces the right way, and no turn carries its ends out of place.

use plumbline_report::Finding;
use plumbline_report::assembly::Orientation;
use plumbline_report::number::{counted, grouped, round};

use crate::assembly::case::{Case, Key};
use crate::assembly::limits::ROUNDING;
use crate::assembly::matching::pair::{Displacement, Pair};
use crate::assembly::wording::millimetres;
use crate::check::Outcome;

pub(super) const ID: &str = "orientation";

/// A part has a length to speak of if its longest side is this many times the next.
const ELONGATED: f64 = 1.2;

pub(super) fn check(case: &Case, key: &Key) -> (Outcome, Orientation) {
    let limits = &case.limits;
    let (turned, aligned): (Vec<_>, Vec<_>) = key.placings().partition(|(pair, off)| pair.is_misrotated(off, limits));
    let findings = turned.iter().map(|(pair, off)| key.mending(pair, finding(case, key, pair, off), "it")).collect();
    let aligned_pct = round(100.0 * aligned.len() as f64 / key.parts.solids.len() as f64, 2);
    let parts = if turned.is_empty() { "no part".to_owned() } else { counted(turned.len(), "part") };
    let summary = format!("{parts} turned by over {}° or {} mm", limits.angle_deg, limits.position_mm);
    (case.outcome_of_pairs(key, summary, findings), Orientation { aligned_pct, misrotated: turned.len() })
}

fn finding(case: &Case, key: &Key, pair: &Pair, off: &Displacement) -> Finding {
    let (shape, limits) = (&pair.kind.shape, &case.limits);
    let [_, width, length] = shape.sorted_size();
    let is_lengthways =
        off.turn.axis.dot(&pair.pose.axis(shape.size.imax())).abs() > 0.999 && length > ELONGATED * width;
    let axis = if is_lengthways { "its length".to_owned() } else { off.axis_name() };
    let predicate = format!("is turned {}° about {axis}", grouped(off.turn.degrees, 1));
    if off.turn.degrees > limits.angle_deg + ROUNDING {
        return case.about_pair(key, ID, pair, &predicate).measuring(
            round(off.turn.degrees, 2),
            limits.angle_deg,
            "deg",
        );
    }
    let sweep = pair.sweep(&off.turn);
    let predicate = format!("{predicate}, which puts its ends {} out", millimetres(sweep));
    case.about_pair(key, ID, pair, &predicate).measuring(round(sweep, 3), limits.position_mm, "mm")
}
