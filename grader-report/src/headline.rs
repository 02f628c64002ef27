//! A report's heading and numbers, worded once for every form that shows them.

use crate::number::grouped;
use crate::{Check, Figure, Finding, Lane, Metrics, Report, Verdict};

impl Report {
    /// The verdict as a heading. A pass with nothing to grade against says what it covers.
    pub fn outcome(&self) -> String {
        let passed = (self.lane == Lane::Object).then(|| tally(self.verdict, &self.checks));
        let remarks: Vec<_> =
            passed.into_iter().chain(self.scope().filter(|_| self.verdict == Verdict::Pass)).collect();
        if remarks.is_empty() { self.verdict.to_string() } else { format!("{} ({})", self.verdict, remarks.join("; ")) }
    }

    /// What was checked, if there was no key.
    fn scope(&self) -> Option<String> {
        let has_task = self.inputs.task.is_some();
        let covered = match self.lane {
            _ if self.inputs.reference.is_some() => return None,
            Lane::Object => return (!has_task).then(|| "no task: sound geometry only".to_owned()),
            Lane::Assembly => self.checks.iter().map(|check| check.id.as_str()).collect::<Vec<_>>().join(", "),
            Lane::House if has_task => "the brief and building sense".to_owned(),
            Lane::House => "building sense".to_owned(),
        };
        Some(format!("no key: {covered} only"))
    }

    /// Plumbline's own numbers, the headline first.
    pub fn figures(&self) -> Vec<Figure> {
        match &self.metrics {
            Some(Metrics::Assembly(metrics)) => metrics.figures(),
            Some(Metrics::House(metrics)) => metrics.figures(),
            Some(Metrics::Object(metrics)) => metrics.figures(),
            None => Vec::new(),
        }
    }

    /// The name of the published method that the report reproduces, and its numbers.
    pub fn published_figures(&self) -> Option<(&'static str, Vec<Figure>)> {
        let house = || self.marb_a_v0_1.as_ref().map(|scores| ("MARB-A v0.1.1", scores.figures()));
        self.marb_v0_9.as_ref().map(|scores| ("MARB v0.9", scores.figures())).or_else(house)
    }
}

impl Finding {
    /// The measurement and limit, as `1,671 mm³ (limit 1 mm³)`. If the message rounds the measurement, so does this.
    pub fn measurement(&self) -> Option<String> {
        let unit = match self.unit.as_deref() {
            None | Some("") => String::new(),
            Some("deg") => "°".to_owned(),
            Some(unit) => format!(" {}", unit.replace('2', "²").replace('3', "³")),
        };
        let quantity = |value: f64| grouped(value, if value.abs() < 1.0 { 5 } else { 2 }) + &unit;
        let limit = self.limit.map(|limit| format!(" (limit {})", quantity(limit))).unwrap_or_default();
        let measured = self.measured?;
        Some(self.as_quoted(measured, &unit).map_or_else(|| quantity(measured), |number| number + &unit) + &limit)
    }

    /// The number before a unit in the message that is some value, rounded.
    fn as_quoted(&self, value: f64, unit: &str) -> Option<String> {
        let before_unit = self.message.match_indices(unit).filter(|_| !unit.is_empty());
        let mut numbers = before_unit.filter_map(|(at, _)| self.message[..at].rsplit([' ', '(']).next());
        let rounds_to = |number: &&str| {
            let places = number.split_once('.').map_or(0, |(_, decimals)| decimals.len());
            // The value was itself rounded, perhaps onto a tie that the message's was not on.
            [1.0 - 1e-9, 1.0 + 1e-9].into_iter().any(|nudge| grouped(value * nudge, places) == **number)
        };
        numbers.find(rounds_to).map(str::to_owned)
    }
}

/// How many checks pass, as `11/16` or `13/16, 3 not checked`.
fn tally(verdict: Verdict, checks: &[Check]) -> String {
    let passed = Verdict::Pass.count_in(checks);
    let open =
        if verdict == Verdict::Unverified { format!(", {} not checked", checks.len() - passed) } else { String::new() };
    format!("{passed}/{}{open}", checks.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_measurement_is_rounded_as_its_message_rounds_it() {
        let shown = |message: &str, value| Finding::new("", message).measuring(value, 5.0, "mm").measurement().unwrap();
        assert_eq!(shown("it is 222.2 mm from its place", 222.15), "222.2 mm (limit 5 mm)");
        assert_eq!(shown("it is 222.1 mm from its place", 222.15), "222.1 mm (limit 5 mm)");
        assert_eq!(shown("it is 40 mm long, and 1,250 mm off", 1249.7), "1,250 mm (limit 5 mm)");
        assert_eq!(shown("it is 40 mm long, not 50 mm", 10.25), "10.25 mm (limit 5 mm)");
    }
}
