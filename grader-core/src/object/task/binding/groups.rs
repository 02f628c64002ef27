//! The groups of pieces that could be parts. Geometry alone proposes them, with no thought of the task.

use std::collections::{BTreeMap, BTreeSet};

use super::file::selections;
use super::survey::{Partition, Survey};

/// Every run between two of this many of the weakest places in the order of creation is a group.
const CUTS: usize = 16;
/// So is every run of up to this many statements, where a loop is one statement.
const SHORT_RUN: usize = 4;
/// A set of copies or a paint that has no more than this many clusters also gives each of them.
const FEW: usize = 8;
/// Past this many statements, sets or nodes, their groups are not listed.
const MANY: usize = 150;

/// Each group is sorted, and none is empty.
pub fn propose(survey: &Survey) -> Vec<Vec<usize>> {
    let mut groups = BTreeSet::new();
    for partition in [&survey.copies, &survey.kinds, &survey.forms, &survey.paints, &survey.shades] {
        let mut sets = survey.sets(partition, &survey.pieces);
        sets.sort_by(|a, b| survey.weight_of(b).total_cmp(&survey.weight_of(a)));
        for set in sets.into_iter().take(MANY) {
            groups.extend(Some(survey.clusters(&set)).filter(|clusters| clusters.len() <= FEW).into_iter().flatten());
            groups.extend(set.iter().filter(|_| set.len() <= FEW).map(|&piece| vec![piece]));
            groups.insert(set);
        }
    }
    groups.extend(runs(survey));
    groups.extend(motifs(survey));
    let mut bodies = [subtrees(survey), merges(survey)].concat();
    bodies.extend(Some(survey.clusters(&all_but(survey, &[]))).filter(|it| it.len() <= FEW).into_iter().flatten());
    groups.extend(bodies.iter().map(|body| all_but(survey, body)));
    groups.extend(bodies.into_iter().chain([all_but(survey, &[])]));
    groups.into_iter().filter(|group| !group.is_empty()).collect()
}

/// Each set of a few copies, with all that is joined to them in their own paint: three shafts give three arrows.
fn motifs(survey: &Survey) -> Vec<Vec<usize>> {
    let paints = survey.sets(&survey.paints, &survey.pieces);
    let patches: Vec<Vec<usize>> = paints.iter().flat_map(|paint| survey.clusters(paint)).collect();
    let patch_of: BTreeMap<usize, &Vec<usize>> =
        patches.iter().flat_map(|patch| patch.iter().map(move |&piece| (piece, patch))).collect();
    let grown = |set: &Vec<usize>| BTreeSet::from_iter(set.iter().flat_map(|piece| patch_of[piece]).copied());
    let sets = survey.sets(&survey.copies, &survey.pieces);
    sets.iter().filter(|set| (2..=FEW).contains(&set.len())).take(MANY).map(grown).map(Vec::from_iter).collect()
}

/// The object without its floor and some sorted pieces.
fn all_but(survey: &Survey, pieces: &[usize]) -> Vec<usize> {
    let is_left = |piece: &usize| pieces.binary_search(piece).is_err() && Some(*piece) != survey.floor;
    survey.pieces.iter().copied().filter(is_left).collect()
}

/// The heaviest nodes of the scene graph that have several pieces.
pub fn subtrees(survey: &Survey) -> Vec<Vec<usize>> {
    let solid = |pieces: Vec<usize>| pieces.into_iter().filter(|&piece| !survey.model.faint[piece]).collect::<Vec<_>>();
    let nodes: BTreeSet<_> = selections(survey.model).into_values().map(solid).filter(|it| it.len() > 1).collect();
    let mut nodes = Vec::from_iter(nodes);
    nodes.sort_by(|a, b| survey.weight_of(b).total_cmp(&survey.weight_of(a)));
    nodes.truncate(MANY);
    nodes
}

/// For each place in the order of creation, how many sets of a partition have a piece on either side of it.
fn spanning(survey: &Survey, partition: &Partition, reach: usize) -> Vec<usize> {
    let mut counts = vec![0; survey.pieces.len() + 1];
    let mut last_seen = vec![None; partition.len()];
    for (place, &piece) in survey.pieces.iter().enumerate() {
        if let Some(last) = last_seen[partition[piece]].replace(place).filter(|last| place - last <= reach) {
            counts[last + 1..=place].iter_mut().for_each(|count| *count += 1);
        }
    }
    counts
}

