//! Finds the points of a triangle soup that are the same vertex.

use rustc_hash::FxHashMap;

use super::{Aabb, Vec3};

/// Shifts the grid by an unround share of a cell, so that round numbers lie well inside one.
const GRID_SHIFT: f64 = 0.382;

/// For each point, the first that lies in the same cell of a grid. `cell` gives its side from the box round the points.
pub(crate) fn weld(points: &[Vec3], cell: impl FnOnce(&Aabb) -> f64) -> Vec<u32> {
    let bounds = Aabb::around(points.iter().copied());
    let cell = cell(&bounds).max(f64::MIN_POSITIVE);
    let mut firsts = FxHashMap::with_capacity_and_hasher(points.len(), Default::default());
    let key = |point: &Vec3| <[u32; 3]>::from((point - bounds.min).map(|offset| (offset / cell + GRID_SHIFT) as u32));
    points.iter().zip(0..).map(|(point, index)| *firsts.entry(key(point)).or_insert(index)).collect()
}
