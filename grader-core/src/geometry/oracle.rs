//! Distance and overlap against Manifold, an independent library, on seeded solids that are curved, hollow and turned.

use manifold_rust::linalg::Vec3 as Point;
use manifold_rust::manifold::Manifold;
use manifold_rust::types::MeshGL64;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Body, Mesh, Placed, Rigid, Vec3, nearest, overlap};

/// No two of the solids are farther apart.
const FAR: f64 = 100.0;

/// A block, a ball, a frustum or a block with a hole through it.
fn solid() -> impl Strategy<Value = Body> {
    (0..4, prop::array::uniform3(3.0..12.0f64)).prop_map(|(kind, [x, y, z])| {
        let block = Manifold::cube(Point::new(x, y, z), true);
        let solid = match kind {
            0 => block,
            1 => Manifold::sphere(x / 2.0, 16),
            2 => Manifold::cylinder(z, x / 2.0, y / 2.0, 12),
            _ => block.difference(&Manifold::cylinder(3.0 * z, 1.0, 1.0, 10).translate(Point::new(0.0, 0.0, -z))),
        };
        let mesh = solid.get_mesh_gl64(-1);
        Body::new(Mesh {
            vertices: mesh.vert_properties.chunks(3).map(Vec3::from_column_slice).collect(),
            triangles: mesh.tri_verts.as_chunks().0.iter().map(|corners| corners.map(|corner| corner as u32)).collect(),
        })
    })
}

fn placement() -> impl Strategy<Value = Rigid> {
    let vector = |reach: f64| prop::array::uniform3(-reach..reach).prop_map(Vec3::from);
    let axis = vector(1.0).prop_filter_map("too short", |axis| axis.try_normalize(0.1));
    (vector(6.0), axis, 0.0..3.2).prop_map(|(shift, axis, angle)| Rigid::shift(shift).after(&Rigid::turn(&axis, angle)))
}

fn in_manifold(part: Placed) -> Manifold {
    let mesh = part.body.mesh();
    Manifold::from_mesh_gl64(&MeshGL64 {
        num_prop: 3,
        vert_properties: mesh
            .vertices
            .iter()
            .flat_map(|vertex| <[f64; 3]>::from(part.placement.apply(vertex)))
            .collect(),
        tri_verts: mesh.triangles.as_flattened().iter().map(|&corner| corner.into()).collect(),
        ..MeshGL64::default()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn distance_and_overlap_are_manifold_s(bodies in [solid(), solid()], placements in [placement(), placement()]) {
        let [a, b] = [0, 1].map(|index| Placed { body: &bodies[index], placement: placements[index] });
        let [their_a, their_b] = [a, b].map(in_manifold);
        prop_assert!(their_a.volume() > 1.0 && their_b.volume() > 1.0);

        let volume = overlap(a, b, 0.0, 0.0).map_or(0.0, |found| found.volume);
        let their_volume = their_a.intersection(&their_b).volume();
        prop_assert!((volume - their_volume).abs() < 1e-6, "{} is not {}", volume, their_volume);

        let distance = if a.encloses(&b) || b.encloses(&a) { 0.0 } else { nearest(a, b, 0.0, FAR).unwrap().distance };
        let their_distance = their_a.min_gap(&their_b, FAR);
        prop_assert!((distance - their_distance).abs() <= 1e-6, "{} is not {}", distance, their_distance);
    }
}
