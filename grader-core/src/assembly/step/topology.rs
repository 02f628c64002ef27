//! Reads a solid's shells, faces, loops and edges into a [`Brep`].

use rustc_hash::FxHashMap;

use super::kind::Kind;
use super::record::{Read, Record};
use super::space::Space;
use super::tessellated;
use crate::assembly::brep::{Brep, Coedge, Detail, Edge, Face, Loop, Shell, Surface, tessellate};
use crate::geometry::{Rigid, Vec3};

/// Reads a solid or a shell. A face that cannot be read is left out, and its fault is kept.
pub(super) fn read_solid(space: Space, id: u64) -> Brep {
    read_together(space, &[id])
}

/// Whether every edge of a shell has a face on either side, whatever the file calls that shell.
pub(super) fn closes(space: Space, shell: u64) -> bool {
    let brep = read_solid(space, shell);
    let mut uses = vec![0usize; brep.edges.len()];
    brep.coedges.iter().for_each(|coedge| uses[coedge.edge as usize] += 1);
    brep.faults.is_empty() && !brep.faces.is_empty() && uses.iter().all(|count| count % 2 == 0)
}

/// As [`read_solid`], but a "void" that lies outside the outer shell is the separate solid that it really is.
pub(super) fn read_bodies(space: Space, id: u64) -> Vec<Brep> {
    let brep = read_solid(space, id);
    let bodies = if brep.shells.len() > 1 { tessellate(&brep, id, Detail::Measures).bodies } else { Vec::new() };
    if bodies.len() > 1 { bodies.iter().map(|shells| read_together(space, shells)).collect() } else { vec![brep] }
}

fn read_together(space: Space, ids: &[u64]) -> Brep {
    let (brep, known, straight, splines) = Default::default();
    let mut reader = Reader { space, brep, known, straight, splines };
    if let Err(fault) = ids.iter().try_for_each(|&id| reader.solid(id)) {
        reader.brep.faults.push(fault);
    }
    reader.brep
}

struct Reader<'a> {
    space: Space<'a>,
    brep: Brep,
    /// The index of each vertex and edge read so far, by record.
    known: FxHashMap<u64, u32>,
    /// The edges that polygons imply, by their vertices.
    straight: FxHashMap<[u32; 2], u32>,
    /// The spline surfaces read so far, by record.
    splines: FxHashMap<u64, (Surface, bool)>,
}

