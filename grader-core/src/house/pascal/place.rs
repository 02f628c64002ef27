//! Walks a scene's tree and places each wall, opening and item in the site's frame.

use std::f64::consts::{FRAC_PI_2, TAU};
use std::ops::Range;

use super::Graph;
use super::fields::{Fields, Read, required};
use super::levels::{CEILING_CLEARANCE, Level, stack};
use super::tree::Tree;
use super::walls::leaves;
use crate::geometry::{Rigid, Vec3};
use crate::house::model::{House, Item, Landing, Leaf, Opening, OpeningKind, Slab, Wall};
use crate::house::plan::{flat, frame, raised};

/// The types that are graded, and so must not go unseen.
const GRADED_TYPES: [&str; 4] = ["wall", "door", "window", "item"];

/// What a node takes from its parent.
#[derive(Clone, Copy)]
struct Host {
    frame: Rigid,
    level: usize,
    lift: f64,
    kind: HostKind,
}

#[derive(Clone, Copy, PartialEq)]
enum HostKind {
    Floor,
    Wall(usize),
    Item(usize),
    /// A ceiling or a shelf.
    Other,
}

struct Placer<'a> {
    tree: &'a Tree<'a>,
    levels: &'a [Level],
    /// For each level, the levels of its building.
    storeys: &'a [Range<usize>],
    house: House,
}

/// The house that Pascal would draw for a graph.
pub(crate) fn place(graph: &Graph) -> Result<House, String> {
    let tree = Tree::repair(graph);
    if tree.roots.is_empty() {
        return Err(
            "it holds no Pascal scene: \"rootNodeIds\" was expected to name a node that has no parent".to_owned()
        );
    }
    let mut cut = tree.cut.clone();
    let (levels, storeys) = read_levels(&tree, &mut cut);
    let mut placer = Placer { tree: &tree, levels: &levels, storeys: &storeys, house: House::default() };
    for level in 0..levels.len() {
        let mut waiting = placer.level(level);
        waiting.reverse();
        while let Some((node, parent, host)) = waiting.pop() {
            match placer.node(node, parent, host) {
                Ok(host) => {
                    waiting.extend(tree.nodes[node].children.iter().rev().map(|&child| (child, Some(node), host)))
                }
                Err(reason) => cut.push((node, reason)),
            }
        }
    }

    let mut house = placer.house;
    if let Some((node, reason)) = cut.get(tree.cut.len()).filter(|_| house.elements().total() == 0) {
        return Err(format!("no wall or item in it can be read; {} is malformed: {reason}", tree.nodes[*node].name()));
    }
    house.ground = house.walls.iter().map(Wall::floor).reduce(f64::min).unwrap_or(0.0);
    house.entrance_levels =
        storeys.iter().enumerate().map(|(level, all)| entrance(&levels, all) == Some(level)).collect();
    for (top, reason) in cut {
        if tree.branch(top).into_iter().any(|node| tree.nodes[node].is_body()) {
            house.unmeasured.push(format!("{} is left out, with all that it holds: {reason}", tree.nodes[top].name()));
        }
        house.dropped.push((tree.nodes[top].name(), reason));
        for node in tree.branch(top).into_iter().skip(1) {
            house
                .dropped
                .push((tree.nodes[node].name(), format!("it belongs to `{}`, which is dropped", tree.nodes[top].id)));
        }
    }
    Ok(house)
}

