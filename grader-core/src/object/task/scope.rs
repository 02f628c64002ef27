//! Makes a check under one reading of an object: turns its subjects into parts with items, or says why it cannot.

use std::sync::OnceLock;

use plumbline_report::Verdict;

use super::bound::{Bound, Reading};
use super::contact::{near_pieces, touch};
use super::items::Part;
use super::kinds::Kind;
use super::pictures::NO_SIGHT;
use super::question::Question;
use super::rules::{CheckRule, Rules};
use super::shape::Shape;
use super::subject::Subject;
use crate::check::Outcome;
use crate::inquiry::Inquiry;
use crate::object::model::Model;
use crate::object::wording::finding;

/// Checks on two parts compare each piece of one with each of the other, and measure those that meet.
const MAX_PIECES: usize = 20_000;
const MAX_MEETINGS: usize = 5_000;
/// Something on the ground that is lower than this share of the diagonal is the floor, or lies on it.
const FLOOR_HEIGHT: f64 = 0.05;

pub struct Scope<'a> {
    model: &'a Model<'a>,
    rules: &'a Rules,
    inquiry: &'a Inquiry<'a>,
    reading: &'a Reading,
    strays: OnceLock<Vec<Shape<'a>>>,
}

impl<'a> Scope<'a> {
    pub fn new(model: &'a Model<'a>, rules: &'a Rules, inquiry: &'a Inquiry<'a>, reading: &'a Reading) -> Self {
        Self { model, rules, inquiry, reading, strays: OnceLock::new() }
    }

    /// The pieces of each item of a part, as a bindings file would list them.
    pub fn items_of(&self, part: usize) -> Option<Vec<Vec<usize>>> {
        match self.reading[part].clone()? {
            bound if bound.listed => Some(bound.named),
            bound => Some(self.unnamed(bound).clusters()).filter(|clusters| !clusters.is_empty()),
        }
    }

