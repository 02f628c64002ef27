//! How findings name a house's elements and places. Messages use metres, as the file does.

use plumbline_report::number::{grouped, point, round};
use plumbline_report::{Finding, PartRef, Severity, Side};

use crate::check::Outcome;
use crate::geometry::Vec3;
use crate::house::model::House;

/// One of a house's graded things, by its index in its own list.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Element {
    Wall(usize),
    Opening(usize),
    Item(usize),
}

impl Element {
    /// Its index among the parts of the house's picture.
    pub fn index(self, house: &House) -> usize {
        match self {
            Self::Wall(index) => index,
            Self::Opening(index) => house.walls.len() + index,
            Self::Item(index) => house.walls.len() + house.openings.len() + index,
        }
    }

    fn part(self, house: &House, side: Side) -> PartRef {
        let (name, centre) = match self {
            Self::Wall(index) => (&house.walls[index].name, house.walls[index].centre()),
            Self::Opening(index) => (&house.openings[index].name, house.openings[index].centre),
            Self::Item(index) => (&house.items[index].name, house.items[index].centre()),
        };
        PartRef { side, index: self.index(house), name: name.clone(), centre: spot(&centre) }
    }

    pub fn submitted(self, house: &House) -> PartRef {
        self.part(house, Side::Submission)
    }

    pub fn wanted(self, key: &House) -> PartRef {
        self.part(key, Side::Reference)
    }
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

/// An outcome whose summary is the number of `what` that a check found before it ended, or `stopped` at its budget.
pub(super) fn counting(what: &str, stopped: bool, findings: Vec<Finding>) -> Outcome {
    let count = match (grouped(findings.len() as f64, 0), stopped) {
        _ if findings.is_empty() => "none".to_owned(),
        (count, true) => format!("at least {count}, where the search stopped"),
        (count, false) => count,
    };
    let warns = findings.first().is_some_and(|finding| finding.severity == Severity::Warning);
    Outcome::measured(format!("{what}: {count}{}", if warns { " (warning)" } else { "" }), findings)
}
