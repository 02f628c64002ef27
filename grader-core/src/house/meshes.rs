//! The triangles of each kind of element, in metres.

use std::f64::consts::TAU;

use super::model::{Column, Opening, Roof, Slab, Stair, Tier, Wall};
use super::pieces::Pieces;
use super::plan::{across, edges, frame, raised, shared, unite};
use super::regions::{OUTSIDE, Regions};
use crate::geometry::{Aabb, Mesh, Rigid, Vec2, Vec3};

/// The greatest height of the arrow that shows an item's front.
const ARROW: f64 = 0.1;
/// The width and thickness of the border that stands for a ceiling.
const CEILING_BORDER: [f64; 2] = [0.25, 0.01];
const COLUMN_SIDES: u32 = 32;

fn append(mesh: &mut Mesh, vertices: impl IntoIterator<Item = Vec3>, triangles: &[[u32; 3]]) {
    let first = mesh.vertices.len() as u32;
    mesh.vertices.extend(vertices);
    mesh.triangles.extend(triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
}

/// How far a wall must run on past each end to fill the corner there. It stops just short of the other wall's face.
pub fn corner_reaches(pieces: &Pieces, index: usize) -> [f64; 2] {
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
pub fn wall(wall: &Wall, openings: &[&Opening], [before, after]: [f64; 2]) -> Mesh {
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
        .map(|opening| (opening.span(&wall.chord), opening.heights().map(|height| height - wall.base)))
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
pub fn item(size: &Vec3) -> Mesh {
    let (half, deck) = (size / 2.0, size.y - ARROW.min(size.y / 4.0));
    let mut mesh = Mesh::cuboid(&Aabb { min: Vec3::new(-half.x, 0.0, -half.z), max: Vec3::new(half.x, deck, half.z) });
    let wing = 0.7 * half.x.min(half.z);
    let (tip, tail) = (half.z, half.z - 2.0 * wing);
    let arrow = [[0.0, deck, tip], [wing, deck, tail], [-wing, deck, tail], [0.0, size.y, tail + 0.4 * wing]];
    append(&mut mesh, arrow.map(Vec3::from), &[[0, 1, 3], [1, 2, 3], [2, 0, 3], [0, 2, 1]]);
    mesh
}

/// Adds a convex face, unless it has no area.
fn face(mesh: &mut Mesh, corners: &[Vec3]) {
    let has_area = |&[a, b, c]: &[u32; 3]| {
        let [a, b, c] = [a, b, c].map(|corner| corners[corner as usize]);
        (b - a).cross(&(c - a)).norm() > 1e-12
    };
    let fan: Vec<_> = (2..corners.len() as u32).map(|corner| [0, corner - 1, corner]).filter(has_area).collect();
    append(mesh, corners.iter().copied().filter(|_| !fan.is_empty()), &fan);
}

/// Adds an upright prism on a convex outline.
fn prism(mesh: &mut Mesh, outline: &[Vec2], heights: [f64; 2]) {
    let mut outline = outline.to_vec();
    if edges(&outline).map(|edge| (edge.from - outline[0]).perp(&(edge.to - outline[0]))).sum::<f64>() < 0.0 {
        outline.reverse();
    }
    let count = outline.len() as u32;
    let caps = (2..count).flat_map(|corner| [[0, corner - 1, corner], [count, count + corner, count + corner - 1]]);
    let sides = (0..count).map(|from| (from, (from + 1) % count));
    let sides = sides.flat_map(|(from, to)| [[from, count + to, to], [from, count + from, count + to]]);
    let vertices = heights.into_iter().flat_map(|height| outline.iter().map(move |corner| raised(corner, height)));
    append(mesh, vertices, &caps.chain(sides).collect::<Vec<_>>());
}

/// A viewer needs triangles, so what has none is drawn as its bounds.
fn or_bounds(mesh: Mesh, bounds: &Aabb) -> Mesh {
    if mesh.triangles.is_empty() { Mesh::cuboid(bounds) } else { mesh }
}

pub fn slab(slab: &Slab) -> Mesh {
    let mut mesh = Mesh::default();
    if let Some(regions) = Regions::unless_heap(&slab.edges().collect::<Vec<_>>()) {
        let mut solid: Vec<_> = regions.shapes().iter().map(|shape| slab.reaches(&shape.inside, 0.0)).collect();
        solid[OUTSIDE] = false;
        let heights = [slab.top(), slab.underside()];
        for (_, corners) in regions.triangles().filter(|(region, _)| solid[*region]) {
            let faces = heights.map(|height| corners.map(|at| raised(&at, height)));
            append(&mut mesh, faces.into_iter().flatten(), &[[0, 2, 1], [3, 4, 5]]);
        }
        for (edge, _) in regions.borders().filter(|(_, [left, right])| solid[*left] && !solid[*right]) {
            let side = heights.map(|height| [edge.from, edge.to].map(|at| raised(&at, height)));
            append(&mut mesh, side.into_iter().flatten(), &[[0, 1, 3], [0, 3, 2]]);
        }
    }
    or_bounds(mesh, &slab.bounds)
}

/// Pascal's ceilings can be seen through from above. Ours are a border, which leaves the rooms in view too.
pub fn ceiling(ceiling: &Slab) -> Mesh {
    let (mut mesh, [width, thickness]) = (Mesh::default(), CEILING_BORDER);
    let turn = edges(&ceiling.outline).map(|edge| edge.from.perp(&edge.to)).sum::<f64>().signum();
    for edge in edges(&ceiling.outline).filter(|edge| edge.length() > 0.0) {
        let inwards = across(&edge.direction()) * width * turn;
        let outline = [edge.from, edge.to, edge.to + inwards, edge.from + inwards];
        prism(&mut mesh, &outline, [ceiling.top() - thickness, ceiling.top()]);
    }
    or_bounds(mesh, &ceiling.bounds)
}

pub fn stair(stair: &Stair) -> Mesh {
    let mut mesh = Mesh::default();
    stair.treads.iter().for_each(|tread| prism(&mut mesh, &tread.corners(), [tread.bottom, tread.top]));
    mesh
}

/// A column in its own frame.
pub fn column(column: &Column) -> Mesh {
    let half = column.size / 2.0;
    if !column.is_round {
        return Mesh::cuboid(&Aabb {
            min: Vec3::new(-half.x, 0.0, -half.z),
            max: Vec3::new(half.x, column.size.y, half.z),
        });
    }
    let corner =
        |side: u32| Vec2::from(<[f64; 2]>::from(libm::sincos(TAU * f64::from(side) / f64::from(COLUMN_SIDES))));
    let mut mesh = Mesh::default();
    prism(&mut mesh, &(0..COLUMN_SIDES).map(|side| corner(side) * half.x).collect::<Vec<_>>(), [0.0, column.size.y]);
    mesh
}

/// A roof in its own frame: its slopes as a sheet with a thickness, and the outside of its walls.
pub fn roof(roof: &Roof) -> Mesh {
    let is_upright = |[a, b, c, d]: &[Vec3; 4]| (c - a).cross(&(d - b)).y.abs() < 1e-9;
    let mut faces = Vec::new();
    for top in roof.top.faces().filter(|top| !is_upright(top)) {
        let thickness = roof.top.eaves().height - roof.underside.eaves().height;
        let under = top.map(|corner| corner - Vec3::y() * thickness);
        faces.extend([top, [under[3], under[2], under[1], under[0]]]);
        faces.extend([0, 1, 2, 3].map(|side| [under[side], under[(side + 1) % 4], top[(side + 1) % 4], top[side]]));
    }
    if roof.has_walls {
        let eaves = roof.walls.eaves();
        faces.extend(Tier { height: 0.0, ..*eaves }.faces_to(eaves));
        faces.extend(roof.walls.faces().filter(is_upright));
    }
    let mut mesh = Mesh::default();
    faces.into_iter().for_each(|corners| face(&mut mesh, roof.trimmed(corners).corners()));
    or_bounds(mesh, &Aabb::around([Vec3::zeros()]))
}
