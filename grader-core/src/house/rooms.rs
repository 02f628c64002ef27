//! Rooms, which are what the walls' centrelines enclose.
//!
//! Every region of every level, its outside included, is a numbered *space*. A room is a space that is enclosed and is
//! more than a gap between doubled walls.

use std::collections::BTreeMap;

use super::limits::{HEADROOM, LEAST_DEPTH, STEP};
use super::model::{Host, House, Opening, Wall};
use super::pieces::Pieces;
use super::plan::{Segment, across, encloses, flat, raised};
use super::regions::{OUTSIDE, Regions};
use crate::geometry::{Aabb, Vec2, Vec3};

/// A region narrower than this on average, in metres, is a gap between doubled walls.
const SLIVER: f64 = 0.11;
/// A room is sampled at about this spacing, in metres, and each of its triangles in at most so many rows.
const SAMPLE_SPACING: f64 = 0.4;
const MAX_SAMPLE_ROWS: f64 = 10.0;

/// A zone is sampled on a grid with this many points each way.
const LABEL_GRID: u32 = 8;

pub(super) struct Rooms {
    levels: Vec<Regions>,
    /// The number of each level's first space, which is its outside; then the number of spaces.
    firsts: Vec<usize>,
    /// By space.
    pub all: BTreeMap<usize, Room>,
}

pub(super) struct Room {
    pub level: usize,
    /// A point of its level's plane that is well inside it.
    pub inside: Vec3,
    /// Between the centrelines of its walls.
    pub area: f64,
    /// Between their faces.
    pub floor_area: f64,
    /// The height that half of its walls reach, by length.
    pub wall_top: f64,
    /// The length of wall that it shares with each other space.
    pub neighbours: BTreeMap<usize, f64>,
    triangles: Vec<[Vec2; 3]>,
}

impl Rooms {
    pub fn new(house: &House, pieces: &Pieces) -> Self {
        let mut lines = vec![Vec::new(); house.levels.len()];
        for (index, wall) in house.walls.iter().enumerate().filter(|(_, wall)| is_barrier(wall)) {
            lines[wall.level].extend(&wall.pieces);
            // A wall that stops at the face of another closes the room as well as one that meets its centreline.
            for end in [wall.chord.from, wall.chord.to] {
                let bridges =
                    pieces.joined(index, end).map(|piece| Segment { from: end, to: piece.segment.nearest(&end) });
                lines[wall.level].extend(bridges.filter(|bridge| bridge.length() > 1e-6));
            }
        }
        let mut rooms = Self { levels: Vec::new(), firsts: vec![0], all: BTreeMap::new() };
        for (level, lines) in lines.iter().enumerate() {
            let (regions, first) = (Regions::new(lines), rooms.firsts[level]);
            rooms.all.extend(measure(house, pieces, level, &regions, first));
            rooms.firsts.push(first + regions.count());
            rooms.levels.push(regions);
        }
        rooms
    }

    pub fn spaces(&self) -> usize {
        self.firsts[self.levels.len()]
    }

    pub fn outside(&self, level: usize) -> usize {
        self.firsts[level] + OUTSIDE
    }

    pub fn space_at(&self, level: usize, point: &Vec2) -> usize {
        self.firsts[level] + self.levels[level].at(point)
    }

    pub fn room_at(&self, level: usize, point: &Vec2) -> Option<&Room> {
        self.all.get(&self.space_at(level, point))
    }

    pub fn is_outside(&self, level: usize, point: &Vec2) -> bool {
        self.levels[level].at(point) == OUTSIDE
    }

