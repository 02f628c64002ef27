//! Each kind of surface, in a solid whose volume and area have closed forms.

use std::f64::consts::{FRAC_1_SQRT_2, PI};

use super::*;
use crate::assembly::brep::{Coedge, Curve, Edge, Face, Knots, Loop, Shell, SplineSurface};
use crate::geometry::Rigid;

/// The semi-axes and the height of an ellipse about the Z axis.
type Rim = ([f64; 2], f64);

fn level(z: f64) -> Rigid {
    Rigid::shift(Vec3::z() * z)
}

fn ellipse(([a, b], z): Rim) -> Curve {
    Curve::Ellipse { frame: level(z), a, b }
}

/// A solid with one curved side. It is closed by a flat lid at each rim, of which the lower comes first.
fn solid(side: Surface, rims: &[Rim]) -> Brep {
    let mut brep = Brep::default();
    let add_face = |brep: &mut Brep, surface, outward, edges: Vec<(u32, bool)>| {
        let first = brep.loops.len();
        for (edge, forward) in edges {
            brep.coedges.push(Coedge { edge, forward });
            brep.loops.push(Loop::Edges(brep.coedges.len() - 1..brep.coedges.len()));
        }
        brep.faces.push(Face { entity: brep.faces.len() as u64, surface, outward, loops: first..brep.loops.len() });
    };
    for (index, &rim) in (0..).zip(rims) {
        brep.curves.push(ellipse(rim));
        brep.vertices.push(ellipse(rim).point(0.0));
        brep.edges.push(Edge { ends: [index; 2], curve: Some(index), forward: true });
        add_face(&mut brep, Surface::Plane(level(rim.1)), index > 0, vec![(index, index > 0)]);
    }
    add_face(&mut brep, side, true, (0..rims.len() as u32).map(|edge| (edge, edge == 0)).collect());
    brep.shells.push(Shell { entity: 0, faces: 0..brep.faces.len() });
    brep
}

/// The exact measures meet the closed forms, and the plain sum over the triangles does within the chord error.
#[track_caller]
fn assert_measures(brep: &Brep, volume: f64, area: f64) {
    for detail in [Detail::Contacts, Detail::Measures] {
        let meshed = tessellate(brep, 0, detail);
        assert_eq!(meshed.faults, []);
        assert!((meshed.mass.volume / volume - 1.0).abs() < 5e-4, "{} is not {volume}", meshed.mass.volume);
        assert!((meshed.mass.area / area - 1.0).abs() < 1e-3, "{} is not {area}", meshed.mass.area);
        assert!((meshed.mesh.mass().volume - volume).abs() < meshed.chord_error * area);
    }
}

#[track_caller]
fn assert_is_cylinder(side: Surface) {
    assert_measures(&solid(side, &[([5.0; 2], 0.0), ([5.0; 2], 12.0)]), PI * 25.0 * 12.0, PI * (50.0 + 120.0));
}

#[test]
fn a_cylinder_as_itself_an_extrusion_an_offset_and_a_copy() {
    let cylinder = |radius| Surface::Cone { frame: Rigid::IDENTITY, radius, slope: 0.0 };
    assert_is_cylinder(cylinder(5.0));
    assert_is_cylinder(Surface::Extrusion { profile: ellipse(([5.0; 2], 0.0)).into(), direction: Vec3::z() });
    assert_is_cylinder(Surface::Offset { basis: cylinder(3.0).into(), distance: 2.0 });
    assert_is_cylinder(Surface::Moved(cylinder(5.0).into(), level(40.0)));
}

#[test]
fn a_cylinder_as_a_rational_spline() {
    let square = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1], [1, 0]];
    let points = square.map(|[x, y]| [0.0, 12.0].map(|z| Vec3::new(5.0 * f64::from(x), 5.0 * f64::from(y), z)));
    let weights = square.map(|[x, y]| [if x * y == 0 { 1.0 } else { FRAC_1_SQRT_2 }; 2]);
    let round = Knots::new(2, [0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4].map(f64::from).into(), 9).unwrap();
    let along = Knots::new(1, vec![0.0, 0.0, 1.0, 1.0], 2).unwrap();
    let spline = SplineSurface::new([round, along], points.as_flattened(), Some(weights.as_flattened())).unwrap();
    assert_is_cylinder(Surface::Spline(spline.into()));
}

#[test]
fn a_cone_with_and_without_its_tip() {
    let cone = || Surface::Cone { frame: Rigid::IDENTITY, radius: 6.0, slope: -0.75 };
    assert_measures(&solid(cone(), &[([6.0; 2], 0.0)]), PI * 36.0 * 8.0 / 3.0, PI * (36.0 + 60.0));
    let frustum = solid(cone(), &[([6.0; 2], 0.0), ([3.0; 2], 4.0)]);
    assert_measures(&frustum, PI * 4.0 * (36.0 + 18.0 + 9.0) / 3.0, PI * (36.0 + 9.0 + 9.0 * 5.0));
}

#[test]
fn a_sphere_and_its_cap() {
    let sphere = || Surface::Sphere { frame: Rigid::IDENTITY, radius: 5.0 };
    assert_measures(&solid(sphere(), &[]), PI * 500.0 / 3.0, PI * 100.0);
    assert_measures(&solid(sphere(), &[([4.0; 2], 3.0)]), PI * 4.0 * (15.0 - 2.0) / 3.0, PI * (16.0 + 20.0));
}

#[test]
fn a_torus() {
    let torus = Surface::Torus { frame: Rigid::IDENTITY, major: 10.0, minor: 3.0 };
    assert_measures(&solid(torus, &[]), 2.0 * PI * PI * 10.0 * 9.0, 4.0 * PI * PI * 30.0);
}

#[test]
fn a_hyperboloid_as_a_skew_line_turned_about_the_axis() {
    // r² = 9 + z², between z = 0 and z = 4.
    let line = Curve::Line { origin: Vec3::x() * 3.0, direction: Vec3::new(0.0, 1.0, 1.0).normalize() };
    let side = Surface::Revolution { profile: line.into(), frame: Rigid::IDENTITY };
    let side_area = PI * (4.0 * 41f64.sqrt() + 9.0 * FRAC_1_SQRT_2 * libm::asinh(4.0 * 2f64.sqrt() / 3.0));
    let waist = solid(side, &[([3.0; 2], 0.0), ([5.0; 2], 4.0)]);
    assert_measures(&waist, PI * (36.0 + 64.0 / 3.0), side_area + PI * (9.0 + 25.0));
}
