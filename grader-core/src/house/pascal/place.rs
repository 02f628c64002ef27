//! Walks a scene's tree and places each body in the site's frame.

use std::ops::Range;

use super::envelope::Graph;
use super::fields::{Fields, Read};
use super::levels::{Level, read_levels};
use super::placer::{FLOOR, On, Placer, Seat};
use super::tree::Tree;
use super::{roofs, stairwells};
use crate::budget;
use crate::geometry::{Rigid, Vec2, Vec3};
use crate::house::model::{self, Host, House, Mount, Slab, Wall};
use crate::house::plan::{flat, frame, raised};
use crate::input::abridged;

/// The most treads and slab corners in a scene, which bounds the memory that a small file can ask for.
const MAX_CORNERS: usize = 200_000;
/// What a straight piece of a wall comes to in search trees, rooms and the picture. An arc has up to 256.
const PIECE_BYTES: u64 = 1500;

/// The house that Pascal would draw for a graph.
pub(crate) fn place(graph: &Graph) -> Result<House, String> {
    let tree = Tree::repair(graph);
    if tree.roots.is_empty() {
        return Err(
            "it holds no Pascal scene: \"rootNodeIds\" was expected to name a node that has no parent".to_owned()
        );
    }
    let mut cut = tree.cut.clone();
    let levels = read_levels(&tree, &mut cut);
    let level_of_node = levels.iter().enumerate().filter_map(|(index, level)| Some((level.node?, index))).collect();
    let mut placer = Placer {
        tree: &tree,
        levels: &levels,
        level_of_node,
        stairwells: Vec::new(),
        treads: 0,
        house: House::default(),
    };
    for level in 0..levels.len() {
        let mut waiting = placer.level(level);
        waiting.reverse();
        while let Some((node, seat)) = waiting.pop() {
            match placer.node(node, seat) {
                Ok(Some(seat)) => waiting.extend(tree.nodes[node].children.iter().rev().map(|&child| (child, seat))),
                Ok(None) => placer.leave_out(node, seat),
                Err(reason) => cut.push((node, reason)),
            }
            if placer.treads > MAX_CORNERS {
                return Err(format!("its stairs have more than the limit of {MAX_CORNERS} treads"));
            }
        }
    }

    budget::is_left().then_some(()).ok_or(budget::SPENT)?;
    let Placer { mut house, stairwells, .. } = placer;
    stairwells::cut(&stairwells, &mut house, MAX_CORNERS)?;
    if let Some((node, reason)) = cut.get(tree.cut.len()).filter(|_| house.elements().total() == 0) {
        return Err(format!("no wall or item in it can be read; {} is malformed: {reason}", tree.nodes[*node].name()));
    }
    record_losses(&tree, cut, &mut house);
    Ok(house)
}

/// Lists what is in the file and is not drawn. What its author hid is no loss.
fn record_losses(tree: &Tree, cut: Vec<(usize, String)>, house: &mut House) {
    for (top, reason) in cut {
        let branch = tree.branch(top);
        if branch.iter().any(|&node| tree.nodes[node].is_body()) {
            house.unmeasured.push(format!("{} is left out, with all that it holds: {reason}", tree.nodes[top].name()));
        }
        house.dropped.push((tree.nodes[top].name(), reason));
        let reason = format!("it belongs to `{}`, which is dropped", abridged(tree.nodes[top].id));
        house.dropped.extend(branch[1..].iter().map(|&node| (tree.nodes[node].name(), reason.clone())));
    }
    let hidden = tree.hidden.iter().map(|&node| tree.nodes[node].name());
    house.dropped.extend(hidden.map(|name| (name, "it has `visible: false`, so Pascal does not draw it".to_owned())));
    for site in tree.nodes.iter().filter(|node| node.kind == "site" && !node.fields.0["terrain"].is_null()) {
        house.unmeasured.push(format!("{} has sculpted terrain, which is not modelled", site.name()));
    }
}

/// The level of a building that meets the street: its lowest with walls, leaving out basements if there is another.
fn entrance(levels: &[Level], building: &Range<usize>) -> usize {
    let mut walled = building.clone().filter(|&level| !levels[level].walls.is_empty());
    walled.clone().find(|&level| levels[level].ordinal >= 0.0).or_else(|| walled.next_back()).unwrap_or(building.start)
}

