//! Every kind of surface, curve and solid, against closed forms.

use std::f64::consts::{FRAC_1_SQRT_2, PI};

use plumbline_core::report::Verdict;

use crate::records::*;
use crate::{assert_near, grade_text, inspect, metrics};

const ORIGIN: Point = [0.0; 3];
const UP: Point = [0.0, 0.0, 1.0];

#[track_caller]
fn assert_solid(item: &str, volume: f64, area: Option<f64>, bbox: [f64; 6]) {
    let found = inspect(&part(&[item])).unwrap();
    assert_eq!((found.solids.len(), &found.unverified), (1, &Vec::new()));
    assert_near(found.solids[0].volume.unwrap(), volume, 1e-3 * volume);
    area.into_iter().for_each(|area| assert_near(found.solids[0].area.unwrap(), area, 1e-3 * area));
    found.solids[0].bbox.unwrap().into_iter().zip(bbox).for_each(|(side, expected)| assert_near(side, expected, 1e-3));
}

fn sphere() -> String {
    format!("{{SPHERICAL_SURFACE('',{},5.)}}", frame(ORIGIN))
}

/// A circle about the Z axis as a rational spline.
fn spline_circle(radius: f64, z: f64) -> String {
    let corners = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1], [1, 0]]
        .map(|[x, y]| [f64::from(x) * radius, f64::from(y) * radius, z]);
    let weights = format!("1.,{FRAC_1_SQRT_2},").repeat(4);
    let common = format!("B_SPLINE_CURVE(2,({}),.UNSPECIFIED.,.T.,.F.)", points(&corners));
    format!(
        "{{(BOUNDED_CURVE(){common}B_SPLINE_CURVE_WITH_KNOTS((3,2,2,2,3),(0.,1.,2.,3.,4.),.UNSPECIFIED.)RATIONAL_B_SPLINE_CURVE(({weights}1.)))}}"
    )
}

fn extrusion(curve: &str) -> String {
    format!("{{SURFACE_OF_LINEAR_EXTRUSION('',{curve},{{VECTOR('',{},1.)}})}}", direction(UP))
}

fn revolution(curve: &str) -> String {
    format!("{{SURFACE_OF_REVOLUTION('',{curve},{{AXIS1_PLACEMENT('',{},$)}})}}", point(ORIGIN))
}

/// A can 10 high, between two closed edges.
fn can(wall: &str, [bottom, top]: &[String; 2]) -> String {
    solid(&[
        face(wall, &[edge_loop(&[(bottom, true)]), edge_loop(&[(top, false)])], true),
        lid(&[bottom], 0.0, false),
        lid(&[top], 10.0, true),
    ])
}

