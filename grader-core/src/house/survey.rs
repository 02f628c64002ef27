//! Answers what the checks ask of a house: what is at a place, what one can stand on, and what is in the way.

use plumbline_report::{Finding, Severity};

use super::limits::{HEADROOM, LEAST_DEPTH, LOWEST_DOOR, PASSAGE, STEP};
use super::model::{Element, Host, House, Item, Kind, Mount, Opening, OpeningKind, Wall};
use super::pieces::{JOINT_GAP, Pieces, level_bounds};
use super::plan::{Segment, all_meeting, find_near, flat, plumb, raised, shared};
use super::rooms::{Room, Rooms};
use crate::geometry::{Aabb, Bvh, Vec2, near_pairs};

/// A node that is not modelled may hold up what is this near to its origin, in metres.
const UNMODELLED_REACH: f64 = 3.0;
/// How many levels up and down a stair or a door can lead.
const LEVELS_IN_REACH: usize = 3;
/// Less floor than this, in square metres, is a duct or a chimney.
const SMALLEST_ROOM: f64 = 1.5;
/// The most pairs of walls, or of other solids, that may touch: a fixed allowance, and more for each.
const CROWD_LIMIT: (usize, usize) = (100_000, 20);

pub(super) struct Survey<'a> {
    pub house: &'a House,
    /// The walls, level by level.
    pub plan: Pieces<'a>,
    /// The walls, where they stand.
    pub bodies: Pieces<'a>,
    pub rooms: Rooms,
    /// The openings of each wall.
    pub openings: Vec<Vec<usize>>,
    /// Every slab, ceiling, roof and column, and every tread with its number.
    solids: Vec<(Element, usize)>,
    solid_boxes: Vec<Aabb>,
    solid_tree: Bvh,
    unmodelled: Bvh,
    has_slabs: Vec<bool>,
}

/// The stretch of a vertical line that is inside something.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub element: Element,
    pub bottom: f64,
    pub top: f64,
}

/// What one stands on.
#[derive(Clone, Copy)]
pub(super) enum Footing {
    Level(usize),
    Stair(usize),
}

impl<'a> Survey<'a> {
    pub fn new(house: &'a House) -> Result<Self, String> {
        refuse_heaps(house)?;
        let (plan, bodies) = (Pieces::by_level(house), Pieces::in_space(house));
        let (solids, boxes): (Vec<_>, Vec<_>) = solids(house).unzip();
        let mut openings = vec![Vec::new(); house.walls.len()];
        for (index, opening) in house.openings.iter().enumerate() {
            if let Host::Wall(wall) = opening.host {
                openings[wall].push(index);
            }
        }
        let mut has_slabs = vec![false; house.levels.len()];
        house.slabs.iter().for_each(|slab| has_slabs[slab.level] = true);
        let unmodelled: Vec<_> = house.unmodelled_places.iter().map(|at| Aabb::around([raised(at, 0.0)])).collect();
        let (rooms, solid_tree, unmodelled) = (Rooms::new(house, &plan), Bvh::new(&boxes), Bvh::new(&unmodelled));
        Ok(Self { house, plan, bodies, rooms, openings, solids, solid_boxes: boxes, solid_tree, unmodelled, has_slabs })
    }

