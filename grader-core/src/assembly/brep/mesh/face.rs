//! Meshes one face: traces its loops, makes polygons of them, triangulates and refines.

use rustc_hash::FxHashMap;
use spade::Triangulation;

use super::Fineness;
use super::chart::Chart;
use super::edges::Wires;
use super::moments::Moments;
use super::outline::{Outline, Stretch};
use super::rings::Ring;
use crate::assembly::brep::{Brep, Coedge, Face, Loop, Surface};
use crate::geometry::{Triangle, Vec2, Vec3};

/// Why a face cannot be meshed.
pub(super) type Problem = &'static str;

/// The triangles of one face. Vertex numbers past those of the edges refer to its own.
#[derive(Default)]
pub(super) struct FaceMesh {
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    pub samples: Vec<(Vec2, Vec3)>,
    pub moments: Moments,
}

/// A face while it is being meshed.
pub(super) struct Builder<'a> {
    pub chart: Chart<'a>,
    pub fineness: Fineness,
    wires: &'a Wires,
    origin: &'a Vec3,
    /// The true midpoints of the chords of its seam.
    middles: FxHashMap<[u32; 2], Vec3>,
    mesh: FaceMesh,
}

pub(super) fn mesh(
    brep: &Brep,
    face: &Face,
    wires: &Wires,
    fineness: Fineness,
    origin: &Vec3,
) -> Result<FaceMesh, Problem> {
    let loops = &brep.loops[face.loops.clone()];
    let mut chains: Vec<Vec<u32>> = loops
        .iter()
        .map(|boundary| chain(brep, brep.coedges_of(boundary), wires))
        .filter(|chain| chain.len() > 1)
        .collect();
    let lone =
        loops.iter().filter_map(|boundary| if let Loop::Vertex(vertex) = boundary { Some(vertex) } else { None });
    let points: Vec<Vec3> =
        chains.iter().flatten().chain(lone).map(|&vertex| wires.vertices[vertex as usize]).collect();
    let chart = Chart::new(&face.surface, &points);
    let mut builder =
        Builder { chart, fineness, wires, origin, middles: FxHashMap::default(), mesh: FaceMesh::default() };

    let inward = face.outward == builder.chart.flipped;
    let mut rings = Vec::with_capacity(chains.len());
    for chain in &mut chains {
        if inward {
            chain.reverse();
        }
        let (ring, miss) = Ring::trace(&builder.chart, chain, &wires.vertices);
        if miss.is_nan() || miss > (0.1 * builder.chart.size).max(10.0 * fineness.sag) {
            return Err("its edges do not lie on its surface");
        }
        rings.extend((!ring.nodes.is_empty()).then_some(ring));
    }
    let polygons = builder.polygons(rings)?;
    builder.fill(&polygons)?;

    let mut mesh = builder.mesh;
    if inward {
        mesh.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        mesh.moments.flip();
    }
    let finite = (mesh.moments.volume + mesh.moments.area).is_finite()
        && mesh.vertices.iter().all(|vertex| vertex.abs().sum() < 1e12);
    if finite { Ok(mesh) } else { Err("its surface has no usable parameters") }
}

/// The vertices round a loop. Some exporters list its edges out of order, so each is sought where the last one ends.
fn chain(brep: &Brep, coedges: &[Coedge], wires: &Wires) -> Vec<u32> {
    let (mut vertices, mut rest) = (Vec::new(), coedges.to_vec());
    let mut searches_left = 1000;
    for index in 0..rest.len() {
        let at = index.checked_sub(1).map(|before| brep.ends(&rest[before])[1]);
        if let Some(at) = at.filter(|at| *at != brep.ends(&rest[index])[0] && searches_left > 0) {
            searches_left -= 1;
            let gap = |coedge: &Coedge, end: usize| {
                (wires.vertices[brep.ends(coedge)[end] as usize] - wires.vertices[at as usize]).norm()
            };
            let options = (0..2).flat_map(|end| (index..rest.len()).map(move |other| (other, end)));
            let best = options.reduce(|best, next| {
                if gap(&rest[next.0], next.1) < gap(&rest[best.0], best.1) - 1e-4 { next } else { best }
            });
            if let Some((other, end)) = best {
                rest[index..=other].rotate_right(1);
                rest[index].forward ^= end == 1;
            }
        }
        let path = &wires.paths[rest[index].edge as usize].vertices;
        if rest[index].forward {
            vertices.extend(&path[..path.len() - 1])
        } else {
            vertices.extend(path[1..].iter().rev())
        }
    }
    vertices.dedup();
    vertices
}