    /// The names of the zones that lie on each room. A zone names the room that holds most of it.
    pub fn labels<'a>(&self, house: &'a House) -> BTreeMap<usize, Vec<&'a str>> {
        let mut labels: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for zone in &house.zones {
            let mut votes: BTreeMap<usize, usize> = BTreeMap::new();
            let bounds = Aabb::around(zone.outline.iter().map(|corner| raised(corner, 0.0)));
            let share = |step: u32| (f64::from(step) + 0.5) / f64::from(LABEL_GRID);
            let grid =
                (0..LABEL_GRID * LABEL_GRID).map(|cell| Vec2::new(share(cell / LABEL_GRID), share(cell % LABEL_GRID)));
            let points = grid.map(|shares| flat(&bounds.min) + flat(&bounds.extents()).component_mul(&shares));
            for point in points.filter(|point| encloses(&zone.outline, point)) {
                *votes.entry(self.space_at(zone.level, &point)).or_default() += 1;
            }
            let all: usize = votes.values().sum();
            if let Some((space, _)) = votes.into_iter().find(|(_, count)| 2 * count > all) {
                labels.entry(space).or_default().push(zone.label.as_str());
            }
        }
        labels
    }

    /// The spaces on the two sides of an opening in a wall.
    pub fn sides(&self, house: &House, opening: &Opening) -> Option<[usize; 2]> {
        let Host::Wall(wall) = opening.host else { return None };
        let wall = &house.walls[wall];
        let [from, to] = opening.span(&wall.chord);
        let (from, to) = (from.max(0.0), to.min(wall.chord.length()));
        // Just off its middle, so that rounding does not pick the room when a partition ends there.
        let cut = wall.chord.at(from + 0.499 * (to - from));
        let piece = wall.pieces.iter().min_by(|a, b| a.distance(&cut).total_cmp(&b.distance(&cut)))?;
        let (middle, step) = (piece.nearest(&cut), across(&piece.direction()) * (wall.thickness / 2.0).max(SLIVER));
        (from < to).then(|| [middle + step, middle - step].map(|side| self.space_at(wall.level, &side)))
    }
}

/// Whether a wall is neither a kerb to step over nor a beam to walk under.
fn is_barrier(wall: &Wall) -> bool {
    wall.height > STEP && wall.offset() < HEADROOM
}

/// The rooms of one level, whose spaces are numbered from `first`.
fn measure(house: &House, pieces: &Pieces, level: usize, regions: &Regions, first: usize) -> BTreeMap<usize, Room> {
    let (mut rooms, floor) = (BTreeMap::new(), house.levels[level].floor);
    for (region, shape) in regions.shapes().iter().enumerate().skip(1).filter(|(_, shape)| shape.mean_width() > SLIVER)
    {
        let (inside, area) = (raised(&shape.inside, floor), shape.area);
        let (neighbours, triangles) = (BTreeMap::new(), Vec::new());
        rooms.insert(
            first + region,
            Room { level, inside, area, floor_area: area, wall_top: floor, neighbours, triangles },
        );
    }
    for (region, corners) in regions.triangles() {
        rooms.entry(first + region).and_modify(|room| room.triangles.push(corners));
    }
    let mut tops: BTreeMap<usize, Vec<(f64, f64)>> = BTreeMap::new();
    for (border, [own, other]) in regions.borders() {
        let Some(room) = rooms.get_mut(&(first + own)) else { continue };
        *room.neighbours.entry(first + other).or_default() += border.length();
        let middle = border.middle();
        let near =
            pieces.around(level, &middle, LEAST_DEPTH).filter(|piece| piece.segment.distance(&middle) <= LEAST_DEPTH);
        if let Some(wall) = near.map(|piece| &house.walls[piece.wall]).max_by(|a, b| a.top().total_cmp(&b.top())) {
            room.floor_area -= border.length() * wall.thickness / 2.0;
            tops.entry(first + own).or_default().push((wall.top(), border.length()));
        }
    }
    for (space, mut tops) in tops {
        tops.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut rest = tops.iter().map(|(_, length)| length).sum::<f64>() / 2.0;
        let median = tops.iter().find(|(_, length)| {
            rest -= length;
            rest <= 0.0
        });
        rooms.entry(space).and_modify(|room| room.wall_top = median.map_or(floor, |(top, _)| *top));
    }
    rooms
}

impl Room {
    /// Whether its walls are high enough to stand among. A planter's or a terrace's are not.
    pub fn is_tall(&self) -> bool {
        self.wall_top - self.inside.y >= HEADROOM
    }

    /// Points spread evenly over it, each with the area that it stands for.
    pub fn samples(&self) -> Vec<(Vec2, f64)> {
        let mut samples = Vec::new();
        for [a, b, c] in &self.triangles {
            let area = (b - a).perp(&(c - a)).abs() / 2.0;
            let rows = (area.sqrt() / SAMPLE_SPACING).ceil().clamp(1.0, MAX_SAMPLE_ROWS);
            let cells = (0..rows as u32).flat_map(|i| (0..rows as u32 - i).map(move |j| (f64::from(i), f64::from(j))));
            // Each cell of the grid is two triangles, of which the second may lie past the far edge.
            let centroids = cells.flat_map(|(i, j)| [1.0 / 3.0, 2.0 / 3.0].map(|third| (i + third, j + third)));
            let centroids = centroids.filter(|(u, v)| u + v < rows);
            samples.extend(centroids.map(|(u, v)| (a + ((b - a) * u + (c - a) * v) / rows, area / (rows * rows))));
        }
        samples
    }
}
