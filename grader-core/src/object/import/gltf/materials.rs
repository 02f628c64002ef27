//! glTF materials, textures and images as Three.js's.

use std::io::Cursor;

use gltf::json::material::AlphaMode;
use gltf::json::texture::{Info, MagFilter, WrappingMode};
use gltf::json::validation::Checked;
use gltf::json::{self, Index, Value};
use rustc_hash::FxHashMap;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

use super::accessors::Store;
use super::buffers::fetch;
use super::document::entry;
use crate::input::Kit;
use crate::object::import::snapshot::{Material, Number, Texture};
use crate::object::import::three::*;

/// What all decoded images may hold. Those past it are unknown.
const MAX_IMAGE_BYTES: usize = 256 << 20;

/// A material as one primitive uses it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Usage {
    pub material: Option<usize>,
    /// The class that draws points or lines.
    pub class: Option<&'static str>,
    pub has_colours: bool,
    pub has_normals: bool,
}

/// Makes each material and decodes each image once.
pub struct Palette<'a> {
    beside: &'a Kit<'a>,
    materials: FxHashMap<Usage, usize>,
    /// The width, height and array of each image that could be read.
    images: FxHashMap<usize, Option<[usize; 3]>>,
    room: usize,
}

impl<'a> Palette<'a> {
    pub fn new(beside: &'a Kit) -> Self {
        Self { beside, materials: FxHashMap::default(), images: FxHashMap::default(), room: MAX_IMAGE_BYTES }
    }

    /// Its index in the snapshot.
    pub fn material(&mut self, store: &mut Store, usage: Usage) -> Result<usize, String> {
        if let Some(&known) = self.materials.get(&usage) {
            return Ok(known);
        }
        let plain = json::Material::default();
        let source = usage.material.map_or(Ok(&plain), |index| entry(store.root, Index::new(index as u32)))?;
        let (base, mode) = (&source.pbr_metallic_roughness, source.alpha_mode);
        let extension = |name: &str| source.extensions.as_ref()?.others.get(&format!("KHR_materials_{name}"));
        let factor = |name, key| extension(name).and_then(|it| it[key].as_f64()).map(Number);
        let number = |value: f32| Number(value.into());
        let [red, green, blue, opacity] = base.base_color_factor.0.map(number);
        let finish = self.texture(store, base.metallic_roughness_texture.as_ref(), false)?;
        let map = self.texture(store, base.base_color_texture.as_ref(), true)?;
        let emission_map = self.texture(store, source.emissive_texture.as_ref(), true)?;
        let own_class = if extension("unlit").is_some() { "MeshBasicMaterial" } else { "MeshPhysicalMaterial" };
        let unlit = Material {
            name: source.name.clone().unwrap_or_default(),
            class: usage.class.unwrap_or(own_class).to_owned(),
            color: Some([red, green, blue]),
            opacity,
            transparent: mode == Checked::Valid(AlphaMode::Blend),
            depth_write: mode != Checked::Valid(AlphaMode::Blend),
            alpha_test: number(if mode == Checked::Valid(AlphaMode::Mask) {
                source.alpha_cutoff.map_or(0.5, |it| it.0)
            } else {
                0.0
            }),
            side: if source.double_sided { DOUBLE_SIDE } else { FRONT_SIDE }.into(),
            vertex_colors: usage.has_colours,
            maps: [map, None, None, None, None],
            visible: true,
            color_write: true,
            depth_test: true,
            depth_func: LESS_EQUAL_DEPTH.into(),
            blending: NORMAL_BLENDING.into(),
            size: Number(1.0),
            ..Material::default()
        };
        let material = if unlit.class == "MeshPhysicalMaterial" {
            Material {
                emissive: Some(source.emissive_factor.0.map(number)),
                emissive_intensity: factor("emissive_strength", "emissiveStrength"),
                roughness: Some(number(base.roughness_factor.0)),
                metalness: number(base.metallic_factor.0),
                clearcoat: factor("clearcoat", "clearcoatFactor").unwrap_or_default(),
                transmission: factor("transmission", "transmissionFactor").unwrap_or_default(),
                ior: factor("ior", "ior").filter(|ior| ior.0 > 0.0),
                flat_shading: !usage.has_normals,
                maps: [map, emission_map, None, finish, finish],
                ..unlit
            }
        } else {
            unlit
        };
        store.call.materials.push(material);
        self.materials.insert(usage, store.call.materials.len() - 1);
        Ok(store.call.materials.len() - 1)
    }

