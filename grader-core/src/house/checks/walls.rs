//! Compares walls by the stretches that they cover, so that splitting, merging or reversing them changes nothing.

use std::collections::BTreeSet;

use plumbline_report::Finding;

use crate::geometry::Vec3;
use crate::house::matching::{Laid, Slip, Tally};
use crate::house::model::{Element, Host, House, Kind, Wall};
use crate::house::pieces::Pieces;
use crate::house::plan::{flat, raised, total_length, unite};
use crate::house::wording::{length, measuring, mm, place, spot, too_high};

/// What lies along one reference wall, as distances from its start.
#[derive(Clone, Default)]
struct Cover {
    by_any: Vec<[f64; 2]>,
    by_right_size: Vec<[f64; 2]>,
    /// Submitted walls on it that are the wrong size.
    wrong_size: Vec<usize>,
}

/// The tally of walls, and the extra length in metres.
pub fn check(laid: &Laid) -> (Tally, f64) {
    let (house, key, tolerance) = (laid.house, &laid.key, laid.rules.tolerance);
    let (covers, credits) = cover(house, key, tolerance);
    let (mut tally, mut extra_length) = (Tally::of(key.walls.len()), 0.0);
    let mut short_levels = BTreeSet::new();
    for (index, (wanted, mut cover)) in key.walls.iter().zip(covers).enumerate() {
        let element = Element(Kind::Wall, index);
        if widest_gap(&mut cover.by_right_size, wanted, tolerance).is_none() {
            match laid.slip(element) {
                Some(slip) => tally.findings.push(slipped(key, element, slip, tolerance)),
                None => tally.right += 1,
            }
        } else if let Some(gap) = widest_gap(&mut cover.by_any, wanted, tolerance) {
            tally.missing.push(element);
            tally.findings.push(incomplete(key, index, &cover, gap, tolerance));
        } else {
            let found = wrong_size(house, key, index, &cover.wrong_size, tolerance);
            let wall = cover.wrong_size.first().map(|&wall| &house.walls[wall]);
            tally.findings.push(match wall.filter(|wall| is_wrong_by_its_level(wall, wanted, tolerance)) {
                Some(wall) => blame_level(found, laid, wall, wanted, &mut short_levels),
                None => found,
            });
        }
    }
    for (index, (wall, credit)) in house.walls.iter().zip(credits).enumerate() {
        // A right wall may overshoot by the tolerance at each end.
        let (extra, allowed) = (wall.length() - credit, if credit > 0.0 { 2.0 * tolerance } else { tolerance });
        if extra > allowed {
            extra_length += extra;
            tally.extra.push(Element(Kind::Wall, index));
            let (name, at) = (&wall.name, wall.centre());
            let message = format!(
                "{} of {name}, at {}, is not in the reference or doubles another wall",
                length(extra),
                place(&at)
            );
            let finding = Finding::new("", message).about(vec![Element(Kind::Wall, index).submitted(house)], spot(&at));
            tally.findings.push(finding.measuring(mm(extra), mm(allowed), "mm"));
        }
    }
    (tally, extra_length)
}

/// The cover of each reference wall, and for each submitted wall the length that it was the first to cover.
fn cover(house: &House, key: &House, tolerance: f64) -> (Vec<Cover>, Vec<f64>) {
    let wanted = Pieces::by_floor(key);
    let (mut covers, mut credits) = (vec![Cover::default(); key.walls.len()], vec![0.0; house.walls.len()]);
    // Of two doubled walls, the one with no openings is the extra.
    let mut blank = vec![true; house.walls.len()];
    for opening in &house.openings {
        if let Host::Wall(wall) = opening.host {
            blank[wall] = false;
        }
    }
    let mut order: Vec<_> = (0..house.walls.len()).collect();
    order.sort_by_key(|&index| (blank[index], -(house.walls[index].length() * 1000.0).round() as i64));
    for index in order {
        let wall = &house.walls[index];
        for segment in &wall.pieces {
            wanted.beside(segment, wall.floor, tolerance, |piece| {
                let Some(stretch) = piece.segment.stretch(segment, tolerance) else { return };
                let (stretch, cover) = (stretch.map(|along| along + piece.start), &mut covers[piece.wall]);
                credits[index] += claim(&mut cover.by_any, stretch);
                if size_error(wall, &key.walls[piece.wall]) <= tolerance {
                    cover.by_right_size.push(stretch);
                } else if cover.wrong_size.last() != Some(&index) && stretch[1] - stretch[0] > 1e-6 {
                    cover.wrong_size.push(index);
                }
            });
        }
    }
    (covers, credits)
}

/// Adds a stretch to a sorted list of separate ones, and returns how much of it is new.
fn claim(claimed: &mut Vec<[f64; 2]>, [from, to]: [f64; 2]) -> f64 {
    let touched = claimed.partition_point(|old| old[1] < from)..claimed.partition_point(|old| old[0] <= to);
    let joined = claimed[touched.clone()].iter().fold([from, to], |all, old| [all[0].min(old[0]), all[1].max(old[1])]);
    let new = joined[1] - joined[0] - total_length(&claimed[touched.clone()]);
    claimed.splice(touched, [joined]);
    new
}

