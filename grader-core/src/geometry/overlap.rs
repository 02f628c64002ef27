//! The volume that two closed meshes have in common, with no Boolean operation.
//!
//! Look along any axis. A line of sight is inside a solid below each triangle that faces up and above each that faces
//! down, so with s = ±1 for the facing and z for the height, the common volume is the sum over all pairs of triangles
//! of −sₐ s_b ∫ max(0, zₐ − z_b) over their common shadow. Every term is continuous in the coordinates: flush faces,
//! shared edges and hairline cracks need no care, and there is no way to fail.

use std::ops::ControlFlow;

use super::{Aabb, Body, Bvh, ConvexPolygon, Mat3, Placed, Rigid, Triangle, Vec2, Vec3};
use crate::budget;

/// Where two solids share space.
#[derive(Debug, Clone, Copy)]
pub struct Overlap {
    /// How much.
    pub volume: f64,
    /// A point inside both, in the scene's frame.
    pub at: Vec3,
}

/// The overlap of two closed bodies, if it exceeds `least_volume` and is somewhere thicker than `least_depth`.
///
/// The depth tells a true overlap from the film between two meshes of one curved surface.
pub fn overlap(a: Placed, b: Placed, least_volume: f64, least_depth: f64) -> Option<Overlap> {
    let b_to_a = a.placement.inverse().after(&b.placement);
    let frames = [[Rigid::IDENTITY, b_to_a], [b_to_a.inverse(), Rigid::IDENTITY]];
    let common = frames.map(|[to_a, to_b]| a.body.bounds().moved(&to_a).intersection(&b.body.bounds().moved(&to_b)));
    if common.iter().any(|common| common.extents().min() <= least_depth || common.extents().product() <= least_volume) {
        return None;
    }
    // Triangles seen edge-on drop out, so along a prism or a hole there is little left to compare.
    let parallel = b_to_a.rotation.iter().all(|entry| (entry - entry.round()).abs() < 1e-9);
    let views = (0..if parallel { 3 } else { 6 })
        .map(|view| View::new([a.body, b.body], frames[view / 3], &common[view / 3], view % 3));
    let view = views.min_by_key(View::cost)?;
    let sheets = [0, 1].map(|body| view.sheets(body));
    let lower = Shadows::new(&sheets[1]);

    let (mut volume, mut moment) = (0.0, Vec2::zeros());
    let _ = lower.under(&sheets[0], |upper, lower, shadow| {
        let (piece, centre) = shadow.volume();
        volume -= upper.facing * lower.facing * piece;
        moment -= centre * (upper.facing * lower.facing * piece);
        ControlFlow::<()>::Continue(())
    });
    if volume <= least_volume {
        return None;
    }

    let probe = Probe { view: &view, shadows: [&Shadows::new(&sheets[0]), &lower], least_depth };
    let search = |from: usize| {
        probe.shadows[1 - from].under(&sheets[from], |upper, lower, shadow| {
            let (piece, centre) = if upper.facing > lower.facing { shadow.volume() } else { Default::default() };
            (piece > 1e-6 * least_volume)
                .then(|| probe.deep_point(centre))
                .flatten()
                .map_or(ControlFlow::Continue(()), ControlFlow::Break)
        })
    };
    let at =
        probe.deep_point(moment / volume).or_else(|| search(0).break_value()).or_else(|| search(1).break_value())?;
    Some(Overlap { volume, at: a.placement.apply(&view.motions[0].unapply(&at)) })
}

/// Both bodies in a frame whose Z is the line of sight and whose origin is amid their common box.
struct View<'a> {
    bodies: [&'a Body; 2],
    motions: [Rigid; 2],
    /// The column through the common box.
    column: Aabb,
}

/// A triangle that is not seen edge-on, anticlockwise from above.
struct Sheet {
    corners: [Vec3; 3],
    /// 1 if the solid is below it, −1 if above.
    facing: f64,
    /// Of its height over x and y.
    gradient: Vec2,
}

