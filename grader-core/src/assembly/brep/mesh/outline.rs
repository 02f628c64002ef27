//! The constrained Delaunay triangulation of a face's polygons, and which of its triangles are the face.
//!
//! Inside is decided by winding number. So a slit, a hole that touches the rim, and chords that cross where two edges
//! are tangent all come out right with no special case.

use rustc_hash::FxHashMap;
use spade::handles::{FixedUndirectedEdgeHandle, FixedVertexHandle};
use spade::{Point2, Triangulation};

use super::builder::{Builder, Problem};
use super::rings::{Node, Ring};
use crate::budget;
use crate::geometry::{Delaunay, Vec2, triangulate};

/// How often crossing sides are split before giving up, and the most side-to-side tests in one round.
const MAX_REPAIRS: usize = 4;
const MAX_REPAIR_TESTS: usize = 200_000_000;

/// Positions are rounded to this share of the face's extent, so that two copies of one point coincide.
const GRID: f64 = 1.0 / (1u64 << 36) as f64;

/// Takes parameters to the plane that is triangulated, in which a good triangle is about as wide as high.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    origin: Vec2,
    scale: Vec2,
}

impl Stretch {
    /// `density` is how many triangles fit in a unit of each parameter.
    pub fn new([low, high]: [Vec2; 2], density: Vec2) -> Self {
        Self { origin: low, scale: density / ((high - low).component_mul(&density).max() * GRID) }
    }

    pub fn site(&self, node: Node) -> Point2<f64> {
        let position = (node.at - self.origin).component_mul(&self.scale).map(|value| value.round() + 0.0);
        Point2::new(position.x, position.y)
    }
}

pub(super) struct Outline {
    pub triangulation: Delaunay,
    /// By vertex of the triangulation.
    pub nodes: Vec<Node>,
    pub stretch: Stretch,
    /// By edge: how many more times the polygons run along it than against it.
    runs: Vec<i32>,
}

impl Outline {
    pub fn new(builder: &mut Builder, polygons: &[Ring], stretch: Stretch) -> Result<Self, Problem> {
        let mut sites = Sites { nodes: Vec::new(), known: FxHashMap::default(), stretch };
        sites.known.reserve(polygons.iter().map(|polygon| polygon.nodes.len()).sum());
        let mut sides: Vec<[usize; 2]> = Vec::new();
        for polygon in polygons {
            let indices: Vec<usize> = polygon.nodes.iter().map(|&node| sites.add(node)).collect();
            sides.extend(
                indices.iter().zip(indices.iter().cycle().skip(1)).filter(|(a, b)| a != b).map(|(&a, &b)| [a, b]),
            );
        }
        for _ in 0..MAX_REPAIRS {
            let all = sites.nodes.iter().map(|&node| stretch.site(node)).collect();
            let triangulation = triangulate(all, sides.clone()).map_err(|_| "its boundary has no usable parameters")?;
            let (mut runs, mut broken) = (vec![0; triangulation.num_undirected_edges()], Vec::new());
            for &side in &sides {
                let [from, to] = side.map(FixedVertexHandle::from_index);
                match triangulation.get_edge_from_neighbors(from, to).filter(|edge| edge.is_constraint_edge()) {
                    Some(edge) => {
                        runs[edge.as_undirected().index()] +=
                            if edge.as_undirected().as_directed() == edge { 1 } else { -1 }
                    }
                    None => broken.push(side),
                }
            }
            if broken.is_empty() {
                return Ok(Self { triangulation, nodes: sites.nodes, stretch, runs });
            }
            if broken.len() * sides.len() > MAX_REPAIR_TESTS || !budget::spend(broken.len() * sides.len(), 4) {
                break;
            }
            sides = sites.split_crossings(builder, &sides, &broken);
        }
        Err("its boundary crosses itself")
    }

