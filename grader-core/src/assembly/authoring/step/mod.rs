//! Writes one solid as an AP214 file, from its geometry and not from its records.
//!
//! Whatever a record is free to choose is chosen afresh: the order of faces, the start of each loop, the direction of
//! each edge, and the origin and axes of each plane, line, circle, cone and torus. An exporter often makes those
//! choices by the assembly's axes, which a blind kit must not reveal.

mod curves;
mod surfaces;
mod topology;

use std::fmt::Write;

use crate::assembly::model::Shape;
use crate::geometry::{Rigid, Vec3};

const PREAMBLE: &str = "\
#1=APPLICATION_CONTEXT('automotive design');
#2=APPLICATION_PROTOCOL_DEFINITION('international standard','automotive_design',2000,#1);
#3=(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(.MILLI.,.METRE.));
#4=(NAMED_UNIT(*)PLANE_ANGLE_UNIT()SI_UNIT($,.RADIAN.));
#5=(NAMED_UNIT(*)SI_UNIT($,.STERADIAN.)SOLID_ANGLE_UNIT());
#6=UNCERTAINTY_MEASURE_WITH_UNIT(LENGTH_MEASURE(1.E-05),#3,'distance_accuracy_value','');
#7=(GEOMETRIC_REPRESENTATION_CONTEXT(3)GLOBAL_UNCERTAINTY_ASSIGNED_CONTEXT((#6))\
GLOBAL_UNIT_ASSIGNED_CONTEXT((#3,#4,#5))REPRESENTATION_CONTEXT('',''));
#8=PRODUCT_CONTEXT('',#1,'mechanical');
#9=PRODUCT_DEFINITION_CONTEXT('part definition',#1,'design');
";

/// The records of a solid, which a name turns into a file.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Records {
    text: String,
    count: usize,
}

impl Records {
    /// A shape after a motion from its own frame. `None` if it has geometry that STEP cannot state.
    pub fn of(shape: &Shape, pose: &Rigid) -> Option<Self> {
        let mut records = Self { text: PREAMBLE.to_owned(), count: PREAMBLE.lines().count() };
        let items = [records.frame(&Rigid::IDENTITY), topology::solid(&mut records, shape, pose)?];
        records.add(format!("ADVANCED_BREP_SHAPE_REPRESENTATION('',{},#7)", list(items)));
        Some(records)
    }

    /// The file of a product whose name has only letters, digits, `_` and `-`.
    pub fn into_file(mut self, name: &str) -> String {
        let representation = self.count;
        let product = self.add(format!("PRODUCT('{name}','{name}','',(#8))"));
        let version = self.add(format!("PRODUCT_DEFINITION_FORMATION('','',#{product})"));
        let definition = self.add(format!("PRODUCT_DEFINITION('design','',#{version},#9)"));
        let shape = self.add(format!("PRODUCT_DEFINITION_SHAPE('','',#{definition})"));
        self.add(format!("SHAPE_DEFINITION_REPRESENTATION(#{shape},#{representation})"));
        format!(
            "ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION((''),'2;1');\nFILE_NAME('{name}','',(''),(''),'Plumbline','','');\n\
             FILE_SCHEMA(('AUTOMOTIVE_DESIGN'));\nENDSEC;\nDATA;\n{}ENDSEC;\nEND-ISO-10303-21;\n",
            self.text
        )
    }

    fn add(&mut self, record: String) -> usize {
        self.count += 1;
        writeln!(self.text, "#{}={record};", self.count).expect("a string takes any write");
        self.count
    }

    fn point(&mut self, at: &Vec3) -> usize {
        self.add(format!("CARTESIAN_POINT('',{})", tuple(at.iter().map(|value| length(*value)))))
    }

    fn direction(&mut self, along: &Vec3) -> usize {
        self.add(format!("DIRECTION('',{})", tuple(along.iter().map(|value| ratio(*value)))))
    }

    fn vector(&mut self, along: &Vec3) -> usize {
        let direction = self.direction(along);
        self.add(format!("VECTOR('',#{direction},1.)"))
    }

    fn frame(&mut self, frame: &Rigid) -> usize {
        let (origin, z, x) =
            (self.point(&frame.translation), self.direction(&frame.axis(2)), self.direction(&frame.axis(0)));
        self.add(format!("AXIS2_PLACEMENT_3D('',#{origin},#{z},#{x})"))
    }
}

/// Seven places drop the rounding that a part picked up from its place in the assembly.
fn length(millimetres: f64) -> String {
    real(millimetres, 7)
}

fn ratio(value: f64) -> String {
    real(value, 10)
}

fn real(value: f64, places: usize) -> String {
    format!("{:.places$}", plumbline_report::number::round(value, places)).trim_end_matches('0').to_owned()
}

fn tuple(items: impl IntoIterator<Item = String>) -> String {
    format!("({})", items.into_iter().collect::<Vec<_>>().join(","))
}

fn list(ids: impl IntoIterator<Item = usize>) -> String {
    tuple(ids.into_iter().map(|id| format!("#{id}")))
}

fn flag(value: bool) -> &'static str {
    if value { ".T." } else { ".F." }
}

/// Of a direction and its opposite, the one nearer to a fixed direction that no face is likely to be square to.
fn upright(direction: Vec3) -> Vec3 {
    if direction.dot(&Vec3::new(0.2113, 0.4871, 0.8473)) < 0.0 { -direction } else { direction }
}

/// The point of a line that is nearest the origin.
fn foot(through: &Vec3, direction: &Vec3) -> Vec3 {
    through - direction * direction.dot(through)
}
