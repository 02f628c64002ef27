//! A house as the grader sees it, whether it came from a Pascal scene or from a layout.
//!
//! Lengths are in metres and Y is up, as in Pascal. Everything is in the site's frame, where Pascal draws it.

use std::collections::BTreeMap;

use plumbline_report::house::Elements;

use super::plan::{self, Block, Segment, flat, raised};
use crate::geometry::{Rigid, Vec2, Vec3};

/// Walls, openings and items with their frames composed and their defaults applied.
#[derive(Debug, Clone, Default)]
pub struct House {
    /// For each level, whether its doors can lead to the street.
    pub entrance_levels: Vec<bool>,
    /// The height of the lowest level that has walls.
    pub ground: f64,
    pub walls: Vec<Wall>,
    pub openings: Vec<Opening>,
    pub items: Vec<Item>,
    pub slabs: Vec<Slab>,
    /// The two ends of each flight of stairs or ride in a lift.
    pub climbs: Vec<[Landing; 2]>,
    /// The name of each node that was discarded, and why.
    pub dropped: Vec<(String, String)>,
    /// A sentence on each body that is in the file and not in the house.
    pub unmeasured: Vec<String>,
    /// How many nodes there are of each type that is not modelled.
    pub unmodelled: BTreeMap<String, usize>,
}

#[derive(Debug, Clone)]
pub struct Wall {
    pub name: String,
    pub level: usize,
    /// From one end of its centreline to the other.
    pub chord: Segment,
    /// Its centreline: the chord, or an arc in short pieces.
    pub pieces: Vec<Segment>,
    pub base: f64,
    /// How much of `base` is owed to the slab that it stands on.
    pub lift: f64,
    pub thickness: f64,
    pub height: f64,
    /// Whether its thickness and its height are known. A layout may leave them open.
    pub stated: [bool; 2],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum OpeningKind {
    Door,
    Window,
}

#[derive(Debug, Clone)]
pub struct Opening {
    pub name: String,
    pub kind: OpeningKind,
    pub wall: usize,
    pub centre: Vec3,
    pub width: f64,
    pub height: f64,
    /// Whether its width, its height and its sill are known.
    pub stated: [bool; 3],
    /// The leaves that sweep the floor.
    pub leaves: Vec<Leaf>,
}

/// A hinged leaf, in the frame of its wall.
#[derive(Debug, Clone, Copy)]
pub struct Leaf {
    /// −1 if the hinge is at the jamb nearer the wall's start, 1 if at the other.
    pub jamb: f64,
    /// 1 if it opens towards the wall's normal, −1 if away.
    pub side: f64,
    pub width: f64,
}

#[derive(Debug, Clone)]
pub struct Item {
    pub name: String,
    pub asset: String,
    pub level: usize,
    /// The item that carries it.
    pub parent: Option<usize>,
    /// Its frame: the origin is its bottom centre, and +Z its front.
    pub pose: Rigid,
    /// Width, height and depth.
    pub size: Vec3,
    /// Whether `size` is known.
    pub sized: bool,
    /// How much of its height is owed to the slab that it stands on.
    pub lift: f64,
    /// Whether it is made to hang on a wall or ceiling.
    pub attached: bool,
    /// Its own yaw as written, if that looks like degrees.
    pub written_degrees: Option<f64>,
    /// How far it would turn, in radians, if it and its carriers had such yaws read as degrees.
    pub degrees_turn: f64,
}

#[derive(Debug, Clone)]
pub struct Slab {
    pub name: String,
    /// Its outline, then its holes.
    pub rings: Vec<Vec<Vec2>>,
    pub top: f64,
    pub thickness: f64,
}

/// A place where one steps on or off a stair or lift.
#[derive(Debug, Clone, Copy)]
pub struct Landing {
    pub level: usize,
    pub at: Vec2,
}

impl House {
    pub fn elements(&self) -> Elements {
        Elements { walls: self.walls.len(), openings: self.openings.len(), items: self.items.len() }
    }