    fn texture(&mut self, store: &mut Store, reference: Option<&Info>, srgb: bool) -> Result<Option<usize>, String> {
        let Some(reference) = reference else { return Ok(None) };
        let source = entry(store.root, reference.index)?;
        let sampler =
            source.sampler.map(|sampler| entry(store.root, sampler).cloned()).transpose()?.unwrap_or_default();
        let image = self.image(store, source.source);
        let transform = reference.extensions.as_ref().and_then(|it| it.others.get("KHR_texture_transform"));
        let transform = transform.unwrap_or(&Value::Null);
        let pair = |key: &str, default| [0, 1].map(|axis| transform[key][axis].as_f64().unwrap_or(default));
        let ([x, y], [across, down]) = (pair("offset", 0.0), pair("scale", 1.0));
        let (sin, cos) = libm::sincos(transform["rotation"].as_f64().unwrap_or(0.0));
        let wrap = |mode| match mode {
            Checked::Valid(WrappingMode::ClampToEdge) => CLAMP_WRAPPING,
            Checked::Valid(WrappingMode::MirroredRepeat) => MIRRORED_WRAPPING,
            Checked::Valid(WrappingMode::Repeat) | Checked::Invalid => REPEAT_WRAPPING,
        };
        let is_sharp = sampler.mag_filter == Some(Checked::Valid(MagFilter::Nearest));
        store.call.textures.push(Texture {
            width: image.map_or(0, |[width, ..]| width).into(),
            height: image.map_or(0, |[_, height, _]| height).into(),
            pixels: image.map(|[.., array]| array),
            uploaded: true,
            srgb,
            format: RGBA_FORMAT.into(),
            component: UNSIGNED_BYTE_TYPE.into(),
            mag_filter: if is_sharp { NEAREST_FILTER } else { LINEAR_FILTER }.into(),
            channel: Number(transform["texCoord"].as_f64().unwrap_or(reference.tex_coord.into())),
            wrap_s: wrap(sampler.wrap_s).into(),
            wrap_t: wrap(sampler.wrap_t).into(),
            matrix: [cos * across, -sin * down, 0.0, sin * across, cos * down, 0.0, x, y, 1.0].map(Number),
            ..Texture::default()
        });
        Ok(Some(store.call.textures.len() - 1))
    }

    fn image(&mut self, store: &mut Store, index: Index<json::Image>) -> Option<[usize; 3]> {
        let mut decode = || {
            let image = store.root.get(index)?;
            let bytes = match &image.uri {
                Some(uri) => fetch(uri, self.beside)?,
                None => store.data[store.view(image.buffer_view?)?].into(),
            };
            let (width, height, pixels) = png(&bytes, self.room).or_else(|| jpeg(&bytes, self.room))?;
            self.room = self.room.saturating_sub(pixels.len());
            Some([width, height, store.add_array("Uint8Array", pixels)])
        };
        *self.images.entry(index.value()).or_insert_with(&mut decode)
    }
}

/// The width, height and RGBA bytes of an image, if there is room for them.
fn png(bytes: &[u8], room: usize) -> Option<(usize, usize, Vec<u8>)> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8() | png::Transformations::ALPHA);
    let mut reader = decoder.read_info().ok()?;
    let mut pixels = vec![0; reader.output_buffer_size().filter(|size| *size <= room)?];
    let frame = reader.next_frame(&mut pixels).ok()?;
    if frame.color_type == png::ColorType::GrayscaleAlpha {
        pixels = pixels.as_chunks().0.iter().flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect();
    }
    Some((frame.width as usize, frame.height as usize, pixels))
}

fn jpeg(bytes: &[u8], room: usize) -> Option<(usize, usize, Vec<u8>)> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGBA);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().ok()?;
    let info = decoder.info().filter(|_| decoder.output_buffer_size().is_some_and(|size| size <= room))?;
    Some((info.width.into(), info.height.into(), decoder.decode().ok()?))
}
