//! `no-z-fighting`: no two faces that look different are seen in one plane.
//!
//! The overlap is found by clipping polygons, since a still picture can show a clean winner.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use plumbline_report::number::{counted, round};

use crate::check::Outcome;
use crate::geometry::{ConvexPolygon, Triangle, Vec3, near_pairs, spread};
use crate::object::model::{Model, Spot, VIEWS};
use crate::object::wording::{brief, finding};
use crate::threads;
use crate::view::appearance::{Rgb, to_srgb};

/// The area allowed to a pair of placements, in squares of the diagonal. Rounding leaves slivers of up to 2.4e-6, and
/// test objects that flicker have at least 9e-3.
const MAX_AREA: f64 = 2.5e-5;
/// Colours that are no more steps of sRGB apart look alike.
const MAX_STEPS: u8 = 8;
/// The same for roughness and metalness: a tenth, and its rounding.
const MAX_FINISH_STEP: f32 = 0.100_01;
/// The cosine of 1°.
const PARALLEL: f64 = 0.999_847_695;
/// The work allowed, in pairs of triangles compared. A smooth object of 200,000 triangles takes 10 million.
const BUDGET: u64 = 200_000_000;
/// What looking at one point of an overlap costs, in the same unit.
const SAMPLE_COST: u64 = 100;

/// What flickers between two pieces.
#[derive(Clone, Copy)]
struct Flicker {
    pieces: [usize; 2],
    area: f64,
    /// The area that may flicker too, where the look of a face is not known.
    unknown: f64,
    at: Vec3,
    work: u64,
    complete: bool,
}

struct Search<'a> {
    model: &'a Model<'a>,
    /// Whether each piece looks the same all over.
    plain: Vec<bool>,
    normals: Vec<OnceLock<Vec<Vec3>>>,
}

pub fn z_fighting(model: &Model) -> Outcome {
    let surfaces = model.appearance.surfaces.iter();
    let plain = surfaces.map(|it| {
        it.colours.is_empty() && it.uvs.iter().all(Vec::is_empty) && it.materials.windows(2).all(|it| it[0] == it[1])
    });
    let search = Search { model, plain: plain.collect(), normals: vec![OnceLock::new(); model.pieces.len()] };
    let pairs = (0..model.pieces.len()).map(|piece| (piece, piece)).chain(near_pairs(&model.boxes, model.coplanar()));
    let pairs: Vec<_> =
        pairs.filter(|&(a, b)| model.is_mesh(a) && model.is_mesh(b) && search.may_differ(a, b)).collect();

    let (mut totals, mut work, mut complete) = (BTreeMap::new(), 0, true);
    for batch in pairs.chunks(64) {
        if work > BUDGET {
            complete = false;
            break;
        }
        for found in threads::map(batch, |&(a, b)| search.between(a, b)) {
            (work, complete) = (work + found.work, complete && found.complete);
            if found.area + found.unknown > 0.0 {
                let placements = found.pieces.map(|piece| (model.pieces[piece].node, model.pieces[piece].instance));
                let total = totals.entry(placements).or_insert(Flicker { area: 0.0, unknown: 0.0, ..found });
                (total.area, total.unknown) = (total.area + found.area, total.unknown + found.unknown);
            }
        }
    }

    let limit = MAX_AREA * model.size * model.size;
    let (mut faults, rest): (Vec<Flicker>, Vec<_>) = totals.into_values().partition(|found| found.area > limit);
    if let Some(found) = rest.iter().find(|found| faults.is_empty() && found.area + found.unknown > limit) {
        let [a, b] = found.pieces.map(|piece| model.describe(piece));
        let message = format!("{a} shares a visible plane with {b}, and it is not known whether they look alike");
        let parts = found.pieces.iter().map(|&piece| model.part_ref(piece)).collect();
        return Outcome::doubt(finding(message).about(parts, model.place(found.at)));
    }
    faults.sort_by_key(|found| std::cmp::Reverse((found.area / limit) as u64));
    let fault = |found: &Flicker| {
        let [a, b] = found.pieces;
        let other = if a == b { "itself".to_owned() } else { model.describe(b) };
        finding(format!(
            "{} shares a visible plane with {other} over an area of {}",
            model.describe(a),
            brief(found.area)
        ))
        .about(
            found.pieces[usize::from(a == b)..].iter().map(|&it| model.part_ref(it)).collect(),
            model.place(found.at),
        )
        .measuring(round(found.area, 9), round(limit, 9), "units2")
        .with_help(format!("move one of them by {}, or give it a polygonOffset", brief(model.contact() / 2.0)))
    };
    match faults.len() {
        0 if complete => Outcome::right("no two visible faces that differ share a plane"),
        0 => Outcome::doubt(finding("too many faces lie on top of one another to compare them all")),
        count => Outcome::measured(
            format!("{} of surfaces would flicker", counted(count, "pair")),
            faults.iter().map(fault).collect(),
        ),
    }
}

