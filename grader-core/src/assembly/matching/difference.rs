//! Where one solid has more or less material than another that it is laid on.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::congruence::Form;
use crate::assembly::model::Shape;
use crate::geometry::{Aabb, Body, Mesh, Placed, Rigid, Triangle, UnionFind, near_pairs, overlap};

/// How a submitted shape differs from the wanted one, in the submitted shape's frame.
#[derive(Debug, Clone)]
pub(crate) struct Difference {
    /// The volume that their meshes share.
    pub common: f64,
    pub added: Material,
    pub removed: Material,
}

/// What one shape has and the other lacks.
#[derive(Debug, Clone)]
pub(crate) struct Material {
    pub volume: f64,
    /// The triangles of either shape that bound it.
    pub surface: Arc<Body>,
    /// A box round each separate piece, largest first.
    pub places: Vec<Aabb>,
}

/// The volume that two shapes share, given the motion from the wanted one's frame to the other's.
pub(crate) fn common_volume(wanted: &Shape, own: &Shape, motion: &Rigid) -> f64 {
    let [own, wanted] =
        [(own, Rigid::IDENTITY), (wanted, *motion)].map(|(shape, placement)| Placed { body: shape.body(), placement });
    overlap(own, wanted, 0.0, 0.0).map_or(0.0, |overlap| overlap.volume)
}

/// Intersection over union, given the volume that the two meshes share.
pub(crate) fn iou(wanted: &Shape, own: &Shape, common: f64) -> f64 {
    (common / (wanted.mesh_volume() + own.mesh_volume() - common)).clamp(0.0, 1.0)
}

impl Difference {
    /// Each shape comes with its form, the wanted one first.
    pub(super) fn new([wanted, own]: [(&Shape, &Form); 2], motion: &Rigid, common: f64) -> Self {
        let (back, lift) = (motion.inverse(), 1e-3 * own.0.size.norm());
        let (mut added, mut removed) = (Vec::new(), Vec::new());
        for triangle in own.0.body().mesh().iter().filter(|it| own.1.leaves(&it.moved(&back), wanted.1)) {
            let is_cut = wanted.0.body().contains(&back.apply(&triangle.centre()));
            // Lifted, it shows in front of the part's own surface.
            let lifted = triangle.moved(&Rigid::shift(triangle.scaled_normal().normalize() * lift));
            (if is_cut { &mut removed } else { &mut added }).push((triangle, lifted));
        }
        for triangle in wanted.0.body().mesh().iter().map(|it| it.moved(motion)).filter(|it| wanted.1.leaves(it, own.1))
        {
            let is_buried = own.0.body().contains(&triangle.centre());
            (if is_buried { &mut added } else { &mut removed }).push((triangle, triangle));
        }
        // Two meshes of one curved face differ by slivers, which the exact volumes do not have.
        let net = own.0.mass.volume - wanted.0.mass.volume;
        let gained = match added.is_empty() || removed.is_empty() {
            true => net.max(0.0),
            false => (own.0.mesh_volume() - common).max(net).max(0.0),
        };
        Self { common, added: Material::new(gained, &added), removed: Material::new(gained - net, &removed) }
    }
}

/// Pieces are merged pair by pair up to this many.
const MAX_PLACES: usize = 2000;

impl Material {
    /// Each triangle comes as it is, and as it is to be drawn.
    fn new(volume: f64, triangles: &[(Triangle, Triangle)]) -> Self {
        let (mut pieces, mut users) = (UnionFind::new(triangles.len()), FxHashMap::default());
        for (index, (triangle, _)) in triangles.iter().enumerate() {
            for corner in triangle.0 {
                pieces.union(index, *users.entry(corner.map(f64::to_bits)).or_insert(index));
            }
        }
        let boxes = merged(pieces, |index| triangles[index].0.bounds());
        let mut touching = UnionFind::new(boxes.len());
        near_pairs(&boxes[..boxes.len().min(MAX_PLACES)], 1e-3).for_each(|(a, b)| touching.union(a, b));
        let surface = Mesh::of(triangles.iter().map(|(_, drawn)| *drawn));
        Self { volume, surface: Arc::new(Body::new(surface)), places: merged(touching, |index| boxes[index]) }
    }
}

/// The box round each set, largest first.
fn merged(sets: UnionFind, bounds: impl Fn(usize) -> Aabb) -> Vec<Aabb> {
    let around = |set: Vec<usize>| set.into_iter().fold(Aabb::EMPTY, |all, index| all.union(&bounds(index)));
    let mut boxes: Vec<Aabb> = sets.into_sets().into_iter().map(around).collect();
    boxes.sort_by_key(|bounds| -(bounds.extents().norm() * 1e3).round() as i64);
    boxes
}
