//! Judges a house against a brief. Each room that is asked for is one requirement, as is each demand on the whole.

use std::collections::{BTreeMap, BTreeSet};

use plumbline_report::Finding;
use plumbline_report::house::Requirements;
use plumbline_report::number::counted;

use super::requirements::{Brief, Wanted};
use super::uses::{Use, Used, has_words, rooms};
use crate::check::Outcome;
use crate::house::case::Case;
use crate::house::limits::{PASSAGE, STEP};
use crate::house::model::{Kind, OpeningKind};
use crate::house::plan::flat;
use crate::house::wording::{area, place, spot};

/// An area may be this share short or over: corners are not allowed for, and a brief's figures are round.
const AREA_SLACK: f64 = 0.01;
/// The share of a room that must have a slab. The rest may be a stairwell.
const FLOORED_SHARE: f64 = 0.5;
/// What an unmet requirement costs in sharing out the rooms, where each of its faults costs 1.
const UNMET: f64 = 1000.0;

struct Plan<'a> {
    case: &'a Case<'a>,
    brief: &'a Brief,
    rooms: BTreeMap<usize, Used<'a>>,
    /// The spaces that each room has a door to, and the rooms that have a window to the outside.
    doors: BTreeMap<usize, Vec<usize>>,
    lit: BTreeSet<usize>,
    /// The heights of the storeys that have rooms, and which of them meets the street.
    storeys: Vec<f64>,
    entrance: usize,
}

impl Brief {
    pub fn check(&self, case: &Case) -> (Outcome, Requirements) {
        let plan = Plan::new(case, self);
        let kinds: BTreeSet<_> = self.rooms.iter().map(|wanted| wanted.kind).collect();
        let results: Vec<_> =
            plan.whole().into_iter().chain(kinds.into_iter().flat_map(|kind| plan.of_kind(kind))).collect();
        let (asked, findings) = (results.len(), results.into_iter().flatten().collect::<Vec<_>>());
        let met = asked - findings.len();
        let requirements = Requirements { asked, met, met_pct: 100.0 * met as f64 / asked.max(1) as f64 };
        (Outcome::measured(format!("{met} of {asked} met"), findings), requirements)
    }
}

impl<'a> Plan<'a> {
    fn new(case: &'a Case<'a>, brief: &'a Brief) -> Self {
        let (survey, house, rooms) = (case.survey, case.survey.house, rooms(case));
        let mut doors: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (from, to) in case.access.doorways.iter().flat_map(|&[a, b]| [(a, b), (b, a)]).filter(|(a, b)| a != b) {
            doors.entry(from).or_default().push(to);
        }
        let windows = house.openings.iter().filter(|opening| opening.kind == OpeningKind::Window && !opening.bare);
        let outer = windows
            .filter_map(|window| survey.rooms.sides(house, window))
            .filter(|sides| sides.iter().any(|side| !rooms.contains_key(side)));
        let lit = outer.flatten().collect();
        let mut storeys: Vec<_> =
            rooms.values().filter(|used| survey.is_proper(used.room)).map(|used| used.room.inside.y).collect();
        storeys.sort_by(f64::total_cmp);
        storeys.dedup_by(|above, below| *above - *below <= STEP);
        let street = rooms.values().filter(|used| !house.levels[used.room.level].is_upstairs);
        let street = street.map(|used| used.room.inside.y).fold(f64::MIN, f64::max);
        let entrance = storeys.partition_point(|floor| *floor <= street).saturating_sub(1);
        Self { case, brief, rooms, doors, lit, storeys, entrance }
    }

    /// For each demand on the whole house, how it is not met.
    fn whole(&self) -> Vec<Option<Finding>> {
        let (survey, brief) = (self.case.survey, self.brief);
        let total: f64 = self.rooms.values().map(|used| used.room.floor_area).sum();
        let storeys = brief.storeys.map(|wanted| {
            let built = self.storeys.len();
            (built != wanted).then(|| format!("the house has {}, and should have {wanted}", counted(built, "storey")))
        });
        let size = brief.floor_area_m2.map(|[least, most]| {
            let is_right = (least.0 * (1.0 - AREA_SLACK)..=most.0 * (1.0 + AREA_SLACK)).contains(&total);
            (!is_right).then(|| {
                format!("the rooms have {} of floor, and should have {} to {}", area(total), least.0, area(most.0))
            })
        });
        let is_roofed = |used: &Used| {
            let mut over = survey.spans(&flat(&used.room.inside), [used.room.inside.y, f64::MAX]);
            over.any(|span| span.element.0 == Kind::Roof)
        };
        // `roof_cover` sees to the rest of a house that has a roof.
        let roof =
            brief.roof.then(|| (!self.rooms.values().any(is_roofed)).then(|| "the house has no roof".to_owned()));
        let is_bare = |used: &&Used| {
            let floor = [used.room.inside.y - STEP, used.room.inside.y + STEP];
            let samples = used.room.samples().into_iter();
            let floored = samples.filter(|(at, _)| survey.spans(at, floor).any(|span| span.element.0 == Kind::Slab));
            !used.uses.is_empty() && floored.map(|(_, share)| share).sum::<f64>() < FLOORED_SHARE * used.room.area
        };
        let floors = brief.floors.then(|| match self.rooms.values().find(is_bare) {
            None if self.rooms.is_empty() => Some("the house has no floor".to_owned()),
            bare => bare.map(|used| format!("the room at {} has no slab", place(&used.room.inside))),
        });
        [storeys, size, roof, floors]
            .into_iter()
            .flatten()
            .map(|fault| fault.map(|fault| Finding::new("", fault)))
            .collect()
    }