/// Every level, and for each the range of those that share its building.
fn read_levels(tree: &Tree, cut: &mut Vec<(usize, String)>) -> (Vec<Level>, Vec<Range<usize>>) {
    let (mut levels, mut storeys) = (Vec::new(), Vec::new());
    let mut containers = vec![(&tree.roots, Rigid::IDENTITY)];
    while let Some((children, frame)) = containers.pop() {
        let (first, mut loose) = (levels.len(), Vec::new());
        for &child in children {
            let node = &tree.nodes[child];
            let read = match node.kind {
                "site" => Ok(Some(frame)),
                "building" => node.fields.pose().map(|pose| Some(frame.after(&pose))),
                "level" => {
                    Level::read(tree, Some(child), &node.children, cut).map(|level| levels.push(level)).map(|()| None)
                }
                _ => {
                    loose.push(child);
                    Ok(None)
                }
            };
            match read {
                Ok(inner) => containers.extend(inner.map(|inner| (&node.children, inner))),
                Err(reason) => cut.push((child, reason)),
            }
        }
        stack(&mut levels[first..], &frame);
        let stacked = levels.len();
        if !loose.is_empty() {
            levels.extend(Level::read(tree, None, &loose, cut));
            stack(&mut levels[stacked..], &frame);
        }
        storeys.resize(levels.len(), first..levels.len());
    }
    (levels, storeys)
}

/// The level of a building that meets the street: its lowest with walls, leaving out basements if there is another.
fn entrance(levels: &[Level], storeys: &Range<usize>) -> Option<usize> {
    let mut walled = storeys.clone().filter(|&level| !levels[level].walls.is_empty());
    walled.clone().find(|&level| levels[level].ordinal >= 0.0).or_else(|| walled.next_back())
}

