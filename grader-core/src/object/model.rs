//! The drawn pieces of an object, its scale, and what can be seen of it.

use std::cell::Cell;
use std::sync::{Arc, LazyLock, OnceLock};

use plumbline_report::number::round;
use plumbline_report::{PartRef, Side};
use rustc_hash::FxHashSet;

use super::import::{self, Piece, Tree};
use super::labels::Trail;
use crate::geometry::{Aabb, Body, Bvh, Mesh, Placed, Ray, Rigid, Vec3, spread, within};
use crate::view::appearance::{Appearance, FAINT, Form, Look, Material, to_srgb};
use crate::view::render::bearing;
use crate::view::scene::{Part, Scene};

/// Surfaces nearer than this share of the diagonal touch. Sound test objects measure 0, faulty ones from 2.7%.
const CONTACT: f64 = 0.0025;
/// Faces nearer than this share of the diagonal lie in one plane. Deliberate decal offsets start at 0.08%.
const COPLANAR: f64 = 5e-5;
/// A piece narrower than this share of the diagonal covers a tenth of a pixel of a large picture. Threads in careful
/// work are at least five times as wide.
const HAIRLINE: f64 = 1e-4;
/// How many points of a piece are looked at to find its holes.
const OPACITY_SAMPLES: usize = 2000;

/// The directions of the 33 viewers: eight azimuths at four elevations, and overhead.
pub static VIEWS: LazyLock<Vec<Vec3>> = LazyLock::new(|| {
    let ring = |elevation| (0..8).map(move |step| bearing(45.0 * f64::from(step), elevation));
    [30.0, 5.0, 60.0, -30.0].into_iter().flat_map(ring).chain([Vec3::y()]).collect()
});

