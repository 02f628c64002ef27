//! Finds the pieces of each of a task's parts: from a bindings file, or else from the source's names, and for what
//! those leave open, from a judge or from how groups of pieces look.

mod file;
mod fit;
mod groups;
mod lineup;
mod names;
mod naming;
mod overreach;
mod search;
mod survey;

use std::collections::BTreeSet;

pub use file::BindingsFile;
use names::Claim;
use naming::Candidate;
use survey::Survey;

use super::bound::{Bound, Reading};
use super::part::PartRule;
use super::rules::Rules;
use crate::inquiry::Inquiry;
use crate::object::model::Model;

/// Comparing pieces takes time as their square, so an object with more is bound by its names alone.
const MAX_PIECES: usize = 3000;
/// The score of finding no group for a part. A group that fits has from −5 to 5.
const NOT_FOUND: f64 = -9.0;
/// Readings further than this behind the best contest nothing.
const MAX_SHORTFALL: f64 = 6.0;

/// The ways to read an object.
pub struct Readings {
    pub best: Reading,
    /// Each with how far its score is behind the best's, the closest first.
    pub others: Vec<(f64, Reading)>,
    /// The parts that the vision model looked for.
    pub by_sight: Vec<usize>,
}

impl From<Reading> for Readings {
    fn from(best: Reading) -> Self {
        Self { best, others: Vec::new(), by_sight: Vec::new() }
    }
}

pub fn read(rules: &Rules, model: &Model, inquiry: &Inquiry) -> Readings {
    let (mut named, mut claims) = names::from_source(rules, model);
    let is_complete = |named: &Reading| (0..named.len()).all(|part| named[part].is_some() || !rules.needs(part));
    let suspects = overreach::suspects(rules, &named, &claims);
    let has_strays = claims.iter().zip(&model.faint).any(|(claim, faint)| claim.part.is_none() && !faint);
    let is_settled = is_complete(&named) && !has_strays && suspects.is_empty();
    if model.pieces.len() > MAX_PIECES || is_settled || !model.faint.contains(&false) {
        return named.into();
    }
    let survey = Survey::new(model);
    overreach::retract(rules, &survey, &suspects, &mut named, &mut claims);
    if is_complete(&named) {
        return with_strays(rules, &survey, named).into();
    }
    let unnamed: Vec<usize> = (0..named.len()).filter(|&part| named[part].is_none()).collect();
    if let Some(found) = lineup::ask(rules, &survey, &unnamed, inquiry) {
        return with_strays(rules, &survey, settle(rules, &survey, &named, &claims, found)).into();
    }
    let open: Vec<usize> = unnamed.into_iter().filter(|&part| rules.parts[part].is_described()).collect();
    let can_look = inquiry.has_sight() && !open.is_empty();
    match can_look.then(|| naming::candidates(rules, &survey, &claims, &open, inquiry)).flatten() {
        Some(lists) => by_sight(rules, &survey, &named, &claims, open.into_iter().zip(lists).collect()),
        None => named.into(),
    }
}

/// The readings that the candidates of the open parts allow.
fn by_sight(
    rules: &Rules,
    survey: &Survey,
    named: &Reading,
    claims: &[Claim],
    open: Vec<(usize, Vec<Candidate>)>,
) -> Readings {
    let as_named = |bound: &Option<Bound>| {
        let mut pieces: Vec<usize> = bound.iter().flat_map(Bound::pieces).collect();
        pieces.sort();
        vec![Candidate { pieces, score: 0.0 }]
    };
    let mut candidates: Vec<_> = named.iter().map(as_named).collect();
    let parts: Vec<usize> = open.iter().map(|(part, _)| *part).collect();
    for (part, list) in open {
        candidates[part] = list.into_iter().chain([Candidate { pieces: Vec::new(), score: NOT_FOUND }]).collect();
    }
    let choices = search::choices(rules, survey, &candidates);
    let reading = |choice: &search::Choice| {
        let found = parts.iter().map(|&part| (part, candidates[part][choice[part]].pieces.clone())).collect();
        with_strays(rules, survey, settle(rules, survey, named, claims, found))
    };
    let (top, best) = &choices[0];
    let close = choices[1..].iter().map(|(score, choice)| (top - score, choice)).take_while(|it| it.0 <= MAX_SHORTFALL);
    let others = close.map(|(shortfall, choice)| (shortfall, reading(choice))).collect();
    Readings { best: reading(best), others, by_sight: parts }
}

