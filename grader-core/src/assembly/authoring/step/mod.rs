//! Writes one part as an AP214 file, from its geometry and not from its records.
//!
//! Whatever a record is free to choose is chosen afresh: the order of faces, the start of each loop, the direction of
//! each edge, and the origin and axes of each plane, line, circle, cone and torus. An exporter often makes those
//! choices by the assembly's axes, which a blind kit must not reveal.

mod curves;
mod records;
mod surfaces;
mod topology;

pub(super) use self::records::Records;
use self::records::list;
use crate::assembly::model::Shape;
use crate::geometry::Rigid;

impl Records {
    /// Shapes, each after a motion from its own frame. `None` if one has geometry that STEP cannot state.
    pub fn of<'a>(bodies: impl Iterator<Item = (&'a Shape, Rigid)>) -> Option<Self> {
        let mut records = Self::new();
        let mut items = vec![records.frame(&Rigid::IDENTITY)];
        for (shape, pose) in bodies {
            items.push(topology::solid(&mut records, shape, &pose)?);
        }
        records.add(format!("ADVANCED_BREP_SHAPE_REPRESENTATION('',{},#7)", list(items)));
        Some(records)
    }
}
