//! The length and angle units of a representation.

use super::index::Index;
use super::kind::Kind;
use super::record::{Read, Record};
use crate::assembly::brep::Fault;

/// Factors to millimetres and radians.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Units {
    /// Negative for geometry that is placed as its mirror image: it is then read inverted through its origin.
    pub length: f64,
    pub angle: f64,
}

/// A unit defined through more units than this is defined through itself.
const MAX_CONVERSIONS: usize = 8;

impl Units {
    /// What a file with no stated units is taken to use.
    pub const MILLIMETRES: Self = Self { length: 1.0, angle: 1.0 };

    pub fn of_context(index: &Index, context: u64) -> Read<Self> {
        let mut units = Self::MILLIMETRES;
        let Some(mut assigned) = index.record(context)?.part(&[Kind::UnitContext]) else { return Ok(units) };
        let inherited = if assigned.at_list() { 0 } else { 2 };
        for unit in assigned.skip(inherited)?.list(Record::reference)? {
            let unit = index.record(unit)?;
            if unit.part(&[Kind::LengthUnit]).is_some() {
                units.length = factor(index, unit, MAX_CONVERSIONS)?;
            } else if unit.part(&[Kind::AngleUnit]).is_some() {
                units.angle = factor(index, unit, MAX_CONVERSIONS)?;
            }
        }
        Ok(units)
    }

    /// The units of geometry that has no context of its own: the only ones that the file has.
    ///
    /// `user` is the record to blame if it has several.
    pub fn of_file(index: &Index, user: u64) -> Read<Self> {
        let having = |kind| index.records().filter(move |record| record.part(&[kind]).is_some());
        let mut stated: Vec<_> = having(Kind::UnitContext).map(|context| Self::of_context(index, context.id)).collect();
        if stated.is_empty() {
            // An inch is defined through the millimetre, which the file then has too.
            let (converted, metric): (Vec<_>, Vec<_>) =
                having(Kind::LengthUnit).partition(|unit| unit.part(&[Kind::ConvertedUnit]).is_some());
            let of_unit = |unit| Ok(Self { length: factor(index, unit, MAX_CONVERSIONS)?, ..Self::MILLIMETRES });
            stated = if converted.is_empty() { metric } else { converted }.into_iter().map(of_unit).collect();
        }
        let mut stated: Vec<Self> = stated.into_iter().collect::<Read<_>>()?;
        stated.dedup();
        match stated[..] {
            [] => Ok(Self::MILLIMETRES),
            [only] => Ok(only),
            _ => Err(Fault::new(user, "has no unit of its own, and the file has several")),
        }
    }

    pub fn scaled(self, scale: f64) -> Self {
        Self { length: self.length * scale, ..self }
    }
}

fn factor(index: &Index, unit: Record, conversions_left: usize) -> Read<f64> {
    if let Some(mut si) = unit.part(&[Kind::SiUnit]) {
        let prefix = match si.skip(usize::from(!unit.complex))?.enumeration()?.as_str() {
            "" => 1.0,
            "KILO" => 1e3,
            "HECTO" => 1e2,
            "DECA" => 10.0,
            "DECI" => 0.1,
            "CENTI" => 1e-2,
            "MILLI" => 1e-3,
            "MICRO" => 1e-6,
            "NANO" => 1e-9,
            other => return Err(unit.fault(&format!("has the unit prefix {other}, which Plumbline does not read"))),
        };
        return Ok(if si.enumeration()?.starts_with("MET") { prefix * 1e3 } else { prefix });
    }
    let converted = unit.part(&[Kind::ConvertedUnit]).filter(|_| conversions_left > 0);
    let mut converted = converted.ok_or_else(|| unit.fault("is a unit of no stated size"))?;
    let measure = index.record(converted.skip(if unit.complex { 1 } else { 2 })?.reference()?)?;
    let mut measure = measure.part(&[Kind::Measure]).unwrap_or(measure);
    let value =
        measure.measure()?.filter(|value| *value > 0.0).ok_or_else(|| unit.fault("is a unit of no stated size"))?;
    Ok(value * factor(index, index.record(measure.reference()?)?, conversions_left - 1)?)
}
