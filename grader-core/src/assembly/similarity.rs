//! How like a lone reference part a submission is, in the measures that text-to-CAD work reports.

use plumbline_report::assembly::ShapeMetrics;
use plumbline_report::number::round;

use super::case::{Case, Key};
use super::matching::difference::common_volume;
use super::matching::pair::Likeness;
use super::matching::registration::surface_points;
use super::model::Solid;
use crate::geometry::{Vec3, near_pairs};
use crate::threads;

/// How many points of either surface are measured.
const SAMPLES: usize = 2048;
/// The F-score counts a point as right within this share of the reference's diagonal (Tatarchenko and others, 2019).
const F_SCORE_REACH: f64 = 0.01;
/// With more solids than this, the submission is no attempt at one part.
const MAX_SOLIDS: usize = 256;

/// `None` unless the reference is one solid, and everything could be measured.
pub(super) fn measure(case: &Case, key: &Key) -> Option<ShapeMetrics> {
    let ([wanted], own) = (key.parts.solids, case.submitted.solids) else { return None };
    if case.has_unsound_parts() || own.len() > MAX_SOLIDS {
        return None;
    }
    let is_in_place =
        key.placing(0).is_some_and(|(pair, _)| pair.full_displacement(&key.matching.motion).travel() < 1e-4);
    if matches!(own, [only] if only.shape.id == wanted.shape.id) && is_in_place {
        return Some(ShapeMetrics { iou: 1.0, f_score: 1.0, chamfer_mm: 0.0 });
    }
    let wanted = Solid { placement: key.matching.motion.after(&wanted.placement), ..wanted.clone() };
    let (iou, [precision, recall]) = (iou(case, key, &wanted), {
        let wanted = std::slice::from_ref(&wanted);
        <[_; 2]>::from(threads::join(|| distances(own, wanted), || distances(wanted, own)))
    });
    let mean = |values: &mut dyn ExactSizeIterator<Item = f64>| {
        let count = values.len().max(1);
        values.sum::<f64>() / count as f64
    };
    let chamfer = (mean(&mut precision.iter().copied()) + mean(&mut recall.iter().copied())) / 2.0;
    let reach = F_SCORE_REACH * wanted.shape.size.norm();
    let [precision, recall] = [precision, recall].map(|all| mean(&mut all.iter().map(|it| f64::from(*it <= reach))));
    let f_score = if precision + recall > 0.0 { 2.0 * precision * recall / (precision + recall) } else { 0.0 };
    Some(ShapeMetrics { iou: round(iou, 4), f_score: round(f_score, 4), chamfer_mm: round(chamfer, 4) })
}

/// Exact for submitted solids that do not overlap one another. Otherwise it errs low, so that copies gain nothing.
fn iou(case: &Case, key: &Key, wanted: &Solid) -> f64 {
    let own = case.submitted.solids;
    let common = |(part, solid): (usize, &Solid)| {
        let motion = solid.placement.inverse().after(&wanted.placement);
        match key.placing(part) {
            Some((pair, off)) if off.travel() < 1e-4 => match &pair.likeness {
                Likeness::Changed(revision) => revision.difference.common,
                Likeness::Same if solid.shape.id == wanted.shape.id => solid.shape.mesh_volume(),
                Likeness::Same | Likeness::Stock(_) => common_volume(wanted.shape, solid.shape, &motion),
            },
            _ => common_volume(wanted.shape, solid.shape, &motion),
        }
    };
    let each: Vec<f64> = own.iter().enumerate().map(common).collect();
    let pairs: Vec<_> = near_pairs(&case.submitted.boxes, 0.0).collect();
    let twice: f64 = case.joints.overlaps(own, &pairs).iter().flatten().map(|overlap| overlap.volume).sum();
    let common = each.iter().copied().fold(each.iter().sum::<f64>() - twice, f64::max);
    let volumes: f64 = own.iter().chain([wanted]).map(|solid| solid.shape.mesh_volume()).sum();
    (common / (volumes - common)).clamp(0.0, 1.0)
}

/// How far evenly spread points of some solids are from the surfaces of others.
fn distances(from: &[Solid], to: &[Solid]) -> Vec<f64> {
    let area: f64 = from.iter().map(|solid| solid.shape.mass.area).sum();
    let points = from.iter().flat_map(|solid| {
        let count = (SAMPLES as f64 * solid.shape.mass.area / area).ceil() as usize;
        surface_points(solid.shape.body(), count).into_iter().map(|point| solid.placement.apply(&point))
    });
    let distance = |point: Vec3| {
        to.iter().fold(f64::INFINITY, |least, solid| {
            let point = solid.placement.unapply(&point);
            solid.shape.body().nearest_to(&point, least).map_or(least, |(_, foot)| (foot - point).norm())
        })
    };
    points.map(distance).collect()
}
