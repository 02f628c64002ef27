//! The `inventory` check: every wanted part is there, and nothing else.

use plumbline_report::assembly::PartCounts;
use plumbline_report::number::{counted, grouped, round};
use plumbline_report::{Finding, Severity};

use crate::assembly::case::{Case, Key, millimetres};
use crate::assembly::causes;
use crate::assembly::matching::stock::Change;
use crate::assembly::parts_list::Tally;
use crate::assembly::rules::{Listed, Stock};
use crate::check::Outcome;

pub(super) const ID: &str = "inventory";

/// What was found, whichever the parts were compared with.
#[derive(Default)]
struct Count {
    wanted: usize,
    matched: usize,
    missing: usize,
    extra: usize,
    resized: usize,
    substituted: usize,
    findings: Vec<Finding>,
}

/// There is no check with neither a reference nor a parts list.
pub(super) fn check(case: &Case) -> (Option<Outcome>, PartCounts) {
    let solids = case.submitted.solids;
    let own = PartCounts {
        submitted: solids.len(),
        unverified: solids.iter().filter(|solid| !solid.is_sound()).count(),
        ..PartCounts::default()
    };
    let mut count = match (&case.key, &case.tally) {
        (Some(key), _) => against_reference(case, key),
        (None, Some(tally)) => against_list(case, tally),
        (None, None) => return (None, own),
    };
    if count.missing > 0 {
        count
            .findings
            .splice(0..0, causes::wrong_unit(case, count.matched).or_else(|| causes::fused(case, count.missing)));
    }
    let differences = [
        (count.missing, "missing"),
        (count.extra, "extra"),
        (count.resized, "resized"),
        (count.substituted, "substituted"),
    ];
    let differences = differences
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!(", {} {what}", grouped(count as f64, 0)));
    let summary =
        format!("{} of {} matched{}", count.matched, counted(count.wanted, "part"), differences.collect::<String>());
    let [reference, matched, missing, extra, resized, substituted] =
        [count.wanted, count.matched, count.missing, count.extra, count.resized, count.substituted].map(Some);
    (
        Some(case.outcome(summary, count.findings)),
        PartCounts { reference, matched, missing, extra, resized, substituted, ..own },
    )
}

impl Count {
    fn note(&mut self, change: Change) {
        *(if change == Change::Resized { &mut self.resized } else { &mut self.substituted }) += 1;
    }

    /// A part made from stock, which is a fault unless the task allows it.
    fn changed(
        &mut self,
        case: &Case,
        part: usize,
        (change, [length, wanted]): (Change, [f64; 2]),
        listed: Option<&Listed>,
    ) {
        self.note(change);
        let (own, theirs) = (millimetres(length), millimetres(wanted));
        let predicate = match change {
            Change::Resized => format!("is {own} long, not {theirs}"),
            Change::Substituted => format!("is a plain bar, {own} long, in place of the section"),
        };
        let finding = case.submitted.finding(ID, part, &predicate).measuring(round(length, 3), round(wanted, 3), "mm");
        // Whoever may make a bar of any length may also cut the real section.
        let allowed =
            listed.is_some_and(|listed| listed.stock.contains(&Stock::Bar) || listed.stock.contains(&Stock::Cut));
        self.findings.push(if allowed {
            finding.with_severity(Severity::Warning).with_help("the task allows this")
        } else {
            finding
        });
    }

    fn spare(&mut self, case: &Case, part: usize, like: Option<(&str, Change)>) {
        self.extra += 1;
        let finding = case.submitted.finding(ID, part, "is extra");
        like.iter().for_each(|(_, change)| self.note(*change));
        self.findings.push(match like {
            Some((name, _)) => {
                finding.with_help(format!("it has the section of `{name}`, and none of those is missing"))
            }
            None => finding,
        });
    }
}

fn against_reference(case: &Case, Key { parts, matching }: &Key) -> Count {
    let mut count = Count {
        wanted: parts.solids.len(),
        matched: matching.pairs.len(),
        missing: matching.missing.len(),
        ..Count::default()
    };
    count.findings.extend(matching.missing.iter().map(|&part| parts.finding(ID, part, "is missing")));
    for &(part, like) in matching
        .extra
        .iter()
        .filter(|(part, _)| case.submitted.solids[*part].source.role != crate::assembly::cad::Role::Absent)
    {
        count.spare(case, part, like.map(|(wanted, variant)| (parts.names[wanted].as_str(), variant.change)));
    }
    for (pair, variant) in matching.pairs.iter().filter_map(|pair| Some((pair, pair.variant?))) {
        count.changed(
            case,
            pair.submitted,
            (variant.change, variant.lengths),
            case.rules.listing(parts.solids[pair.reference].shape),
        );
    }
    count
}

fn against_list(case: &Case, tally: &Tally) -> Count {
    let mut count = Count { wanted: case.rules.parts.iter().map(|listed| listed.count).sum(), ..Count::default() };
    let unread = case.submitted.solids.iter().filter(|solid| !solid.is_sound()).count();
    count.missing = tally.short.iter().sum::<usize>().saturating_sub(unread);
    for (listed, &short) in case.rules.parts.iter().zip(&tally.short).filter(|(_, short)| **short > 0) {
        let size = listed.sorted_size().map(|side| side.to_string()).join(" × ");
        let message = format!(
            "{short} of {} `{}` ({size} mm) {} missing",
            listed.count,
            listed.label,
            if short == 1 { "is" } else { "are" }
        );
        let finding = Finding::new(ID, message).measuring((listed.count - short) as f64, listed.count as f64, "parts");
        // The parts that could not be read may be these.
        count.findings.push(if count.missing == 0 { finding.with_severity(Severity::Unverified) } else { finding });
    }
    for (part, claim) in tally.claims.iter().enumerate().filter(|(part, _)| case.submitted.solids[*part].is_sound()) {
        match claim {
            Some(claim) if claim.counted => {
                count.matched += 1;
                claim.change.into_iter().for_each(|change| count.changed(case, part, change, Some(claim.listed)));
            }
            _ => count.spare(case, part, claim.and_then(|claim| Some((claim.listed.label.as_str(), claim.change?.0)))),
        }
    }
    count
}
