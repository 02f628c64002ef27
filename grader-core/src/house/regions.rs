//! The regions into which some segments divide the plane.
//!
//! The segments are cut where they meet and become the constraints of a Delaunay triangulation. A region is then a
//! group of triangles that no constraint separates, which takes care of islands, stubs and doubled lines alike.

use rustc_hash::FxHashMap;
use spade::handles::FixedVertexHandle;
use spade::{Point2, PositionInTriangulation, Triangulation};

use crate::geometry::{Delaunay, UnionFind, Vec2, near_pairs, triangulate};
use crate::house::plan::Segment;

/// Points nearer than about this, in metres, are one point.
const WELD: f64 = 1e-4;

/// The most pairs of segments that may be near one another: a fixed allowance, and so many more for each.
const CROWD_LIMIT: (usize, usize) = (20_000, 20);

/// The region that no segments enclose.
pub(super) const OUTSIDE: usize = 0;

pub(super) struct Regions {
    mesh: Delaunay,
    /// The region of each face of the mesh.
    of_face: Vec<usize>,
    count: usize,
    /// Where the last search ended. The next one is usually close by.
    hint: std::cell::Cell<Option<FixedVertexHandle>>,
}

/// The measures of a region.
#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    pub area: f64,
    pub perimeter: f64,
    /// The middle of its largest triangle, which is inside it whatever its shape.
    pub inside: Vec2,
    largest: f64,
}

impl Shape {
    /// Its width, if it were a long strip.
    pub fn mean_width(&self) -> f64 {
        2.0 * self.area / self.perimeter
    }
}

impl Regions {
    pub fn new(segments: &[Segment]) -> Self {
        Self::of_cut(&cut(segments))
    }

    /// The same, unless so many of the segments lie together that the work would grow with the square of their number.
    pub fn unless_heap(segments: &[Segment]) -> Option<Self> {
        let boxes: Vec<_> = segments.iter().map(|segment| segment.bounds(0.0)).collect();
        let is_heap = near_pairs(&boxes, WELD).nth(CROWD_LIMIT.0 + CROWD_LIMIT.1 * boxes.len()).is_some();
        (!is_heap).then(|| Self::new(segments))
    }

    fn of_cut(paths: &[Vec<Vec2>]) -> Self {
        let (mut cells, mut points, mut edges) = (FxHashMap::default(), Vec::new(), Vec::new());
        let mut weld = |point: &Vec2| {
            let [x, y] = [point.x, point.y].map(|value| (value / WELD).round() as i64);
            let near = [0, -1, 1]
                .into_iter()
                .flat_map(|dx| [0, -1, 1].map(|dy| (x + dx, y + dy)))
                .find_map(|cell| cells.get(&cell).copied());
            near.unwrap_or_else(|| {
                cells.insert((x, y), points.len());
                points.push(to_spade(point));
                points.len() - 1
            })
        };
        for path in paths {
            let stops: Vec<_> = path.iter().map(&mut weld).collect();
            edges.extend(
                stops
                    .windows(2)
                    .filter(|ends| ends[0] != ends[1])
                    .map(|ends| [ends[0].min(ends[1]), ends[0].max(ends[1])]),
            );
        }
        edges.sort();
        edges.dedup();
        // Import keeps coordinates finite and small, so this fails only when the budget is spent.
        let mesh = triangulate(points, edges).unwrap_or_default();

        let mut groups = UnionFind::new(mesh.num_all_faces());
        for edge in mesh.undirected_edges().filter(|edge| !edge.is_constraint_edge()) {
            groups.union(edge.as_directed().face().index(), edge.as_directed().rev().face().index());
        }
        // The outer face has index 0, so its group comes first.
        let (lists, mut of_face) = (groups.into_sets(), vec![OUTSIDE; mesh.num_all_faces()]);
        for (region, faces) in lists.iter().enumerate() {
            faces.iter().for_each(|&face| of_face[face] = region);
        }
        Self { mesh, of_face, count: lists.len(), hint: None.into() }
    }

