//! The JSON of a glTF file, and whether it can be honoured.

use std::borrow::Cow;

use gltf::json::root::Get;
use gltf::json::{Index, Root, Value};
use percent_encoding::percent_decode_str;

/// Extensions that are applied, or that change nothing which is measured. Textures in a format that is not read count as
/// unknown.
const HONOURED: [&str; 23] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_materials_bump",
    "EXT_texture_avif",
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
];
const GLB_HEADER_BYTES: usize = 12;

/// The binary chunk of a GLB file.
type Binary<'a> = Cow<'a, [u8]>;

pub fn damaged(what: impl std::fmt::Display) -> String {
    format!("the glTF file is damaged ({what})")
}

/// The entry of one of the file's lists.
pub fn entry<T>(root: &Root, index: Index<T>) -> Result<&T, String>
where
    Root: Get<T>,
{
    root.get(index).ok_or_else(|| damaged(format!("it refers to entry {index} of a list that is shorter")))
}

/// The JSON, and the binary chunk if there is one.
fn parse(bytes: &[u8]) -> Result<(Value, Option<Binary<'_>>), String> {
    let (json, binary) = if bytes.starts_with(b"glTF") {
        let length = bytes.get(8..).and_then(<[u8]>::first_chunk).map(|length| u32::from_le_bytes(*length) as usize);
        let whole = bytes.get(..length.unwrap_or(0)).filter(|whole| whole.len() > GLB_HEADER_BYTES);
        let glb = gltf::Glb::from_slice(whole.ok_or("the GLB file is cut short")?).map_err(damaged)?;
        (glb.json, glb.bin)
    } else {
        (bytes.into(), None)
    };
    Ok((serde_json::from_str(&encoding_rs::UTF_8.decode(&json).0).map_err(damaged)?, binary))
}

pub fn open(bytes: &[u8]) -> Result<(Root, Option<Binary<'_>>), String> {
    let (mut json, binary) = parse(bytes)?;
    if let Some(version) = json["asset"]["version"].as_str().filter(|version| !version.starts_with("2.")) {
        return Err(format!("it is glTF {version:.9}, and only version 2 is read"));
    }
    // The crate insists on a list that Blender leaves out of an empty scene.
    let scenes = json.get_mut("scenes").and_then(Value::as_array_mut).into_iter().flatten();
    for scene in scenes.filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    let root: Root = serde_json::from_value(json).map_err(damaged)?;
    match root.extensions_required.iter().find(|name| !HONOURED.contains(&name.as_str())) {
        Some(name) => Err(format!("it requires the extension {name:.60}, which is not read: export it without that")),
        None => Ok((root, binary)),
    }
}

/// The path that a relative URI stands for.
pub fn path_of(uri: &str) -> Cow<'_, str> {
    percent_decode_str(uri).decode_utf8_lossy()
}

/// The paths of the buffers and images that a file does not hold itself.
pub fn addresses(bytes: &[u8]) -> Vec<String> {
    let json = parse(bytes).map(|(json, _)| json).unwrap_or_default();
    let entries = ["buffers", "images"].into_iter().filter_map(|list| json[list].as_array()).flatten();
    let uris = entries.filter_map(|entry| entry["uri"].as_str()).filter(|uri| !uri.contains(':'));
    let paths: std::collections::BTreeSet<_> = uris.map(|uri| path_of(uri).into_owned()).collect();
    paths.into_iter().collect()
}
