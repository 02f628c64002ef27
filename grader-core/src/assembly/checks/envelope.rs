//! The `envelope` check: the whole fits in a box of the task's size, standing any way up.

use plumbline_report::Finding;
use plumbline_report::number::round;
use rustc_hash::FxHashSet;

use crate::assembly::case::Case;
use crate::assembly::model::Solid;
use crate::assembly::wording::{millimetres, place, sides};
use crate::check::Outcome;
use crate::geometry::{Aabb, Rigid, Vec3};

pub(super) const ID: &str = "envelope";

/// The box is tried along the file's axes, and along those of this many of the largest parts.
const FRAMES: usize = 16;
/// A side may be this much over, in millimetres, which is rounding.
const SLACK: f64 = 1e-3;

pub(super) fn check(case: &Case) -> Option<Outcome> {
    let sorted = |mut sides: [f64; 3]| {
        sides.sort_by(f64::total_cmp);
        Vec3::from(sides)
    };
    let (own, allowed) = (&case.submitted, sorted(case.rules.envelope_mm?));
    let bounds_in = |frame: &Rigid| {
        let each = own.solids.iter().map(|solid| solid.shape.bounds(&frame.inverse().after(&solid.placement)));
        each.fold(Aabb::EMPTY, |all, one| all.union(&one))
    };
    let mut largest: Vec<&Solid> = own.solids.iter().collect();
    largest.sort_by(|a, b| b.shape.size.norm().total_cmp(&a.shape.size.norm()));
    let of_parts = largest.iter().map(|solid| Rigid { rotation: solid.placement.rotation, ..Rigid::IDENTITY });
    let mut seen = FxHashSet::default();
    let frames = [Rigid::IDENTITY].into_iter().chain(of_parts).filter(|frame| seen.insert(frame.rounded()));
    let boxes = frames.take(1 + FRAMES).map(|frame| (bounds_in(&frame), frame)).filter(|it| !it.0.is_empty());
    let excess = |bounds: &Aabb| (sorted(bounds.extents().into()) - allowed).max();
    let Some((bounds, frame)) = boxes.min_by(|a, b| excess(&a.0).total_cmp(&excess(&b.0))) else {
        return Some(Outcome::unmeasured("no part could be measured"));
    };
    let size = sorted(bounds.extents().into());
    let summary = format!("it measures {} mm, and may take {} mm", sides(size), sides(allowed));
    let side = (size - allowed).imax();
    let finding = Finding::new(ID, format!("the whole is {} too large: {summary}", millimetres(excess(&bounds))))
        .about(Vec::new(), place(frame.apply(&bounds.centre())))
        .measuring(round(size[side], 3), allowed[side], "mm");
    Some(own.outcome(summary, Vec::from_iter((excess(&bounds) > SLACK).then_some(finding))))
}
