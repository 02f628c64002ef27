//! Adds vertices inside a curved face until its triangles follow the surface, longest side first.

use std::collections::BinaryHeap;

use spade::Triangulation;
use spade::handles::{FixedUndirectedEdgeHandle, FixedVertexHandle};

use super::builder::{Builder, Problem};
use super::chart::step_towards;
use super::fineness::afford_triangles;
use super::outline::Outline;
use super::rings::Node;
use crate::assembly::brep::Surface;
use crate::assembly::brep::surface::normal;
use crate::geometry::{Vec2, Vec3};

/// The most vertices inside one face.
const MAX_INNER_VERTICES: usize = 500_000;
const MAX_SEAM_HALVINGS: u32 = 12;

/// A place on the surface.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sample {
    pub at: Vec2,
    pub point: Vec3,
    /// Zero at a pole.
    pub normal: Vec3,
    /// The parameter that is constant along the pole that it is on.
    pole_axis: Option<usize>,
}

/// How a triangle's side compares with the surface.
struct Side {
    /// From its middle to the surface.
    bulge: Vec3,
    /// Whether it has to be split.
    coarse: bool,
}

impl Builder<'_> {
    pub(super) fn sample(&self, at: Vec2) -> Sample {
        let (point, slopes) = self.chart.surface.evaluate(&at);
        let pole_axis = self.chart.poles_at(point).next().map(|pole| pole.axis);
        Sample { at, point, normal: if pole_axis.is_some() { Vec3::zeros() } else { normal(&slopes) }, pole_axis }
    }

    /// Compares the chord between two samples with the surface.
    fn judge(&self, a: &Sample, b: &Sample) -> Side {
        let mut at = (a.at + b.at) / 2.0;
        // Every node of a pole is the same point, so a side that ends there runs straight towards it.
        for (pole, other) in [(a, b), (b, a)] {
            if let (Some(axis), None) = (pole.pole_axis, other.pole_axis) {
                at[1 - axis] = other.at[1 - axis];
            }
        }
        let (point, slopes) = self.chart.surface.evaluate(&at);
        let (facing, chord, halfway) = (normal(&slopes), b.point - a.point, (a.point + b.point) / 2.0);
        let (length, offset) = (chord.norm(), point - halfway);
        let stray = if length > 0.0 { offset.cross(&chord).norm() / length } else { offset.norm() };
        let least_cosine = 1.0 - 0.28 * self.fineness.turn * self.fineness.turn;
        let turns = [a, b].iter().any(|end| end.pole_axis.is_none() && end.normal.dot(&facing) < least_cosine);
        let negligible = (self.fineness.sag / 8.0).min(3e-4 * self.chart.size).max(self.fineness.sag / 200.0);
        // An S-shaped side has its middle on the chord, but its ends leave the surface at an angle.
        let lift = [a, b].iter().map(|end| end.normal.dot(&chord).abs() / 4.0).fold(0.0, f64::max);
        let matters = stray.max(lift) > negligible;
        let mut misshapen = matters && (turns || stray > length * self.fineness.turn / 3.0);
        let mut bulge = facing * offset.dot(&facing);
        if !misshapen && (offset - bulge).norm() > (0.02 * length).min(self.fineness.sag / 4.0) {
            let (nearer, slopes) = self.chart.surface.evaluate(&(at + step_towards(&slopes, &-offset)));
            let (closer, tilted) = ((nearer - halfway).norm_squared() < offset.norm_squared(), normal(&slopes));
            if closer {
                bulge = tilted * (nearer - halfway).dot(&tilted);
            }
            // Along the flank of a thin, bent tube the normals agree, and yet the chord cuts the corner.
            misshapen = matters && !(closer && tilted.dot(&facing) > 1.0 - (1.0 - least_cosine) / 4.0);
        }
        Side { bulge, coarse: misshapen || bulge.norm() > 1.02 * self.fineness.sag || lift > 2.5 * self.fineness.sag }
    }

    /// The nodes that divide a seam between two others.
    pub(super) fn divide(&mut self, from: Node, to: Node) -> Vec<Node> {
        let (mut nodes, mut last) = (Vec::new(), (self.sample(from.at), from.vertex));
        let mut ahead = vec![(self.sample(to.at), to.vertex, 0)];
        while let Some((next, vertex, depth)) = ahead.pop() {
            let side = self.judge(&last.0, &next);
            if side.coarse && depth < MAX_SEAM_HALVINGS {
                let middle = self.sample((last.0.at + next.at) / 2.0);
                ahead.extend([(next, vertex, depth + 1), (middle, self.add(middle.point), depth + 1)]);
            } else {
                self.set_middle(last.1, vertex, (self.point(last.1) + self.point(vertex)) / 2.0 + side.bulge);
                nodes.push(Node { at: next.at, vertex });
                last = (next, vertex);
            }
        }
        nodes.pop();
        nodes
    }

    /// How many triangles fit in a unit of each parameter, on average over a rectangle.
    pub(super) fn density(&self, [low, high]: [Vec2; 2]) -> Vec2 {
        let (extent, mut density) = (high - low, Vec2::zeros());
        let per_radian = |radius: f64| (radius / (8.0 * self.fineness.sag)).sqrt().max(1.0 / self.fineness.turn);
        match self.chart.surface.as_ref() {
            Surface::Plane(_) => return Vec2::repeat(1.0),
            Surface::Cone { radius, slope, .. } => {
                density.x = per_radian((radius + slope * (low.y + high.y) / 2.0).abs())
            }
            surface => {
                for share in [0.17, 0.5, 0.83].into_iter().flat_map(|u| [0.17, 0.5, 0.83].map(|v| Vec2::new(u, v))) {
                    let at = low + extent.component_mul(&share);
                    let slopes = surface.evaluate(&at).1;
                    for axis in 0..2 {
                        let step = 1e-3 * extent[axis];
                        let next = surface.evaluate(&(at + Vec2::ith(axis, step))).1;
                        let heading = |slopes: &[Vec3; 2]| slopes[axis].try_normalize(0.0).unwrap_or_default();
                        let (tilt, veer) = (
                            (normal(&next) - normal(&slopes)).norm() / step,
                            (heading(&next) - heading(&slopes)).norm() / step,
                        );
                        density[axis] += (tilt * slopes[axis].norm() / (8.0 * self.fineness.sag))
                            .sqrt()
                            .max(tilt.max(veer) / self.fineness.turn)
                            / 9.0;
                    }
                }
            }
        }
        // Along a straight direction, one triangle can span the face.
        density.zip_map(&extent, |density, extent| density.max(1.0 / extent))
    }

    /// Refines the triangulation. Returns each vertex's sample and each inner side's bulge, by index.
    pub(super) fn refine(
        &mut self,
        outline: &mut Outline,
        windings: &[i32],
    ) -> Result<(Vec<Sample>, Vec<Vec3>), Problem> {
        let triangulation = &mut outline.triangulation;
        let mut samples: Vec<Sample> = outline.nodes.iter().map(|node| self.sample(node.at)).collect();
        let mut bulges = vec![Vec3::zeros(); triangulation.num_undirected_edges()];
        let entry = |edge: spade::handles::UndirectedEdgeHandle<_, _, _, _>| -> (u64, FixedUndirectedEdgeHandle, [FixedVertexHandle; 2]) {
            (f64::to_bits(edge.length_2()), edge.fix(), edge.vertices().map(|vertex| vertex.fix()))
        };
        let inner = triangulation
            .undirected_edges()
            .filter(|edge| !edge.is_constraint_edge() && windings[edge.as_directed().face().index()] != 0);
        let mut pending: BinaryHeap<_> = inner.map(entry).collect();
        let on_boundary = samples.len();
        while let Some((_, edge, ends)) = pending.pop() {
            let handle = triangulation.undirected_edge(edge);
            if handle.vertices().map(|vertex| vertex.fix()) != ends {
                continue;
            }
            // A side that is very short, or that lies along the boundary, has no room for a vertex.
            let height = |side: spade::handles::DirectedEdgeHandle<_, _, _, _>| {
                let [a, b, c] = [side.from(), side.to(), side.next().to()]
                    .map(|vertex| Vec2::new(vertex.position().x, vertex.position().y));
                (b - a).perp(&(c - a)) / (b - a).norm()
            };
            let cramped =
                handle.length_2() < 1e12 || height(handle.as_directed()).min(height(handle.as_directed().rev())) < 64.0;
            let [a, b] = ends.map(|end| samples[end.index()]);
            let side = self.judge(&a, &b);
            bulges[edge.index()] = side.bulge;
            if side.coarse && !cramped {
                let middle = self.sample((a.at + b.at) / 2.0);
                let node = Node { at: middle.at, vertex: self.add(middle.point) };
                let vertex = triangulation
                    .insert_with_hint(outline.stretch.site(node), ends[0])
                    .map_err(|_| "its surface has no usable parameters")?;
                if vertex.index() == samples.len() {
                    samples.push(middle);
                    outline.nodes.push(node);
                    bulges.resize(triangulation.num_undirected_edges(), Vec3::zeros());
                    let spokes = triangulation.vertex(vertex).out_edges().filter(|edge| !edge.is_constraint_edge());
                    pending.extend(spokes.map(|edge| entry(edge.as_undirected())));
                }
            }
            if samples.len() - on_boundary > MAX_INNER_VERTICES {
                afford_triangles(2 * MAX_INNER_VERTICES);
                return Err("it needs more than a million triangles");
            }
        }
        Ok((samples, bulges))
    }
}
