//! Splits a geometry's drawn triangles into connected pieces, in the geometry's own frame.

use rustc_hash::FxHashMap;

use super::census::Run;
use super::snapshot::Geometry;
use super::three::BACK_SIDE;
use super::values::{Items, Tree};
use crate::geometry::{self, Mesh, UnionFind, Vec3};
use crate::view::appearance::{Form, Rgba, Surface};

/// Positions are equal within this share of the geometry's size. The two sides of a sphere's seam differ by 1e-16.
const WELD: f64 = 1e-6;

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

/// The attributes of a geometry that its materials use.
pub struct Skin<'a> {
    tree: Tree<'a>,
    /// Whether any material uses vertex colours.
    tinted: bool,
    colours: Option<Items<'a>>,
    uvs: [Option<Items<'a>>; 4],
}

impl<'a> Skin<'a> {
    pub fn new(tree: Tree<'a>, geometry: &Geometry, runs: &[Run]) -> Self {
        let used = || runs.iter().map(|(_, material)| &tree.call.materials[*material]);
        let textures = || used().flat_map(|it| it.maps).filter_map(|map| tree.call.textures.get(map?));
        let uvs = std::array::from_fn(|channel| {
            tree.items(geometry.uvs[channel]).filter(|_| textures().any(|it| it.channel.count() == channel))
        });
        Self { tree, tinted: used().any(|it| it.vertex_colors), colours: tree.items(geometry.colour), uvs }
    }

    /// Gives a surface one more triangle, with the look of three vertices.
    pub fn add(&self, surface: &mut Surface, vertices: [u32; 3], material: u32) {
        surface.materials.push(material);
        let colour = |vertex: u32| match (self.tree.call.materials[material as usize].vertex_colors, self.colours) {
            (true, Some(colours)) => colours.colour(vertex as usize),
            // WebGL's value for an attribute that is absent.
            (true, None) => Rgba::w(),
            (false, _) => Rgba::repeat(1.0),
        };
        surface.colours.extend(self.tinted.then(|| vertices.map(colour)));
        for (uvs, items) in surface.uvs.iter_mut().zip(&self.uvs) {
            uvs.extend(items.map(|items| vertices.map(|vertex| items.get(vertex as usize).map(|it| it as f32))));
        }
    }
}

/// A surface with no triangles yet.
pub fn bare(form: Form) -> Surface {
    Surface { form, tint: Rgba::repeat(1.0), ..Surface::default() }
}

/// A geometry as a renderer would draw it.
#[derive(Debug, Default)]
pub struct Outline {
    pub pieces: Vec<(Mesh, Surface)>,
    /// Every finite corner, those of triangles with no area too.
    pub corners: Vec<Vec3>,
    /// How many triangles have a corner that is not finite, or an index out of range.
    pub broken: usize,
}

/// Whether a graphics card can hold a point.
pub fn is_finite(point: &Vec3) -> bool {
    point.iter().all(|value| value.abs() <= f64::from(f32::MAX))
}

/// The vertex that a place in the drawing order uses.
pub fn vertex(index: Option<Items>, place: usize) -> usize {
    index.map_or(place, |index| {
        Some(index.get::<1>(place)[0]).filter(|it| *it >= 0.0).map_or(usize::MAX, |it| it as usize)
    })
}

pub fn outline(tree: Tree, geometry: &Geometry, runs: &[Run]) -> Outline {
    let Some(positions) = tree.items(geometry.position) else { return Outline::default() };
    let (index, materials) = (tree.items(geometry.index), &tree.call.materials);
    let mut outline = Outline::default();

    // Each triangle's vertices, its corners in `outline.corners` and its material.
    let mut triangles = Vec::with_capacity(runs.iter().map(|(range, _)| range.len() / 3).sum());
    let mut corner_of =
        FxHashMap::with_capacity_and_hasher(positions.count.min(triangles.capacity()), Default::default());
    for (range, material) in runs {
        let order = if materials[*material].side.count() == BACK_SIDE { [0, 2, 1] } else { [0, 1, 2] };
        for first in range.clone().step_by(3).take(range.len() / 3) {
            let vertices = order.map(|corner| vertex(index, first + corner));
            let corners = vertices.map(|vertex| {
                *corner_of.entry(vertex).or_insert_with(|| {
                    let point = Vec3::from(positions.get(vertex));
                    (vertex < positions.count && is_finite(&point)).then(|| {
                        outline.corners.push(point);
                        outline.corners.len() as u32 - 1
                    })
                })
            });
            match corners {
                [Some(a), Some(b), Some(c)] => {
                    triangles.push((vertices.map(|it| it as u32), [a, b, c], *material as u32))
                }
                _ => outline.broken += 1,
            }
        }
    }

    let welded = weld(&outline.corners);
    let mut groups = UnionFind::new(welded.len());
    triangles.retain_mut(|(_, corners, _)| {
        *corners = corners.map(|corner| welded[corner as usize]);
        let [a, b, c] = corners.map(|corner| corner as usize);
        let points = &outline.corners;
        let has_area = (points[b] - points[a]).cross(&(points[c] - points[a])) != Vec3::zeros();
        if has_area {
            groups.union(a, b);
            groups.union(a, c);
        }
        has_area
    });

    let skin = Skin::new(tree, geometry, runs);
    let (mut piece_of, mut place_of) = (vec![None; welded.len()], vec![None; welded.len()]);
    for (vertices, corners, material) in triangles {
        let piece = *piece_of[groups.find(corners[0] as usize)].get_or_insert(outline.pieces.len());
        if piece == outline.pieces.len() {
            outline.pieces.push((Mesh::default(), bare(Form::Mesh)));
        }
        let (mesh, surface) = &mut outline.pieces[piece];
        let triangle = corners.map(|corner| {
            *place_of[corner as usize].get_or_insert_with(|| {
                mesh.vertices.push(outline.corners[corner as usize]);
                mesh.vertices.len() as u32 - 1
            })
        });
        mesh.triangles.push(triangle);
        skin.add(surface, vertices, material);
    }
    outline
}

/// For each point, the first that is equal to it.
pub fn weld(points: &[Vec3]) -> Vec<u32> {
    geometry::weld(points, |bounds| WELD * bounds.extents().max())
}
