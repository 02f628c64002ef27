//! The sixteen kinds of task check. Each is written as a mapping whose key for the kind holds the subjects.

mod clear;
mod colour;
mod count;
mod curved;
mod direction;
mod hollow;
mod inside;
mod material;
mod position;
mod size;
mod support;
mod text;
mod through;
mod touches;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::scope::Question;
use crate::check::Outcome;
use crate::geometry::Vec3;
use crate::object::wording::finding;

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

    /// What is wrong with how it is written.
    fn validate(&self) -> Result<(), String> {
        Ok(())
    }

    fn judge(&self, question: &Question) -> Outcome;
}

type Reader = fn(Value) -> serde_json::Result<Box<dyn Kind>>;

fn reader<K: Kind + DeserializeOwned + 'static>(fields: Value) -> serde_json::Result<Box<dyn Kind>> {
    Ok(Box::new(serde_json::from_value::<K>(fields)?))
}

const KINDS: [(&str, Reader); 16] = [
    ("clear", reader::<clear::Clear>),
    ("colour", reader::<colour::Colour>),
    ("count", reader::<count::Count>),
    ("curved", reader::<curved::Curved>),
    ("direction", reader::<direction::Direction>),
    ("hangs-on", reader::<support::HangsOn>),
    ("hollow", reader::<hollow::Hollow>),
    ("inside", reader::<inside::Inside>),
    ("leans-on", reader::<support::LeansOn>),
    ("material", reader::<material::Finish>),
    ("position", reader::<position::Position>),
    ("rests-on", reader::<support::RestsOn>),
    ("size", reader::<size::Size>),
    ("text", reader::<text::Text>),
    ("through", reader::<through::Through>),
    ("touches", reader::<touches::Touches>),
];

pub fn read(fields: Map<String, Value>) -> Result<Box<dyn Kind>, String> {
    let unknown = || format!("it needs one of the keys {}", KINDS.map(|(name, _)| name).join(", "));
    let (_, read) = KINDS.iter().find(|(name, _)| fields.contains_key(*name)).ok_or_else(unknown)?;
    let kind = read(Value::Object(fields)).map_err(|error| error.to_string())?;
    kind.validate().map(|()| kind)
}

/// One string, or a list.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a name or a list of names")]
enum Names {
    One(String),
    Many(Vec<String>),
}

impl Names {
    fn all(&self) -> Vec<&str> {
        match self {
            Self::One(name) => vec![name],
            Self::Many(names) => strs(names),
        }
    }
}

fn strs(names: &[String]) -> Vec<&str> {
    names.iter().map(String::as_str).collect()
}

/// A direction in the world: +Y is up, +Z the front and +X the right.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Way {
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
    fn vector(self) -> Vec3 {
        [Vec3::y(), -Vec3::y(), Vec3::z(), -Vec3::z(), -Vec3::x(), Vec3::x()][self as usize]
    }

    fn name(self) -> &'static str {
        ["up", "down", "the front", "the back", "the left", "the right"][self as usize]
    }
}

fn require(condition: bool, otherwise: &str) -> Result<(), String> {
    if condition { Ok(()) } else { Err(otherwise.to_owned()) }
}

fn ordered(range: Option<[f64; 2]>) -> Result<(), String> {
    require(range.is_none_or(|[low, high]| low <= high), "a range has its lower end first")
}

fn a_share(share: Option<f64>) -> Result<(), String> {
    require(share.is_none_or(|share| share > 0.0 && share <= 1.0), "`share` is over 0 and at most 1")
}

/// Passes if a value is in a range. `statement` gives the value in words.
fn in_range(statement: String, value: f64, [low, high]: [f64; 2], unit: &str) -> Outcome {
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
fn at_least(statement: String, share: f64, least: f64) -> Outcome {
    in_range(statement, 100.0 * share, [100.0 * least, 100.0], "%")
}

fn fault(message: String) -> Outcome {
    Outcome::fault(finding(message))
}
