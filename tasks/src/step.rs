//! Writes an assembly of prisms as an AP214 STEP file.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::prism::{Contour, Placed, Pose, Prism};

/// How a file is written. The machine that it describes is the same.
#[derive(Debug, Clone, Copy, Default)]
pub struct Export {
    /// Spell every part out in world coordinates, instead of defining each once and placing it.
    pub flattened: bool,
    /// Use inches.
    pub inches: bool,
}

const HOME: Pose = Pose::at([0.0; 3]);

/// The text of a STEP file with these parts.
pub fn write(name: &str, parts: &[Placed], export: Export) -> String {
    let mut file = Writer::new(export);
    let home = file.frame(&HOME);
    let mut defined = BTreeMap::new();
    let mut uses = Vec::new();
    for Placed { prism, pose } in parts {
        let (definition, pose) = match export.flattened {
            true => (file.part(prism, pose, home), HOME),
            false => (*defined.entry(&prism.name).or_insert_with(|| file.part(prism, &HOME, home)), *pose),
        };
        uses.push((definition, file.frame(&pose)));
    }
    let items: Vec<usize> = uses.iter().map(|(_, frame)| *frame).chain([home]).collect();
    let (whole, shape) = file.product(name, "SHAPE_REPRESENTATION", &items);
    for (number, ((part, part_shape), frame)) in uses.into_iter().enumerate() {
        let occurrence = file.add(format!("NEXT_ASSEMBLY_USAGE_OCCURRENCE('{number}','','',#{whole},#{part},$)"));
        let transform = file.add(format!("ITEM_DEFINED_TRANSFORMATION('','',#{home},#{frame})"));
        let link = file.add(format!(
            "(REPRESENTATION_RELATIONSHIP('','',#{part_shape},#{shape})REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION(#{transform})SHAPE_REPRESENTATION_RELATIONSHIP())"
        ));
        let placed = file.add(format!("PRODUCT_DEFINITION_SHAPE('','',#{occurrence})"));
        file.add(format!("CONTEXT_DEPENDENT_SHAPE_REPRESENTATION(#{link},#{placed})"));
    }
    let header = "FILE_DESCRIPTION((''),'2;1');\nFILE_NAME('','',(''),(''),'Plumbline','','');\nFILE_SCHEMA(('AUTOMOTIVE_DESIGN'));";
    format!("ISO-10303-21;\nHEADER;\n{header}\nENDSEC;\nDATA;\n{}ENDSEC;\nEND-ISO-10303-21;\n", file.text)
}

struct Writer {
    text: String,
    count: usize,
    millimetres_per_unit: f64,
    /// The records of the product, definition and geometric contexts.
    contexts: [usize; 3],
}

/// An edge, and whether a loop runs along it.
type Coedge = (usize, bool);

/// A real number, which STEP wants written with a point.
fn real(value: f64) -> String {
    format!("{:.12}", value + 0.0).trim_end_matches('0').to_owned()
}

fn list(ids: &[usize]) -> String {
    ids.iter().map(|id| format!("#{id}")).collect::<Vec<_>>().join(",")
}

fn flag(value: bool) -> &'static str {
    if value { ".T." } else { ".F." }
}

fn reversed(coedges: &[Coedge]) -> Vec<Coedge> {
    coedges.iter().rev().map(|&(edge, forward)| (edge, !forward)).collect()
}

/// The unit vector from one point to another.
fn heading(from: [f64; 3], to: [f64; 3]) -> [f64; 3] {
    let offset = [0, 1, 2].map(|axis| to[axis] - from[axis]);
    offset.map(|part| part / offset.iter().map(|part| part * part).sum::<f64>().sqrt())
}