/// Adds the groups that were found for some parts to what names bound. A piece that several parts take goes to the
/// smallest, unless its own name says otherwise.
fn settle(
    rules: &Rules,
    survey: &Survey,
    named: &Reading,
    claims: &[Claim],
    found: Vec<(usize, Vec<usize>)>,
) -> Reading {
    let mut reading = named.clone();
    let mut owners: Vec<Option<(usize, f64)>> = vec![None; claims.len()];
    let named_sets = named.iter().enumerate().filter_map(|(part, it)| Some((part, it.as_ref()?.pieces().collect())));
    for (part, pieces) in named_sets.chain(found.iter().cloned()) {
        let weight = survey.weight_of(&pieces);
        for piece in pieces {
            let rank = if claims[piece].firm && claims[piece].part == Some(part) { 0.0 } else { weight };
            if owners[piece].is_none_or(|(_, known)| rank < known) {
                owners[piece] = Some((part, rank));
            }
        }
    }
    for (part, pieces) in found {
        let is_absent = pieces.is_empty() && !rules.parts[part].blends;
        reading[part] = Some(if is_absent { Bound::absent() } else { Bound::loose(pieces) });
    }
    for (part, bound) in reading.iter_mut().enumerate() {
        bound.iter_mut().for_each(|it| it.retain(|piece| owners[piece].is_some_and(|(owner, _)| owner == part)));
    }
    reading
}

/// Gives each cluster of unbound pieces to a body: the only one that it touches in its own paint, or else the one that it
/// is plainly most attached to, if that is the larger.
fn with_strays(rules: &Rules, survey: &Survey, mut reading: Reading) -> Reading {
    let mut owners = vec![None; survey.traits.len()];
    for (part, bound) in reading.iter().enumerate() {
        bound.iter().flat_map(Bound::pieces).for_each(|piece| owners[piece] = Some(rules.parent(part).unwrap_or(part)));
    }
    let is_stray = |&piece: &usize| owners[piece].is_none() && Some(piece) != survey.floor;
    for cluster in survey.clusters(&survey.pieces.iter().copied().filter(is_stray).collect::<Vec<_>>()) {
        let mut pulls: Vec<(usize, f64)> = (0..reading.len()).map(|part| (part, 0.0)).collect();
        let mut alike = BTreeSet::new();
        for (&own, &other) in cluster.iter().flat_map(|own| survey.neighbours[*own].iter().map(move |it| (own, it))) {
            let Some(part) = owners[other] else { continue };
            pulls[part].1 += groups::affinity(survey, own, other);
            alike.extend(cluster.iter().all(|&it| survey.paints[it] == survey.paints[other]).then_some(part));
        }
        pulls.sort_by(|a, b| b.1.total_cmp(&a.1));
        let is_larger = |body: &Bound| survey.weight_of(&cluster) < survey.weight_of(&Vec::from_iter(body.pieces()));
        let is_plain = |&&(part, pull): &&(usize, f64)| {
            pull > 2.0 * pulls.get(1).map_or(0.0, |it| it.1) && reading[part].as_ref().is_some_and(is_larger)
        };
        let part = if alike.len() == 1 { alike.pop_first() } else { pulls.first().filter(is_plain).map(|it| it.0) };
        // A part of a stated shape would lose it.
        let takes = |rule: &PartRule| rule.is_body() && rule.count.is_none() && rule.shape.is_empty();
        if let Some(body) = part.filter(|&it| takes(&rules.parts[it])).and_then(|it| reading[it].as_mut()) {
            body.loose.extend(cluster);
        }
    }
    reading
}
