//! Triangulates a face's polygons, and sums its moments.

use spade::Triangulation;

use super::builder::{Builder, Problem};
use super::moments::Moments;
use super::outline::{Outline, Stretch};
use super::rings::Ring;
use super::strip;
use crate::assembly::brep::Surface;
use crate::geometry::{Triangle, Vec2, Vec3};

impl Builder<'_> {
    pub(super) fn fill(&mut self, polygons: &[Ring]) -> Result<(), Problem> {
        let extent = [0, 1].map(|side| {
            Vec2::from_fn(|axis, _| {
                polygons.iter().map(|ring| ring.extent(axis)[side]).reduce([f64::min, f64::max][side]).unwrap_or(0.0)
            })
        });
        let flat = matches!(*self.chart.surface, Surface::Plane(_));
        let is_ruled = matches!(*self.chart.surface, Surface::Cone { .. } | Surface::Extrusion { .. });
        if let [only] = polygons
            && is_ruled
            && self.fill_strip(only).is_some()
        {
            return Ok(());
        }
        if flat && matches!(polygons, [only] if is_convex(only)) || (extent[1] - extent[0]).min() <= 0.0 {
            // A face with no width still has to join its edges.
            for nodes in polygons.iter().map(|polygon| &polygon.nodes) {
                self.mesh
                    .triangles
                    .extend(nodes[1..].windows(2).map(|pair| [nodes[0].vertex, pair[0].vertex, pair[1].vertex]));
            }
        } else if let [only] = polygons
            && flat
            && let Some(triangles) = strip::triangulate(only)
        {
            triangles.into_iter().for_each(|corners| self.emit(corners.map(|index| only.nodes[index].vertex), 1));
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

    pub(super) fn emit(&mut self, [a, b, c]: [u32; 3], winding: i32) {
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
