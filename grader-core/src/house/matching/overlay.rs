//! Compares floors, ceilings and roofs by what they cover, so that splitting, merging or turning them changes nothing.
//!
//! The edges of both houses' surfaces are laid over one another in plan. Inside each triangle of that overlay every
//! surface is one plane or is absent, so a few points speak for all of it.

use super::laid::Laid;
use crate::geometry::{Aabb, Bvh, UnionFind, Vec2, Vec3, near_pairs};
use crate::house::limits::BUILD_UP;
use crate::house::model::{Roof, Slab};
use crate::house::pieces::Pieces;
use crate::house::plan::{Segment, all_near, flat, plumb, raised};
use crate::house::regions::{OUTSIDE, Regions};

/// Surfaces that are nearer than this in height, in metres, are compared. It is less than any storey.
const SAME_STOREY: f64 = 1.6;
/// Pascal runs a floor on under a wall whose face is within this of its edge, so no edge that near to a wall shows.
const UNDER_WALL: f64 = 0.06;

pub trait Surface {
    /// Whether one that is under another is hidden by it, and so is not judged there.
    const HIDES: bool;
    fn bounds(&self) -> Aabb;
    /// The lines in plan at which it ends or bends.
    fn creases(&self) -> Vec<Segment>;
    /// The heights over a point by which it is judged, the top last.
    fn heights(&self, point: &Vec2) -> Option<[f64; 2]>;
}

impl Surface for Slab {
    const HIDES: bool = false;

    fn bounds(&self) -> Aabb {
        self.bounds
    }

    fn creases(&self) -> Vec<Segment> {
        self.edges().collect()
    }

    fn heights(&self, point: &Vec2) -> Option<[f64; 2]> {
        self.reaches(point, 0.0).then(|| [self.underside(), self.top()])
    }
}

impl Surface for Roof {
    const HIDES: bool = true;

    fn bounds(&self) -> Aabb {
        self.bounds()
    }

    fn creases(&self) -> Vec<Segment> {
        self.creases()
    }

    fn heights(&self, point: &Vec2) -> Option<[f64; 2]> {
        self.height_at(&self.top, point).map(|top| [top; 2])
    }
}

/// How one surface lies against those of the other house.
#[derive(Clone, Default)]
pub struct Cover {
    /// The area over which one of the other house's lies on it. No two are credited for one.
    pub matched: f64,
    /// The area over which the other house has nothing, and a point of it.
    pub alone: f64,
    pub alone_at: Vec3,
    /// Where the other house has a surface at the wrong height: that one, the most that it is above this, and where.
    pub off: Option<(usize, f64, Vec3)>,
}

/// The covers of the submission's surfaces and of the reference's, unless their edges lie in a heap.
pub fn overlay<S: Surface>(laid: &Laid, sides: [&[S]; 2]) -> Option<[Vec<Cover>; 2]> {
    let all: Vec<_> =
        [0, 1].into_iter().flat_map(|side| (0..sides[side].len()).map(move |index| (side, index))).collect();
    let boxes: Vec<_> = all.iter().map(|&(side, index)| sides[side][index].bounds()).collect();
    let mut covers = sides.map(|side| vec![Cover::default(); side.len()]);
    let (walls, tolerance) = (Pieces::in_space(&laid.key), laid.rules.tolerance);
    for mut group in storeys(&boxes) {
        // The largest is credited first, so that it is the small copy of a surface that is extra.
        group.sort_by(|&a, &b| boxes[b].extents().norm().total_cmp(&boxes[a].extents().norm()));
        let creases: Vec<_> = group.iter().flat_map(|&entry| sides[all[entry].0][all[entry].1].creases()).collect();
        let regions = Regions::unless_heap(&creases)?;
        let (shapes, tree) = (regions.shapes(), Bvh::new(&group.iter().map(|&entry| boxes[entry]).collect::<Vec<_>>()));
        for (region, [a, b, c]) in regions.triangles().filter(|(region, _)| *region != OUTSIDE) {
            let area = (b - a).perp(&(c - a)).abs() / 6.0;
            for point in [a, b, c].map(|corner| corner / 2.0 + (a + b + c) / 6.0) {
                let mut layers = [Vec::new(), Vec::new()];
                for (side, index) in all_near(&tree, &plumb(&point, 0.0)).map(|near| all[group[near]]) {
                    layers[side].extend(sides[side][index].heights(&point).map(|heights| (index, heights)));
                }
                let is_under_wall = |top| !S::HIDES && is_under_wall(&walls, &raised(&point, top));
                let shows = |top| shapes[region].mean_width() > tolerance && !is_under_wall(top);
                compare::<S>(&layers, (point, area), tolerance.max(BUILD_UP), shows, &mut covers);
            }
        }
    }
    Some(covers)
}

/// Groups of surfaces that may lie on or over one another within a storey.
fn storeys(boxes: &[Aabb]) -> Vec<Vec<usize>> {
    let reach = Vec3::y() * SAME_STOREY / 2.0;
    let boxes: Vec<_> = boxes.iter().map(|bounds| Aabb { min: bounds.min - reach, max: bounds.max + reach }).collect();
    let mut groups = UnionFind::new(boxes.len());
    near_pairs(&boxes, 0.0).for_each(|(a, b)| groups.union(a, b));
    groups.into_sets()
}

fn is_under_wall(walls: &Pieces, point: &Vec3) -> bool {
    let at = flat(point);
    walls
        .within(&Aabb::around([*point]).grown(3.0 * BUILD_UP))
        .any(|piece| piece.segment.distance(&at) <= walls.walls[piece.wall].thickness / 2.0 + UNDER_WALL)
}

/// Tallies the surfaces of the two houses that are over one point, which stands for an area.
fn compare<S: Surface>(
    layers: &[Vec<(usize, [f64; 2])>; 2],
    (point, area): (Vec2, f64),
    limit: f64,
    shows: impl Fn(f64) -> bool,
    covers: &mut [Vec<Cover>; 2],
) {
    let excess = |own: &[f64; 2], other: &[f64; 2]| {
        let (bottom, top) = (other[0] - own[0], other[1] - own[1]);
        if top.abs() > limit || top.abs() >= bottom.abs() { top } else { bottom }
    };
    for side in [0, 1] {
        let (others, mut credited) = (&layers[1 - side], Vec::new());
        let highest = layers[side].iter().map(|(_, heights)| heights[1]).fold(f64::MIN, f64::max);
        for (index, own) in &layers[side] {
            let cover = &mut covers[side][*index];
            let agrees = |(_, other): &&(usize, [f64; 2])| excess(own, other).abs() <= limit;
            if let Some((other, _)) = others.iter().filter(agrees).find(|(other, _)| !credited.contains(other)) {
                credited.push(*other);
                cover.matched += area;
            }
            if others.iter().any(|other| agrees(&other)) || S::HIDES && own[1] < highest || !shows(own[1]) {
                continue;
            }
            let (at, misses) =
                (raised(&point, own[1]), others.iter().map(|(other, heights)| (*other, excess(own, heights))));
            match misses.min_by(|a, b| a.1.abs().total_cmp(&b.1.abs())) {
                Some((other, miss)) if cover.off.is_none_or(|(_, worst, _)| miss.abs() > worst.abs()) => {
                    cover.off = Some((other, miss, at))
                }
                Some(_) => (),
                None => (cover.alone, cover.alone_at) = (cover.alone + area, at),
            }
        }
    }
}