impl Writer {
    fn new(export: Export) -> Self {
        let mut file = Self {
            text: String::new(),
            count: 0,
            millimetres_per_unit: if export.inches { 25.4 } else { 1.0 },
            contexts: [0; 3],
        };
        let application = file.add("APPLICATION_CONTEXT('mechanical design')".to_owned());
        let mut length = file.add("(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(.MILLI.,.METRE.))".to_owned());
        if export.inches {
            let inch = file.add(format!("LENGTH_MEASURE_WITH_UNIT(LENGTH_MEASURE(25.4),#{length})"));
            let dimension = file.add("DIMENSIONAL_EXPONENTS(1.,0.,0.,0.,0.,0.,0.)".to_owned());
            length = file.add(format!("(CONVERSION_BASED_UNIT('INCH',#{inch})LENGTH_UNIT()NAMED_UNIT(#{dimension}))"));
        }
        let angle = file.add("(NAMED_UNIT(*)PLANE_ANGLE_UNIT()SI_UNIT($,.RADIAN.))".to_owned());
        let contexts = [
            format!("PRODUCT_CONTEXT('',#{application},'mechanical')"),
            format!("PRODUCT_DEFINITION_CONTEXT('part definition',#{application},'design')"),
            format!(
                "(GEOMETRIC_REPRESENTATION_CONTEXT(3)GLOBAL_UNIT_ASSIGNED_CONTEXT((#{length},#{angle}))REPRESENTATION_CONTEXT('',''))"
            ),
        ];
        file.contexts = contexts.map(|context| file.add(context));
        file
    }

    fn add(&mut self, record: String) -> usize {
        self.count += 1;
        writeln!(self.text, "#{}={record};", self.count).expect("a string can be written to");
        self.count
    }

    fn point(&mut self, at: [f64; 3]) -> usize {
        self.add(format!("CARTESIAN_POINT('',({}))", at.map(|value| real(value / self.millimetres_per_unit)).join(",")))
    }

    fn direction(&mut self, along: [f64; 3]) -> usize {
        self.add(format!("DIRECTION('',({}))", along.map(real).join(",")))
    }

    fn frame(&mut self, pose: &Pose) -> usize {
        let parts = [self.point(pose.origin), self.direction(pose.z), self.direction(pose.x)];
        self.add(format!("AXIS2_PLACEMENT_3D('',{})", list(&parts)))
    }

    /// Returns the product's definition and its representation.
    fn product(&mut self, name: &str, kind: &str, items: &[usize]) -> (usize, usize) {
        let (name, [product_context, definition_context, space]) =
            (name.replace('\\', "\\\\").replace('\'', "''"), self.contexts);
        let product = self.add(format!("PRODUCT('{name}','{name}','',(#{product_context}))"));
        let version = self.add(format!("PRODUCT_DEFINITION_FORMATION('','',#{product})"));
        let definition = self.add(format!("PRODUCT_DEFINITION('design','',#{version},#{definition_context})"));
        let property = self.add(format!("PRODUCT_DEFINITION_SHAPE('','',#{definition})"));
        let shape = self.add(format!("{kind}('',({}),#{space})", list(items)));
        self.add(format!("SHAPE_DEFINITION_REPRESENTATION(#{property},#{shape})"));
        (definition, shape)
    }

    fn part(&mut self, prism: &Prism, pose: &Pose, home: usize) -> (usize, usize) {
        let (mut faces, mut rims) = (Vec::new(), [Vec::new(), Vec::new()]);
        for (index, contour) in [&prism.outline].into_iter().chain(&prism.holes).enumerate() {
            let outer = index == 0;
            let [bottom, top] = match contour {
                Contour::Polygon(corners) => self.flat_walls(corners, prism.length, pose, outer, &mut faces),
                Contour::Circle { centre, diameter } => {
                    self.round_wall(*centre, diameter / 2.0, prism.length, pose, outer, &mut faces)
                }
            };
            rims[0].push(if outer { reversed(&bottom) } else { bottom });
            rims[1].push(if outer { top } else { reversed(&top) });
        }
        for (rims, height) in rims.iter().zip([0.0, prism.length]) {
            let frame = self.frame(&pose.after(&Pose::at([0.0, 0.0, height])));
            faces.push(self.face(format!("PLANE('',#{frame})"), rims, height > 0.0));
        }
        let shell = self.add(format!("CLOSED_SHELL('',({}))", list(&faces)));
        let solid = self.add(format!("MANIFOLD_SOLID_BREP('',#{shell})"));
        self.product(&prism.name, "ADVANCED_BREP_SHAPE_REPRESENTATION", &[home, solid])
    }

