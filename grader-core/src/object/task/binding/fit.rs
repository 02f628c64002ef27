//! How well a group of pieces fits what a task says of a part, as a sum of weighted clues.
//!
//! No clue is whether a check would pass. The weights were fitted to assets whose names were then hidden: see
//! `spec/object.md`.

use super::names::Claim;
use super::survey::{Partition, Survey};
use crate::geometry::Aabb;
use crate::object::task::items::MINOR;
use crate::object::task::part::{Build, PartRule, Place};

/// A weight, and how much of its clue there is.
pub type Clue = (f64, f64);

pub fn weigh(clues: &[Clue]) -> f64 {
    clues.iter().map(|(weight, amount)| weight * amount).sum()
}

/// One way to see a group as items.
struct Split {
    count: usize,
    /// Of a middling item.
    extents: [f64; 3],
    /// That item's area, over that of its box.
    fill: f64,
}

/// A group, and what can be said of it whatever the part.
pub struct Group {
    pub pieces: Vec<usize>,
    pub weight: f64,
    bounds: Aabb,
    is_subtree: bool,
    /// How many runs it makes in the order of creation.
    runs: usize,
    clusters: usize,
    paints: usize,
    /// The share of it whose paint is also used outside it, and the same for its kinds and its copies.
    leaks: [f64; 3],
    /// How many kinds of piece outside it it touches, and how many of those in the same paint.
    touched: [usize; 2],
    /// The share of it that its commonest form takes.
    uniformity: f64,
    /// As its clusters, as its pieces, and as one thing.
    splits: [Split; 3],
}

impl Split {
    fn new(survey: &Survey, items: &[Vec<usize>]) -> Self {
        let mut moments: Vec<_> = items.iter().map(|item| survey.moments(item)).collect();
        moments.sort_by(|a, b| b.area.total_cmp(&a.area));
        let count = moments.partition_point(|it| it.area >= MINOR * moments[0].area);
        let middling = moments[(count.max(1) - 1) / 2];
        let extents @ [long, wide, thick] = middling.extents();
        Self { count, extents, fill: middling.area / (2.0 * (long * wide + long * thick + wide * thick)) }
    }

    /// How far an item is from a shape, as the logarithm of the proportion that is most amiss.
    fn misshapen(&self, shape: Build) -> f64 {
        let [long, wide, thick] = self.extents;
        let short_of = |value: f64, wanted: f64| libm::log(wanted / value).max(0.0);
        match shape {
            Build::Rod => short_of(long / wide, 4.0),
            Build::Sheet => short_of(wide / thick, 3.5).max(short_of(self.fill, 0.35)),
            Build::Ball => short_of(1.7, long / thick),
            Build::Bent => short_of(0.4, self.fill).max(short_of(7.0, long / wide)),
        }
    }

    fn clues(&self, part: &PartRule, diagonal: f64) -> [Clue; 4] {
        let missized = part.size.map_or(0.0, |size| libm::log(self.extents[0] / (size * diagonal)).abs());
        let misshapen = part.shape.iter().map(|&shape| self.misshapen(shape)).reduce(f64::min).unwrap_or(0.0);
        [
            (-3.8, missized.min(3.0)),
            (-2.0, (missized - 0.5).clamp(0.0, 3.0)),
            (-3.9, part.miscount(self.count).min(3.0)),
            (-4.8, misshapen.min(2.0)),
        ]
    }
}

