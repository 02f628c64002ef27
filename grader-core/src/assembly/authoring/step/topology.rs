//! Writes a solid's shells, faces, loops and edges, in an order that follows from where they lie.

use std::collections::BTreeMap;

use super::records::{Records, flag, length, list, upright};
use crate::assembly::brep::{Brep, Coedge, Curve, Edge, Face, Loop, Shell, Surface};
use crate::assembly::model::Shape;
use crate::geometry::{Mesh, Rigid, Vec3};

/// A point in whole micrometres, to sort by.
type Spot = [i64; 3];

/// An edge as a loop runs along it: where it starts, and its middle.
type Run = ([Spot; 2], u32, bool);

struct Writer<'a> {
    records: &'a mut Records,
    brep: &'a Brep,
    motion: Rigid,
    /// The record of each vertex written so far.
    vertices: BTreeMap<u32, usize>,
    /// The record of each edge written so far, and whether it runs as the edge does.
    edges: BTreeMap<u32, (usize, bool)>,
}

pub(super) fn solid(records: &mut Records, shape: &Shape, pose: &Rigid) -> Option<usize> {
    let meshed = (!shape.brep.facets.is_empty()).then(|| faceted(shape.body().mesh()));
    let (brep, motion) =
        meshed.as_ref().map_or((&shape.brep, pose.after(&shape.frame.inverse())), |brep| (brep, *pose));
    let mut writer = Writer { records, brep, motion, vertices: BTreeMap::new(), edges: BTreeMap::new() };
    let mut shells = Vec::new();
    for (index, shell) in brep.shells.iter().enumerate() {
        // A void is written facing out of the void, and then reversed.
        let agrees = meshed.is_none().then(|| faces_out_of_the_material(shape, shell)).flatten();
        shells.push(writer.shell(shell, agrees.is_some_and(|agrees| agrees == (index > 0)))?);
    }
    let (outer, voids) = shells.split_first()?;
    let voids: Vec<_> =
        voids.iter().map(|void| records.add(format!("ORIENTED_CLOSED_SHELL('',*,#{void},.F.)"))).collect();
    Some(records.add(match voids.is_empty() {
        true => format!("MANIFOLD_SOLID_BREP('',#{outer})"),
        false => format!("BREP_WITH_VOIDS('',#{outer},{})", list(voids)),
    }))
}

/// Whether a shell's records face as its mesh does, by the vote of its planes. A mirrored part's do not.
fn faces_out_of_the_material(shape: &Shape, shell: &Shell) -> Option<bool> {
    let vote = |index: usize| {
        let (face, mesh) = (&shape.brep.faces[index], shape.body().mesh());
        let Surface::Plane(frame) = &face.surface else { return 0.0 };
        let meshed: Vec3 =
            shape.fine().patches()[index].triangles.clone().map(|it| mesh.triangle(it).scaled_normal()).sum();
        (shape.frame.rotation * meshed).dot(&frame.axis(0).cross(&frame.axis(1)))
            * if face.outward { 1.0 } else { -1.0 }
    };
    Some(shell.faces.clone().map(vote).sum::<f64>()).filter(|votes| *votes != 0.0).map(|votes| votes > 0.0)
}

/// A solid with a flat face for each triangle, since few programs read STEP's own meshes.
fn faceted(mesh: &Mesh) -> Brep {
    let (mut brep, mut known) = (Brep { vertices: mesh.vertices.clone(), ..Brep::default() }, BTreeMap::new());
    for (&[a, b, c], triangle) in mesh.triangles.iter().zip(mesh.iter()) {
        let Some(normal) = triangle.scaled_normal().try_normalize(0.0) else { continue };
        for [from, to] in [[a, b], [b, c], [c, a]] {
            let edge = *known.entry([from.min(to), from.max(to)]).or_insert_with_key(|&ends| {
                brep.edges.push(Edge { ends, curve: None, forward: true });
                brep.edges.len() as u32 - 1
            });
            brep.coedges.push(Coedge { edge, forward: from < to });
        }
        let (surface, index) = (Surface::Plane(Rigid::frame(triangle.0[0], normal, Vec3::x())), brep.faces.len());
        brep.loops.push(Loop::Edges(3 * index..3 * index + 3));
        brep.faces.push(Face { entity: 0, surface, outward: true, loops: index..index + 1 });
    }
    brep.shells.push(Shell { entity: 0, faces: 0..brep.faces.len() });
    brep
}