    fn vertex(&mut self, at: [f64; 3]) -> (usize, [f64; 3]) {
        let point = self.point(at);
        (self.add(format!("VERTEX_POINT('',#{point})")), at)
    }

    fn line(&mut self, from: (usize, [f64; 3]), to: (usize, [f64; 3])) -> usize {
        let (point, direction) = (self.point(from.1), self.direction(heading(from.1, to.1)));
        let vector = self.add(format!("VECTOR('',#{direction},1.)"));
        let line = self.add(format!("LINE('',#{point},#{vector})"));
        self.add(format!("EDGE_CURVE('',#{},#{},#{line},.T.)", from.0, to.0))
    }

    fn face(&mut self, surface: String, loops: &[Vec<Coedge>], outward: bool) -> usize {
        let mut bounds = Vec::new();
        for coedges in loops {
            let coedges: Vec<usize> = coedges
                .iter()
                .map(|&(edge, forward)| self.add(format!("ORIENTED_EDGE('',*,*,#{edge},{})", flag(forward))))
                .collect();
            let boundary = self.add(format!("EDGE_LOOP('',({}))", list(&coedges)));
            bounds.push(self.add(format!("FACE_BOUND('',#{boundary},.T.)")));
        }
        let surface = self.add(surface);
        self.add(format!("ADVANCED_FACE('',({}),#{surface},{})", list(&bounds), flag(outward)))
    }

    /// Adds the walls of a polygon, and returns its bottom and top rims, anticlockwise.
    fn flat_walls(
        &mut self,
        corners: &[[f64; 2]],
        length: f64,
        pose: &Pose,
        outer: bool,
        faces: &mut Vec<usize>,
    ) -> [Vec<Coedge>; 2] {
        let levels =
            [0.0, length].map(|z| corners.iter().map(|&[x, y]| self.vertex(pose.apply([x, y, z]))).collect::<Vec<_>>());
        let next = |corner: usize| (corner + 1) % corners.len();
        let rims = [0, 1].map(|level| {
            (0..corners.len())
                .map(|corner| (self.line(levels[level][corner], levels[level][next(corner)]), true))
                .collect::<Vec<_>>()
        });
        let posts: Vec<usize> =
            (0..corners.len()).map(|corner| self.line(levels[0][corner], levels[1][corner])).collect();
        for corner in 0..corners.len() {
            let [from, to] = [corner, next(corner)].map(|corner| [corners[corner][0], corners[corner][1], 0.0]);
            let along = heading(from, to);
            let frame = self.frame(&pose.after(&Pose { origin: from, z: [along[1], -along[0], 0.0], x: along }));
            let round =
                vec![rims[0][corner], (posts[next(corner)], true), (rims[1][corner].0, false), (posts[corner], false)];
            faces.push(self.face(
                format!("PLANE('',#{frame})"),
                &[if outer { round } else { reversed(&round) }],
                outer,
            ));
        }
        rims
    }

    /// As [`flat_walls`](Self::flat_walls), for a circle.
    fn round_wall(
        &mut self,
        [x, y]: [f64; 2],
        radius: f64,
        length: f64,
        pose: &Pose,
        outer: bool,
        faces: &mut Vec<usize>,
    ) -> [Vec<Coedge>; 2] {
        let size = real(radius / self.millimetres_per_unit);
        let [(frame, bottom), (_, top)] = [0.0, length].map(|z| {
            let (frame, (vertex, _)) =
                (self.frame(&pose.after(&Pose::at([x, y, z]))), self.vertex(pose.apply([x + radius, y, z])));
            let circle = self.add(format!("CIRCLE('',#{frame},{size})"));
            (frame, self.add(format!("EDGE_CURVE('',#{vertex},#{vertex},#{circle},.T.)")))
        });
        faces.push(self.face(
            format!("CYLINDRICAL_SURFACE('',#{frame},{size})"),
            &[vec![(bottom, outer)], vec![(top, !outer)]],
            outer,
        ));
        [vec![(bottom, true)], vec![(top, true)]]
    }
}
