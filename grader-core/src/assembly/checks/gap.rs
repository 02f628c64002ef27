//! The `gap` check: parts that are neighbours in the reference are joined in the same way in the submission.
//!
//! A joint is rebuilt in the reference's frame, with the larger part held still and the turns that do not count undone.
//! So it does not matter what has happened to the two together, nor at which angle a nut came tight.

use std::collections::BTreeMap;

use plumbline_report::Finding;
use plumbline_report::number::{counted, median, round};
use rustc_hash::FxHashMap;

use super::interference::clashes;
use crate::assembly::case::{Case, Key};
use crate::assembly::joints::reach;
use crate::assembly::limits::{Limits, ROUNDING};
use crate::assembly::matching::pair::{Joint, Likeness, Pair};
use crate::assembly::matching::stock::Change;
use crate::assembly::mating::{Flaw, holes_out_of_line, unseated};
use crate::assembly::model::Solid;
use crate::assembly::wording::{millimetres, place};
use crate::check::Outcome;
use crate::geometry::{Nearest, Rigid, Vec3};
use crate::threads;

pub(super) const ID: &str = "gap";

/// What the headline is made from.
pub(super) struct Tally {
    pub interfaces: usize,
    pub held: usize,
    pub median_mm: Option<f64>,
}

/// An interface of the reference that has both its parts.
struct Interface<'a> {
    pairs: [&'a Pair; 2],
    designed: [&'a Solid<'a>; 2],
    parts: [usize; 2],
    joint: Joint,
    /// The two as they were built, in the reference's frame.
    built: [Solid<'a>; 2],
    /// Whether both are in their places and face the right way.
    is_in_place: bool,
}

/// Where the parts of an interface come closest, in the reference and as they were built.
struct Gap {
    wanted: Nearest,
    found: Nearest,
}

/// Why an interface is not held.
struct Breach {
    predicate: String,
    /// In the reference's frame.
    at: Vec3,
    /// The measurement, its limit and their unit.
    measure: Option<(f64, f64, &'static str)>,
}

pub(super) fn check(case: &Case, key: &Key) -> (Outcome, Tally) {
    let interfaces: Vec<_> = key.interfaces.iter().filter_map(|&parts| Interface::new(case, key, parts)).collect();
    // An untouched joint is held, whatever its distance, and so needs no measuring.
    let (untouched, touched): (Vec<_>, Vec<_>) = interfaces.iter().partition(|interface| interface.is_untouched());
    let (gaps, limits) = (gaps(case, key, &touched), &case.limits);
    let breaches = threads::map(touched.iter().zip(&gaps), |(interface, gap)| interface.breach(gap, limits));

    let submitted = |interface: &Interface| (interface.pairs[0].submitted, interface.pairs[1].submitted);
    let unbroken = touched.iter().zip(&breaches).filter(|it| it.1.is_none()).map(|it| it.0);
    let kept: Vec<_> = unbroken.chain(&untouched).map(|interface| submitted(interface)).collect();
    let clashing: FxHashMap<_, _> = clashes(case, &kept).into_iter().map(|it| (it.parts, it.overlap.at)).collect();
    let overlap = |interface: &Interface| {
        let at = interface.joint.frame.unapply(clashing.get(&submitted(interface))?);
        Some(Breach { predicate: "should meet, but they overlap".into(), at, measure: None })
    };
    let all = touched.iter().zip(breaches).chain(untouched.iter().map(|interface| (interface, None)));
    let broken = all.filter_map(|(it, breach)| Some((it, breach.or_else(|| overlap(it))?)));
    let mut findings: Vec<Finding> = broken.map(|(interface, breach)| interface.finding(case, breach)).collect();
    findings.sort_by_key(|finding| -(finding.measured.unwrap_or(0.0) * 100.0).round() as i64);
    findings.extend(lost_with_missing_parts(key));

    let errors: Vec<_> = gaps.iter().map(Gap::error).chain(untouched.iter().map(|_| 0.0)).collect();
    let (total, held) = (key.interfaces.len(), kept.len() - clashing.len());
    let tally = Tally { interfaces: total, held, median_mm: median(&errors).map(|median| round(median, 3)) };
    (case.outcome(format!("{held} of {} held", counted(total, "interface")), findings), tally)
}

fn gaps(case: &Case, key: &Key, interfaces: &[&Interface]) -> Vec<Gap> {
    let designed: Vec<_> = interfaces.iter().map(|interface| interface.parts.into()).collect();
    let built: Vec<Solid> = interfaces.iter().flat_map(|interface| interface.built.clone()).collect();
    let pairs: Vec<_> = (0..interfaces.len()).map(|index| (2 * index, 2 * index + 1)).collect();
    let both = distances(case, key.parts.solids, &designed).into_iter().zip(distances(case, &built, &pairs));
    // Two meshes are some distance apart, unless the budget is spent.
    both.filter_map(|(wanted, found)| Some(Gap { wanted: wanted?, found: found? })).collect()
}

/// Where each pair comes closest. A near search is quicker, and finds most.
fn distances(case: &Case, solids: &[Solid], pairs: &[(usize, usize)]) -> Vec<Option<Nearest>> {
    let mut found = case.joints.distances(solids, pairs, reach(case.limits.interface_mm));
    let (open, far): (Vec<_>, Vec<_>) =
        found.iter_mut().zip(pairs).filter(|it| it.0.is_none()).map(|it| (it.0, *it.1)).unzip();
    open.into_iter().zip(case.joints.distances(solids, &far, f64::INFINITY)).for_each(|(slot, it)| *slot = it);
    found
}

impl Gap {
    fn error(&self) -> f64 {
        (self.found.distance - self.wanted.distance).abs()
    }
}

fn lost_with_missing_parts(key: &Key) -> impl Iterator<Item = Finding> {
    let mut lost: BTreeMap<usize, usize> = key.matching.missing.iter().map(|&part| (part, 0)).collect();
    for part in key.interfaces.iter().flatten().copied() {
        lost.entry(part).and_modify(|count| *count += 1);
    }
    lost.into_iter().filter(|(_, count)| *count > 0).map(|(part, count)| {
        key.parts.finding(ID, part, &format!("is missing, and with it {}", counted(count, "interface")))
    })
}

impl<'a> Interface<'a> {
    fn new(case: &Case<'a>, key: &'a Key<'a>, parts: [usize; 2]) -> Option<Self> {
        let placing = |part: usize| key.placing(key.parts.partners[part]?);
        let placings = [placing(parts[0])?, placing(parts[1])?];
        let (pairs, designed) = (placings.map(|it| it.0), parts.map(|part| &key.parts.solids[part]));
        let joint = Joint::between(pairs);
        let built = [0, 1].map(|side| {
            let (solid, motion) = match pairs[side].likeness {
                Likeness::Same if side == joint.smaller => (designed[side], joint.slip_in_reference()),
                Likeness::Same => (designed[side], Rigid::IDENTITY),
                _ => (&case.submitted.solids[pairs[side].submitted], joint.frame.inverse()),
            };
            Solid { placement: motion.after(&solid.placement), ..solid.clone() }
        });
        let is_in_place = placings
            .iter()
            .all(|(pair, off)| !off.is_misplaced(&case.limits) && !pair.is_misrotated(off, &case.limits));
        Some(Self { pairs, designed, parts, joint, built, is_in_place })
    }

    fn has_same_parts(&self) -> bool {
        self.pairs.iter().all(|pair| matches!(pair.likeness, Likeness::Same))
    }

    /// Whether it is the reference's own joint, to within a tenth of what a report resolves.
    fn is_untouched(&self) -> bool {
        self.has_same_parts() && self.joint.slip.travel() < 1e-4
    }

    fn breach(&self, gap @ Gap { wanted, found }: &Gap, limits: &Limits) -> Option<Breach> {
        let middle = |nearest: &Nearest| (nearest.points[0] + nearest.points[1]) / 2.0;
        let breach = |predicate: String, at, measured, limit, unit| Breach {
            predicate,
            at,
            measure: Some((measured, limit, unit)),
        };
        let (slip, smaller) = (&self.joint.slip, self.joint.smaller);
        if gap.error() > limits.gap_mm + ROUNDING {
            let [is, was] = [found, wanted].map(|nearest| match nearest.distance {
                ..0.005 => "touch".to_owned(),
                distance => format!("are {} apart", millimetres(distance)),
            });
            let at = middle(found);
            return Some(breach(format!("{is}; in the reference they {was}"), at, gap.error(), limits.gap_mm, "mm"));
        } else if !self.is_in_place && slip.is_misplaced(limits) {
            let predicate = format!("have shifted {} against one another", millimetres(slip.offset.norm()));
            return Some(breach(predicate, middle(wanted), slip.offset.norm(), limits.position_mm, "mm"));
        } else if !self.is_in_place && self.pairs[smaller].is_misrotated(slip, limits) {
            let predicate = format!("are turned {}° against one another", round(slip.turn.degrees, 1));
            return Some(Breach { predicate, at: middle(wanted), measure: None });
        } else if self.has_same_parts() && slip.travel() <= limits.gap_mm + ROUNDING {
            return None;
        }
        // Whoever may make a plain bar need not drill it.
        let is_bar = |pair: &&Pair| matches!(pair.likeness, Likeness::Stock(it) if it.change == Change::Substituted);
        let holes = || holes_out_of_line(self.designed, self.built.each_ref(), limits);
        let seats =
            || unseated([smaller, 1 - smaller].map(|it| self.designed[it]), &self.joint.slip_in_reference(), limits);
        let flaw = if self.pairs.iter().any(is_bar) { None } else { holes() };
        Some(match flaw.or_else(|| self.has_same_parts().then(seats)?)? {
            (Flaw::OutOfLine(by), at) => {
                breach(format!("have holes {} out of line", millimetres(by)), at, by, limits.gap_mm, "mm")
            }
            (Flaw::Unseated(by), at) => {
                breach(format!("are not seated: a face is {} off", millimetres(by)), at, by, limits.gap_mm, "mm")
            }
            (Flaw::NoHole, at) => Breach { predicate: "no longer have a hole in common".into(), at, measure: None },
        })
    }

    fn finding(&self, case: &Case, Breach { predicate, at, measure }: Breach) -> Finding {
        let (own, [a, b]) = (&case.submitted, self.pairs.map(|pair| pair.submitted));
        let finding = Finding::new(ID, format!("{} and {} {predicate}", own.mention(a), own.mention(b)))
            .about(vec![own.part(a), own.part(b)], place(self.joint.frame.apply(&at)));
        match measure {
            Some((measured, limit, unit)) => finding.measuring(round(measured, 3), limit, unit),
            None => finding,
        }
    }
}
