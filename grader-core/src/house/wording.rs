//! How findings name a house's elements and places. Messages use metres, as the file does.

use plumbline_report::number::{grouped, point, round};
use plumbline_report::{Finding, PartRef, Severity, Side};

use crate::check::Outcome;
use crate::geometry::Vec3;
use crate::house::limits::{LEAST_DEPTH, PAIR_BUDGET};
use crate::house::model::{Element, House};

impl Element {
    fn part(self, house: &House, side: Side) -> PartRef {
        let (name, _, centre) = house.describe(self);
        PartRef { side, index: house.part(self), name: name.to_owned(), centre: spot(&centre) }
    }

    pub(super) fn submitted(self, house: &House) -> PartRef {
        self.part(house, Side::Submission)
    }

    pub(super) fn wanted(self, key: &House) -> PartRef {
        self.part(key, Side::Reference)
    }
}

/// An error about submitted elements, whose message ends with its place.
pub(super) fn finding(house: &House, elements: &[Element], at: &Vec3, message: String) -> Finding {
    let parts = elements.iter().map(|element| element.submitted(house)).collect();
    Finding::new("", format!("{message}, at {}", place(at))).about(parts, spot(at))
}

/// The same with a length and its limit, both given in metres.
pub(super) fn measuring(finding: Finding, measured: f64, limit: f64) -> Finding {
    finding.measuring(mm(measured), mm(limit), "mm")
}

pub(super) fn too_deep(finding: Finding, depth: f64) -> Finding {
    measuring(finding, depth, LEAST_DEPTH)
}

pub(super) fn warning(finding: Finding) -> Finding {
    finding.with_severity(Severity::Warning)
}

/// An area for a message.
pub(super) fn area(square_metres: f64) -> String {
    format!("{} m²", grouped(square_metres, if square_metres < 1.0 { 3 } else { 1 }))
}

/// How a height is wrong, for a message.
pub(super) fn too_high(excess: f64) -> String {
    format!("{} too {}", length(excess.abs()), if excess > 0.0 { "high" } else { "low" })
}

/// A length for a report's fields.
pub(super) fn mm(metres: f64) -> f64 {
    round(metres * 1000.0, 1)
}

/// A place for a report's fields.
pub(super) fn spot(at: &Vec3) -> [f64; 3] {
    [at.x, at.y, at.z].map(mm)
}

/// A place for a message.
pub(super) fn place(at: &Vec3) -> String {
    format!("{} m", point((*at).into(), 3))
}

/// A length for a message.
pub(super) fn length(metres: f64) -> String {
    if metres.abs() < 0.9995 {
        format!("{} mm", grouped(metres * 1000.0, 0))
    } else {
        format!("{} m", grouped(metres, 2))
    }
}

/// Several sizes for a message.
pub(super) fn sizes(metres: &[f64]) -> String {
    format!("{} m", metres.iter().map(|size| grouped(*size, 3)).collect::<Vec<_>>().join(" × "))
}

/// An outcome whose summary is the number of `what` that a check found.
pub(super) fn counting(what: &str, findings: impl IntoIterator<Item = Finding>) -> Outcome {
    let findings: Vec<_> = findings.into_iter().collect();
    let count = if findings.is_empty() { "none".to_owned() } else { grouped(findings.len() as f64, 0) };
    summarised(what, &count, findings)
}

/// The same for a check on pairs, which stops at its budget.
pub(super) fn counting_pairs(what: &str, findings: impl Iterator<Item = Finding>) -> Outcome {
    let findings: Vec<_> = findings.take(PAIR_BUDGET).collect();
    if findings.len() < PAIR_BUDGET {
        return counting(what, findings);
    }
    summarised(what, &format!("at least {}, where the search stopped", grouped(PAIR_BUDGET as f64, 0)), findings)
}

fn summarised(what: &str, count: &str, findings: Vec<Finding>) -> Outcome {
    let warns = !findings.is_empty() && findings.iter().all(|finding| finding.severity == Severity::Warning);
    Outcome::measured(format!("{what}: {count}{}", if warns { " (warning)" } else { "" }), findings)
}