impl Reader<'_> {
    fn solid(&mut self, id: u64) -> Read<()> {
        let whole = self.space.index.record(id)?;
        match whole.kind {
            Kind::TessellatedSolid | Kind::TessellatedShell | Kind::TriangulatedSet | Kind::StripSet => {
                return tessellated::read(self.space, whole, &mut self.brep);
            }
            Kind::ClosedShell | Kind::OpenShell | Kind::OrientedShell => return self.shell(id),
            _ => {}
        }
        let mut record = whole;
        if whole.complex {
            // Faceted B-reps name their type too, with no parameters.
            record = whole.part(&[Kind::Solid]).ok_or_else(|| whole.unsupported("solid"))?;
            if record.at_end() {
                record.kind = Kind::Other;
                record = record.part(&[Kind::Solid]).ok_or_else(|| whole.unsupported("solid"))?;
            }
        } else if matches!(whole.kind, Kind::Solid | Kind::SolidWithVoids) {
            record.skip(1)?;
        } else {
            return Err(whole.unsupported("solid"));
        }
        self.shell(record.reference()?)?;
        if let Some(own) = whole.part(&[Kind::SolidWithVoids]) {
            (if whole.complex { own } else { record }).each(|voids| self.shell(voids.reference()?))?;
        }
        Ok(())
    }

    /// A shell's stated orientation is not read: the mesher turns outer shells outwards and voids inwards.
    fn shell(&mut self, id: u64) -> Read<()> {
        let mut record = self.space.index.record(id)?;
        if record.kind == Kind::OrientedShell {
            record = self.space.index.record(record.skip(2)?.reference()?)?;
        }
        if !matches!(record.kind, Kind::ClosedShell | Kind::OpenShell) {
            return Err(record.unsupported("shell"));
        }
        let mut faces = record.skip(1)?.list(Record::reference)?;
        let mut seen = rustc_hash::FxHashSet::default();
        faces.retain(|&face| seen.insert(face));
        self.known.reserve(5 * faces.len());
        self.brep.faces.reserve(faces.len());
        let first = self.brep.faces.len();
        for face in faces {
            match self.face(face) {
                Ok(face) => self.brep.faces.push(face),
                Err(fault) => self.brep.faults.push(fault),
            }
        }
        self.brep.shells.push(Shell { entity: id, faces: first..self.brep.faces.len() });
        Ok(())
    }

    fn face(&mut self, id: u64) -> Read<Face> {
        let (mut record, mut upright) = (self.space.index.record(id)?, true);
        if record.kind == Kind::OrientedFace {
            let element = record.skip(2)?.reference()?;
            (upright, record) = (record.flag()?, self.space.index.record(element)?);
        }
        if !matches!(record.kind, Kind::Face | Kind::BareFace) {
            return Err(record.unsupported("face"));
        }
        let first = self.brep.loops.len();
        record.skip(1)?.each(|bounds| {
            let mut bound = self.space.named(bounds.reference()?, Kind::Bound, "face bound")?;
            self.boundary(bound.reference()?, bound.flag()? == upright)
        })?;
        let loops = first..self.brep.loops.len();
        let (surface, outward) = match if record.kind == Kind::Face { record.optional_reference()? } else { None } {
            Some(surface) => {
                let (surface, same) = self.surface(surface)?;
                (surface, (record.flag()? == same) == upright)
            }
            None => (
                self.plane_through(&self.brep.loops[first..])
                    .ok_or_else(|| record.fault("is a polygon with no area"))?,
                true,
            ),
        };
        Ok(Face { entity: id, surface, outward, loops })
    }

    fn surface(&mut self, id: u64) -> Read<(Surface, bool)> {
        if let Some(known) = self.splines.get(&id) {
            return Ok(known.clone());
        }
        let read = self.space.surface(id, 0)?;
        if matches!(read.0, Surface::Spline(_)) {
            self.splines.insert(id, read.clone());
        }
        Ok(read)
    }

    /// The plane of a polygon, by Newell's method.
    fn plane_through(&self, loops: &[Loop]) -> Option<Surface> {
        let coedges = || loops.iter().flat_map(|boundary| self.brep.coedges_of(boundary));
        let ends = |coedge: &Coedge| self.brep.ends(coedge).map(|vertex| self.brep.vertices[vertex as usize]);
        let origin = ends(coedges().next()?)[0];
        let normal: Vec3 = coedges().map(ends).map(|[from, to]| (from - origin).cross(&(to - origin))).sum();
        Some(Surface::Plane(Rigid::frame(origin, normal.try_normalize(0.0)?, Vec3::x())))
    }

    fn boundary(&mut self, id: u64, forward: bool) -> Read<()> {
        let whole = self.space.index.record(id)?;
        let (mut record, first) = (whole, self.brep.coedges.len());
        record.skip(1)?;
        match record.kind {
            Kind::EdgeLoop => {
                record.each(|edges| self.coedge(edges.reference()?).map(|coedge| self.brep.coedges.push(coedge)))?
            }
            Kind::PolyLoop => {
                let corners = record.list(|points| self.vertex(points.reference()?))?;
                for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)).filter(|(from, to)| from != to) {
                    let ends = [from.min(to), from.max(to)];
                    let edge = *self.straight.entry(ends).or_insert_with(|| {
                        self.brep.edges.push(Edge { ends, curve: None, forward: true });
                        self.brep.edges.len() as u32 - 1
                    });
                    self.brep.coedges.push(Coedge { edge, forward: from < to });
                }
            }
            Kind::VertexLoop => {
                let vertex = self.vertex(record.reference()?)?;
                self.brep.loops.push(Loop::Vertex(vertex));
                return Ok(());
            }
            _ => return Err(whole.unsupported("loop")),
        }
        if !forward {
            self.brep.coedges[first..].reverse();
            self.brep.coedges[first..].iter_mut().for_each(|coedge| coedge.forward ^= true);
        }
        self.brep.loops.push(Loop::Edges(first..self.brep.coedges.len()));
        Ok(())
    }

    fn coedge(&mut self, id: u64) -> Read<Coedge> {
        let (mut record, mut forward) = (self.space.index.record(id)?, true);
        if record.kind == Kind::OrientedEdge {
            let element = record.skip(3)?.reference()?;
            (forward, record) = (record.flag()?, self.space.index.record(element)?);
        }
        if !matches!(record.kind, Kind::Edge | Kind::Subedge) {
            return Err(record.unsupported("edge"));
        }
        if let Some(&edge) = self.known.get(&record.id) {
            return Ok(Coedge { edge, forward });
        }
        let id = record.id;
        let ends = [self.vertex(record.skip(1)?.reference()?)?, self.vertex(record.reference()?)?];
        if record.kind == Kind::Subedge {
            record = self.space.named(record.reference()?, Kind::Edge, "parent edge")?;
            record.skip(2)?;
        }
        let mut edge = Edge { ends, curve: None, forward: true };
        if let Some(curve) = record.optional_reference()?
            && !self.space.is_line(curve)?
        {
            let (curve, same) = self.space.curve(curve, 0)?;
            (edge.curve, edge.forward) = (Some(self.brep.curves.len() as u32), same == record.flag()?);
            self.brep.curves.push(curve);
        }
        self.known.insert(id, self.brep.edges.len() as u32);
        self.brep.edges.push(edge);
        Ok(Coedge { edge: self.brep.edges.len() as u32 - 1, forward })
    }

    /// A vertex, or a polygon's corner.
    fn vertex(&mut self, id: u64) -> Read<u32> {
        let mut record = self.space.index.record(id)?;
        if !matches!(record.kind, Kind::Vertex | Kind::Point) {
            return Err(record.unsupported("vertex"));
        }
        if let Some(&vertex) = self.known.get(&id) {
            return Ok(vertex);
        }
        let point = if record.kind == Kind::Vertex { record.skip(1)?.reference()? } else { id };
        self.brep.vertices.push(self.space.point(point)?);
        self.known.insert(id, self.brep.vertices.len() as u32 - 1);
        Ok(self.brep.vertices.len() as u32 - 1)
    }
}
