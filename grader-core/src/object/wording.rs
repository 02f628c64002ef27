//! How an object's findings are worded.

use plumbline_report::Finding;
use plumbline_report::number::grouped;

/// A check lists no more findings than this.
pub const MAX_FINDINGS: usize = 200;

/// A finding whose check is filled in later.
pub fn finding(message: impl Into<String>) -> Finding {
    Finding::new("", message)
}

/// A number for people, to three significant digits.
pub fn brief(value: f64) -> String {
    let magnitude = if value == 0.0 { 0.0 } else { libm::floor(libm::log10(value.abs())) };
    grouped(value, (2.0 - magnitude).clamp(0.0, 12.0) as usize)
}

pub fn percent(share: f64) -> String {
    format!("{}%", grouped(100.0 * share, usize::from(share < 0.1)))
}

/// The end of a clause about a line of the source, if that is known.
pub fn on_line(line: Option<u32>) -> String {
    line.map(|line| format!(" at line {line}")).unwrap_or_default()
}
