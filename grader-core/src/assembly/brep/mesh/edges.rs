//! Divides every edge of a solid into chords.

use rustc_hash::{FxHashMap, FxHashSet};

use super::fineness::{Fineness, size};
use crate::assembly::brep::{Brep, Curve, Face, Surface};
use crate::budget;
use crate::geometry::{Aabb, Vec3};

/// How often a stretch of curve is halved at most: to a thousandth, which also ends the search at a cusp.
const MAX_HALVINGS: u32 = 10;
/// What it costs to place a vertex on a curve.
const VERTEX_STEPS: u64 = 60;

/// The chords of one edge.
#[derive(Debug, Default)]
pub(in crate::assembly::brep) struct Path {
    /// From the edge's first end to its second.
    pub vertices: Vec<u32>,
    /// The curve's parameter at each vertex. Empty for a straight edge.
    pub parameters: Vec<f64>,
}

/// The chords of all edges.
pub(super) struct Wires {
    /// The solid's own vertices, then those that divide its edges.
    pub vertices: Vec<Vec3>,
    pub paths: Vec<Path>,
    middles: FxHashMap<[u32; 2], Vec3>,
}

/// The first and last parameter of each edge; zeros for a straight one.
pub(super) fn spans(brep: &Brep) -> Vec<[f64; 2]> {
    let span = |edge: &crate::assembly::brep::Edge| {
        let [from, to] = edge.ends.map(|vertex| &brep.vertices[vertex as usize]);
        let span = edge.curve.map(|curve| brep.curves[curve as usize].span(from, to, edge.forward));
        span.filter(|span| span.iter().all(|t| t.is_finite())).unwrap_or_default()
    };
    brep.edges.iter().map(span).collect()
}

/// The spans, with each long arc of a blamed face going the short way instead.
pub(super) fn shortened(brep: &Brep, mut spans: Vec<[f64; 2]>, blamed: &FxHashSet<u64>) -> Vec<[f64; 2]> {
    let faces = brep.faces.iter().filter(|face| blamed.contains(&face.entity));
    let suspect: FxHashSet<u32> = faces.flat_map(|face| brep.boundary_of(face)).map(|coedge| coedge.edge).collect();
    for ((edge, [first, last]), _) in
        brep.edges.iter().zip(&mut spans).zip(0..).filter(|(_, index)| suspect.contains(index))
    {
        let period =
            edge.curve.and_then(|curve| brep.curves[curve as usize].period()).filter(|_| edge.ends[0] != edge.ends[1]);
        *last -= period
            .filter(|period| (*last - *first).abs() > 0.51 * period)
            .map_or(0.0, |period| period.copysign(*last - *first));
    }
    spans
}

/// A rough box round one edge.
fn edge_extent(brep: &Brep, edge: usize, [first, last]: [f64; 2]) -> Aabb {
    let edge = &brep.edges[edge];
    let inner = edge.curve.iter().flat_map(|&curve| {
        [0.25, 0.5, 0.75].map(|share| brep.curves[curve as usize].point(first + (last - first) * share))
    });
    Aabb::around(edge.ends.map(|vertex| brep.vertices[vertex as usize]).into_iter().chain(inner))
}

/// A rough box round a face.
pub(super) fn face_extent(brep: &Brep, face: &Face, spans: &[[f64; 2]]) -> Aabb {
    let edges =
        brep.boundary_of(face).map(|coedge| edge_extent(brep, coedge.edge as usize, spans[coedge.edge as usize]));
    edges.reduce(|all, edge| all.union(&edge)).or_else(|| edgeless_extent(brep, face)).unwrap_or(Aabb::EMPTY)
}

/// The same for a whole sphere or torus that has no seam.
fn edgeless_extent(brep: &Brep, face: &Face) -> Option<Aabb> {
    match face.surface {
        Surface::Sphere { frame, radius } | Surface::Torus { frame, major: radius, .. } => {
            let is_whole = brep.faces.len() == 1 || brep.boundary_of(face).next().is_none();
            is_whole.then(|| Aabb::around([frame.translation]).grown(radius.abs()))
        }
        _ => None,
    }
}

/// A rough box round the solid.
pub(super) fn extent(brep: &Brep, spans: &[[f64; 2]]) -> Aabb {
    let arcs = (0..spans.len())
        .filter(|&edge| brep.edges[edge].curve.is_some())
        .map(|edge| edge_extent(brep, edge, spans[edge]));
    let balls = brep.faces.iter().filter_map(|face| edgeless_extent(brep, face));
    arcs.chain(balls).fold(Aabb::around(brep.vertices.iter().copied()), |all, one| all.union(&one))
}