fn size_error(wall: &Wall, wanted: &Wall) -> f64 {
    let errors = [wall.thickness - wanted.thickness, wall.height - wanted.height];
    let offset_error = (wall.offset() - wanted.offset()).abs();
    errors
        .into_iter()
        .zip(wanted.stated)
        .filter(|(_, stated)| *stated)
        .fold(offset_error, |worst, (error, _)| error.abs().max(worst))
}

/// The longest stretch of a wall that is left open, if that is over the tolerance.
fn widest_gap(stretches: &mut Vec<[f64; 2]>, wall: &Wall, tolerance: f64) -> Option<[f64; 2]> {
    unite(stretches, 0.0);
    let edges: Vec<_> = [0.0].into_iter().chain(stretches.iter().flatten().copied()).chain([wall.length()]).collect();
    let gaps = edges.chunks(2).map(|gap| [gap[0], gap[1]]).filter(|[from, to]| to - from > tolerance);
    gaps.max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])))
}

/// The point `distance` along a wall, at half its height.
fn along(wall: &Wall, distance: f64) -> Vec3 {
    let step = wall.pieces[0].length();
    let piece = ((distance / step) as usize).min(wall.pieces.len() - 1);
    raised(&wall.pieces[piece].at(distance - step * piece as f64), wall.base + wall.height / 2.0)
}

fn incomplete(key: &House, index: usize, cover: &Cover, gap: [f64; 2], tolerance: f64) -> Finding {
    let wanted = &key.walls[index];
    let absent = wanted.length() - total_length(&cover.by_any);
    let [from, to] = gap.map(|distance| place(&raised(&flat(&along(wanted, distance)), wanted.base)));
    let message = if cover.by_any.is_empty() {
        format!("the reference's {} is missing: nothing follows it from {from} to {to}", wanted.name)
    } else {
        format!("{} of the reference's {} is missing, most of it from {from} to {to}", length(absent), wanted.name)
    };
    Finding::new("", message)
        .about(vec![Element(Kind::Wall, index).wanted(key)], spot(&along(wanted, (gap[0] + gap[1]) / 2.0)))
        .measuring(mm(absent), mm(tolerance), "mm")
}

fn wrong_size(house: &House, key: &House, index: usize, culprits: &[usize], tolerance: f64) -> Finding {
    let wanted = &key.walls[index];
    let wall = culprits.first().map_or(wanted, |&culprit| &house.walls[culprit]);
    let measures = [(wall.thickness, wanted.thickness, "thick"), (wall.height, wanted.height, "high")];
    let faults = measures
        .into_iter()
        .zip(wanted.stated)
        .filter(|((have, want, _), stated)| *stated && (have - want).abs() > tolerance);
    let lifted = Some(wall.offset() - wanted.offset()).filter(|excess| excess.abs() > tolerance);
    let lifted = lifted.map(|excess| format!("{} at its foot, by its `supportOffset`", too_high(excess)));
    let faults: Vec<_> = faults
        .map(|((have, want, word), _)| format!("{} {word} and should be {}", length(have), length(want)))
        .chain(lifted)
        .collect();
    let parts = culprits.iter().map(|&culprit| Element(Kind::Wall, culprit).submitted(house));
    Finding::new("", format!("{}, at {}, is {}", wall.name, place(&wall.centre()), faults.join("; it is ")))
        .about(parts.chain([Element(Kind::Wall, index).wanted(key)]).collect(), spot(&wall.centre()))
        .measuring(mm(size_error(wall, wanted)), mm(tolerance), "mm")
}

fn slipped(key: &House, element: Element, slip: Slip, tolerance: f64) -> Finding {
    let part = element.wanted(key);
    let (message, at) =
        (format!("what stands for the reference's {} is {}", part.name, too_high(slip.rise)), part.centre);
    measuring(Finding::new("", message).about(vec![part], at), slip.rise.abs(), tolerance).caused_by(Some(slip.id()))
}

/// Whether a wall's one fault is the height that its level gives it.
fn is_wrong_by_its_level(wall: &Wall, wanted: &Wall, tolerance: f64) -> bool {
    wall.follows_level && size_error(&Wall { height: wanted.height, ..wall.clone() }, wanted) <= tolerance
}

/// Links a finding on such a wall to the storey above, if that is off too, or else to the first of its level.
fn blame_level(found: Finding, laid: &Laid, wall: &Wall, wanted: &Wall, blamed: &mut BTreeSet<usize>) -> Finding {
    let id = format!("walls/{}", wall.level);
    match laid.slip_above(wanted.level).filter(|slip| slip.level > wall.level) {
        Some(slip) => found.caused_by(Some(slip.id())),
        None if blamed.insert(wall.level) => {
            let level = &laid.house.levels[wall.level].name;
            found.with_id(id).with_help(format!("it states no `height`, so it reaches the top of {level}"))
        }
        None => found.caused_by(Some(id)),
    }
}
