//! Product trees, placements, units, names and colours.

use crate::inspect;
use crate::records::*;

fn boxes(text: &str) -> Vec<[f64; 6]> {
    inspect(text).unwrap().solids.iter().map(|solid| solid.bbox.unwrap()).collect()
}

#[test]
fn an_occurrence_is_placed_alike_whichever_way_its_relationship_is_written() {
    let (home, target) = (frame([0.0; 3]), turned_frame([5.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, 1.0, 0.0]));
    let (inner, outer) = (shape(&[&home, &brick()]), shape_in(".CENTI.", &[&home, &target]));
    for (shapes, frames) in [
        ([&inner, &outer], [&home, &target]),
        ([&outer, &inner], [&target, &home]),
        ([&inner, &outer], [&target, &home]),
    ] {
        let transform = format!(
            "REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION({{ITEM_DEFINED_TRANSFORMATION('','',{},{})}})",
            frames[0], frames[1]
        );
        let link = format!(
            "{{(REPRESENTATION_RELATIONSHIP('','',{},{}){transform}SHAPE_REPRESENTATION_RELATIONSHIP())}}",
            shapes[0], shapes[1]
        );
        let placed = format!(
            "{{CONTEXT_DEPENDENT_SHAPE_REPRESENTATION({link},{{PRODUCT_DEFINITION_SHAPE('','',{})}})}}",
            occurrence("wall", "brick")
        );
        assert_eq!(
            boxes(&document(&[&product_with("brick", &inner), &product_with("wall", &outer), &placed])),
            [[48.0, 0.0, 0.0, 50.0, 1.0, 3.0]]
        );
    }
}

#[test]
fn mapped_items_nest_and_need_no_product() {
    let pair = shape(&[
        &mapped(&shape(&[&brick()]), &frame([0.0; 3])),
        &mapped(&shape(&[&brick()]), &frame([10.0, 0.0, 0.0])),
    ]);
    let top = shape(&[&mapped(&pair, &frame([0.0, 0.0, 100.0]))]);
    for text in [document(&[&top]), document(&[&product_with("top", &top)])] {
        assert_eq!(boxes(&text), [[0.0, 0.0, 100.0, 1.0, 2.0, 103.0], [10.0, 0.0, 100.0, 11.0, 2.0, 103.0]]);
    }
}

#[test]
fn an_operator_may_scale_and_mirror() {
    let operator = format!(
        "{{CARTESIAN_TRANSFORMATION_OPERATOR_3D('','','',$,{},{},2.,$)}}",
        direction([0.0, -1.0, 0.0]),
        point([10.0, 0.0, 0.0])
    );
    let found = inspect(&part(&[&mapped(&shape(&[&brick()]), &operator)])).unwrap();
    assert_eq!((found.solids[0].bbox, found.solids[0].volume), (Some([10.0, -4.0, 0.0, 12.0, 0.0, 6.0]), Some(48.0)));
}

#[test]
fn a_solid_has_its_product_s_name_and_its_colour() {
    let fill =
        "{SURFACE_STYLE_FILL_AREA({FILL_AREA_STYLE('',({FILL_AREA_STYLE_COLOUR('',{COLOUR_RGB('',1.,0.2,0.)})}))})}";
    let styled = format!(
        "{{STYLED_ITEM('',({{PRESENTATION_STYLE_ASSIGNMENT(({{SURFACE_STYLE_USAGE(.BOTH.,{{SURFACE_SIDE_STYLE('',({fill}))}})}}))}}),{})}}",
        brick()
    );
    let found = inspect(&document(&[&product_with("Tr\\X\\E4ger", &shape(&[&brick()])), &styled])).unwrap();
    assert_eq!((found.solids[0].name.as_str(), found.solids[0].colour), ("Träger", Some([255, 51, 0])));
}

#[test]
fn a_part_kept_in_another_file_is_named() {
    let reference =
        format!("{{APPLIED_DOCUMENT_REFERENCE({{DOCUMENT_FILE('lid.stp','',$,$,'',$)}},'',({}))}}", product("lid"));
    let found = inspect(&document(&[&product_with("box", &shape(&[&brick()])), &occurrence("box", "lid"), &reference]))
        .unwrap();
    assert_eq!((found.solids.len(), found.unverified[0].name.as_str()), (1, "lid"));
    assert!(found.unverified[0].reason.contains("lid.stp"));
}

#[test]
fn a_solid_outside_the_product_tree_does_not_vanish() {
    let found =
        inspect(&document(&[&product_with("box", &shape(&[&brick()])), &solid(&box_faces([5.0; 3], [6.0; 3]))]))
            .unwrap();
    assert!(found.solids.len() == 1 && found.unverified[0].reason.contains("belongs to no product"));
}
