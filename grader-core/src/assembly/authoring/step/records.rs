//! The numbered records of a STEP file, and the spelling of their values.

use std::fmt::Write;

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

/// The records of a part, which a name turns into a file.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Records {
    text: String,
    count: usize,
}

impl Records {
    /// The records that every part's file starts with.
    pub(super) fn new() -> Self {
        Self { text: PREAMBLE.to_owned(), count: PREAMBLE.lines().count() }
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

    pub(super) fn add(&mut self, record: String) -> usize {
        self.count += 1;
        writeln!(self.text, "#{}={record};", self.count).expect("a string takes any write");
        self.count
    }

    pub(super) fn point(&mut self, at: &Vec3) -> usize {
        self.add(format!("CARTESIAN_POINT('',{})", tuple(at.iter().map(|value| length(*value)))))
    }

    pub(super) fn direction(&mut self, along: &Vec3) -> usize {
        self.add(format!("DIRECTION('',{})", tuple(along.iter().map(|value| ratio(*value)))))
    }

    pub(super) fn vector(&mut self, along: &Vec3) -> usize {
        let direction = self.direction(along);
        self.add(format!("VECTOR('',#{direction},1.)"))
    }

    pub(super) fn frame(&mut self, frame: &Rigid) -> usize {
        let (origin, z, x) =
            (self.point(&frame.translation), self.direction(&frame.axis(2)), self.direction(&frame.axis(0)));
        self.add(format!("AXIS2_PLACEMENT_3D('',#{origin},#{z},#{x})"))
    }
}

/// Seven places drop the rounding that a part picked up from its place in the assembly.
pub(super) fn length(millimetres: f64) -> String {
    real(millimetres, 7)
}

pub(super) fn ratio(value: f64) -> String {
    real(value, 10)
}

pub(super) fn real(value: f64, places: usize) -> String {
    format!("{:.places$}", plumbline_report::number::round(value, places)).trim_end_matches('0').to_owned()
}

pub(super) fn tuple(items: impl IntoIterator<Item = String>) -> String {
    format!("({})", items.into_iter().collect::<Vec<_>>().join(","))
}

pub(super) fn list(ids: impl IntoIterator<Item = usize>) -> String {
    tuple(ids.into_iter().map(|id| format!("#{id}")))
}

pub(super) fn flag(value: bool) -> &'static str {
    if value { ".T." } else { ".F." }
}

/// Of a direction and its opposite, the one nearer to a fixed direction that no face is likely to be square to.
pub(super) fn upright(direction: Vec3) -> Vec3 {
    if direction.dot(&Vec3::new(0.2113, 0.4871, 0.8473)) < 0.0 { -direction } else { direction }
}

/// The point of a line that is nearest the origin.
pub(super) fn foot(through: &Vec3, direction: &Vec3) -> Vec3 {
    through - direction * direction.dot(through)
}
