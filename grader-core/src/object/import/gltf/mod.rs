//! Reads a glTF file, binary or text, into the form of a snapshot, as Three.js's `GLTFLoader` would load it.

mod accessors;
mod bare;
mod buffers;
mod document;
mod materials;
mod nodes;
mod pose;

pub use bare::BareScene;
pub use document::addresses;

use super::snapshot::{External, Run, Snapshot};
use crate::input::Kit;

/// The snapshot and the bytes that its arrays point into. `beside` has the files that it names.
pub fn read(bytes: &[u8], beside: &Kit) -> Result<(Snapshot, Vec<u8>), String> {
    let (root, binary) = document::open(bytes)?;
    let mut store = accessors::Store::new(&root, buffers::load(&root, binary.as_deref(), beside)?);
    nodes::read(&mut store, &mut materials::Palette::new(beside))?;
    let absent = root.images.iter().filter_map(|image| image.uri.as_deref());
    let absent = absent.filter(|uri| !uri.starts_with("data:") && buffers::fetch(uri, beside).is_none());
    let external = |address: &str| External { means: "an image".into(), address: address.into(), stack: Vec::new() };
    let run = Run { calls: vec![store.call], external: absent.map(external).collect(), ..Run::default() };
    Ok((Snapshot { source: None, run }, store.data))
}
