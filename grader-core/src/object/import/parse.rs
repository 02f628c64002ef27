//! Reads the bytes that a sandbox wrote: a signature, the length of the JSON in four bytes, the JSON, then arrays.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::snapshot::{Array, Call, Number, Run, Snapshot, Source};
use crate::view::appearance::Writing;

const SIGNATURE: &[u8] = b"PLUMBSN2";

#[derive(Default, Deserialize)]
#[serde(default)]
struct Envelope {
    source: Option<Source>,
    run: Run,
    host: Host,
    origins: Origins,
    /// Each result, after the offset of its arrays.
    calls: Vec<(usize, Call)>,
    canvases: BTreeMap<usize, Canvas>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Host {
    repeats: bool,
    /// Whether the module read pixels that a browser would have painted otherwise.
    guessed: bool,
    short_stack: bool,
}

/// The variables that held each thing of the first result, and the lines that made each node.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Origins {
    nodes: Vec<Vec<String>>,
    stacks: Vec<Vec<u32>>,
    geometries: Vec<Vec<String>>,
    materials: Vec<Vec<String>>,
}

#[derive(Deserialize)]
struct Canvas {
    start: usize,
    size: [usize; 2],
    exact: bool,
    writing: Vec<Written>,
}

#[derive(Deserialize)]
struct Written {
    text: String,
    corners: [[Number; 2]; 3],
    intact: f64,
}

/// The snapshot and the bytes that its arrays point into.
pub fn parse(bytes: &[u8]) -> Result<(Snapshot, &[u8]), String> {
    let split = || {
        let (length, rest) = bytes.strip_prefix(SIGNATURE)?.split_first_chunk()?;
        rest.split_at_checked(u32::from_le_bytes(*length) as usize)
    };
    let (json, data) = split().ok_or("its snapshot is cut short, or from another version")?;
    let Envelope { source, mut run, host, origins, calls, canvases } =
        serde_json::from_slice(json).map_err(|error| format!("its snapshot cannot be read ({error})"))?;
    for (offset, mut call) in calls {
        call.arrays.iter_mut().for_each(|array| array.start = array.start.saturating_add(offset));
        add_canvases(&mut call, &canvases);
        run.calls.push(call);
    }
    add_doubts(&mut run, host.guessed);
    if let Some(first) = run.calls.first_mut() {
        first.nodes.iter_mut().zip(origins.nodes).for_each(|(node, names)| node.variables = names);
        first.nodes.iter_mut().zip(origins.stacks).for_each(|(node, stack)| node.stack = stack);
        first.geometries.iter_mut().zip(origins.geometries).for_each(|(geometry, names)| geometry.variables = names);
        first.materials.iter_mut().zip(origins.materials).for_each(|(material, names)| material.variables = names);
    }
    Ok((Snapshot { source, run: Run { repeats: host.repeats, short_stack: host.short_stack, ..run } }, data))
}

fn add_canvases(call: &mut Call, canvases: &BTreeMap<usize, Canvas>) {
    let mut arrays = BTreeMap::new();
    for texture in &mut call.textures {
        let Some(canvas) = texture.canvas.and_then(|number| canvases.get(&number)) else { continue };
        texture.pixels = Some(*arrays.entry(texture.canvas).or_insert_with(|| {
            let length = canvas.size[0].saturating_mul(canvas.size[1]).saturating_mul(4);
            call.arrays.push(Array { kind: "Uint8Array".to_owned(), start: canvas.start, length });
            call.arrays.len() - 1
        }));
        let writing = |it: &Written| Writing {
            text: it.text.clone(),
            corners: it.corners.map(|corner| corner.map(|value| f64::from(value.or(0.0))).into()),
            intact: it.intact,
        };
        (texture.writing, texture.inexact) = (canvas.writing.iter().map(writing).collect(), !canvas.exact);
    }
}

/// Marks the nodes that a browser may draw otherwise than they were captured.
fn add_doubts(run: &mut Run, guessed: bool) {
    let Some(first) = run.calls.first_mut() else { return };
    let scripted =
        run.scripted.iter().map(|it| (it.node, format!("runs code of its own as it is drawn (`{}`)", it.through)));
    let deferred = run.deferred.iter().map(|means| (0, format!("may be changed by code that waits on `{means}`")));
    let guessed =
        guessed.then(|| (0, "may be built from the pixels of a canvas that was not painted exactly".to_owned()));
    for (node, why) in scripted.chain(deferred).chain(guessed) {
        if let Some(node) = first.nodes.get_mut(node) {
            node.unknown.get_or_insert(why);
        }
    }
}
