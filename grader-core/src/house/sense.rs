//! The ten checks that need no key: what any builder would object to.

use std::collections::BTreeMap;

use plumbline_report::number::{grouped, round};
use plumbline_report::{Finding, Severity};

use super::collisions::obstacles;
use super::pairs::{Counterparts, degrees_help};
use super::pieces::Pieces;
use super::rooms::Rooms;
use super::wording::{Element, counting, length, mm, place, spot};
use super::{LEAST_DEPTH, PAIR_BUDGET};
use crate::check::Outcome;
use crate::geometry::{Aabb, Bvh, ConvexPolygon, Vec2, Vec3, near_pairs};
use crate::house::model::{House, Item};
use crate::house::plan::{Block, Segment, across, edges, find_near, flat, raised, shared};

/// Walls that part at more than this sine, 0.6°, branch. They do not share a line.
const SAME_LINE_SINE: f64 = 0.01;

pub(super) fn check(house: &House, pieces: &Pieces, key: Option<&Counterparts>) -> Vec<(&'static str, Outcome)> {
    use Severity::{Error, Warning};
    let rooms = Rooms::new(house, pieces);
    let checks = [
        ("opening_outside_wall", Error, "openings that leave their wall", openings_outside_walls(house)),
        ("overlapping_openings", Error, "pairs of openings that overlap", overlapping_openings(house)),
        ("duplicate_wall", Error, "pairs of walls that share a stretch", duplicate_walls(house, pieces)),
        ("item_in_wall", Error, "items that enter a wall", items_in_walls(house, pieces)),
        ("free_wall_end", Warning, "wall ends that meet no wall", free_wall_ends(house, pieces)),
        ("item_outside", Warning, "items in no room", rooms.items_outside()),
        ("unreachable_room", Warning, "rooms with no way in", rooms.unreachable()),
        ("blocked_door_swing", Warning, "doors that swing into an item", blocked_doors(house)),
        ("degrees_as_radians", Warning, "yaws that look like degrees", degrees_as_radians(house, key)),
        ("dropped_node", Warning, "nodes dropped on import", dropped_nodes(house)),
    ];
    let outcome = |(id, severity, what, findings): (&'static str, Severity, &str, Vec<Finding>)| {
        let stopped = what.starts_with("pairs") && findings.len() == PAIR_BUDGET;
        (id, counting(what, stopped, findings.into_iter().map(|finding| finding.with_severity(severity)).collect()))
    };
    checks.map(outcome).into()
}

/// A finding about submitted elements. [`check`] gives it its id and severity.
fn finding(house: &House, elements: &[Element], at: &Vec3, message: String) -> Finding {
    let parts = elements.iter().map(|element| element.submitted(house)).collect();
    Finding::new("", format!("{message}, at {}", place(at))).about(parts, spot(at))
}

fn too_deep(finding: Finding, depth: f64) -> Finding {
    finding.measuring(mm(depth), mm(LEAST_DEPTH), "mm")
}

fn openings_outside_walls(house: &House) -> Vec<Finding> {
    let mut alongs =
        house.openings.iter().map(|opening| house.walls[opening.wall].chord.local(&flat(&opening.centre)).x);
    let all_fractions = alongs.all(|along| (-1e-6..=1.0 + 1e-6).contains(&along));
    let mut findings = Vec::new();
    for (index, opening) in house.openings.iter().enumerate() {
        let wall = &house.walls[opening.wall];
        let ([from, to], [sill, head]) = (opening.span(wall), opening.heights());
        let excesses = [
            (wall.base - sill, "base"),
            (head - wall.base - wall.height, "top"),
            (-from, "start"),
            (to - wall.chord.length(), "end"),
        ];
        let (excess, edge) =
            excesses.into_iter().fold((0.0, ""), |worst, next| if next.0 > worst.0 { next } else { worst });
        if excess > LEAST_DEPTH {
            let message = format!("{} passes the {edge} of {} by {}", opening.name, wall.name, length(excess));
            let help = (all_fractions && -from > LEAST_DEPTH).then(|| {
                let cause = "position[0] is in metres from the wall's start, and here all are within 0 to 1, as if they were fractions";
                match round((from + to) / 2.0 * wall.chord.length(), 3) {
                    0.0 => cause.to_owned(),
                    metres => format!("{cause}; this one would be {}", grouped(metres, 3)),
                }
            });
            findings.push(Finding {
                help,
                ..too_deep(finding(house, &[Element::Opening(index)], &opening.centre, message), excess)
            });
        }
    }
    findings
}

