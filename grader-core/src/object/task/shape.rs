//! A set of pieces, measured as one thing.

use std::sync::OnceLock;

use crate::geometry::{self, Aabb, Mat3, Triangle, Vec3, spread};
use crate::object::model::{Model, Spot, VIEWS};

/// With this many, a share is known to about 3%.
const SAMPLES: usize = 400;

#[derive(Clone)]
pub struct Shape<'a> {
    pub model: &'a Model<'a>,
    pub pieces: Vec<usize>,
    pub area: f64,
    /// The centroid of its surface: c.
    pub centre: Vec3,
    pub bounds: Aabb,
    frame: OnceLock<([Vec3; 3], [f64; 3])>,
    visible: OnceLock<bool>,
}

impl<'a> Shape<'a> {
    pub fn new(model: &'a Model<'a>, mut pieces: Vec<usize>) -> Self {
        pieces.sort();
        pieces.dedup();
        let area = pieces.iter().map(|&piece| model.pieces[piece].area).sum::<f64>();
        let bounds = pieces.iter().fold(Aabb::EMPTY, |bounds, &piece| bounds.union(&model.boxes[piece]));
        let shape = Self {
            model,
            pieces,
            area,
            centre: Vec3::zeros(),
            bounds,
            frame: OnceLock::new(),
            visible: OnceLock::new(),
        };
        let moment: Vec3 = shape.triangles().map(|(_, triangle)| triangle.centre() * triangle.area()).sum();
        Self { centre: moment / area.max(f64::MIN_POSITIVE), ..shape }
    }

    pub fn has(&self, piece: usize) -> bool {
        self.pieces.binary_search(&piece).is_ok()
    }

    /// Every triangle, with its piece and index.
    pub fn triangles(&self) -> impl Iterator<Item = ((usize, usize), Triangle)> {
        let of_piece =
            |&piece: &usize| self.model.mesh(piece).iter().enumerate().map(move |(index, it)| ((piece, index), it));
        self.pieces.iter().flat_map(of_piece)
    }

    pub fn vertices(&self) -> impl Iterator<Item = Vec3> {
        self.pieces.iter().flat_map(|&piece| self.model.mesh(piece).vertices.iter().copied())
    }

    /// The least and the greatest coordinate along a direction.
    pub fn span(&self, direction: &Vec3) -> [f64; 2] {
        let widen = |[low, high]: [f64; 2], value: f64| [low.min(value), high.max(value)];
        self.vertices().map(|point| point.dot(direction)).fold([f64::INFINITY, f64::NEG_INFINITY], widen)
    }

    pub fn extent(&self, direction: &Vec3) -> f64 {
        let [low, high] = self.span(direction);
        high - low
    }

    fn frame(&self) -> &([Vec3; 3], [f64; 3]) {
        self.frame.get_or_init(|| {
            let moment = |(_, triangle): (_, Triangle)| {
                let [a, b, c] = triangle.0.map(|corner| (corner - self.centre) / self.model.size);
                let squares: Mat3 = [a, b, c, a + b + c].iter().map(|it| it * it.transpose()).sum();
                squares * (triangle.area() / self.area)
            };
            let mut axes = principal_axes(self.triangles().map(moment).sum()).map(|axis| (axis, self.extent(&axis)));
            axes.sort_by(|a, b| b.1.total_cmp(&a.1));
            (axes.map(|it| it.0), axes.map(|it| it.1))
        })
    }

    /// Its principal axes: the longest is its *axis*, and the shortest its *normal*.
    pub fn axes(&self) -> [Vec3; 3] {
        self.frame().0
    }

    /// Its extents along those axes: L, M and S.
    pub fn extents(&self) -> [f64; 3] {
        self.frame().1
    }

    /// Points that each stand for an equal share of its surface.
    pub fn spots(&self, count: usize) -> Vec<Spot> {
        let points = spread(self.triangles(), self.area, count);
        points.into_iter().map(|((piece, triangle), point)| Spot { piece, triangle, point }).collect()
    }

    pub fn samples(&self) -> Vec<Spot> {
        self.spots(SAMPLES)
    }

    /// Those of some spots that any view sees.
    pub fn seen(&self, mut spots: Vec<Spot>) -> Vec<Spot> {
        spots.retain(|spot| self.is_seen(spot));
        spots
    }

    fn is_seen(&self, spot: &Spot) -> bool {
        let (model, normal) = (self.model, self.model.normal(spot));
        let from = |side: Vec3| model.is_seen_by(&VIEWS, &spot.point, &side);
        !model.look(spot).hole && (from(normal) || model.material(spot).double_sided && from(-normal))
    }

    pub fn is_visible(&self) -> bool {
        *self
            .visible
            .get_or_init(|| [16, SAMPLES].into_iter().any(|count| self.spots(count).iter().any(|it| self.is_seen(it))))
    }
}

/// The eigenvectors of a covariance, the greatest first. Where two values are equal the world's axes win.
pub fn principal_axes(covariance: Mat3) -> [Vec3; 3] {
    let nudged = covariance + Mat3::from_diagonal(&Vec3::new(2.0, 0.0, 1.0)) * (1e-5 * covariance.trace());
    geometry::principal_axes(nudged)
        .map_or([Vec3::x(), Vec3::z(), Vec3::y()], |[least, middle, most]| [most.0, middle.0, least.0])
}

/// The angle between two directions, in degrees.
pub fn degrees_between(a: &Vec3, b: &Vec3) -> f64 {
    libm::atan2(a.cross(b).norm(), a.dot(b)).to_degrees()
}

/// The angle between two lines, from 0° to 90°.
pub fn degrees_off(a: &Vec3, b: &Vec3) -> f64 {
    90.0 - (90.0 - degrees_between(a, b)).abs()
}
