//! Rooms, which are what the walls' centrelines enclose, and the two checks that need them.

use plumbline_report::Finding;
use plumbline_report::number::grouped;

use super::pieces::Pieces;
use super::regions::{OUTSIDE, Regions};
use super::wording::{Element, place, spot};
use crate::geometry::{UnionFind, Vec2};
use crate::house::model::{House, Item, OpeningKind};
use crate::house::plan::{Segment, across, flat, raised};

/// A region narrower than this on average, in metres, is a gap between doubled walls and not a room.
const SLIVER: f64 = 0.11;

/// The regions of each level.
pub(super) struct Rooms<'a> {
    house: &'a House,
    levels: Vec<Regions>,
    /// The height of each level that has walls.
    floors: Vec<f64>,
}

impl<'a> Rooms<'a> {
    pub fn new(house: &'a House, pieces: &Pieces) -> Self {
        let count = house.entrance_levels.len();
        let (mut lines, mut floors) = (vec![Vec::new(); count], vec![0.0; count]);
        for (index, wall) in house.walls.iter().enumerate() {
            floors[wall.level] = wall.base;
            lines[wall.level].extend(&wall.pieces);
            // A wall that stops at the face of another closes the room as well as one that meets its centreline.
            for end in [wall.chord.from, wall.chord.to] {
                let bridges =
                    pieces.joined(index, end).map(|piece| Segment { from: end, to: piece.segment.nearest(&end) });
                lines[wall.level].extend(bridges.filter(|bridge| bridge.length() > 1e-6));
            }
        }
        Self { house, levels: lines.iter().map(|lines| Regions::new(lines)).collect(), floors }
    }

    pub fn items_outside(&self) -> Vec<Finding> {
        let standing = self.house.items.iter().enumerate().filter(|(_, item)| !item.attached);
        let outside = standing.filter(|(_, item)| self.levels[item.level].at(&flat(&item.centre())) == OUTSIDE);
        let finding = |(index, item): (usize, &Item)| {
            let (at, part) = (item.pose.translation, Element::Item(index).submitted(self.house));
            Finding::new("", format!("{}, at {}, is in no room of its level", item.name, place(&at)))
                .about(vec![part], spot(&at))
        };
        outside.map(finding).collect()
    }

    pub fn unreachable(&self) -> Vec<Finding> {
        // Spaces are numbered level after level, and the street comes last.
        let mut firsts = vec![0];
        self.levels.iter().for_each(|regions| firsts.push(firsts[firsts.len() - 1] + regions.count()));
        let street = firsts[self.levels.len()];
        let mut linked = UnionFind::new(street + 1);
        let space = |level: usize, at: &Vec2| firsts[level] + self.levels[level].at(at);

        for level in (0..self.levels.len()).filter(|&level| self.house.entrance_levels[level]) {
            linked.union(street, firsts[level] + OUTSIDE);
        }
        for door in self.house.openings.iter().filter(|opening| opening.kind == OpeningKind::Door) {
            let wall = &self.house.walls[door.wall];
            let [from, to] = door.span(wall);
            let (from, to) = (from.max(0.0), to.min(wall.chord.length()));
            if from < to {
                // Just off its middle, so that rounding does not pick the room when a partition ends there.
                let cut = wall.chord.at(from + 0.499 * (to - from));
                let piece = wall
                    .pieces
                    .iter()
                    .min_by(|a, b| a.distance(&cut).total_cmp(&b.distance(&cut)))
                    .unwrap_or(&wall.chord);
                let (middle, step) =
                    (piece.nearest(&cut), across(&piece.direction()) * (wall.thickness / 2.0).max(SLIVER));
                linked.union(space(wall.level, &(middle + step)), space(wall.level, &(middle - step)));
            }
        }
        let mut served = vec![false; self.levels.len()];
        for [foot, head] in &self.house.climbs {
            // Winders and spirals end nearer their foot than their segments say.
            let exit = if self.levels[head.level].at(&head.at) == OUTSIDE { foot.at } else { head.at };
            let exit = if self.levels[head.level].at(&exit) == OUTSIDE { head.at } else { exit };
            linked.union(space(foot.level, &foot.at), space(head.level, &exit));
            (served[foot.level], served[head.level]) = (true, true);
        }

        let mut findings = Vec::new();
        for (level, regions) in self.levels.iter().enumerate() {
            for (room, shape) in regions.shapes().iter().enumerate().skip(1) {
                if shape.area > SLIVER * shape.perimeter / 2.0 && !linked.connected(street, firsts[level] + room) {
                    let (at, area) = (raised(&shape.inside, self.floors[level]), grouped(shape.area, 1));
                    let message = format!("no doors lead from outside to the room of {area} m² at {}", place(&at));
                    let stairless = !self.house.entrance_levels[level] && !served[level];
                    let help = stairless.then(|| "no stair or lift serves its level".to_owned());
                    findings.push(Finding { help, ..Finding::new("", message).about(Vec::new(), spot(&at)) });
                }
            }
        }
        findings
    }
}