/// Runs of pieces that were made one after another.
fn runs(survey: &Survey) -> Vec<Vec<usize>> {
    /// A kind that comes back within this many pieces is being made in a loop.
    const LOOP: usize = 12;
    let pieces = &survey.pieces;
    let (loops, paints) = (spanning(survey, &survey.kinds, LOOP), spanning(survey, &survey.paints, pieces.len()));
    let strength = |place: usize| {
        if place == 0 || place == pieces.len() {
            return f64::MIN;
        }
        let crosses = |&&piece: &&usize| {
            survey.neighbours[piece].iter().any(|&it| it < pieces[place] && Some(it) != survey.floor)
        };
        let crossing = pieces[place..].iter().filter(crosses).count();
        let is_one_paint = survey.paints[pieces[place - 1]] == survey.paints[pieces[place]];
        3.0 * loops[place] as f64 + 0.5 * paints[place] as f64 + libm::log1p(crossing as f64) + f64::from(is_one_paint)
    };
    let mut weakest: Vec<(f64, usize)> = (0..=pieces.len()).map(|place| (strength(place), place)).collect();
    weakest.sort_by(|a, b| a.0.total_cmp(&b.0));
    let cuts: Vec<usize> = weakest.into_iter().take(CUTS).map(|(_, place)| place).collect();
    let mut spans: Vec<_> = cuts.iter().flat_map(|&start| cuts.iter().map(move |&end| start..end)).collect();

    let statements: Vec<usize> = (0..=pieces.len()).filter(|&place| loops[place] == 0).collect();
    for (index, &start) in statements.iter().enumerate().filter(|_| statements.len() <= MANY) {
        spans.extend(statements[index + 1..].iter().take(SHORT_RUN).map(|&end| start..end));
    }
    spans.into_iter().filter_map(|span| pieces.get(span).map(<[_]>::to_vec)).collect()
}

/// How strongly two pieces that touch belong together.
pub fn affinity(survey: &Survey, a: usize, b: usize) -> f64 {
    let nodes = [a, b].map(|piece| &survey.model.trails[survey.model.pieces[piece].node].path);
    let [own, theirs] = nodes.map(|path| path.rsplit_once('/').map(|(parent, _)| parent));
    let ties = [survey.shades[a] == survey.shades[b], a.abs_diff(b) <= 2, own == theirs];
    ties.into_iter().map(|is_tied| if is_tied { 3.0 } else { 1.0 }).product()
}

/// Every group on the way from kinds to the whole, where each step joins the two that are most attached to each other.
fn merges(survey: &Survey) -> Vec<Vec<usize>> {
    let standing = all_but(survey, &[]);
    let contacts = || {
        let pairs = standing.iter().flat_map(|&a| survey.neighbours[a].iter().map(move |&b| (a, b)));
        pairs.filter(|&(_, b)| Some(b) != survey.floor)
    };
    let leaders = &survey.kinds;
    let mut groups = survey.sets(leaders, &standing);
    if groups.len() > MANY {
        return Vec::new();
    }
    let group_of = |piece: usize| groups.partition_point(|group| leaders[group[0]] < leaders[piece]);
    let mut links = vec![vec![0.0; groups.len()]; groups.len()];
    for (a, b) in contacts().filter(|&(a, b)| leaders[a] != leaders[b]) {
        links[group_of(a)][group_of(b)] += affinity(survey, a, b);
    }
    let mut merged = Vec::new();
    loop {
        let totals: Vec<f64> = links.iter().map(|row| row.iter().sum()).collect();
        let pairs = (0..groups.len()).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|&(a, b)| links[a][b] > 0.0);
        let attachment = |&(a, b): &(usize, usize)| links[a][b] * links[a][b].sqrt().sqrt() / totals[a].min(totals[b]);
        let Some((a, b)) = pairs.max_by(|x, y| attachment(x).total_cmp(&attachment(y))) else { return merged };
        let mut joined: Vec<f64> = links[a].iter().zip(&links[b]).map(|(first, second)| first + second).collect();
        (joined[a], joined[b]) = (0.0, 0.0);
        links.iter_mut().zip(&joined).for_each(|(row, &sum)| (row[a], row[b]) = (0.0, sum));
        links[a].fill(0.0);
        links[b] = joined;
        let taken = std::mem::take(&mut groups[a]);
        groups[b].extend(taken);
        groups[b].sort();
        merged.push(groups[b].clone());
    }
}
