//! Distances and overlaps between solids. A joint that repeats, in either file, is measured once.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::assembly::brep::CHORD_ERROR_MM;
use crate::assembly::joint::{Joint, Key};
use crate::assembly::limits::Limits;
use crate::assembly::model::{Shape, Solid};
use crate::geometry::{Nearest, Overlap};
use crate::{budget, threads};

/// Pairs of parts are measured this many at a time, side by side.
pub(crate) const BATCH: usize = 256;

/// A check that has found this many overlaps has failed, and stops looking: a heap of 10,000 parts has 50 million.
pub(crate) const MAX_LISTED_OVERLAPS: usize = 250;

/// What it costs to set up a pair, and to remember its answer.
const PAIR_STEPS: u64 = 60;
const ANSWER_BYTES: u64 = 400;

/// How far to look for a gap of at most `limit`: meshes lie inside convex faces, so such a gap can measure more.
pub(crate) fn reach(limit: f64) -> f64 {
    limit + CHORD_ERROR_MM
}

/// Answers by joint, and by the bits of the limit that the question had.
type Answers<T> = RefCell<FxHashMap<(Key, u64), T>>;

/// Measures pairs of solids, and remembers the answers.
pub(crate) struct Joints {
    /// Smaller overlaps count as none.
    least_volume: f64,
    /// Unless they are over this share of the smaller part.
    least_share: f64,
    nearness: Answers<bool>,
    distances: Answers<Option<Nearest>>,
    overlaps: Answers<Option<Overlap>>,
}

impl Joints {
    pub fn new(limits: &Limits) -> Self {
        // MARB's gate has a limit of its own, of 1 mm³.
        let (least_volume, least_share) = (limits.overlap_mm3.min(1.0), limits.overlap_share);
        let (nearness, distances, overlaps) = Default::default();
        Self { least_volume, least_share, nearness, distances, overlaps }
    }

    /// Whether each pair comes closer than `limit`.
    pub fn within(&self, solids: &[Solid], pairs: &[(usize, usize)], limit: f64) -> Vec<bool> {
        let (roughly, finely) = (|it: &Joint| it.is_roughly_within(limit), |it: &Joint| it.is_within(limit));
        remembered(&self.nearness, limit, solids, pairs, (roughly, finely), |_, found| found)
    }

    /// Where each pair comes closest, if under `limit`.
    pub fn distances(&self, solids: &[Solid], pairs: &[(usize, usize)], limit: f64) -> Vec<Option<Nearest>> {
        let roughly = |joint: &Joint| (joint.is_roughly_within(limit) == Some(false)).then_some(None);
        let in_file = |joint: &Joint, found: Option<Nearest>| {
            let [first, second] = found?.points.map(|point| joint.frame.apply(&point));
            Some(Nearest { points: if joint.swapped { [second, first] } else { [first, second] }, ..found? })
        };
        remembered(&self.distances, limit, solids, pairs, (roughly, |joint: &Joint| joint.nearest(limit)), in_file)
    }

    /// The overlap of each pair, if it is above the least volume and deeper than the meshes' error.
    pub fn overlaps(&self, solids: &[Solid], pairs: &[(usize, usize)]) -> Vec<Option<Overlap>> {
        let Self { least_volume, least_share, .. } = *self;
        let least = |joint: &Joint| least_volume.min(least_share * joint.lesser(|shape| shape.mass.volume));
        let (roughly, finely) = (|it: &Joint| it.rough_overlap(least(it)), |it: &Joint| it.overlap(least(it)));
        let in_file =
            |joint: &Joint, found: Option<Overlap>| found.map(|it| Overlap { at: joint.frame.apply(&it.at), ..it });
        remembered(&self.overlaps, least_volume, solids, pairs, (roughly, finely), in_file)
    }
}

/// Measures the first of each new joint, in parallel: `roughly` if that can tell, and else `finely`.
fn remembered<T: Copy + Default + Send>(
    answers: &Answers<T>,
    limit: f64,
    solids: &[Solid],
    pairs: &[(usize, usize)],
    (roughly, finely): (impl Fn(&Joint) -> Option<T> + Sync, impl Fn(&Joint) -> T + Sync),
    in_file: impl Fn(&Joint, T) -> T,
) -> Vec<T> {
    let (mut answers, mut found) = (answers.borrow_mut(), Vec::with_capacity(pairs.len()));
    let key = |joint: &Joint| (joint.key, limit.to_bits());
    for batch in pairs.chunks(16 * BATCH).take_while(|batch| budget::spend(batch.len(), PAIR_STEPS)) {
        let joints: Vec<Joint> = batch.iter().map(|&(a, b)| Joint::new(&solids[a], &solids[b])).collect();
        let mut seen = FxHashSet::default();
        let new = joints.iter().filter(|joint| !answers.contains_key(&key(joint)) && seen.insert(joint.key));
        let first_try = |joint: &Joint| if joint.is_rough() { roughly(joint) } else { Some(finely(joint)) };
        let tried = threads::map(new, |joint| (joint, first_try(joint)));
        budget::hold(tried.len(), ANSWER_BYTES);
        answers.extend(tried.iter().filter_map(|&(joint, answer)| Some((key(joint), answer?))));

        // Meshed beforehand, a shape that is in many joints is not meshed by many threads.
        let open: Vec<&Joint> = tried.iter().filter(|it| it.1.is_none()).map(|it| it.0).collect();
        let shapes: FxHashMap<_, _> = open.iter().flat_map(|joint| joint.shapes).map(|it| (it.id, it)).collect();
        threads::map(shapes.into_values(), Shape::fine);
        answers.extend(threads::map(open, |joint| (key(joint), finely(joint))));
        found.extend(joints.iter().map(|joint| in_file(joint, answers[&key(joint)])));
    }
    found.resize(pairs.len(), T::default());
    found
}
