//! Turns the subjects of a check into parts with items, or says why the check cannot be made.

use std::sync::OnceLock;

use plumbline_report::Verdict;

use super::binding::Bound;
use super::contact::{near_pieces, touch};
use super::rules::{ALL, CheckRule, REST, Rules};
use super::shape::Shape;
use crate::check::Outcome;
use crate::geometry::support::linked_groups;
use crate::object::model::Model;
use crate::object::wording::finding;

/// An item with less than this share of the largest one's area is a trimming that shares the part's name.
const MINOR: f64 = 0.08;

/// Checks on two parts compare each piece of one with each of the other, and measure those that meet.
const MAX_PIECES: usize = 20_000;
const MAX_MEETINGS: usize = 5_000;

/// One subject of a check.
pub struct Part<'a> {
    pub name: String,
    /// All of it.
    pub whole: Shape<'a>,
    bound: Bound,
    items: OnceLock<Vec<Shape<'a>>>,
}

impl<'a> Part<'a> {
    fn new(model: &'a Model<'a>, name: &str, bound: Bound) -> Self {
        Self {
            name: name.to_owned(),
            whole: Shape::new(model, bound.pieces().collect()),
            bound,
            items: OnceLock::new(),
        }
    }

    /// Groups some sets of pieces, joining those that touch and that `may_join` allows.
    fn joined(&self, sets: &[Vec<usize>], mut may_join: impl FnMut(usize, usize) -> bool) -> Vec<Vec<usize>> {
        let model = self.whole.model;
        let members: Vec<(usize, usize)> =
            sets.iter().enumerate().flat_map(|(set, pieces)| pieces.iter().map(move |&piece| (set, piece))).collect();
        let boxes: Vec<_> = members.iter().map(|(_, piece)| model.boxes[*piece]).collect();
        let mut groups = linked_groups(&boxes, model.contact(), |a, b| {
            let ((a_set, a), (b_set, b)) = (members[a], members[b]);
            a_set == b_set || model.linked(model.body(a), model.body(b)) && may_join(a_set, b_set)
        });
        (1..members.len()).filter(|&at| members[at - 1].0 == members[at].0).for_each(|at| groups.union(at - 1, at));
        groups.into_sets().into_iter().map(|list| list.into_iter().map(|member| members[member].1).collect()).collect()
    }

    /// Its clusters of pieces that touch, whatever they are called.
    pub fn clusters(&self) -> Vec<Vec<usize>> {
        self.joined(&self.whole.pieces.iter().map(|&piece| vec![piece]).collect::<Vec<_>>(), |_, _| true)
    }

    /// The visible ones of some sets that are not trimmings.
    pub fn notable(&self, sets: Vec<Vec<usize>>) -> Vec<Shape<'a>> {
        let mut shapes: Vec<_> = sets.into_iter().map(|pieces| Shape::new(self.whole.model, pieces)).collect();
        shapes.retain(Shape::is_visible);
        let largest = shapes.iter().map(|shape| shape.area).fold(0.0, f64::max);
        shapes.retain(|shape| self.bound.listed || shape.area >= MINOR * largest);
        shapes
    }

    /// As a bindings file lists them, or else by contact.
    pub fn items(&self) -> &[Shape<'a>] {
        self.items
            .get_or_init(|| self.notable(if self.bound.listed { self.bound.named.clone() } else { self.clusters() }))
    }

    /// The ways to tell its items apart when they may touch one another, the likeliest first.
    pub fn groupings(&self) -> Vec<Vec<Shape<'a>>> {
        let (model, Bound { named, loose, finer, listed }) = (self.whole.model, &self.bound);
        let mut groupings = vec![self.items().to_vec()];
        if named.is_empty() {
            let placement = |piece: &usize| (model.pieces[*piece].node, model.pieces[*piece].instance);
            groupings
                .push(self.notable(loose.chunk_by(|a, b| placement(a) == placement(b)).map(<[_]>::to_vec).collect()));
        } else if !listed {
            // Each loose piece goes with a named item that it touches, and named items stay apart.
            let sets: Vec<_> = named.iter().cloned().chain(loose.iter().map(|&piece| vec![piece])).collect();
            let mut owners = crate::geometry::UnionFind::new(sets.len());
            let units = self.joined(&sets, |a, b| {
                let free = owners.find(a).max(owners.find(b)) >= named.len();
                if free {
                    owners.union(a, b);
                }
                free
            });
            groupings.insert(0, self.notable(units));
            groupings.extend((finer != named).then(|| self.notable(finer.clone())));
        }
        groupings
    }
}

