//! Counts a tree's placements, and puts the pieces of the drawn ones in the world.

use std::ops::Range;

use nalgebra::Matrix4;

use super::Tree;
use super::pieces::{self, Outline, Run, is_finite};
use super::snapshot::{Geometry, Kind, Node};
use crate::geometry::{Aabb, Mesh, UnionFind, Vec3};
use crate::threads;
use crate::view::appearance::{Rgb, Surface};

/// Something fainter than this holds nothing up.
pub const FAINT: f32 = 0.1;

/// The size of a tree, hidden placements included, before any instance is expanded.
#[derive(Debug, Clone, Copy, Default)]
pub struct Census {
    pub placements: u64,
    pub triangles: u64,
    /// The triangles and line segments that [`expand`] would make. Groups may draw a triangle many times.
    pub drawn: u64,
    /// The node with most placements, and the one with most triangles, each with its count.
    pub heaviest: [(u64, usize); 2],
}

/// A connected part of a drawn placement.
#[derive(Debug, Clone, Copy)]
pub struct Piece {
    pub node: usize,
    /// Its placement's id, if the node has many.
    pub instance: Option<usize>,
    /// Its number in the placement, if that has many.
    pub number: Option<usize>,
    pub area: f64,
}

/// All that is drawn.
#[derive(Debug)]
pub struct Drawn {
    pub pieces: Vec<(Piece, Mesh, Surface)>,
    /// Connected lines, with each segment as a triangle of no area.
    pub lines: Vec<Mesh>,
    pub bounds: Aabb,
    /// Each node that has triangles which cannot be drawn, and how many.
    pub broken: Vec<(usize, usize)>,
}

impl Drawn {
    const NOTHING: Self = Self { pieces: Vec::new(), lines: Vec::new(), bounds: Aabb::EMPTY, broken: Vec::new() };
}

/// Placements that draw the same indices.
struct Batch {
    range: Range<usize>,
    instances: Option<Range<usize>>,
    visible: bool,
}

fn batches(tree: Tree, node: &Node, geometry: &Geometry) -> Vec<Batch> {
    let total = tree.items(geometry.index.or(geometry.position)).map_or(0, |items| items.count);
    let range = |start: usize, count: usize| start.min(total)..start.saturating_add(count).min(total);
    if let Some(entries) = &node.batch {
        let batch = |[id, start, count, visible]: [usize; 4]| Batch {
            range: range(start, count),
            instances: Some(id..id.saturating_add(1)),
            visible: visible > 0,
        };
        return entries.iter().map(|entry| batch(entry.map(|it| it.count()))).collect();
    }
    let instances = node.instances.map(|count| 0..count.count());
    vec![Batch { range: range(geometry.range[0].count(), geometry.range[1].limit()), instances, visible: true }]
}

fn runs(tree: Tree, node: &Node, geometry: &Geometry, range: &Range<usize>) -> Vec<Run> {
    let run = |start: usize, count: usize, slot: usize| {
        let material = (*node.materials.get(slot)?)?;
        let span = start.max(range.start)..start.saturating_add(count).min(range.end);
        tree.call.materials.get(material)?.is_drawn().then_some((span, material))
    };
    if !node.grouped {
        return run(0, usize::MAX, 0).into_iter().collect();
    }
    geometry.groups.iter().filter_map(|[start, count, slot]| run(start.count(), count.limit(), slot.count())).collect()
}

fn geometry<'a>(tree: Tree<'a>, node: &Node) -> Option<&'a Geometry> {
    tree.call.geometries.get(node.geometry?)
}

/// Whether each node and all above it are visible.
fn visibility(nodes: &[Node]) -> Vec<bool> {
    let mut visible = Vec::with_capacity(nodes.len());
    for node in nodes {
        visible.push(node.visible && node.parent.is_none_or(|parent| visible.get(parent) == Some(&true)));
    }
    visible
}

pub fn census(tree: Tree) -> Census {
    let (mut census, visible) = (Census::default(), visibility(&tree.call.nodes));
    for (index, node) in tree.call.nodes.iter().enumerate() {
        let Some(geometry) = geometry(tree, node) else { continue };
        let mut own = [0u64; 2];
        for batch in batches(tree, node, geometry) {
            let copies = batch.instances.map_or(1, |ids| ids.len() as u64);
            let drawn: u64 =
                runs(tree, node, geometry, &batch.range).iter().map(|(span, _)| span.len() as u64 / 3).sum();
            census.drawn = census.drawn.saturating_add(drawn.max(1).saturating_mul(copies) * u64::from(visible[index]));
            if node.kind == Some(Kind::Mesh) {
                own = [own[0] + copies, own[1].saturating_add(copies * (batch.range.len() as u64 / 3))];
            }
        }
        census.placements += own[0];
        census.triangles = census.triangles.saturating_add(own[1]);
        for (heaviest, count) in census.heaviest.iter_mut().zip(own).filter(|(heaviest, count)| *count > heaviest.0) {
            *heaviest = (count, index);
        }
    }
    census
}