    /// The slabs, ceilings, roofs, columns and treads whose boxes meet some bounds. Only a tread has a number.
    pub fn solids_near(&self, bounds: &Aabb) -> impl Iterator<Item = (Element, usize)> + use<'_> {
        all_meeting(&self.solid_tree, &self.solid_boxes, bounds).map(|index| self.solids[index])
    }

    /// Those of them that a vertical line passes through between two heights.
    pub fn spans(&self, point: &Vec2, heights: [f64; 2]) -> impl Iterator<Item = Span> + use<'_> {
        let (house, point) = (self.house, *point);
        let span = move |(element @ Element(kind, index), tread): (Element, usize)| {
            let [bottom, top] = match kind {
                Kind::Slab | Kind::Ceiling => {
                    let slab = if kind == Kind::Slab { &house.slabs[index] } else { &house.ceilings[index] };
                    slab.covers(&point).then(|| [slab.underside(), slab.top()])?
                }
                Kind::Roof => {
                    let roof = &house.roofs[index];
                    let top = roof.height_at(&roof.top, &point)?;
                    [roof.height_at(&roof.underside, &point).unwrap_or(top), top]
                }
                Kind::Stair => {
                    let tread = &house.stairs[index].treads[tread];
                    tread.covers(&point).then_some([tread.bottom, tread.top])?
                }
                Kind::Column => {
                    Some(house.columns[index].block()).filter(|block| block.distance(&point) == 0.0)?.heights
                }
                Kind::Wall | Kind::Opening | Kind::Item => return None,
            };
            (shared([bottom, top], heights) >= 0.0).then_some(Span { element, bottom, top })
        };
        self.solids_near(&Aabb::around(heights.map(|height| raised(&point, height))).grown(LEAST_DEPTH))
            .filter_map(span)
    }

    /// Whether a level's own plane is a floor at a point: on the ground, or in a room of a level drawn with no slabs.
    pub fn is_bare_floor(&self, level: usize, point: &Vec2) -> bool {
        let (house, own) = (self.house, &self.house.levels[level]);
        if own.is_upstairs {
            return !self.has_slabs[level] && !self.rooms.is_outside(level, point);
        }
        let is_holed = |(Element(kind, index), _): (Element, usize)| {
            kind == Kind::Slab && house.slabs[index].level == level && house.slabs[index].has_hole_at(point)
        };
        // A hole in a ground floor shows the ground, unless there is a cellar.
        let has_cellar = level
            .checked_sub(1)
            .is_some_and(|below| house.levels[below].building == own.building && !self.rooms.is_outside(below, point));
        !(has_cellar && self.solids_near(&Aabb::around([raised(point, own.floor)]).grown(STEP)).any(is_holed))
    }

    /// Whether an item stands outside the rooms of an upper level that has no slabs, and on nothing else.
    pub fn is_adrift(&self, item: &Item) -> bool {
        let (at, bottom) = (flat(&item.centre()), item.block().heights[0]);
        item.mount == Mount::Floor
            && !item.attached
            && self.house.levels[item.level].is_upstairs
            && !self.has_slabs[item.level]
            && self.rooms.is_outside(item.level, &at)
            && !self.is_near_unmodelled(&at)
            && self.footings(item.level, &at, bottom).is_empty()
    }

    /// The levels of the same building that a stair or a door on a level can lead to, itself included.
    pub fn levels_near(&self, level: usize) -> impl Iterator<Item = usize> + use<'_> {
        let levels = &self.house.levels;
        let near = level.saturating_sub(LEVELS_IN_REACH)..levels.len().min(level + LEVELS_IN_REACH + 1);
        near.filter(move |&other| levels[other].building == levels[level].building)
    }

    /// What there is to stand on at a point, within a step of some height, for one who comes from `level`.
    pub fn footings(&self, level: usize, point: &Vec2, height: f64) -> Vec<Footing> {
        let is_near = |top: f64| (top - height).abs() <= STEP + 1e-7;
        let spans = self.spans(point, [height - STEP - 1e-7, height + STEP]).filter(|span| is_near(span.top));
        let built = spans.filter_map(|Span { element: element @ Element(kind, index), .. }| match kind {
            Kind::Slab | Kind::Roof => Some(Footing::Level(self.house.describe(element).1)),
            Kind::Stair => Some(Footing::Stair(index)),
            Kind::Ceiling | Kind::Column | Kind::Wall | Kind::Opening | Kind::Item => None,
        });
        let bare = self
            .levels_near(level)
            .filter(|&near| is_near(self.house.levels[near].floor) && self.is_bare_floor(near, point));
        built.chain(bare.map(Footing::Level)).collect()
    }

    /// Whether an opening is a door, or a bare hole down to the floor, that is large enough to get through.
    pub fn is_doorway(&self, opening: &Opening) -> bool {
        let is_low = || opening.heights()[0] - opening.lift - self.house.levels[opening.level].floor <= STEP;
        (opening.kind == OpeningKind::Door || opening.bare && is_low())
            && opening.width >= PASSAGE
            && opening.height >= LOWEST_DOOR
    }

    /// A wall that stops one who walks along a segment with their feet at some height.
    pub fn barrier(&self, walk: &Segment, height: f64) -> Option<usize> {
        let (house, body) = (self.house, walk.block(0.0, [height + STEP, height + HEADROOM]));
        let mut met = self.bodies.within(&body.bounds()).filter(|piece| {
            let wall = &house.walls[piece.wall];
            let at = wall.chord.meeting(walk).map_or(walk.middle(), |crossing| walk.nearest(&crossing));
            let lets_through = |opening: &Opening| {
                let ([from, to], [sill, head]) = (opening.span(&wall.chord), opening.heights());
                self.is_doorway(opening)
                    && (from..=to).contains(&wall.chord.local(&at).x)
                    && sill <= height + STEP
                    && head >= height + LOWEST_DOOR
            };
            body.depth(&wall.block(&piece.segment), LEAST_DEPTH).is_some()
                && !self.openings[piece.wall].iter().any(|&opening| lets_through(&house.openings[opening]))
        });
        met.next().map(|piece| piece.wall)
    }

    /// Whether a room is one that people are meant to enter: not a duct, a planter or a void with no floor.
    pub fn is_proper(&self, room: &Room) -> bool {
        let has_floor = |at: &Vec2| !self.footings(room.level, at, room.inside.y).is_empty();
        let is_void = || {
            self.has_slabs[room.level]
                && !has_floor(&flat(&room.inside))
                && !room.samples().iter().any(|(at, _)| has_floor(at))
        };
        room.is_tall() && room.floor_area >= SMALLEST_ROOM && !(self.house.levels[room.level].is_upstairs && is_void())
    }

    /// Whether something that is not modelled stands near a point.
    fn is_near_unmodelled(&self, point: &Vec2) -> bool {
        let is_near =
            |index: usize| ((self.house.unmodelled_places[index] - point).norm() <= UNMODELLED_REACH).then_some(());
        find_near(&self.unmodelled, &plumb(point, UNMODELLED_REACH), is_near).is_some()
    }

    /// A finding that something is not there to stand on. Near what is not modelled, that is only a doubt.
    pub fn unless_unmodelled(&self, finding: Finding, at: &Vec2) -> Finding {
        finding.with_severity(if self.is_near_unmodelled(at) { Severity::Unverified } else { Severity::Error })
    }

    /// How far an opening is from lying in its host, and past what.
    pub fn excess(&self, opening: &Opening) -> (f64, &'static str) {
        let ([sill, head], middle) = (opening.heights(), flat(&opening.centre));
        let excesses = match opening.host {
            Host::Wall(wall) => {
                let wall = &self.house.walls[wall];
                let [from, to] = opening.span(&wall.chord);
                let foot = wall.chord.nearest(&middle);
                let bow = wall.pieces.iter().map(|piece| piece.distance(&foot)).fold(f64::INFINITY, f64::min);
                let aside = wall.chord.local(&middle).y.abs().max(bow) - wall.thickness / 2.0;
                [wall.base - sill, head - wall.top(), -from, to - wall.chord.length(), aside]
            }
            Host::Roof(roof) => {
                let roof = &self.house.roofs[roof];
                let eaves = roof.walls.eaves().max;
                let local = |point: &Vec2| flat(&roof.pose.unapply(&raised(point, 0.0)));
                let [from, to] = [opening.line().from, opening.line().to].map(|jamb| local(&jamb));
                let along = (to - from).iamax();
                let over = |jamb: Vec2| roof.walls.height_at(&jamb.sup(&-eaves).inf(&eaves)).unwrap_or(0.0);
                let aside = (from[1 - along].abs() - eaves[1 - along] + roof.wall_thickness / 2.0).abs();
                let [start, end] = [from, to].map(|jamb| jamb[along].abs() - eaves[along]);
                let top = roof.base() + over(from).min(over(to));
                [roof.base() - sill, head - top, start, end, aside - roof.wall_thickness / 2.0]
            }
        };
        let edges =
            excesses.into_iter().map(|excess| excess - opening.padding).zip(["base", "top", "start", "end", "face"]);
        edges.fold((0.0, ""), |worst, next| if next.0 > worst.0 { next } else { worst })
    }
}

