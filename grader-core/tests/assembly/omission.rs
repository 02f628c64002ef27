//! Nothing that a STEP file shows can go unmeasured and still pass.

use plumbline_core::report::Verdict;
use plumbline_core::{Request, grade};
use proptest::prelude::*;

use crate::properties::seeded;
use crate::records::*;
use crate::{file, grade_text, inspect};

/// The twelve triangles of a box, as a tessellated item of some type.
fn triangles(kind: &str, min: Point, max: Point) -> String {
    let corner = |bits: usize| [0, 1, 2].map(|axis| if bits >> axis & 1 == 0 { min[axis] } else { max[axis] });
    let corners: Vec<_> = (0..8).map(corner).map(|[x, y, z]| format!("({x:?},{y:?},{z:?})")).collect();
    let list = format!("{{COORDINATES_LIST('',8,({}))}}", corners.join(","));
    let sides = "((1,5,7),(1,7,3),(2,4,8),(2,8,6),(1,2,6),(1,6,5),(3,7,8),(3,8,4),(1,3,4),(1,4,2),(5,6,8),(5,8,7))";
    match kind {
        "TRIANGULATED_SURFACE_SET" => format!("{{{kind}('',{list},8,(),(),{sides})}}"),
        _ => format!("{{{kind}('',({{TRIANGULATED_FACE('',{list},8,(),$,(),{sides})}}),$)}}"),
    }
}

/// A box as each kind of item that can show one.
fn bodies(min: Point, max: Point) -> Vec<String> {
    let faces = box_faces(min, max);
    let model = |shell: &str| format!("{{SHELL_BASED_SURFACE_MODEL('',({shell}))}}");
    let operator = format!("{{CARTESIAN_TRANSFORMATION_OPERATOR_3D('','','',$,$,{},1.,$)}}", point(min));
    vec![
        solid(&faces),
        format!("{{FACETED_BREP('',{})}}", shell(&faces)),
        format!(
            "{{(GEOMETRIC_REPRESENTATION_ITEM()MANIFOLD_SOLID_BREP({})REPRESENTATION_ITEM('')SOLID_MODEL())}}",
            shell(&faces)
        ),
        shell(&faces),
        model(&shell(&faces)),
        model(&format!("{{OPEN_SHELL('',({}))}}", faces.join(","))),
        format!("{{FACE_BASED_SURFACE_MODEL('',({{CONNECTED_FACE_SET('',({}))}}))}}", faces.join(",")),
        format!("{{GEOMETRIC_SET('',({}))}}", model(&shell(&faces))),
        format!("{{GEOMETRIC_CURVE_SET('',({}))}}", solid(&faces)),
        triangles("TESSELLATED_SOLID", min, max),
        triangles("TESSELLATED_SHELL", min, max),
        triangles("TRIANGULATED_SURFACE_SET", min, max),
        format!("{{TESSELLATED_GEOMETRIC_SET('',({}))}}", triangles("TRIANGULATED_SURFACE_SET", min, max)),
        format!("{{SOLID_REPLICA('',{},{operator})}}", brick()),
        format!("{{BLOCK('',{},5.,5.,5.)}}", frame(min)),
        format!("{{CSG_SOLID('',{{SPHERE('',5.,{})}})}}", point(min)),
        format!("{{THICKENED_FACE_SOLID('',{},1.,1.)}}", faces[0]),
        format!(
            "{{(GEOMETRIC_REPRESENTATION_ITEM()REPRESENTATION_ITEM('')SOLID_MODEL()VENDOR_SOLID({}))}}",
            shell(&faces)
        ),
    ]
}

/// The brick with an item added, in each way that a file can attach one.
fn attachments(item: &str) -> Vec<String> {
    let own = shape(&[&brick()]);
    let with = |records: &[&str]| document(&[&product_with("part", &own), &records.concat()]);
    let related = |other: &str| format!("{{SHAPE_REPRESENTATION_RELATIONSHIP('','',{own},{other})}}");
    let describing = |subject: &str, shape: &str| {
        format!("{{SHAPE_DEFINITION_REPRESENTATION({{PRODUCT_DEFINITION_SHAPE('','',{subject})}},{shape})}}")
    };
    let aspect = format!("{{SHAPE_ASPECT('','',{{PRODUCT_DEFINITION_SHAPE('','',{})}},.T.)}}", product("part"));
    let (alone, unknown) = (shape(&[item]), shape(&[item]).replacen("SHAPE_", "VENDOR_SHAPE_", 1));
    let placed = |shape: &str| mapped(shape, &frame([0.0; 3]));
    vec![
        part(&[&brick(), item]),
        part(&[&brick(), &placed(&alone)]),
        part(&[&brick(), &placed(&unknown)]),
        with(&[&related(&alone)]),
        with(&[&related(&unknown)]),
        with(&[&product_with("part", &unknown)]),
        with(&[&product_with("other", &alone)]),
        with(&[&product_with("inner", &alone), &occurrence("part", "inner")]),
        with(&[&describing(&aspect, &alone)]),
        with(&[&describing(&aspect, &shape(&[&placed(&alone)]))]),
        with(&[&describing(&occurrence("part", "empty"), &alone)]),
    ]
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn a_passing_assembly_with_one_more_body_does_not_pass(
        min in prop::array::uniform3(-6.0..6.0f64),
        size in prop::array::uniform3(0.5..8.0f64),
    ) {
        let key = part(&[&brick()]);
        prop_assert_eq!(grade_text(&key, Some(&key), None).unwrap().verdict, Verdict::Pass);
        let max = [0, 1, 2].map(|axis| min[axis] + size[axis]);
        for (form, body) in bodies(min, max).iter().enumerate() {
            for (way, text) in attachments(body).iter().enumerate() {
                let verdict = grade_text(text, Some(&key), None).unwrap().verdict;
                prop_assert_ne!(verdict, Verdict::Pass, "form {}, attached in way {}", form, way);
            }
        }
    }
}

