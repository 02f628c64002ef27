//! Draws one view: a depth pass, shading of what is left, clear surfaces over that, then a box filter.

use std::sync::OnceLock;

use plumbline_report::Lane;
use plumbline_report::drawing::PLAN_HEIGHT_MM;

use super::image::BACKGROUND;
use super::raster::{Fragment, fill_rings, scan, scan_sides};
use super::{Camera, Image, Subject, View, bearing, studio};
use crate::geometry::{Aabb, Mat3, Mesh, Placed, Rigid, Vec2, Vec3};
use crate::threads;
use crate::view::appearance::{Blend, Form, Look, Material, Rgb, from_srgb, to_srgb};

/// Samples along each side of a pixel, which is the mean of four.
const SAMPLES: usize = 2;
/// The rows of samples that are drawn at a time, which bounds the memory and shares the work among threads.
const BAND_ROWS: usize = 128;
/// The cosine of the angle, about 40°, past which two faces meet in an edge.
const CREASE: f64 = 0.77;
/// In samples.
const WIRE_HALF_WIDTH: f64 = 0.55;
/// In diagonals of the scene.
const EYE_DISTANCE: f64 = 1.5;
/// What is left of the light at an edge: of a drawing, and of an object as authored, where it only lifts the outline.
const EDGE_LIGHT: [f32; 2] = [0.12, 0.55];
/// For the shapes of parts that have no colour.
const PALETTE: [[u8; 3]; 8] = [
    [176, 186, 198],
    [122, 158, 196],
    [214, 178, 122],
    [138, 178, 148],
    [196, 140, 130],
    [160, 148, 192],
    [120, 176, 182],
    [198, 194, 134],
];

#[derive(Clone, Copy)]
struct Hit {
    depth: f32,
    part: u32,
    triangle: u32,
    front: bool,
}

const MISS: Hit = Hit { depth: f32::INFINITY, part: u32::MAX, triangle: 0, front: true };

impl Hit {
    fn is_same_triangle(&self, other: &Self) -> bool {
        (self.part, self.triangle) == (other.part, other.triangle)
    }
}

/// Draws one band of a picture.
struct Painter<'a> {
    subject: &'a Subject<'a>,
    parts: &'a [Placed<'a>],
    camera: Camera,
    /// Where reflections are seen from. From infinity, a flat face would mirror a single point.
    eye: Vec3,
    /// Nothing nearer than this is drawn.
    cut: f64,
    /// For each shape, the normals at each triangle's corners.
    normals: &'a [OnceLock<Vec<[Vec3; 3]>>],
}

pub(super) fn draw(subject: &Subject, view: View, size: [usize; 2]) -> Image {
    let scene = subject.scene;
    let [from, up] = view.directions(subject.lane);
    let parts: Vec<Placed> = (0..scene.parts.len()).map(|part| turned_to_viewer(subject, part, from, up)).collect();
    let points = || {
        let all = parts.iter().chain(&subject.ghosts);
        all.flat_map(|part| part.body.mesh().vertices.iter().map(|point| part.placement.apply(point)))
    };
    let bounds = parts.iter().fold(Aabb::EMPTY, |all, part| all.union(&part.bounds()));
    let eye = bounds.centre() + from * (EYE_DISTANCE * bounds.extents().norm());
    let camera = Camera::framing(
        from,
        up,
        points().chain(subject.surroundings.iter().copied()),
        size.map(|count| count * SAMPLES),
        0.86,
    );
    let cut = match (view, subject.lane) {
        (View::Plan, Lane::House) => {
            let floor = subject.scene.storeys.first().map_or(bounds.min.y, |storey| storey.floor);
            camera.project(&(Vec3::y() * (floor + PLAN_HEIGHT_MM))).z
        }
        (View::Plan, _) => 0.0,
        _ => f64::NEG_INFINITY,
    };
    let normals = vec![OnceLock::new(); scene.shapes.len()];
    let ring_radius = camera.size[0].min(camera.size[1]) as f64 / 45.0;
    let bands = threads::map((0..camera.size[1]).step_by(BAND_ROWS), |first| {
        // One more row tells where the last one has edges.
        let rows = BAND_ROWS.min(camera.size[1] - first);
        Painter { subject, parts: &parts, camera: camera.rows(first, rows + 1), eye, cut, normals: &normals }
            .band(ring_radius)
    });
    Image { size, pixels: bands.concat() }
}