fn cans() -> Vec<String> {
    let cylinder = format!("{{CYLINDRICAL_SURFACE('',{},5.)}}", frame(ORIGIN));
    let circles = [ring(5.0, 0.0), ring(5.0, 10.0)];
    let rims = |curve: &dyn Fn(f64) -> String| [0.0, 10.0].map(|z| edge([5.0, 0.0, z], [5.0, 0.0, z], &curve(z)));
    let on_cylinder = |z: f64| {
        format!(
            "{{PCURVE('',{cylinder},{{DEFINITIONAL_REPRESENTATION('',({{POLYLINE('',({}))}}),$)}})}}",
            points(&[[0.0, z, 0.0], [360.0, z, 0.0]])
        )
    };
    let half = |z: f64, from: f64| {
        let arc = format!(
            "{{TRIMMED_CURVE('',{{CIRCLE('',{},5.)}},(PARAMETER_VALUE({from:?})),(PARAMETER_VALUE({:?})),.T.,.PARAMETER.)}}",
            frame([0.0, 0.0, z]),
            from + 180.0
        );
        format!("{{COMPOSITE_CURVE_SEGMENT(.CONTINUOUS.,.T.,{arc})}}")
    };
    let upright = format!("{{LINE('',{},{{VECTOR('',{},1.)}})}}", point([5.0, 0.0, -3.0]), direction(UP));
    let seam = edge([5.0, 0.0, 0.0], [5.0, 0.0, 10.0], "$");
    let seamed = face(
        &cylinder,
        &[edge_loop(&[(&circles[0], true), (&seam, true), (&circles[1], false), (&seam, false)])],
        true,
    );
    vec![
        can(&cylinder, &circles),
        solid(&[seamed, lid(&[&circles[0]], 0.0, false), lid(&[&circles[1]], 10.0, true)]),
        can(&extrusion(&spline_circle(5.0, 0.0)), &rims(&|z| spline_circle(5.0, z))),
        can(&revolution(&upright), &circles),
        can(&format!("{{OFFSET_SURFACE('',{},2.,.F.)}}", extrusion(&spline_circle(3.0, 0.0))), &circles),
        can(
            &cylinder,
            &rims(&|z| format!("{{OFFSET_CURVE_3D('',{},2.,.F.,{})}}", spline_circle(7.0, z), direction(UP))),
        ),
        can(&cylinder, &rims(&|z| format!("{{COMPOSITE_CURVE('',({},{}),.F.)}}", half(z, 0.0), half(z, 180.0)))),
        can(&cylinder, &rims(&on_cylinder)),
        can(&format!("{{RECTANGULAR_TRIMMED_SURFACE('',{cylinder},0.,360.,0.,10.,.T.,.T.)}}"), &circles),
    ]
}

#[test]
fn a_cylinder_is_the_same_however_it_is_written() {
    for can in cans() {
        assert_solid(&can, 250.0 * PI, Some(150.0 * PI), [-5.0, -5.0, 0.0, 5.0, 5.0, 10.0]);
        let report = grade_text(&part(&[&can]), Some(&part(&[&cans()[0]])), None).unwrap();
        assert_eq!((report.verdict, metrics(&report).parts.matched), (Verdict::Pass, Some(1)));
    }
}

#[test]
fn spheres_close_at_their_poles() {
    assert_solid(
        &solid(&[face(&sphere(), &[vertex_loop([0.0, 0.0, 5.0])], true)]),
        500.0 * PI / 3.0,
        Some(100.0 * PI),
        [-5.0, -5.0, -5.0, 5.0, 5.0, 5.0],
    );
    for up in [true, false] {
        let dome =
            solid(&[face(&sphere(), &[edge_loop(&[(&ring(5.0, 0.0), up)])], true), lid(&[&ring(5.0, 0.0)], 0.0, !up)]);
        let [low, high] = if up { [0.0, 5.0] } else { [-5.0, 0.0] };
        assert_solid(&dome, 250.0 * PI / 3.0, Some(75.0 * PI), [-5.0, -5.0, low, 5.0, 5.0, high]);
    }
}

#[test]
fn a_cone_in_degrees_runs_to_its_apex() {
    let slant = format!("{{LINE('',{},{{VECTOR('',{},1.)}})}}", point(ORIGIN), direction([1.0, 0.0, 1.0]));
    for wall in [format!("{{CONICAL_SURFACE('',{},4.,45.)}}", frame([0.0, 0.0, 4.0])), revolution(&slant)] {
        let cone = solid(&[
            face(&wall, &[edge_loop(&[(&ring(4.0, 4.0), false)]), vertex_loop(ORIGIN)], true),
            lid(&[&ring(4.0, 4.0)], 4.0, true),
        ]);
        assert_solid(&cone, 64.0 * PI / 3.0, Some(16.0 * PI * (1.0 + 2f64.sqrt())), [-4.0, -4.0, 0.0, 4.0, 4.0, 4.0]);
    }
}

