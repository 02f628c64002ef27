//! What a kind of check is given to judge.

use plumbline_report::Verdict;

use super::contact::touch;
use super::items::Part;
use super::shape::Shape;
use crate::check::Outcome;
use crate::inquiry::Inquiry;
use crate::object::model::Model;
use crate::object::wording::finding;

/// Of how many items of its first subject a check has to hold.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Quantifier {
    Every,
    Any,
    /// Of all of them taken as one.
    Whole,
    Between([u32; 2]),
}

/// The parts that a check asks about, in the order of its subjects.
pub struct Question<'a, 'b> {
    pub model: &'a Model<'a>,
    pub inquiry: &'a Inquiry<'a>,
    pub parts: Vec<&'b Part<'a>>,
    pub quantifier: Quantifier,
    /// The clusters of pieces that are given to no part.
    pub strays: &'b [Shape<'a>],
}

impl<'a> Question<'a, '_> {
    /// An item with the small unnamed things that are fixed to it, such as a lantern's ring or an awning's brackets.
    pub fn with_fittings(&self, item: &Shape) -> Shape<'a> {
        let is_fitting = |it: &&Shape| it.area < item.area && !self.model.on_ground(&it.bounds) && touch(it, item);
        let fittings = self.strays.iter().filter(is_fitting).flat_map(|it| it.pieces.iter().copied());
        let free = fittings.filter(|&piece| !self.parts.iter().any(|part| part.whole.has(piece)));
        Shape::new(self.model, item.pieces.iter().copied().chain(free).collect())
    }

    /// Judges the items of the first part. The worst decides, or under `any` the best.
    pub fn each(&self, judge: impl Fn(&Shape) -> Outcome) -> Outcome {
        let first = self.parts[0];
        let all = |items: &[Shape]| {
            let mut outcomes: Vec<_> = items.iter().map(|item| self.placed(item, judge(item))).collect();
            outcomes.sort_by_key(Outcome::verdict);
            outcomes
        };
        match self.quantifier {
            Quantifier::Whole => self.placed(&first.whole, judge(&first.whole)),
            // Where the task describes one thing, a fragment that stands off from it is no second one.
            Quantifier::Every if first.rule.is_some_and(|rule| rule.is_described() && rule.count.is_none()) => self
                .placed(
                    &first.whole,
                    judge(&Shape::new(self.model, first.items().iter().flat_map(|it| it.pieces.clone()).collect())),
                ),
            Quantifier::Any => all(first.items()).remove(0),
            Quantifier::Every => {
                let mut outcomes = all(first.items()).into_iter().rev();
                let mut worst = outcomes.next().expect("a subject has an item");
                worst.findings.extend(outcomes.flat_map(|outcome| outcome.findings));
                worst
            }
            Quantifier::Between(range) => self.placed(&first.whole, tally(&all(&first.units()), range)),
        }
    }

    /// Points an outcome's findings at a shape.
    pub fn placed(&self, shape: &Shape, mut outcome: Outcome) -> Outcome {
        for found in &mut outcome.findings {
            found.parts = shape.pieces.iter().map(|&piece| self.model.part_ref(piece)).collect();
            found.at.get_or_insert(self.model.place(shape.centre));
        }
        outcome
    }

    /// The subjects' names, ready for a sentence.
    pub fn names<const N: usize>(&self) -> [String; N] {
        std::array::from_fn(|index| self.parts[index].phrase.clone())
    }
}

/// Passes if the number of passes among some outcomes, the best first, is in a range.
fn tally(outcomes: &[Outcome], [least, most]: [u32; 2]) -> Outcome {
    let count = |verdict| outcomes.iter().filter(|outcome| outcome.verdict() == verdict).count() as u32;
    let (held, open) = (count(Verdict::Pass), count(Verdict::Unverified));
    let example = outcomes.first().map_or("", |outcome| &outcome.summary);
    let statement = format!("it holds for {held} of {} items: {example}", outcomes.len());
    if held >= least && held + open <= most {
        return Outcome::right(statement);
    }
    let (word, limit) = if held < least { ("least", least) } else { ("most", most) };
    let found =
        finding(format!("{statement} (at {word} {limit} wanted)")).measuring(held.into(), limit.into(), "items");
    if held + open < least || held > most { Outcome::fault(found) } else { Outcome::doubt(found) }
}
