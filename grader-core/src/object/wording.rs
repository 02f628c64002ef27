//! How an object's findings are worded.

use plumbline_report::Finding;
use plumbline_report::number::{grouped, point};

use crate::geometry::Vec3;

/// A check lists no more findings than this.
pub const MAX_FINDINGS: usize = 200;

/// A finding whose check is filled in later.
pub fn finding(message: impl Into<String>) -> Finding {
    Finding::new("", message)
}

/// A number for people, to three significant digits.
pub fn brief(value: f64) -> String {
    grouped(value, places(value))
}

fn places(value: f64) -> usize {
    let magnitude = if value == 0.0 { 0.0 } else { libm::floor(libm::log10(value.abs())) };
    (2.0 - magnitude).clamp(0.0, 12.0) as usize
}

/// A move for people, as `(0, -0.194, 0)`. Its coordinates have the decimals that its length needs.
pub fn displacement(step: Vec3) -> String {
    point(step.into(), places(step.norm()))
}

pub fn percent(share: f64) -> String {
    format!("{}%", grouped(100.0 * share, usize::from(share < 0.1)))
}

/// The end of a clause about a line of the source, if that is known.
pub fn on_line(line: Option<u32>) -> String {
    line.map(|line| format!(" at line {line}")).unwrap_or_default()
}
