//! Has a judge say which groups of pieces make up each part. The judge gets numbers and pictures, and no label.

use plumbline_report::number::{counted, point};

use super::file::selections;
use super::survey::Survey;
use crate::geometry::Aabb;
use crate::inquiry::{Inquiry, Judge, Lineup};
use crate::object::task::judging;
use crate::object::task::part::PartRule;
use crate::object::task::rules::Rules;

/// Four sheets of sixteen.
const MAX_GROUPS: usize = 64;

/// The pieces of those of some parts that a judge is sure of, if there is a judge.
pub fn ask(rules: &Rules, survey: &Survey, parts: &[usize], inquiry: &Inquiry) -> Option<Vec<(usize, Vec<usize>)>> {
    let model = survey.model;
    let consult = |judge: &dyn Judge| {
        let groups = groups(survey);
        let lineup = Lineup {
            subject: &rules.subject,
            parts: parts.iter().map(|&part| (&*rules.parts[part].name, describe(&rules.parts[part]))).collect(),
            groups: groups.iter().map(|group| measure(survey, group)).collect(),
            pictures: judging::sheets(model, rules, &groups),
        };
        let selectors = |numbers: Vec<usize>| {
            let pieces = numbers.into_iter().filter_map(|number| groups.get(number.checked_sub(1)?)).flatten();
            pieces.map(|&piece| model.appearance.surfaces[piece].selector.clone()).collect()
        };
        Ok(judge.find_parts(&lineup)?.into_iter().map(|(part, numbers)| (part, selectors(numbers))).collect())
    };
    let found = inquiry.parts(&parts.iter().map(|&part| &*rules.parts[part].name).collect::<Vec<_>>(), consult)?;
    let selected = selections(model);
    let pieces = |selectors: Vec<String>| {
        let mut pieces: Vec<usize> = selectors.iter().filter_map(|it| selected.get(&**it)).flatten().copied().collect();
        pieces.sort();
        pieces.dedup();
        pieces
    };
    Some(parts.iter().zip(found).filter_map(|(&part, selectors)| Some((part, pieces(selectors?)))).collect())
}

/// The finest division of the object that fits on the sheets, in the order of creation.
fn groups(survey: &Survey) -> Vec<Vec<usize>> {
    let kinds = survey.sets(&survey.kinds, &survey.pieces);
    let copies = kinds.iter().flat_map(|kind| survey.sets(&survey.copies, kind)).collect();
    let fits = |groups: &Vec<Vec<usize>>| groups.len() <= MAX_GROUPS / 2;
    let mut groups = Some(copies).filter(fits).unwrap_or(kinds);
    groups.sort();
    while groups.len() > MAX_GROUPS {
        let cost = |at: usize| {
            let is_one_shade = survey.shades[groups[at - 1][0]] == survey.shades[groups[at][0]];
            (!is_one_shade, groups[at - 1].len() + groups[at].len())
        };
        let at = (1..groups.len()).min_by_key(|&at| cost(at)).expect("there are many");
        let taken = groups.remove(at);
        groups[at - 1].extend(taken);
        groups[at - 1].sort();
    }
    groups
}

fn describe(part: &PartRule) -> String {
    let words = (!part.words.is_empty()).then(|| format!("it takes in: {}", part.words.join(", ")));
    let parent = part.of.as_ref().map(|parent| format!("it is a part of {parent}"));
    [part.looks.clone(), parent, words].into_iter().flatten().collect::<Vec<_>>().join("; ")
}

fn measure(survey: &Survey, group: &[usize]) -> String {
    let bounds = group.iter().fold(Aabb::EMPTY, |bounds, &piece| bounds.union(&survey.model.boxes[piece]));
    let [centre, size] =
        [bounds.centre(), bounds.extents()].map(|it| point((it * 100.0 / survey.model.size).into(), 0));
    let colour = survey.traits[group[0]].looks.first().copied().unwrap_or_default();
    format!("{}, {colour}, centre {centre}, size {size}", counted(group.len(), "piece"))
}
