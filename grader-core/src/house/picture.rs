//! A house as a [`Scene`] for viewers, in millimetres with Y up: walls, then openings, items and slabs.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::pieces::Pieces;
use super::regions::{OUTSIDE, Regions};
use crate::geometry::{Aabb, Body, Mesh, Rigid, Vec2, Vec3};
use crate::house::model::{House, Opening, OpeningKind, Slab, Wall};
use crate::house::plan::{frame, raised, shared, unite};
use crate::view::scene::{Part, Scene};

const WALL: [u8; 3] = [233, 228, 218];
const DOOR: [u8; 3] = [166, 124, 82];
const WINDOW: [u8; 3] = [160, 205, 228];
const SLAB: [u8; 3] = [205, 190, 165];
/// Muted, so that the colours that a viewer gives to faults stand out.
const ITEMS: [[u8; 3]; 6] =
    [[122, 152, 176], [140, 166, 140], [190, 166, 128], [156, 144, 174], [118, 162, 162], [172, 150, 140]];

/// The thickness of a door leaf or a pane, in metres.
const PANEL: f64 = 0.04;
/// The greatest height of the arrow that shows an item's front, in metres.
const ARROW: f64 = 0.1;

#[derive(Default)]
struct Canvas {
    scene: Scene,
    /// The shapes drawn so far for panels (`false`) and items (`true`), by the bits of their size.
    shared: FxHashMap<(bool, [u64; 3]), usize>,
}

pub(super) fn draw(house: &House, pieces: &Pieces) -> Scene {
    let mut canvas = Canvas::default();
    let mut openings = vec![Vec::new(); house.walls.len()];
    house.openings.iter().for_each(|opening| openings[opening.wall].push(opening));
    for (index, wall) in house.walls.iter().enumerate() {
        let own = frame(raised(&wall.chord.from, wall.base), &wall.chord.direction());
        let shape = canvas.shape(wall_mesh(wall, &openings[index], corner_reaches(pieces, index)));
        canvas.part(&wall.name, shape, own, WALL);
    }
    for opening in &house.openings {
        let shape = canvas.shared_shape(false, Vec3::new(opening.width, opening.height, PANEL));
        let colour = if opening.kind == OpeningKind::Door { DOOR } else { WINDOW };
        canvas.part(&opening.name, shape, frame(opening.centre, &house.walls[opening.wall].chord.direction()), colour);
    }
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
        let origin = raised(slab.rings[0].first().unwrap_or(&Vec2::zeros()), slab.top);
        let mesh = slab_mesh(slab, &origin);
        if !mesh.triangles.is_empty() {
            let shape = canvas.shape(mesh);
            canvas.part(&slab.name, shape, Rigid::shift(origin), SLAB);
        }
    }
    canvas.scene
}

