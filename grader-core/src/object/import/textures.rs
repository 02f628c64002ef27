//! Reads a snapshot's images, each once, and lays them out as textures.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::snapshot::{self, Number};
use super::three::*;
use super::values::Tree;
use crate::geometry::Vec3;
use crate::view::appearance::{Texture, Wrap};

/// All images together are held to about this many texels.
const MAX_TEXELS: usize = 32 << 20;

/// What decides the texels of a texture: its array, width, height, format and type.
type ImageKey = (Option<usize>, [usize; 4]);

struct Image {
    size: [usize; 2],
    texels: Arc<Vec<[u8; 4]>>,
}

fn image_key(source: &snapshot::Texture) -> ImageKey {
    (source.pixels, [source.width, source.height, source.format, source.component].map(Number::count))
}

pub fn textures(tree: Tree) -> Vec<Texture> {
    let mut images: BTreeMap<_, _> = tree.call.textures.iter().map(|source| (image_key(source), None)).collect();
    let side = (MAX_TEXELS / images.len().max(1)).isqrt().max(1);
    images.iter_mut().for_each(|(key, slot)| *slot = image(tree, *key, side));
    tree.call.textures.iter().map(|source| texture(source, images[&image_key(source)].as_ref())).collect()
}

fn texture(source: &snapshot::Texture, image: Option<&Image>) -> Texture {
    let matrix = source.matrix.map(|it| f64::from(it.or(0.0)));
    let [across, down] = [0, 1].map(|row| Vec3::new(matrix[row], matrix[row + 3], matrix[row + 6]));
    let wrap = |mode: Number| match mode.count() {
        REPEAT_WRAPPING => Wrap::Repeat,
        MIRRORED_WRAPPING => Wrap::Mirror,
        _ => Wrap::Clamp,
    };
    let is_plain = source.format.count() == RGBA_FORMAT && source.component.count() == UNSIGNED_BYTE_TYPE;
    let unread = Texture {
        size: [1, 1],
        texels: Arc::new(vec![[255; 4]]),
        // WebGL decodes no other kind of image.
        srgb: source.srgb && is_plain,
        smooth: source.mag_filter.count() != NEAREST_FILTER,
        channel: source.channel.count().min(3),
        mapping: [across, if source.flip_y { Vec3::z() - down } else { down }],
        wrap: [source.wrap_s, source.wrap_t].map(wrap),
        exact: false,
        writing: Vec::new(),
    };
    match image {
        _ if !source.uploaded && source.width.count() > 0 => {
            Texture { texels: Arc::new(vec![[0; 4]]), exact: true, ..unread }
        }
        Some(Image { size, texels }) => {
            let darkens = source.premultiply_alpha && texels.iter().any(|texel| texel[3] < u8::MAX);
            Texture {
                size: *size,
                texels: Arc::clone(texels),
                exact: !darkens && !source.inexact,
                writing: source.writing.clone(),
                ..unread
            }
        }
        None => unread,
    }
}

/// An image of at most `side` texels a side, if it is of a kind that is read.
fn image(tree: Tree, (pixels, [width, height, format, component]): ImageKey, side: usize) -> Option<Image> {
    let channels = [RED_FORMAT, RG_FORMAT, RGB_FORMAT, RGBA_FORMAT].iter().position(|known| *known == format)? + 1;
    let values = match (component, tree.values(pixels?)?) {
        (UNSIGNED_BYTE_TYPE, values) if values.full == f64::from(u8::MAX) => values,
        (FLOAT_TYPE, values) if values.full == 1.0 => values,
        (HALF_FLOAT_TYPE, values) => values.as_halves()?,
        _ => return None,
    };
    let area = width.checked_mul(height).filter(|area| (1..=values.len() / channels).contains(area))?;
    let size = [width, height].map(|count| count.min(side));
    if (component, channels, size) == (UNSIGNED_BYTE_TYPE, 4, [width, height]) {
        return Some(Image { size, texels: Arc::new(values.bytes.as_chunks().0[..area].to_vec()) });
    }
    let texel = |index: usize| {
        let [x, y] = [(index % size[0], width, size[0]), (index / size[0], height, size[1])]
            .map(|(at, full, kept)| (at as u64 * full as u64 / kept as u64) as usize);
        let value = |channel| (values.get((y * width + x) * channels + channel) * 255.0 + 0.5) as u8;
        std::array::from_fn(|channel| if channel < channels { value(channel) } else { 255 * u8::from(channel == 3) })
    };
    Some(Image { size, texels: Arc::new((0..size[0] * size[1]).map(texel).collect()) })
}
