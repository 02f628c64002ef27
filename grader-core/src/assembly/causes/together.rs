//! Finds parts that have moved as one, and the sub-assembly that they make up.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::assembly::cad::Occurrence;
use crate::assembly::case::{Case, Key, Roster};
use crate::assembly::matching::pair::{Displacement, Pair};
use crate::assembly::matching::symmetry::{Freedom, Turn};
use crate::assembly::model::hierarchy::{holders, is_within};
use crate::geometry::{Aabb, Bvh, Rigid};

/// How many displaced parts are tried as the start of a group, and how many of the symmetries of each.
const SEEDS: usize = 32;
const TURNS: usize = 24;

/// Submitted parts that one motion would put back.
pub(super) struct Group {
    /// The first is the one whose centre the displacement is about.
    pub parts: Vec<usize>,
    /// The sub-assembly among them, if either file has one, and how many parts it has.
    pub subassembly: Option<(String, usize)>,
    pub displacement: Displacement,
}

/// The groups among the parts that are not exactly in place.
pub(super) fn groups(case: &Case, key: &Key) -> Vec<Group> {
    let mut loose: Vec<&Pair> = key.placings().filter(|(pair, off)| off.travel() > pair.noise).map(|it| it.0).collect();
    if loose.len() < 2 {
        return Vec::new();
    }
    // A large part that cannot spin says most about a motion.
    loose.sort_by_key(|pair| (pair.kind.symmetry.freedom != Freedom::None, -(pair.kind.radius() * 100.0) as i64));
    let places = Places::new(key);
    let mut groups = Vec::new();
    for seed in Vec::from_iter(loose.iter().copied().take(SEEDS)) {
        if !loose.iter().any(|pair| pair.submitted == seed.submitted) {
            continue;
        }
        let group = places.group(case, seed, &loose);
        let is_coincidence = group.subassembly.is_none()
            && group.parts.len() < if group.displacement.swing > seed.noise { 3 } else { 2 };
        if !is_coincidence {
            let members: rustc_hash::FxHashSet<_> = group.parts.iter().collect();
            loose.retain(|pair| !members.contains(&pair.submitted));
            groups.push(group);
        }
    }
    groups
}

/// The places of all paired parts, to search.
struct Places<'a> {
    key: &'a Key<'a>,
    tree: Bvh,
}

impl<'a> Places<'a> {
    fn new(key: &'a Key<'a>) -> Self {
        let spots: Vec<_> = key.matching.pairs.iter().map(|pair| Aabb::around([pair.place.translation])).collect();
        Self { key, tree: Bvh::new(&spots) }
    }

    /// The pair whose place a part has in some frame. Like parts may have been paired in another order.
    fn taken_by(&self, pair: &Pair, frame: &Rigid) -> Option<&'a Pair> {
        let (spot, pairs) = (Aabb::around([frame.unapply(&pair.pose.translation)]), &self.key.matching.pairs);
        let travel = |index: usize| match pairs[index].kind.shape.id == pair.kind.shape.id {
            true => pair.travel_from(&frame.after(&pairs[index].place)),
            false => f64::INFINITY,
        };
        self.tree.least(2.0 * pair.noise, |bounds| bounds.gap(&spot), travel).map(|(index, _)| &pairs[index])
    }

    fn group(&self, case: &Case, seed: &Pair, loose: &[&Pair]) -> Group {
        let (key, motion) = (self.key, &self.key.matching.motion);
        let is_vacant = |place: &Pair| key.placing(place.submitted).is_some_and(|(_, off)| off.travel() > place.noise);
        let followers = |frame: &Rigid| -> Vec<(usize, usize)> {
            let places = loose.iter().filter_map(|pair| Some((pair.submitted, self.taken_by(pair, frame)?)));
            places.filter(|it| is_vacant(it.1)).map(|(part, place)| (part, place.reference)).collect()
        };
        // Of frames that explain as much, the first stands: that of the seed's own least turn.
        let least = seed.displacement(motion).motion().after(motion);
        let by_symmetry = seed.frame_rotations().take(TURNS).map(|rotation| seed.frame_with(rotation));
        let spins = seed.kind.symmetry.freedom != Freedom::None;
        let by_others = loose.iter().take(if spins { TURNS } else { 0 }).map(|other| seed.frame_with_regard_to(other));
        let options = by_symmetry.chain(by_others).map(|frame| (followers(&frame), frame));
        let (found, frame) = options
            .fold((followers(&least), least), |best, next| if next.0.len() > best.0.len() { next } else { best });

        // One part to a place, or a part that was placed twice would count as moved with the rest.
        let mut by_place: BTreeMap<usize, usize> = found.into_iter().map(|(part, place)| (place, part)).collect();
        by_place.insert(seed.reference, seed.submitted);
        let follows = |part: usize| key.placing(part).is_some_and(|(pair, _)| self.taken_by(pair, &frame).is_some());
        let in_submission = subassembly(&case.submitted, seed.submitted, follows);
        let in_reference = || {
            let is_taken =
                |place: usize| by_place.contains_key(&place) || key.parts.partners[place].is_some_and(follows);
            subassembly(&key.parts, seed.reference, is_taken).map(|(name, places)| ((name, places.len()), Vec::new()))
        };
        let (named, held) =
            in_submission.map(|(name, parts)| ((name, parts.len()), parts)).or_else(in_reference).unzip();
        let mut parts: Vec<usize> = by_place.into_values().chain(held.unwrap_or_default()).collect();
        parts.sort_by_key(|&part| (part != seed.submitted, part));
        parts.dedup();
        let from = motion.apply(&seed.place.translation);
        let turn = Turn::of(&(frame.rotation * motion.rotation.transpose()));
        let arm = |&part: &usize| (case.submitted.centres[part] - seed.pose.translation).norm();
        let radius = parts.iter().map(arm).fold(0.0, f64::max) + seed.kind.radius();
        let displacement = Displacement {
            from,
            offset: seed.pose.translation - from,
            turn,
            swing: radius * turn.degrees.to_radians(),
        };
        Group { subassembly: named.filter(|_| parts.len() > 1), parts, displacement }
    }
}

/// The name and parts of the outermost sub-assembly round a part that has more parts than it, and only moved ones.
fn subassembly(roster: &Roster, part: usize, has_moved: impl Fn(usize) -> bool) -> Option<(String, Vec<usize>)> {
    let with_members = |holder: &Arc<Occurrence>| {
        let members = (0..roster.solids.len()).filter(|&other| is_within(roster.solids[other].source, holder));
        (holder.name.clone(), members.collect::<Vec<_>>())
    };
    let moved =
        holders(roster.solids[part].source).map(with_members).take_while(|it| it.1.iter().all(|it| has_moved(*it)));
    moved.filter(|(name, members)| !name.is_empty() && members.len() > 1).last()
}
