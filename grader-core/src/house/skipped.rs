//! What is in a scene and not in the house, which a report lists as the `not_checked` check.

use plumbline_report::number::counted;
use plumbline_report::{Finding, Lane, Severity};

use super::model::House;
use crate::check::{Imported, Outcome};

impl Imported for House {
    const LANE: Lane = Lane::House;
    const SKIPPED: &str = "not_checked";

    fn is_empty(&self) -> bool {
        self.walls.is_empty() && self.items.is_empty()
    }

    fn skipped(&self) -> Option<Outcome> {
        let finding = |what: &String| Finding::new("", what).with_severity(Severity::Unverified);
        let summary = format!("{} not measured", counted(self.unmeasured.len(), "node"));
        (!self.unmeasured.is_empty()).then(|| Outcome::measured(summary, self.unmeasured.iter().map(finding).collect()))
    }
}
