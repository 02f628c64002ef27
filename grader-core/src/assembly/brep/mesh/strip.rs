//! Triangulates a polygon as a strip between its lower and its upper side.
//!
//! Most faces of machined parts are such polygons, and need neither a Delaunay triangulation nor inner vertices.

use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::moments::Moments;
use super::rings::Ring;
use crate::geometry::Vec3;

/// A triangle is a sliver if twice its area is under this share of the polygon's box.
const SLIVER: f64 = 1e-9;

/// The triangles, as indices of nodes, unless one would be a sliver or face backwards.
pub(super) fn triangulate(polygon: &Ring) -> Option<Vec<[usize; 3]>> {
    let count = Some(polygon.nodes.len()).filter(|count| *count >= 3)?;
    let at = |index: usize| polygon.nodes[index % count].at;
    let least_area =
        SLIVER * [0, 1].map(|axis| polygon.extent(axis)).map(|[low, high]| high - low).iter().product::<f64>();
    let mut lower = (0..count).min_by(|&a, &b| at(a).x.total_cmp(&at(b).x))?;
    let mut upper = lower + count - 1;
    let next = |_| {
        let corners = if at(lower + 1).x <= at(upper - 1).x {
            lower += 1;
            [lower - 1, lower, upper]
        } else {
            upper -= 1;
            [upper, upper + 1, lower]
        };
        let [a, b, c] = corners.map(at);
        ((b - a).perp(&(c - a)) > least_area).then(|| corners.map(|index| index % count))
    };
    (2..count).map(next).collect()
}

impl Builder<'_> {
    /// Meshes and measures a curved face as a strip, if that follows its surface. Otherwise it changes nothing.
    pub(super) fn fill_strip(&mut self, polygon: &Ring) -> Option<()> {
        let (triangles, nodes) = (triangulate(polygon)?, &polygon.nodes);
        let samples: Vec<_> = nodes.iter().map(|node| self.sample(node.at)).collect();
        samples.iter().all(|sample| sample.normal != Vec3::zeros()).then_some(())?;
        let point = |index: usize| self.point(nodes[index].vertex);
        let mut rungs = FxHashMap::default();
        let mut middle = |from: usize, to: usize| {
            let halfway = (point(from) + point(to)) / 2.0;
            if (from + 1) % nodes.len() == to {
                return Some(self.middle(nodes[from].vertex, nodes[to].vertex).unwrap_or(halfway));
            }
            let rung =
                rungs.entry([from.min(to), from.max(to)]).or_insert_with(|| self.judge(&samples[from], &samples[to]));
            (!rung.coarse).then(|| halfway + rung.bulge)
        };
        let mut moments = Moments::default();
        for &corners @ [a, b, c] in &triangles {
            let middles = [middle(a, b)?, middle(b, c)?, middle(c, a)?];
            moments.add_curved(corners.map(point), middles, corners.map(|it| samples[it].normal), self.origin, 1.0);
        }
        self.mesh.moments = moments;
        triangles.into_iter().for_each(|corners| self.emit(corners.map(|index| nodes[index].vertex), 1));
        Some(())
    }
}
