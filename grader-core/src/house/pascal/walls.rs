//! Walls and their openings as a scene writes them, in the frame of their level.

use super::fields::{Fields, Read};
use crate::geometry::{Vec2, near_pairs};
use crate::house::model::{Leaf, OpeningKind};
use crate::house::plan::{Segment, across};

/// Ends nearer than this to another wall's line, in metres, are joined to it.
const JOINED: f64 = 0.001;
/// Real walls meet a handful of others each. A heap is refused later, and need not be mitred first.
const PAIRS_PER_WALL: usize = 64;

/// How many points along a wall are asked what slab is there.
const STATIONS: usize = 16;

pub(super) struct DrawnWall {
    pub node: usize,
    /// From `start` to `end`.
    pub line: Segment,
    /// The chord of its body's centreline, which `justification` moves off `line`.
    pub chord: Segment,
    /// How far it is moved, along the wall's +Z.
    pub inset: f64,
    pub bow: f64,
    pub thickness: f64,
    pub height: Option<f64>,
    /// The top of the slab that it stands on.
    pub lift: f64,
    /// Its `supportOffset`: how far above that it starts.
    pub offset: f64,
    /// Whether it asks to stand on the ground, whatever slab is there.
    pub is_grounded: bool,
}

impl DrawnWall {
    pub fn read(node: usize, fields: Fields) -> Read<Self> {
        let line = Segment { from: fields.point("start")?, to: fields.point("end")? };
        let layers =
            fields.list("assemblyLayers").iter().map(|layer| Ok(Fields(layer).size("thickness")?.unwrap_or(0.0)));
        let layered: f64 = layers.sum::<Read<f64>>()?;
        let thickness = if layered > 0.0 { layered } else { fields.size("thickness")?.unwrap_or(0.1) };
        let inset = match fields.text("justification") {
            Some("a") => thickness / 2.0,
            Some("b") => -thickness / 2.0,
            _ => 0.0,
        };
        let shift = across(&line.direction()) * inset;
        let chord = Segment { from: line.from + shift, to: line.to + shift };
        let bow = fields.number("curveOffset")?.unwrap_or(0.0);
        let (height, offset) = (fields.size("height")?, fields.number("supportOffset")?.unwrap_or(0.0));
        let is_grounded = fields.text("supportSlabId") == Some("ground");
        Ok(Self { node, line, chord, inset, bow, thickness, height, lift: 0.0, offset, is_grounded })
    }

    pub fn base(&self) -> f64 {
        self.lift + self.offset
    }

    /// The height of its top in its level, where a wall that states no height ends at `plane`.
    /// A wall that stands in a pit keeps its top where it would be on the level.
    pub fn top(&self, plane: f64) -> f64 {
        self.height.map_or(plane, |height| height + if self.is_grounded { self.base() } else { self.base().max(0.0) })
    }

    /// Evenly spread points on its centreline, each with the step from there to a face.
    pub fn stations(&self) -> Vec<(Vec2, Vec2)> {
        let pieces = self.chord.bowed(self.bow);
        let station = |step: usize| {
            let along = (step as f64 + 0.5) / STATIONS as f64 * pieces.len() as f64;
            let piece = pieces[along as usize];
            (piece.from.lerp(&piece.to, along.fract()), across(&piece.direction()) * self.thickness / 2.0)
        };
        (0..STATIONS).map(station).collect()
    }
}

/// Makes the centrelines of justified walls meet again where their drawn lines do.
pub(super) fn mitre(walls: &mut [DrawnWall]) {
    if walls.iter().all(|wall| wall.inset == 0.0) {
        return;
    }
    let boxes: Vec<_> = walls.iter().map(|wall| wall.line.bounds(0.0)).collect();
    for (a, b) in near_pairs(&boxes, JOINED).take(PAIRS_PER_WALL * boxes.len()) {
        let (first, second) = (&walls[a], &walls[b]);
        if first.line.is_parallel(&second.line) || first.bow != 0.0 || second.bow != 0.0 {
            continue;
        }
        let Some(corner) = first.chord.meeting(&second.chord) else { continue };
        for (own, other) in [(a, second.line), (b, first.line)] {
            let wall = &mut walls[own];
            for (drawn, end) in [(wall.line.from, &mut wall.chord.from), (wall.line.to, &mut wall.chord.to)] {
                if other.distance(&drawn) <= JOINED {
                    *end = corner;
                }
            }
        }
    }
}

/// Whether a door or window is only a hole.
pub(super) fn is_bare(fields: Fields) -> bool {
    fields.text("openingKind") == Some("opening") || !fields.flag("visible", true)
}

/// The leaves of a door that sweep the floor.
pub(super) fn leaves(kind: OpeningKind, fields: Fields, width: f64) -> Read<Vec<Leaf>> {
    if kind == OpeningKind::Window || is_bare(fields) {
        return Ok(Vec::new());
    }
    let flip = if fields.pose()?.axis(2).z < 0.0 { -1.0 } else { 1.0 };
    let jamb = if fields.text("hingesSide") == Some("right") { flip } else { -flip };
    let side = if fields.text("swingDirection") == Some("outward") { -flip } else { flip };
    Ok(match fields.text("doorType").unwrap_or("hinged") {
        "hinged" => vec![Leaf { jamb, side, width }],
        "double" | "french" => [-1.0, 1.0].map(|jamb| Leaf { jamb, side, width: width / 2.0 }).to_vec(),
        _ => Vec::new(),
    })
}
