//! One segment of a roof: slopes over a rectangle, and the low walls and gables under them.

use crate::geometry::{Aabb, ConvexPolygon, Rigid, Vec2, Vec3};
use crate::house::plan::{Segment, edges, flat, raised};

/// Rounding must not take a point off the edge that it lies on.
const ON_EDGE: f64 = 1e-9;

#[derive(Debug, Clone)]
pub struct Roof {
    pub name: String,
    pub level: usize,
    /// Its frame: the origin is the middle of the foot of its walls.
    pub pose: Rigid,
    /// The outside of its walls, up to where they meet the slopes.
    pub walls: Shell,
    pub wall_thickness: f64,
    /// Whether those walls are built. A shed is only its slope.
    pub has_walls: bool,
    pub underside: Shell,
    pub top: Shell,
    /// Lines in its frame, to the right of which it is cut away.
    pub trims: Vec<Segment>,
}

/// A surface that rises from each level rectangle to the next, which lies within it, and is flat on the last.
/// Every one of Pascal's seven kinds of roof is such a stack, with ridges as rectangles of no width.
#[derive(Debug, Clone)]
pub struct Shell(pub Vec<Tier>);

#[derive(Debug, Clone, Copy)]
pub struct Tier {
    pub min: Vec2,
    pub max: Vec2,
    pub height: f64,
}

impl Tier {
    /// Anticlockwise, seen from above.
    pub fn corners(&self) -> [Vec3; 4] {
        let Self { min, max, height } = self;
        [*min, Vec2::new(min.x, max.y), *max, Vec2::new(max.x, min.y)].map(|corner| raised(&corner, *height))
    }

    /// How far a point is inside each side.
    fn margins(&self, point: &Vec2) -> [f64; 4] {
        [point.x - self.min.x, point.y - self.min.y, self.max.x - point.x, self.max.y - point.y]
    }

    fn holds(&self, point: &Vec2) -> bool {
        self.margins(point).iter().all(|margin| *margin >= -ON_EDGE)
    }

    /// The four faces from it to another, which face outwards if that is higher.
    pub fn faces_to(&self, next: &Self) -> [[Vec3; 4]; 4] {
        let (low, high) = (self.corners(), next.corners());
        [0, 1, 2, 3].map(|side| [low[side], low[(side + 1) % 4], high[(side + 1) % 4], high[side]])
    }
}

impl Shell {
    pub fn eaves(&self) -> &Tier {
        &self.0[0]
    }

    pub fn height_at(&self, point: &Vec2) -> Option<f64> {
        let index = self.0.iter().rposition(|tier| tier.holds(point))?;
        let (low, Some(high)) = (&self.0[index], self.0.get(index + 1)) else { return Some(self.0[index].height) };
        let sides = low.margins(point).into_iter().zip(high.margins(point));
        let shares = sides.filter(|(_, short)| *short < -ON_EDGE).map(|(past, short)| past / (past - short));
        Some(low.height + (high.height - low.height) * shares.fold(1.0, f64::min))
    }

    /// Its faces, of which the upright ones are gables. Some have no area.
    pub fn faces(&self) -> impl Iterator<Item = [Vec3; 4]> {
        self.0.windows(2).flat_map(|pair| pair[0].faces_to(&pair[1])).chain(self.0.last().map(Tier::corners))
    }
}

impl Roof {
    pub fn base(&self) -> f64 {
        self.pose.translation.y
    }

    pub fn bounds(&self) -> Aabb {
        let corners = self.top.0.iter().flat_map(Tier::corners).chain([Vec3::zeros()]);
        Aabb::around(corners.map(|corner| self.pose.apply(&corner)))
    }

    /// The height of one of its shells over a point of the site.
    pub fn height_at(&self, shell: &Shell, point: &Vec2) -> Option<f64> {
        let local = flat(&self.pose.unapply(&raised(point, self.base())));
        let is_kept = self.trims.iter().all(|trim| trim.local(&local).y >= -ON_EDGE);
        shell.height_at(&local).filter(|_| is_kept).map(|height| self.base() + height)
    }

    /// What the trims leave of a face in its frame.
    pub fn trimmed(&self, face: [Vec3; 4]) -> ConvexPolygon<3> {
        let mut face = ConvexPolygon::new(face);
        self.trims.iter().for_each(|trim| face.clip(|corner| trim.local(&flat(corner)).y));
        face
    }

    /// Its eaves, ridges and hips in the site's plan.
    pub fn creases(&self) -> Vec<Segment> {
        let face = |face| {
            let corners: Vec<_> = self.trimmed(face).corners().iter().map(|at| flat(&self.pose.apply(at))).collect();
            edges(&corners).filter(|edge| edge.length() > ON_EDGE).collect::<Vec<_>>()
        };
        self.top.faces().flat_map(face).collect()
    }
}
