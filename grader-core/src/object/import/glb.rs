//! Reads a binary glTF file into the form of a snapshot, as Three.js would load it.

use std::io::Cursor;

use nalgebra::{Matrix4, Quaternion, UnitQuaternion};
use serde_json::Value;

use super::snapshot::{
    Array, Attribute, Call, External, Geometry, Kind, Material, Node, Number, Run, Snapshot, Texture,
};
use super::three::*;
use super::values::Tree;
use crate::geometry::Vec3;

const COMPRESSIONS: [&str; 3] = ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];
/// All that reading may add to the file's own bytes and nodes: decoded images, strips and instance matrices.
const MAX_ADDED_BYTES: usize = 256 << 20;
const MAX_NODES: usize = 200_000;

/// The snapshot and the bytes that its arrays point into.
pub fn read(bytes: &[u8]) -> Result<(Snapshot, Vec<u8>), String> {
    let (json, rest) = bytes.get(12..).and_then(chunk).ok_or("the GLB file is cut short")?;
    let file: Value = serde_json::from_slice(json).map_err(|error| format!("the GLB file is damaged ({error})"))?;
    let binary = if rest.is_empty() { rest } else { chunk(rest).ok_or("the GLB file is cut short")?.0 };
    if let Some(name) = list(&file["extensionsRequired"]).filter_map(Value::as_str).find(|it| COMPRESSIONS.contains(it))
    {
        return Err(format!("its meshes are packed with {name}, which is not read: export it without compression"));
    }
    if let Some(address) = list(&file["buffers"]).find_map(|buffer| buffer["uri"].as_str()) {
        return Err(format!("its geometry is not inside it but at {address:.60}"));
    }

    let call = Call { returned: "Group".to_owned(), group: true, ..Call::default() };
    let mut reader = Reader { file: &file, data: binary.to_vec(), limit: binary.len() + MAX_ADDED_BYTES, call };
    for material in list(&file["materials"]).chain([&Value::Null]) {
        let material = reader.material(material);
        reader.call.materials.push(material);
    }
    reader.nodes()?;
    let addresses =
        list(&file["images"]).filter_map(|image| image["uri"].as_str()).filter(|it| !it.starts_with("data:"));
    let external = |address: &str| External { means: "an image".into(), address: address.into(), stack: Vec::new() };
    let run = Run { calls: vec![reader.call], external: addresses.map(external).collect(), ..Run::default() };
    Ok((Snapshot { source: None, run }, reader.data))
}

fn chunk(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    rest.get(4..)?.split_at_checked(u32::from_le_bytes(*length) as usize)
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn index(value: &Value) -> Option<usize> {
    Some(u32::try_from(value.as_u64()?).ok()? as usize)
}

fn number(value: &Value, default: f64) -> Number {
    Number(value.as_f64().unwrap_or(default))
}

fn numbers<const N: usize>(value: &Value, default: [f64; N]) -> [f64; N] {
    std::array::from_fn(|at| number(&value[at], default[at]).0)
}

fn compose(shift: [f64; 3], turn: [f64; 4], scale: [f64; 3]) -> Matrix4<f64> {
    let turn = UnitQuaternion::new_normalize(Quaternion::from(turn)).to_homogeneous();
    turn.prepend_nonuniform_scaling(&scale.into()).append_translation(&Vec3::from(shift))
}

const NO_TURN: [f64; 4] = [0.0, 0.0, 0.0, 1.0];

struct Reader<'a> {
    file: &'a Value,
    data: Vec<u8>,
    /// How long `data` may get.
    limit: usize,
    call: Call,
}

