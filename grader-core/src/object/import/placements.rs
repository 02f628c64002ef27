//! Puts the pieces of everything that is drawn in the world.

use nalgebra::Matrix4;

use super::census::{batches, geometry, runs, visibility};
use super::pieces::{self, Outline, Piece, is_finite};
use super::snapshot::{Geometry, Kind, Node};
use super::strokes::{Pen, Viewer};
use super::values::Tree;
use crate::geometry::{Aabb, Mesh, Vec3};
use crate::threads;
use crate::view::appearance::{Rgba, Surface};

/// All that is drawn.
#[derive(Debug)]
pub struct Drawn {
    pub pieces: Vec<(Piece, Mesh, Surface)>,
    /// The box round the meshes.
    pub bounds: Aabb,
    /// Each node that has triangles which cannot be drawn, and how many.
    pub broken: Vec<(usize, usize)>,
    /// Each node of which it is not known how it is drawn, and why.
    pub unknown: Vec<(usize, String)>,
}

impl Drawn {
    const NOTHING: Self = Self { pieces: Vec::new(), bounds: Aabb::EMPTY, broken: Vec::new(), unknown: Vec::new() };
}

pub fn expand(tree: Tree) -> Drawn {
    let (nodes, visible) = (&tree.call.nodes, visibility(&tree.call.nodes));
    let is_shown = |index: usize| visible[index] && !nodes[index].off_layer;
    let meshes: Vec<Drawn> = threads::map(nodes.iter().enumerate(), |(index, node)| {
        let geometry = geometry(tree, node).filter(|_| is_shown(index) && node.kind == Some(Kind::Mesh));
        geometry.map_or(Drawn::NOTHING, |geometry| draw(tree, index, node, geometry))
    });
    // Levels of detail, lines and points depend on where the viewer stands, and that on the meshes seen from close by.
    let nearest = meshes.iter().zip(levels_shown(nodes, 0.0)).filter(|(_, shown)| *shown);
    let bounds = nearest.fold(Aabb::EMPTY, |all, (mesh, _)| all.union(&mesh.bounds));
    let viewer = Viewer::of(bounds);

    let mut all = Drawn::NOTHING;
    for ((index, mut own), in_level) in meshes.into_iter().enumerate().zip(levels_shown(nodes, viewer.distance)) {
        let node = &nodes[index];
        // Code that runs as it is drawn can show what is hidden.
        all.unknown.extend(node.unknown.clone().map(|why| (index, why)));
        if !in_level || !is_shown(index) {
            continue;
        }
        if let Some(pen) = Pen::new(tree, node, viewer) {
            let strokes = pen.draw();
            let count = strokes.len();
            let piece = |(number, (mesh, surface)): (usize, (Mesh, Surface))| {
                let number = (count > 1).then_some(number);
                (Piece { node: index, instance: None, number, area: area(&mesh) }, mesh, surface)
            };
            own.pieces.extend(strokes.into_iter().enumerate().map(piece).filter(|(piece, ..)| piece.area > 0.0));
        }
        all.unknown.extend(doubt(tree, node, &own, viewer).map(|why| (index, why.to_owned())));
        all.pieces.extend(own.pieces);
        all.broken.extend(own.broken);
        all.bounds = all.bounds.union(&own.bounds);
    }
    all
}

/// Whether each node is in the levels of detail that are shown from a distance.
fn levels_shown(nodes: &[Node], distance: f64) -> Vec<bool> {
    let mut shown = Vec::with_capacity(nodes.len());
    for node in nodes {
        let in_range =
            node.distances.is_none_or(|[near, far]| near.0 <= distance && (far.0 > distance || far.0.is_nan()));
        shown.push(in_range && node.parent.is_none_or(|parent| shown.get(parent) == Some(&true)));
    }
    shown
}

/// Why a node may not be drawn as its pieces say.
fn doubt(tree: Tree, node: &Node, own: &Drawn, viewer: Viewer) -> Option<&'static str> {
    let materials = || node.materials.iter().filter_map(|material| tree.call.materials.get((*material)?));
    let misfits = |kind, class: &str| materials().any(|it| (node.kind == Some(kind)) != (it.class == class));
    let is_culled = |[x, y, z, radius]: [f64; 4]| {
        let world = node.world();
        let (centre, scale) = (apply(&world, &Vec3::new(x, y, z)), world.fixed_view::<3, 3>(0, 0).norm());
        let (_, mesh, _) = &own.pieces[0];
        (mesh.vertices[0] - centre).norm() > radius * scale + viewer.distance
    };
    if let Some(doubt) = materials().find_map(|material| material.doubt()) {
        Some(doubt)
    } else if materials().any(|it| it.is_drawn())
        && (misfits(Kind::Points, "PointsMaterial") || misfits(Kind::Sprite, "SpriteMaterial"))
    {
        Some("has a material that is made for another kind of object")
    } else if !own.pieces.is_empty() && node.sphere.is_some_and(|sphere| is_culled(sphere.map(|it| it.0))) {
        Some("lies far from its `boundingSphere`, by which the renderer may cull it")
    } else {
        None
    }
}

fn apply(matrix: &Matrix4<f64>, point: &Vec3) -> Vec3 {
    (matrix * point.push(1.0)).xyz()
}

fn area(mesh: &Mesh) -> f64 {
    mesh.iter().map(|triangle| triangle.area()).sum()
}

fn draw(tree: Tree, index: usize, node: &Node, geometry: &Geometry) -> Drawn {
    let (mut drawn, mut broken) = (Drawn::NOTHING, 0);
    let world = node.world();
    // The renderer makes up for a mirror in an object's matrix, and not for one in an instance's.
    let mirrored = world.fixed_view::<3, 3>(0, 0).determinant() < 0.0;
    for batch in batches(tree, node, geometry).into_iter().filter(|batch| batch.visible) {
        let runs = runs(tree, node, geometry, &batch.range);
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
            let tint = tree.items(node.colours).map_or(Rgba::repeat(1.0), |colours| colours.colour(id));
            for (number, (mesh, surface)) in pieces.iter().enumerate() {
                let vertices = mesh.vertices.iter().map(|point| apply(&matrix, point)).collect();
                let (mut mesh, mut surface) =
                    (Mesh { vertices, triangles: mesh.triangles.clone() }, Surface { tint, ..surface.clone() });
                if mirrored {
                    mesh.triangles.iter_mut().for_each(|corners| corners.swap(1, 2));
                    surface.colours.iter_mut().for_each(|corners| corners.swap(1, 2));
                    surface.uvs.iter_mut().flatten().for_each(|corners| corners.swap(1, 2));
                }
                let area = area(&mesh);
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
