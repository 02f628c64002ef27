//! Indexed triangle meshes and their mass properties.

use super::{Aabb, Mat3, Triangle, Vec3, principal_axes};

/// Triangles over shared vertices. Seen from outside, each runs anticlockwise.
#[derive(Debug, Clone, Default)]
pub struct Mesh {
    /// The corners.
    pub vertices: Vec<Vec3>,
    /// Three indices into `vertices` for each triangle.
    pub triangles: Vec<[u32; 3]>,
}

/// The measures of a solid of uniform density.
#[derive(Debug, Clone, Copy, Default)]
pub struct Mass {
    /// Its volume, which is negative for a mesh that is inside out.
    pub volume: f64,
    /// The area of its surface.
    pub area: f64,
    /// The centre of its volume.
    pub centroid: Vec3,
    /// The mean of `d dᵀ` over its volume, with `d` the offset from the centroid.
    pub covariance: Mat3,
}

impl Mass {
    /// The radii of gyration along the principal axes, least first, and those axes as the columns of a rotation.
    pub fn principal_axes(&self) -> (Vec3, Mat3) {
        let Some(axes @ [(x, _), (y, _), _]) = principal_axes(self.covariance) else {
            return (Vec3::zeros(), Mat3::identity());
        };
        (axes.map(|(_, variance)| variance.sqrt()).into(), Mat3::from_columns(&[x, y, x.cross(&y)]))
    }
}

impl Mesh {
    /// The surface of a box.
    pub fn cuboid(bounds: &Aabb) -> Self {
        let corner = |bits: usize| {
            Vec3::from_fn(|axis, _| if bits >> axis & 1 == 0 { bounds.min[axis] } else { bounds.max[axis] })
        };
        let sides = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        Self {
            vertices: (0..8).map(corner).collect(),
            triangles: sides.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect(),
        }
    }

    /// Triangles that share no vertices.
    pub(crate) fn of(triangles: impl Iterator<Item = Triangle>) -> Self {
        let vertices: Vec<_> = triangles.flat_map(|triangle| triangle.0).collect();
        let triangles = (0..vertices.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
        Self { vertices, triangles }
    }

    /// The corners of one triangle.
    #[inline]
    pub fn triangle(&self, index: usize) -> Triangle {
        let [a, b, c] = self.triangles[index];
        Triangle([self.vertices[a as usize], self.vertices[b as usize], self.vertices[c as usize]])
    }

    /// Every triangle, in order.
    pub fn iter(&self) -> impl Iterator<Item = Triangle> {
        (0..self.triangles.len()).map(|index| self.triangle(index))
    }

    /// The mass properties of the solid that a closed mesh bounds, summed over tetrahedra from its first vertex.
    pub fn mass(&self) -> Mass {
        let Some(origin) = self.vertices.first() else { return Mass::default() };
        let (mut volume, mut area, mut first, mut second) = (0.0, 0.0, Vec3::zeros(), Mat3::zeros());
        for triangle in self.iter() {
            let [a, b, c] = triangle.0.map(|corner| corner - origin);
            let (piece, sum) = (a.dot(&b.cross(&c)) / 6.0, a + b + c);
            volume += piece;
            area += triangle.area();
            first += sum * (piece / 4.0);
            second +=
                (a * a.transpose() + b * b.transpose() + c * c.transpose() + sum * sum.transpose()) * (piece / 20.0);
        }
        if volume == 0.0 {
            return Mass { area, centroid: *origin, ..Mass::default() };
        }
        let offset = first / volume;
        Mass { volume, area, centroid: origin + offset, covariance: second / volume - offset * offset.transpose() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_box_has_its_textbook_mass_properties() {
        let mass = Mesh::cuboid(&Aabb { min: Vec3::new(1.0, 1.0, 1.0), max: Vec3::new(3.0, 4.0, 7.0) }).mass();
        assert!((mass.volume - 36.0).abs() < 1e-12 && (mass.area - 72.0).abs() < 1e-12);
        assert!((mass.centroid - Vec3::new(2.0, 2.5, 4.0)).norm() < 1e-12);
        assert!((mass.covariance - Mat3::from_diagonal(&Vec3::new(4.0, 9.0, 36.0)) / 12.0).norm() < 1e-12);
    }
}
