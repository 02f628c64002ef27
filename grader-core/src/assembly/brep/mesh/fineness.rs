//! How closely a mesh follows the true surface.

use crate::budget;
use crate::geometry::Aabb;

/// How far the mesh of a part up to a metre across may be from its true surface.
pub(crate) const CHORD_ERROR_MM: f64 = 0.02;

/// What a mesh is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) enum Detail {
    /// Distances and overlaps, which are taken on the mesh itself.
    Contacts,
    /// As `Contacts`, unless the solid is so large and round that a mesh for `Measures` is a small part of the work.
    #[default]
    ByNeed,
    /// Only boxes and mass properties, which are refined beyond the mesh and need far fewer triangles.
    Measures,
}

impl Detail {
    /// The chord error of a solid of this size. It grows so that a model in the wrong unit is not a thousand times the work.
    pub(super) fn chord_error(self, size: f64) -> f64 {
        let grows_from = if self == Self::Measures { 30.0 } else { 1005.0 };
        CHORD_ERROR_MM * (size / grows_from).max(1.0)
    }
}

/// Counts so many triangles against the budget, with their vertices and search tree, and says whether work may go on.
pub(crate) fn afford_triangles(count: usize) -> bool {
    budget::spend(count, 150) && budget::hold(count, 80)
}

/// How closely a mesh has to follow curves.
#[derive(Debug, Clone, Copy)]
pub(super) struct Fineness {
    /// The most that a side of a triangle may sag. Its middle can then sag a third more, which is the chord error.
    pub sag: f64,
    /// The most that a curve may turn along one side, in radians. This is what meshes small features.
    pub turn: f64,
}

/// The diagonal of a box; 0 for an empty one.
pub(super) fn size(bounds: &Aabb) -> f64 {
    if bounds.is_empty() { 0.0 } else { bounds.extents().norm() }
}
