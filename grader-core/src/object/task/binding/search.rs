//! Gives each part one of its candidates, or none, so that the parts fit together best.
//!
//! The score is a sum over parts and pairs of parts. It is climbed by iterated conditional modes (Besag, 1986), once
//! with each candidate held fixed, which also gives the best reading in which that candidate is the part.

use super::naming::Candidate;
use super::survey::Survey;
use crate::object::task::rules::Rules;

/// A part lies in the part that it is of, and in no other. Bodies are the least likely to nest.
const WITHIN_PARENT: f64 = 1.5;
const NESTED: f64 = -1.5;
const NESTED_BODY: f64 = -4.0;
/// Two parts that should be close are `FAR` or more of the diagonal apart. That is far past any check's tolerance.
const APART: f64 = -2.5;
const FAR: f64 = 0.15;
/// How many pieces of the smaller group are measured from.
const PROBES: usize = 8;
const CLASH: f64 = -1e3;
const MAX_SWEEPS: usize = 6;

/// For each part, an index into its candidates.
pub type Choice = Vec<usize>;

/// The best choice with each candidate, and its score, the best first. A candidate with no pieces stands for none.
pub fn choices(rules: &Rules, survey: &Survey, candidates: &[Vec<Candidate>]) -> Vec<(f64, Choice)> {
    let parts = 0..candidates.len();
    let table = |p: usize, q: usize| -> Vec<Vec<f64>> {
        let row = |own: &Candidate| {
            candidates[q].iter().map(|it| together(rules, survey, [p, q], [&own.pieces, &it.pieces])).collect()
        };
        candidates[p].iter().map(row).collect()
    };
    let tables: Vec<Vec<_>> = parts.clone().map(|p| (0..p).map(|q| table(p, q)).collect()).collect();
    let gain = |choice: &Choice, p: usize, pick: usize| {
        let pair = |q: usize| if q < p { tables[p][q][pick][choice[q]] } else { tables[q][p][choice[q]][pick] };
        (candidates[p][pick].score, parts.clone().filter(|&q| q != p).map(pair).sum::<f64>())
    };
    let climb = |start: &Choice, held: usize, pick: usize| {
        let mut choice = start.clone();
        choice[held] = pick;
        for p in std::iter::repeat_n(parts.clone(), MAX_SWEEPS).flatten().filter(|&p| p != held) {
            let total = |pick: usize| Some(gain(&choice, p, pick)).map_or(0.0, |(own, pairs)| own + pairs);
            choice[p] = (0..candidates[p].len()).max_by(|&a, &b| total(a).total_cmp(&total(b))).unwrap_or(0);
        }
        let score =
            parts.clone().map(|p| gain(&choice, p, choice[p])).map(|(own, pairs)| own + pairs / 2.0).sum::<f64>();
        (score, choice)
    };
    let round = |start: &Choice| {
        let held = parts.clone().flat_map(|p| (0..candidates[p].len()).map(move |pick| (p, pick)));
        let mut found: Vec<_> = held.map(|(p, pick)| climb(start, p, pick)).collect();
        found.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
        found.dedup_by(|a, b| a.1 == b.1);
        found
    };
    // Each round starts from the best of the last, so that the rivals differ from the winner only as they must.
    (0..2).fold(round(&vec![0; candidates.len()]), |found, _| round(&found[0].1))
}

/// What it adds to the score that two parts are these groups.
fn together(rules: &Rules, survey: &Survey, [p, q]: [usize; 2], [a, b]: [&[usize]; 2]) -> f64 {
    if a.is_empty() || b.is_empty() {
        return 0.0;
    }
    let (shared, weights) = (survey.overlap(a, b), [a, b].map(|pieces| survey.weight_of(pieces)));
    let is_near = |p: usize, q: usize| rules.parts[p].near.as_ref() == Some(&rules.parts[q].name);
    let distance = || APART * (gap(survey, a, b) / (FAR * survey.bounds.extents().norm())).min(1.0);
    for (child, parent, [own, theirs]) in [(p, q, weights), (q, p, [weights[1], weights[0]])] {
        if rules.parent(child) == Some(parent) {
            return if shared > 0.97 * theirs { CLASH } else { WITHIN_PARENT * shared / own + distance() };
        }
    }
    if shared > 0.5 * weights[0].max(weights[1]) {
        return CLASH;
    }
    let is_body = |part: usize| rules.parts[rules.parent(part).unwrap_or(part)].is_body();
    let nesting = if is_body(p) && is_body(q) { NESTED_BODY } else { NESTED };
    nesting * shared / weights[0].min(weights[1]) + if is_near(p, q) || is_near(q, p) { distance() } else { 0.0 }
}

fn gap(survey: &Survey, a: &[usize], b: &[usize]) -> f64 {
    let ((few, many), boxes) = (if a.len() <= b.len() { (a, b) } else { (b, a) }, &survey.model.boxes);
    let probes = few.iter().step_by(few.len().div_ceil(PROBES));
    probes.flat_map(|&own| many.iter().map(move |&other| boxes[own].gap(&boxes[other]))).fold(f64::INFINITY, f64::min)
}
