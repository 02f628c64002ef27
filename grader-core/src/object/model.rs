//! The drawn pieces of an object, its scale, and what can be seen of it.

use std::cell::Cell;
use std::sync::{Arc, LazyLock, OnceLock};

use plumbline_report::number::round;
use plumbline_report::{PartRef, Side};

use super::import::{self, FAINT, Piece, Tree};
use super::labels::Trail;
use super::sampling::spread;
use crate::geometry::{Aabb, Body, Bvh, Mesh, Placed, Ray, Rigid, Vec3, within};
use crate::view::appearance::{Appearance, Look, Material, to_srgb};
use crate::view::render::bearing;
use crate::view::scene::{Part, Scene};

/// Surfaces nearer than this share of the diagonal touch. Clean objects measure 0, and planted gaps at least 2.7%.
const CONTACT: f64 = 0.0025;
/// Faces nearer than this share of the diagonal lie in one plane. Deliberate decal offsets start at 0.08%.
const COPLANAR: f64 = 5e-5;

/// The directions of the 33 viewers: eight azimuths at four elevations, and overhead.
pub static VIEWS: LazyLock<Vec<Vec3>> = LazyLock::new(|| {
    let ring = |elevation| (0..8).map(move |step| bearing(45.0 * f64::from(step), elevation));
    [30.0, 5.0, 60.0, -30.0].into_iter().flat_map(ring).chain([Vec3::y()]).collect()
});

/// An object in the world. Each piece is one part of the scene, and has a shape of its own.
pub struct Model<'a> {
    pub scene: Scene,
    pub appearance: Appearance,
    pub pieces: Vec<Piece>,
    pub lines: Vec<Body>,
    /// One for each node.
    pub trails: &'a [Trail<'a>],
    /// One for each piece.
    pub boxes: Vec<Aabb>,
    /// Whether each piece is too faint to hold anything up.
    pub faint: Vec<bool>,
    /// The box round all but faint pieces and distant specks.
    pub bounds: Aabb,
    /// The diagonal of `bounds`: D.
    pub size: f64,
    /// The lowest y of any piece.
    pub ground: f64,
    tree: OnceLock<Bvh>,
}

/// A point of a piece's surface.
#[derive(Debug, Clone, Copy)]
pub struct Spot {
    pub piece: usize,
    pub triangle: usize,
    pub point: Vec3,
}

impl<'a> Model<'a> {
    pub fn new(tree: Tree, drawn: import::Drawn, trails: &'a [Trail<'a>]) -> Self {
        let (mut scene, mut appearance, mut pieces) = (Scene::default(), import::appearance(tree), Vec::new());
        let mut faint = Vec::new();
        for (index, (piece, mesh, mut surface)) in drawn.pieces.into_iter().enumerate() {
            let trail = &trails[piece.node];
            let numbers: Vec<_> = piece.instance.iter().chain(&piece.number).map(usize::to_string).collect();
            let mark = if numbers.is_empty() { "" } else { "#" };
            surface.selector = format!("{}{mark}{}", trail.path, numbers.join("."));
            for label in &trail.labels {
                if surface.labels.len() < 5 && !surface.labels.iter().any(|known| known == label.text) {
                    surface.labels.push(label.text.to_owned());
                }
            }
            appearance.surfaces.push(surface);
            faint.push(is_faint(&appearance, index, &mesh, piece.area));
            let colour = Some(to_srgb(appearance.look(index, 0, Vec3::repeat(1.0 / 3.0)).colour));
            scene.parts.push(Part { name: trail.name().to_owned(), shape: index, placement: Rigid::IDENTITY, colour });
            scene.shapes.push(Arc::new(Body::new(mesh)));
            pieces.push(piece);
        }
        let boxes: Vec<Aabb> = scene.shapes.iter().map(|body| body.bounds()).collect();
        let bounds = main_bounds(&pieces, &boxes, &faint);
        let ground = boxes.iter().map(|bounds| bounds.min.y).fold(f64::INFINITY, f64::min);
        let (lines, size) = (drawn.lines.into_iter().map(Body::new).collect(), bounds.extents().norm());
        Self { scene, appearance, pieces, lines, trails, boxes, faint, bounds, size, ground, tree: OnceLock::new() }
    }

    /// How near surfaces are when they touch: τ.
    pub fn contact(&self) -> f64 {
        CONTACT * self.size
    }

    /// How near faces are when they lie in one plane.
    pub fn coplanar(&self) -> f64 {
        COPLANAR * self.size
    }

    pub fn body(&self, piece: usize) -> &Body {
        &self.scene.shapes[piece]
    }

    pub fn mesh(&self, piece: usize) -> &Mesh {
        self.body(piece).mesh()
    }

    pub fn on_ground(&self, bounds: &Aabb) -> bool {
        bounds.min.y <= self.ground + self.contact()
    }

    /// Whether two bodies cross, lie within the contact tolerance, or one is shut inside the other.
    pub fn linked(&self, a: &Body, b: &Body) -> bool {
        let encloses = |outer: &Body, inner: &Body| {
            outer.bounds().union(&inner.bounds()) == outer.bounds() && winding(outer, &inner.mesh().vertices[0]) == 1.0
        };
        within(in_place(a), in_place(b), self.contact()) || encloses(a, b) || encloses(b, a)
    }

    pub fn material(&self, spot: &Spot) -> &Material {
        self.appearance.material(spot.piece, spot.triangle)
    }

    pub fn look(&self, spot: &Spot) -> Look {
        let weights = self.mesh(spot.piece).triangle(spot.triangle).weights(&spot.point);
        self.appearance.look(spot.piece, spot.triangle, weights)
    }

    /// The normal on the drawn side.
    pub fn normal(&self, spot: &Spot) -> Vec3 {
        self.mesh(spot.piece).triangle(spot.triangle).scaled_normal().try_normalize(0.0).unwrap_or_default()
    }

    /// Whether an opaque face, whichever way it is turned, is in the way of a ray.
    pub fn blocks(&self, ray: &Ray) -> bool {
        let blocked = Cell::new(false);
        self.tree.get_or_init(|| Bvh::new(&self.boxes)).search(
            |bounds| !blocked.get() && ray.meets(bounds),
            |piece| {
                if blocked.get() || !ray.meets(&self.boxes[piece]) {
                    return;
                }
                ray.cross(self.body(piece), |crossing| {
                    let spot = Spot { piece, triangle: crossing.triangle, point: ray.at(crossing.distance) };
                    let material = self.material(&spot);
                    if material.is_opaque() && (material.cutout == 0.0 || !self.look(&spot).hole) {
                        blocked.set(true);
                    }
                });
            },
        );
        blocked.get()
    }

    /// Whether a viewer in some direction sees a point of a face from the side of `normal`.
    pub fn is_seen_by(&self, views: &[Vec3], point: &Vec3, normal: &Vec3) -> bool {
        let origin = point + normal * (2.0 * self.coplanar());
        views.iter().any(|view| view.dot(normal) > 0.05 && !self.blocks(&Ray::new(origin, *view)))
    }

    /// A piece as findings name it.
    pub fn part_ref(&self, piece: usize) -> PartRef {
        let name = self.scene.parts[piece].name.clone();
        PartRef { side: Side::Submission, index: piece, name, centre: self.place(self.boxes[piece].centre()) }
    }

    /// A piece as messages name it.
    pub fn describe(&self, piece: usize) -> String {
        describe(&self.trails[self.pieces[piece].node], &self.appearance.surfaces[piece].selector)
    }

    /// A length to a millionth of the object's size, which hides how engines differ in rounding.
    pub fn rounded(&self, length: f64) -> f64 {
        round(length, (6.0 - libm::floor(libm::log10(self.size))).clamp(0.0, 30.0) as usize)
    }

    pub fn place(&self, point: Vec3) -> [f64; 3] {
        <[f64; 3]>::from(point).map(|value| self.rounded(value))
    }
}

