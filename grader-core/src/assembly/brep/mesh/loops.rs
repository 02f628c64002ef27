//! Follows the edges round a face, whatever order and sense the file gives them.

use super::edges::Wires;
use crate::assembly::brep::{Brep, Coedge};

/// Vertices closer than this, in millimetres, are one vertex that each edge has its own record for.
pub(super) const SAME_VERTEX: f64 = 1e-4;

/// A search passes over the rest of its loop, so a long loop in no order would take quadratic time.
const MAX_SEARCHES: usize = 1000;

/// A loop's edges, each starting where the last one ends.
///
/// Some exporters get an edge's sense wrong, and some list the edges out of order. The listed order is kept wherever
/// it can be followed.
pub(super) fn ordered(brep: &Brep, coedges: &[Coedge]) -> Vec<Coedge> {
    let mut coedges = coedges.to_vec();
    let gap = |vertex: u32, coedge: &Coedge, end: usize| {
        (brep.vertices[brep.ends(coedge)[end] as usize] - brep.vertices[vertex as usize]).norm()
    };
    let touches = |vertex: u32, coedge: &Coedge| (0..2).find(|&end| gap(vertex, coedge, end) < SAME_VERTEX);
    if let [first, second, .., last] = &mut coedges[..] {
        let [start, end] = brep.ends(first);
        first.forward ^=
            touches(end, second).is_none() && touches(start, second).is_some() && touches(end, last).is_some();
    }
    let mut searches_left = MAX_SEARCHES;
    for index in 1..coedges.len() {
        let at = brep.ends(&coedges[index - 1])[1];
        if let Some(end) = touches(at, &coedges[index]) {
            coedges[index].forward ^= end == 1;
        } else if searches_left > 0 {
            searches_left -= 1;
            let distance = |(other, end): (usize, usize)| gap(at, &coedges[other], end);
            let options = (0..2).flat_map(|end| (index..coedges.len()).map(move |other| (other, end)));
            let nearer = |best, next| if distance(next) < distance(best) - SAME_VERTEX { next } else { best };
            let (other, end) = options.fold((index, 0), nearer);
            coedges[index..=other].rotate_right(1);
            coedges[index].forward ^= end == 1;
        }
    }
    coedges
}

/// The vertices round a loop.
pub(super) fn chain(coedges: &[Coedge], wires: &Wires) -> Vec<u32> {
    let mut vertices = Vec::new();
    for coedge in coedges {
        let path = &wires.paths[coedge.edge as usize].vertices;
        if coedge.forward { vertices.extend(&path[..path.len() - 1]) } else { vertices.extend(path[1..].iter().rev()) }
    }
    vertices.dedup();
    vertices
}

/// The edges that a face's loops run along twice, in order. They lie inside the face, and do not bound it.
pub(super) fn seams(loops: &[Vec<Coedge>]) -> Vec<u32> {
    let mut edges: Vec<u32> = loops.iter().flatten().map(|coedge| coedge.edge).collect();
    edges.sort_unstable();
    edges.chunk_by(u32::eq).filter(|uses| uses.len() == 2).map(|uses| uses[0]).collect()
}

/// The loops that remain when the seams are taken out.
pub(super) fn without_seams(loops: &[Vec<Coedge>], seams: &[u32]) -> Vec<Vec<Coedge>> {
    let is_seam = |coedge: &Coedge| seams.binary_search(&coedge.edge).is_ok();
    let pieces = |whole: &Vec<Coedge>| {
        let (before, after) = whole.split_at(whole.iter().position(is_seam).unwrap_or(0));
        [after, before].concat().split(is_seam).map(<[Coedge]>::to_vec).collect::<Vec<_>>()
    };
    loops.iter().flat_map(pieces).collect()
}
