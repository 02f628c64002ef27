//! The lists of all that a house is made of.

use std::collections::BTreeMap;

use plumbline_report::house::Elements;

use super::column::Column;
use super::item::Item;
use super::opening::Opening;
use super::roof::Roof;
use super::slab::Slab;
use super::stair::Stair;
use super::wall::Wall;
use crate::geometry::{Rigid, Vec2, Vec3};
use crate::house::plan::{flat, moved_point, raised};

/// What is built, with frames composed and defaults applied.
#[derive(Debug, Clone, Default)]
pub struct House {
    /// Building by building, from the bottom up.
    pub levels: Vec<Level>,
    pub walls: Vec<Wall>,
    pub openings: Vec<Opening>,
    pub items: Vec<Item>,
    pub slabs: Vec<Slab>,
    pub ceilings: Vec<Slab>,
    pub roofs: Vec<Roof>,
    pub stairs: Vec<Stair>,
    pub columns: Vec<Column>,
    pub lifts: Vec<Lift>,
    pub zones: Vec<Zone>,
    /// The name of each node that was discarded, and why.
    pub dropped: Vec<(String, String)>,
    /// A sentence on each body that is in the file and not in the house.
    pub unmeasured: Vec<String>,
    /// How many nodes there are of each type that is not modelled.
    pub unmodelled: BTreeMap<String, usize>,
    /// Where such nodes stand. They may hold up what is near them.
    pub unmodelled_places: Vec<Vec2>,
    /// Each asset that Pascal refuses to load, with the first item that has it and the reason.
    pub refused_assets: BTreeMap<String, (usize, String)>,
}

#[derive(Debug, Clone)]
pub struct Level {
    pub name: String,
    /// Levels of one building have the same number.
    pub building: usize,
    /// The height of its plane, on which its slabs lie.
    pub floor: f64,
    /// Whether it is above the level that meets the street, and so has no ground to stand on.
    pub is_upstairs: bool,
}

/// A lift. Its shaft is not modelled, only the way that it gives.
#[derive(Debug, Clone)]
pub struct Lift {
    pub at: Vec2,
    pub levels: std::ops::Range<usize>,
}

/// A named area. It is a label, and proves no room.
#[derive(Debug, Clone)]
pub struct Zone {
    pub label: String,
    pub level: usize,
    pub outline: Vec<Vec2>,
}

/// The kinds of thing that are graded, in the order in which a picture has them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Wall,
    Opening,
    Item,
    Slab,
    Ceiling,
    Roof,
    Stair,
    Column,
}

/// One graded thing: its kind, and its index in that kind's list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Element(pub Kind, pub usize);

impl House {
    pub fn elements(&self) -> Elements {
        let [walls, openings, items, slabs, ceilings, roofs, stairs, columns] = self.counts();
        Elements { walls, openings, items, slabs, ceilings, roofs, stairs, columns }
    }

    /// How many there are of each [`Kind`].
    fn counts(&self) -> [usize; 8] {
        let Self { walls, openings, items, slabs, ceilings, roofs, stairs, columns, .. } = self;
        [
            walls.len(),
            openings.len(),
            items.len(),
            slabs.len(),
            ceilings.len(),
            roofs.len(),
            stairs.len(),
            columns.len(),
        ]
    }

    pub fn all(&self) -> impl Iterator<Item = Element> {
        use Kind::{Ceiling, Column, Item, Opening, Roof, Slab, Stair, Wall};
        let kinds = [Wall, Opening, Item, Slab, Ceiling, Roof, Stair, Column].into_iter().zip(self.counts());
        kinds.flat_map(|(kind, count)| (0..count).map(move |index| Element(kind, index)))
    }

    /// An element's index among the parts of the house's picture.
    pub fn part(&self, Element(kind, index): Element) -> usize {
        self.counts()[..kind as usize].iter().sum::<usize>() + index
    }

    /// An element's name, its level and its centre.
    pub fn describe(&self, Element(kind, index): Element) -> (&str, usize, Vec3) {
        match kind {
            Kind::Wall => (&self.walls[index].name, self.walls[index].level, self.walls[index].centre()),
            Kind::Opening => (&self.openings[index].name, self.openings[index].level, self.openings[index].centre),
            Kind::Item => (&self.items[index].name, self.items[index].level, self.items[index].centre()),
            Kind::Slab => (&self.slabs[index].name, self.slabs[index].level, self.slabs[index].bounds.centre()),
            Kind::Ceiling => {
                let ceiling = &self.ceilings[index];
                (&ceiling.name, ceiling.level, ceiling.bounds.centre())
            }
            Kind::Roof => (&self.roofs[index].name, self.roofs[index].level, self.roofs[index].bounds().centre()),
            Kind::Stair => (&self.stairs[index].name, self.stairs[index].level, self.stairs[index].centre()),
            Kind::Column => (&self.columns[index].name, self.columns[index].level, self.columns[index].centre()),
        }
    }

    /// The height of the lowest level that has walls.
    pub fn ground(&self) -> f64 {
        self.walls.iter().map(|wall| wall.floor).reduce(f64::min).unwrap_or(0.0)
    }

    /// Its graded things after a turn about the vertical and a shift, which may differ from level to level.
    pub fn moved(mut self, motion: impl Fn(usize) -> Rigid) -> Self {
        self.levels.iter_mut().enumerate().for_each(|(index, level)| level.floor += motion(index).translation.y);
        for wall in &mut self.walls {
            let motion = motion(wall.level);
            wall.chord = wall.chord.moved(&motion);
            wall.pieces.iter_mut().for_each(|piece| *piece = piece.moved(&motion));
            wall.base += motion.translation.y;
            wall.floor += motion.translation.y;
        }
        for opening in &mut self.openings {
            let motion = motion(opening.level);
            opening.centre = motion.apply(&opening.centre);
            opening.direction = flat(&(motion.rotation * raised(&opening.direction, 0.0)));
        }
        self.items.iter_mut().for_each(|item| item.pose = motion(item.level).after(&item.pose));
        self.slabs.iter_mut().chain(&mut self.ceilings).for_each(|slab| *slab = slab.moved(&motion(slab.level)));
        self.roofs.iter_mut().for_each(|roof| roof.pose = motion(roof.level).after(&roof.pose));
        self.stairs.iter_mut().for_each(|stair| stair.shift(&motion(stair.level)));
        self.columns.iter_mut().for_each(|column| column.pose = motion(column.level).after(&column.pose));
        for zone in &mut self.zones {
            zone.outline.iter_mut().for_each(|corner| *corner = moved_point(&motion(zone.level), corner));
        }
        self
    }
}