/// The stretch of `a` that `b` shares, if both lie in one line.
fn common_stretch(a: &Segment, b: &Segment) -> Option<[f64; 2]> {
    a.stretch(b, LEAST_DEPTH).filter(|_| a.direction().perp(&b.direction()).abs() <= SAME_LINE_SINE)
}

fn overlapping_openings(house: &House) -> Vec<Finding> {
    let openings = &house.openings;
    let (mut sills, mut boxes) = (Vec::new(), Vec::new());
    for opening in openings {
        let wall = &house.walls[opening.wall];
        let ([from, to], [bottom, top]) = (opening.span(wall).map(|along| wall.chord.at(along)), opening.heights());
        let sill = Segment { from, to };
        boxes.push(sill.bounds(bottom).union(&sill.bounds(top)));
        sills.push(sill);
    }
    let overlap = |(a, b): (usize, usize)| {
        let [from, to] = common_stretch(&sills[a], &sills[b])?;
        let depth = (to - from).min(shared(openings[a].heights(), openings[b].heights()));
        (depth > LEAST_DEPTH && house.walls[openings[a].wall].level == house.walls[openings[b].wall].level).then(|| {
            let at = raised(&sills[a].at((from + to) / 2.0), boxes[a].intersection(&boxes[b]).centre().y);
            let message = format!("{} and {} overlap by {}", openings[a].name, openings[b].name, length(depth));
            too_deep(finding(house, &[Element::Opening(a), Element::Opening(b)], &at, message), depth)
        })
    };
    near_pairs(&boxes, LEAST_DEPTH).filter_map(overlap).take(PAIR_BUDGET).collect()
}

fn duplicate_walls(house: &House, pieces: &Pieces) -> Vec<Finding> {
    let mut doubled: BTreeMap<[usize; 2], (f64, Vec2)> = BTreeMap::new();
    for (a, b) in pieces.pairs().filter(|(a, b)| a.wall != b.wall) {
        if let Some([from, to]) = common_stretch(&a.segment, &b.segment) {
            doubled.entry([a.wall, b.wall]).or_insert((0.0, a.segment.at((from + to) / 2.0))).0 += to - from;
        }
    }
    let found = doubled.into_iter().filter(|(_, (common, _))| *common > LEAST_DEPTH).map(|(pair, (common, at))| {
        let [a, b] = pair.map(|wall| &house.walls[wall]);
        let message = format!("{} and {} share {} of centreline", a.name, b.name, length(common));
        too_deep(finding(house, &pair.map(Element::Wall), &raised(&at, a.centre().y), message), common)
    });
    found.take(PAIR_BUDGET).collect()
}

fn items_in_walls(house: &House, pieces: &Pieces) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (index, item) in house.items.iter().enumerate().filter(|(_, item)| !item.attached) {
        let block = item.block();
        let near = pieces.around(item.level, &block.centre, block.half.norm());
        let entered = near.filter_map(|piece| {
            Some((block.depth(&house.walls[piece.wall].block(&piece.segment), LEAST_DEPTH)?, piece))
        });
        if let Some((depth, piece)) = entered.max_by(|a, b| a.0.total_cmp(&b.0)) {
            let corners = block.corners().map(|corner| piece.segment.nearest(&corner));
            let at = corners
                .into_iter()
                .min_by(|a, b| block.distance(a).total_cmp(&block.distance(b)))
                .unwrap_or(block.centre);
            let message = format!("{} is {} into {}", item.name, length(depth), house.walls[piece.wall].name);
            let parts = [Element::Item(index), Element::Wall(piece.wall)];
            findings.push(too_deep(finding(house, &parts, &raised(&at, item.centre().y), message), depth));
        }
    }
    findings
}

