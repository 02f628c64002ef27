//! A house as a [`Scene`] for viewers, in millimetres with Y up. Its parts are in the order of their [`Kind`].

use std::sync::Arc;

use plumbline_report::house::Storey;
use rustc_hash::FxHashMap;

use super::meshes::{self, corner_reaches};
use super::model::{Element, Host, House, Kind, Opening, OpeningKind};
use super::pieces::Pieces;
use super::plan::{frame, raised};
use crate::geometry::{Aabb, Body, Mesh, Rigid, Vec3};
use crate::view::scene::{Part, Scene};

const WALL: [u8; 3] = [233, 228, 218];
const DOOR: [u8; 3] = [166, 124, 82];
const WINDOW: [u8; 3] = [160, 205, 228];
const SLAB: [u8; 3] = [205, 190, 165];
const CEILING: [u8; 3] = [214, 214, 222];
const ROOF: [u8; 3] = [112, 120, 134];
const STAIR: [u8; 3] = [206, 176, 110];
const COLUMN: [u8; 3] = [190, 186, 178];
/// Muted, so that the colours that a viewer gives to faults stand out.
const ITEMS: [[u8; 3]; 6] =
    [[122, 152, 176], [140, 166, 140], [190, 166, 128], [156, 144, 174], [118, 162, 162], [172, 150, 140]];

/// The thickness of a door leaf or a pane, in metres.
const PANEL: f64 = 0.04;
/// The height of the strip that stands for a bare opening, on its sill.
const THRESHOLD: f64 = 0.02;

#[derive(Default)]
struct Canvas {
    scene: Scene,
    /// The shapes drawn so far for panels (`false`) and items (`true`), by the bits of their size.
    shared: FxHashMap<(bool, [u64; 3]), usize>,
}

pub(super) fn draw(house: &House, pieces: &Pieces) -> Scene {
    let mut canvas = Canvas::default();
    let mut openings = vec![Vec::new(); house.walls.len()];
    for opening in &house.openings {
        if let Host::Wall(wall) = opening.host {
            openings[wall].push(opening);
        }
    }
    for (index, wall) in house.walls.iter().enumerate() {
        let own = frame(raised(&wall.chord.from, wall.base), &wall.chord.direction());
        let shape = canvas.shape(meshes::wall(wall, &openings[index], corner_reaches(pieces, index)));
        canvas.part(&wall.name, shape, own, WALL);
    }
    house.openings.iter().for_each(|opening| canvas.opening(house, opening));
    for item in &house.items {
        let shape = canvas.shared_shape(true, item.size);
        canvas.part(
            &item.name,
            shape,
            item.pose,
            ITEMS[item.asset.bytes().map(usize::from).sum::<usize>() % ITEMS.len()],
        );
    }
    for slab in &house.slabs {
        canvas.in_place(&slab.name, meshes::slab(slab), SLAB);
    }
    for ceiling in &house.ceilings {
        canvas.in_place(&ceiling.name, meshes::ceiling(ceiling), CEILING);
    }
    for roof in &house.roofs {
        let shape = canvas.shape(meshes::roof(roof));
        canvas.part(&roof.name, shape, roof.pose, ROOF);
    }
    for stair in &house.stairs {
        canvas.in_place(&stair.name, meshes::stair(stair), STAIR);
    }
    for column in &house.columns {
        let shape = canvas.shape(meshes::column(column));
        canvas.part(&column.name, shape, column.pose, COLUMN);
    }
    Scene { storeys: storeys(house), ..canvas.scene }
}

/// The levels that have something to see in plan, from the bottom up. The garden and the foundations are not storeys.
fn storeys(house: &House) -> Vec<Storey> {
    let mut parts = vec![Vec::new(); house.levels.len()];
    let mut is_lived_on = vec![false; house.levels.len()];
    for element in house.all().filter(|Element(kind, _)| !matches!(kind, Kind::Roof | Kind::Ceiling)) {
        let level = house.describe(element).1;
        parts[level].push(house.part(element));
        let is_loft = house.levels[level].is_upstairs && element.0 != Kind::Opening;
        is_lived_on[level] |= element.0 == Kind::Wall || is_loft || house.walls.is_empty();
    }
    let levels = house.levels.iter().zip(parts).zip(is_lived_on).filter(|(_, is_lived_on)| *is_lived_on);
    let mut storeys: Vec<_> = levels
        .map(|((level, parts), _)| Storey { name: level.name.clone(), floor: level.floor * 1000.0, parts })
        .collect();
    storeys.sort_by(|a, b| a.floor.total_cmp(&b.floor));
    storeys
}

impl Canvas {
    fn opening(&mut self, house: &House, opening: &Opening) {
        // A gable is drawn whole, so what is in it has to stand proud.
        let (height, depth) = match opening.host {
            Host::Roof(roof) => (opening.height, house.roofs[roof].wall_thickness + PANEL),
            Host::Wall(_) => (if opening.bare { THRESHOLD } else { opening.height }, PANEL),
        };
        let shape = self.shared_shape(false, Vec3::new(opening.width, height, depth));
        let centre = opening.centre - Vec3::y() * (opening.height - height) / 2.0;
        let colour = if opening.kind == OpeningKind::Door { DOOR } else { WINDOW };
        self.part(&opening.name, shape, frame(centre, &opening.direction), colour);
    }

    /// Adds a mesh that is in the site's frame. It gets an origin of its own, since viewers have few digits.
    fn in_place(&mut self, name: &str, mut mesh: Mesh, colour: [u8; 3]) {
        let origin = mesh.vertices.first().copied().unwrap_or_default();
        mesh.vertices.iter_mut().for_each(|vertex| *vertex -= origin);
        let shape = self.shape(mesh);
        self.part(name, shape, Rigid::shift(origin), colour);
    }

    fn shape(&mut self, mut mesh: Mesh) -> usize {
        mesh.vertices.iter_mut().for_each(|vertex| *vertex *= 1000.0);
        self.scene.shapes.push(Arc::new(Body::new(mesh)));
        self.scene.shapes.len() - 1
    }

    fn shared_shape(&mut self, is_item: bool, size: Vec3) -> usize {
        let key = (is_item, [size.x, size.y, size.z].map(f64::to_bits));
        if let Some(&shape) = self.shared.get(&key) {
            return shape;
        }
        let shape = self.shape(if is_item {
            meshes::item(&size)
        } else {
            Mesh::cuboid(&Aabb { min: -size / 2.0, max: size / 2.0 })
        });
        self.shared.insert(key, shape);
        shape
    }

    fn part(&mut self, name: &str, shape: usize, pose: Rigid, colour: [u8; 3]) {
        let placement = Rigid { translation: pose.translation * 1000.0, ..pose };
        self.scene.parts.push(Part { name: name.to_owned(), shape, placement, colour: Some(colour) });
    }
}
