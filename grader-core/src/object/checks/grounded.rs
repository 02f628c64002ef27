//! `grounded`: the lowest point is at y = 0.

use crate::check::Outcome;
use crate::object::model::Model;
use crate::object::wording::{brief, finding};

/// How far the lowest point may be from y = 0, as a share of the diagonal.
pub const GROUND_TOLERANCE: f64 = 0.005;

pub fn grounded(model: &Model) -> Outcome {
    let (height, limit) = (model.rounded(model.ground), model.rounded(GROUND_TOLERANCE * model.size));
    let lowest = || (0..model.pieces.len()).filter(|&piece| model.foot(piece).y <= model.ground + model.contact());
    if lowest().all(|piece| model.uncertain[piece]) {
        let subject = model.describe(lowest().next().unwrap_or(0));
        return Outcome::unmeasured(format!(
            "the lowest point is on {subject}, and it is not known where that is drawn"
        ));
    }
    if height.abs() <= limit {
        return Outcome::right(format!("the lowest point is at y = {}", brief(height)));
    }
    let piece = lowest().find(|&piece| model.foot(piece).y == model.ground).unwrap_or(0);
    let (subject, at) = (model.describe(piece), model.place(model.foot(piece)));
    let message = format!("the lowest point, on {subject}, is at y = {} (limit ±{})", brief(height), brief(limit));
    let fault = finding(message).about(vec![model.part_ref(piece)], at).measuring(height, limit, "units");
    Outcome::fault(fault.with_help(format!("move the whole object by {} along y", brief(-height))))
}
