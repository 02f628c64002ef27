//! Triangle meshes, and the questions that checks ask about them.
//!
//! Nothing here knows a lane or a unit. Trigonometry goes through `libm`, so every platform gives the same bits.

mod aabb;
pub(crate) mod assignment;
mod body;
mod bvh;
mod clip;
mod delaunay;
mod distance;
mod mesh;
#[cfg(test)]
mod oracle;
mod overlap;
mod pairs;
mod principal;
mod ray;
mod rigid;
mod sampling;
pub(crate) mod support;
mod triangle;
mod union_find;
mod weld;

pub use aabb::Aabb;
pub use body::{Body, Placed};
pub(crate) use bvh::{Bvh, near_pairs, nearest_neighbours};
pub(crate) use clip::ConvexPolygon;
pub(crate) use delaunay::{Delaunay, triangulate};
pub(crate) use distance::within;
pub use distance::{Nearest, nearest};
pub use mesh::{Mass, Mesh};
pub(crate) use overlap::{Overlap, overlap};
pub(crate) use principal::principal_axes;
pub(crate) use ray::Ray;
pub use rigid::Rigid;
pub(crate) use sampling::spread;
pub use triangle::Triangle;
pub(crate) use union_find::UnionFind;
pub(crate) use weld::weld;

/// A point or a direction in space.
pub type Vec3 = nalgebra::Vector3<f64>;
/// A point or a direction in a plane.
pub type Vec2 = nalgebra::Vector2<f64>;
/// A rotation or a tensor.
pub type Mat3 = nalgebra::Matrix3<f64>;

/// Some unit vector at right angles to a unit vector.
pub(crate) fn perpendicular(to: &Vec3) -> Vec3 {
    to.cross(&Vec3::ith(to.iamin(), 1.0)).normalize()
}

/// Whether the side from `a` to `b` crosses the ray from a point towards +x. An odd count means that it is enclosed.
pub(crate) fn crosses_ray(a: &Vec2, b: &Vec2, point: &Vec2) -> bool {
    (a.y > point.y) != (b.y > point.y) && ((b - a).perp(&(point - a)) > 0.0) == (b.y > a.y)
}
