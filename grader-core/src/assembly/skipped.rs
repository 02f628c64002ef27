//! What the reader could not make solids of, which a report lists as the `geometry` check.

use plumbline_report::number::counted;
use plumbline_report::{Finding, Lane, Severity};

use super::case::{Case, Roster};
use super::wording::place;
use crate::check::{Imported, Outcome};

const ID: &str = "geometry";

impl Imported for Case<'_> {
    const LANE: Lane = Lane::Assembly;
    const SKIPPED: &'static str = ID;

    fn is_empty(&self) -> bool {
        self.submitted.solids.is_empty()
    }

    fn skipped(&self) -> Option<Outcome> {
        unmeasured(self)
    }
}

fn unmeasured(case: &Case) -> Option<Outcome> {
    let unread = |roster: &Roster, whose: &str| -> Vec<Finding> {
        let faults = roster
            .solids
            .iter()
            .enumerate()
            .filter_map(|(part, solid)| Some((part, solid.shape.faults().split_first()?)));
        let finding = |(part, (fault, rest)): (usize, (_, &[_]))| {
            let more =
                if rest.is_empty() { String::new() } else { format!(" ({} more)", counted(rest.len(), "fault")) };
            roster
                .finding(ID, part, &format!("{whose}could not be measured: {fault}{more}"))
                .with_severity(Severity::Unverified)
        };
        faults.map(finding).collect()
    };
    let mut findings = unread(&case.submitted, "");
    findings.extend(case.key.iter().flat_map(|key| unread(&key.parts, "in the reference ")));
    let (parts, surfaces) = (findings.len(), case.submitted.surfaces);
    // Sheets that the reference has too belong to the design.
    let expected = surfaces.len() <= case.key.as_ref().map_or(0, |key| key.parts.surfaces.len());
    findings.extend(surfaces.iter().map(|surface| {
        let name =
            if surface.source.name.is_empty() { String::new() } else { format!(" in `{}`", surface.source.name) };
        let finding = Finding::new(
            ID,
            format!("record #{}{name} is an open surface, so it is no part and was not graded", surface.source.entity),
        );
        let finding = finding
            .about(Vec::new(), place(surface.placement.translation))
            .with_help("if it is meant as a part, close it and export it as a solid");
        finding.with_severity(if expected { Severity::Warning } else { Severity::Unverified })
    }));
    let counts =
        [(parts, "unmeasured part"), (surfaces.len(), "open surface")].into_iter().filter(|(count, _)| *count > 0);
    let summary = counts.map(|(count, what)| counted(count, what)).collect::<Vec<_>>().join(", ");
    (!findings.is_empty()).then(|| Outcome::measured(summary, findings))
}
