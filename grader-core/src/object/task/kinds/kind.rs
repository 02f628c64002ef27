//! What a kind of check is, and what kinds share in reading their fields and wording their outcomes.

use serde::Deserialize;

pub(super) use crate::check::Outcome;
use crate::geometry::Vec3;
pub(super) use crate::object::task::question::Question;
pub(super) use crate::object::wording::finding;

pub trait Kind: Sync {
    /// The parts that it asks about, each a name or several joined by `+`.
    fn subjects(&self) -> Vec<&str>;

    /// How many of the subjects, from the first, it cannot do without.
    fn needed(&self) -> usize {
        self.subjects().len()
    }

    /// Whether the second subject stands in for the first when that is unbound.
    fn has_fallback(&self) -> bool {
        false
    }

    /// The part that is lettering, if one is.
    fn lettering(&self) -> Option<&str> {
        None
    }

    /// The words that the lettering should have.
    fn words(&self) -> Option<&str> {
        None
    }

    /// Whether it turns on how far its first two subjects reach, which unbound pieces could change.
    fn needs_contact(&self) -> bool {
        false
    }

    /// The texts that it asks the vision model about.
    fn captions(&self) -> Vec<String> {
        Vec::new()
    }

    /// What to ask an eye when measuring cannot tell.
    fn question(&self) -> Option<String> {
        None
    }

    /// What is wrong with how it is written.
    fn validate(&self) -> Result<(), String> {
        Ok(())
    }

    fn judge(&self, question: &Question) -> Outcome;
}

/// One string, or a list.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a name or a list of names")]
pub enum Names {
    One(String),
    Many(Vec<String>),
}

impl Names {
    pub fn all(&self) -> Vec<&str> {
        match self {
            Self::One(name) => vec![name],
            Self::Many(names) => strs(names),
        }
    }
}

pub fn strs(names: &[String]) -> Vec<&str> {
    names.iter().map(String::as_str).collect()
}

/// A direction in the world: +Y is up, +Z the front and +X the right.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Way {
    #[serde(alias = "above")]
    Up,
    #[serde(alias = "below")]
    Down,
    Front,
    #[serde(alias = "behind")]
    Back,
    Left,
    Right,
}

impl Way {
    pub fn vector(self) -> Vec3 {
        [Vec3::y(), -Vec3::y(), Vec3::z(), -Vec3::z(), -Vec3::x(), Vec3::x()][self as usize]
    }

    /// Where someone stands who is this way from the object.
    pub fn side(self) -> &'static str {
        ["above", "below", "the front", "behind", "the left", "the right"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["up", "down", "the front", "the back", "the left", "the right"][self as usize]
    }
}

pub fn require(condition: bool, otherwise: &str) -> Result<(), String> {
    if condition { Ok(()) } else { Err(otherwise.to_owned()) }
}

pub fn ordered(range: Option<[f64; 2]>) -> Result<(), String> {
    require(range.is_none_or(|[low, high]| low <= high), "a range has its lower end first")
}

pub fn a_share(share: Option<f64>) -> Result<(), String> {
    require(share.is_none_or(|share| share > 0.0 && share <= 1.0), "`share` is over 0 and at most 1")
}

/// Passes if a value is in a range. `statement` gives the value in words.
pub fn in_range(statement: String, value: f64, [low, high]: [f64; 2], unit: &str) -> Outcome {
    if (low - 1e-6..=high + 1e-6).contains(&value) {
        return Outcome::right(statement);
    }
    let sign = match unit {
        "deg" => "°",
        "%" => "%",
        _ => "",
    };
    let (word, limit) = if value < low { ("least", low) } else { ("most", high) };
    let [value, limit] = [value, limit].map(|number| plumbline_report::number::round(number, 2));
    Outcome::fault(finding(format!("{statement} (at {word} {limit}{sign} wanted)")).measuring(value, limit, unit))
}

/// Passes if a share is large enough.
pub fn at_least(statement: String, share: f64, least: f64) -> Outcome {
    in_range(statement, 100.0 * share, [100.0 * least, 100.0], "%")
}

pub fn fault(message: String) -> Outcome {
    Outcome::fault(finding(message))
}
