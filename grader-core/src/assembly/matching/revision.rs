//! Pairs parts that are left over with the empty places that they stand in: revised or wrong-handed parts.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::difference::{Difference, common_volume, iou};
use super::identity::Kinds;
use super::registration::{Fit, fits};
use crate::assembly::model::{Shape, Solid};
use crate::geometry::{Aabb, Bvh, Rigid};

/// A part stands for another if they share this much of their union. Below it, little of the design is left.
const LEAST_IOU: f64 = 0.3;
/// Boxes are compared with this margin, as a share of their diagonals, so that thin ones can meet.
const BOX_MARGIN: f64 = 0.05;
/// A part is tried in this many places, those whose boxes are most like its own.
const PLACES_PER_PART: usize = 3;
/// The most comparisons in one grade. A part that repeats in one pose is compared once.
const MAX_COMPARISONS: usize = 256;

/// How a part differs from the one whose place it has.
#[derive(Debug)]
pub(crate) struct Revision {
    pub is_mirror_image: bool,
    pub difference: Difference,
}

/// A part in a place.
#[derive(Clone)]
pub(super) struct Taken {
    /// From the frame of the wanted kind to that of the part's shape.
    pub motion: Rigid,
    /// `None` if, laid in the place, it is the wanted shape after all.
    pub revision: Option<Arc<Revision>>,
}

/// A place with no part.
pub(super) struct Vacancy {
    pub kind: usize,
    /// From the kind's frame to the submission's.
    pub pose: Rigid,
}

/// The index of each part that takes a place, and of that place. `may_be_moved` says which to search a pose for.
pub(super) fn fill(
    kinds: &Kinds,
    parts: &[&Solid],
    vacancies: &[Vacancy],
    may_be_moved: impl Fn(&Solid) -> bool,
) -> Vec<(usize, usize, Taken)> {
    let grown = |shape: &Shape, pose: &Rigid| shape.own_bounds().moved(pose).grown(BOX_MARGIN * shape.size.norm());
    let boxes: Vec<Aabb> = vacancies.iter().map(|it| grown(&kinds.shapes[it.kind], &it.pose)).collect();
    let (tree, mut offers) = (Bvh::new(&boxes), Vec::new());
    for (part, solid) in parts.iter().enumerate() {
        let (bounds, mut near) = (grown(solid.shape, &solid.placement), Vec::new());
        tree.search(|other| !other.intersection(&bounds).is_empty(), |place| near.push(place));
        if is_fusion(kinds, solid, near.iter().map(|&place| &vacancies[place])) {
            continue;
        }
        let volume = |place: usize| kinds.shapes[vacancies[place].kind].mass.volume / solid.shape.mass.volume;
        near.retain(|&place| (LEAST_IOU..1.0 / LEAST_IOU).contains(&volume(place)));
        let mut own: Vec<_> = near.into_iter().map(|place| (box_iou(&bounds, &boxes[place]), part, place)).collect();
        own.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.2.cmp(&b.2)));
        offers.extend(own.into_iter().take(PLACES_PER_PART).filter(|offer| offer.0 > 0.0));
    }
    offers.sort_by(|a, b| b.0.total_cmp(&a.0));

    let (mut filled, mut used, mut compared) = (Vec::new(), FxHashSet::default(), FxHashMap::default());
    for (_, part, place) in offers {
        let (solid, Vacancy { kind, pose }) = (parts[part], &vacancies[place]);
        let start = solid.placement.inverse().after(pose);
        let key = (solid.shape.id, *kind, start.rounded());
        let is_affordable = compared.len() < MAX_COMPARISONS || compared.contains_key(&key);
        if used.contains(&(0, part)) || used.contains(&(1, place)) || !is_affordable {
            continue;
        }
        let taken =
            compared.entry(key).or_insert_with(|| compare(kinds, *kind, solid.shape, start, may_be_moved(solid)));
        if let Some(taken) = taken {
            used.extend([(0, part), (1, place)]);
            filled.push((part, place, taken.clone()));
        }
    }
    filled
}