impl Placer<'_> {
    /// Places a level's slabs and walls. Returns the nodes that stand on it or on them.
    fn level(&mut self, index: usize) -> Vec<(usize, Seat)> {
        let (tree, level) = (self.tree, &self.levels[index]);
        let floor = level.frame.translation.y;
        self.house.levels.push(model::Level {
            name: level.node.map_or_else(|| "the site".to_owned(), |node| tree.nodes[node].name()),
            building: level.building.start,
            floor,
            is_upstairs: level.node.is_some() && index > entrance(self.levels, &level.building),
        });
        let seat = Seat { frame: level.frame, level: index, lift: 0.0, on: FLOOR };
        let mut waiting: Vec<_> = level.others.iter().map(|&node| (node, seat)).collect();
        let children = |node: usize, seat| tree.nodes[node].children.iter().map(move |&child| (child, seat));
        for (node, slab) in &level.floors.all {
            self.house.slabs.push(Slab { level: index, ..slab.moved(&level.frame) });
            waiting.extend(children(*node, Seat { on: On::Nothing, ..seat }));
        }
        for wall in &level.walls {
            let pieces = wall.chord.bowed(wall.bow);
            if !budget::hold(pieces.len(), PIECE_BYTES) {
                break;
            }
            let own = frame(raised(&wall.line.from, wall.base()), &wall.line.direction());
            let frame = level.frame.after(&own).after(&Rigid::shift(Vec3::z() * wall.inset));
            let on = On::Mount(Mount::Wall(self.house.walls.len()));
            waiting.extend(children(wall.node, Seat { frame, level: index, lift: wall.lift, on }));
            let above = level.above.filter(|_| wall.height.is_none()).map(|above| &self.levels[above]);
            self.house.walls.push(Wall {
                name: tree.nodes[wall.node].name(),
                level: index,
                chord: wall.chord.moved(&level.frame),
                pieces: pieces.iter().map(|piece| piece.moved(&level.frame)).collect(),
                floor,
                base: frame.translation.y,
                lift: wall.lift,
                thickness: wall.thickness,
                height: (wall.top(level.plane_over(wall, above)) - wall.base()).max(0.0),
                follows_level: wall.height.is_none() && !level.is_old,
                stated: [true; 2],
            });
        }
        waiting
    }

    /// Places one node, and returns what it offers its children; or `None` if it is not modelled where it is.
    fn node(&mut self, index: usize, seat: Seat) -> Read<Option<Seat>> {
        let node = &self.tree.nodes[index];
        let Some(seat) = self.on_face(node.fields, seat) else { return Ok(None) };
        let leaf = |()| Some(Seat { on: On::Nothing, ..seat });
        Ok(match (node.kind, seat.on) {
            ("door" | "window", On::Mount(Mount::Wall(wall))) => {
                self.opening(index, seat, Host::Wall(wall)).map(leaf)?
            }
            ("door" | "window", On::Mount(Mount::Roof(roof))) => {
                self.opening(index, seat, Host::Roof(roof)).map(leaf)?
            }
            ("item", On::Mount(mount)) => Some(self.item(index, seat, mount)?),
            ("ceiling", FLOOR) => Some(self.ceiling(index, seat)?),
            ("roof", FLOOR) => Some(self.roof(index, seat)?),
            ("roof-segment", On::RoofGroup) => {
                let segment = roofs::segment(node.name(), node.fields)?;
                Some(self.roof_segment(segment, seat, &node.fields.upright_pose()?))
            }
            ("stair", FLOOR) => Some(self.stair(index, seat)?),
            ("stair-segment", On::Stair) => leaf(()),
            ("column", FLOOR) if node.fields.text("supportStyle").is_none_or(|style| style == "vertical") => {
                self.column(index, seat).map(leaf)?
            }
            ("elevator", FLOOR) => self.lift(index, seat).map(|()| None)?,
            ("shelf", FLOOR) => {
                let shelf = self.stand(index, seat, node.fields.pose()?, Vec2::zeros());
                self.not_modelled(index, seat, "");
                Some(Seat { on: On::Mount(Mount::Shelf), ..shelf })
            }
            ("zone", FLOOR) => {
                self.zone(node.fields, seat);
                leaf(())
            }
            _ => (!node.is_body()).then_some(Seat { on: On::Nothing, ..seat }),
        })
    }

    /// Leaves out a node and all below it.
    fn leave_out(&mut self, index: usize, seat: Seat) {
        let below = self.tree.branch(index).into_iter().skip(1).map(|node| &self.tree.nodes[node]);
        let below: Vec<_> = below.filter(|node| node.is_body()).collect();
        below.iter().for_each(|node| *self.house.unmodelled.entry(node.kind.to_owned()).or_default() += 1);
        self.not_modelled(index, seat, if below.is_empty() { "" } else { ", nor is what it holds" });
    }

    fn not_modelled(&mut self, index: usize, seat: Seat, rest: &str) {
        let node = &self.tree.nodes[index];
        let parent = node.fields.text("parentId").and_then(|id| self.tree.find(id)).filter(|_| seat.on != FLOOR);
        let on = parent.map_or(String::new(), |parent| format!(" on {}", self.tree.nodes[parent].name()));
        self.house.unmeasured.push(format!("{}{on} is not modelled{rest}", node.name()));
        *self.house.unmodelled.entry(node.kind.to_owned()).or_default() += 1;
        let position = node.fields.triple("position", 0.0).ok().filter(|_| !node.fields.0["position"].is_null());
        self.house.unmodelled_places.extend(position.map(|at| flat(&seat.frame.apply(&at))));
    }

    /// A child of a roof segment is in the frame of the wall that its `roofFace` names.
    fn on_face(&self, fields: Fields, seat: Seat) -> Option<Seat> {
        let On::Mount(Mount::Roof(roof)) = seat.on else {
            return fields.text("roofSegmentId").is_none().then_some(seat);
        };
        let face =
            roofs::face_frame(&self.house.roofs[roof], fields.text("roofSegmentId").and(fields.text("roofFace"))?)?;
        Some(Seat { frame: seat.frame.after(&face), ..seat })
    }
}
