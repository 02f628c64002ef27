//! Walks a scene's tree and places each body in the site's frame.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use super::envelope::Graph;
use super::fields::{Fields, Read, required};
use super::floors::read_rings;
use super::levels::{CEILING_CLEARANCE, Level, read_levels};
use super::stairs::Form;
use super::stairwells::{self, Stairwell};
use super::tree::Tree;
use super::walls::{is_bare, leaves};
use super::{assets, roofs};
use crate::geometry::{Rigid, Vec2, Vec3};
use crate::house::model::{self, Column, GRID, Host, House, Item, Lift, Mount, Opening, OpeningKind, Slab, Wall, Zone};
use crate::house::plan::{Block, flat, frame, moved_point, raised};

/// The most treads and slab corners in a scene, which bounds the memory that a small file can ask for.
const MAX_CORNERS: usize = 200_000;

/// What a node takes from its parent.
#[derive(Clone, Copy)]
struct Seat {
    frame: Rigid,
    level: usize,
    lift: f64,
    on: On,
}

#[derive(Clone, Copy, PartialEq)]
enum On {
    /// Something that can hold an item.
    Mount(Mount),
    /// A `roof`, which holds segments.
    RoofGroup,
    /// A `stair`, whose segments are read with it.
    Stair,
    /// Something that draws no children.
    Nothing,
}

const FLOOR: On = On::Mount(Mount::Floor);

