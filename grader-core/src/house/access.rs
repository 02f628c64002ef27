//! Where one can walk from the street, through doors and by stairs and lifts.

use std::collections::BTreeMap;

use super::limits::{PASSAGE, STEP};
use super::model::{Stair, Tread};
use super::plan::{Segment, across, flat};
use super::rooms::Room;
use super::survey::{Footing, Survey};
use crate::budget;
use crate::geometry::{UnionFind, Vec2};

/// How far beyond the edge of a tread a floor is looked for, in metres. A stairwell is often cut a little wide.
const STRIDES: [f64; 2] = [0.2, 0.5];
/// What it costs to find the room that a lift opens into.
const LIFT_STOP_STEPS: u64 = 20;

pub(super) struct Access {
    /// For each space, a number that it shares with those that can be walked to from it.
    pub groups: Vec<usize>,
    street: usize,
    /// For each stair, the space at its foot and that at its head. Past the last space, a number stands for a stair.
    pub landings: Vec<[Option<usize>; 2]>,
    /// The two spaces that each doorway joins.
    pub doorways: Vec<[usize; 2]>,
}

impl Access {
    pub fn new(survey: &Survey) -> Self {
        let (house, rooms) = (survey.house, &survey.rooms);
        let street = rooms.spaces() + house.stairs.len();
        let mut linked = UnionFind::new(street + 1);
        for level in (0..house.levels.len()).filter(|&level| !house.levels[level].is_upstairs) {
            linked.union(street, rooms.outside(level));
        }
        let doors = house.openings.iter().filter(|opening| survey.is_doorway(opening));
        let doorways: Vec<_> = doors.filter_map(|door| rooms.sides(house, door)).collect();
        for &[a, b] in &doorways {
            linked.union(a, b);
        }
        let landings: Vec<_> = (0..house.stairs.len()).map(|stair| landings(survey, stair)).collect();
        for (stair, ends) in landings.iter().enumerate() {
            for &space in ends.iter().flatten() {
                linked.union(rooms.spaces() + stair, space);
            }
        }
        for lift in house.lifts.iter().take_while(|lift| budget::spend(lift.levels.len(), LIFT_STOP_STEPS)) {
            let mut stops = lift.levels.clone().map(|level| rooms.space_at(level, &lift.at));
            let Some(lowest) = stops.next() else { continue };
            stops.for_each(|stop| linked.union(lowest, stop));
        }
        let mut groups = vec![0; street + 1];
        for (group, spaces) in linked.into_sets().into_iter().enumerate() {
            spaces.into_iter().for_each(|space| groups[space] = group);
        }
        Self { groups, street, landings, doorways }
    }

    /// The buildings that have proper rooms of which none can be reached, each with the first of them.
    pub fn shut_buildings<'a>(&self, survey: &'a Survey) -> BTreeMap<usize, &'a Room> {
        self.shut(survey, |room| survey.house.levels[room.level].building)
    }

    /// The same for levels.
    pub fn shut_levels<'a>(&self, survey: &'a Survey) -> BTreeMap<usize, &'a Room> {
        self.shut(survey, |room| room.level)
    }

    fn shut<'a>(&self, survey: &'a Survey, owner: impl Fn(&Room) -> usize) -> BTreeMap<usize, &'a Room> {
        let proper = || survey.rooms.all.iter().filter(|(_, room)| survey.is_proper(room));
        let mut shut: BTreeMap<_, _> = proper().rev().map(|(_, room)| (owner(room), room)).collect();
        proper().filter(|(space, _)| self.reaches(**space)).for_each(|(_, room)| _ = shut.remove(&owner(room)));
        shut
    }

    pub fn reaches(&self, space: usize) -> bool {
        self.groups[space] == self.groups[self.street]
    }
}

fn landings(survey: &Survey, index: usize) -> [Option<usize>; 2] {
    let (house, rooms) = (survey.house, &survey.rooms);
    let stair @ Stair { level, base, .. } = &house.stairs[index];
    let step_off = |tread: &Tread, edge: &Segment, height: f64| {
        // Straight on, or else to either side.
        let sides = [(tread.front.from, tread.back.from), (tread.front.to, tread.back.to)]
            .map(|(from, to)| Segment { from, to });
        let mut brinks = [*edge].into_iter().chain(sides).flat_map(|edge| {
            let outwards = across(&edge.direction()) * -edge.local(&flat(&tread.centre())).y.signum();
            [0.5, 0.25, 0.75].map(|share| (edge.from.lerp(&edge.to, share), outwards))
        });
        brinks.find_map(|(brink, way)| {
            let space = |at: Vec2, footing| match footing {
                Footing::Level(level) => Some(rooms.space_at(level, &at)),
                Footing::Stair(other) => (other != index).then(|| rooms.spaces() + other),
            };
            let land = |at: Vec2| survey.footings(*level, &at, height).into_iter().find_map(|it| space(at, it));
            let walk = |stride: f64| Segment { from: brink, to: brink + way * stride.max(PASSAGE) };
            STRIDES
                .into_iter()
                .filter(|&stride| survey.barrier(&walk(stride), height).is_none())
                .find_map(|stride| land(brink + way * stride))
        })
    };
    // The ground outside may be lower than the house.
    let own = &house.levels[*level];
    let is_in_garden = !own.is_upstairs && *base <= own.floor + STEP && rooms.is_outside(*level, &flat(&stair.foot()));
    let foot = step_off(stair.first(), &stair.first().front, *base).or(is_in_garden.then(|| rooms.outside(*level)));
    [foot, step_off(stair.last(), &stair.last().back, stair.last().top)]
}