impl Sheet {
    fn height_at(&self, at: Vec2) -> f64 {
        self.corners[0].z + self.gradient.dot(&(at - self.corners[0].xy()))
    }

    #[inline(always)]
    fn sides(&self) -> [Side; 3] {
        let [a, b, c] = &self.corners;
        [Side::between(a, b), Side::between(b, c), Side::between(c, a)]
    }
}

/// A side of a sheet, seen from above.
struct Side {
    from: Vec2,
    along: Vec2,
}

impl Side {
    #[inline(always)]
    fn between(from: &Vec3, to: &Vec3) -> Self {
        Self { from: Vec2::new(from.x, from.y), along: Vec2::new(to.x - from.x, to.y - from.y) }
    }

    /// How far a point is to its left, where the sheet is, times its length.
    #[inline(always)]
    fn left_of(&self, x: f64, y: f64) -> f64 {
        self.along.x * (y - self.from.y) - self.along.y * (x - self.from.x)
    }

    /// Whether some of a box is to its left.
    #[inline(always)]
    fn admits(&self, bounds: &Aabb) -> bool {
        let x = if self.along.y > 0.0 { bounds.min.x } else { bounds.max.x };
        self.left_of(x, if self.along.x > 0.0 { bounds.max.y } else { bounds.min.y }) > 0.0
    }
}

/// Whether one of a sheet's sides has none of some corners to its left.
#[inline(always)]
fn shuts_out(sides: &[Side; 3], [a, b, c]: &[Vec3; 3]) -> bool {
    // Most of these go either way, so branching on each costs more than computing all.
    sides
        .iter()
        .any(|side| (side.left_of(a.x, a.y) <= 0.0) & (side.left_of(b.x, b.y) <= 0.0) & (side.left_of(c.x, c.y) <= 0.0))
}

impl<'a> View<'a> {
    fn new(bodies: [&'a Body; 2], frames: [Rigid; 2], common: &Aabb, axis: usize) -> Self {
        let rotation = Mat3::from_fn(|row, column| f64::from(column == (axis + 1 + row) % 3));
        let turn = Rigid { rotation, translation: -(rotation * common.centre()) };
        let mut column = common.moved(&turn);
        (column.min.z, column.max.z) = (f64::MIN, f64::MAX);
        Self { bodies, motions: frames.map(|frame| turn.after(&frame)), column }
    }

    /// Roughly how much work this view is.
    fn cost(&self) -> usize {
        /// Every so many triangles are looked at.
        const SAMPLE: usize = 96;
        let [a, b] = [0, 1].map(|body| {
            let mesh = self.bodies[body].mesh();
            let step = mesh.triangles.len().div_ceil(SAMPLE).max(1);
            (0..mesh.triangles.len()).step_by(step).filter(|&index| self.sheet(body, index).is_some()).count() * step
                + step
        });
        a * b + 64 * (a + b)
    }

    #[inline]
    fn sheet(&self, body: usize, index: usize) -> Option<Sheet> {
        let triangle = self.bodies[body].mesh().triangle(index).moved(&self.motions[body]);
        let (normal, Triangle([a, b, c])) = (triangle.scaled_normal(), triangle);
        let seen = normal.z.abs() > 1e-9 * normal.amax() && !triangle.bounds().intersection(&self.column).is_empty();
        seen.then(|| Sheet {
            corners: if normal.z > 0.0 { [a, b, c] } else { [a, c, b] },
            facing: normal.z.signum(),
            gradient: -normal.xy() / normal.z,
        })
    }

    fn sheets(&self, body: usize) -> Vec<Sheet> {
        let mut sheets = Vec::new();
        let in_column = |bounds: &Aabb| !bounds.moved(&self.motions[body]).intersection(&self.column).is_empty();
        self.bodies[body].tree().search(in_column, |index| sheets.extend(self.sheet(body, index)));
        budget::spend(sheets.len(), SHEET_STEPS);
        sheets
    }
}

/// The sheets of one body, ready to be searched from above.
struct Shadows<'a> {
    sheets: &'a [Sheet],
    boxes: Vec<Aabb>,
    tree: Bvh,
}

