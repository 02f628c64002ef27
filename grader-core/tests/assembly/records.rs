//! Writes small STEP files by hand. A record in braces is written on its own and replaced by its id, and equal records
//! are one record, so faces share their edges and vertices.

pub type Point = [f64; 3];

pub fn point([x, y, z]: Point) -> String {
    format!("{{CARTESIAN_POINT('',({x:?},{y:?},{z:?}))}}")
}

pub fn direction([x, y, z]: Point) -> String {
    format!("{{DIRECTION('',({x:?},{y:?},{z:?}))}}")
}

pub fn frame(origin: Point) -> String {
    format!("{{AXIS2_PLACEMENT_3D('',{},$,$)}}", point(origin))
}

pub fn turned_frame(origin: Point, z: Point, x: Point) -> String {
    format!("{{AXIS2_PLACEMENT_3D('',{},{},{})}}", point(origin), direction(z), direction(x))
}

pub fn points(points: &[Point]) -> String {
    points.iter().map(|&at| point(at)).collect::<Vec<_>>().join(",")
}

fn flag(value: bool) -> &'static str {
    if value { ".T." } else { ".F." }
}

/// An edge on a curve, or a straight one for `$`.
pub fn edge(from: Point, to: Point, curve: &str) -> String {
    format!("{{EDGE_CURVE('',{{VERTEX_POINT('',{})}},{{VERTEX_POINT('',{})}},{curve},.T.)}}", point(from), point(to))
}

/// A whole circle about the Z axis.
pub fn ring(radius: f64, z: f64) -> String {
    edge([radius, 0.0, z], [radius, 0.0, z], &format!("{{CIRCLE('',{},{radius:?})}}", frame([0.0, 0.0, z])))
}

pub fn edge_loop(edges: &[(&str, bool)]) -> String {
    let edges: Vec<_> =
        edges.iter().map(|(edge, forward)| format!("{{ORIENTED_EDGE('',*,*,{edge},{})}}", flag(*forward))).collect();
    format!("{{EDGE_LOOP('',({}))}}", edges.join(","))
}

pub fn vertex_loop(at: Point) -> String {
    format!("{{VERTEX_LOOP('',{{VERTEX_POINT('',{})}})}}", point(at))
}

pub fn face(surface: &str, loops: &[String], outward: bool) -> String {
    let bounds: Vec<_> = loops.iter().map(|boundary| format!("{{FACE_BOUND('',{boundary},.T.)}}")).collect();
    format!("{{ADVANCED_FACE('',({}),{surface},{})}}", bounds.join(","), flag(outward))
}

/// A level face inside one anticlockwise boundary.
pub fn lid(edges: &[&str], z: f64, up: bool) -> String {
    let mut edges: Vec<_> = edges.iter().map(|edge| (*edge, up)).collect();
    if !up {
        edges.reverse();
    }
    face(&format!("{{PLANE('',{})}}", frame([0.0, 0.0, z])), &[edge_loop(&edges)], up)
}

pub fn shell(faces: &[String]) -> String {
    format!("{{CLOSED_SHELL('',({}))}}", faces.join(","))
}

pub fn solid(faces: &[String]) -> String {
    format!("{{MANIFOLD_SOLID_BREP('',{})}}", shell(faces))
}

/// The six faces of a box, as bare polygons.
pub fn box_faces(min: Point, max: Point) -> Vec<String> {
    let corner = |bits: usize| [0, 1, 2].map(|axis| if bits >> axis & 1 == 0 { min[axis] } else { max[axis] });
    let sides = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    sides
        .map(|side| {
            format!("{{FACE('',({{FACE_OUTER_BOUND('',{{POLY_LOOP('',({}))}},.T.)}}))}}", points(&side.map(corner)))
        })
        .into()
}

/// A 1 × 2 × 3 box at the origin.
pub fn brick() -> String {
    solid(&box_faces([0.0; 3], [1.0, 2.0, 3.0]))
}

/// A representation whose lengths are in metres with this prefix, and whose angles are in degrees.
pub fn shape_in(prefix: &str, items: &[&str]) -> String {
    let radian = "{(NAMED_UNIT(*)PLANE_ANGLE_UNIT()SI_UNIT($,.RADIAN.))}";
    let degree = format!(
        "{{(CONVERSION_BASED_UNIT('DEGREE',{{PLANE_ANGLE_MEASURE_WITH_UNIT(PLANE_ANGLE_MEASURE(0.017453292519943),{radian})}})NAMED_UNIT(*)PLANE_ANGLE_UNIT())}}"
    );
    let units =
        format!("GLOBAL_UNIT_ASSIGNED_CONTEXT(({{(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT({prefix},.METRE.))}},{degree}))");
    format!(
        "{{SHAPE_REPRESENTATION('',({}),{{(GEOMETRIC_REPRESENTATION_CONTEXT(3){units}REPRESENTATION_CONTEXT('',''))}})}}",
        items.join(",")
    )
}

pub fn shape(items: &[&str]) -> String {
    shape_in(".MILLI.", items)
}

pub fn product(name: &str) -> String {
    format!(
        "{{PRODUCT_DEFINITION('','',{{PRODUCT_DEFINITION_FORMATION('','',{{PRODUCT('{name}','{name}','',())}})}},$)}}"
    )
}

pub fn product_with(name: &str, shape: &str) -> String {
    format!("{{SHAPE_DEFINITION_REPRESENTATION({{PRODUCT_DEFINITION_SHAPE('','',{})}},{shape})}}", product(name))
}

pub fn occurrence(parent: &str, child: &str) -> String {
    format!("{{NEXT_ASSEMBLY_USAGE_OCCURRENCE('','','',{},{},$)}}", product(parent), product(child))
}

pub fn mapped(shape: &str, target: &str) -> String {
    format!("{{MAPPED_ITEM('',{{REPRESENTATION_MAP({},{shape})}},{target})}}", frame([0.0; 3]))
}

/// A file with these records and all that they hold.
pub fn document(records: &[&str]) -> String {
    let (mut lines, mut open) = (Vec::<String>::new(), vec![String::new()]);
    for character in records.concat().chars() {
        match character {
            '{' => open.push(String::new()),
            '}' => {
                let record = open.pop().unwrap();
                let index = lines.iter().position(|line| *line == record).unwrap_or_else(|| {
                    lines.push(record);
                    lines.len() - 1
                });
                *open.last_mut().unwrap() += &format!("#{}", index + 1);
            }
            _ => open.last_mut().unwrap().push(character),
        }
    }
    wrap(&lines.iter().enumerate().map(|(index, line)| format!("#{}={line};\n", index + 1)).collect::<String>())
}

pub fn wrap(data: &str) -> String {
    format!("ISO-10303-21;\nHEADER;\nENDSEC;\nDATA;\n{data}ENDSEC;\nEND-ISO-10303-21;\n")
}

/// A file with one product of these items.
pub fn part(items: &[&str]) -> String {
    document(&[&product_with("part", &shape(items))])
}
