//! Gives lines, points and sprites the triangles that they cover for a usual viewer, so that they are pieces like others.

use super::census::{Run, batches, geometry, runs};
use super::pieces::{Skin, bare, is_finite, vertex, weld};
use super::snapshot::{Geometry, Kind, Material, Node};
use super::values::{Items, Tree};
use crate::geometry::{Aabb, Mesh, UnionFind, Vec2, Vec3, perpendicular};
use crate::view::appearance::{Form, Surface};

/// How far away a viewer stands, in diagonals of the object.
const VIEWING_DISTANCE: f64 = 2.0;
/// How many pixels that diagonal spans.
const PIXELS_ACROSS: f64 = 600.0;
/// The width in the world of a point of size 1: the tangent of half of Three.js's default field of view, 50°.
const POINT_WIDTH: f64 = 0.466;
/// Dashes that are finer than this many to a segment are drawn as one line.
const MAX_DASHES: f64 = 64.0;
/// The dashes that one line may have in all.
const MAX_STROKES: usize = 20_000;

/// Someone who looks at the whole object.
#[derive(Debug, Clone, Copy)]
pub struct Viewer {
    pub distance: f64,
    /// The width of a pixel there.
    pixel: f64,
}

impl Viewer {
    pub fn of(bounds: Aabb) -> Self {
        let size = if bounds.is_empty() { 1.0 } else { bounds.extents().norm() };
        Self { distance: VIEWING_DISTANCE * size, pixel: size / PIXELS_ACROSS }
    }
}

/// Draws one node that is not a mesh.
pub struct Pen<'a> {
    tree: Tree<'a>,
    node: &'a Node,
    geometry: &'a Geometry,
    positions: Items<'a>,
    viewer: Viewer,
}

/// A vertex and its place in the world.
type End = (u32, Vec3);

impl<'a> Pen<'a> {
    pub fn new(tree: Tree<'a>, node: &'a Node, viewer: Viewer) -> Option<Self> {
        let geometry = geometry(tree, node).filter(|_| node.kind != Some(Kind::Mesh))?;
        Some(Self { tree, node, geometry, positions: tree.items(geometry.position)?, viewer })
    }

    pub fn draw(&self) -> Vec<(Mesh, Surface)> {
        let shown = batches(self.tree, self.node, self.geometry).into_iter().filter(|batch| batch.visible);
        let draw = |run: Run| match self.node.kind {
            Some(Kind::Sprite) => self.sprite(run.1).into_iter().collect(),
            Some(Kind::Points) => self.points(&run),
            Some(Kind::Line | Kind::Loop | Kind::Segments) => self.lines(&run),
            Some(Kind::Mesh) | None => Vec::new(),
        };
        shown.flat_map(|batch| runs(self.tree, self.node, self.geometry, &batch.range)).flat_map(draw).collect()
    }

    fn ends(&self, (span, _): &Run) -> impl Iterator<Item = End> {
        let (world, index) = (self.node.world(), self.tree.items(self.geometry.index));
        let place = move |vertex: usize| (world * Vec3::from(self.positions.get(vertex)).push(1.0)).xyz();
        span.clone().map(move |at| vertex(index, at)).map(move |vertex| (vertex as u32, place(vertex)))
    }

    fn material(&self, material: usize) -> &Material {
        &self.tree.call.materials[material]
    }

    fn sprite(&self, material: usize) -> Option<(Mesh, Surface)> {
        let (world, source) = (self.node.world(), self.material(material));
        let zoom = if source.size_attenuation { 1.0 } else { self.viewer.distance };
        let size = Vec2::from_fn(|axis, _| world.column(axis).xyz().norm() * zoom);
        let (anchor, (sin, cos)) = (Vec2::from(self.node.anchor.map(|it| it.0)), libm::sincos(source.rotation.0));
        let offset = |uv: Vec2| {
            let upright = (uv - anchor).component_mul(&size);
            Vec2::new(cos * upright.x - sin * upright.y, sin * upright.x + cos * upright.y)
        };
        rectangle(world.column(3).xyz(), material, offset)
    }

    fn points(&self, run: &Run) -> Vec<(Mesh, Surface)> {
        let source = self.material(run.1);
        let unit = if source.size_attenuation { POINT_WIDTH } else { self.viewer.pixel };
        let width = (source.size.0 * unit).max(self.viewer.pixel);
        let skin = Skin::new(self.tree, self.geometry, std::slice::from_ref(run));
        let point = |(vertex, place): End| {
            let (mesh, whole) = rectangle(place, run.1, |uv| uv.add_scalar(-0.5) * width)?;
            let mut surface = bare(whole.form);
            mesh.triangles.iter().for_each(|_| skin.add(&mut surface, [vertex; 3], run.1 as u32));
            // A point with no texture coordinate of its own shows the whole texture.
            let uvs = if self.geometry.uvs[0].is_some() { surface.uvs } else { whole.uvs };
            Some((mesh, Surface { uvs, ..surface }))
        };
        self.ends(run).filter_map(point).collect()
    }