impl<'a> Shadows<'a> {
    fn new(sheets: &'a [Sheet]) -> Self {
        // Flattened, so that the tree divides the plane.
        let squash = |sheet: &Sheet| {
            let mut bounds = Triangle(sheet.corners).bounds();
            (bounds.min.z, bounds.max.z) = (bounds.min.z * SQUASH, bounds.max.z * SQUASH);
            bounds
        };
        let boxes: Vec<Aabb> = sheets.iter().map(squash).collect();
        Self { sheets, tree: Bvh::new(&boxes), boxes }
    }

    /// Visits each of these sheets that some of an upper sheet lies over, with their common shadow.
    fn under<T>(
        &self,
        uppers: &[Sheet],
        mut visit: impl FnMut(&Sheet, &Sheet, &Shadow) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let mut candidates = Vec::new();
        for upper in uppers {
            let (own, sides) = (Triangle(upper.corners).bounds(), upper.sides());
            let reaches = |other: &Aabb| {
                other.min.z < (own.max.z - FLUSH) * SQUASH
                    && other.min.x < own.max.x
                    && other.max.x > own.min.x
                    && other.min.y < own.max.y
                    && other.max.y > own.min.y
                    && sides.iter().all(|side| side.admits(other))
            };
            candidates.clear();
            self.tree.search(reaches, |index| candidates.extend(reaches(&self.boxes[index]).then_some(index)));
            budget::spend(candidates.len(), SHADOW_STEPS);
            for lower in candidates.iter().map(|&index| &self.sheets[index]) {
                if let Some(shadow) = Shadow::cast(upper, &sides, lower) {
                    visit(upper, lower, &shadow)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Each sheet on one line of sight, after its height there.
    fn on_line(&self, at: Vec2) -> Vec<(f64, &Sheet)> {
        let mut hits = Vec::new();
        let holds = |bounds: &Aabb| (0..2).all(|axis| (bounds.min[axis]..=bounds.max[axis]).contains(&at[axis]));
        self.tree.search(holds, |index| {
            let sheet = &self.sheets[index];
            hits.extend(
                sheet.sides().iter().all(|side| side.left_of(at.x, at.y) > 0.0).then(|| (sheet.height_at(at), sheet)),
            );
        });
        hits
    }
}

/// Sheets this close in height are flush but for rounding, and have no volume between them.
const FLUSH: f64 = 1e-9;
/// Heights shrink by this in the search tree.
const SQUASH: f64 = 1.0 / 1024.0;
/// What it costs to make a triangle a sheet, and to cast one sheet's shadow on another.
const SHEET_STEPS: u64 = 40;
const SHADOW_STEPS: u64 = 10;

/// The convex polygon in which one sheet lies over another. Its corners hold x, y and how far over.
struct Shadow(ConvexPolygon<3>);

impl Shadow {
    #[inline]
    fn cast(upper: &Sheet, sides: &[Side; 3], lower: &Sheet) -> Option<Self> {
        if shuts_out(sides, &lower.corners) || shuts_out(&lower.sides(), &upper.corners) {
            return None;
        }
        let mut polygon =
            ConvexPolygon::new(lower.corners.map(|below| below.xy().push(upper.height_at(below.xy()) - below.z)));
        polygon.clip(|corner| corner.z);
        sides.iter().for_each(|side| polygon.clip(|corner| side.left_of(corner.x, corner.y)));
        (!polygon.corners().is_empty()).then_some(Self(polygon))
    }

    /// The volume between the sheets, and the place of its centre.
    #[inline]
    fn volume(&self) -> (f64, Vec2) {
        let (mut volume, mut moment) = (0.0, Vec2::zeros());
        let a = self.0.corners()[0];
        for &[b, c] in self.0.corners()[1..].array_windows() {
            let (area, sum) = ((b - a).xy().perp(&(c - a).xy()) / 2.0, a + b + c);
            volume += area * sum.z / 3.0;
            moment += (a.xy() * a.z + b.xy() * b.z + c.xy() * c.z + sum.xy() * sum.z) * (area / 12.0);
        }
        (volume, if volume > 0.0 { moment / volume } else { a.xy() })
    }
}

/// Looks for a point that shows an overlap to be deep.
struct Probe<'a> {
    view: &'a View<'a>,
    shadows: [&'a Shadows<'a>; 2],
    least_depth: f64,
}

impl Probe<'_> {
    /// A point on a line of sight, inside both bodies, whose distances to their surfaces add up to the least depth.
    fn deep_point(&self, at: Vec2) -> Option<Vec3> {
        // The middle of a symmetric overlap tends to lie on a side of a triangle.
        let at = at + Vec2::new(1.3e-7, 0.7e-7);
        let mut hits: Vec<_> = (0..2)
            .flat_map(|body| {
                self.shadows[body].on_line(at).into_iter().map(move |(height, sheet)| (height, sheet, body))
            })
            .collect();
        hits.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut inside = [0.0; 2];
        hits.windows(2).find_map(|pair| {
            let [(low, below, body), (high, above, other)] = [pair[0], pair[1]];
            inside[body] -= below.facing;
            let point = at.push((low + high) / 2.0);
            let depth = |body: usize| {
                let local = self.view.motions[body].unapply(&point);
                self.view.bodies[body]
                    .nearest_to(&local, self.least_depth)
                    .map_or(self.least_depth, |(_, nearest)| (nearest - local).norm())
            };
            // In a film, the two sheets round the point already show that it is shallow.
            let distance = |sheet: &Sheet| (Triangle(sheet.corners).nearest_to(&point) - point).norm();
            let is_in_film = || body != other && distance(below) + distance(above) < self.least_depth;
            let is_inside = inside[0] > 0.0 && inside[1] > 0.0 && high - low > 1e-6;
            (is_inside && !is_in_film() && depth(0) + depth(1) >= self.least_depth).then_some(point)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::Mesh;
    use super::*;

    fn against_a_cube(placement: Rigid, half_side: f64) -> Option<f64> {
        let [cube, other] = [5.0, half_side]
            .map(|half| Body::new(Mesh::cuboid(&Aabb { min: Vec3::repeat(-half), max: Vec3::repeat(half) })));
        overlap(Placed { body: &cube, placement: Rigid::IDENTITY }, Placed { body: &other, placement }, 1.0, 0.04)
            .map(|found| found.volume)
    }

    #[test]
    fn volumes_have_their_closed_forms() {
        let octagon = 800.0 * 10.0 * (2f64.sqrt() - 1.0) / 4.0;
        let cases = [
            (Rigid::shift(Vec3::new(7.0, 2.0, 0.0)), 5.0, 240.0),
            (Rigid::IDENTITY, 5.0, 1000.0),
            (Rigid::turn(&Vec3::x(), 0.3), 1.0, 8.0),
            (Rigid::turn(&Vec3::y(), 45f64.to_radians()), 5.0, octagon),
        ];
        for (placement, half_side, volume) in cases {
            assert!((against_a_cube(placement, half_side).unwrap() - volume).abs() < 1e-9);
        }
    }

    #[test]
    fn flush_faces_and_films_are_no_overlap() {
        assert_eq!(against_a_cube(Rigid::shift(Vec3::new(10.0, 2.0, 0.0)), 5.0), None);
        assert_eq!(against_a_cube(Rigid::shift(Vec3::new(9.98, 0.0, 0.0)), 5.0), None);
    }
}