#[test]
fn points_wires_datums_and_notes_are_no_bodies() {
    let wire = format!("{{GEOMETRIC_CURVE_SET('',({{POLYLINE('',({}))}}))}}", points(&[[0.0; 3], [9.0; 3]]));
    let datum = format!("{{PLANE('',{})}}", frame([0.0; 3]));
    let note = "{DESCRIPTIVE_REPRESENTATION_ITEM('finish','matt')},{LEADER_DIRECTED_CALLOUT('',())}";
    let text = part(&[&brick(), &point([4.0; 3]), &wire, &datum, note]);
    assert_eq!(grade_text(&text, Some(&part(&[&brick()])), None).unwrap().verdict, Verdict::Pass);
}

#[test]
fn triangles_beside_a_solid_are_its_twin_only_if_they_agree_with_it() {
    let count = |max| inspect(&part(&[&brick(), &triangles("TESSELLATED_SOLID", [0.0; 3], max)])).unwrap().solids.len();
    assert_eq!([count([1.0, 2.0, 3.0]), count([1.0, 2.0, 3.5])], [1, 2]);
}

#[test]
fn a_bare_solid_takes_the_unit_of_its_file() {
    let unit = |prefix: &str| format!("{{(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT({prefix},.METRE.))}}");
    let context = |prefix| format!("{{GLOBAL_UNIT_ASSIGNED_CONTEXT(({}))}}", unit(prefix));
    let volume = |units: &str| inspect(&document(&[&brick(), units])).map(|found| found.solids[0].volume.unwrap());
    assert_eq!([volume(""), volume(&unit(".CENTI.")), volume(&context(".CENTI."))], [Ok(6.0), Ok(6e3), Ok(6e3)]);
    assert!(volume(&(context(".CENTI.") + &context("$"))).unwrap_err().cause.contains("several"));
}

#[test]
fn a_shell_is_a_solid_if_it_closes_whatever_it_is_called() {
    let faces = box_faces([0.0; 3], [1.0, 2.0, 3.0]);
    let counts = |faces: &[String]| {
        let model = format!("{{SHELL_BASED_SURFACE_MODEL('',({{OPEN_SHELL('',({}))}}))}}", faces.join(","));
        inspect(&part(&[&model])).map(|found| (found.solids.len(), found.unverified.len())).unwrap()
    };
    assert_eq!([counts(&faces), counts(&faces[1..])], [(1, 0), (0, 1)]);
}

#[test]
fn wrong_sense_flags_change_nothing() {
    let cylinder = format!("{{CYLINDRICAL_SURFACE('',{},2.)}}", frame([0.0; 3]));
    let (low, high, seam) = (ring(2.0, 0.0), ring(2.0, 5.0), edge([2.0, 0.0, 0.0], [2.0, 0.0, 5.0], "$"));
    for wrong in 0..16 {
        let right = [(&low, true), (&seam, true), (&high, false), (&seam, false)];
        let edges = [0, 1, 2, 3].map(|at| (right[at].0.as_str(), right[at].1 ^ (wrong >> at & 1 == 1)));
        let faces = [face(&cylinder, &[edge_loop(&edges)], true), lid(&[&low], 0.0, false), lid(&[&high], 5.0, true)];
        let volume = inspect(&part(&[&solid(&faces)])).unwrap().solids.first().and_then(|solid| solid.volume);
        assert!(volume.is_some_and(|volume| (volume - 62.83).abs() < 0.02), "{wrong:04b}: {volume:?}");
    }

    let meridian = turned_frame([0.0; 3], [0.0, -1.0, 0.0], [1.0, 0.0, 0.0]);
    let (rim, seam) =
        (ring(4.0, 3.0), edge([0.0, 0.0, -5.0], [4.0, 0.0, 3.0], &format!("{{CIRCLE('',{meridian},5.)}}")));
    let ball = format!("{{SPHERICAL_SURFACE('',{},5.)}}", frame([0.0; 3]));
    for outward in [true, false] {
        let side = face(&ball, &[edge_loop(&[(&rim, false), (&seam, false), (&seam, true)])], outward);
        let volume = inspect(&part(&[&solid(&[side, lid(&[&rim], 3.0, true)])])).unwrap().solids[0].volume.unwrap();
        assert!((volume - 469.14).abs() < 0.2, "{outward}: {volume}");
    }
}

#[test]
fn parts_in_other_files_are_found_in_the_kit_and_may_not_loop() {
    let naming = |file: &str| {
        let reference =
            format!("{{APPLIED_DOCUMENT_REFERENCE({{DOCUMENT_FILE('{file}','',$,$,'',$)}},'',({}))}}", product("lid"));
        document(&[&product_with("box", &shape(&[&brick()])), &occurrence("box", "lid"), &reference])
    };
    let lid = solid(&box_faces([0.0, 0.0, 3.0], [1.0, 2.0, 3.5]));
    let (top, key) = (naming("parts\\\\Lid.stp"), part(&[&brick(), &lid]));
    let with_lid = |text: &str| {
        let kit = vec![file("lid.stp", text)];
        let request = Request {
            submission: file("top.stp", &top),
            reference: Some(file("key.stp", &key)),
            kit,
            ..Request::default()
        };
        grade(&request).map(|graded| graded.report.verdict)
    };
    assert_eq!(with_lid(&part(&[&lid])), Ok(Verdict::Pass));
    assert!(with_lid(&naming("lid.stp")).unwrap_err().cause.contains("names itself"));
}