fn box_iou(a: &Aabb, b: &Aabb) -> f64 {
    let volume = |bounds: Aabb| if bounds.is_empty() { 0.0 } else { bounds.extents().product() };
    let common = volume(a.intersection(b));
    common / (volume(*a) + volume(*b) - common)
}

/// Whether a solid takes in two missing parts or more.
fn is_fusion<'a>(kinds: &Kinds, solid: &Solid, near: impl Iterator<Item = &'a Vacancy>) -> bool {
    /// A missing part is taken in if this many of the points on its surface are in or on the solid.
    const MOST: f64 = 0.9;
    let is_taken_in = |Vacancy { kind, pose }: &&Vacancy| {
        let (shape, motion) = (&kinds.shapes[*kind], solid.placement.inverse().after(pose));
        let mesh = shape.body().mesh();
        let points = (0..mesh.triangles.len()).step_by(mesh.triangles.len().div_ceil(32).max(1));
        let is_held = |&index: &usize| {
            let point = motion.apply(&mesh.triangle(index).centre());
            solid.shape.body().contains(&point) || solid.shape.body().is_near(&point, kinds.form(*kind).tolerance)
        };
        shape.mass.volume < solid.shape.mass.volume
            && points.clone().filter(is_held).count() as f64 >= MOST * points.len() as f64
    };
    near.take(64).filter(is_taken_in).nth(1).is_some()
}

fn compare(kinds: &Kinds, kind: usize, own: &Shape, start: Rigid, may_be_moved: bool) -> Option<Taken> {
    let (wanted, forms) = (&*kinds.shapes[kind], [kinds.form(kind), kinds.form(own.id)]);
    if forms[0].coincides(forms[1], &start) {
        return Some(Taken { motion: start, revision: None });
    }
    let is_mirror_image = forms[0].is_mirrored_by(forms[1]);
    let mut motion = start;
    if may_be_moved && !is_mirror_image {
        let found = fits(wanted, own, start, forms[0].reach(forms[1])).into_iter();
        motion = found.reduce(|best, next| if next.beats(&best) { next } else { best })?.motion;
        if forms[0].coincides(forms[1], &motion) {
            return Some(Taken { motion, revision: None });
        }
    }
    let common = common_volume(wanted, own, &motion);
    (is_mirror_image || iou(wanted, own, common) >= LEAST_IOU).then(|| {
        let difference = Difference::new([(wanted, forms[0]), (own, forms[1])], &motion, common);
        Taken { motion, revision: Some(Arc::new(Revision { is_mirror_image, difference })) }
    })
}

/// The motion from a lone reference part's kind to a shape that is not the same, with no other part to go by.
///
/// The pose as exported stands unless another is plainly better. Among the rest, the greatest common volume decides.
pub(super) fn align_alone(kinds: &Kinds, kind: usize, own: &Shape, as_exported: Rigid) -> Rigid {
    /// Fits that lay this much less of the surface on the other than the best does are dropped.
    const CONTENDING: f64 = 0.05;
    let wanted = &kinds.shapes[kind];
    let mut found = fits(wanted, own, as_exported, kinds.form(kind).reach(kinds.form(own.id)));
    let best = found.iter().map(|fit| fit.coincidence).fold(0.0, f64::max);
    if best >= 0.6 {
        if found[0].coincidence >= best - CONTENDING / 2.0 {
            return as_exported;
        }
        found.retain(|fit| fit.coincidence >= best - CONTENDING);
    }
    if let [only] = found[..] {
        return only.motion;
    }
    let scored = found.iter().map(|Fit { motion, .. }| (common_volume(wanted, own, motion), *motion));
    scored.reduce(|best, next| if next.0 > 1.001 * best.0 { next } else { best }).map_or(as_exported, |best| best.1)
}
