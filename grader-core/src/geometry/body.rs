//! A mesh that can answer spatial questions.

use std::sync::OnceLock;

use super::{Aabb, Bvh, Mesh, Rigid, Triangle, Vec3};

/// A mesh with a search tree in its own frame, which is built when first needed and serves every placement.
#[derive(Debug)]
pub struct Body {
    mesh: Mesh,
    bounds: Aabb,
    tree: OnceLock<Bvh>,
}

/// A body somewhere in a scene.
#[derive(Debug, Clone, Copy)]
pub struct Placed<'a> {
    /// The shape.
    pub body: &'a Body,
    /// From its frame to the scene's.
    pub placement: Rigid,
}

impl Placed<'_> {
    /// A box round it, which is loose if it is turned off the axes.
    pub fn bounds(&self) -> Aabb {
        self.body.bounds.moved(&self.placement)
    }

    /// Whether this closed body holds another, given that their surfaces do not meet.
    pub fn encloses(&self, other: &Placed) -> bool {
        let corner = other.body.mesh.triangles.first().map(|triangle| other.body.mesh.vertices[triangle[0] as usize]);
        corner.is_some_and(|corner| self.body.contains(&self.placement.unapply(&other.placement.apply(&corner))))
    }
}

impl Body {
    /// Takes a mesh whose coordinates are finite.
    pub fn new(mesh: Mesh) -> Self {
        Self { bounds: Aabb::around(mesh.vertices.iter().copied()), mesh, tree: OnceLock::new() }
    }

    /// The triangles.
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// The least box round it, in its own frame.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// The search tree over its triangles.
    pub fn tree(&self) -> &Bvh {
        self.tree.get_or_init(|| Bvh::new(&self.mesh.iter().map(|triangle| triangle.bounds()).collect::<Vec<_>>()))
    }

    /// The triangle nearest to `point` and the point on it, if that is nearer than `limit`.
    pub fn nearest_to(&self, point: &Vec3, limit: f64) -> Option<(usize, Vec3)> {
        let spot = Aabb { min: *point, max: *point };
        let mut least = limit * limit;
        let squared = |index| {
            let triangle = self.mesh.triangle(index);
            if triangle.bounds().gap_squared(&spot) > least {
                return f64::INFINITY;
            }
            let squared = (triangle.nearest_to(point) - point).norm_squared();
            least = least.min(squared);
            squared
        };
        let (index, _) = self.tree().least(limit * limit, |bounds| bounds.gap_squared(&spot), squared)?;
        Some((index, self.mesh.triangle(index).nearest_to(point)))
    }

    /// Whether the surface comes within `limit` of a point.
    pub fn is_near(&self, point: &Vec3, limit: f64) -> bool {
        let (spot, found) = (Aabb { min: *point, max: *point }, std::cell::Cell::new(false));
        let reaches = |bounds: &Aabb| !found.get() && bounds.gap_squared(&spot) <= limit * limit;
        self.tree().search(reaches, |index| {
            let triangle = self.mesh.triangle(index);
            if reaches(&triangle.bounds()) && (triangle.nearest_to(point) - point).norm_squared() <= limit * limit {
                found.set(true);
            }
        });
        found.get()
    }

    /// Whether a point is inside a closed mesh, by the signed count of the faces above it.
    pub fn contains(&self, point: &Vec3) -> bool {
        let ray = Aabb { min: *point, max: Vec3::new(point.x, point.y, f64::MAX) };
        let mut winding = 0;
        self.tree().search(
            |bounds| !bounds.intersection(&ray).is_empty(),
            |index| winding += crossing_above(&self.mesh.triangle(index), point),
        );
        winding > 0
    }
}

/// 1 if the vertical ray from `point` leaves through the triangle, −1 if it enters, 0 if it misses.
///
/// Two triangles compute the same product for the edge that they share, and a ray through it goes to exactly one.
fn crossing_above(triangle: &Triangle, point: &Vec3) -> i32 {
    let offsets = Triangle(triangle.0.map(|corner| corner - point));
    let sides = offsets.edges().map(|(from, to)| {
        let area = from.x * to.y - from.y * to.x;
        (area, if area == 0.0 { (from.y, to.x) > (to.y, from.x) } else { area > 0.0 })
    });
    let up = sides[0].1;
    let height = sides[0].0 * offsets.0[2].z + sides[1].0 * offsets.0[0].z + sides[2].0 * offsets.0[1].z;
    match (sides[1].1 == up && sides[2].1 == up, up) {
        (true, true) if height > 0.0 => 1,
        (true, false) if height < 0.0 => -1,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ray_through_a_shared_edge_is_counted_once() {
        let body = Body::new(Mesh::cuboid(&Aabb { min: Vec3::zeros(), max: Vec3::repeat(2.0) }));
        assert!(body.contains(&Vec3::repeat(1.0)));
        assert!(!body.contains(&Vec3::new(1.0, 1.0, -1.0)));
        assert!(!body.contains(&Vec3::new(0.0, 0.0, -1.0)));
    }
}
