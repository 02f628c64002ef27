//! Estimates how far a solid made of flat facets is from the curved one that it was meshed from.
//!
//! Facets of width w that meet at an angle θ are chords of an arc, which sags (w / 2) tan(θ / 4) from each.

use super::adjacency::{Hinge, hinges};
use crate::geometry::Mesh;

/// The sharpest bends that count as facets. A boss has eight sides or more, since one of six is a hexagon. OpenSCAD
/// gives a small hole as few as five.
const SHARPEST_CONVEX_DEG: f64 = 46.0;
const SHARPEST_CONCAVE_DEG: f64 = 73.0;
/// Facets of one curve are alike in width, and a chamfer and the face beside it are not.
const WIDTH_RATIO: f64 = 3.0;
/// A curve takes this many bends. Fewer are corners of the design.
const LEAST_BENDS: usize = 5;
/// A surface that curves both ways sags more in a facet's middle than along its sides.
const DOUBLE_CURVATURE: f64 = 1.5;
/// The most that is put down to faceting: this share of the solid's diagonal, or this length if that is more.
const MOST_SHARE: f64 = 0.01;
const MOST_MM: f64 = 0.5;

/// What faceting may have done to a solid.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Faceting {
    /// How far its surface may be from the true one.
    pub sag: f64,
    /// How much its volume may be off.
    pub volume: f64,
}

impl Faceting {
    /// Of a closed mesh whose box has this diagonal.
    pub(super) fn of(mesh: &Mesh, diagonal: f64) -> Self {
        let most = MOST_MM.max(MOST_SHARE * diagonal);
        let (mut sags, mut by_triangle) = (Vec::new(), vec![0.0f64; mesh.triangles.len()]);
        for hinge in hinges(mesh, 0..mesh.triangles.len()) {
            if let Some(sag) = sag_at(mesh, &hinge).map(|sag| sag.min(most)) {
                sags.push(sag);
                hinge.wings.iter().for_each(|&wing| by_triangle[wing] = by_triangle[wing].max(sag));
            }
        }
        if sags.len() < LEAST_BENDS {
            return Self::default();
        }
        let sag = *sags.select_nth_unstable_by(LEAST_BENDS - 1, |a, b| b.total_cmp(a)).1;
        Self { sag, volume: mesh.iter().zip(by_triangle).map(|(triangle, own)| triangle.area() * own.min(sag)).sum() }
    }
}

fn sag_at(mesh: &Mesh, hinge: &Hinge) -> Option<f64> {
    let [from, to] = hinge.ends.map(|end| mesh.vertices[end as usize]);
    let [first, second] = hinge.wings.map(|wing| mesh.triangle(wing));
    let normal = first.scaled_normal().try_normalize(0.0)?;
    let bend = libm::acos(normal.dot(&second.scaled_normal().try_normalize(0.0)?).clamp(-1.0, 1.0));
    let is_convex = normal.dot(&(second.centre() - from)) < 0.0;
    let sharpest = if is_convex { SHARPEST_CONVEX_DEG } else { SHARPEST_CONCAVE_DEG };
    let [a, b] = [first, second].map(|wing| 2.0 * wing.area() / (to - from).norm());
    let is_facet = (0.1..sharpest).contains(&bend.to_degrees()) && a.max(b) <= WIDTH_RATIO * a.min(b);
    is_facet.then(|| DOUBLE_CURVATURE * (a + b) / 4.0 * libm::tan(bend / 4.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Vec3;

    fn prism(sides: u32, radius: f64) -> Mesh {
        let corner = |index: u32| {
            let (sin, cos) = libm::sincos(std::f64::consts::TAU * f64::from(index / 2) / f64::from(sides));
            Vec3::new(radius * cos, radius * sin, f64::from(index % 2) * 20.0)
        };
        let wall = |side: u32| {
            let [a, b] = [2 * side, 2 * ((side + 1) % sides)];
            [[a, b, b + 1], [a, b + 1, a + 1]]
        };
        Mesh { vertices: (0..2 * sides).map(corner).collect(), triangles: (0..sides).flat_map(wall).collect() }
    }

    #[test]
    fn a_faceted_cylinder_has_its_sagitta_and_a_hexagon_none() {
        let sagitta = 5.0 * (1.0 - libm::cos(std::f64::consts::PI / 16.0));
        assert!((Faceting::of(&prism(16, 5.0), 25.0).sag - DOUBLE_CURVATURE * sagitta).abs() < 1e-9);
        assert_eq!(Faceting::of(&prism(6, 5.0), 25.0).sag, 0.0);
    }
}
