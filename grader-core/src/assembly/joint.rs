//! Two solids in one relative pose: how near they are, and how much they overlap.
//!
//! Each question is first put to the rough meshes. The fine ones are made only if the answer is within their error.

use crate::assembly::model::{Level, Shape, Solid, exact};
use crate::geometry::{Nearest, Overlap, Placed, Rigid, nearest, overlap};

/// Surfaces this close, in millimetres, touch, and no closer pair of points is sought.
const TOUCHING: f64 = 1e-6;

/// An overlap of rough meshes stands if it is this many times all that they can be out by, so it is right to 1%.
const DECISIVE: f64 = 100.0;

/// Two shapes and how the second lies in the first one's frame, rounded.
pub(super) type Key = (usize, usize, [i64; 12]);

/// Two solids, in an order that does not depend on which was named first. Answers are in the first one's frame.
pub(super) struct Joint<'a> {
    pub key: Key,
    pub shapes: [&'a Shape; 2],
    /// From the second one's frame to the first one's.
    relative: Rigid,
    /// From the first one's frame to the file's.
    pub frame: Rigid,
    pub swapped: bool,
}

impl<'a> Joint<'a> {
    pub fn new(a: &'a Solid, b: &'a Solid) -> Self {
        let ordered = |first: &'a Solid, second: &'a Solid, swapped: bool| {
            let (shapes, relative) = ([first.shape, second.shape], first.placement.inverse().after(&second.placement));
            Self {
                key: (shapes[0].id, shapes[1].id, relative.rounded()),
                shapes,
                relative,
                frame: first.placement,
                swapped,
            }
        };
        std::cmp::min_by_key(ordered(a, b, false), ordered(b, a, true), |joint| joint.key)
    }

    fn bodies(&self, level: fn(&Shape) -> &Level) -> [Placed<'a>; 2] {
        [0, 1].map(|side| Placed {
            body: &level(self.shapes[side]).body,
            placement: [Rigid::IDENTITY, self.relative][side],
        })
    }

    fn total(&self, of: fn(&Shape) -> f64) -> f64 {
        self.shapes.map(of).iter().sum()
    }

    pub fn lesser(&self, of: impl Fn(&Shape) -> f64) -> f64 {
        of(self.shapes[0]).min(of(self.shapes[1]))
    }

    /// Whether it has a rough mesh.
    pub fn is_rough(&self) -> bool {
        self.total(Shape::roughness) > 0.0
    }

    /// Whether the solids come closer than `limit`.
    pub fn is_within(&self, limit: f64) -> bool {
        contact(self.bodies(Shape::fine), limit, limit).is_some()
    }

    /// The same, if the rough meshes can tell.
    pub fn is_roughly_within(&self, limit: f64) -> Option<bool> {
        let error = self.total(Shape::roughness);
        let found = contact(self.bodies(Shape::rough), (limit - error).max(TOUCHING), limit + error);
        found.map_or(Some(false), |found| (found.distance <= limit - error).then_some(true))
    }

    /// Where the solids come closest, if under `limit`.
    pub fn nearest(&self, limit: f64) -> Option<Nearest> {
        contact(self.bodies(Shape::fine), TOUCHING, limit)
    }

    /// The overlap, if it is above `least_volume` and deeper than the meshes' error.
    pub fn overlap(&self, least_volume: f64) -> Option<Overlap> {
        let (bodies @ [a, b], error) = (self.bodies(Shape::fine), self.total(Shape::mesh_error));
        // Most pairs are settled by their boxes alone, and the next most by being apart.
        self.have_boxes_that_overlap().then(|| contact(bodies, TOUCHING, 2.0 * TOUCHING))??;
        overlap(a, b, least_volume, error)
    }

    /// The same, if the rough meshes can tell.
    pub fn rough_overlap(&self, least_volume: f64) -> Option<Option<Overlap>> {
        let (bodies @ [a, b], error) =
            (self.bodies(Shape::rough), self.total(Shape::roughness) + self.total(Shape::mesh_error));
        if !self.have_boxes_that_overlap() || contact(bodies, error, error).is_none() {
            return Some(None);
        }
        let decisive = least_volume.max(
            DECISIVE
                * self.lesser(|shape| shape.mass.area)
                * self.shapes.map(Shape::roughness).into_iter().fold(0.0, f64::max),
        );
        match overlap(a, b, least_volume, error) {
            Some(found) => (found.volume > decisive).then_some(Some(found)),
            None => exact::are_only_seated(self.shapes, &self.relative, error).then_some(None),
        }
    }

    /// Whether their boxes, seen in either one's frame, share more than the meshes' error.
    fn have_boxes_that_overlap(&self) -> bool {
        let [a, b] = self.shapes.map(Shape::own_bounds);
        let common = [a.intersection(&b.moved(&self.relative)), b.intersection(&a.moved(&self.relative.inverse()))];
        common.iter().all(|common| common.extents().min() > self.total(Shape::mesh_error))
    }
}

/// Where two bodies come closest, if under `limit`, or any place within `enough`. One inside the other touches it.
fn contact([a, b]: [Placed; 2], enough: f64, limit: f64) -> Option<Nearest> {
    let surfaces = nearest(a, b, enough, limit);
    let inner = || [(a, b), (b, a)].into_iter().find(|(outer, inner)| outer.encloses(inner)).map(|it| it.1);
    let enclosed = if surfaces.is_some_and(|found| found.distance <= enough) { None } else { inner() };
    enclosed.map(|inner| Nearest { distance: 0.0, points: [inner.bounds().centre(); 2] }).or(surfaces)
}