impl Placer<'_> {
    /// Places a level's slabs and walls. Returns the nodes that stand on it or on them, with their parents and hosts.
    fn level(&mut self, index: usize) -> Vec<(usize, Option<usize>, Option<Host>)> {
        let level = &self.levels[index];
        let floor = Host { frame: level.frame, level: index, lift: 0.0, kind: HostKind::Floor };
        let mut waiting: Vec<_> = level.others.iter().map(|&node| (node, level.node, Some(floor))).collect();
        let children =
            |node: usize, host| self.tree.nodes[node].children.iter().map(move |&child| (child, Some(node), host));
        for (node, slab) in &level.slabs {
            let to_site = |corner| flat(&level.frame.apply(&raised(corner, 0.0)));
            let rings = slab.rings.iter().map(|ring| ring.iter().map(to_site).collect()).collect();
            let top = level.frame.translation.y + slab.top;
            self.house.slabs.push(Slab { name: slab.name.clone(), rings, top, thickness: slab.thickness });
            waiting.extend(children(*node, None));
        }
        for wall in &level.walls {
            let own = frame(raised(&wall.line.from, wall.lift), &wall.line.direction());
            let frame = level.frame.after(&own).after(&Rigid::shift(Vec3::z() * wall.inset));
            let kind = HostKind::Wall(self.house.walls.len());
            waiting.extend(children(wall.node, Some(Host { frame, level: index, lift: wall.lift, kind })));
            self.house.walls.push(Wall {
                name: self.tree.nodes[wall.node].name(),
                level: index,
                chord: wall.chord.moved(&level.frame),
                pieces: wall.chord.bowed(wall.bow).iter().map(|piece| piece.moved(&level.frame)).collect(),
                base: frame.translation.y,
                lift: wall.lift,
                thickness: wall.thickness,
                height: wall.height.unwrap_or((level.height - wall.lift).max(0.0)),
                stated: [true; 2],
            });
        }
        waiting
    }

    /// Places one node, and returns what it offers its children. A host of `None` has no frame that we know.
    fn node(&mut self, index: usize, parent: Option<usize>, host: Option<Host>) -> Read<Option<Host>> {
        let node = &self.tree.nodes[index];
        let fields = node.fields;
        let on_face = fields.text("roofSegmentId").is_some();
        match (node.kind, host.filter(|_| !on_face)) {
            ("door" | "window", Some(Host { frame, kind: HostKind::Wall(wall), .. })) => {
                let kind = if node.kind == "door" { OpeningKind::Door } else { OpeningKind::Window };
                let [width, height] = kind.default_size();
                let (width, height) =
                    (fields.size("width")?.unwrap_or(width), fields.size("height")?.unwrap_or(height));
                let (centre, leaves) = (frame.apply(&fields.triple("position", 0.0)?), leaves(kind, fields, width)?);
                self.opening(index, kind, wall, centre, [width, height], leaves);
                return Ok(None);
            }
            ("item", Some(host)) => return self.item(index, host),
            ("ceiling", Some(host @ Host { kind: HostKind::Floor, .. })) => {
                let above = self.level_above(host.level).map(|above| &self.levels[above]);
                let height = self.levels[host.level].ceiling_height(fields, above)? - CEILING_CLEARANCE;
                let frame = host.frame.after(&Rigid::shift(Vec3::y() * height));
                return Ok(Some(Host { frame, kind: HostKind::Other, ..host }));
            }
            _ if !node.is_body() => return Ok(None),
            (kind, _) if GRADED_TYPES.contains(&kind) => {
                let parent = parent.map_or("site", |parent| self.tree.nodes[parent].kind);
                let host = if on_face { "roof face" } else { parent };
                self.house
                    .unmeasured
                    .push(format!("{} cannot be placed, because its host is of type {host}", node.name()));
                return Ok(None);
            }
            ("stair", Some(host)) => return self.climb(index, host).map(|()| None),
            ("stair-segment", _) if parent.is_some_and(|parent| self.tree.nodes[parent].kind == "stair") => {
                return Ok(None);
            }
            (kind, host) => {
                host.filter(|_| kind == "elevator").map(|host| self.climb(index, host)).transpose()?;
                self.house.unmeasured.push(format!("{} is of a type that is not modelled", node.name()));
            }
        }
        let shelf = match host {
            Some(host) if node.kind == "shelf" => Some(self.stand(index, host, fields.pose()?)),
            _ => None,
        };
        *self.house.unmodelled.entry(node.kind.to_owned()).or_default() += 1;
        Ok(shelf)
    }

    fn opening(
        &mut self,
        node: usize,
        kind: OpeningKind,
        wall: usize,
        centre: Vec3,
        size: [f64; 2],
        leaves: Vec<Leaf>,
    ) {
        let (name, [width, height]) = (self.tree.nodes[node].name(), size);
        self.house.openings.push(Opening { name, kind, wall, centre, width, height, stated: [true; 3], leaves });
    }

    /// The frame of a node that has `pose` in its host, lifted onto the slab under it if it stands on the floor.
    fn stand(&self, node: usize, host: Host, pose: Rigid) -> Host {
        let lift = match host.kind {
            HostKind::Floor => self.levels[host.level].lift(self.tree, node, &flat(&pose.translation), 0.0),
            _ => 0.0,
        };
        let frame = host.frame.after(&Rigid::shift(Vec3::y() * lift)).after(&pose);
        Host { frame, level: host.level, lift: host.lift + lift, kind: HostKind::Other }
    }

    fn item(&mut self, index: usize, host: Host) -> Read<Option<Host>> {
        let node = &self.tree.nodes[index];
        let (fields, asset) = (node.fields, Fields(&node.fields.0["asset"]));
        let id = required("asset.id", asset.text("id"))?;
        let size = asset.triple("dimensions", 1.0)?.component_mul(&fields.triple("scale", 1.0)?).abs();
        let (mut pose, mut to_centre) = (fields.pose()?, Vec3::zeros());
        if let HostKind::Wall(wall) = host.kind {
            // Before March 2026 doors and windows were items.
            let old_kind = [OpeningKind::Door, OpeningKind::Window]
                .into_iter()
                .find(|kind| asset.text("category") == Some(kind.noun()));
            if let Some(kind) = old_kind {
                let centre = host.frame.apply(&Vec3::new(pose.translation.x, pose.translation.y + size.y / 2.0, 0.0));
                self.opening(index, kind, wall, centre, [size.x, size.y], Vec::new());
                return Ok(None);
            }
            if asset.text("attachTo") == Some("wall-side") {
                let side = if fields.text("side") == Some("front") { 1.0 } else { -1.0 };
                pose.translation.z = side * self.house.walls[wall].thickness / 2.0;
                to_centre.z = size.z / 2.0;
            }
        }
        let own = self.stand(index, host, pose);
        let parent = if let HostKind::Item(parent) = host.kind { Some(parent) } else { None };
        let written_degrees = Some(fields.angles()?.y).filter(|yaw| yaw.abs() > TAU && yaw % 5.0 == 0.0);
        let carried_turn = parent.map_or(0.0, |parent| self.house.items[parent].degrees_turn);
        self.house.items.push(Item {
            name: node.name(),
            asset: id.to_owned(),
            level: host.level,
            parent,
            pose: own.frame.after(&Rigid::shift(to_centre)),
            size,
            sized: true,
            lift: own.lift,
            attached: asset.text("attachTo").is_some(),
            written_degrees,
            degrees_turn: carried_turn + written_degrees.map_or(0.0, |yaw| yaw.to_radians() - yaw),
        });
        Ok(Some(Host { kind: HostKind::Item(self.house.items.len() - 1), ..own }))
    }

    fn level_above(&self, level: usize) -> Option<usize> {
        Some(level + 1).filter(|above| self.storeys[level].contains(above) && self.levels[*above].node.is_some())
    }

    /// Records which places a stair or lift joins. A lift that names no levels serves its whole building.
    fn climb(&mut self, index: usize, host: Host) -> Read<()> {
        let node = &self.tree.nodes[index];
        let storeys = self.storeys[host.level].clone();
        let named = |key| {
            let level = self.tree.find(node.fields.text(key)?)?;
            storeys.clone().find(|&storey| self.levels[storey].node == Some(level))
        };
        let (from, to) = (named("fromLevelId"), named("toLevelId"));
        let foot = host.frame.after(&node.fields.pose()?);
        let landing = |level, at: Vec3| Landing { level, at: flat(&at) };
        if node.kind == "elevator" {
            let (from, to) = (from.unwrap_or(storeys.start), to.unwrap_or(storeys.end - 1));
            let stops = (from.min(to)..=from.max(to)).filter(|&level| self.levels[level].node.is_some());
            self.house
                .climbs
                .extend(stops.map(|stop| [landing(from, foot.translation), landing(stop, foot.translation)]));
        } else {
            let from = from.unwrap_or(if self.levels[host.level].node.is_some() { host.level } else { storeys.start });
            if let Some(to) = to.filter(|to| *to != from).or_else(|| self.level_above(from)) {
                let [first, last] = self.end_treads(index)?.map(|tread| foot.apply(&tread));
                self.house.climbs.push([landing(from, first), landing(to, last)]);
            }
        }
        Ok(())
    }

    /// A point on a stair's first tread and one on its last, in its own frame. Each segment runs along its +Z.
    fn end_treads(&self, stair: usize) -> Read<[Vec3; 2]> {
        const HALF_TREAD: f64 = 0.125;
        let (mut frame, mut previous) = (Rigid::IDENTITY, None);
        for segment in self.tree.nodes[stair].listed().filter_map(|id| self.tree.find(id)) {
            let fields = self.tree.nodes[segment].fields;
            if let Some((width, length)) = previous {
                let side = |sign: f64| {
                    Rigid::shift(Vec3::new(sign * width, 0.0, length) / 2.0)
                        .after(&Rigid::turn(&Vec3::y(), sign * FRAC_PI_2))
                };
                frame = frame.after(&match fields.text("attachmentSide") {
                    Some("left") => side(1.0),
                    Some("right") => side(-1.0),
                    _ => Rigid::shift(Vec3::z() * length),
                });
            }
            previous = Some((fields.size("width")?.unwrap_or(1.0), fields.size("length")?.unwrap_or(3.0)));
        }
        let treads = |(_, length)| [Vec3::z() * HALF_TREAD, frame.apply(&(Vec3::z() * (length - HALF_TREAD)))];
        Ok(previous.map_or([Vec3::zeros(); 2], treads))
    }
}
