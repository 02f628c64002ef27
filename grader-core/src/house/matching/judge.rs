//! Pairs things that have a place with the reference's, and judges each pair's place and size.

use plumbline_report::Finding;

use super::laid::Laid;
use super::storeys::Slip;
use crate::check::Outcome;
use crate::geometry::Vec3;
use crate::geometry::assignment::{by_label, pair_nearest};
use crate::house::model::{Element, Kind};
use crate::house::wording::{length, measuring, place, sizes, spot};

/// What comparing one kind of element with the reference found.
#[derive(Default)]
pub struct Tally {
    pub findings: Vec<Finding>,
    /// How many reference elements there are, and how many of them are right.
    pub wanted: usize,
    pub right: usize,
    /// Reference elements that have no counterpart.
    pub missing: Vec<Element>,
    /// Submitted elements that have none.
    pub extra: Vec<Element>,
    /// Submitted elements that have one, and how far from it they are in metres.
    pub errors: Vec<(Element, f64)>,
}

impl Tally {
    pub fn of(wanted: usize) -> Self {
        Self { wanted, ..Self::default() }
    }

    pub fn outcome(&self) -> Outcome {
        let extra = if self.extra.is_empty() { String::new() } else { format!("; {} extra", self.extra.len()) };
        Outcome::measured(format!("{} of {} right{extra}", self.right, self.wanted), self.findings.clone())
    }
}

/// Judges the elements of one kind.
pub struct Judge<'a> {
    pub kind: Kind,
    pub laid: &'a Laid<'a>,
    /// How far one may be from its place.
    pub limit: f64,
}

/// One pair, measured.
pub struct Measured {
    pub submitted: usize,
    pub wanted: usize,
    pub at: Vec3,
    /// From where it should be on its storey, to where it is.
    pub offset: Vec3,
    /// How far off that storey is.
    pub slip: Option<Slip>,
}

impl Judge<'_> {
    /// Pairs the submission's places with the reference's that have the same label. Returns (submitted, wanted)
    /// indices, and a tally of the leftovers.
    pub fn pair<Label: Ord + Copy>(&self, sides: [Vec<(Label, Vec3)>; 2]) -> (Vec<(usize, usize)>, Tally) {
        let groups = by_label(sides.each_ref().map(|marks| marks.iter().map(|mark| mark.0).collect()));
        let mut pairs = Vec::new();
        let mut paired = sides.each_ref().map(|marks| vec![false; marks.len()]);
        for group in groups.values() {
            let [own, wanted] =
                [0, 1].map(|side| group[side].iter().map(|&index| sides[side][index].1 * 1000.0).collect::<Vec<_>>());
            for (a, b) in pair_nearest(&own, &wanted) {
                pairs.push((group[0][a], group[1][b]));
                (paired[0][group[0][a]], paired[1][group[1][b]]) = (true, true);
            }
        }
        let [extra, missing]: [Vec<_>; 2] = paired.map(|paired| {
            (0..paired.len()).filter(|&index| !paired[index]).map(|index| Element(self.kind, index)).collect()
        });
        let absent = missing.iter().map(|element| (element.wanted(&self.laid.key), "the reference's ", "is missing"));
        let unasked = extra.iter().map(|element| (element.submitted(self.laid.house), "", "is not in the reference"));
        let findings = absent.chain(unasked).map(|(part, whose, fault)| {
            let at = part.centre;
            let message = format!("{whose}{}, at {}, {fault}", part.name, place(&(Vec3::from(at) / 1000.0)));
            Finding::new("", message).about(vec![part], at)
        });
        pairs.sort();
        (pairs, Tally { findings: findings.collect(), extra, missing, ..Tally::of(sides[1].len()) })
    }

    pub fn measured(&self, (submitted, wanted): (usize, usize), at: Vec3, offset: Vec3) -> Measured {
        Measured { submitted, wanted, at, offset, slip: self.laid.slip(Element(self.kind, wanted)) }
    }

    /// A finding about a pair, which opens with the submitted element and its place.
    pub fn finding(&self, pair: &Measured, fault: &str) -> Finding {
        let own = Element(self.kind, pair.submitted).submitted(self.laid.house);
        let message = format!("{}, at {}, {fault}", own.name, place(&pair.at));
        Finding::new("", message)
            .about(vec![own, Element(self.kind, pair.wanted).wanted(&self.laid.key)], spot(&pair.at))
    }

    /// Tallies a pair's place, and says whether it is right. `hint` explains a wrong one.
    pub fn place(&self, pair: &Measured, hint: Option<String>, tally: &mut Tally) -> bool {
        let offset = pair.offset + Vec3::y() * pair.slip.map_or(0.0, |slip| slip.rise);
        let distance = offset.norm();
        tally.errors.push((Element(self.kind, pair.submitted), distance));
        if distance > self.limit {
            let fault = format!("is {} from its place at {}", length(distance), place(&(pair.at - offset)));
            let cause = pair.slip.filter(|_| pair.offset.norm() <= self.limit).map(|slip| slip.id());
            let finding = measuring(self.finding(pair, &fault), distance, self.limit).caused_by(cause);
            tally.findings.push(Finding { help: hint, ..finding });
        }
        distance <= self.limit
    }

    /// Tallies a pair's sizes, and says whether they are right.
    pub fn size(&self, pair: &Measured, size: &[f64], wanted: &[f64], tally: &mut Tally) -> bool {
        let limit = self.laid.rules.tolerance;
        let error = size.iter().zip(wanted).fold(0.0, |worst, (have, want)| (have - want).abs().max(worst));
        if error > limit {
            let fault = format!("measures {} and should measure {}", sizes(size), sizes(wanted));
            tally.findings.push(measuring(self.finding(pair, &fault), error, limit));
        }
        error <= limit
    }
}
