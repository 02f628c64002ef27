//! `colour`: a part is of a named colour, or striped.

use std::collections::BTreeMap;

use plumbline_report::Verdict;
use serde::Deserialize;

use super::kind::{Kind, Names, Outcome, Question, a_share, at_least, finding, in_range, require};
use crate::geometry::Vec3;
use crate::object::model::{Model, Spot};
use crate::object::task::oklab::{self, names_of, oklab};
use crate::object::task::shape::Shape;
use crate::object::wording::percent;
use crate::view::appearance::{Rgb, to_srgb};

/// Two colours this far apart in OKLab make stripes. Red on cream is 0.5, and two shades of one wood 0.05.
const CONTRAST: f32 = 0.1;
/// Enough for forty stripes.
const STRIPE_SAMPLES: usize = 1000;
/// So many samples of one colour in a row are a stripe.
const RUN: usize = 5;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Colour {
    colour: String,
    is: Option<Names>,
    share: Option<f64>,
    /// How many times two colours have to swap.
    alternates: Option<u32>,
}

impl Kind for Colour {
    fn subjects(&self) -> Vec<&str> {
        vec![&self.colour]
    }

    fn validate(&self) -> Result<(), String> {
        require(self.is.is_some() != self.alternates.is_some(), "it needs one of `is` and `alternates`")?;
        let known = self.is.iter().flat_map(Names::all).all(oklab::is_name);
        require(known, &format!("the colours are {}", oklab::names())).and(a_share(self.share))
    }

    fn judge(&self, question: &Question) -> Outcome {
        let (model, shape, [name]) = (question.model, &question.parts[0].whole, question.names());
        let spots = shape.seen(if self.is.is_some() { shape.samples() } else { shape.spots(STRIPE_SAMPLES) });
        let outcome = match &self.is {
            Some(wanted) => named(model, &spots, &name, &wanted.all(), self.share.unwrap_or(0.5)),
            None => {
                let (swaps, least) = (
                    swaps(shape, &spots).max(swaps_by_side(shape, &spots)) as f64,
                    f64::from(self.alternates.unwrap_or(0)),
                );
                in_range(format!("the colour of {name} swaps {swaps} times"), swaps, [least, f64::MAX], "swaps")
            }
        };
        let unknown = spots.iter().filter(|spot| !model.look(spot).known).count();
        // Stripes that were recorded are there, whatever else was drawn.
        let settled = self.alternates.is_some() && outcome.verdict() == Verdict::Pass;
        if 4 * unknown > spots.len() && !settled {
            let message = format!("the colour of {name} comes from a shader, or from a texture that was not captured");
            return question.placed(shape, Outcome::doubt(finding(message)));
        }
        question.placed(shape, outcome)
    }
}

fn named(model: &Model, spots: &[Spot], name: &str, wanted: &[&str], least: f64) -> Outcome {
    let (mut matching, mut others) = (0.0, BTreeMap::<_, usize>::new());
    for names in spots.iter().map(|spot| names_of(model.look(spot).colour)) {
        if names.iter().any(|name| wanted.contains(name)) {
            matching += 1.0;
        } else {
            *others.entry(names.first().copied().unwrap_or("black")).or_default() += 1;
        }
    }
    let share = matching / spots.len().max(1) as f64;
    let mut outcome = at_least(format!("{} of {name} is {}", percent(share), wanted.join(" or ")), share, least);
    if let (Some(fault), Some((commonest, _))) = (outcome.findings.first_mut(), others.iter().max_by_key(|it| it.1)) {
        fault.help = Some(format!("most of the remainder is {commonest}"));
    }
    outcome
}

/// How often they swap on each of the sides that make up half of a shape. A texture runs the other way on a box's back.
fn swaps_by_side(shape: &Shape, spots: &[Spot]) -> usize {
    let mut sides = BTreeMap::<_, Vec<Spot>>::new();
    for spot in spots {
        let normal = shape.model.normal(spot);
        sides.entry((normal.iamax(), normal[normal.iamax()] > 0.0)).or_default().push(*spot);
    }
    let mut counts: Vec<usize> = sides.values().flat_map(|side| vec![swaps(shape, side); side.len()]).collect();
    counts.sort();
    counts.get(counts.len() / 2).copied().unwrap_or(0)
}

/// How often the two commonest colours swap along whichever axis shows them best.
fn swaps(shape: &Shape, spots: &[Spot]) -> usize {
    let colours: Vec<Rgb> = spots.iter().map(|spot| shape.model.look(spot).colour).collect();
    let mut tally = BTreeMap::new();
    colours
        .iter()
        .for_each(|&colour| tally.entry(to_srgb(colour).map(|byte| byte / 24)).or_insert((0, oklab(colour))).0 += 1);
    let mut common: Vec<(usize, Rgb)> = tally.into_values().collect();
    common.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
    let Some(&(_, first)) = common.first() else { return 0 };
    let others = common.iter().map(|(_, colour)| *colour).filter(|colour| (colour - first).norm() >= CONTRAST);

    let labs: Vec<Rgb> = colours.into_iter().map(oklab).collect();
    let along = |axis: &Vec3, second: Rgb| {
        let side = |(spot, lab): (&Spot, &Rgb)| {
            let [a, b] = [first, second].map(|colour| (colour - lab).norm());
            (a.min(b) < CONTRAST).then(|| (spot.point.dot(axis), a < b))
        };
        let mut sides: Vec<(f64, bool)> = spots.iter().zip(&labs).filter_map(side).collect();
        sides.sort_by(|a, b| a.0.total_cmp(&b.0));
        // A face at right angles to the axis has all its samples in one place, in no order.
        let least = shape.extent(axis) / 500.0;
        let is_stripe = |run: &&[(f64, bool)]| run.len() >= RUN && run[run.len() - 1].0 - run[0].0 > least;
        let runs: Vec<_> = sides.chunk_by(|a, b| a.1 == b.1).filter(is_stripe).collect();
        // Two colours mixed at random have a fifth of their samples in such runs.
        let orderly = 2 * runs.iter().map(|run| run.len()).sum::<usize>() >= sides.len();
        runs.windows(2).filter(|pair| orderly && pair[0][0].1 != pair[1][0].1).count()
    };
    let axes = [shape.axes(), [Vec3::x(), Vec3::y(), Vec3::z()]].concat();
    others.take(2).flat_map(|second| axes.iter().map(move |axis| along(axis, second))).max().unwrap_or(0)
}