impl Builder<'_> {
    /// Adds a vertex of the face's own.
    pub(super) fn add(&mut self, point: Vec3) -> u32 {
        self.mesh.vertices.push(point);
        (self.wires.vertices.len() + self.mesh.vertices.len() - 1) as u32
    }

    pub(super) fn point(&self, vertex: u32) -> Vec3 {
        let shared = &self.wires.vertices;
        *shared.get(vertex as usize).unwrap_or_else(|| &self.mesh.vertices[vertex as usize - shared.len()])
    }

    pub(super) fn set_middle(&mut self, a: u32, b: u32, middle: Vec3) {
        self.middles.insert([a.min(b), a.max(b)], middle);
    }

    /// The true midpoint of a curved stretch of the boundary.
    fn middle(&self, a: u32, b: u32) -> Option<Vec3> {
        self.wires.middle(a, b).or_else(|| self.middles.get(&[a.min(b), a.max(b)]).copied())
    }

    fn fill(&mut self, polygons: &[Ring]) -> Result<(), Problem> {
        let extent = [0, 1].map(|side| {
            Vec2::from_fn(|axis, _| {
                polygons.iter().map(|ring| ring.extent(axis)[side]).reduce([f64::min, f64::max][side]).unwrap_or(0.0)
            })
        });
        let flat = matches!(*self.chart.surface, Surface::Plane(_));
        if flat && matches!(polygons, [only] if is_convex(only)) || (extent[1] - extent[0]).min() <= 0.0 {
            // A face with no width still has to join its edges.
            for nodes in polygons.iter().map(|polygon| &polygon.nodes) {
                self.mesh
                    .triangles
                    .extend(nodes[1..].windows(2).map(|pair| [nodes[0].vertex, pair[0].vertex, pair[1].vertex]));
            }
        } else {
            let mut outline = Outline::new(self, polygons, Stretch::new(extent, self.density(extent)))?;
            if !flat {
                return self.fill_curved(&mut outline);
            }
            for (face, winding) in outline.triangulation.inner_faces().zip(&outline.windings()[1..]) {
                self.emit(face.vertices().map(|vertex| outline.nodes[vertex.index()].vertex), *winding);
            }
        }
        self.measure_flat(polygons);
        Ok(())
    }

    fn emit(&mut self, [a, b, c]: [u32; 3], winding: i32) {
        if a != b && b != c && c != a {
            self.mesh.triangles.extend(std::iter::repeat_n(
                if winding > 0 { [a, b, c] } else { [a, c, b] },
                winding.unsigned_abs() as usize,
            ));
        }
    }

    /// A flat face is its polygons, and a sliver beyond each chord of a curved edge.
    fn measure_flat(&mut self, polygons: &[Ring]) {
        let (facing, mut moments) = (self.sample(polygons[0].nodes[0].at).normal, Moments::default());
        let mut add = |corners: [Vec3; 3], weight: f64| {
            moments.add(&corners, self.origin, weight, Triangle(corners).scaled_normal().dot(&facing) / 2.0)
        };
        self.mesh.triangles.iter().for_each(|triangle| add(triangle.map(|vertex| self.point(vertex)), 1.0));
        for [from, to] in polygons.iter().flat_map(Ring::segments) {
            if let Some(middle) = self.wires.middle(from.vertex, to.vertex) {
                add([self.point(from.vertex), middle, self.point(to.vertex)], 4.0 / 3.0);
            }
        }
        self.mesh.moments = moments;
    }

    fn fill_curved(&mut self, outline: &mut Outline) -> Result<(), Problem> {
        let (mut windings, before) = (outline.windings(), outline.triangulation.num_vertices());
        let (samples, bulges) = self.refine(outline, &windings)?;
        if outline.triangulation.num_vertices() > before {
            windings = outline.windings();
        }
        if !matches!(*self.chart.surface, Surface::Cone { .. } | Surface::Sphere { .. } | Surface::Torus { .. }) {
            self.mesh.samples = samples[before..].iter().map(|sample| (sample.at, sample.point)).collect();
        }
        let (mut moments, mut stray_area) = (Moments::default(), 0.0);
        for (face, &winding) in
            outline.triangulation.inner_faces().zip(&windings[1..]).filter(|(_, winding)| **winding != 0)
        {
            let sides = face.adjacent_edges();
            let vertices = sides.map(|side| outline.nodes[side.from().index()].vertex);
            let [a, b, c] = vertices.map(|vertex| self.point(vertex));
            let [ab, bc, ca] = sides.map(|side| {
                let [from, to] = side.vertices().map(|vertex| outline.nodes[vertex.index()].vertex);
                let on_boundary = if side.is_constraint_edge() { self.middle(from, to) } else { None };
                let bulge =
                    if side.is_constraint_edge() { Vec3::zeros() } else { bulges[side.as_undirected().index()] };
                on_boundary.unwrap_or_else(|| (self.point(from) + self.point(to)) / 2.0 + bulge)
            });
            let normals = sides.map(|side| samples[side.from().index()].normal);
            moments.add_curved([a, b, c], [ab, bc, ca], normals, self.origin, f64::from(winding));
            if winding != 1 {
                stray_area += Triangle([a, b, c]).area();
            }
            self.emit(vertices, winding);
        }
        self.mesh.moments = moments;
        let sliver = self.fineness.sag * self.chart.size;
        if stray_area > 0.02 * moments.area.abs() + sliver { Err("its boundary crosses itself") } else { Ok(()) }
    }
}

/// Whether a polygon turns left at every corner, and only once round.
fn is_convex(polygon: &Ring) -> bool {
    let corner = |index: usize| polygon.nodes[index % polygon.nodes.len()].at;
    let turns_left = |a: Vec2, b: Vec2, c: Vec2| (b - a).perp(&(c - b)) > 1e-9 * (c - a).norm_squared();
    let count = polygon.nodes.len();
    (0..count).all(|index| turns_left(corner(index), corner(index + 1), corner(index + 2)))
        && (2..count).all(|index| turns_left(corner(0), corner(index - 1), corner(index)))
}