impl Writer<'_> {
    fn at(&self, vertex: u32) -> Vec3 {
        self.motion.apply(&self.brep.vertices[vertex as usize])
    }

    /// An edge's curve, with the parameters of its ends.
    fn course(&self, edge: &Edge) -> Option<(&Curve, [f64; 2])> {
        let (curve, [from, to]) = (&self.brep.curves[edge.curve? as usize], edge.ends.map(|end| end as usize));
        Some((curve, curve.span(&self.brep.vertices[from], &self.brep.vertices[to], edge.forward)))
    }

    /// A loop's edges, from the one that sorts first.
    fn runs(&self, boundary: &Loop, reversed: bool) -> Vec<Run> {
        let run = |coedge: &Coedge| {
            let (edge, forward) = (&self.brep.edges[coedge.edge as usize], coedge.forward != reversed);
            let middle = match self.course(edge) {
                Some((curve, [from, to])) => self.motion.apply(&curve.point((from + to) / 2.0)),
                None => (self.at(edge.ends[0]) + self.at(edge.ends[1])) / 2.0,
            };
            ([self.at(edge.ends[usize::from(!forward)]), middle].map(spot), coedge.edge, forward)
        };
        let mut runs: Vec<Run> = self.brep.coedges_of(boundary).iter().map(run).collect();
        if reversed {
            runs.reverse();
        }
        let first = (0..runs.len()).min_by_key(|&index| runs[index].0).unwrap_or(0);
        runs.rotate_left(first);
        runs
    }

    fn shell(&mut self, shell: &Shell, reversed: bool) -> Option<usize> {
        let brep = self.brep;
        let sorted_loops = |face: &Face| {
            let mut loops: Vec<_> = face.loops.clone().map(|it| (self.runs(&brep.loops[it], reversed), it)).collect();
            loops.sort_by_key(|(runs, _)| (runs.is_empty(), runs.first().map(|run| run.0)));
            loops
        };
        let mut faces: Vec<_> = brep.faces[shell.faces.clone()].iter().map(|face| (face, sorted_loops(face))).collect();
        faces.sort_by_cached_key(|(_, loops)| loops.iter().flat_map(|it| &it.0).map(|run| run.0).collect::<Vec<_>>());
        let faces = faces.iter().map(|(face, loops)| self.face(face, loops, reversed)).collect::<Option<Vec<_>>>()?;
        Some(self.records.add(format!("CLOSED_SHELL('',{})", list(faces))))
    }

    fn face(&mut self, face: &Face, loops: &[(Vec<Run>, usize)], reversed: bool) -> Option<usize> {
        let (mut bounds, mut uses) = (Vec::new(), BTreeMap::<u32, usize>::new());
        for (runs, index) in loops {
            let mut coedges = Vec::new();
            for &(_, edge, forward) in runs {
                *uses.entry(edge).or_default() += 1;
                let (id, same) = self.edge(edge)?;
                coedges.push(self.records.add(format!("ORIENTED_EDGE('',*,*,#{id},{})", flag(forward == same))));
            }
            let boundary = match self.brep.loops[*index] {
                Loop::Vertex(vertex) => format!("VERTEX_LOOP('',#{})", self.vertex(vertex)),
                Loop::Edges(_) => format!("EDGE_LOOP('',{})", list(coedges)),
            };
            let boundary = self.records.add(boundary);
            bounds.push(self.records.add(format!("FACE_BOUND('',#{boundary},.T.)")));
        }
        let mut edges: Vec<u32> = loops.iter().flat_map(|(runs, _)| runs).map(|run| run.1).collect();
        edges.sort_by_key(|edge| uses[edge] < 2);
        let ends = edges.iter().flat_map(|&edge| {
            let mut ends = self.brep.edges[edge as usize].ends.map(|end| self.at(end));
            ends.sort_by_key(|end| spot(*end));
            ends
        });
        let marks: Vec<Vec3> = ends.collect();
        let (surface, same) = self.records.surface(&face.surface, &self.motion, &marks)?;
        let outward = flag((face.outward == same) != reversed);
        Some(self.records.add(format!("ADVANCED_FACE('',{},#{surface},{outward})", list(bounds))))
    }

    fn vertex(&mut self, vertex: u32) -> usize {
        let at = self.at(vertex);
        *self.vertices.entry(vertex).or_insert_with(|| {
            let point = self.records.point(&at);
            self.records.add(format!("VERTEX_POINT('',#{point})"))
        })
    }

    /// Each edge is written running with its curve.
    fn edge(&mut self, index: u32) -> Option<(usize, bool)> {
        if let Some(&known) = self.edges.get(&index) {
            return Some(known);
        }
        let (brep, motion) = (self.brep, self.motion);
        let edge = &brep.edges[index as usize];
        let [from, to] = edge.ends.map(|end| self.at(end));
        let (curve, same) = match edge.curve.map(|curve| &brep.curves[curve as usize]) {
            None => {
                let direction = (to - from).try_normalize(0.0).unwrap_or(Vec3::x());
                (self.records.line(&from, &upright(direction)), upright(direction) == direction)
            }
            Some(Curve::Ellipse { frame, a, b }) if length(*a) == length(*b) => {
                let (centre, axis) =
                    (motion.apply(&frame.translation), motion.rotation * frame.axis(0).cross(&frame.axis(1)));
                let same = (upright(axis) == axis) == edge.forward;
                let frame = Rigid::frame(centre, upright(axis), if same { from } else { to } - centre);
                (self.records.circle(&frame, *a), same)
            }
            Some(curve) => {
                let stretch = self.course(edge).map(|(_, [from, to])| [from.min(to), from.max(to)]);
                (self.records.curve(curve, &motion, stretch)?, edge.forward)
            }
        };
        let [start, end] = [!same, same].map(|last| self.vertex(edge.ends[usize::from(last)]));
        let id = self.records.add(format!("EDGE_CURVE('',#{start},#{end},#{curve},.T.)"));
        self.edges.insert(index, (id, same));
        Some((id, same))
    }
}

fn spot(point: Vec3) -> Spot {
    // The offset keeps round figures away from the steps.
    point.map(|value| (value * 1e3 + 0.37).floor() as i64).into()
}
