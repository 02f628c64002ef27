//! Lengths, volumes and directions as findings give them.

use plumbline_report::number::{grouped, point, round, significant};

use crate::geometry::Vec3;

/// A point as reports hold it.
pub(super) fn place(at: Vec3) -> [f64; 3] {
    at.map(|value| round(value, 3)).into()
}

/// A volume as reports hold it: to a tenth, or to three digits if it is small.
pub(super) fn volume(cubic: f64) -> f64 {
    if cubic < 10.0 { significant(cubic, 3) } else { round(cubic, 1) }
}

/// A length for people.
pub(super) fn millimetres(length: f64) -> String {
    format!("{} mm", grouped(length, if length.abs() < 10.0 { 2 } else { 1 }))
}

/// A volume for people.
pub(super) fn cubic_millimetres(cubic: f64) -> String {
    format!("{} mm³", grouped(volume(cubic), if cubic < 100.0 { 6 } else { 0 }))
}

/// The sides of a box for people.
pub(super) fn sides(sides: impl Into<[f64; 3]>) -> String {
    sides.into().map(|side| round(side, if side < 1.0 { 2 } else { 1 }).to_string()).join(" × ")
}

/// A unit vector for people: `−Y`, or its coordinates, which are good to 0.05 mm in a metre.
pub(super) fn heading(direction: &Vec3) -> String {
    let axis = direction.iamax();
    if direction.abs().sum() - direction[axis].abs() < 5e-5 {
        format!("{}{}", if direction[axis] > 0.0 { '+' } else { '−' }, ["X", "Y", "Z"][axis])
    } else {
        point((*direction).into(), 4)
    }
}

/// A translation for people, good to 0.01 mm: `3 mm along −Y`.
pub(super) fn movement(offset: &Vec3) -> String {
    let axis = offset.iamax();
    if offset.abs().sum() - offset[axis].abs() < 0.01 {
        format!("{} mm along {}", grouped(offset.amax(), 2), heading(&Vec3::ith(axis, offset[axis].signum())))
    } else {
        format!("by {} mm", point((*offset).into(), 2))
    }
}
