//! Divides a soup of triangles into solids.
//!
//! Triangles that share a side belong together. Where solids touch, more than two share it, and each is joined to the
//! next one that is met by turning about the side through the material, as in a radial-edge structure (Weiler, 1986).

use std::f64::consts::TAU;

use crate::geometry::{Aabb, Body, Bvh, Mesh, UnionFind, weld};

/// Vertices within this share of the mesh's reach from the origin are one. Single precision keeps 6e-8 of it.
const WELD: f64 = 1e-8;
/// Triangles at less than this angle, in radians, lie back to back.
const FLUSH: f64 = 1e-3;
/// The most triangles at one side that are sorted out. More are all taken to be one solid's.
const MAX_AT_SIDE: usize = 64;

/// One triangle's use of a side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Side {
    /// Least first.
    ends: [u32; 2],
    triangle: usize,
    /// Whether the triangle runs from the first end to the second.
    rises: bool,
}

/// Each solid, with its voids, after the index of its first triangle. Sheets come out as bodies too.
pub(super) fn split(soup: &Mesh) -> Vec<(usize, Mesh)> {
    let mesh = welded(soup);
    let is_flat = |&[a, b, c]: &[u32; 3]| a == b || b == c || c == a;
    let sides_of = |(triangle, &[a, b, c]): (usize, &[u32; 3])| {
        [[a, b], [b, c], [c, a]].map(|[from, to]| Side {
            ends: [from.min(to), from.max(to)],
            triangle,
            rises: from < to,
        })
    };
    let mut sides: Vec<Side> =
        mesh.triangles.iter().enumerate().filter(|it| !is_flat(it.1)).flat_map(sides_of).collect();
    sides.sort_unstable();
    let mut shells = UnionFind::new(mesh.triangles.len());
    for shared in sides.chunk_by(|a, b| a.ends == b.ends) {
        if (3..=MAX_AT_SIDE).contains(&shared.len()) {
            partners(&mesh, shared).into_iter().for_each(|(a, b)| shells.union(a, b));
        } else {
            shared.iter().for_each(|side| shells.union(shared[0].triangle, side.triangle));
        }
    }
    let mut shells = shells.into_sets();
    shells.retain(|shell| !is_flat(&mesh.triangles[shell[0]]));
    with_voids(&mesh, shells).into_iter().map(|triangles| (triangles[0], part(&mesh, &triangles))).collect()
}

/// The same triangles, over one vertex for each place.
fn welded(soup: &Mesh) -> Mesh {
    let same = weld(&soup.vertices, |bounds| WELD * bounds.min.amax().max(bounds.max.amax()));
    let triangles = soup.triangles.iter().map(|triangle| triangle.map(|corner| same[corner as usize])).collect();
    Mesh { vertices: soup.vertices.clone(), triangles }
}

/// The pairs of triangles at one side that have material between them.
fn partners(mesh: &Mesh, shared: &[Side]) -> Vec<(usize, usize)> {
    let [from, to] = shared[0].ends.map(|end| mesh.vertices[end as usize]);
    let axis = (to - from).normalize();
    let wing = |side: &Side| axis.cross(&(mesh.triangle(side.triangle).centre() - from));
    let (rising, mut falling): (Vec<&Side>, Vec<&Side>) = shared.iter().partition(|side| side.rises);
    let mut pairs = Vec::new();
    for side in rising {
        // The material lies behind a triangle, which for a rising one is clockwise about the axis.
        let angle = |other: &Side| {
            let (own, theirs) = (wing(side), wing(other));
            (libm::atan2(axis.dot(&theirs.cross(&own)), own.dot(&theirs)) - FLUSH).rem_euclid(TAU)
        };
        let next = (0..falling.len()).min_by(|&a, &b| angle(falling[a]).total_cmp(&angle(falling[b])));
        pairs.extend(next.map(|next| (side.triangle, falling.remove(next).triangle)));
    }
    pairs
}

/// Puts each shell that faces inwards into the smallest one round it.
fn with_voids(mesh: &Mesh, mut shells: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    let bodies: Vec<Body> = shells.iter().map(|shell| Body::new(part(mesh, shell))).collect();
    let volumes: Vec<f64> = bodies.iter().map(|body| body.mesh().mass().volume).collect();
    let solid_box = |(body, volume): (&Body, &f64)| if *volume > 0.0 { body.bounds() } else { Aabb::EMPTY };
    let tree = Bvh::new(&bodies.iter().zip(&volumes).map(solid_box).collect::<Vec<_>>());
    for void in (0..shells.len()).filter(|&shell| volumes[shell] < 0.0) {
        let (bounds, point) = (bodies[void].bounds(), bodies[void].mesh().triangle(0).centre());
        let holds = |outer: &Aabb| outer.union(&bounds) == *outer;
        let volume = |outer: usize| {
            if holds(&bodies[outer].bounds()) && bodies[outer].contains(&point) {
                volumes[outer]
            } else {
                f64::INFINITY
            }
        };
        if let Some((outer, _)) = tree.least(f64::MAX, |outer| if holds(outer) { 0.0 } else { f64::INFINITY }, volume) {
            let triangles = std::mem::take(&mut shells[void]);
            shells[outer].extend(triangles);
        }
    }
    shells.retain(|shell| !shell.is_empty());
    shells
}

/// Some triangles of a mesh, with only their own vertices.
fn part(mesh: &Mesh, triangles: &[usize]) -> Mesh {
    let mut used = indexmap::IndexSet::<u32, rustc_hash::FxBuildHasher>::default();
    let triangles =
        triangles.iter().map(|&index| mesh.triangles[index].map(|it| used.insert_full(it).0 as u32)).collect();
    Mesh { vertices: used.iter().map(|&vertex| mesh.vertices[vertex as usize]).collect(), triangles }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn volumes(boxes: &[([f64; 3], [f64; 3])]) -> Vec<f64> {
        let mut soup = Mesh::default();
        for &(min, max) in boxes {
            let (cuboid, first) =
                (Mesh::cuboid(&Aabb { min: min.into(), max: max.into() }), soup.vertices.len() as u32);
            soup.vertices.extend(cuboid.vertices);
            soup.triangles.extend(cuboid.triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
        }
        split(&soup).iter().map(|(_, body)| body.mass().volume.round()).collect()
    }

    #[test]
    fn solids_that_share_a_face_or_an_edge_stay_apart() {
        let boxes = [([0.0; 3], [2.0; 3]), ([2.0, 0.0, 0.0], [5.0, 2.0, 2.0]), ([0.0, 2.0, 2.0], [2.0, 3.0, 3.0])];
        assert_eq!(volumes(&boxes), [8.0, 12.0, 2.0]);
    }

    #[test]
    fn a_shell_that_faces_inwards_is_a_void_and_one_that_faces_outwards_a_buried_part() {
        assert_eq!(volumes(&[([0.0; 3], [4.0; 3]), ([2.0; 3], [1.0; 3])]), [63.0]);
        assert_eq!(volumes(&[([0.0; 3], [4.0; 3]), ([1.0; 3], [2.0; 3])]), [64.0, 1.0]);
    }
}