/// An object in the world. Each piece is one part of the scene, and has a shape of its own. Lines, points and sprites are
/// pieces too: see [`Model::is_mesh`].
pub struct Model<'a> {
    pub scene: Scene,
    pub appearance: Appearance,
    pub pieces: Vec<Piece>,
    /// One for each node.
    pub trails: &'a [Trail<'a>],
    /// One for each piece.
    pub boxes: Vec<Aabb>,
    /// Whether each piece is too faint to hold anything up.
    pub faint: Vec<bool>,
    /// Whether each piece has holes in it, or may have.
    pub perforated: Vec<bool>,
    /// Whether it is unknown where each piece is drawn.
    pub uncertain: Vec<bool>,
    /// The box round the meshes, less faint pieces and distant specks.
    pub bounds: Aabb,
    /// The diagonal of `bounds`: D.
    pub size: f64,
    /// The lowest y of any piece that is not faint.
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
        let (mut faint, mut perforated, mut uncertain) = (Vec::new(), Vec::new(), Vec::new());
        let unknown: FxHashSet<usize> = drawn.unknown.iter().map(|(node, _)| *node).collect();
        for (piece, mesh, mut surface) in drawn.pieces {
            let (index, trail) = (pieces.len(), &trails[piece.node]);
            let numbers: Vec<_> = piece.instance.iter().chain(&piece.number).map(usize::to_string).collect();
            let mark = if numbers.is_empty() { "" } else { "#" };
            surface.selector = format!("{}{mark}{}", trail.path, numbers.join("."));
            for label in &trail.labels {
                if surface.labels.len() < 5 && !surface.labels.iter().any(|known| known == label.text) {
                    surface.labels.push(label.text.to_owned());
                }
            }
            appearance.surfaces.push(surface);
            let is_uncertain = unknown.contains(&piece.node) || appearance.materials_of(index).any(|it| it.may_vanish);
            let [least, most] = opacity_range(&appearance, index, &mesh, piece.area);
            faint.push(most < FAINT && !is_uncertain);
            perforated.push(least < FAINT);
            uncertain.push(is_uncertain);
            let colour = Some(to_srgb(appearance.look(index, 0, Vec3::repeat(1.0 / 3.0)).colour));
            scene.parts.push(Part { name: trail.name().to_owned(), shape: index, placement: Rigid::IDENTITY, colour });
            scene.shapes.push(Arc::new(Body::new(mesh)));
            pieces.push(piece);
        }
        let boxes: Vec<Aabb> = scene.shapes.iter().map(|body| body.bounds()).collect();
        let minor = faint.iter().zip(&appearance.surfaces).map(|(faint, it)| *faint || it.form != Form::Mesh);
        let bounds = main_bounds(&pieces, &boxes, &minor.collect::<Vec<_>>());
        let size = bounds.extents().norm();
        for ((faint, piece), bounds) in faint.iter_mut().zip(&pieces).zip(&boxes) {
            *faint |= piece.area < HAIRLINE * size * bounds.extents().norm();
        }
        let (ground, tree) = (0.0, OnceLock::new());
        let model =
            Self { scene, appearance, pieces, trails, boxes, faint, perforated, uncertain, bounds, size, ground, tree };
        let all_faint = !model.faint.contains(&false);
        let counts = |piece: &usize| !model.faint[*piece] || all_faint;
        let ground = (0..model.pieces.len()).filter(counts).map(|it| model.foot(it).y).fold(f64::INFINITY, f64::min);
        Self { ground, ..model }
    }

    /// Whether a piece is part of a mesh, and does not stand for a line, a point or a sprite.
    pub fn is_mesh(&self, piece: usize) -> bool {
        self.appearance.surfaces[piece].form == Form::Mesh
    }

    /// A piece's lowest point. A sprite's is its pivot, since a glow may reach through the floor.
    pub fn foot(&self, piece: usize) -> Vec3 {
        let lowest = || self.mesh(piece).vertices.iter().find(|point| point.y == self.boxes[piece].min.y).copied();
        match self.appearance.surfaces[piece].form {
            Form::Sprite { pivot } => pivot,
            Form::Mesh | Form::Line => lowest().unwrap_or_default(),
        }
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

    /// Whether a point is known to hide what is behind it.
    pub fn is_opaque(&self, spot: &Spot) -> bool {
        let material = self.material(spot);
        material.is_opaque() && !self.uncertain[spot.piece] && (!material.patchy || self.look(spot).is_opaque())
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
                if blocked.get() || !ray.meets(&self.boxes[piece]) || !self.is_mesh(piece) {
                    return;
                }
                ray.cross(self.body(piece), |crossing| {
                    let spot = Spot { piece, triangle: crossing.triangle, point: ray.at(crossing.distance) };
                    if self.is_opaque(&spot) {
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

/// The least and the greatest opacity of a piece.
fn opacity_range(appearance: &Appearance, piece: usize, mesh: &Mesh, area: f64) -> [f32; 2] {
    let range = |[least, most]: [f32; 2], opacity: f32| [least.min(opacity), most.max(opacity)];
    if appearance.materials_of(piece).any(|material| material.patchy) {
        // Thousands of points or leaves may share a texture.
        let count = (OPACITY_SAMPLES * 64 / (piece + 1)).clamp(32, OPACITY_SAMPLES);
        let at = |(triangle, point)| appearance.look(piece, triangle, mesh.triangle(triangle).weights(&point)).opacity;
        return spread(mesh.iter().enumerate(), area, count).into_iter().map(at).fold([1.0, 0.0], range);
    }
    let materials = &appearance.surfaces[piece].materials;
    let firsts = (0..materials.len()).filter(|&at| at == 0 || materials[at] != materials[at - 1]);
    firsts.map(|triangle| appearance.look(piece, triangle, Vec3::x()).opacity).fold([1.0, 0.0], range)
}

/// The box round the largest pieces, which make up 99% of the area, and whatever lies near them.
///
/// A speck far away would otherwise stretch every tolerance.
fn main_bounds(pieces: &[Piece], boxes: &[Aabb], minor: &[bool]) -> Aabb {
    let any_solid = minor.contains(&false);
    let mut order: Vec<usize> = (0..pieces.len()).filter(|&piece| !minor[piece] || !any_solid).collect();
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
