//! The one kind of triangulation of the plane, for faces and for floor plans: each kind is compiled anew.

use spade::{ConstrainedDelaunayTriangulation, InsertionError, Point2};

pub type Delaunay = ConstrainedDelaunayTriangulation<Point2<f64>>;

/// Distinct points keep their indices. A side that crosses another is left out.
pub fn triangulate(points: Vec<Point2<f64>>, sides: Vec<[usize; 2]>) -> Result<Delaunay, InsertionError> {
    Delaunay::try_bulk_load_cdt(points, sides, |_| {})
}