impl Wires {
    /// `None` if it would take more than `limit` vertices.
    pub fn new(brep: &Brep, spans: &[[f64; 2]], fineness: Fineness, limit: usize) -> Option<Self> {
        // A free-form surface may twist along a straight edge, or bend it in its own parameters.
        let mut longest = vec![f64::INFINITY; brep.edges.len()];
        for face in brep.faces.iter().filter(|face| {
            matches!(face.surface, Surface::Spline(_) | Surface::Offset { .. } | Surface::Revolution { .. })
        }) {
            let chord = size(&face_extent(brep, face, spans)) * fineness.turn / 2.0;
            let edges = brep.boundary_of(face).map(|coedge| coedge.edge as usize);
            edges.filter(|_| chord > 0.0).for_each(|edge| longest[edge] = longest[edge].min(chord));
        }

        let mut wires = Self {
            vertices: brep.vertices.clone(),
            paths: Vec::with_capacity(brep.edges.len()),
            middles: FxHashMap::default(),
        };
        for ((edge, &span), longest) in brep.edges.iter().zip(spans).zip(longest) {
            let mut path = Path { vertices: vec![edge.ends[0]], parameters: Vec::new() };
            if let Some(curve) = edge.curve.map(|curve| &brep.curves[curve as usize]) {
                path.parameters = divide(curve, span, fineness, longest, limit)?;
                let inner = &path.parameters[1..path.parameters.len() - 1];
                path.vertices.extend(inner.iter().map(|&t| wires.add(curve.point(t))));
                path.vertices.push(edge.ends[1]);
                for (ends, parameters) in path.vertices.windows(2).zip(path.parameters.windows(2)) {
                    wires.middles.insert(
                        [ends[0].min(ends[1]), ends[0].max(ends[1])],
                        curve.point((parameters[0] + parameters[1]) / 2.0),
                    );
                }
            } else {
                let [from, to] = edge.ends.map(|vertex| brep.vertices[vertex as usize]);
                let pieces = ((to - from).norm() / longest).ceil().min(64.0) as u32;
                path.vertices
                    .extend((1..pieces).map(|step| wires.add(from.lerp(&to, f64::from(step) / f64::from(pieces)))));
                path.vertices.push(edge.ends[1]);
            }
            let is_affordable = budget::spend(path.vertices.len(), VERTEX_STEPS);
            wires.paths.push(path);
            (is_affordable && wires.vertices.len() <= limit.max(brep.vertices.len())).then_some(())?;
        }
        wires.vertices.iter().all(|vertex| vertex.amax() < 1e12 && !vertex.sum().is_nan()).then_some(wires)
    }

    fn add(&mut self, point: Vec3) -> u32 {
        self.vertices.push(point);
        self.vertices.len() as u32 - 1
    }

    /// The point of the edge midway between two neighbouring vertices, if the edge is curved.
    pub fn middle(&self, a: u32, b: u32) -> Option<Vec3> {
        self.middles.get(&[a.min(b), a.max(b)]).copied()
    }
}

/// The parameters at the ends of the chords, first to last. There are two chords at least, so that no two edges share one.
fn divide(curve: &Curve, [first, last]: [f64; 2], fineness: Fineness, longest: f64, limit: usize) -> Option<Vec<f64>> {
    let evenly = |count: usize| (0..=count).map(move |step| first + (last - first) * step as f64 / count as f64);
    if let Curve::Ellipse { a, b, .. } = curve
        && a == b
    {
        let step = (8.0 * fineness.sag / a.abs()).sqrt().min(fineness.turn).min(longest / a.abs());
        let count = (((last - first).abs() / step - 1e-6).ceil() as usize).max(2);
        return (count <= limit).then(|| evenly(count).collect());
    }
    let (low, high) = (first.min(last), first.max(last));
    let within = |parameters: Vec<f64>| {
        let wrapped =
            parameters.into_iter().map(|t| curve.period().map_or(t, |period| low + (t - low).rem_euclid(period)));
        let margin = 1e-4 * (high - low);
        wrapped.filter(|t| (low + margin..high - margin).contains(t)).collect::<Vec<f64>>()
    };
    // Starting at every corner, and at a few of the samples, leaves no stretch that could hide a whole wave.
    let mut stops = within(curve.corners());
    if stops.is_empty() {
        let count = (within(curve.samples(0.0)).len() / 16).max(2);
        stops = evenly(count).skip(1).take(count - 1).collect();
    }
    stops.sort_by(|a, b| (a - first).abs().total_cmp(&(b - first).abs()));
    stops.push(last);

    let mut divider = Divider { curve, fineness, longest, parameters: vec![first] };
    let mut from = (first, curve.point(first));
    for stop in stops {
        let to = (stop, curve.point(stop));
        divider.halve(from, to, MAX_HALVINGS);
        from = to;
        (divider.parameters.len() <= limit).then_some(())?;
    }
    Some(divider.parameters)
}

struct Divider<'a> {
    curve: &'a Curve,
    fineness: Fineness,
    longest: f64,
    parameters: Vec<f64>,
}

impl Divider<'_> {
    fn halve(&mut self, from: (f64, Vec3), to: (f64, Vec3), halvings: u32) {
        let at = |share: f64| from.0 + (to.0 - from.0) * share;
        let (chord, middle) = (to.1 - from.1, (at(0.5), self.curve.point(at(0.5))));
        let length = chord.norm();
        // An arc that turns by θ sags by θ/8 of its chord.
        let allowed = self.fineness.sag.min((length * self.fineness.turn / 8.0).max(self.fineness.sag / 200.0));
        let sag = |point: Vec3| {
            if length > 0.0 { (point - from.1).cross(&chord).norm() / length } else { (point - from.1).norm() }
        };
        let coarse = length > self.longest
            || sag(middle.1) > allowed
            || [0.25, 0.75].iter().any(|&share| sag(self.curve.point(at(share))) > allowed);
        if coarse && halvings > 0 {
            self.halve(from, middle, halvings - 1);
            self.halve(middle, to, halvings - 1);
        } else {
            self.parameters.push(to.0);
        }
    }
}
