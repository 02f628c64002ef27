//! One subject of a check, and the ways in which its pieces make separate items.

use std::sync::OnceLock;

use super::bound::Bound;
use super::part::PartRule;
use super::shape::Shape;
use crate::geometry::UnionFind;
use crate::geometry::support::linked_groups;
use crate::object::model::Model;

/// An item with less than this share of the largest one's area is a trimming that shares the part's name.
pub const MINOR: f64 = 0.08;
/// Meshes that touch are items of their own only if no extent of one is more than this many times the next one's.
const ALIKE: f64 = 2.0;

/// One subject of a check.
pub struct Part<'a> {
    /// Its name, ready for a sentence.
    pub phrase: String,
    /// What the task says of it.
    pub rule: Option<&'a PartRule>,
    /// All of it.
    pub whole: Shape<'a>,
    bound: Bound,
    items: OnceLock<Vec<Shape<'a>>>,
}

impl<'a> Part<'a> {
    pub fn new(model: &'a Model<'a>, phrase: String, rule: Option<&'a PartRule>, bound: Bound) -> Self {
        Self { phrase, rule, whole: Shape::new(model, bound.pieces().collect()), bound, items: OnceLock::new() }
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
        if !listed && !named.is_empty() {
            // Each loose piece goes with a named item that it touches, and named items stay apart.
            let sets: Vec<_> = named.iter().cloned().chain(loose.iter().map(|&piece| vec![piece])).collect();
            let mut owners = UnionFind::new(sets.len());
            let units = self.joined(&sets, |a, b| {
                let free = owners.find(a).max(owners.find(b)) >= named.len();
                if free {
                    owners.union(a, b);
                }
                free
            });
            groupings.insert(0, self.notable(units));
            // A large loose piece, such as a bed of mortar, would make trimmings of the named ones.
            groupings.extend((finer != named || !loose.is_empty()).then(|| self.notable(finer.clone())));
        }
        // Where several are expected, one name such as `pile` may cover them all.
        if !listed && named.len().max(finer.len()) <= usize::from(self.rule.is_some_and(|it| !it.is_single())) {
            let all = &self.whole.pieces;
            let placement = |piece: &usize| (model.pieces[*piece].node, model.pieces[*piece].instance);
            let placements = all.chunk_by(|a, b| placement(a) == placement(b)).map(<[_]>::to_vec).collect();
            let pieces = all.iter().map(|&piece| vec![piece]).collect();
            groupings
                .extend([placements, pieces].map(|sets| self.notable(sets)).into_iter().filter(|it| are_alike(it)));
        }
        groupings
    }

    /// Its items, told apart even where they touch if the task expects several.
    pub fn units(&self) -> Vec<Shape<'a>> {
        let miscount = |items: &[Shape]| self.rule.map_or(0.0, |rule| rule.miscount(items.len()));
        self.groupings().into_iter().min_by(|a, b| miscount(a).total_cmp(&miscount(b))).unwrap_or_default()
    }
}

fn are_alike(items: &[Shape]) -> bool {
    (0..2).all(|axis| {
        let mut extents: Vec<f64> = items.iter().map(|item| item.extents()[axis]).collect();
        extents.sort_by(f64::total_cmp);
        extents.windows(2).all(|pair| pair[1] <= ALIKE * pair[0])
    })
}