/// Work grows with the meetings of things, so a heap of them is refused before any is done.
pub(super) fn refuse_heaps(house: &House) -> Result<(), String> {
    let walls = |bounds: fn(&Wall, &Segment) -> Aabb| {
        house.walls.iter().flat_map(|wall| wall.pieces.iter().map(move |piece| bounds(wall, piece))).collect()
    };
    let heaps: [(&str, Vec<Aabb>); 3] = [
        ("walls", walls(level_bounds)),
        ("walls", walls(|wall, piece| wall.block(piece).bounds())),
        ("floors, roofs, stairs or columns", solids(house).map(|(_, bounds)| bounds).collect()),
    ];
    for (what, boxes) in heaps {
        let limit = CROWD_LIMIT.0 + CROWD_LIMIT.1 * boxes.len();
        if boxes.len() * boxes.len() / 2 > limit && near_pairs(&boxes, JOINT_GAP).nth(limit).is_some() {
            return Err(format!(
                "its {what} lie in a heap: more than the limit of {limit} pairs of them touch or cross"
            ));
        }
    }
    Ok(())
}

fn solids(house: &House) -> impl Iterator<Item = ((Element, usize), Aabb)> {
    let whole =
        |kind, boxes: Vec<Aabb>| boxes.into_iter().enumerate().map(move |(index, it)| ((Element(kind, index), 0), it));
    let treads = house.stairs.iter().enumerate().flat_map(|(index, stair)| {
        stair
            .treads
            .iter()
            .enumerate()
            .map(move |(number, tread)| ((Element(Kind::Stair, index), number), tread.bounds()))
    });
    whole(Kind::Slab, house.slabs.iter().map(|slab| slab.bounds).collect())
        .chain(whole(Kind::Ceiling, house.ceilings.iter().map(|ceiling| ceiling.bounds).collect()))
        .chain(whole(Kind::Roof, house.roofs.iter().map(|roof| roof.bounds()).collect()))
        .chain(whole(Kind::Column, house.columns.iter().map(|column| column.block().bounds()).collect()))
        .chain(treads)
}