    /// For each room of a kind that is asked for, how it is not met; and a finding for each room too many.
    fn of_kind(&self, kind: Use) -> Vec<Option<Finding>> {
        let lines = || self.brief.rooms.iter().filter(|wanted| wanted.kind == kind);
        let slots: Vec<_> = lines().flat_map(|wanted| std::iter::repeat_n(wanted, wanted.count)).collect();
        let spaces: Vec<_> =
            self.rooms.iter().filter(|(_, used)| used.uses.contains(&kind)).map(|(space, _)| *space).collect();
        let faults: Vec<Vec<_>> =
            slots.iter().map(|wanted| spaces.iter().map(|&space| self.faults(wanted, space)).collect()).collect();
        // As many as can be are met, and the rest go to the rooms that come nearest.
        let cost = |(slot, room): (usize, usize)| {
            faults[slot][room].len() as f64 + if faults[slot][room].is_empty() { 0.0 } else { UNMET }
        };
        let costs =
            (0..slots.len()).flat_map(|slot| (0..spaces.len()).map(move |room| (slot, room))).map(cost).collect();
        let (chosen_slots, chosen_rooms) = lsap::solve(slots.len(), spaces.len(), &costs, false).unwrap_or_default();
        let pairs: Vec<_> = chosen_slots.into_iter().zip(chosen_rooms).collect();

        let about = |room: usize, fault: &str| {
            let at = self.rooms[&spaces[room]].room.inside;
            Finding::new("", format!("the {} at {} {fault}", kind.noun(), place(&at))).about(Vec::new(), spot(&at))
        };
        let judged = |&(slot, room): &(usize, usize)| {
            Some(&faults[slot][room]).filter(|it| !it.is_empty()).map(|it| about(room, &it.join(", and ")))
        };
        let mut results: Vec<_> = pairs.iter().map(judged).collect();
        results.resize(slots.len(), Some(lacking(kind, spaces.len(), slots.len())));
        let is_spare = |room: &usize| pairs.iter().all(|pair| pair.1 != *room);
        let spare = (0..spaces.len()).filter(is_spare).filter(|_| !lines().any(|wanted| wanted.or_more));
        results.extend(
            spare.map(|room| Some(about(room, &format!("is one too many: the brief asks for {}", slots.len())))),
        );
        results
    }

    /// Each way in which a room is not what is wanted.
    fn faults(&self, wanted: &Wanted, space: usize) -> Vec<String> {
        let Used { room, uses, items } = &self.rooms[&space];
        let is_any = |other: &usize, kinds: &[Use]| match self.rooms.get(other) {
            Some(used) => kinds.iter().any(|kind| used.uses.contains(kind)),
            None => kinds.contains(&Use::Outside),
        };
        let shares = |kinds: &[Use]| kinds.iter().any(|kind| *kind != wanted.kind && uses.contains(kind));
        let opens_to =
            |kinds: &[Use]| shares(kinds) || self.doors.get(&space).into_iter().flatten().any(|it| is_any(it, kinds));
        let is_next_to = |kinds: &[Use]| {
            shares(kinds) || room.neighbours.iter().any(|(it, wall)| *wall >= PASSAGE && is_any(it, kinds))
        };
        let names = |kinds: &[Use]| kinds.iter().map(|kind| kind.noun()).collect::<Vec<_>>().join(" or ");

        // An open plan needs the areas of all its uses together, and then has no upper limit.
        let least_of = |kind: &Use| {
            let lines = self.brief.rooms.iter().filter(|line| line.kind == *kind);
            lines.map(|line| line.min_area_m2.map_or(0.0, |area| area.0)).reduce(f64::min).unwrap_or(0.0)
        };
        let others: f64 = uses.iter().filter(|kind| **kind != wanted.kind).map(least_of).sum();
        let least = wanted
            .min_area_m2
            .map(|least| least.0 + others)
            .filter(|least| room.floor_area < least * (1.0 - AREA_SLACK));
        let most = wanted.max_area_m2.filter(|most| uses.len() == 1 && room.floor_area > most.0 * (1.0 + AREA_SLACK));
        let storey = self.storeys.partition_point(|floor| *floor <= room.inside.y) as i64 - 1 - self.entrance as i64;
        let sharing = if others > 0.0 { " for all its uses" } else { "" };

        let faults = [
            least.map(|least| format!("has {} and needs {}{sharing}", area(room.floor_area), area(least))),
            most.map(|most| format!("has {} and may have {}", area(room.floor_area), area(most.0))),
            wanted
                .storey
                .filter(|wanted| *wanted != storey)
                .map(|wanted| format!("is on storey {storey} and should be on {wanted}")),
            (!wanted.opens_to.is_empty() && !opens_to(&wanted.opens_to))
                .then(|| format!("has no door to: {}", names(&wanted.opens_to))),
            opens_to(&wanted.never_opens_to).then(|| format!("must not open to: {}", names(&wanted.never_opens_to))),
            (!wanted.next_to.is_empty() && !is_next_to(&wanted.next_to))
                .then(|| format!("shares no wall with: {}", names(&wanted.next_to))),
            (wanted.window && !self.lit.contains(&space)).then(|| "has no window to the outside".to_owned()),
        ];
        let absent = wanted.items.iter().filter(|phrase| !items.iter().any(|item| has_words(&item.asset, phrase)));
        faults.into_iter().flatten().chain(absent.map(|phrase| format!("has no `{phrase}`"))).collect()
    }
}

fn lacking(kind: Use, built: usize, wanted: usize) -> Finding {
    let message = format!("a {} is missing: the house has {built}, and the brief asks for {wanted}", kind.noun());
    Finding::new("", message)
        .with_help("a room is what walls enclose; a zone's name says what it is for, or else its furniture does")
}
