//! Gathers a glTF file's buffers, and unpacks the views that meshopt compressed.

use std::borrow::Cow;
use std::ops::Range;

use data_url::DataUrl;
use gltf::json::Root;
use optimesh::{indexcodec, vertexcodec, vertexfilter};
use serde::Deserialize;

use super::document::{damaged, path_of};
use crate::input::Kit;

/// All that unpacking and posing may add to a file's own bytes.
pub const MAX_ADDED_BYTES: usize = 256 << 20;
pub const TOO_LARGE: &str = "it is too large to read";

/// All buffers end to end, and each view's place in them.
pub struct Buffers {
    pub data: Vec<u8>,
    pub views: Vec<Option<Range<usize>>>,
}

/// A view under `EXT_meshopt_compression` or `KHR_meshopt_compression`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Packed {
    buffer: usize,
    #[serde(default)]
    byte_offset: u64,
    byte_length: u64,
    byte_stride: usize,
    count: usize,
    mode: String,
    filter: Option<String>,
}

/// The content of a data URI, or of the file that a URI names.
pub fn fetch<'a>(uri: &str, beside: &'a Kit) -> Option<Cow<'a, [u8]>> {
    match DataUrl::process(uri) {
        Ok(url) => Some(url.decode_to_vec().ok()?.0.into()),
        Err(_) => beside.find(&path_of(uri)).filter(|_| !uri.contains(':')).map(|file| file.bytes.into()),
    }
}

pub fn load(root: &Root, mut binary: Option<&[u8]>, beside: &Kit) -> Result<Buffers, String> {
    let (mut data, mut buffers) = (Vec::new(), Vec::new());
    let mut fetched = rustc_hash::FxHashMap::<Option<&str>, Range<usize>>::default();
    for buffer in &root.buffers {
        let uri = buffer.uri.as_deref();
        if let Some(known) = uri.and_then(|_| fetched.get(&uri)) {
            buffers.push(known.clone());
            continue;
        }
        let content = match uri {
            Some(uri) => {
                fetch(uri, beside).ok_or_else(|| format!("its buffer {uri:.60} is not beside it, or is damaged"))?
            }
            None => binary.take().unwrap_or_default().into(),
        };
        buffers.push(data.len()..data.len() + content.len());
        fetched.insert(uri, data.len()..data.len() + content.len());
        data.extend_from_slice(&content);
    }
    let within = |buffer: usize, offset: u64, length: u64| {
        let whole = buffers.get(buffer).filter(|whole| offset.saturating_add(length) <= whole.len() as u64)?;
        Some(whole.start + offset as usize..whole.start + (offset + length) as usize)
    };

    let (limit, mut views) = (data.len() + MAX_ADDED_BYTES, Vec::new());
    for (index, view) in root.buffer_views.iter().enumerate() {
        let mut extensions = view.extensions.iter().flat_map(|it| &it.others);
        let Some((_, packed)) = extensions.find(|(name, _)| name.ends_with("_meshopt_compression")) else {
            views.push(within(view.buffer.value(), view.byte_offset.map_or(0, |it| it.0), view.byte_length.0));
            continue;
        };
        let packed = Packed::deserialize(packed).map_err(damaged)?;
        if packed.count.saturating_mul(packed.byte_stride) > limit - data.len() {
            return Err(TOO_LARGE.to_owned());
        }
        let source = within(packed.buffer, packed.byte_offset, packed.byte_length);
        let bytes = source.and_then(|range| unpack(&packed, &data[range]));
        let bytes = bytes.ok_or_else(|| damaged(format!("compressed view {index}")))?;
        views.push(Some(data.len()..data.len() + bytes.len()));
        data.extend(bytes);
    }
    Ok(Buffers { data, views })
}

fn unpack(&Packed { count, byte_stride: stride, ref mode, ref filter, .. }: &Packed, source: &[u8]) -> Option<Vec<u8>> {
    if mode != "ATTRIBUTES" {
        let mut indices = vec![0_u32; count * usize::from(matches!(stride, 2 | 4))];
        match mode.as_str() {
            "TRIANGLES" if count.is_multiple_of(3) => indexcodec::decode_index_buffer(&mut indices, source).ok()?,
            "INDICES" => indexcodec::decode_index_sequence(&mut indices, source).ok()?,
            _ => return None,
        }
        return Some(indices.into_iter().flat_map(|index| index.to_le_bytes().into_iter().take(stride)).collect());
    }
    let is_valid = (4..=256).contains(&stride) && stride.is_multiple_of(4);
    let mut bytes = is_valid.then(|| vec![0; count * stride])?;
    vertexcodec::decode_vertex_buffer(&mut bytes, count, stride, source).ok()?;
    match (filter.as_deref().unwrap_or("NONE"), stride) {
        ("NONE", _) => Some(bytes),
        ("OCTAHEDRAL", 4) => Some(filtered(&bytes, vertexfilter::decode_filter_oct8)),
        ("OCTAHEDRAL", 8) => Some(filtered(&bytes, vertexfilter::decode_filter_oct16)),
        ("QUATERNION", 8) => Some(filtered(&bytes, vertexfilter::decode_filter_quat)),
        ("EXPONENTIAL", _) => Some(filtered(&bytes, vertexfilter::decode_filter_exp)),
        ("COLOR", 4) => Some(filtered(&bytes, vertexfilter::decode_filter_color8)),
        ("COLOR", 8) => Some(filtered(&bytes, vertexfilter::decode_filter_color16)),
        _ => None,
    }
}

fn filtered<T: bytemuck::Pod>(bytes: &[u8], filter: fn(&mut [T])) -> Vec<u8> {
    let mut values: Vec<T> = bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect();
    filter(&mut values);
    bytemuck::cast_slice(&values).to_vec()
}
