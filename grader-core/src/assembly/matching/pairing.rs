//! Pairs each submitted part with the reference part it stands for.
//!
//! Parts of the same shape are paired first, at least total distance once the two files are aligned. Cut or substituted
//! stock then takes the places that are left. What remains is missing or extra, so that leaving out a hard part cannot
//! raise a score.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::alignment::{Aligner, Piece};
use super::identity::Kinds;
use super::stock::{Change, Prism, Variant};
use super::symmetry::{Symmetry, Turn};
use crate::assembly::model::{Shape, Solid};
use crate::geometry::assignment::{by_label, pair_nearest, pair_with_penalty};
use crate::geometry::{Mat3, Rigid, Vec3};
use crate::threads;

/// What a task lets a builder do with one kind of reference part.
pub(crate) trait Latitude: Sync {
    /// Whether a plain bar may be taken for it.
    fn may_substitute(&self, shape: &Shape) -> bool;
    /// Adds the turns that do it no harm.
    fn add_harmless_turns(&self, shape: &Shape, symmetry: &mut Symmetry);
}

/// A submitted part and its reference part.
#[derive(Debug, Clone)]
pub(crate) struct Pair {
    pub submitted: usize,
    pub reference: usize,
    /// `None` when they are the same shape.
    pub variant: Option<Variant>,
    /// How the part is turned from its place, about an axis in the submission's frame.
    pub turn: Turn,
    /// Whether that axis is the part's length.
    pub about_length: bool,
}

/// How two assemblies correspond.
pub(crate) struct Matching {
    /// From the reference's frame to the submission's.
    pub motion: Rigid,
    /// In order of the reference.
    pub pairs: Vec<Pair>,
    /// The centre of each submitted part, then of each reference part, each in its own file's frame.
    pub centres: [Vec<Vec3>; 2],
    pub missing: Vec<usize>,
    /// Each with the reference part that it is a variant of, if any.
    pub extra: Vec<(usize, Option<(usize, Variant)>)>,
    /// Submitted and reference parts that may stand for one another, since one of the two could not be read.
    pub uncertain: Vec<(usize, usize)>,
}

struct Matcher<'a> {
    kinds: &'a Kinds<'a>,
    submitted: &'a [Solid<'a>],
    reference: &'a [Solid<'a>],
    /// The symmetry and centre of each of the reference's kinds.
    wanted: FxHashMap<usize, (Symmetry, Vec3)>,
    /// By submitted and wanted kind.
    variants: BTreeMap<(usize, usize), Variant>,
}

/// A part is in place within `reach` millimetres, and faces the right way within `degrees`.
pub(crate) fn match_parts(
    kinds: &Kinds,
    submitted: &[Solid],
    reference: &[Solid],
    latitude: &dyn Latitude,
    reach: f64,
    degrees: f64,
) -> Matching {
    let counts = |solids: &[Solid]| {
        let mut counts = BTreeMap::<usize, usize>::new();
        solids.iter().for_each(|solid| *counts.entry(kinds.of(solid)).or_default() += 1);
        counts
    };
    let (have, want) = (counts(submitted), counts(reference));
    let analyse = |&kind: &usize| {
        let (mut symmetry, centre) = kinds.symmetry(kind);
        latitude.add_harmless_turns(&kinds.shapes[kind], &mut symmetry);
        (kind, (symmetry, centre))
    };
    let wanted = threads::map(want.keys(), analyse).into_iter().collect();

    // Only a surplus can be cut stock, and a kind that the reference has can stand only for one that is short.
    let count = |counts: &BTreeMap<usize, usize>, kind: &usize| counts.get(kind).copied().unwrap_or(0);
    let prisms = |kinds_of: Vec<&usize>| {
        kinds_of
            .into_iter()
            .map(|&kind| (kind, Prism::all(&kinds.shapes[kind])))
            .filter(|found| !found.1.is_empty())
            .collect::<Vec<_>>()
    };
    let surplus = prisms(have.keys().filter(|kind| count(&have, kind) > count(&want, kind)).collect());
    let targets = if surplus.is_empty() { Vec::new() } else { prisms(want.keys().collect()) };
    let variants_of = |(own, own_prisms): &(usize, Vec<Prism>)| {
        let open =
            targets.iter().filter(|(theirs, _)| !want.contains_key(own) || count(&have, theirs) < count(&want, theirs));
        let variant = |(theirs, prisms): &(usize, Vec<Prism>)| {
            Some((
                (*own, *theirs),
                Variant::between(
                    kinds,
                    (*own, own_prisms),
                    (*theirs, prisms),
                    latitude.may_substitute(&kinds.shapes[*theirs]),
                )?,
            ))
        };
        open.filter_map(variant).collect::<Vec<_>>()
    };
    let variants = threads::flat_map(&surplus, variants_of).into_iter().collect();
    Matcher { kinds, submitted, reference, wanted, variants }.run(reach, degrees)
}

