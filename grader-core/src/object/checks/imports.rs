//! `imports`: the module imports nothing but `three`.

use crate::check::Outcome;
use crate::object::import::snapshot::Source;
use crate::object::wording::{finding, on_line};

pub fn imports(source: Option<&Source>) -> Outcome {
    let Some(source) = source.filter(|source| source.error.is_none()) else {
        return Outcome::unmeasured("it does not parse");
    };
    let faults = source.foreign.iter().map(|name| {
        finding(format!("it imports {:?}{}", name.text, on_line(name.line)))
            .with_help("remove the import, and build that with \"three\" alone")
    });
    match source.foreign.first() {
        Some(first) => {
            Outcome::measured(format!("it imports {:?}; only \"three\" is allowed", first.text), faults.collect())
        }
        None => Outcome::right("it imports nothing but \"three\""),
    }
}