impl<'a> Reader<'a> {
    /// The entry of one of the file's lists that a value points to, or null.
    fn entry(&self, table: &str, pointer: &Value) -> &'a Value {
        index(pointer).map_or(&Value::Null, |at| &self.file[table][at])
    }

    fn view(&self, view: &Value) -> Option<std::ops::Range<usize>> {
        let start = index(&view["byteOffset"]).unwrap_or(0);
        Some(start..start.checked_add(index(&view["byteLength"])?)?).filter(|range| range.end <= self.data.len())
    }

    fn accessor(&mut self, pointer: &Value) -> Result<Option<Attribute>, String> {
        if pointer.is_null() {
            return Ok(None);
        }
        let accessor = self.entry("accessors", pointer);
        if !accessor["sparse"].is_null() {
            return Err("it has sparse accessors, which are not read".to_owned());
        }
        let damaged = || format!("the GLB file is damaged (accessor {pointer})");
        let (kind, width) = match accessor["componentType"].as_u64() {
            Some(5120) => ("Int8Array", 1),
            Some(5121) => ("Uint8Array", 1),
            Some(5122) => ("Int16Array", 2),
            Some(5123) => ("Uint16Array", 2),
            Some(5125) => ("Uint32Array", 4),
            Some(5126) => ("Float32Array", 4),
            _ => return Err(damaged()),
        };
        let size = accessor["type"].as_str().and_then(|name| name.strip_prefix("VEC")?.parse().ok()).unwrap_or(1u8);
        let view = self.entry("bufferViews", &accessor["bufferView"]);
        let range = self.view(view).ok_or_else(damaged)?;
        self.call.arrays.push(Array { kind: kind.to_owned(), start: range.start, length: range.len() });
        Ok(Some(Attribute {
            array: self.call.arrays.len() - 1,
            size: Number(size.into()),
            stride: Number(number(&view["byteStride"], f64::from(size) * f64::from(width)).0 / f64::from(width)),
            offset: Number(number(&accessor["byteOffset"], 0.0).0 / f64::from(width)),
            count: number(&accessor["count"], 0.0),
            normalized: accessor["normalized"] == true,
            half: false,
        }))
    }

    fn add_array(&mut self, kind: &str, bytes: &[u8]) -> Option<usize> {
        (self.data.len() + bytes.len() <= self.limit).then(|| {
            self.call.arrays.push(Array { kind: kind.to_owned(), start: self.data.len(), length: bytes.len() });
            self.data.extend(bytes);
            self.call.arrays.len() - 1
        })
    }

    fn add_items(&mut self, size: u8, values: Vec<f64>) -> Result<Option<Attribute>, String> {
        let bytes: Vec<u8> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
        let array = self.add_array("Float64Array", &bytes).ok_or("it is too large to read")?;
        let (size, count) = (Number(size.into()), Number((values.len() / usize::from(size)) as f64));
        Ok(Some(Attribute { array, size, stride: size, count, ..Attribute::default() }))
    }

    /// The width, height and RGBA bytes of a PNG image.
    fn image(&self, image: &Value) -> Option<(u32, u32, Vec<u8>)> {
        let range = self.view(self.entry("bufferViews", &image["bufferView"]))?;
        let mut decoder = png::Decoder::new(Cursor::new(&self.data[range]));
        decoder.set_transformations(png::Transformations::normalize_to_color8() | png::Transformations::ALPHA);
        let mut reader = decoder.read_info().ok()?;
        let mut pixels = vec![0; reader.output_buffer_size().filter(|size| *size <= self.limit - self.data.len())?];
        let frame = reader.next_frame(&mut pixels).ok()?;
        if frame.color_type == png::ColorType::GrayscaleAlpha {
            pixels = pixels.as_chunks().0.iter().flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect();
        }
        Some((frame.width, frame.height, pixels))
    }

    fn texture(&mut self, reference: &Value) -> Option<usize> {
        let texture = Some(self.entry("textures", &reference["index"])).filter(|it| !it.is_null())?;
        let (width, height, pixels) = self.image(self.entry("images", &texture["source"])).unwrap_or_default();
        let (sampler, transform) =
            (self.entry("samplers", &texture["sampler"]), &reference["extensions"]["KHR_texture_transform"]);
        let ([x, y], [across, down]) =
            (numbers(&transform["offset"], [0.0; 2]), numbers(&transform["scale"], [1.0; 2]));
        let (sin, cos) = libm::sincos(number(&transform["rotation"], 0.0).0);
        let wrap = |mode: &Value| match mode.as_u64() {
            Some(33071) => CLAMP_WRAPPING,
            Some(33648) => MIRRORED_WRAPPING,
            _ => REPEAT_WRAPPING,
        };
        let texture = Texture {
            width: Number(width.into()),
            height: Number(height.into()),
            pixels: self.add_array("Uint8Array", &pixels),
            uploaded: true,
            srgb: true,
            wrap_s: wrap(&sampler["wrapS"]).into(),
            wrap_t: wrap(&sampler["wrapT"]).into(),
            format: RGBA_FORMAT.into(),
            component: UNSIGNED_BYTE_TYPE.into(),
            mag_filter: LINEAR_FILTER.into(),
            matrix: [cos * across, -sin * across, 0.0, sin * down, cos * down, 0.0, x, y, 1.0].map(Number),
            ..Texture::default()
        };
        self.call.textures.push(texture);
        Some(self.call.textures.len() - 1)
    }

    fn material(&mut self, source: &Value) -> Material {
        let (base, extension) =
            (&source["pbrMetallicRoughness"], |name: &str| &source["extensions"][format!("KHR_materials_{name}")]);
        let [red, green, blue, opacity] = numbers(&base["baseColorFactor"], [1.0; 4]).map(Number);
        Material {
            name: source["name"].as_str().unwrap_or_default().to_owned(),
            class: if extension("unlit").is_null() { "MeshStandardMaterial" } else { "MeshBasicMaterial" }.to_owned(),
            visible: true,
            color: Some([red, green, blue]),
            color_write: true,
            depth_test: true,
            depth_func: LESS_EQUAL_DEPTH.into(),
            blending: NORMAL_BLENDING.into(),
            emissive: Some(numbers(&source["emissiveFactor"], [0.0; 3]).map(Number)),
            emissive_intensity: Some(number(&extension("emissive_strength")["emissiveStrength"], 1.0)),
            roughness: Some(number(&base["roughnessFactor"], 1.0)),
            metalness: number(&base["metallicFactor"], 1.0),
            clearcoat: number(&extension("clearcoat")["clearcoatFactor"], 0.0),
            transmission: number(&extension("transmission")["transmissionFactor"], 0.0),
            transparent: source["alphaMode"] == "BLEND",
            opacity,
            alpha_test: if source["alphaMode"] == "MASK" { number(&source["alphaCutoff"], 0.5) } else { Number(0.0) },
            side: if source["doubleSided"] == true { DOUBLE_SIDE } else { FRONT_SIDE }.into(),
            vertex_colors: true,
            depth_write: source["alphaMode"] != "BLEND",
            maps: [self.texture(&base["baseColorTexture"]), self.texture(&source["emissiveTexture"]), None, None, None],
            ..Material::default()
        }
    }

    fn nodes(&mut self) -> Result<(), String> {
        let scene = &self.file["scenes"][index(&self.file["scene"]).unwrap_or(0)];
        self.call.nodes.push(Node { visible: true, ..Node::default() });
        let children = |pointers: &'a Value, parent: usize, first: usize, matrix: Matrix4<f64>| {
            let all: Vec<_> =
                list(pointers).zip(first..).map(|(pointer, child)| (pointer, parent, child, matrix)).collect();
            all.into_iter().rev()
        };
        let mut pending: Vec<_> = children(&scene["nodes"], 0, 0, Matrix4::identity()).collect();
        while let Some((pointer, parent, child, above)) = pending.pop() {
            let source = self.entry("nodes", pointer);
            let local = if source["matrix"].is_null() {
                let [shift, scale] =
                    [("translation", 0.0), ("scale", 1.0)].map(|(key, it)| numbers(&source[key], [it; 3]));
                compose(shift, numbers(&source["rotation"], NO_TURN), scale)
            } else {
                Matrix4::from_column_slice(&numbers(&source["matrix"], [0.0; 16]))
            };
            let (mesh, own, matrix) = (self.entry("meshes", &source["mesh"]), self.call.nodes.len(), above * local);
            let name = source["name"].as_str().or(mesh["name"].as_str()).unwrap_or_default().to_owned();
            let primitives: Vec<_> = list(&mesh["primitives"]).collect();
            let single = primitives.len() == 1;
            let node = if single { self.primitive(primitives[0], source, &matrix)? } else { Node::default() };
            self.call.nodes.push(Node { parent: Some(parent), child, name, visible: true, ..node });
            for (child, primitive) in primitives.iter().enumerate().filter(|_| !single) {
                let node = self.primitive(primitive, source, &matrix)?;
                self.call.nodes.push(Node { parent: Some(own), child, visible: true, ..node });
            }
            pending.extend(children(&source["children"], own, if single { 0 } else { primitives.len() }, matrix));
            if self.call.nodes.len() + pending.len() > MAX_NODES {
                return Err(format!("it has more than {MAX_NODES} nodes, or a node that holds itself"));
            }
        }
        Ok(())
    }

    fn primitive(&mut self, primitive: &Value, node: &Value, matrix: &Matrix4<f64>) -> Result<Node, String> {
        let mode = primitive["mode"].as_u64().unwrap_or(4);
        let kind = match mode {
            0 => return Ok(Node::default()),
            1 => Kind::Segments,
            2 => Kind::Loop,
            3 => Kind::Line,
            _ => Kind::Mesh,
        };
        let attributes = &primitive["attributes"];
        let (position, mut order) = (self.accessor(&attributes["POSITION"])?, self.accessor(&primitive["indices"])?);
        if mode > 4 {
            let tree = Tree { call: &self.call, data: &self.data };
            let (given, count) = (tree.items(order), tree.items(order.or(position)).map_or(0, |items| items.count));
            let corners = |last: usize| {
                if mode == 5 { [last - 2 + last % 2, last - 1 - last % 2, last] } else { [0, last - 1, last] }
            };
            let unrolled =
                (2..count).flat_map(corners).map(|place| super::pieces::vertex(given, place) as f64).collect();
            order = self.add_items(1, unrolled)?;
        }
        let (colour, uv) = (self.accessor(&attributes["COLOR_0"])?, self.accessor(&attributes["TEXCOORD_0"])?);
        let white = self.add_items(3, vec![1.0; 3])?.map(|it| Attribute { stride: Number(0.0), ..it });
        let colour = colour.or(white);
        let range = [Number(0.0), Number(f64::NAN)];
        self.call.geometries.push(Geometry {
            position,
            colour,
            uvs: [uv, None, None, None],
            index: order,
            range,
            ..Geometry::default()
        });
        let fallback = self.call.materials.len() - 1;
        let copies = &node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
        let matrices = self.instance_matrices(copies)?;
        let weights = node.get("weights").unwrap_or(&self.entry("meshes", &node["mesh"])["weights"]);
        Ok(Node {
            kind: Some(kind),
            matrix: std::array::from_fn(|at| Number(matrix[at])),
            geometry: Some(self.call.geometries.len() - 1),
            materials: vec![Some(index(&primitive["material"]).map_or(fallback, |material| material.min(fallback)))],
            instances: matrices.map(|matrices| matrices.count),
            matrices,
            colours: self.accessor(&copies["_COLOR_0"])?,
            deformed: !node["skin"].is_null() || list(weights).any(|weight| weight.as_f64() != Some(0.0)),
            ..Node::default()
        })
    }

    fn instance_matrices(&mut self, copies: &Value) -> Result<Option<Attribute>, String> {
        let given = [
            self.accessor(&copies["TRANSLATION"])?,
            self.accessor(&copies["ROTATION"])?,
            self.accessor(&copies["SCALE"])?,
        ];
        let [shift, turn, scale] = given.map(|attribute| Tree { call: &self.call, data: &self.data }.items(attribute));
        let Some(count) = shift.or(turn).or(scale).map(|items| items.count) else { return Ok(None) };
        if count > MAX_NODES {
            return Err(format!("it has a mesh with more than {MAX_NODES} instances"));
        }
        let matrix = |at| {
            let [shift, scale] =
                [(shift, 0.0), (scale, 1.0)].map(|(items, it)| items.map_or([it; 3], |items| items.get(at)));
            compose(shift, turn.map_or(NO_TURN, |items| items.get(at)), scale)
        };
        let values = (0..count).flat_map(|at| <[[f64; 4]; 4]>::from(matrix(at))).flatten().collect();
        self.add_items(16, values)
    }
}