impl Canvas {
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
            item_mesh(&size)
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

fn append(mesh: &mut Mesh, vertices: impl IntoIterator<Item = Vec3>, triangles: &[[u32; 3]]) {
    let first = mesh.vertices.len() as u32;
    mesh.vertices.extend(vertices);
    mesh.triangles.extend(triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
}

/// How far a wall must run on past each end to fill the corner there. It stops just short of the other wall's face.
fn corner_reaches(pieces: &Pieces, index: usize) -> [f64; 2] {
    let wall = &pieces.walls[index];
    [wall.chord.from, wall.chord.to].map(|end| {
        let corners = pieces.joined(index, end).filter(|piece| !wall.chord.is_parallel(&piece.segment));
        let reaches = corners.map(|piece| {
            let turn = piece.segment.local(&(piece.segment.from + wall.chord.direction())).abs();
            let face = pieces.walls[piece.wall].thickness / 2.0 - piece.segment.distance(&end);
            0.98 * (face - turn.x * wall.thickness / 2.0) / turn.y
        });
        reaches.fold(0.0, f64::max)
    })
}

/// A wall in the frame of its chord, as boxes that leave its openings out.
fn wall_mesh(wall: &Wall, openings: &[&Opening], [before, after]: [f64; 2]) -> Mesh {
    let (mut mesh, half) = (Mesh::default(), wall.thickness / 2.0);
    let mut add = |pose: &Rigid, [from, to]: [f64; 2], [bottom, top]: [f64; 2]| {
        let block = Mesh::cuboid(&Aabb { min: Vec3::new(from, bottom, -half), max: Vec3::new(to, top, half) });
        append(&mut mesh, block.vertices.iter().map(|vertex| pose.apply(vertex)), &block.triangles);
    };
    let length = wall.chord.length();
    if wall.pieces.len() > 1 {
        for piece in &wall.pieces {
            let (from, to) = (wall.chord.local(&piece.from), wall.chord.local(&piece.to));
            let pose = frame(raised(&from, 0.0), &(to - from).normalize());
            add(&pose, [-0.1 * half, piece.length() + 0.1 * half], [0.0, wall.height]);
        }
        return mesh;
    }

    let mut holes: Vec<_> = openings
        .iter()
        .map(|opening| (opening.span(wall), opening.heights().map(|height| height - wall.base)))
        .collect();
    holes.sort_by(|a, b| b.0[0].total_cmp(&a.0[0]));
    let mut cuts: Vec<_> =
        holes.iter().flat_map(|(span, _)| span.map(|along| along.clamp(-before, length + after))).collect();
    cuts.extend([-before, length + after]);
    cuts.sort_by(f64::total_cmp);
    cuts.dedup_by(|next, kept| *next - *kept <= 1e-6);
    let mut open = Vec::new();
    for strip in cuts.windows(2).map(|cut| [cut[0], cut[1]]) {
        open.extend(std::iter::from_fn(|| holes.pop_if(|(span, _)| span[0] < strip[1] - 1e-6)));
        open.retain(|(span, _)| shared(*span, strip) > 1e-6);
        let mut gaps: Vec<_> =
            open.iter().map(|(_, heights)| heights.map(|height| height.clamp(0.0, wall.height))).collect();
        unite(&mut gaps, 0.0);
        let levels: Vec<_> = [0.0].into_iter().chain(gaps.into_iter().flatten()).chain([wall.height]).collect();
        levels
            .chunks(2)
            .filter(|solid| solid[1] - solid[0] > 1e-6)
            .for_each(|solid| add(&Rigid::IDENTITY, strip, [solid[0], solid[1]]));
    }
    if mesh.triangles.is_empty() { Mesh::cuboid(&Aabb { min: Vec3::zeros(), max: Vec3::x() * length }) } else { mesh }
}

/// An item's box, whose top is a ridged arrow that points to its front.
fn item_mesh(size: &Vec3) -> Mesh {
    let (half, deck) = (size / 2.0, size.y - ARROW.min(size.y / 4.0));
    let mut mesh = Mesh::cuboid(&Aabb { min: Vec3::new(-half.x, 0.0, -half.z), max: Vec3::new(half.x, deck, half.z) });
    let wing = 0.7 * half.x.min(half.z);
    let (tip, tail) = (half.z, half.z - 2.0 * wing);
    let arrow = [[0.0, deck, tip], [wing, deck, tail], [-wing, deck, tail], [0.0, size.y, tail + 0.4 * wing]];
    append(&mut mesh, arrow.map(Vec3::from), &[[0, 1, 3], [1, 2, 3], [2, 0, 3], [0, 2, 1]]);
    mesh
}

fn slab_mesh(slab: &Slab, origin: &Vec3) -> Mesh {
    let regions = Regions::of_rings(&slab.rings);
    let mut solid: Vec<_> = regions.shapes().iter().map(|shape| slab.reaches(&shape.inside, 0.0)).collect();
    solid[OUTSIDE] = false;
    let corner = |at: Vec2, depth: f64| raised(&at, slab.top - depth) - origin;
    let mut mesh = Mesh::default();
    for (_, [a, b, c]) in regions.triangles().filter(|(region, _)| solid[*region]) {
        let faces = [0.0, slab.thickness].map(|depth| [a, b, c].map(|at| corner(at, depth)));
        append(&mut mesh, faces.into_iter().flatten(), &[[0, 2, 1], [3, 4, 5]]);
    }
    for (edge, _) in regions.borders().filter(|(_, [left, right])| solid[*left] && !solid[*right]) {
        let side = [0.0, slab.thickness].map(|depth| [edge.from, edge.to].map(|at| corner(at, depth)));
        append(&mut mesh, side.into_iter().flatten(), &[[0, 1, 3], [0, 3, 2]]);
    }
    mesh
}