    fn unnamed(&self, bound: Bound) -> Part<'a> {
        Part::new(self.model, String::new(), None, bound)
    }

    fn bound(&self, name: &str) -> Option<&'a Bound> {
        self.reading[self.rules.part(name)?].as_ref()
    }

    /// The pieces that are in none of some parts.
    fn all_but<'b>(&self, parts: impl Iterator<Item = &'b Bound>) -> Bound {
        let mut taken = self.model.faint.clone();
        parts.flat_map(Bound::pieces).for_each(|piece| taken[piece] = true);
        Bound::loose((0..taken.len()).filter(|&piece| !taken[piece]).collect())
    }

    fn strays(&self) -> &[Shape<'a>] {
        self.strays.get_or_init(|| {
            // A bindings file has said all that there is to say.
            if self.reading.iter().flatten().any(|bound| bound.listed && !bound.named.is_empty()) {
                return Vec::new();
            }
            let clusters = self.unnamed(self.all_but(self.reading.iter().flatten())).clusters();
            clusters.into_iter().map(|pieces| Shape::new(self.model, pieces)).collect()
        })
    }

    /// The part for one of a check's subjects, unless nothing is known of it.
    fn part(&self, subject: &Subject, subjects: &[Subject]) -> Option<Part<'a>> {
        let bound_to = |subject: &Subject| subject.names.iter().filter_map(|name| self.bound(name)).collect::<Vec<_>>();
        let mut bound = if subject.needs_binding() {
            self.bound(subject.head())?.clone()
        } else {
            self.all_but(subjects.iter().flat_map(bound_to))
        };
        if subject.names.len() > 1 {
            bound = Bound::loose(bound_to(subject).into_iter().flat_map(Bound::pieces).collect());
        }
        let rule = self.rules.part(subject.head()).map(|part| &self.rules.parts[part]);
        if let Some(pick) = subject.pick {
            let item = pick.among(Part::new(self.model, String::new(), rule, bound).units());
            bound = Bound::loose(item.map(|item| item.pieces).unwrap_or_default());
        }
        Some(Part::new(self.model, subject.phrase(), rule, bound))
    }

    /// The outcome of a check that lacks a subject.
    fn lacking(&self, subject: &Subject, part: Option<&Part>) -> Outcome {
        let name = subject.head();
        if part.is_some_and(|part| !part.whole.pieces.is_empty()) {
            return Outcome::doubt(finding(format!("nothing of `{name}` can be seen")));
        }
        if self.bound(name).is_some_and(|bound| bound.listed) {
            return Outcome::fault(finding(format!("the object has no `{name}`")));
        }
        let by_hand = format!("name its mesh or group \"{name}\", or write a bindings file with `plumbline bind`");
        let is_described = self.rules.part(name).is_some_and(|part| self.rules.parts[part].is_described());
        let help =
            if is_described && !self.inquiry.has_sight() { format!("{NO_SIGHT}; or {by_hand}") } else { by_hand };
        Outcome::doubt(finding(format!("no mesh is known to be `{name}`")).with_help(help))
    }

    pub fn judge(&self, check: &CheckRule, kind: &dyn Kind) -> Outcome {
        if self.model.pieces.len() > MAX_PIECES {
            return Outcome::unmeasured("it has too many separate pieces to examine");
        }
        let subjects = check.subjects();
        let found: Vec<_> = subjects.iter().map(|subject| self.part(subject, &subjects)).collect();
        let is_there =
            |index: usize| found.get(index).and_then(Option::as_ref).is_some_and(|it| !it.items().is_empty());
        if check.optional && is_there(0) && matches!(found.get(1), Some(Some(part)) if part.whole.pieces.is_empty()) {
            return Outcome::right(format!("there is no {}, and none is needed", subjects[1].phrase()));
        }
        let stands_in = kind.has_fallback() && is_there(1);
        if let Some(index) = (0..kind.needed()).find(|&index| !is_there(index) && !stands_in) {
            return self.lacking(&subjects[index], found[index].as_ref());
        }
        let parts: Vec<&Part> = found.iter().flatten().filter(|part| !part.items().is_empty()).collect();
        if let [a, b, ..] = parts[..]
            && !kind.has_fallback()
        {
            let both = format!("{} and {}", a.phrase, b.phrase);
            if a.whole.pieces.iter().any(|&piece| b.whole.has(piece)) {
                return Outcome::doubt(finding(format!("one piece is bound to both {both}")));
            }
            if near_pieces(&a.whole, &b.whole, self.model.contact()).nth(MAX_MEETINGS).is_some() {
                return Outcome::doubt(finding(format!("{both} meet in too many places to examine")));
            }
        }
        let outcome = self.measure(check, kind, parts.clone());
        let excuse = match &subjects[..] {
            _ if outcome.verdict() != Verdict::Fail => None,
            _ if kind.needs_contact() => self.excuse(check, kind, &parts),
            [only] => self.blended_into(only).map(|name| {
                Outcome::doubt(finding(format!("{}, but its mesh may hold `{name}` too", outcome.summary)))
            }),
            _ => None,
        };
        excuse.unwrap_or(outcome)
    }

    /// A part of a subject that the check leaves out, and that was not found because it may be in the subject's mesh.
    fn blended_into(&self, subject: &Subject) -> Option<&str> {
        let mut children =
            self.rules.parts.iter().filter(|part| part.blends && part.of.as_deref() == Some(subject.head()));
        let is_lost = |name: &str| !subject.names.contains(&name) && self.bound(name) == Some(&Bound::default());
        children.find(|part| is_lost(&part.name)).map(|part| &*part.name)
    }

    fn measure(&self, check: &CheckRule, kind: &dyn Kind, parts: Vec<&Part<'a>>) -> Outcome {
        let strays = if kind.needs_contact() { self.strays() } else { &[] };
        kind.judge(&Question { model: self.model, inquiry: self.inquiry, parts, quantifier: check.quantifier, strays })
    }

    /// A doubt, if a contact that is missed would be made by unbound pieces that touch one of the two parts.
    fn excuse(&self, check: &CheckRule, kind: &dyn Kind, parts: &[&Part<'a>]) -> Option<Outcome> {
        let model = self.model;
        let is_floor = |it: &Shape| model.on_ground(&it.bounds) && it.bounds.extents().y < FLOOR_HEIGHT * model.size;
        parts.iter().enumerate().take(2).find_map(|(index, part)| {
            let touching = self.strays().iter().filter(|stray| !is_floor(stray) && touch(stray, &part.whole));
            let mut added: Vec<usize> = touching.flat_map(|stray| stray.pieces.clone()).collect();
            added.retain(|&piece| !parts.iter().any(|part| part.whole.has(piece)));
            let first = *added.first()?;
            let grown = self.unnamed(Bound::loose([&part.whole.pieces[..], &added].concat()));
            let mut others = parts.to_vec();
            others[index] = &grown;
            (self.measure(check, kind, others).verdict() == Verdict::Pass).then(|| {
                let message = format!("it holds only if {} is part of {}", model.describe(first), part.phrase);
                Outcome::doubt(
                    finding(message).about(vec![model.part_ref(first)], model.place(model.boxes[first].centre())),
                )
            })
        })
    }
}
