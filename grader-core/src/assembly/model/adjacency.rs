//! Which triangles of a mesh are neighbours.

use crate::geometry::Mesh;

/// A side that exactly two triangles share.
pub(super) struct Hinge {
    pub ends: [u32; 2],
    /// Positions in the list of triangles that was searched.
    pub wings: [usize; 2],
}

/// The hinges among some of a mesh's triangles.
pub(super) fn hinges(mesh: &Mesh, triangles: impl Iterator<Item = usize>) -> Vec<Hinge> {
    let sides_of = |(position, triangle): (usize, usize)| {
        let [a, b, c] = mesh.triangles[triangle];
        [[a, b], [b, c], [c, a]].map(|[from, to]| ([from.min(to), from.max(to)], position))
    };
    let mut sides: Vec<_> = triangles.enumerate().flat_map(sides_of).collect();
    sides.sort_unstable();
    let hinge = |uses: &[([u32; 2], usize)]| match *uses {
        [(ends, first), (_, second)] => Some(Hinge { ends, wings: [first, second] }),
        _ => None,
    };
    sides.chunk_by(|a, b| a.0 == b.0).filter_map(hinge).collect()
}
