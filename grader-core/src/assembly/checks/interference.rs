//! The `interference` check: no two parts share space, except where the design seats one in the other.

use plumbline_report::assembly::Interference;
use plumbline_report::number::{counted, grouped, round};
use plumbline_report::{Finding, Severity};
use rustc_hash::FxHashSet;

use super::placement::offset;
use crate::assembly::case::{Case, movement, place};
use crate::assembly::joints::{BATCH, MAX_LISTED_OVERLAPS};
use crate::check::Outcome;
use crate::geometry::{Overlap, Vec3, near_pairs};

pub(super) const ID: &str = "interference";

/// An overlap may exceed the reference's by this factor and this volume, which is what two meshes of one seat differ by.
const SEAT_FACTOR: f64 = 1.25;
const SEAT_SLACK_MM3: f64 = 5.0;

/// Two submitted parts that overlap by more than they may.
pub(super) struct Clash {
    pub parts: (usize, usize),
    overlap: Overlap,
    allowed: f64,
}

/// The pairs among these that overlap by more than the reference or the task allows.
pub(super) fn clashes(case: &Case, pairs: &[(usize, usize)]) -> Vec<Clash> {
    let own = &case.submitted;
    let pairs: Vec<_> =
        pairs.iter().copied().filter(|&(a, b)| own.solids[a].is_sound() && own.solids[b].is_sound()).collect();
    let seat = |(a, b): (usize, usize)| case.rules.seat([own.labels[a]?, own.labels[b]?]);
    let overlaps = pairs.iter().zip(case.joints.overlaps(own.solids, &pairs));
    let mut clashes: Vec<Clash> = overlaps
        .filter_map(|(&parts, overlap)| {
            Some(Clash {
                parts,
                overlap: overlap?,
                allowed: seat(parts).unwrap_or(0.0).max(case.rules.limits.overlap_mm3),
            })
        })
        .collect();
    clashes.retain(|clash| clash.overlap.volume > clash.allowed);
    if let Some(key) = &case.key {
        let counterparts = |clash: &Clash| own.partners[clash.parts.0].zip(own.partners[clash.parts.1]);
        let seats =
            case.joints.overlaps(key.parts.solids, &clashes.iter().filter_map(counterparts).collect::<Vec<_>>());
        for (clash, seat) in clashes.iter_mut().filter(|clash| counterparts(clash).is_some()).zip(seats) {
            clash.allowed =
                seat.map_or(clash.allowed, |seat| clash.allowed.max(seat.volume * SEAT_FACTOR + SEAT_SLACK_MM3));
        }
        clashes.retain(|clash| clash.overlap.volume > clash.allowed);
    }
    clashes
}

pub(super) fn check(case: &Case) -> (Outcome, Interference) {
    let (mut candidates, mut found) = (near_pairs(&case.submitted.boxes, 0.0).peekable(), Vec::new());
    while candidates.peek().is_some() && found.len() < MAX_LISTED_OVERLAPS {
        found.extend(clashes(case, &candidates.by_ref().take(BATCH).collect::<Vec<_>>()));
    }
    let truncated = candidates.peek().is_some();
    found.sort_by_key(|clash| -(clash.overlap.volume * 10.0).round() as i64);

    // A part whose counterpart could not be read may be seated just so.
    let doubtful: FxHashSet<usize> =
        case.key.iter().flat_map(|key| key.matching.uncertain.iter().map(|pair| pair.0)).collect();
    let has_rules = case.key.is_some() || case.has_task;
    let severity = |clash: &Clash| {
        if has_rules && !doubtful.contains(&clash.parts.0) && !doubtful.contains(&clash.parts.1) {
            Severity::Error
        } else {
            Severity::Unverified
        }
    };
    let findings = found.iter().map(|clash| finding(case, clash).with_severity(severity(clash))).collect();

    let volume: f64 = found.iter().map(|clash| clash.overlap.volume).sum();
    let mut summary = if found.is_empty() {
        "no parts overlap".to_owned()
    } else {
        format!("{}, {} mm³ in all", counted(found.len(), "overlap"), grouped(volume, 0))
    };
    if truncated {
        summary += "; the search stopped there, and there may be more";
    } else if !has_rules && !found.is_empty() {
        summary += "; with no reference or task, they may be meant";
    }
    (
        case.submitted.outcome(summary, findings),
        Interference { pairs: found.len(), volume_mm3: round(volume, 1), truncated },
    )
}

fn finding(case: &Case, Clash { parts: (a, b), overlap, allowed }: &Clash) -> Finding {
    let own = &case.submitted;
    let volume = grouped(overlap.volume, usize::from(overlap.volume < 100.0));
    let finding = Finding::new(ID, format!("{} and {} overlap by {volume} mm³", own.mention(*a), own.mention(*b)));
    finding
        .about(vec![own.part(*a), own.part(*b)], place(overlap.at))
        .measuring(round(overlap.volume, 1), round(*allowed, 1), "mm3")
        .with_help(advice(case, *a, *b))
}

fn advice(case: &Case, a: usize, b: usize) -> String {
    let own = &case.submitted;
    let [first, second] = [a, b].map(|part| &own.solids[part]);
    if first.shape.id == second.shape.id && first.placement.rounded() == second.placement.rounded() {
        return "the same part is placed twice in one spot: remove one".to_owned();
    }
    // The part to move is the one farther from its place, an extra one first, or else the smaller.
    let error = |part: usize| {
        case.key.as_ref().map(|key| {
            own.partners[part]
                .and_then(|place| offset(case, key, place))
                .map_or(i64::MAX, |offset| (offset.norm() * 100.0).round() as i64)
        })
    };
    let (moving, still) =
        if (error(a), second.shape.mass.volume) > (error(b), first.shape.mass.volume) { (a, b) } else { (b, a) };
    // The shortest move along either part's own axes that takes their boxes apart.
    let ways = [moving, still].into_iter().flat_map(|frame| {
        let frame = own.solids[frame].placement;
        let [moving, still] = [moving, still].map(|part| {
            own.solids[part].shape.body.bounds().moved(&frame.inverse().after(&own.solids[part].placement))
        });
        (0..3).flat_map(move |axis| {
            [still.max[axis] - moving.min[axis], still.min[axis] - moving.max[axis]]
                .map(|distance| frame.axis(axis) * distance)
        })
    });
    let shortest: Vec3 = ways.min_by_key(|way| (way.norm() * 1e4).round() as i64).unwrap_or_default();
    format!("move `{}` {} to clear it", own.names[moving], movement(&shortest))
}