    /// How many there are, with the outside.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The region that holds a point. A point on a border belongs to an enclosed side.
    pub fn at(&self, point: &Vec2) -> usize {
        if self.count == 1 {
            return OUTSIDE;
        }
        let hint = self.hint.get().unwrap_or(FixedVertexHandle::from_index(0));
        let edges = match self.mesh.locate_with_hint(to_spade(point), hint) {
            PositionInTriangulation::OnFace(face) => vec![self.mesh.face(face).adjacent_edge()],
            PositionInTriangulation::OnEdge(edge) => {
                vec![self.mesh.directed_edge(edge), self.mesh.directed_edge(edge).rev()]
            }
            PositionInTriangulation::OnVertex(vertex) => self.mesh.vertex(vertex).out_edges().collect(),
            PositionInTriangulation::OutsideOfConvexHull(_) | PositionInTriangulation::NoTriangulation => {
                return OUTSIDE;
            }
        };
        self.hint.set(edges.first().map(|edge| edge.from().fix()));
        edges.iter().map(|edge| self.of_face[edge.face().index()]).max().unwrap_or(OUTSIDE)
    }

    /// Each triangle's region and corners, anticlockwise in plan coordinates.
    pub fn triangles(&self) -> impl Iterator<Item = (usize, [Vec2; 3])> {
        self.mesh
            .inner_faces()
            .map(|face| (self.of_face[face.index()], face.positions().map(|corner| Vec2::new(corner.x, corner.y))))
    }

    /// Each border between two regions, once each way, with the region on its left and that on its right.
    pub fn borders(&self) -> impl Iterator<Item = (Segment, [usize; 2])> {
        let border = |edge: spade::handles::DirectedEdgeHandle<_, _, _, _>| {
            let [from, to] = edge.positions().map(|end: Point2<f64>| Vec2::new(end.x, end.y));
            (Segment { from, to }, [edge.face(), edge.rev().face()].map(|face| self.of_face[face.index()]))
        };
        self.mesh.directed_edges().map(border).filter(|(_, [left, right])| left != right)
    }

    pub fn shapes(&self) -> Vec<Shape> {
        let mut shapes = vec![Shape::default(); self.count];
        for (region, [a, b, c]) in self.triangles() {
            let (shape, area) = (&mut shapes[region], (b - a).perp(&(c - a)) / 2.0);
            shape.area += area;
            if area > shape.largest {
                (shape.largest, shape.inside) = (area, (a + b + c) / 3.0);
            }
        }
        self.borders().for_each(|(border, [left, _])| shapes[left].perimeter += border.length());
        shapes
    }
}

fn to_spade(point: &Vec2) -> Point2<f64> {
    spade::mitigate_underflow(Point2::new(point.x, point.y))
}

/// For each segment, its ends and every point where another meets it, in order.
fn cut(segments: &[Segment]) -> Vec<Vec<Vec2>> {
    let mut paths: Vec<_> = segments.iter().map(|segment| vec![segment.from, segment.to]).collect();
    let boxes: Vec<_> = segments.iter().map(|segment| segment.bounds(0.0)).collect();
    for (a, b) in near_pairs(&boxes, WELD) {
        let (first, second) = (&segments[a], &segments[b]);
        let on_both = |point: &Vec2| first.distance(point) <= WELD && second.distance(point) <= WELD;
        let mut meetings: Vec<_> = [first.from, first.to, second.from, second.to].into_iter().filter(on_both).collect();
        if meetings.is_empty() {
            meetings.extend(first.meeting(second).filter(on_both));
        }
        paths[a].extend(&meetings);
        paths[b].extend(&meetings);
    }
    for (path, segment) in paths.iter_mut().zip(segments) {
        let run = segment.to - segment.from;
        path.sort_by(|a, b| (a - segment.from).dot(&run).total_cmp(&(b - segment.from).dot(&run)));
    }
    paths
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::house::plan::edges;

    #[test]
    fn crossings_islands_and_doubled_lines_divide_the_plane() {
        let square = |low: f64, high: f64| [[low, low], [high, low], [high, high], [low, high]].map(Vec2::from);
        let mut segments: Vec<_> = edges(&square(0.0, 10.0)).chain(edges(&square(1.0, 2.0))).collect();
        segments.push(Segment { from: Vec2::new(5.0, -1.0), to: Vec2::new(5.0, 11.0) });
        segments.push(Segment { from: Vec2::new(7.0, 0.0), to: Vec2::new(2.0, 0.0) });
        let regions = Regions::new(&segments);
        let area_at = |x, y| regions.shapes()[regions.at(&Vec2::new(x, y))].area;
        assert_eq!([area_at(1.5, 1.5), area_at(3.0, 3.0), area_at(7.0, 3.0)], [1.0, 49.0, 50.0]);
        assert_eq!([regions.count(), regions.at(&Vec2::new(5.1, -0.1))], [4, OUTSIDE]);
    }
}