impl Search<'_> {
    fn may_differ(&self, a: usize, b: usize) -> bool {
        let spot = |piece| Spot { piece, triangle: 0, point: self.model.mesh(piece).vertices[0] };
        !(self.plain[a] && self.plain[b]) || self.differ(&spot(a), &spot(b)) != Some(false)
    }

    /// Whether the eye would see one of two coincident points win over the other, if that is known.
    fn differ(&self, a: &Spot, b: &Spot) -> Option<bool> {
        let [first, second] = [a, b].map(|it| self.model.material(it));
        if first.polygon_offset != second.polygon_offset || !(first.writes_depth || second.writes_depth) {
            return Some(false);
        }
        let [first, second] = [a, b].map(|it| self.model.look(it));
        let apart = |a: Rgb, b: Rgb| to_srgb(a).into_iter().zip(to_srgb(b)).any(|(a, b)| a.abs_diff(b) > MAX_STEPS);
        let differ = apart(first.colour, second.colour)
            || apart(first.emission, second.emission)
            || (first.roughness - second.roughness).abs() > MAX_FINISH_STEP
            || (first.metalness - second.metalness).abs() > MAX_FINISH_STEP;
        (first.known && second.known).then_some(differ && !first.hole && !second.hole)
    }

    fn normals(&self, piece: usize) -> &[Vec3] {
        let normal = |triangle: Triangle| triangle.scaled_normal().try_normalize(0.0).unwrap_or_default();
        self.normals[piece].get_or_init(|| self.model.mesh(piece).iter().map(normal).collect())
    }

    fn between(&self, a: usize, b: usize) -> Flicker {
        let model = self.model;
        let (normals, meshes) = ([a, b].map(|piece| self.normals(piece)), [a, b].map(|piece| model.mesh(piece)));
        let allowed = (100_000 + 2_000 * (normals[0].len() + normals[1].len()) as u64).min(BUDGET / 4);
        let mut found = Flicker { pieces: [a, b], area: 0.0, unknown: 0.0, at: Vec3::zeros(), work: 0, complete: true };
        found.complete = model.body(a).tree().pairs(model.body(b).tree(), model.coplanar(), |first, second| {
            found.work += 1;
            if normals[0][first].dot(&normals[1][second]).abs() >= PARALLEL
                && let Some(overlap) =
                    overlap(&meshes[0].triangle(first), &meshes[1].triangle(second), model.coplanar())
            {
                self.measure(overlap.corners(), [(a, first), (b, second)], &mut found);
            }
            found.work <= allowed
        });
        found
    }

    /// Adds the part of an overlap that is seen and differs.
    fn measure(&self, polygon: &[Vec3], faces: [(usize, usize); 2], found: &mut Flicker) {
        let model = self.model;
        let fan = || (2..polygon.len()).map(|last| ((), Triangle([polygon[0], polygon[last - 1], polygon[last]])));
        let (area, limit) = (fan().map(|(_, it)| it.area()).sum::<f64>(), MAX_AREA * model.size * model.size);
        let normals = faces.map(|(piece, triangle)| self.normals(piece)[triangle]);
        let drawn = |side: &Vec3| {
            let shows = |face: usize| {
                normals[face].dot(side) > 0.0 || model.appearance.material(faces[face].0, faces[face].1).double_sided
            };
            let underfoot = side.y < -0.9 && polygon.iter().all(|point| point.y <= model.ground + model.contact());
            shows(0) && shows(1) && !underfoot
        };
        let sides: Vec<Vec3> = [normals[0], -normals[0]].into_iter().filter(drawn).collect();
        if sides.is_empty() || area < 1e-5 * limit {
            return;
        }
        let count = ((2.0 * area / limit) as usize).clamp(1, 64);
        found.work += SAMPLE_COST * count as u64;
        for ((), point) in spread(fan(), area, count) {
            let [first, second] = faces.map(|(piece, triangle)| Spot { piece, triangle, point });
            let differ = self.differ(&first, &second);
            if differ != Some(false) && sides.iter().any(|side| model.is_seen_by(&VIEWS, &point, side)) {
                found.at = if found.area == 0.0 { point } else { found.at };
                *if differ.is_some() { &mut found.area } else { &mut found.unknown } += area / count as f64;
            }
        }
    }
}

/// The part of `b` that lies over `a`, if all of it is within `tolerance` of `a`'s plane.
fn overlap(a: &Triangle, b: &Triangle, tolerance: f64) -> Option<ConvexPolygon<3>> {
    let normal = a.scaled_normal();
    let walls = a.edges().map(|(from, to)| (from, normal.cross(&(to - from))));
    // Nearly every pair is two neighbours, which one edge parts.
    let outside = |(from, inward): &(Vec3, Vec3)| {
        let slack = 1e-18 * inward.norm_squared() * (b.0[1] - b.0[0]).norm_squared();
        b.0.iter().map(|corner| (corner - from).dot(inward)).all(|depth| depth <= 0.0 || depth * depth <= slack)
    };
    if walls.iter().any(outside) {
        return None;
    }
    let mut polygon = ConvexPolygon::new(b.0);
    walls.iter().for_each(|(from, inward)| polygon.clip(|point| (point - from).dot(inward)));
    let corners = polygon.corners();
    let flat = corners.iter().all(|point| (point - a.0[0]).dot(&normal).abs() <= tolerance * normal.norm());
    (corners.len() >= 3 && flat).then_some(polygon)
}
