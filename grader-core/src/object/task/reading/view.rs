//! Takes pictures of lettering, head-on and unlit, with whatever stands in front of it.

use super::glyphs;
use super::mask::Mask;
use super::result::Reading;
use crate::geometry::{Aabb, Vec3};
use crate::object::model::Spot;
use crate::object::task::oklab::oklab;
use crate::object::task::shape::Shape;
use crate::view::appearance::Rgb;
use crate::view::render::raster::scan;
use crate::view::render::{Camera, corners};

/// The least difference in OKLab between ink and its backing.
pub const CONTRAST: f32 = 0.08;
/// About this many pixels make a picture: 80 to the height of one line of ten letters.
const PIXELS: f64 = 60_000.0;

pub fn read(shape: &Shape, wanted: Option<&str>, from: Option<Vec3>) -> Reading {
    let normal = shape.axes()[2];
    let flat = shape.extents()[2] < 0.5 * shape.extents()[1];
    let own = [normal, -normal].into_iter().filter(|_| flat).chain(main_faces(shape));
    let mut sides: Vec<Vec3> = Vec::new();
    for side in own.chain([Vec3::z(), Vec3::x(), -Vec3::x(), -Vec3::z(), Vec3::y()]) {
        let allowed = from.map_or(side.y > -0.5, |from| from.dot(&side) > 0.7);
        sides.extend((allowed && sides.iter().all(|known| known.dot(&side) < 0.995)).then_some(side));
    }
    let mut best = Reading::Blank;
    for side in sides {
        // Lettering that lies flat is upright for someone.
        let ups = if side.y > 0.9 { vec![-Vec3::z(), Vec3::z(), Vec3::x(), -Vec3::x()] } else { vec![Vec3::y()] };
        for up in ups {
            best = best.min(read_from(shape, side, up, wanted));
            if matches!(best, Reading::Read(_)) {
                return best;
            }
        }
    }
    best
}

/// The ways in which much of a shape's visible surface faces.
fn main_faces(shape: &Shape) -> impl Iterator<Item = Vec3> {
    let normals = std::cell::LazyCell::new(|| {
        shape.seen(shape.spots(60)).iter().map(|it| shape.model.normal(it)).collect::<Vec<_>>()
    });
    (0..60)
        .map_while(move |index| {
            let normal = *normals.get(index)?;
            Some(
                (5 * normals.iter().filter(|other| other.dot(&normal) > 0.995).count() >= normals.len())
                    .then_some(normal),
            )
        })
        .flatten()
}

fn read_from(shape: &Shape, side: Vec3, up: Vec3, wanted: Option<&str>) -> Reading {
    let model = shape.model;
    let right = up.cross(&side).normalize();
    let aspect = (shape.extent(&right) / shape.extent(&side.cross(&right)).max(model.coplanar())).clamp(0.05, 30.0);
    let size = [(PIXELS * aspect).sqrt(), (PIXELS / aspect).sqrt()].map(|count| count as usize);
    let camera = Camera::framing(side, up, shape.vertices(), size, 0.9);

    let mut hits = vec![(f64::INFINITY, usize::MAX, 0); camera.pixels()];
    let frame = Aabb { min: Vec3::new(0.0, 0.0, f64::MIN), max: Vec3::new(size[0] as f64, size[1] as f64, f64::MAX) };
    for piece in 0..model.pieces.len() {
        if Aabb::around(corners(model.boxes[piece]).map(|it| camera.project(&it))).intersection(&frame).is_empty() {
            continue;
        }
        // Lettering that is flush with its backing is left to the flicker check.
        let (own, lead) = (shape.has(piece), if shape.has(piece) { model.coplanar() } else { 0.0 });
        scan(&camera, model.scene.placed(piece), |it| {
            if it.depth - lead < hits[it.pixel].0 {
                let spot = || Spot { piece, triangle: it.triangle, point: camera.point(it.pixel, it.depth) };
                let material = model.appearance.material(piece, it.triangle);
                let shows =
                    || if own { !material.patchy || !model.look(&spot()).hole } else { model.is_opaque(&spot()) };
                if (it.front || material.double_sided) && shows() {
                    hits[it.pixel] = (it.depth - lead, piece, it.triangle);
                }
            }
        });
    }
    let tone = |pixel: usize| {
        let (depth, piece, triangle) = hits[pixel];
        let look = depth.is_finite().then(|| model.look(&Spot { piece, triangle, point: camera.point(pixel, depth) }));
        look.map(|look| oklab(look.colour + look.emission))
    };

    let by_part = Mask { size, ink: hits.iter().map(|hit| shape.has(hit.1)).collect() };
    let mut reading = glyphs::read(&by_part, wanted);
    if matches!(reading, Reading::Read(_)) {
        let borders = (2..hits.len()).filter(|&at| by_part.ink[at] != by_part.ink[at - 1]).step_by(7);
        let stands_out = borders.map(|at| tone(at).zip(tone(at - 1)).is_none_or(|(a, b)| (a - b).norm() >= CONTRAST));
        let margin: i32 = stands_out.map(|clear| if clear { 1 } else { -1 }).sum();
        return if margin > 0 { reading } else { Reading::Unsure("hardly differs from its backing".to_owned()) };
    }

    // The part may be a board with the letters in it, or in its texture. Then the commonest colour is the backing.
    let tones: Vec<Option<Rgb>> =
        (0..hits.len()).map(|pixel| by_part.ink[pixel].then(|| tone(pixel)).flatten()).collect();
    let some: Vec<Rgb> = tones.iter().flatten().step_by(397).copied().collect();
    let alike = |tone: &&Rgb| some.iter().filter(|other| (*other - *tone).norm() < CONTRAST).count();
    if let Some(backing) = some.iter().max_by_key(alike) {
        let ink = tones.iter().map(|tone| tone.is_some_and(|tone| (tone - backing).norm() >= 2.0 * CONTRAST));
        reading = reading.min(glyphs::read(&Mask { size, ink: ink.collect() }, wanted));
    }
    let unseen = |&piece: &usize| !model.appearance.materials_of(piece).all(|it| model.appearance.is_known(it));
    if shape.pieces.iter().any(unseen) {
        reading.min(Reading::Unsure("may be in a texture that was not captured".to_owned()))
    } else {
        reading
    }
}
