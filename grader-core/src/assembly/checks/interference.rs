//! The `interference` check: no two parts share space, except where the design seats one in the other.

use plumbline_report::assembly::Interference;
use plumbline_report::number::counted;
use plumbline_report::{Finding, Severity};
use rustc_hash::FxHashSet;

use crate::assembly::case::{Case, Key};
use crate::assembly::joints::{BATCH, MAX_LISTED_OVERLAPS};
use crate::assembly::matching::pair::{Joint, Likeness, Pair};
use crate::assembly::wording::{cubic_millimetres, movement, place, volume};
use crate::check::Outcome;
use crate::geometry::{Overlap, Vec3, near_pairs};

pub(super) const ID: &str = "interference";

/// An overlap may exceed the reference's by this factor and this many of the least overlaps that count, which is what
/// two meshes of one seat differ by.
const SEAT_FACTOR: f64 = 1.25;
const SEAT_SLACK: f64 = 5.0;

/// Two submitted parts that overlap by more than they may.
pub(super) struct Clash {
    pub parts: (usize, usize),
    pub overlap: Overlap,
    allowed: f64,
}

/// The pairs among these that overlap by more than the reference or the task allows.
pub(super) fn clashes(case: &Case, pairs: &[(usize, usize)]) -> Vec<Clash> {
    let (own, limits) = (&case.submitted, &case.limits);
    let is_open = |&&(a, b): &&(usize, usize)| {
        own.solids[a].is_sound()
            && own.solids[b].is_sound()
            && !case.key.as_ref().is_some_and(|key| are_as_designed(key, [a, b]))
    };
    let pairs: Vec<_> = pairs.iter().filter(is_open).copied().collect();
    let least = |(a, b): (usize, usize)| {
        limits
            .overlap_mm3
            .min(limits.overlap_share * own.solids[a].shape.mass.volume.min(own.solids[b].shape.mass.volume))
    };
    let seat = |(a, b): (usize, usize)| case.rules.seat([own.lines[a]?, own.lines[b]?]);
    let clash = |(&parts, overlap): (_, Option<Overlap>)| {
        Some(Clash { parts, overlap: overlap?, allowed: seat(parts).unwrap_or(0.0).max(least(parts)) })
    };
    let mut clashes: Vec<Clash> =
        pairs.iter().zip(case.joints.overlaps(own.solids, &pairs)).filter_map(clash).collect();
    clashes.retain(|clash| clash.overlap.volume > clash.allowed);
    if let Some(key) = &case.key {
        clashes.retain(|clash| !is_in_the_design(key, clash));
        let counterparts = |clash: &Clash| own.partners[clash.parts.0].zip(own.partners[clash.parts.1]);
        let seats =
            case.joints.overlaps(key.parts.solids, &clashes.iter().filter_map(counterparts).collect::<Vec<_>>());
        for (clash, seat) in clashes.iter_mut().filter(|clash| counterparts(clash).is_some()).zip(seats) {
            let slack = SEAT_SLACK * least(clash.parts).min(1.0);
            clash.allowed = seat.map_or(clash.allowed, |seat| clash.allowed.max(seat.volume * SEAT_FACTOR + slack));
        }
        clashes.retain(|clash| clash.overlap.volume > clash.allowed);
    }
    clashes
}

/// The pairs of two submitted parts, if both have the wanted shape.
fn same_shapes<'a>(key: &'a Key, parts: [usize; 2]) -> Option<[&'a Pair; 2]> {
    let pair = |part| key.placing(part).map(|it| it.0).filter(|pair| matches!(pair.likeness, Likeness::Same));
    Some([pair(parts[0])?, pair(parts[1])?])
}

/// Whether both parts are exactly as the reference has them. Any overlap is then the design's, or within `shape_mm`.
fn are_as_designed(key: &Key, parts: [usize; 2]) -> bool {
    let is_exact = |pair: &&Pair| pair.full_displacement(&key.matching.motion).travel() <= pair.noise;
    same_shapes(key, parts).is_some_and(|pairs| pairs.iter().all(is_exact))
}

/// Whether two parts that overlap are joined as designed, wherever they are, or overlap only in a thread.
///
/// Threads mesh at one angle only, and a plain shank cuts into a modelled nut. Neither stops a real joint.
fn is_in_the_design(key: &Key, Clash { parts, overlap, .. }: &Clash) -> bool {
    let Some(pairs) = same_shapes(key, (*parts).into()) else { return false };
    let (joint, noise) = (Joint::between(pairs), pairs[0].noise + pairs[1].noise);
    let is_exact = |pair: &&Pair| pair.full_displacement(&joint.frame).travel() <= noise;
    let is_in_thread = |pair: &&Pair| {
        pair.kind.shape.fastener().is_some_and(|fastener| {
            let point = fastener.frame.unapply(&(pair.pose.unapply(&overlap.at) + pair.kind.centre));
            point.xy().norm() <= fastener.thread_radius + noise
        })
    };
    joint.slip.travel() <= noise && (pairs.iter().all(is_exact) || pairs.iter().any(is_in_thread))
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

    let total: f64 = found.iter().map(|clash| clash.overlap.volume).sum();
    let mut summary = if found.is_empty() {
        "no parts overlap".to_owned()
    } else {
        format!("{}, {} in all", counted(found.len(), "overlap"), cubic_millimetres(total))
    };
    if truncated {
        summary += "; the search stopped there, and there may be more";
    } else if !has_rules && !found.is_empty() {
        summary += "; with no reference or task, they may be meant";
    }
    (
        case.submitted.outcome(summary, findings),
        Interference { pairs: found.len(), volume_mm3: volume(total), truncated },
    )
}

fn finding(case: &Case, Clash { parts: (a, b), overlap, allowed }: &Clash) -> Finding {
    let own = &case.submitted;
    let shared = cubic_millimetres(overlap.volume);
    let finding = Finding::new(ID, format!("{} and {} overlap by {shared}", own.mention(*a), own.mention(*b)));
    finding
        .about(vec![own.part(*a), own.part(*b)], place(overlap.at))
        .measuring(volume(overlap.volume), volume(*allowed), "mm3")
        .with_help(advice(case, *a, *b))
}

/// With a reference, the advice of the cause takes the place of this.
fn advice(case: &Case, a: usize, b: usize) -> String {
    let own = &case.submitted;
    let [first, second] = [a, b].map(|part| &own.solids[part]);
    if first.shape.id == second.shape.id && first.placement.rounded() == second.placement.rounded() {
        return "the same part is placed twice in one spot: remove one".to_owned();
    }
    let (moving, still) = if second.shape.mass.volume > first.shape.mass.volume { (a, b) } else { (b, a) };
    // The shortest move along either part's own axes that takes the smaller one's box out of the other's.
    let ways = [moving, still].into_iter().flat_map(|frame| {
        let frame = own.solids[frame].placement;
        let [moving, still] = [moving, still]
            .map(|part| own.solids[part].shape.own_bounds().moved(&frame.inverse().after(&own.solids[part].placement)));
        (0..3).flat_map(move |axis| {
            [still.max[axis] - moving.min[axis], still.min[axis] - moving.max[axis]]
                .map(|distance| frame.axis(axis) * distance)
        })
    });
    let shortest: Vec3 = ways.min_by_key(|way| (way.norm() * 1e4).round() as i64).unwrap_or_default();
    format!("move `{}` {} to clear it", own.names[moving], movement(&shortest))
}
