//! Pairs each submitted part with the reference part it stands for.
//!
//! Parts of the same shape are paired first, at least total distance once the two files are aligned. Cut or substituted
//! stock then takes the places that are left, and changed parts the places that they stand in. What remains is missing
//! or extra, so that leaving out a hard part cannot raise a score.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::alignment::{Aligner, Piece};
use super::ground::Sides;
use super::identity::Kinds;
use super::kind::{Kind, Latitude};
use super::pair::{Likeness, Pair};
use super::revision::{self, Taken, Vacancy};
use super::stock::{Change, Prism, Variant};
use super::symmetry::{Freedom, Symmetry};
use crate::assembly::model::Solid;
use crate::geometry::assignment::{by_label, pair_nearest, pair_with_penalty};
use crate::geometry::{Rigid, Vec3};
use crate::threads;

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
    /// The reference's kinds.
    wanted: FxHashMap<usize, Arc<Kind>>,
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
    let wanted = threads::map(want.keys(), |&id| (id, Arc::new(Kind::new(kinds, id, latitude)))).into_iter().collect();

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

    /// The axes and centre of the wanted kind `group`, where a solid that is taken for one has them.
    fn pose(&self, solid: &Solid, group: usize) -> Rigid {
        let variant = self.variants.get(&(self.kinds.of(solid), group));
        let pose = self.kinds.pose(solid).after(&variant.map_or(Rigid::IDENTITY, |variant| variant.motion));
        pose.after(&Rigid::shift(self.wanted[&group].centre))
    }

    fn piece(&self, solid: &Solid, group: usize) -> Piece<'_> {
        let Rigid { rotation, translation } = self.pose(solid, group);
        Piece { group, centre: translation, rotation, symmetry: &self.wanted[&group].symmetry }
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
        let motion = self.align(&pieces, &places, reach, degrees);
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
            let found = pair_with_penalty(&pick(&centres, own), &pick(&targets, theirs), tie_break);
            found.into_iter().map(|(a, b)| (own[a], theirs[b])).collect::<Vec<_>>()
        };
        let mut links: Vec<(usize, usize)> = threads::flat_map(by_kind.values(), pair_kind);

        let mut left = Leftovers([vec![true; self.submitted.len()], vec![true; places.len()]]);
        left.remove(&links);
        let stock = self.pair_stock(&left, &centres, &targets);
        left.remove(&stock);
        links.extend(stock);
        let mut pairs: Vec<Pair> = links.into_iter().map(|link| self.pair(link)).collect();
        pairs.extend(self.pair_changed(&mut left, &motion));
        pairs.sort_by_key(|pair| pair.reference);
        let uncertain = self.pair_unread(&mut left, &centres, &targets);
        pairs.iter().for_each(|pair| centres[pair.submitted] = pair.pose.translation);

        let [extra, missing] = left.lists(|_, _| true);
        let likeness = |index: usize| {
            self.closest_variant(self.kinds.of(&self.submitted[index]))
                .map(|(kind, variant)| (by_kind[&kind][1][0], variant))
        };
        let extra = extra.into_iter().map(|index| (index, likeness(index))).collect();
        let centres = [centres, places.iter().map(|place| place.centre).collect()];
        Matching { motion, pairs, centres, missing, extra, uncertain }
    }

    /// The motion from the reference's frame to the submission's.
    fn align(&self, pieces: &[Option<Piece>], places: &[Piece], reach: f64, degrees: f64) -> Rigid {
        let known: Vec<_> = pieces.iter().enumerate().filter_map(|(part, piece)| Some((part, (*piece)?))).collect();
        let strangers =
            || self.submitted.iter().zip(pieces).filter(|it| it.1.is_none() && it.0.is_sound()).map(|it| it.0);
        if let ([wanted], []) = (self.reference, &known[..])
            && wanted.is_sound()
            && let Some(own) = strangers().max_by(|a, b| a.shape.mass.volume.total_cmp(&b.shape.mass.volume))
        {
            let (kind, pose) = (self.kinds.of(wanted), self.kinds.pose(wanted));
            let fit = revision::align_alone(self.kinds, kind, own.shape, own.placement.inverse().after(&pose));
            return own.placement.after(&fit).after(&pose.inverse());
        }
        // A changed part can settle what a symmetric base leaves open. It votes by the middle of its box.
        let (mut voters, mut all_places) = (Vec::from_iter(known.iter().map(|it| it.1)), places.to_vec());
        let any_way = Symmetry { freedom: Freedom::All, ..Symmetry::none() };
        let rough = |solid: &Solid, kind: usize| Piece {
            group: self.kinds.shapes.len() + kind,
            centre: solid.placement.translation,
            rotation: solid.placement.rotation,
            symmetry: &any_way,
        };
        let resembled: Vec<_> = strangers().filter_map(|solid| Some((solid, self.resembled(solid)?))).collect();
        voters.extend(resembled.iter().map(|&(solid, kind)| rough(solid, kind)));
        let sought: FxHashSet<usize> = resembled.iter().map(|it| it.1).collect();
        let originals = self.reference.iter().map(|solid| (solid, self.kinds.of(solid)));
        all_places.extend(originals.filter(|it| sought.contains(&it.1)).map(|(solid, kind)| rough(solid, kind)));
        if known.is_empty() && self.stands_as_exported(&resembled, reach) {
            return Rigid::IDENTITY;
        }
        let winner = Aligner::new(&voters, &all_places, reach, degrees).solve();
        let sides = Sides { solids: [self.submitted, self.reference], pieces: &known, places, reach, degrees };
        sides.steadier(winner).inverse()
    }

    /// Whether any of these parts is already near the place of one that it resembles.
    fn stands_as_exported(&self, resembled: &[(&Solid, usize)], reach: f64) -> bool {
        let is_near = |a: &Solid, b: &Solid| (a.placement.translation - b.placement.translation).norm() <= reach;
        let is_placed = |&(own, kind): &(&Solid, usize)| {
            self.reference.iter().any(|theirs| self.kinds.of(theirs) == kind && is_near(own, theirs))
        };
        resembled.iter().take(64).any(is_placed)
    }

    /// The wanted kind whose box is most like a solid's, if they differ by under a fifth.
    fn resembled(&self, solid: &Solid) -> Option<usize> {
        let own = Vec3::from(solid.shape.sorted_size());
        let misfit = |kind: &Kind| {
            (Vec3::from(kind.shape.sorted_size()) - own).norm() / own.norm()
                + 0.1 * (kind.shape.mass.volume / solid.shape.mass.volume - 1.0).abs()
        };
        let misfits = self.wanted.iter().map(|(&id, kind)| (misfit(kind), id)).filter(|it| it.0 < 0.2);
        misfits.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|it| it.1)
    }

    fn pair(&self, (submitted, reference): (usize, usize)) -> Pair {
        let (solid, original) = (&self.submitted[submitted], &self.reference[reference]);
        let group = self.kinds.of(original);
        let (variant, mut kind) = (self.variants.get(&(self.kinds.of(solid), group)), self.wanted[&group].clone());
        // A plain bar has no front or back.
        if variant.is_some_and(|variant| variant.change == Change::Substituted) {
            let bar = Arc::make_mut(&mut kind);
            [&mut bar.congruent, &mut bar.symmetry].into_iter().for_each(Symmetry::allow_flips);
        }
        Pair {
            submitted,
            reference,
            likeness: variant.map_or(Likeness::Same, |variant| Likeness::Stock(*variant)),
            kind,
            pose: self.pose(solid, group),
            place: self.pose(original, group),
            noise: solid.shape.mesh_error().max(original.shape.mesh_error()),
        }
    }

    /// Pairs leftover parts with the leftover places that they stand in.
    fn pair_changed(&self, left: &mut Leftovers, motion: &Rigid) -> Vec<Pair> {
        let [own, theirs] = left.lists(|side, index| [self.submitted, self.reference][side][index].is_sound());
        let parts: Vec<_> = own.iter().map(|&part| &self.submitted[part]).collect();
        let vacancy =
            |solid: &Solid| Vacancy { kind: self.kinds.of(solid), pose: motion.after(&self.kinds.pose(solid)) };
        let vacancies: Vec<_> = theirs.iter().map(|&place| vacancy(&self.reference[place])).collect();
        // A lone part has set the frame itself, and a spare of another kind is no revision that has also moved.
        let may_be_moved = |solid: &Solid| self.reference.len() > 1 && !self.wanted.contains_key(&self.kinds.of(solid));
        let pair = |(part, place, Taken { motion, revision }): (usize, usize, Taken)| {
            let link = (own[part], theirs[place]);
            left.remove(&[link]);
            let pair = self.pair(link);
            let pose = parts[part].placement.after(&motion).after(&Rigid::shift(pair.kind.centre));
            Pair { pose, likeness: revision.map_or(Likeness::Same, Likeness::Changed), ..pair }
        };
        revision::fill(self.kinds, &parts, &vacancies, may_be_moved).into_iter().map(pair).collect()
    }

    /// Gives each part that could not be read, in either file, the nearest leftover of the other.
    fn pair_unread(&self, left: &mut Leftovers, centres: &[Vec3], targets: &[Vec3]) -> Vec<(usize, usize)> {
        let mut uncertain = Vec::new();
        for unread_side in [0, 1] {
            let [own, theirs] = left
                .lists(|side, index| side != unread_side || ![self.submitted, self.reference][side][index].is_sound());
            let nearest = pair_nearest(&pick(centres, &own), &pick(targets, &theirs));
            let found: Vec<_> = nearest.into_iter().map(|(a, b)| (own[a], theirs[b])).collect();
            left.remove(&found);
            uncertain.extend(found);
        }
        uncertain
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