/// The parts that a check asks about, in the order of its subjects.
pub struct Question<'a, 'b> {
    pub model: &'a Model<'a>,
    pub parts: Vec<&'b Part<'a>>,
    any: bool,
    /// The pieces that the source gives to no part.
    strays: &'b Part<'a>,
}

impl<'a> Question<'a, '_> {
    /// An item with the small unnamed things that are fixed to it, such as a lantern's ring or an awning's brackets.
    pub fn with_fittings(&self, item: &Shape) -> Shape<'a> {
        let clusters = self.strays.clusters().into_iter().map(|pieces| Shape::new(self.model, pieces));
        let is_fitting = |it: &Shape| it.area < item.area && !self.model.on_ground(&it.bounds) && touch(it, item);
        let fittings = clusters.filter(is_fitting).flat_map(|it| it.pieces);
        let free = fittings.filter(|&piece| !self.parts.iter().any(|part| part.whole.has(piece)));
        Shape::new(self.model, item.pieces.iter().copied().chain(free).collect())
    }

    /// Judges each item of the first part. The worst decides, or under `any` the best.
    pub fn each(&self, judge: impl Fn(&Shape) -> Outcome) -> Outcome {
        let mut outcomes: Vec<_> = self.parts[0].items().iter().map(|item| self.placed(item, judge(item))).collect();
        outcomes.sort_by_key(|outcome| outcome.verdict());
        if !self.any {
            outcomes.reverse();
        }
        let mut decisive = outcomes.remove(0);
        if !self.any && decisive.verdict() != Verdict::Pass {
            decisive.findings.extend(outcomes.into_iter().flat_map(|outcome| outcome.findings));
        }
        decisive
    }

    /// Points a outcome's findings at a shape.
    pub fn placed(&self, shape: &Shape, mut outcome: Outcome) -> Outcome {
        for found in &mut outcome.findings {
            found.parts = shape.pieces.iter().map(|&piece| self.model.part_ref(piece)).collect();
            found.at.get_or_insert(self.model.place(shape.centre));
        }
        outcome
    }

    /// The subjects' names, ready for a sentence.
    pub fn names<const N: usize>(&self) -> [String; N] {
        std::array::from_fn(|index| match self.parts[index].name.as_str() {
            ALL => "the object".to_owned(),
            REST => "the rest".to_owned(),
            name => format!("`{}`", name.split('+').next().unwrap_or(name)),
        })
    }
}

pub struct Scope<'a> {
    model: &'a Model<'a>,
    rules: &'a Rules,
    parts: Vec<Option<Part<'a>>>,
    strays: Part<'a>,
}

impl<'a> Scope<'a> {
    pub fn new(model: &'a Model<'a>, rules: &'a Rules, bound: &[Option<Bound>]) -> Self {
        let part = |(rule, bound): (&super::rules::PartRule, &Option<Bound>)| {
            Some(Part::new(model, &rule.name, bound.clone()?))
        };
        let mut taken = model.faint.clone();
        bound.iter().flatten().flat_map(Bound::pieces).for_each(|piece| taken[piece] = true);
        // A bindings file has said all that there is to say.
        let by_source = !bound.iter().flatten().any(|bound| bound.listed);
        let loose = (0..taken.len()).filter(|&piece| by_source && !taken[piece]).collect();
        let strays = Part::new(model, REST, Bound { loose, ..Bound::default() });
        Self { model, rules, parts: rules.parts.iter().zip(bound).map(part).collect(), strays }
    }