    /// How many times the polygons wind round each triangle, by its index.
    pub fn windings(&self) -> Vec<i32> {
        let mut windings = vec![None; self.triangulation.num_all_faces()];
        windings[0] = Some(0);
        let mut pending: Vec<_> = self.triangulation.convex_hull().map(|edge| (edge.rev(), 0)).collect();
        while let Some((edge, outside)) = pending.pop() {
            if windings[edge.face().index()].is_none() {
                let runs = self.runs(edge.as_undirected().fix());
                let winding = outside + if edge.as_undirected().as_directed() == edge { runs } else { -runs };
                windings[edge.face().index()] = Some(winding);
                pending.extend([(edge.next().rev(), winding), (edge.prev().rev(), winding)]);
            }
        }
        windings.into_iter().map(Option::unwrap_or_default).collect()
    }

    fn runs(&self, edge: FixedUndirectedEdgeHandle) -> i32 {
        self.runs.get(edge.index()).copied().unwrap_or(0)
    }
}

/// The distinct places of a face's nodes.
struct Sites {
    nodes: Vec<Node>,
    known: FxHashMap<[i64; 2], usize>,
    stretch: Stretch,
}

impl Sites {
    fn add(&mut self, node: Node) -> usize {
        let position = self.stretch.site(node);
        *self.known.entry([position.x as i64, position.y as i64]).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }

    fn position(&self, site: usize) -> Vec2 {
        let position = self.stretch.site(self.nodes[site]);
        Vec2::new(position.x, position.y)
    }

    /// The sides, cut wherever a broken one crosses another or passes through a site.
    fn split_crossings(
        &mut self,
        builder: &mut Builder,
        sides: &[[usize; 2]],
        broken: &[[usize; 2]],
    ) -> Vec<[usize; 2]> {
        /// A site this many grid steps from a side is on it.
        const ON_SIDE: f64 = 16.0;
        let key = |[a, b]: [usize; 2]| [a.min(b), a.max(b)];
        let mut cuts: FxHashMap<[usize; 2], Vec<usize>> = FxHashMap::default();
        let mut crossed = FxHashMap::default();
        for (&side, &other) in broken.iter().flat_map(|side| sides.iter().map(move |other| (side, other))) {
            // How far each end of one side is to the left of another, and how far along it.
            let seen_from = |base: [usize; 2], ends: [usize; 2]| {
                let (from, way) = (self.position(base[0]), self.position(base[1]) - self.position(base[0]));
                ends.map(|end| self.position(end) - from)
                    .map(|offset| (way.perp(&offset) / way.norm(), way.dot(&offset) / way.norm_squared()))
            };
            let (theirs, own) = (seen_from(side, other), seen_from(other, side));
            for (base, ends, seen) in [(side, other, theirs), (other, side, own)] {
                let touching = ends.into_iter().zip(seen).filter(|(end, (left, along))| {
                    left.abs() <= ON_SIDE && *along > 0.0 && *along < 1.0 && !base.contains(end)
                });
                touching.for_each(|(end, _)| cuts.entry(key(base)).or_default().push(end));
            }
            let straddles =
                |seen: [(f64, f64); 2]| seen[0].0.min(seen[1].0) < -ON_SIDE && seen[0].0.max(seen[1].0) > ON_SIDE;
            if straddles(theirs) && straddles(own) {
                let crossing =
                    *crossed.entry([key(side).min(key(other)), key(side).max(key(other))]).or_insert_with(|| {
                        let ([from, to], share) = (side.map(|end| self.nodes[end]), own[0].0 / (own[0].0 - own[1].0));
                        let vertex = builder.add(builder.point(from.vertex).lerp(&builder.point(to.vertex), share));
                        self.add(Node { at: from.at.lerp(&to.at, share), vertex })
                    });
                [side, other].into_iter().for_each(|cut| cuts.entry(key(cut)).or_default().push(crossing));
            }
        }
        let mut split = Vec::new();
        for &side in sides {
            let mut stops = [&side[..], cuts.get(&key(side)).map_or(&[], Vec::as_slice)].concat();
            let along = |site: &usize| {
                (self.position(*site) - self.position(side[0])).dot(&(self.position(side[1]) - self.position(side[0])))
            };
            stops.sort_by(|a, b| along(a).total_cmp(&along(b)));
            stops.dedup();
            split.extend(stops.windows(2).map(|pair| [pair[0], pair[1]]));
        }
        split
    }
}
