//! Shortlists groups for each part that has no name, and has the vision model say which looks like which.

use std::collections::BTreeSet;

use super::fit::{Group, weigh};
use super::groups::{propose, subtrees};
use super::names::Claim;
use super::survey::Survey;
use crate::inquiry::Inquiry;
use crate::object::task::pictures::{Picture, best_view};
use crate::object::task::rules::Rules;
use crate::object::task::shape::Shape;
use crate::threads;

/// How many groups stay in the running for one part.
const SHORTLIST: usize = 20;
/// The pictures of groups for one part and for one object, which bound the time.
const PICTURES_PER_PART: usize = 5;
const MAX_PICTURES: usize = 24;
/// A group that is this far behind a part's best is not worth a picture.
const HOPELESS: f64 = 5.0;
/// A group that shares this much of its weight with a pictured one, both ways, is taken to look the same.
const LOOKS_ALIKE: f64 = 0.8;

/// A group that a part could be.
pub struct Candidate {
    pub pieces: Vec<usize>,
    pub score: f64,
}

/// The candidates for each of the `open` parts, if there is a vision model.
pub fn candidates(
    rules: &Rules,
    survey: &Survey,
    claims: &[Claim],
    open: &[usize],
    inquiry: &Inquiry,
) -> Option<Vec<Vec<Candidate>>> {
    let nodes = BTreeSet::from_iter(subtrees(survey));
    let groups = threads::map(propose(survey), |pieces| {
        let is_subtree = nodes.contains(&pieces);
        Group::new(survey, pieces, is_subtree)
    });
    let mut lists = threads::map(open, |&part| shortlist(rules, survey, claims, &groups, part));

    let captions = rules.part_captions();
    let look = |pieces: Vec<usize>| {
        let view = best_view(&Shape::new(survey.model, pieces.clone()));
        let logits = Picture { model: survey.model, pieces: &pieces, view, grey: false }.logits(inquiry, &captions)?;
        Some((pieces, logits))
    };
    // Answers that another release stored may lack a picture or two, which then count as not taken.
    let (pictured, logits): (Vec<_>, Vec<_>) =
        threads::map(to_picture(survey, &lists), look).into_iter().flatten().unzip();
    if pictured.is_empty() {
        return None;
    }

    for (&part, list) in open.iter().zip(&mut lists) {
        let own = rules.parts[..part].iter().filter(|it| it.is_described()).count();
        let best = logits.iter().map(|row| row[own]).fold(f64::MIN, f64::max);
        for candidate in list {
            let seen =
                pictured.iter().zip(&logits).map(|(pieces, row)| (likeness(survey, pieces, &candidate.pieces), row));
            let seen = seen.filter(|(shared, _)| *shared >= LOOKS_ALIKE).max_by(|a, b| a.0.total_cmp(&b.0));
            let (behind, lead, fit) = seen.map_or((0.0, 0.0, 0.0), |(_, row)| {
                let rival =
                    row.iter().enumerate().filter(|&(it, _)| it != own).map(|(_, &it)| it).fold(f64::MIN, f64::max);
                (best - row[own], row[own] - rival, row[own])
            });
            let clues = [
                // Another group looks more like the part.
                (-0.2, behind.min(12.0)),
                // The group looks more like this part than like any other, or the whole.
                (0.25, lead.clamp(-8.0, 6.0)),
                (0.1, fit.clamp(-15.0, 0.0)),
                (-3.5, f64::from(seen.is_none())),
                (-3.0, seen.map_or(0.0, |(shared, _)| 1.0 - shared)),
            ];
            candidate.score += weigh(&clues);
        }
    }
    Some(lists)
}

/// The groups that fit a part best, the best first. What the source surely calls another part is in none.
fn shortlist(rules: &Rules, survey: &Survey, claims: &[Claim], groups: &[Group], part: usize) -> Vec<Candidate> {
    let is_taken =
        |piece: usize| claims[piece].firm && claims[piece].part.and_then(|it| rules.parent(it)) != Some(part);
    let free = groups.iter().filter(|group| survey.share(&group.pieces, is_taken) < 0.3);
    let mut scored: Vec<_> =
        free.map(|group| (weigh(&group.clues(survey, claims, &rules.parts[part])), group)).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().take(SHORTLIST).map(|(score, group)| Candidate { pieces: group.pieces.clone(), score }).collect()
}

/// The lesser of the shares of two groups that they have in common.
fn likeness(survey: &Survey, a: &[usize], b: &[usize]) -> f64 {
    survey.overlap(a, b) / survey.weight_of(a).max(survey.weight_of(b))
}

/// The parts take turns to pick their best group that looks like none picked so far.
fn to_picture(survey: &Survey, lists: &[Vec<Candidate>]) -> Vec<Vec<usize>> {
    let mut picked: Vec<Vec<usize>> = Vec::new();
    for list in std::iter::repeat_n(lists, PICTURES_PER_PART).flatten() {
        let mut hopeful = list.iter().take_while(|it| it.score >= list[0].score - HOPELESS);
        let fresh = hopeful.find(|it| picked.iter().all(|known| likeness(survey, known, &it.pieces) < LOOKS_ALIKE));
        picked.extend(fresh.map(|it| it.pieces.clone()));
    }
    picked.truncate(MAX_PICTURES);
    picked
}