/// A mesh as messages name it.
pub fn describe(trail: &Trail, selector: &str) -> String {
    match trail.line {
        Some(line) => format!("`{}` (line {line})", trail.name()),
        None => format!("`{}` ({selector})", trail.name()),
    }
}

pub fn in_place(body: &Body) -> Placed<'_> {
    Placed { body, placement: Rigid::IDENTITY }
}

/// An estimate of how much of the sky round a point a body covers from within, whichever way its faces turn:
/// 1 inside a closed mesh, about 2/3 inside an open tube, and 0 outside.
pub fn winding(body: &Body, point: &Vec3) -> f64 {
    // Three directions at right angles, along no axis or diagonal that a model is likely to have.
    const DIRECTIONS: [[f64; 3]; 3] = [[0.955, 0.231, -0.186], [-0.195, 0.962, 0.193], [0.224, -0.148, 0.963]];
    let mut total = 0i32;
    for direction in DIRECTIONS.map(Vec3::from).into_iter().flat_map(|direction| [direction, -direction]) {
        let mut count = 0i32;
        Ray::new(*point, direction).cross(body, |crossing| count += if crossing.entering { -1 } else { 1 });
        total += count.signum();
    }
    f64::from(total.abs()) / 6.0
}

/// Whether a piece is all but transparent, or has a texture that cuts all of it out.
fn is_faint(appearance: &Appearance, piece: usize, mesh: &Mesh, area: f64) -> bool {
    let materials = || appearance.surfaces[piece].materials.iter().map(|&it| &appearance.materials[it as usize]);
    let is_blank = |(triangle, point): &(usize, Vec3)| {
        let material = appearance.material(piece, *triangle);
        let known = material.map.iter().chain(&material.alpha_map).all(|&it| appearance.textures[it].exact);
        material.opacity < FAINT
            || known && appearance.look(piece, *triangle, mesh.triangle(*triangle).weights(point)).hole
    };
    materials().all(|material| material.opacity < FAINT || material.cutout > 0.0)
        && [8, 2000].into_iter().all(|count| spread(mesh.iter().enumerate(), area, count).iter().all(is_blank))
}

/// The box round the largest pieces, which make up 99% of the area, and whatever lies near them.
///
/// A speck far away would otherwise stretch every tolerance.
fn main_bounds(pieces: &[Piece], boxes: &[Aabb], faint: &[bool]) -> Aabb {
    let any_solid = faint.contains(&false);
    let mut order: Vec<usize> = (0..pieces.len()).filter(|&piece| !faint[piece] || !any_solid).collect();
    order.sort_by(|&a, &b| pieces[b].area.total_cmp(&pieces[a].area));
    let (mut wanted, mut bulk) = (0.99 * order.iter().map(|&piece| pieces[piece].area).sum::<f64>(), Aabb::EMPTY);
    for &piece in &order {
        if wanted > 0.0 {
            (wanted, bulk) = (wanted - pieces[piece].area, bulk.union(&boxes[piece]));
        }
    }
    let reach = bulk.grown(bulk.extents().norm() / 2.0);
    let near = order.iter().map(|&piece| boxes[piece].intersection(&reach)).filter(|bounds| !bounds.is_empty());
    near.fold(bulk, |all, bounds| all.union(&bounds))
}
