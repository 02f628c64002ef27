//! The one kind of triangulation of the plane, for faces and for floor plans: each kind is compiled anew.

use spade::{ConstrainedDelaunayTriangulation, InsertionError, Point2};

use super::Vec2;
use crate::budget;

pub type Delaunay = ConstrainedDelaunayTriangulation<Point2<f64>>;

/// Distinct points keep their indices. A side that crosses another is left out.
pub fn triangulate(points: Vec<Point2<f64>>, sides: Vec<[usize; 2]>) -> Result<Delaunay, InsertionError> {
    let in_line = in_line_at_middle(&points);
    if !budget::spend(in_line, in_line as u64) {
        return Err(InsertionError::TooLarge);
    }
    Delaunay::try_bulk_load_cdt(points, sides, |_| {})
}

/// How many points spade inserts, from the middle outwards, before one is off their line. It sorts all again for each.
fn in_line_at_middle(points: &[Point2<f64>]) -> usize {
    /// Fewer cost little whatever their places.
    const MANY: usize = 1000;
    if points.len() < MANY {
        return 0;
    }
    let mut points: Vec<_> = points.iter().map(|point| Vec2::new(point.x, point.y)).collect();
    let middle = points.iter().sum::<Vec2>() / points.len() as f64;
    points.sort_by(|a, b| (a - middle).norm_squared().total_cmp(&(b - middle).norm_squared()));
    points.iter().take_while(|point| (points[1] - points[0]).perp(&(*point - points[0])) == 0.0).count()
}