    /// The pieces of each item of a part, as a bindings file would list them.
    pub fn items_of(&self, part: usize) -> Option<Vec<Vec<usize>>> {
        let part = self.parts[part].as_ref()?;
        Some(if part.bound.listed { part.bound.named.clone() } else { part.clusters() })
    }

    fn named(&self, name: &str) -> Option<&Part<'a>> {
        self.parts[self.rules.part(name)?].as_ref()
    }

    /// The part for a subject that is not simply one of the task's.
    fn compound(&self, subject: &str, subjects: &[&str]) -> Option<Part<'a>> {
        let of = |subject: &str| -> Vec<&Part> { subject.split('+').filter_map(|name| self.named(name)).collect() };
        let loose = if [ALL, REST].contains(&subject) {
            let others: Vec<_> = subjects.iter().flat_map(|other| of(other)).collect();
            let free = |&piece: &usize| !self.model.faint[piece] && !others.iter().any(|other| other.whole.has(piece));
            (0..self.model.pieces.len()).filter(free).collect()
        } else {
            // The first names the thing, and the others what may be modelled apart from it.
            self.named(subject.split_once('+')?.0)?;
            of(subject).iter().flat_map(|part| part.whole.pieces.clone()).collect()
        };
        Some(Part::new(self.model, subject, Bound { loose, ..Bound::default() }))
    }

    pub fn judge(&self, check: &CheckRule) -> Outcome {
        if self.model.pieces.len() > MAX_PIECES {
            return Outcome::unmeasured("it has too many separate pieces to examine");
        }
        let subjects = check.kind.subjects();
        let compounds: Vec<_> = subjects.iter().map(|subject| self.compound(subject, &subjects)).collect();
        let mut parts: Vec<&Part> = Vec::new();
        for (index, (subject, compound)) in subjects.iter().zip(&compounds).enumerate() {
            let name = subject.split('+').next().unwrap_or(subject);
            let part = compound.as_ref().or_else(|| self.named(subject));
            match part {
                Some(part) if !part.items().is_empty() => parts.push(part),
                _ if index >= check.kind.needed() => {}
                None if check.kind.has_fallback() && subjects.get(1).is_some_and(|it| self.named(it).is_some()) => {}
                None => {
                    let help =
                        format!("name its mesh or group \"{name}\", or write a bindings file with `plumbline bind`");
                    return Outcome::doubt(finding(format!("no mesh is known to be `{name}`")).with_help(help));
                }
                Some(part) if part.bound.listed && part.whole.pieces.is_empty() => {
                    return Outcome::fault(finding(format!("the object has no `{name}`")));
                }
                Some(_) => return Outcome::doubt(finding(format!("nothing of `{name}` can be seen"))),
            }
        }
        let overlap = |a: &Part, b: &Part| a.whole.pieces.iter().any(|&piece| b.whole.has(piece));
        match parts[..] {
            [] => Outcome::doubt(finding(format!("nothing of `{}` can be seen", subjects[0]))),
            [a, b, ..] if !check.kind.has_fallback() && overlap(a, b) => {
                Outcome::doubt(finding(format!("one piece is bound to both `{}` and `{}`", a.name, b.name)))
            }
            [a, b, ..]
                if near_pieces(&a.whole, &b.whole, self.model.contact()).nth(MAX_MEETINGS).is_some()
                    && !check.kind.has_fallback() =>
            {
                Outcome::doubt(finding(format!("`{}` and `{}` meet in too many places to examine", a.name, b.name)))
            }
            _ => check.kind.judge(&Question { model: self.model, parts, any: check.any, strays: &self.strays }),
        }
    }
}
