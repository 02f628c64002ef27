//! The `contacts` check: parts that the task says must touch do so.

use plumbline_report::Finding;
use plumbline_report::number::counted;

use crate::assembly::case::Case;
use crate::assembly::joints::reach;
use crate::assembly::rules::Contact;
use crate::check::Outcome;

pub(super) const ID: &str = "contacts";

pub(super) fn check(case: &Case) -> Option<Outcome> {
    let contacts = &case.rules.contacts;
    let findings: Vec<_> = contacts.iter().map(|contact| findings(case, contact)).collect();
    let met = findings.iter().filter(|found| found.is_empty()).count();
    let summary = format!("{met} of {} made", counted(contacts.len(), "required contact"));
    (!contacts.is_empty()).then(|| case.submitted.outcome(summary, findings.concat()))
}

fn findings(case: &Case, Contact { each, touches, at_least }: &Contact) -> Vec<Finding> {
    let (own, parts) = (&case.submitted, case.labelled(each));
    if parts.is_empty() && own.is_sound() {
        return vec![Finding::new(ID, format!("there is no `{each}` to touch `{touches}`"))];
    }
    let mut counts = vec![0; own.solids.len()];
    case.near([each, touches], reach(case.limits.gap_mm)).iter().for_each(|(parts, _)| counts[parts.0] += 1);
    let finding = |part: usize| {
        let predicate = match at_least {
            1 => format!("touches no `{touches}`"),
            _ => format!("touches {} `{touches}`, and has to touch {at_least}", counts[part]),
        };
        own.finding(ID, part, &predicate).measuring(counts[part] as f64, *at_least as f64, "parts")
    };
    parts.into_iter().filter(|&part| counts[part] < *at_least).map(finding).collect()
}