    /// One piece for each set of segments that join end to end.
    fn lines(&self, run: &Run) -> Vec<(Mesh, Surface)> {
        let mut ends: Vec<End> = self.ends(run).collect();
        ends.extend(ends.first().copied().filter(|_| self.node.kind == Some(Kind::Loop)));
        let step = if self.node.kind == Some(Kind::Segments) { 2 } else { 1 };
        let segments: Vec<[End; 2]> = (ends.windows(2).step_by(step).map(|pair| [pair[0], pair[1]]))
            .filter(|[a, b]| is_finite(&a.1) && is_finite(&b.1) && a.1 != b.1)
            .collect();
        let welded = weld(&segments.as_flattened().iter().map(|end| end.1).collect::<Vec<_>>());
        let mut groups = UnionFind::new(segments.len());
        welded.iter().enumerate().for_each(|(end, &first)| groups.union(end / 2, first as usize / 2));

        let (skin, mut strokes) = (Skin::new(self.tree, self.geometry, std::slice::from_ref(run)), 0);
        let piece = |members: Vec<usize>| {
            let (mut mesh, mut surface) = (Mesh::default(), bare(Form::Line));
            for segment in members.into_iter().map(|member| segments[member]) {
                let dashes = self.dashes(segment, self.material(run.1)).filter(|_| strokes < MAX_STROKES);
                for [from, to] in dashes.unwrap_or(vec![[0.0, 1.0]]) {
                    let [(first, a), (second, b)] = segment;
                    let added = add_tube(&mut mesh, [a.lerp(&b, from), a.lerp(&b, to)], self.viewer.pixel);
                    added.for_each(|ends| skin.add(&mut surface, ends.map(|end| [first, second][end]), run.1 as u32));
                    strokes += 1;
                }
            }
            (mesh, surface)
        };
        groups.into_sets().into_iter().map(piece).collect()
    }

    /// The shares of a segment between which its dashes run, if it is dashed.
    fn dashes(&self, segment: [End; 2], material: &Material) -> Option<Vec<[f64; 2]>> {
        let distances = self.tree.items(self.geometry.distance).filter(|_| material.class == "LineDashedMaterial")?;
        let (dash, period) = (material.dash_size.0, material.dash_size.0 + material.gap_size.0);
        let [from, to] = segment.map(|(vertex, _)| distances.get::<1>(vertex as usize)[0] * material.scale.0 / period);
        if dash <= 0.0 {
            return Some(Vec::new());
        }
        let share = |at: f64| ((at - from) / (to - from)).clamp(0.0, 1.0);
        let periods = from.min(to).floor() as i64..from.max(to).ceil() as i64;
        let dashes = periods.map(|start| [share(start as f64), share(start as f64 + dash / period)]);
        (from != to && (to - from).abs() <= MAX_DASHES).then(|| dashes.filter(|[a, b]| a != b).collect())
    }
}

/// A rectangle that faces +Z, given the offset from `pivot` of each texture coordinate.
fn rectangle(pivot: Vec3, material: usize, offset: impl Fn(Vec2) -> Vec2) -> Option<(Mesh, Surface)> {
    const CORNERS: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    let vertices = CORNERS.map(|uv| pivot + offset(uv.map(f64::from).into()).push(0.0));
    let mesh = Mesh { vertices: vertices.into(), triangles: vec![[0, 1, 2], [0, 2, 3]] };
    let mut surface = Surface { materials: vec![material as u32; 2], ..bare(Form::Sprite { pivot }) };
    surface.uvs[0] = mesh.triangles.iter().map(|corners| corners.map(|corner| CORNERS[corner as usize])).collect();
    vertices.iter().all(is_finite).then_some((mesh, surface))
}

/// Adds a three-sided tube of about some width, and tells for each new triangle which end its corners are at.
fn add_tube(mesh: &mut Mesh, ends: [Vec3; 2], width: f64) -> impl Iterator<Item = [usize; 3]> + use<> {
    const TRIANGLES: [[u32; 3]; 6] = [[0, 1, 4], [0, 4, 3], [1, 2, 5], [1, 5, 4], [2, 0, 3], [2, 3, 5]];
    const SECTION: [(f64, f64); 3] = [(0.6, 0.0), (-0.3, 0.52), (-0.3, -0.52)];
    let along = (ends[1] - ends[0]).try_normalize(0.0).unwrap_or(Vec3::y());
    let (across, first) = (perpendicular(&along), mesh.vertices.len() as u32);
    let ring = |end: Vec3| SECTION.map(|(x, y)| end + (across * x + along.cross(&across) * y) * width);
    mesh.vertices.extend(ends.into_iter().flat_map(ring));
    mesh.triangles.extend(TRIANGLES.map(|corners| corners.map(|corner| first + corner)));
    TRIANGLES.into_iter().map(|corners| corners.map(|corner| corner as usize / 3))
}
