//! Drops the labels that cover far more than their part, as a comment does that no later one ends.

use super::fit::{Group, weigh};
use super::groups::propose;
use super::names::Claim;
use super::survey::Survey;
use crate::object::task::bound::Reading;
use crate::object::task::rules::Rules;

/// By how much some of a label's pieces have to fit the part better than all of them do.
const MARGIN: f64 = 5.0;

/// The described parts of which there is one, and that no mesh is called by its own name.
pub fn suspects(rules: &Rules, named: &Reading, claims: &[Claim]) -> Vec<usize> {
    let is_hearsay = |part: usize| {
        named[part].as_ref().is_some_and(|it| it.pieces().count() > 1 && it.pieces().all(|it| !claims[it].firm))
    };
    let is_one = |part: usize| rules.parts[part].is_described() && rules.parts[part].is_single();
    (0..named.len()).filter(|&part| is_one(part) && is_hearsay(part)).collect()
}

/// Unbinds each of the `suspects` whose label overreaches.
pub fn retract(rules: &Rules, survey: &Survey, suspects: &[usize], named: &mut Reading, claims: &mut [Claim]) {
    let groups = if suspects.is_empty() { Vec::new() } else { propose(survey) };
    for &part in suspects {
        let mut labelled: Vec<usize> = named[part].iter().flat_map(|it| it.pieces()).collect();
        labelled.sort();
        let fit = |pieces: &Vec<usize>| {
            weigh(&Group::new(survey, pieces.clone(), false).clues(survey, claims, &rules.parts[part]))
        };
        let bar = fit(&labelled) + MARGIN;
        let mut within = groups.iter().filter(|group| group.iter().all(|it| labelled.binary_search(it).is_ok()));
        if within.any(|group| fit(group) > bar) {
            named[part] = None;
            labelled.into_iter().for_each(|piece| claims[piece].part = None);
        }
    }
}