impl Group {
    pub fn new(survey: &Survey, pieces: Vec<usize>, is_subtree: bool) -> Self {
        let is_outside = |piece: &usize| pieces.binary_search(piece).is_err();
        let leak = |partition: &Partition| {
            let mut is_used = vec![false; partition.len()];
            survey.pieces.iter().filter(|it| is_outside(it)).for_each(|&piece| is_used[partition[piece]] = true);
            survey.share(&pieces, |piece| is_used[partition[piece]])
        };
        let touched = |same_paint: bool| {
            let contacts = pieces.iter().flat_map(|&own| survey.neighbours[own].iter().map(move |&other| (own, other)));
            let counts = |&(own, other): &(usize, usize)| {
                is_outside(&other)
                    && Some(other) != survey.floor
                    && (!same_paint || survey.paints[own] == survey.paints[other])
            };
            contacts
                .filter(counts)
                .map(|(_, other)| survey.kinds[other])
                .collect::<std::collections::BTreeSet<_>>()
                .len()
        };
        let (clusters, weight) = (survey.clusters(&pieces), survey.weight_of(&pieces));
        let singles: Vec<_> = pieces.iter().map(|&piece| vec![piece]).collect();
        let commonest = survey.sets(&survey.forms, &pieces).iter().map(|set| survey.weight_of(set)).fold(0.0, f64::max);
        Self {
            weight,
            bounds: pieces.iter().fold(Aabb::EMPTY, |bounds, &piece| bounds.union(&survey.model.boxes[piece])),
            is_subtree,
            runs: pieces.chunk_by(|a, b| a + 1 == *b).count(),
            clusters: clusters.len(),
            paints: survey.sets(&survey.shades, &pieces).len(),
            leaks: [&survey.paints, &survey.kinds, &survey.copies].map(leak),
            touched: [false, true].map(touched),
            uniformity: commonest / weight,
            splits: [&clusters[..], &singles, std::slice::from_ref(&pieces)].map(|items| Split::new(survey, items)),
            pieces,
        }
    }

    /// Every clue but the picture.
    pub fn clues(&self, survey: &Survey, claims: &[Claim], part: &PartRule) -> Vec<Clue> {
        let diagonal = survey.bounds.extents().norm();
        let splits = self.splits.iter().take(if part.is_single() { 3 } else { 2 });
        let best_split = splits.map(|split| split.clues(part, diagonal)).max_by(|a, b| weigh(a).total_cmp(&weigh(b)));

        let is_coloured = |piece: usize| part.colour.iter().any(|name| survey.traits[piece].looks.contains(&&**name));
        let miscoloured = if part.colour.is_empty() { 0.0 } else { 1.0 - survey.share(&self.pieces, is_coloured) };
        let height = ((self.bounds.centre().y - survey.bounds.min.y) / survey.bounds.extents().y).clamp(0.0, 1.0);
        let misplaced = match part.place {
            Some(Place::Top) => (0.65 - height).max(0.0),
            Some(Place::Bottom) => (height - 0.3).max(0.0),
            None => 0.0,
        };
        let [body, detail, single, several] =
            [part.is_body(), !part.is_body(), part.count.is_none(), !part.is_single()].map(f64::from);
        let log = |count: usize| libm::log(count as f64);
        let [paint_leak, kind_leak, copy_leak] = self.leaks;
        let share = self.weight / survey.weight_of(&survey.pieces);
        let own = [
            (-4.3, miscoloured),
            (-6.4, misplaced),
            // A part is usually one node, or made in one go.
            (1.9, f64::from(self.is_subtree)),
            (-0.9, single * log(self.runs).min(1.5)),
            (-0.8, detail * log(self.runs).min(2.0)),
            // It has paints of its own, and all of whatever it repeats.
            (-0.5, paint_leak),
            (-2.4, kind_leak),
            (-4.3, copy_leak),
            // It is joined to the rest in few places, and those are not in its own paint.
            (-0.4, detail * log(1 + self.touched[0])),
            (-0.5, log(1 + self.touched[1])),
            (-2.7, single * log(self.clusters).min(2.0)),
            (-3.2, several * (1.0 - self.uniformity)),
            (-1.5, detail * log(self.paints)),
            (-1.6, body * log(self.paints)),
            // A body is much of the object, but seldom all.
            (1.6, body * share),
            (-1.9, body * f64::from(share > 0.9)),
            (-0.8, f64::from(self.pieces.len() > 1 && survey.floor.is_some_and(|it| self.pieces.contains(&it)))),
            // The source calls it something else.
            (-3.0, detail * survey.share(&self.pieces, |piece| claims[piece].named)),
            (-1.0, survey.share(&self.pieces, |piece| claims[piece].part.is_some())),
        ];
        best_split.into_iter().flatten().chain(own).collect()
    }
}