pub fn expand(tree: Tree) -> Drawn {
    let visible = visibility(&tree.call.nodes);
    let shown = tree.call.nodes.iter().enumerate().filter(|(index, _)| visible[*index]);
    let parts: Vec<Drawn> =
        threads::flat_map(shown, |(index, node)| Some(draw(tree, index, node, geometry(tree, node)?)));
    parts.into_iter().fold(Drawn::NOTHING, |mut all, part| {
        all.pieces.extend(part.pieces);
        all.lines.extend(part.lines);
        all.broken.extend(part.broken);
        Drawn { bounds: all.bounds.union(&part.bounds), ..all }
    })
}

fn apply(matrix: &Matrix4<f64>, point: &Vec3) -> Vec3 {
    (matrix * point.push(1.0)).xyz()
}

fn draw(tree: Tree, index: usize, node: &Node, geometry: &Geometry) -> Drawn {
    let (mut drawn, mut broken) = (Drawn::NOTHING, 0);
    let world = Matrix4::from_column_slice(&node.matrix.map(|it| it.0));
    // The renderer makes up for a mirror in an object's matrix, and not for one in an instance's.
    let mirrored = world.fixed_view::<3, 3>(0, 0).determinant() < 0.0;
    for batch in batches(tree, node, geometry).into_iter().filter(|batch| batch.visible) {
        let runs = runs(tree, node, geometry, &batch.range);
        if node.kind != Some(Kind::Mesh) {
            drawn.lines.extend(runs.iter().flat_map(|run| lines(tree, node, geometry, run, &world)));
            continue;
        }
        let Outline { pieces, corners, broken: broken_each } = pieces::outline(tree, geometry, &runs);
        for id in batch.instances.clone().unwrap_or(0..1) {
            let local = tree.items(node.matrices).map(|matrices| Matrix4::from_column_slice(&matrices.get::<16>(id)));
            let matrix = local.map_or(world, |local| world * local);
            broken += broken_each;
            if !corners.iter().all(|corner| is_finite(&apply(&matrix, corner))) {
                broken += pieces.iter().map(|(mesh, _)| mesh.triangles.len()).sum::<usize>().max(1);
                continue;
            }
            drawn.bounds = drawn.bounds.union(&Aabb::around(corners.iter().map(|corner| apply(&matrix, corner))));
            let tint = tree.items(node.colours).map_or(Rgb::repeat(1.0), |colours| pieces::colour(colours, id));
            for (number, (mesh, surface)) in pieces.iter().enumerate() {
                let vertices = mesh.vertices.iter().map(|point| apply(&matrix, point)).collect();
                let (mut mesh, mut surface) =
                    (Mesh { vertices, triangles: mesh.triangles.clone() }, Surface { tint, ..surface.clone() });
                if mirrored {
                    mesh.triangles.iter_mut().for_each(|corners| corners.swap(1, 2));
                    surface.colours.iter_mut().for_each(|corners| corners.swap(1, 2));
                    surface.uvs.iter_mut().for_each(|corners| corners.swap(1, 2));
                }
                let area = mesh.iter().map(|triangle| triangle.area()).sum();
                let (instance, number) = (batch.instances.as_ref().map(|_| id), (pieces.len() > 1).then_some(number));
                if area > 0.0 {
                    drawn.pieces.push((Piece { node: index, instance, number, area }, mesh, surface));
                }
            }
        }
    }
    drawn.broken.extend((broken > 0).then_some((index, broken)));
    drawn
}

fn lines(tree: Tree, node: &Node, geometry: &Geometry, (span, material): &Run, world: &Matrix4<f64>) -> Vec<Mesh> {
    let material = &tree.call.materials[*material];
    let Some(positions) =
        tree.items(geometry.position).filter(|_| !material.transparent || material.opacity.or(1.0) >= FAINT)
    else {
        return Vec::new();
    };
    let point = |place| apply(world, &Vec3::from(positions.get(pieces::vertex(tree.items(geometry.index), place))));
    let mut points: Vec<Vec3> = span.clone().map(point).collect();
    points.extend(points.first().copied().filter(|_| node.kind == Some(Kind::Loop)));
    let step = if node.kind == Some(Kind::Segments) { 2 } else { 1 };
    let segments: Vec<_> = points.windows(2).step_by(step).filter(|ends| ends.iter().all(is_finite)).collect();
    let mut groups = UnionFind::new(segments.len());
    (1..segments.len())
        .filter(|&next| segments[next - 1][1] == segments[next][0])
        .for_each(|next| groups.union(next - 1, next));
    let mesh = |members: Vec<usize>| Mesh {
        vertices: members.iter().flat_map(|&member| segments[member].iter().copied()).collect(),
        triangles: (0..members.len() as u32).map(|index| [2 * index, 2 * index + 1, 2 * index + 1]).collect(),
    };
    groups.into_sets().into_iter().map(mesh).collect()
}
