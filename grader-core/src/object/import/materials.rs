//! Reduces Three.js's materials and textures to an [`Appearance`].

use super::snapshot::{self, Number};
use super::{Tree, canvas};
use crate::geometry::Vec3;
use crate::threads;
use crate::view::appearance::{Appearance, Material, Rgb, Texture, Wrap, to_srgb};

/// The longest side at which a canvas is painted: lettering a fiftieth of it high keeps strokes three texels wide.
const CANVAS_SIDE: usize = 1024;
/// All textures together are held to about this many texels.
const MAX_TEXELS: usize = 32 << 20;

/// The materials and textures, with no surfaces yet.
pub fn appearance(tree: Tree) -> Appearance {
    let sources = &tree.call.textures;
    let side = (MAX_TEXELS / sources.len().max(1)).isqrt().max(1);
    let textures: Vec<_> = threads::map(sources, |source| texture(tree, source, side));
    let materials = tree.call.materials.iter().map(|source| material(source, textures.len())).collect();
    Appearance { surfaces: Vec::new(), materials, textures }
}

fn material(source: &snapshot::Material, textures: usize) -> Material {
    let rgb =
        |colour: Option<[Number; 3]>, fallback| Rgb::from(colour.map_or([fallback; 3], |it| it.map(|it| it.or(0.0))));
    let known = |texture: Option<usize>| texture.filter(|&texture| texture < textures);
    let blended = if source.transparent { source.opacity.or(1.0).clamp(0.0, 1.0) } else { 1.0 };
    // Glass and wire frames hide little, yet are plainly there.
    let seen_through = source.transmission.or(0.0).clamp(0.0, 1.0).max(f32::from(source.wireframe));
    // The usual match between a Phong exponent and a roughness.
    let from_shininess = (2.0 / (source.shininess.or(0.0).max(0.0) + 2.0)).sqrt().sqrt();
    Material {
        colour: rgb(source.colour, 0.5),
        emission: rgb(source.emissive, 0.0) * source.intensity.or(1.0),
        opacity: if seen_through > 0.0 { blended.min(0.9 - 0.6 * seen_through) } else { blended },
        roughness: source.roughness.or(from_shininess).clamp(0.0, 1.0),
        metalness: source.metalness.or(0.0),
        clearcoat: source.clearcoat.or(0.0),
        unlit: source.class == "MeshBasicMaterial",
        shaded_by_code: source.colour.is_none(),
        double_sided: source.side.0 == 2.0,
        writes_depth: source.depth_write,
        polygon_offset: source.offset.map_or([0.0; 2], |offset| offset.map(|it| it.or(0.0))),
        cutout: match known(source.map).or(known(source.alpha_map)) {
            Some(_) => source.alpha_test.or(0.0).max(if source.transparent { 0.1 } else { 0.0 }),
            None => 0.0,
        },
        map: known(source.map),
        emission_map: known(source.emissive_map),
        alpha_map: known(source.alpha_map),
    }
}

fn texture(tree: Tree, source: &snapshot::Texture, side: usize) -> Texture {
    let matrix = source.matrix.map(|it| f64::from(it.or(0.0)));
    let [across, down] = [0, 1].map(|row| Vec3::new(matrix[row], matrix[row + 3], matrix[row + 6]));
    let wrap = |mode: Number| match mode.count() {
        1000 => Wrap::Repeat,
        1002 => Wrap::Mirror,
        _ => Wrap::Clamp,
    };
    let mut texture = Texture {
        size: [1, 1],
        texels: vec![[255; 4]],
        mapping: [across, if source.flip { Vec3::z() - down } else { down }],
        wrap: source.wrap.map(wrap),
        exact: false,
        writing: Vec::new(),
    };
    let full = [source.width.count(), source.height.count()];
    let Some(area) = full[0].checked_mul(full[1]).filter(|&area| area > 0) else { return texture };
    if !source.uploaded {
        return Texture { texels: vec![[0; 4]], exact: true, ..texture };
    }
    if let Some(marks) = &source.marks {
        let side = side.min(CANVAS_SIDE);
        // A small canvas is painted finer, since strokes are not antialiased.
        texture.size = full.map(|count| count.saturating_mul(2).min(side));
        let complete = canvas::paint(tree, marks, full, &mut texture);
        texture.exact = complete && !source.inexact;
    } else if let Some(values) = source.pixels.and_then(|pixels| tree.values(pixels)).filter(|it| it.len() >= area) {
        let (channels, size) = ((values.len() / area).min(4), full.map(|count| count.min(side)));
        let texel = |index: usize| {
            let [x, y] = [(0, index % size[0]), (1, index / size[0])]
                .map(|(axis, at)| (at as u64 * full[axis] as u64 / size[axis] as u64) as usize);
            let value = |channel| (values.get((y * full[0] + x) * channels + channel) * 255.0 + 0.5) as u8;
            std::array::from_fn(
                |channel| if channel < channels { value(channel) } else { 255 * u8::from(channel == 3) },
            )
        };
        // Sixteen-bit texels may be halves or packed.
        let exact = values.full != f64::from(u16::MAX);
        texture = Texture { size, texels: (0..size[0] * size[1]).map(texel).collect(), exact, ..texture };
    }
    if !source.srgb {
        let encoded: [u8; 256] = std::array::from_fn(|byte| to_srgb(Rgb::repeat(byte as f32 / 255.0))[0]);
        texture
            .texels
            .iter_mut()
            .flat_map(|texel| &mut texel[..3])
            .for_each(|byte| *byte = encoded[usize::from(*byte)]);
    }
    texture
}
