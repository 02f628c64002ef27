//! The `inventory` check: every wanted part is there, and nothing else.

use plumbline_report::assembly::PartCounts;
use plumbline_report::number::{counted, grouped, point, round};
use plumbline_report::{Finding, Severity};

use crate::assembly::case::{Case, Key};
use crate::assembly::causes::whole;
use crate::assembly::matching::difference::Material;
use crate::assembly::matching::pair::{Likeness, Pair};
use crate::assembly::matching::revision::Revision;
use crate::assembly::matching::stock::{Change, is_usable_length};
use crate::assembly::parts_list::Tally;
use crate::assembly::rules::{Listed, Stock};
use crate::assembly::wording::{cubic_millimetres, millimetres, place, sides, volume};
use crate::check::Outcome;

pub(super) const ID: &str = "inventory";

/// What was found, whichever the parts were compared with.
#[derive(Default)]
struct Count {
    wanted: usize,
    matched: usize,
    changed: usize,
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
            .splice(0..0, whole::wrong_unit(case, count.matched).or_else(|| whole::fused(case, count.missing)));
    }
    let differences = [
        (count.changed, "changed"),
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
    let changed = case.key.as_ref().map(|_| count.changed);
    let [reference, matched, missing, extra, resized, substituted] =
        [count.wanted, count.matched, count.missing, count.extra, count.resized, count.substituted].map(Some);
    (
        Some(case.outcome(summary, count.findings)),
        PartCounts { reference, matched, changed, missing, extra, resized, substituted, ..own },
    )
}

impl Count {
    fn note(&mut self, change: Change) {
        *(if change == Change::Resized { &mut self.resized } else { &mut self.substituted }) += 1;
    }

    /// A part made from stock, which is a fault unless the task allows it.
    fn made_from_stock(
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
        let is_stock = |listed: &Listed| listed.stock.contains(&Stock::Bar) || listed.stock.contains(&Stock::Cut);
        let allowed = listed.is_some_and(is_stock) && is_usable_length([length, wanted]);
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

fn against_reference(case: &Case, key: &Key) -> Count {
    let Key { parts, matching, .. } = key;
    let mut count = Count { wanted: parts.solids.len(), missing: matching.missing.len(), ..Count::default() };
    count.findings.extend(matching.missing.iter().map(|&part| parts.finding(ID, part, "is missing")));
    for &(part, like) in matching
        .extra
        .iter()
        .filter(|(part, _)| case.submitted.solids[*part].source.role != crate::assembly::cad::Role::Absent)
    {
        count.spare(case, part, like.map(|(wanted, variant)| (parts.names[wanted].as_str(), variant.change)));
    }
    for pair in &matching.pairs {
        match &pair.likeness {
            Likeness::Same => {}
            Likeness::Stock(variant) => {
                let listed = case.rules.listing(parts.solids[pair.reference].shape);
                count.made_from_stock(case, pair.submitted, (variant.change, variant.lengths), listed);
            }
            Likeness::Changed(revision) => {
                count.changed += 1;
                count.findings.push(changed(case, key, pair, revision));
            }
        }
    }
    count.matched = matching.pairs.len() - count.changed;
    count
}

/// Says where a part has gained and lost material, and how much.
fn changed(case: &Case, key: &Key, pair: &Pair, Revision { is_mirror_image, difference }: &Revision) -> Finding {
    let placement = &case.submitted.solids[pair.submitted].placement;
    let told = |(material, verb): (&Material, &str)| {
        let Some(largest) = material.places.first().map(|bounds| bounds.moved(placement)) else {
            return (material.volume > 0.0)
                .then(|| format!("{} {verb} over its surface", cubic_millimetres(material.volume)));
        };
        let places = match material.places.len() {
            1 => String::new(),
            count => format!(" in {count} places, the largest"),
        };
        let (centre, size) = (point(largest.centre().into(), 1), sides(largest.extents()));
        Some(format!("{} {verb}{places} at {centre} within {size} mm", cubic_millimetres(material.volume)))
    };
    let mut materials = [(&difference.added, "added"), (&difference.removed, "removed")];
    materials.sort_by(|a, b| b.0.volume.total_cmp(&a.0.volume));
    let changes = materials.into_iter().filter_map(told).collect::<Vec<_>>().join("; ");
    let wanted = &key.parts.names[pair.reference];
    let mut finding = match is_mirror_image {
        true => case
            .about_pair(key, ID, pair, &format!("is the mirror image of `{wanted}`"))
            .with_help(format!("use the other hand, since no turn makes it right. As it is, it has {changes}")),
        false => case.about_pair(key, ID, pair, &format!("is changed: {changes}")),
    };
    if let (false, Some(largest)) = (is_mirror_image, materials[0].0.places.first()) {
        finding.at = Some(place(placement.apply(&largest.centre())));
    }
    finding.measuring(volume(difference.added.volume + difference.removed.volume), 0.0, "mm3")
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
                claim
                    .change
                    .into_iter()
                    .for_each(|change| count.made_from_stock(case, part, change, Some(claim.listed)));
            }
            _ => count.spare(case, part, claim.and_then(|claim| Some((claim.listed.label.as_str(), claim.change?.0)))),
        }
    }
    count
}