    /// Its walls, openings, items and slabs after a turn about the vertical and a shift.
    pub fn moved(mut self, motion: &Rigid) -> Self {
        let rise = motion.translation.y;
        self.ground += rise;
        for wall in &mut self.walls {
            wall.chord = wall.chord.moved(motion);
            wall.pieces.iter_mut().for_each(|piece| *piece = piece.moved(motion));
            wall.base += rise;
        }
        self.openings.iter_mut().for_each(|opening| opening.centre = motion.apply(&opening.centre));
        self.items.iter_mut().for_each(|item| item.pose = motion.after(&item.pose));
        for slab in &mut self.slabs {
            slab.rings.iter_mut().flatten().for_each(|corner| *corner = flat(&motion.apply(&raised(corner, 0.0))));
            slab.top += rise;
        }
        self
    }

    /// The centre of an opening, with heights counted from the floor that its wall stands on.
    pub fn opening_place(&self, opening: &Opening) -> Vec3 {
        opening.centre - Vec3::y() * self.walls[opening.wall].lift
    }
}

impl Wall {
    /// The height of its level's floor.
    pub fn floor(&self) -> f64 {
        self.base - self.lift
    }

    pub fn length(&self) -> f64 {
        self.pieces.iter().map(Segment::length).sum()
    }

    pub fn centre(&self) -> Vec3 {
        let count = self.pieces.len();
        raised(&((self.pieces[count / 2].from + self.pieces[(count - 1) / 2].to) / 2.0), self.base + self.height / 2.0)
    }

    /// The body round one piece of its centreline.
    pub fn block(&self, piece: &Segment) -> Block {
        let half = Vec2::new(piece.length(), self.thickness) / 2.0;
        Block { centre: piece.middle(), axis: piece.direction(), half, heights: [self.base, self.base + self.height] }
    }
}

impl OpeningKind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Door => "door",
            Self::Window => "window",
        }
    }

    /// Pascal's width and height for one that states none.
    pub fn default_size(self) -> [f64; 2] {
        match self {
            Self::Door => [0.9, 2.1],
            Self::Window => [1.5, 1.5],
        }
    }
}

impl Opening {
    /// How far its jambs are from the start of its wall.
    pub fn span(&self, wall: &Wall) -> [f64; 2] {
        let middle = wall.chord.local(&flat(&self.centre)).x;
        [middle - self.width / 2.0, middle + self.width / 2.0]
    }

    /// The heights of its sill and its head.
    pub fn heights(&self) -> [f64; 2] {
        [self.centre.y - self.height / 2.0, self.centre.y + self.height / 2.0]
    }
}

impl Item {
    /// Its bottom centre, with heights counted from the floor that it stands on.
    pub fn place(&self) -> Vec3 {
        self.pose.translation - Vec3::y() * self.lift
    }

    pub fn centre(&self) -> Vec3 {
        self.pose.apply(&(Vec3::y() * self.size.y / 2.0))
    }

    /// The way that it faces, in radians from +Z towards +X.
    pub fn yaw(&self) -> f64 {
        let front = self.pose.axis(2);
        libm::atan2(front.x, front.z)
    }

    /// How far it leans from upright, in radians.
    pub fn tilt(&self) -> f64 {
        libm::acos(self.pose.axis(1).y.clamp(-1.0, 1.0))
    }

    /// Its box; or, if it leans, the least upright box round that.
    pub fn block(&self) -> Block {
        let axis = flat(&self.pose.axis(0)).try_normalize(1e-9).unwrap_or(Vec2::x());
        let reach = |direction: Vec3| self.pose.rotation.tr_mul(&direction).abs().dot(&self.size) / 2.0;
        let half = Vec2::new(reach(raised(&axis, 0.0)), reach(raised(&plan::across(&axis), 0.0)));
        let (centre, rise) = (self.centre(), reach(Vec3::y()));
        Block { centre: flat(&centre), axis, half, heights: [centre.y - rise, centre.y + rise] }
    }
}

impl Slab {
    /// Whether a point is over it, or within `margin` of an edge.
    pub fn reaches(&self, point: &Vec2, margin: f64) -> bool {
        let mut inside = self.rings.iter().map(|ring| plan::encloses(ring, point));
        (inside.next() == Some(true) && !inside.any(|in_hole| in_hole))
            || self.rings.iter().flat_map(|ring| plan::edges(ring)).any(|edge| edge.distance(point) < margin)
    }
}
