//! What is in a scene and not in the house, which a report lists as the `not_checked` check.

use plumbline_report::number::counted;
use plumbline_report::{Finding, Lane, Severity};

use super::model::House;
use crate::check::{Imported, Outcome};

impl Imported for House {
    const LANE: Lane = Lane::House;
    const SKIPPED: &str = "not_checked";

    fn is_empty(&self) -> bool {
        self.elements().total() == 0
    }

    fn skipped(&self) -> Option<Outcome> {
        let finding = |(name, host): &(String, String)| {
            Finding::new("", format!("{name} cannot be placed, because its host is of type {host}"))
                .with_severity(Severity::Unverified)
        };
        let summary = format!("{} on a host that is not modelled", counted(self.unplaced.len(), "node"));
        (!self.unplaced.is_empty()).then(|| Outcome::measured(summary, self.unplaced.iter().map(finding).collect()))
    }
}
