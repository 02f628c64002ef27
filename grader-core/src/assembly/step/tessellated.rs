//! Reads the triangles of AP242 tessellated geometry.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::kind::Kind;
use super::record::{Read, Record};
use super::space::Space;
use crate::assembly::brep::Brep;

/// Adds the triangles of a tessellated solid, shell or surface set.
pub(super) fn read(space: Space, mut whole: Record, brep: &mut Brep) -> Read<()> {
    let faces = match whole.kind {
        Kind::TriangulatedSet | Kind::StripSet => vec![whole.id],
        _ => whole.skip(1)?.list(Record::reference)?,
    };
    // The vertices of each coordinate list read so far.
    let mut lists = FxHashMap::default();
    for face in faces {
        let mut record = space.index.record(face)?;
        let (linked, in_strips) = match record.kind {
            Kind::TriangulatedFace => (true, false),
            Kind::StripFace => (true, true),
            Kind::TriangulatedSet => (false, false),
            Kind::StripSet => (false, true),
            Kind::TessellatedWire => continue,
            _ => return Err(record.unsupported("tessellated face")),
        };
        let vertices = match lists.entry(record.skip(1)?.reference()?) {
            Entry::Occupied(known) => Clone::clone(known.get()),
            Entry::Vacant(new) => {
                let first = brep.vertices.len();
                brep.vertices.extend(space.index.record(*new.key())?.skip(2)?.list(|point| space.coordinates(point))?);
                new.insert(first..brep.vertices.len()).clone()
            }
        };
        let chosen = record.skip(2 + usize::from(linked))?.list(Record::count)?;
        let corner = |record: &mut Record| {
            let own = record.count()?;
            let number = if chosen.is_empty() { Some(&own) } else { chosen.get(own.wrapping_sub(1)) };
            let vertex =
                number.filter(|number| (1..=vertices.len()).contains(number)).map(|number| vertices.start + number - 1);
            vertex
                .map(|vertex| vertex as u32)
                .ok_or_else(|| record.fault("refers to a point that its list does not have"))
        };
        // A plain triangle is a strip of one.
        for strip in record.list(|strip| strip.list(corner))? {
            brep.facets.extend(
                strip
                    .windows(3)
                    .enumerate()
                    .map(|(at, w)| if at % 2 == 0 { [w[0], w[1], w[2]] } else { [w[1], w[0], w[2]] }),
            );
        }
        if in_strips {
            for fan in record.list(|fan| fan.list(corner))? {
                brep.facets.extend(fan.windows(2).skip(1).map(|w| [fan[0], w[0], w[1]]));
            }
        }
    }
    Ok(())
}
