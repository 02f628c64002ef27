//! Distances and overlaps between solids. A joint that repeats, in either file, is measured once.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::assembly::brep::CHORD_ERROR_MM;
use crate::assembly::limits::Limits;
use crate::assembly::model::Solid;
use crate::geometry::{Nearest, Overlap, Placed, Rigid, nearest, overlap};
use crate::threads;

/// Pairs of parts are measured this many at a time, side by side.
pub(crate) const BATCH: usize = 256;

/// A check that has found this many overlaps has failed, and stops looking: a heap of 10,000 parts has 50 million.
pub(crate) const MAX_LISTED_OVERLAPS: usize = 250;

/// Surfaces this close, in millimetres, touch, and no closer pair of points is sought.
const TOUCHING: f64 = 1e-6;

/// How far to look for a gap of at most `limit`: meshes lie inside convex faces, so such a gap can measure more.
pub(crate) fn reach(limit: f64) -> f64 {
    limit + CHORD_ERROR_MM
}

/// Two shapes and how the second lies in the first one's frame, rounded.
type Key = (usize, usize, [i64; 12]);

/// Two solids, in an order that does not depend on which was named first.
struct Joint<'a> {
    key: Key,
    /// Both in the first one's frame.
    bodies: [Placed<'a>; 2],
    /// From that frame to the file's.
    frame: Rigid,
    swapped: bool,
    /// How far their two meshes can be from the true surfaces, together.
    mesh_error: f64,
    lesser_volume: f64,
}

impl<'a> Joint<'a> {
    fn new(a: &'a Solid, b: &'a Solid) -> Self {
        let ordered = |first: &'a Solid, second: &'a Solid, swapped: bool| {
            let relative = first.placement.inverse().after(&second.placement);
            let bodies = [
                Placed { placement: Rigid::IDENTITY, ..first.placed() },
                Placed { placement: relative, ..second.placed() },
            ];
            let mesh_error = first.shape.mesh_error() + second.shape.mesh_error();
            Self {
                key: (first.shape.id, second.shape.id, relative.rounded()),
                bodies,
                frame: first.placement,
                swapped,
                mesh_error,
                lesser_volume: a.shape.mass.volume.min(b.shape.mass.volume),
            }
        };
        std::cmp::min_by_key(ordered(a, b, false), ordered(b, a, true), |joint| joint.key)
    }

    /// Where the solids come closest, if under `limit`. One inside the other touches it.
    fn nearest(&self, limit: f64) -> Option<Nearest> {
        let [a, b] = self.bodies;
        let surfaces = nearest(a, b, TOUCHING, limit);
        let inner = || {
            [(a, b), (b, a)]
                .into_iter()
                .find(|(outer, inner)| outer.encloses(inner))
                .map(|(_, inner)| inner.bounds().centre())
        };
        let enclosed = if surfaces.is_some_and(|found| found.distance <= TOUCHING) { None } else { inner() };
        enclosed.map(|centre| Nearest { distance: 0.0, points: [centre; 2] }).or(surfaces)
    }

    fn overlap(&self, least_volume: f64) -> Option<Overlap> {
        let [a, b] = self.bodies;
        // Most pairs are settled by their boxes alone, and the next most by being apart.
        let thick = |a: Placed, b: Placed| {
            a.body
                .bounds()
                .intersection(&b.body.bounds().moved(&a.placement.inverse().after(&b.placement)))
                .extents()
                .min()
                > self.mesh_error
        };
        (thick(a, b) && thick(b, a)).then(|| self.nearest(2.0 * TOUCHING))??;
        overlap(a, b, least_volume, self.mesh_error)
    }
}

/// Measures pairs of solids, and remembers the answers.
pub(crate) struct Joints {
    /// Smaller overlaps count as none.
    least_volume: f64,
    /// Unless they are over this share of the smaller part.
    least_share: f64,
    /// With the limit that each search had.
    distances: RefCell<FxHashMap<(Key, u64), Option<Nearest>>>,
    overlaps: RefCell<FxHashMap<(Key, u64), Option<Overlap>>>,
}

impl Joints {
    pub fn new(limits: &Limits) -> Self {
        // MARB's gate has a limit of its own, of 1 mm³.
        let (least_volume, least_share) = (limits.overlap_mm3.min(1.0), limits.overlap_share);
        Self { least_volume, least_share, distances: RefCell::default(), overlaps: RefCell::default() }
    }

    /// Where each pair comes closest, if under `limit`.
    pub fn distances(&self, solids: &[Solid], pairs: &[(usize, usize)], limit: f64) -> Vec<Option<Nearest>> {
        let found = remembered(&self.distances, solids, pairs, limit, |joint| joint.nearest(limit));
        let in_file = |(joint, found): (Joint, Option<Nearest>)| {
            let [first, second] = found?.points.map(|point| joint.frame.apply(&point));
            Some(Nearest { points: if joint.swapped { [second, first] } else { [first, second] }, ..found? })
        };
        found.into_iter().map(in_file).collect()
    }

    /// The overlap of each pair, if it is above the least volume and deeper than the meshes' error.
    pub fn overlaps(&self, solids: &[Solid], pairs: &[(usize, usize)]) -> Vec<Option<Overlap>> {
        let Self { least_volume, least_share, .. } = *self;
        let measure = |joint: &Joint| joint.overlap(least_volume.min(least_share * joint.lesser_volume));
        let found = remembered(&self.overlaps, solids, pairs, least_volume, measure);
        found
            .into_iter()
            .map(|(joint, found)| found.map(|found| Overlap { at: joint.frame.apply(&found.at), ..found }))
            .collect()
    }
}

/// Measures the first of each new joint, in parallel.
fn remembered<'a, T: Copy + Send>(
    cache: &RefCell<FxHashMap<(Key, u64), T>>,
    solids: &'a [Solid],
    pairs: &[(usize, usize)],
    limit: f64,
    measure: impl Fn(&Joint) -> T + Sync,
) -> Vec<(Joint<'a>, T)> {
    let joints: Vec<Joint> = pairs.iter().map(|&(a, b)| Joint::new(&solids[a], &solids[b])).collect();
    let (mut cache, mut seen) = (cache.borrow_mut(), FxHashSet::default());
    let key = |joint: &Joint| (joint.key, limit.to_bits());
    let new: Vec<&Joint> =
        joints.iter().filter(|joint| !cache.contains_key(&key(joint)) && seen.insert(joint.key)).collect();
    let measured: Vec<_> = threads::map(new, |joint| (key(joint), measure(joint)));
    cache.extend(measured);
    joints.into_iter().map(|joint| (cache[&key(&joint)], joint)).map(|(found, joint)| (joint, found)).collect()
}
