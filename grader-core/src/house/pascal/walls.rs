//! Walls and their openings as a scene writes them, in the frame of their level.

use super::fields::{Fields, Read};
use crate::geometry::{Vec2, near_pairs};
use crate::house::model::{Leaf, OpeningKind};
use crate::house::plan::{Segment, across};

/// Ends nearer than this to another wall's line, in metres, are joined to it.
const JOINED: f64 = 0.001;
/// Real walls meet a handful of others each. A heap is refused later, and need not be mitred first.
const PAIRS_PER_WALL: usize = 64;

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
    pub lift: f64,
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
        Ok(Self { node, line, chord, inset, bow, thickness, height: fields.size("height")?, lift: 0.0 })
    }

    /// The middle of its centreline.
    pub fn middle(&self) -> Vec2 {
        let half = self.chord.length() / 2.0;
        self.chord.middle() - across(&self.chord.direction()) * self.bow.clamp(-half, half)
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

/// The leaves of a door that sweep the floor.
pub(super) fn leaves(kind: OpeningKind, fields: Fields, width: f64) -> Read<Vec<Leaf>> {
    if kind == OpeningKind::Window || fields.text("openingKind") == Some("opening") {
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