impl Matcher<'_> {
    /// The wanted kind that a submitted one is most like, if it is not itself wanted.
    fn closest_variant(&self, kind: usize) -> Option<(usize, Variant)> {
        let variants = self.variants.range((kind, 0)..(kind + 1, 0)).filter(|_| !self.wanted.contains_key(&kind));
        variants.min_by(|a, b| a.1.misfit().total_cmp(&b.1.misfit())).map(|(&(_, wanted), variant)| (wanted, *variant))
    }

    /// A solid, taken as one of the wanted kind `group`.
    fn piece(&self, solid: &Solid, group: usize) -> Piece<'_> {
        let variant = self.variants.get(&(self.kinds.of(solid), group));
        let (pose, (symmetry, centre)) = (
            self.kinds.pose(solid).after(&variant.map_or(Rigid::IDENTITY, |variant| variant.motion)),
            &self.wanted[&group],
        );
        Piece { group, centre: pose.apply(centre), rotation: pose.rotation, symmetry }
    }

    fn run(&self, reach: f64, degrees: f64) -> Matching {
        let places: Vec<Piece> = self.reference.iter().map(|solid| self.piece(solid, self.kinds.of(solid))).collect();
        let group_of = |solid: &Solid| {
            Some(self.kinds.of(solid))
                .filter(|kind| self.wanted.contains_key(kind))
                .or_else(|| Some(self.closest_variant(self.kinds.of(solid))?.0))
        };
        let pieces: Vec<Option<Piece>> =
            self.submitted.iter().map(|solid| group_of(solid).map(|group| self.piece(solid, group))).collect();
        let motion = Aligner::new(&pieces.iter().flatten().copied().collect::<Vec<_>>(), &places, reach, degrees)
            .solve()
            .inverse();
        let centre_of =
            |(solid, piece): (&Solid, &Option<Piece>)| piece.map_or(solid.placement.translation, |piece| piece.centre);
        let mut centres: Vec<Vec3> = self.submitted.iter().zip(&pieces).map(centre_of).collect();
        let targets: Vec<Vec3> = places.iter().map(|place| motion.apply(&place.centre)).collect();

        let relative =
            |piece: &Piece, place: usize| (motion.rotation * places[place].rotation).transpose() * piece.rotation;
        let kinds = self.submitted.iter().map(|solid| self.kinds.of(solid)).collect();
        let by_kind = by_label([kinds, places.iter().map(|place| place.group).collect()]);
        let pair_kind = |[own, theirs]: &[Vec<usize>; 2]| {
            // Total distance often ties, as when a row of wheels slides along itself. Then facing and order decide.
            let tie_break = |a: usize, b: usize| {
                let turned = pieces[own[a]]
                    .map_or(0.0, |piece| 1.0 - piece.symmetry.closeness(&relative(&piece, theirs[b])).min(1.0));
                1e-4 * turned + 1e-7 * (centres[own[a]] - targets[theirs[b]]).norm_squared()
            };
            pair_with_penalty(&pick(&centres, own), &pick(&targets, theirs), tie_break)
                .into_iter()
                .map(|(a, b)| (own[a], theirs[b]))
                .collect::<Vec<_>>()
        };
        let mut links: Vec<(usize, usize)> = threads::flat_map(by_kind.values(), pair_kind);

        let mut left = Leftovers([vec![true; self.submitted.len()], vec![true; places.len()]]);
        left.remove(&links);
        let stock = self.pair_stock(&left, &centres, &targets);
        left.remove(&stock);
        links.extend(stock);
        links.sort_by_key(|link| link.1);
        let mut uncertain = Vec::new();
        for unread_side in [0, 1] {
            let [own, theirs] = left
                .lists(|side, index| side != unread_side || ![self.submitted, self.reference][side][index].is_sound());
            let found: Vec<_> = pair_nearest(&pick(&centres, &own), &pick(&targets, &theirs))
                .into_iter()
                .map(|(a, b)| (own[a], theirs[b]))
                .collect();
            left.remove(&found);
            uncertain.extend(found);
        }

        let pair = |(submitted, reference): (usize, usize)| {
            let (solid, group) = (&self.submitted[submitted], places[reference].group);
            let (piece, variant) =
                (self.piece(solid, group), self.variants.get(&(self.kinds.of(solid), group)).copied());
            centres[submitted] = piece.centre;
            let size = self.kinds.shapes[group].size;
            let length = Vec3::ith(size.imax(), 1.0);
            // A plain bar has no front or back.
            let ways = if variant.is_some_and(|variant| variant.change == Change::Substituted) { 0..4 } else { 3..4 };
            let flip = |axis: usize| {
                Mat3::from_diagonal(&Vec3::from_fn(|other, _| if other == axis || axis == 3 { 1.0 } else { -1.0 }))
            };
            let turns =
                ways.map(|axis| piece.symmetry.least_turn(&(relative(&piece, reference) * flip(axis)), &length));
            let turn = turns.min_by(|a, b| a.degrees.total_cmp(&b.degrees)).expect("there is a way");
            let about_length =
                turn.axis.dot(&length).abs() > 0.999 && size.max() > 1.2 * (size.sum() - size.max() - size.min());
            Pair {
                submitted,
                reference,
                variant,
                turn: Turn { axis: motion.rotation * places[reference].rotation * turn.axis, ..turn },
                about_length,
            }
        };
        let pairs = links.into_iter().map(pair).collect();
        let [extra, missing] = left.lists(|_, _| true);
        let likeness = |index: usize| {
            self.closest_variant(self.kinds.of(&self.submitted[index]))
                .map(|(kind, variant)| (by_kind[&kind][1][0], variant))
        };
        let extra = extra.into_iter().map(|index| (index, likeness(index))).collect();
        Matching {
            motion,
            pairs,
            centres: [centres, places.iter().map(|place| place.centre).collect()],
            missing,
            extra,
            uncertain,
        }
    }

    /// Pairs leftover prisms with leftover places of their section, by distance and difference in length.
    fn pair_stock(&self, left: &Leftovers, centres: &[Vec3], targets: &[Vec3]) -> Vec<(usize, usize)> {
        /// Dearer than any real pair.
        const UNRELATED: f64 = 1e9;
        let kind = |side: usize, index: usize| self.kinds.of(&[self.submitted, self.reference][side][index]);
        let related: [FxHashSet<usize>; 2] =
            [self.variants.keys().map(|key| key.0).collect(), self.variants.keys().map(|key| key.1).collect()];
        let [own, theirs] = left.lists(|side, index| related[side].contains(&kind(side, index)));
        let variant = |a: usize, b: usize| self.variants.get(&(kind(0, own[a]), kind(1, theirs[b])));
        let pairs = pair_with_penalty(&pick(centres, &own), &pick(targets, &theirs), |a, b| {
            variant(a, b).map_or(UNRELATED, Variant::misfit)
        });
        pairs.into_iter().filter(|&(a, b)| variant(a, b).is_some()).map(|(a, b)| (own[a], theirs[b])).collect()
    }
}

/// Whether each submitted part, then each reference part, has no partner yet.
struct Leftovers([Vec<bool>; 2]);

impl Leftovers {
    fn remove(&mut self, links: &[(usize, usize)]) {
        for &(submitted, reference) in links {
            (self.0[0][submitted], self.0[1][reference]) = (false, false);
        }
    }

    fn lists(&self, keep: impl Fn(usize, usize) -> bool) -> [Vec<usize>; 2] {
        [0, 1].map(|side| (0..self.0[side].len()).filter(|&index| self.0[side][index] && keep(side, index)).collect())
    }
}

fn pick(points: &[Vec3], indices: &[usize]) -> Vec<Vec3> {
    indices.iter().map(|&index| points[index]).collect()
}