#[test]
fn a_torus_is_whole_or_takes_the_side_that_its_loops_say() {
    let torus = format!("{{TOROIDAL_SURFACE('',{},10.,2.)}}", frame(ORIGIN));
    assert_solid(
        &solid(&[face(&torus, &[vertex_loop([12.0, 0.0, 0.0])], true)]),
        80.0 * PI * PI,
        Some(80.0 * PI * PI),
        [-12.0, -12.0, -2.0, 12.0, 12.0, 2.0],
    );
    let (outer, inner) = (ring(12.0, 0.0), ring(8.0, 0.0));
    for up in [true, false] {
        let loops = |way: bool| [edge_loop(&[(&outer, way)]), edge_loop(&[(&inner, !way)])];
        let half = solid(&[
            face(&torus, &loops(up), true),
            face(&format!("{{PLANE('',{})}}", frame(ORIGIN)), &loops(!up), !up),
        ]);
        let [low, high] = if up { [0.0, 2.0] } else { [-2.0, 0.0] };
        assert_solid(&half, 40.0 * PI * PI, None, [-12.0, -12.0, low, 12.0, 12.0, high]);
    }
}

/// A slab 2 thick between a curve from (x, −y) to (x, y) and its chord. `curve` is given the height.
fn slab(x: f64, y: f64, curve: &dyn Fn(f64) -> String) -> String {
    let [arcs, chords] = [true, false].map(|curved| {
        [0.0, 2.0]
            .map(|z| if curved { edge([x, -y, z], [x, y, z], &curve(z)) } else { edge([x, y, z], [x, -y, z], "$") })
    });
    let [near, far] = [-y, y].map(|y| edge([x, y, 0.0], [x, y, 2.0], "$"));
    let wall = face(
        &extrusion(&curve(0.0)),
        &[edge_loop(&[(&arcs[0], true), (&far, true), (&arcs[1], false), (&near, false)])],
        true,
    );
    let plane = format!("{{PLANE('',{})}}", turned_frame([x, 0.0, 0.0], [-1.0, 0.0, 0.0], UP));
    let back =
        face(&plane, &[edge_loop(&[(&chords[0], true), (&near, true), (&chords[1], false), (&far, false)])], true);
    solid(&[wall, back, lid(&[&arcs[0], &chords[0]], 0.0, false), lid(&[&arcs[1], &chords[1]], 2.0, true)])
}

#[test]
fn conics_and_every_form_of_spline_bound_their_areas() {
    let conic = |kind: &'static str, sizes: &'static str| {
        move |z: f64| format!("{{{kind}('',{},{sizes})}}", frame([0.0, 0.0, z]))
    };
    assert_solid(&slab(0.0, 3.0, &conic("ELLIPSE", "7.,3.")), 21.0 * PI, None, [0.0, -3.0, 0.0, 7.0, 3.0, 2.0]);
    assert_solid(&slab(4.0, 4.0, &conic("PARABOLA", "1.")), 128.0 / 3.0, None, [0.0, -4.0, 0.0, 4.0, 4.0, 2.0]);
    assert_solid(
        &slab(5.0, 4.0, &conic("HYPERBOLA", "3.,3.")),
        2.0 * (20.0 - 9.0 * libm::log(3.0)),
        None,
        [3.0, -4.0, 0.0, 5.0, 4.0, 2.0],
    );
    let arch = [[4.0, -4.0], [-4.0, 0.0], [4.0, 4.0]];
    for (kind, corners) in [
        ("BEZIER_CURVE", arch),
        ("QUASI_UNIFORM_CURVE", arch),
        ("UNIFORM_CURVE", [[12.0, -8.0], [-4.0, 0.0], [12.0, 8.0]]),
    ] {
        let spline =
            |z: f64| format!("{{{kind}('',2,({}),.UNSPECIFIED.,.F.,.F.)}}", points(&corners.map(|[x, y]| [x, y, z])));
        assert_solid(&slab(4.0, 4.0, &spline), 128.0 / 3.0, None, [0.0, -4.0, 0.0, 4.0, 4.0, 2.0]);
    }
}