fn free_wall_ends(house: &House, pieces: &Pieces) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (index, wall) in house.walls.iter().enumerate() {
        for (end, word) in [(wall.chord.from, "start"), (wall.chord.to, "end")] {
            if pieces.joined(index, end).next().is_none() {
                let message = format!("the {word} of {} meets no other wall", wall.name);
                findings.push(finding(house, &[Element::Wall(index)], &raised(&end, wall.centre().y), message));
            }
        }
    }
    findings
}

fn blocked_doors(house: &House) -> Vec<Finding> {
    let (blocks, boxes) = obstacles(house);
    let tree = Bvh::new(&boxes);
    let mut findings = Vec::new();
    for (index, door) in house.openings.iter().enumerate() {
        let wall = &house.walls[door.wall];
        let (along, [from, to]) = (wall.chord.direction(), door.span(wall));
        let blocker = door.leaves.iter().find_map(|leaf| {
            let hinge = wall.chord.at(if leaf.jamb < 0.0 { from } else { to });
            let sweep = Sweep { hinge, shut: along * -leaf.jamb, open: across(&along) * leaf.side, radius: leaf.width };
            let blocks_it = |item: usize| {
                let level =
                    house.items[item].level == wall.level && shared(blocks[item].heights, door.heights()) > LEAST_DEPTH;
                (level && sweep.meets(&blocks[item])).then_some(item)
            };
            let reach = Aabb::around(door.heights().map(|height| raised(&hinge, height))).grown(leaf.width);
            find_near(&tree, &reach, blocks_it)
        });
        if let Some(item) = blocker {
            let message = format!("{} is in the swing of {}", house.items[item].name, door.name);
            findings.push(finding(house, &[Element::Opening(index), Element::Item(item)], &door.centre, message));
        }
    }
    findings
}

/// The quarter disc that a leaf sweeps.
struct Sweep {
    hinge: Vec2,
    /// The leaf's direction when shut.
    shut: Vec2,
    open: Vec2,
    radius: f64,
}

impl Sweep {
    /// Whether a box reaches more than [`LEAST_DEPTH`] into it.
    fn meets(&self, block: &Block) -> bool {
        // Moves each edge of the sweep in by that depth, and clips the box to the two straight ones.
        let local =
            |corner: Vec2| Vec2::new(self.shut.dot(&(corner - self.hinge)), self.open.dot(&(corner - self.hinge)));
        let mut outline = ConvexPolygon::new(block.corners().map(local));
        (0..2).for_each(|axis| outline.clip(|point| point[axis] - LEAST_DEPTH));
        edges(outline.corners()).any(|edge| edge.distance(&Vec2::zeros()) < self.radius - LEAST_DEPTH)
    }
}

fn degrees_as_radians(house: &House, key: Option<&Counterparts>) -> Vec<Finding> {
    let suspect = |(index, item): (usize, &Item)| {
        let message = format!("{} has a yaw of {} radians, which looks like degrees", item.name, item.written_degrees?);
        let help = degrees_help(item, key.and_then(|key| Some((key.item(index)?, key.rules))));
        Some(Finding { help, ..finding(house, &[Element::Item(index)], &item.pose.translation, message) })
    };
    house.items.iter().enumerate().filter_map(suspect).collect()
}

fn dropped_nodes(house: &House) -> Vec<Finding> {
    house.dropped.iter().map(|(name, reason)| Finding::new("", format!("{name} is dropped: {reason}"))).collect()
}
