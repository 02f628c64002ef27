//! A door or a window.

use crate::geometry::{Vec2, Vec3};
use crate::house::plan::{Segment, flat};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum OpeningKind {
    Door,
    Window,
}

/// What an opening is cut in, by its index in its own list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Host {
    Wall(usize),
    /// A gable, or a wall under the eaves.
    Roof(usize),
}

#[derive(Debug, Clone)]
pub struct Opening {
    pub name: String,
    pub kind: OpeningKind,
    /// Whether it is only a hole, with no leaf or pane.
    pub bare: bool,
    pub host: Host,
    pub level: usize,
    pub centre: Vec3,
    /// The unit vector along its host.
    pub direction: Vec2,
    /// How much of its height is owed to the slab that its wall stands on.
    pub lift: f64,
    pub width: f64,
    pub height: f64,
    /// How far inside its box the hole may be, on every side. An old file gives only the box of a model.
    pub padding: f64,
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
    /// Its centre, with heights counted from the floor that its wall stands on.
    pub fn place(&self) -> Vec3 {
        self.centre - Vec3::y() * self.lift
    }

    /// From one jamb to the other.
    pub fn line(&self) -> Segment {
        let (middle, half) = (flat(&self.centre), self.direction * self.width / 2.0);
        Segment { from: middle - half, to: middle + half }
    }

    /// How far its jambs are along a line.
    pub fn span(&self, line: &Segment) -> [f64; 2] {
        let middle = line.local(&flat(&self.centre)).x;
        [middle - self.width / 2.0, middle + self.width / 2.0]
    }

    /// The heights of its sill and its head.
    pub fn heights(&self) -> [f64; 2] {
        [self.centre.y - self.height / 2.0, self.centre.y + self.height / 2.0]
    }
}