#[test]
fn the_box_reaches_the_summit_inside_a_spline_face() {
    let row = |x: f64| {
        format!("({})", points(&[0.0, 15.0, 30.0].map(|y| [x, y, if x == 15.0 && y == 15.0 { 36.0 } else { 0.0 }])))
    };
    let cushion =
        format!("{{BEZIER_SURFACE('',2,2,({},{},{}),.UNSPECIFIED.,.F.,.F.,.F.)}}", row(0.0), row(15.0), row(30.0));
    let corners = [ORIGIN, [30.0, 0.0, 0.0], [30.0, 30.0, 0.0], [0.0, 30.0, 0.0]];
    let sides = [0, 1, 2, 3].map(|side| edge(corners[side], corners[(side + 1) % 4], "$"));
    let sides = sides.each_ref().map(String::as_str);
    let faces = [face(&cushion, &[edge_loop(&sides.map(|side| (side, true)))], true), lid(&sides, 0.0, false)];
    assert_solid(&solid(&faces), 3600.0, None, [0.0, 0.0, 0.0, 30.0, 30.0, 9.0]);
}

#[test]
fn a_void_is_taken_away_unless_it_lies_outside() {
    let with_void = |at: f64| {
        format!(
            "{{BREP_WITH_VOIDS('',{},({{ORIENTED_CLOSED_SHELL('',*,{},.F.)}}))}}",
            shell(&box_faces(ORIGIN, [10.0; 3])),
            shell(&box_faces([at; 3], [at + 2.0; 3]))
        )
    };
    assert_solid(&with_void(1.0), 992.0, Some(624.0), [0.0, 0.0, 0.0, 10.0, 10.0, 10.0]);
    let volumes: Vec<_> =
        inspect(&part(&[&with_void(20.0)])).unwrap().solids.iter().map(|solid| solid.volume).collect();
    assert_eq!(volumes, [Some(1000.0), Some(8.0)]);
}

#[test]
fn triangles_and_closed_surface_models_are_solids_and_open_ones_are_reported() {
    let corners = "{COORDINATES_LIST('',4,((0,0,0),(6,0,0),(0,6,0),(0,0,6)))}";
    let faces = format!(
        "{{COMPLEX_TRIANGULATED_FACE('',{corners},4,(),$,(),(),((1,2,4,3,2)))}},{{TRIANGULATED_FACE('',{corners},3,(),$,(2,3,4),((1,2,3)))}}"
    );
    assert_solid(&format!("{{TESSELLATED_SOLID('',({faces}),$)}}"), 36.0, None, [0.0, 0.0, 0.0, 6.0, 6.0, 6.0]);
    let faces = box_faces(ORIGIN, [1.0, 2.0, 3.0]);
    assert_solid(
        &format!("{{SHELL_BASED_SURFACE_MODEL('',({}))}}", shell(&faces)),
        6.0,
        Some(22.0),
        [0.0, 0.0, 0.0, 1.0, 2.0, 3.0],
    );
    let open =
        inspect(&part(&[&format!("{{SHELL_BASED_SURFACE_MODEL('',({{OPEN_SHELL('',({}))}}))}}", faces[0])])).unwrap();
    assert!(open.solids.is_empty() && open.unverified[0].reason.contains("open surface"));
}

#[test]
fn a_face_written_inside_out_is_turned_and_a_lost_one_is_reported() {
    let mut faces = box_faces(ORIGIN, [1.0, 2.0, 3.0]);
    faces[1] = faces[1].replace(".T.", ".F.");
    assert_solid(&solid(&faces), 6.0, Some(22.0), [0.0, 0.0, 0.0, 1.0, 2.0, 3.0]);
    assert!(inspect(&part(&[&solid(&faces[1..])])).unwrap().unverified[0].reason.contains("do not close"));
}
