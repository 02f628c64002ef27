//! Reads the strings that were drawn on canvases, following each through its texture's mapping onto the object.

use super::result::{Reading, words};
use super::view::CONTRAST;
use crate::geometry::{Triangle, Vec2, Vec3};
use crate::object::model::{Model, Spot, VIEWS};
use crate::object::task::oklab::oklab;
use crate::object::task::shape::Shape;
use crate::view::appearance::{Material, Texture, Wrap, Writing};

/// The share of a string's ink that has to survive later drawing. Chalk dust takes a tenth.
const INTACT: f64 = 0.6;
/// The least height of a capital, as a share of the object's size: four pixels of a large picture.
const MIN_HEIGHT: f64 = 0.004;
/// The cosine from which a wall faces a reader. A corner view shows two walls, but a word is on only one.
const FACING: f64 = 0.35;
const MAX_STRINGS: usize = 200;

fn textures<'a>(model: &'a Model, material: &Material) -> impl Iterator<Item = &'a Texture> + use<'a> {
    [material.map, material.emission_map, material.alpha_map]
        .into_iter()
        .flatten()
        .map(|it| &model.appearance.textures[it])
}

fn written_textures<'a>(model: &'a Model, piece: usize) -> Vec<&'a Texture> {
    let all = model.appearance.materials_of(piece).flat_map(|material| textures(model, material));
    let mut written: Vec<_> = all.filter(|texture| !texture.writing.is_empty()).collect();
    written.dedup_by(|a, b| std::ptr::eq(*a, *b));
    written
}

/// Whether a piece has a texture with a string on it.
pub fn has_writing(model: &Model, piece: usize) -> bool {
    written_textures(model, piece).iter().any(|it| !model.appearance.surfaces[piece].uvs[it.channel].is_empty())
}

pub fn read(shape: &Shape, wanted: Option<&str>, from: Option<Vec3>) -> Reading {
    let (model, mut strings) = (shape.model, Vec::new());
    for &piece in shape.pieces.iter().filter(|&&piece| has_writing(model, piece)) {
        for texture in written_textures(model, piece) {
            // A string is often drawn again on top of itself, as a shadow or an outline.
            let redrawn = |a: &Writing, b: &Writing| {
                a.text == b.text && (a.corners[0] - b.corners[0]).norm() < 0.3 * (a.corners[2] - a.corners[0]).norm()
            };
            for copies in texture.writing.chunk_by(redrawn).take(MAX_STRINGS.saturating_sub(strings.len())) {
                let writing = copies.iter().max_by(|a, b| a.intact.total_cmp(&b.intact)).unwrap_or(&copies[0]);
                strings.push((writing.text.as_str(), Placing { model, piece, texture }.judge(writing, from)));
            }
        }
    }
    let joined = |keep: &dyn Fn(&Reading) -> bool| {
        let kept: Vec<&str> =
            strings.iter().filter(|(_, reading)| keep(reading)).map(|(text, _)| text.trim()).collect();
        kept.join(if kept.iter().all(|text| text.chars().count() <= 1) { "" } else { " " })
    };
    let suffices = |text: &str| match wanted {
        Some(wanted) => words(wanted).iter().all(|word| words(text).concat().contains(word)),
        None => words(text).concat().chars().count() >= 3,
    };
    let (legible, all) = (joined(&|it| matches!(it, Reading::Read(_))), joined(&|_| true));
    if suffices(&legible) {
        return Reading::Read(wanted.map_or(legible.chars().take(60).collect(), str::to_owned));
    }
    if !suffices(&all) {
        let certain = wanted.is_some() && !legible.is_empty();
        return if certain { Reading::Other(legible.chars().take(60).collect()) } else { Reading::Blank };
    }
    let flaws = strings.into_iter().map(|(_, reading)| reading).filter(|it| !matches!(it, Reading::Read(_)));
    flaws.min().unwrap_or(Reading::Blank)
}