/// A part where it is, and turned to face the viewer if it is a sprite.
fn turned_to_viewer<'a>(subject: &Subject<'a>, part: usize, from: Vec3, up: Vec3) -> Placed<'a> {
    let placed = subject.scene.placed(part);
    let Some(Form::Sprite { pivot }) = subject.appearance.map(|it| it.surfaces[part].form) else { return placed };
    Placed { placement: Rigid::frame(pivot, from, up.cross(&from)).after(&Rigid::shift(-pivot)), ..placed }
}

impl Painter<'_> {
    fn band(&self, ring_radius: f64) -> Vec<[u8; 3]> {
        let (hits, clear_parts) = self.depth_pass(self.parts);
        let mut samples = self.shade_all(&hits);
        self.blend(&clear_parts, &hits, &mut samples);
        for marker in &self.subject.markers {
            let centre = self.camera.project(marker).xy();
            let circle = |radius: f64, step: f64| {
                (0..32).map(|index| centre + bearing(f64::from(index) * step, 0.0).xz() * radius).collect::<Vec<Vec2>>()
            };
            let ring = [circle(ring_radius, 11.25), circle(0.8 * ring_radius, -11.25)];
            fill_rings(self.camera.size, &ring, |pixel| samples[pixel] = from_srgb([120, 0, 20]));
        }

        let (columns, mut pixels, mut last) = (self.camera.size[0], Vec::new(), (Rgb::zeros(), [0; 3]));
        for rows in samples.chunks_exact(SAMPLES * columns) {
            for first in (0..columns).step_by(SAMPLES) {
                let (upper, lower) = (&rows[first..first + SAMPLES], &rows[first + columns..][..SAMPLES]);
                let mean = (upper[0] + upper[1] + lower[0] + lower[1]) / 4.0;
                last = if mean == last.0 { last } else { (mean, to_srgb(mean)) };
                pixels.push(last.1);
            }
        }
        pixels
    }

    fn material(&self, hit: &Hit) -> Option<&Material> {
        self.subject.appearance.map(|appearance| appearance.material(hit.part as usize, hit.triangle as usize))
    }

    fn is_as_authored(&self) -> bool {
        self.subject.appearance.is_some() && self.subject.paint.is_empty()
    }

    fn is_opaque(&self, hit: &Hit, pixel: usize) -> bool {
        self.material(hit).is_none_or(|it| {
            it.is_opaque() && (!it.patchy || self.look(hit, pixel).is_some_and(|look| look.is_opaque()))
        })
    }

    /// Whether a sample is on an edge of its triangle.
    fn is_on_wire(&self, hit: &Hit, pixel: usize) -> bool {
        let part = self.parts[hit.part as usize];
        let corners = part.body.mesh().triangle(hit.triangle as usize).0;
        let [a, b, c] = corners.map(|corner| self.camera.project(&part.placement.apply(&corner)).xy());
        let (doubled_area, weights) = ((b - a).perp(&(c - a)).abs(), self.weights(hit, pixel));
        let sides = [c - b, a - c, b - a];
        (0..3).any(|corner| weights[corner] * doubled_area < sides[corner].norm() * WIRE_HALF_WIDTH)
    }

    /// The fragment, unless it is cut away or culled.
    #[inline(always)]
    fn drawn(&self, part: usize, fragment: Fragment) -> Option<Hit> {
        let Fragment { triangle, pixel, depth, front } = fragment;
        let mut hit = Hit { depth: depth as f32, part: part as u32, triangle: triangle as u32, front };
        if let Some(material) = self.material(&hit) {
            let culled = !front && !material.double_sided && self.cut == f64::NEG_INFINITY;
            if culled || material.wireframe && !self.is_on_wire(&hit, pixel) {
                return None;
            }
            hit.depth += material.polygon_offset.iter().sum::<f32>().clamp(-1.0, 1.0) * self.camera.pixel as f32 / 8.0;
        }
        // In a plan, the inside of a wall's base wins against the floor that it stands on.
        let bias = if self.cut == f64::NEG_INFINITY { 1.0 } else { -1.0 };
        hit.depth += if front { 0.0 } else { bias * self.camera.pixel as f32 / 16.0 };
        (depth >= self.cut).then_some(hit)
    }

    /// The nearest opaque surface at each pixel, and the parts that have clear ones, farthest first.
    fn depth_pass(&self, parts: &[Placed]) -> (Vec<Hit>, Vec<usize>) {
        let (mut hits, mut clear_parts) = (vec![MISS; self.camera.pixels()], Vec::new());
        // Of two surfaces in one plane the first wins throughout, instead of by rounding.
        let tie = self.camera.pixel as f32 / 256.0;
        let backs = self.subject.lane != Lane::Assembly || self.cut > f64::NEG_INFINITY;
        for (index, part) in parts.iter().enumerate() {
            scan_sides(&self.camera, *part, backs, |fragment| {
                let Some(hit) = self.drawn(index, fragment).filter(|hit| hit.depth < hits[fragment.pixel].depth - tie)
                else {
                    return;
                };
                if self.is_opaque(&hit, fragment.pixel) {
                    hits[fragment.pixel] = hit;
                } else if clear_parts.last() != Some(&index) {
                    clear_parts.push(index);
                }
            });
        }
        let depth = |part: &usize| self.camera.project(&parts[*part].bounds().centre()).z;
        clear_parts.sort_by(|a, b| depth(b).total_cmp(&depth(a)));
        (hits, clear_parts)
    }

    fn blend(&self, clear_parts: &[usize], hits: &[Hit], samples: &mut [Rgb]) {
        // As in Three.js, a part's back faces go first.
        for (&part, fronts) in clear_parts.iter().flat_map(|part| [(part, false), (part, true)]) {
            scan(&self.camera, self.parts[part], |fragment| {
                let (pixel, hit) = (fragment.pixel, self.drawn(part, fragment));
                if let Some(hit) = hit.filter(|hit| hit.front == fronts && hit.depth < hits[pixel].depth) {
                    samples[pixel] = self.over(&hit, pixel, samples[pixel], hits[pixel].part == MISS.part);
                }
            });
        }
        let (haze, ghost_blue) = (from_srgb([150, 158, 170]), from_srgb([40, 120, 235]));
        for part in &self.subject.context {
            scan(&self.camera, *part, |Fragment { pixel, front, .. }| {
                if front && hits[pixel].part == MISS.part {
                    samples[pixel] = samples[pixel].lerp(&haze, 0.16);
                }
            });
        }
        for ghost in &self.subject.ghosts {
            scan(&self.camera, *ghost, |Fragment { pixel, depth, front, .. }| {
                let strength = if (depth as f32) < hits[pixel].depth { 0.5 } else { 0.15 };
                if front {
                    samples[pixel] = samples[pixel].lerp(&ghost_blue, strength);
                }
            });
        }
    }

    fn weights(&self, hit: &Hit, pixel: usize) -> Vec3 {
        let part = self.parts[hit.part as usize];
        let point = part.placement.unapply(&self.camera.point(pixel, f64::from(hit.depth)));
        part.body.mesh().triangle(hit.triangle as usize).weights(&point)
    }

    fn look(&self, hit: &Hit, pixel: usize) -> Option<Look> {
        Some(self.subject.appearance?.look(hit.part as usize, hit.triangle as usize, self.weights(hit, pixel)))
    }

    /// A clear surface over what is behind it.
    fn over(&self, hit: &Hit, pixel: usize, behind: Rgb, on_background: bool) -> Rgb {
        let Some((material, mut look)) = self.material(hit).zip(self.look(hit, pixel)) else { return behind };
        if look.opacity <= 0.0 || look.is_opaque() {
            return behind;
        }
        let mut colour = self.shade(hit, pixel);
        if material.wireframe {
            look.opacity = if material.blend == Blend::Replace { 1.0 } else { look.alpha };
        } else if !material.unlit && (material.clarity > 0.0 || !material.patchy) {
            // Glass shows by its rim.
            let slant = 1.0 - self.normal(hit, pixel).z.abs() as f32;
            let rim = slant * slant * slant;
            (colour, look.opacity) = (colour * (0.9 - 0.6 * rim), (look.opacity * (1.0 + 2.0 * rim)).min(1.0));
        }
        let encoded = |colour: Rgb| Rgb::from(to_srgb(colour).map(f32::from)) / 255.0;
        let mixed = studio::blended(encoded(behind), encoded(colour), material.blend, &look, on_background);
        from_srgb(mixed.map(|value| (255.0 * value + 0.5) as u8).into())
    }

    fn corner_normals(&self, hit: &Hit) -> &[Vec3; 3] {
        let (scene, triangle) = (self.subject.scene, hit.triangle as usize);
        let shape = scene.parts[hit.part as usize].shape;
        &self.normals[shape].get_or_init(|| corner_normals(scene.shapes[shape].mesh()))[triangle]
    }

    /// The normal of a triangle that is not part of a curved surface, in its shape's frame.
    fn flat_normal(&self, hit: &Hit) -> Option<Vec3> {
        let [a, b, c] = self.corner_normals(hit);
        ((a - b).norm_squared() + (a - c).norm_squared() < 1e-8).then_some(*a)
    }

    /// The normal on the viewer's side, relative to the camera.
    fn normal(&self, hit: &Hit, pixel: usize) -> Vec3 {
        let part = self.parts[hit.part as usize];
        let blended = || Mat3::from_columns(self.corner_normals(hit)) * self.weights(hit, pixel);
        let facet = || self.parts[hit.part as usize].body.mesh().triangle(hit.triangle as usize).scaled_normal();
        let is_faceted = self.material(hit).is_some_and(|material| material.faceted);
        let normal = if is_faceted { facet() } else { self.flat_normal(hit).unwrap_or_else(blended) };
        let normal = self.camera.relative(&(part.placement.rotation * normal)).try_normalize(0.0).unwrap_or(Vec3::z());
        if hit.front { normal } else { -normal }
    }

    fn shade(&self, hit: &Hit, pixel: usize) -> Rgb {
        let (index, part) = (hit.part as usize, &self.subject.scene.parts[hit.part as usize]);
        let own = part.colour.unwrap_or(PALETTE[part.shape % PALETTE.len()]);
        let colour = from_srgb(self.subject.paint.get(index).copied().unwrap_or(own));
        if !hit.front && self.cut > f64::NEG_INFINITY {
            return colour * if self.subject.paint.is_empty() { 0.08 } else { 0.4 };
        }
        let normal = self.normal(hit, pixel).cast::<f32>();
        if let Some((material, look)) =
            self.material(hit).filter(|_| self.is_as_authored()).and_then(|it| Some((it, self.look(hit, pixel)?)))
        {
            let to_viewer = self.camera.relative(&(self.eye - self.camera.point(pixel, f64::from(hit.depth))));
            return studio::shade(&look, material, &normal, &to_viewer.normalize().cast());
        }
        let facing = |x, y, z| normal.dot(&Rgb::new(x, y, z).normalize()).max(0.0);
        let light = 0.26 + 0.08 * normal.y + 0.68 * facing(-0.4, 0.65, 0.65) + 0.2 * facing(0.8, 0.0, 0.6);
        let glint = (0..6).fold(facing(-0.22, 0.36, 0.91), |value, _| value * value) * 0.027;
        (colour * light).map(|value| (value + glint).min(1.0))
    }

    /// A run of samples on one triangle shares a shade: all of it if that is even, and else a pixel's width.
    fn shade_all(&self, hits: &[Hit]) -> Vec<Rgb> {
        let (mut samples, background) = (Vec::with_capacity(hits.len()), from_srgb(BACKGROUND));
        for run in hits.chunk_by(Hit::is_same_triangle) {
            let material = Some(&run[0]).filter(|hit| hit.part != MISS.part).map(|hit| self.material(hit));
            let width = match material {
                None => run.len(),
                Some(None) if self.flat_normal(&run[0]).is_some() => run.len(),
                Some(Some(material)) if material.maps().iter().any(Option::is_some) => 1,
                Some(_) => SAMPLES,
            };
            for part in run.chunks(width) {
                let colour = material.map_or(background, |_| self.shade(&part[0], samples.len()));
                samples.resize(samples.len() + part.len(), colour);
            }
        }
        let columns = self.camera.size[0];
        for (pixel, (hit, below)) in hits.iter().zip(&hits[columns..]).enumerate() {
            let borders = |other: &Hit, at| !hit.is_same_triangle(other) && self.is_edge(hit, other, [pixel, at]);
            if borders(&hits[pixel + 1], pixel + 1) || borders(below, pixel + columns) {
                samples[pixel] *= EDGE_LIGHT[usize::from(self.is_as_authored())];
            }
        }
        samples
    }

    fn is_edge(&self, a: &Hit, b: &Hit, pixels: [usize; 2]) -> bool {
        // What takes no light, as lines and sprites do not, shows its colour to its very edge.
        let is_unlit = |hit: &Hit| hit.part != MISS.part && self.material(hit).is_some_and(|material| material.unlit);
        if self.is_as_authored() && (is_unlit(a) || is_unlit(b)) {
            return false;
        }
        if a.part == MISS.part || b.part == MISS.part {
            return true;
        }
        let normals = [self.normal(a, pixels[0]), self.normal(b, pixels[1])];
        let steepest = normals[0].z.abs().min(normals[1].z.abs()).max(0.05);
        let step = f64::from((a.depth - b.depth).abs()) > 2.0 * self.camera.pixel / steepest;
        // An object's flush joints are not meant to show.
        step || normals[0].dot(&normals[1]) < CREASE || a.part != b.part && self.subject.lane != Lane::Object
    }
}

/// At each corner, the mean normal of the faces there that do not meet its triangle in an edge.
pub fn corner_normals(mesh: &Mesh) -> Vec<[Vec3; 3]> {
    /// The hub of a fan may have thousands.
    const MAX_FACES: usize = 48;
    let faces: Vec<Vec3> = mesh.iter().map(|it| it.scaled_normal().try_normalize(0.0).unwrap_or_default()).collect();
    let mut around = vec![Vec::new(); mesh.vertices.len()];
    for (face, (corners, triangle)) in mesh.triangles.iter().zip(mesh.iter()).enumerate() {
        corners.iter().for_each(|&corner| around[corner as usize].push((face, triangle.area())));
    }
    let normal = |own: Vec3, corner: u32| {
        let near = around[corner as usize].iter().take(MAX_FACES).filter(|(face, _)| faces[*face].dot(&own) >= CREASE);
        near.map(|&(face, area)| faces[face] * area).sum::<Vec3>().try_normalize(0.0).unwrap_or(own)
    };
    mesh.triangles.iter().zip(&faces).map(|(corners, &own)| corners.map(|corner| normal(own, corner))).collect()
}