struct Placer<'a> {
    tree: &'a Tree<'a>,
    levels: &'a [Level],
    stairwells: Vec<Stairwell>,
    treads: usize,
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
    let levels = read_levels(&tree, &mut cut);
    let mut placer =
        Placer { tree: &tree, levels: &levels, stairwells: Vec::new(), treads: 0, house: House::default() };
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
        let reason = format!("it belongs to `{}`, which is dropped", tree.nodes[top].id);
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
            let own = frame(raised(&wall.line.from, wall.base()), &wall.line.direction());
            let frame = level.frame.after(&own).after(&Rigid::shift(Vec3::z() * wall.inset));
            let on = On::Mount(Mount::Wall(self.house.walls.len()));
            waiting.extend(children(wall.node, Seat { frame, level: index, lift: wall.lift, on }));
            let above = level.above.filter(|_| wall.height.is_none()).map(|above| &self.levels[above]);
            self.house.walls.push(Wall {
                name: tree.nodes[wall.node].name(),
                level: index,
                chord: wall.chord.moved(&level.frame),
                pieces: wall.chord.bowed(wall.bow).iter().map(|piece| piece.moved(&level.frame)).collect(),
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
            ("door" | "window", On::Mount(Mount::Wall(wall))) => leaf(self.opening(index, seat, Host::Wall(wall))?),
            ("door" | "window", On::Mount(Mount::Roof(roof))) => leaf(self.opening(index, seat, Host::Roof(roof))?),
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
                leaf(self.column(index, seat)?)
            }
            ("elevator", FLOOR) => self.lift(index, seat).map(|()| None)?,
            ("shelf", FLOOR) => {
                let shelf = self.stand(index, seat, node.fields.pose()?, Vec2::zeros());
                self.not_modelled(index, seat, "");
                Some(Seat { on: On::Mount(Mount::Shelf), ..shelf })
            }
            ("zone", FLOOR) => leaf(self.zone(node.fields, seat)),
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

    /// The seat of a node that has `pose` in its parent. On a floor, the slab under its footprint lifts it.
    fn stand(&self, node: usize, seat: Seat, pose: Rigid, footprint: Vec2) -> Seat {
        let axis = flat(&pose.axis(0)).try_normalize(1e-9).unwrap_or(Vec2::x());
        let block = Block { centre: flat(&pose.translation), axis, half: footprint / 2.0, heights: [0.0; 2] };
        self.stand_on(node, seat, pose, &[block])
    }

    fn stand_on(&self, node: usize, seat: Seat, pose: Rigid, footprints: &[Block]) -> Seat {
        let lift =
            if seat.on == FLOOR { self.levels[seat.level].floors.lift(self.tree, node, footprints) } else { 0.0 };
        Seat { frame: seat.frame.after(&Rigid::shift(Vec3::y() * lift)).after(&pose), lift: seat.lift + lift, ..seat }
    }

    fn opening(&mut self, index: usize, seat: Seat, host: Host) -> Read<()> {
        let node = &self.tree.nodes[index];
        let (fields, kind) = (node.fields, if node.kind == "door" { OpeningKind::Door } else { OpeningKind::Window });
        let [width, height] = kind.default_size();
        let size = [fields.size("width")?.unwrap_or(width), fields.size("height")?.unwrap_or(height)];
        let hole = seat.hole(node.name(), kind, host, fields.triple("position", 0.0)?, size);
        self.house.openings.push(Opening { bare: is_bare(fields), leaves: leaves(kind, fields, size[0])?, ..hole });
        Ok(())
    }

    fn item(&mut self, index: usize, seat: Seat, mount: Mount) -> Read<Seat> {
        let node = &self.tree.nodes[index];
        let (fields, asset) = (node.fields, Fields(&node.fields.0["asset"]));
        let id = required("asset.id", asset.text("id"))?;
        let scale = fields.triple("scale", 1.0)?;
        let dimensions = asset.triple("dimensions", 1.0)?;
        let size = dimensions.component_mul(&scale).abs();
        let mut pose = fields.pose()?;
        // Before March 2026 doors and windows were items.
        let old_kind = [OpeningKind::Door, OpeningKind::Window]
            .into_iter()
            .find(|kind| asset.text("category") == Some(kind.noun()));
        if let (Mount::Wall(wall), Some(kind)) = (mount, old_kind) {
            let centre = Vec3::new(pose.translation.x, pose.translation.y + size.y / 2.0, 0.0);
            let hole = seat.hole(node.name(), kind, Host::Wall(wall), centre, [size.x, size.y]);
            self.house.openings.push(Opening { padding: GRID / 2.0, ..hole });
            return Ok(Seat { on: On::Nothing, ..seat });
        }
        // A negative scale draws the model back to front or upside down. Its children keep their frame.
        let flip = |axis: Vec3, scale: f64| if scale < 0.0 { Rigid::turn(&axis, PI) } else { Rigid::IDENTITY };
        let mut model = flip(Vec3::y(), scale.z).after(&flip(Vec3::z(), scale.y));
        let attachment = asset.text("attachTo");
        if attachment == Some("wall-side") && matches!(mount, Mount::Wall(_) | Mount::Roof(_)) {
            model = model.after(&Rigid::shift(Vec3::z() * size.z / 2.0));
            if let Mount::Wall(wall) = mount {
                let side = if fields.text("side") == Some("front") { 1.0 } else { -1.0 };
                pose.translation.z = side * self.house.walls[wall].thickness / 2.0;
            }
        }
        let own = match attachment {
            Some(_) => self.stand_on(index, seat, pose, &[]),
            None => self.stand(index, seat, pose, flat(&size)),
        };
        let written_degrees = Some(fields.angles()?.y).filter(|yaw| yaw.abs() > TAU && yaw % 5.0 == 0.0);
        let carried_turn = if let Mount::Item(parent) = mount { self.house.items[parent].degrees_turn } else { 0.0 };
        let number = self.house.items.len();
        if let Some(reason) = assets::refusal(asset) {
            self.house.refused_assets.entry(id.to_owned()).or_insert((number, reason));
        }
        self.house.items.push(Item {
            name: node.name(),
            asset: id.to_owned(),
            level: seat.level,
            mount,
            pose: own.frame.after(&model),
            size,
            is_padded: flat(&dimensions).iter().all(|side| (side / GRID).fract() == 0.0),
            sized: true,
            lift: own.lift,
            attached: attachment.is_some(),
            written_degrees,
            degrees_turn: carried_turn + written_degrees.map_or(0.0, |yaw| yaw.to_radians() - yaw),
        });
        Ok(Seat { on: On::Mount(Mount::Item(number)), ..own })
    }

    fn ceiling(&mut self, index: usize, seat: Seat) -> Read<Seat> {
        let (node, level) = (&self.tree.nodes[index], &self.levels[seat.level]);
        let (outline, holes) = read_rings(node.fields)?;
        let height = level.ceiling_height(node.fields, &outline, level.above.map(|above| &self.levels[above]))?;
        let on = On::Mount(Mount::Ceiling(self.house.ceilings.len()));
        let height = height - CEILING_CLEARANCE;
        self.house.ceilings.push(Slab::new(node.name(), seat.level, outline, holes, [height; 2]).moved(&seat.frame));
        Ok(Seat { frame: seat.frame.after(&Rigid::shift(Vec3::y() * height)), on, ..seat })
    }

    fn roof(&mut self, index: usize, seat: Seat) -> Read<Seat> {
        let node = &self.tree.nodes[index];
        let group = Seat { frame: seat.frame.after(&node.fields.upright_pose()?), on: On::RoofGroup, ..seat };
        if node.fields.0.get("children").is_none() {
            self.roof_segment(roofs::old_roof(node.name(), node.fields)?, group, &Rigid::IDENTITY);
        }
        Ok(group)
    }

    fn roof_segment(&mut self, roof: model::Roof, seat: Seat, pose: &Rigid) -> Seat {
        let (frame, on) = (seat.frame.after(pose), On::Mount(Mount::Roof(self.house.roofs.len())));
        self.house.roofs.push(model::Roof { level: seat.level, pose: frame, ..roof });
        Seat { frame, on, ..seat }
    }

    fn stair(&mut self, index: usize, seat: Seat) -> Read<Seat> {
        let (node, level) = (&self.tree.nodes[index], &self.levels[seat.level]);
        let (fields, mut form) = (node.fields, Form::read(self.tree, index)?);
        let pose = fields.upright_pose()?;
        let own = self.stand_on(index, seat, pose, &form.footprints(&pose));

        // Old files wrote 2.5 for "up to the next level".
        let stated = fields.size("totalRise")?.filter(|rise| !(level.is_old && *rise == 2.5));
        let deck = fields.text("deckSlabId").and_then(|id| self.tree.find(id));
        let deck = level.floors.all.iter().find(|(node, _)| Some(*node) == deck);
        let to_deck = deck.map(|(_, slab)| slab.top() - own.lift - pose.translation.y);
        let rise = stated.or(to_deck).unwrap_or(level.rise);
        if stated.is_none() || to_deck.is_some() {
            form.fit_rise(rise);
        }

        let mut stair = form.build(node.name(), rise);
        stair.shift(&own.frame);
        self.treads += stair.treads.len();
        self.house.stairs.push(model::Stair { level: seat.level, lift: own.lift, ..stair });
        if fields.text("slabOpeningMode") == Some("destination") {
            let from = self.named_level(fields, "fromLevelId", seat).unwrap_or(seat.level);
            let to = self.named_level(fields, "toLevelId", seat).filter(|to| *to != from).or(self.levels[from].above);
            let to = to.unwrap_or(from);
            self.stairwells.push(Stairwell {
                form,
                frame: seat.frame.after(&pose),
                levels: from.min(to)..from.max(to),
                margin: fields.number("openingOffset")?.unwrap_or(0.0).max(0.0),
                riser: rise / fields.size("stepCount")?.unwrap_or(10.0).max(1.0),
            });
        }
        Ok(Seat { on: On::Stair, ..own })
    }

    fn column(&mut self, index: usize, seat: Seat) -> Read<()> {
        let node = &self.tree.nodes[index];
        let fields = node.fields;
        let (width, depth) = (fields.size("width")?.unwrap_or(0.44), fields.size("depth")?.unwrap_or(0.44));
        let is_round = !matches!(fields.text("crossSection"), Some("square" | "rectangular"));
        let section =
            if is_round { Vec2::repeat(2.0 * fields.size("radius")?.unwrap_or(0.22)) } else { Vec2::new(width, depth) };
        let size = raised(&section, fields.size("height")?.unwrap_or(2.5));
        let Seat { frame: pose, level, lift, .. } = self.stand(index, seat, fields.upright_pose()?, section);
        self.house.columns.push(Column { name: node.name(), level, pose, size, is_round, lift });
        Ok(())
    }

    /// A lift that names no levels serves its whole building.
    fn lift(&mut self, index: usize, seat: Seat) -> Read<()> {
        let (fields, building) = (self.tree.nodes[index].fields, &self.levels[seat.level].building);
        let from = self.named_level(fields, "fromLevelId", seat).unwrap_or(building.start);
        let to = self.named_level(fields, "toLevelId", seat).unwrap_or(building.end.saturating_sub(1));
        let levels = (from.min(to)..=from.max(to)).filter(|level| building.contains(level)).collect();
        self.house.lifts.push(Lift { at: flat(&seat.frame.apply(&fields.triple("position", 0.0)?)), levels });
        Ok(())
    }

    /// A malformed zone labels nothing.
    fn zone(&mut self, fields: Fields, seat: Seat) {
        if let (Some(label), Ok(rings)) = (fields.text("name"), fields.rings()) {
            let outline = rings[0].iter().map(|corner| moved_point(&seat.frame, corner)).collect();
            self.house.zones.push(Zone { label: label.to_owned(), level: seat.level, outline });
        }
    }

    /// The level of a node's own building that one of its fields names.
    fn named_level(&self, fields: Fields, key: &str, seat: Seat) -> Option<usize> {
        let node = self.tree.find(fields.text(key)?)?;
        self.levels[seat.level].building.clone().find(|&level| self.levels[level].node == Some(node))
    }
}

impl Seat {
    /// An opening with no leaves that swing, whose centre is given in this frame.
    fn hole(&self, name: String, kind: OpeningKind, host: Host, centre: Vec3, [width, height]: [f64; 2]) -> Opening {
        Opening {
            name,
            kind,
            bare: false,
            padding: 0.0,
            host,
            level: self.level,
            centre: self.frame.apply(&centre),
            direction: flat(&self.frame.axis(0)),
            lift: self.lift,
            width,
            height,
            stated: [true; 3],
            leaves: Vec::new(),
        }
    }
}