struct Placing<'a> {
    model: &'a Model<'a>,
    piece: usize,
    texture: &'a Texture,
}

impl Placing<'_> {
    /// The best that can be said of a string at any of the places where it shows.
    fn judge(&self, writing: &Writing, from: Option<Vec3>) -> Reading {
        let unsure = |why: &str| Reading::Unsure(why.to_owned());
        if writing.intact < INTACT {
            return unsure("is painted over, or too faint");
        }
        let (model, [start, end, top]) = (self.model, writing.corners);
        let (along, up) = (end - start, top - start);
        let middle = start + (along + up) / 2.0;
        let judge = |triangle: usize, weights: &dyn Fn(Vec2) -> Vec3, side: Vec3| {
            let corners = model.mesh(self.piece).triangle(triangle).0;
            let world = |place: Vec2| (0..3).map(|corner| corners[corner] * weights(place)[corner]).sum::<Vec3>();
            let (right, upright) = (world(middle + along) - world(middle), world(middle + up) - world(middle));
            let views: Vec<Vec3> =
                VIEWS.iter().copied().filter(|view| from.is_none_or(|from| from.dot(view) > 0.7)).collect();
            let looks = (0..120).map(|step| {
                let place = start + along * (f64::from(step) / 120.0) + up * [0.3, 0.5, 0.7][step as usize % 3];
                model.appearance.look(self.piece, triangle, weights(place))
            });
            let tones: Vec<_> = looks.map(|look| (!look.hole).then(|| oklab(look.colour + look.emission))).collect();
            let differs = |tone: &Option<_>| {
                tone.zip(tones[0])
                    .map_or(*tone != tones[0], |(a, b): (crate::view::appearance::Rgb, _)| (a - b).norm() >= CONTRAST)
            };
            match () {
                () if side.y < 0.7 && from.is_some_and(|from| from.dot(&side) < FACING) => Reading::Blank,
                () if !model.is_seen_by(&views, &world(middle), &side) => unsure("is hidden from the reader"),
                () if right.cross(&upright).dot(&side) < 0.0 => Reading::Reversed("mirrored"),
                () if side.y < 0.7 && upright.y < -0.5 * upright.norm() => Reading::Reversed("upside down"),
                () if side.y < 0.7 && upright.y < 0.5 * upright.norm() => unsure("lies on its side"),
                () if upright.norm() < MIN_HEIGHT * model.size => unsure("is too small"),
                () if !tones.iter().any(differs) => unsure("hardly differs from its backing"),
                () => Reading::Read(String::new()),
            }
        };

        let mut best = unsure("is not on the part of the texture that is shown");
        let mut found = 0;
        for (triangle, uvs) in model.appearance.surfaces[self.piece].uvs[self.texture.channel].iter().enumerate() {
            let material = model.appearance.material(self.piece, triangle);
            if found == 24 || !textures(model, material).any(|it| std::ptr::eq(it, self.texture)) {
                continue;
            }
            let flat = Triangle(uvs.map(|uv| self.texture.place(Vec2::from(uv.map(f64::from))).push(0.0)));
            let repeat = |axis: usize| self.texture.wrap[axis] == Wrap::Repeat;
            let shift =
                Vec2::from_fn(|axis, _| if repeat(axis) { (flat.centre()[axis] - middle[axis]).round() } else { 0.0 });
            let weights = |place: Vec2| flat.weights(&(place + shift).push(0.0));
            if flat.area() > 0.0 && weights(middle).min() >= -1e-9 {
                let normal = model.normal(&Spot { piece: self.piece, triangle, point: Vec3::zeros() });
                let sides = [normal, -normal].into_iter().take(1 + usize::from(material.double_sided));
                let here = sides.map(|side| judge(triangle, &weights, side)).min().unwrap_or(Reading::Blank);
                best = if found == 0 { here } else { here.min(best) };
                found += 1;
            }
        }
        best
    }
}
