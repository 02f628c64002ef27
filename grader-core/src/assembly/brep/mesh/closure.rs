//! Checks that each shell's mesh is closed, and that its faces agree on which side is outside.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::loops::SAME_VERTEX;
use super::patch::Patch;
use crate::assembly::brep::Fault;
use crate::geometry::{Aabb, Bvh, Mesh, Triangle, UnionFind, Vec3};

/// `shells` gives each shell's record and patches.
pub(super) fn close(
    mesh: &mut Mesh,
    patches: &mut [Patch],
    shells: &[(u64, Range<usize>)],
    chord_error: f64,
) -> Result<(), Fault> {
    for (entity, range) in shells {
        let patches = &mut patches[range.clone()];
        if !is_balanced(mesh, patches) {
            weld(mesh, patches);
            agree_on_a_side(mesh, patches);
            if !has_only_hairline_cracks(mesh, patches, chord_error) {
                return Err(Fault::new(*entity, "is a shell whose faces do not close"));
            }
        }
    }
    Ok(())
}

fn sides<'a>(mesh: &'a Mesh, patch: &Patch) -> impl Iterator<Item = [u32; 2]> + use<'a> {
    mesh.triangles[patch.triangles.clone()].iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]])
}

/// Whether every side is run once each way, by a checksum in which the two ways cancel.
fn is_balanced(mesh: &Mesh, patches: &[Patch]) -> bool {
    let scatter = |a: u32, b: u32| {
        let mixed = (u64::from(a) << 32 | u64::from(b)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(23)
    };
    let all = patches.iter().flat_map(|patch| sides(mesh, patch));
    all.fold(0u64, |sum, [a, b]| sum.wrapping_add(scatter(a, b)).wrapping_sub(scatter(b, a))) == 0
}

/// The sides that are not run equally often each way, in order.
fn open_sides(mesh: &Mesh, patches: &[Patch]) -> Vec<[u32; 2]> {
    let mut runs: FxHashMap<[u32; 2], i32> = FxHashMap::default();
    for [a, b] in patches.iter().flat_map(|patch| sides(mesh, patch)).filter(|[a, b]| a != b) {
        *runs.entry([a.min(b), a.max(b)]).or_default() += if a < b { 1 } else { -1 };
    }
    let mut open: Vec<_> = runs
        .into_iter()
        .filter(|(_, runs)| *runs != 0)
        .map(|([a, b], runs)| if runs > 0 { [a, b] } else { [b, a] })
        .collect();
    open.sort();
    open
}

fn weld(mesh: &mut Mesh, patches: &[Patch]) {
    let mut loose: Vec<u32> = open_sides(mesh, patches).concat();
    loose.sort();
    loose.dedup();
    let spots: Vec<Aabb> = loose.iter().map(|&vertex| Aabb::around([mesh.vertices[vertex as usize]])).collect();
    let mut same = UnionFind::new(loose.len());
    crate::geometry::near_pairs(&spots, SAME_VERTEX).for_each(|(a, b)| same.union(a, b));
    for patch in patches {
        for vertex in mesh.triangles[patch.triangles.clone()].as_flattened_mut() {
            *vertex = loose.binary_search(vertex).map_or(*vertex, |index| loose[same.find(index)]);
        }
    }
}

/// Flips the faces whose sense in the file disagrees with their neighbours'.
fn agree_on_a_side(mesh: &mut Mesh, patches: &mut [Patch]) {
    let mut users: Vec<([u32; 2], usize, bool)> = Vec::new();
    for (index, patch) in patches.iter().enumerate() {
        users.extend(sides(mesh, patch).filter(|[a, b]| a != b).map(|[a, b]| ([a.min(b), a.max(b)], index, a < b)));
    }
    users.sort();
    // Member 2n stands for face n as it is, and 2n + 1 for it flipped.
    let mut agreeing = UnionFind::new(2 * patches.len());
    for shared in users.chunk_by(|a, b| a.0 == b.0) {
        if let [(_, a, a_rises), (_, b, b_rises)] = *shared {
            let clash = usize::from(a_rises == b_rises);
            if a != b && !agreeing.connected(2 * a, 2 * b + 1 - clash) {
                agreeing.union(2 * a, 2 * b + clash);
                agreeing.union(2 * a + 1, 2 * b + 1 - clash);
            }
        }
    }
    let mut support = vec![0.0; 2 * patches.len()];
    patches.iter().enumerate().for_each(|(index, patch)| support[agreeing.find(2 * index)] += patch.area().abs());
    for (index, patch) in patches.iter_mut().enumerate() {
        let [kept, flipped] = [0, 1].map(|state| agreeing.find(2 * index + state));
        if (support[flipped], kept) > (support[kept], flipped) {
            patch.flip(mesh);
        }
    }
}

/// Whether each open side has one running back beside it, as where two faces divide a common edge differently.
fn has_only_hairline_cracks(mesh: &Mesh, patches: &[Patch], chord_error: f64) -> bool {
    let open: Vec<[Vec3; 2]> =
        open_sides(mesh, patches).into_iter().map(|side| side.map(|vertex| mesh.vertices[vertex as usize])).collect();
    let width = 3.0 * chord_error;
    let tree = Bvh::new(&open.iter().map(|&ends| Aabb::around(ends)).collect::<Vec<_>>());
    open.iter().all(|[from, to]| {
        let middle = (from + to) / 2.0;
        let distance = |other: usize| {
            let [a, b] = open[other];
            if (b - a).dot(&(to - from)) < 0.0 {
                (Triangle([a, b, b]).nearest_to(&middle) - middle).norm()
            } else {
                f64::INFINITY
            }
        };
        (to - from).norm() < width / 10.0
            || tree.least(width, |bounds| bounds.gap(&Aabb::around([middle])), distance).is_some()
    })
}
