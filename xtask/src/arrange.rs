//! Puts similar functions of a WebAssembly module side by side, because gzip finds repeats only within 32 kB.

use std::collections::HashMap;

use anyhow::Result;
use wasm_encoder::{NameMap, NameSection, Section};
use wasmparser::{Parser, Payload};

/// Functions are alike by the runs of this many bytes that they share.
const RUN: usize = 6;
/// How many bytes later a function's pull has fallen to a third.
const REACH: f64 = 10_000.0;

/// Names the functions of a module without names, so that `wasm-opt --reorder-functions-by-name` arranges them.
pub fn name_by_likeness(module: &mut Vec<u8>) -> Result<()> {
    let (mut imported, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            // wasm-bindgen imports nothing but functions.
            Payload::ImportSection(imports) => imported = imports.count(),
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let mut names = NameMap::new();
    for (function, rank) in (imported..).zip(ranks(&bodies)) {
        names.append(function, &format!("f{rank:07}"));
    }
    let mut section = NameSection::new();
    section.functions(&names);
    section.append_to(module);
    Ok(())
}

/// The place of each function, when the next is always the one most like the latest few.
fn ranks(bodies: &[&[u8]]) -> Vec<usize> {
    let mut holders: HashMap<&[u8], Vec<usize>> = HashMap::new();
    let mut runs = vec![Vec::new(); bodies.len()];
    for (function, body) in bodies.iter().enumerate() {
        for run in body.windows(RUN) {
            let holders = holders.entry(run).or_default();
            if holders.last() != Some(&function) {
                holders.push(function);
                runs[function].push(run);
            }
        }
    }
    let scales: Vec<f64> = bodies.iter().map(|body| (body.len() as f64 + 20.0).sqrt()).collect();
    let (mut ranks, mut pulls) = (vec![None; bodies.len()], vec![0.0f64; bodies.len()]);
    for rank in 0..bodies.len() {
        let left = (0..bodies.len()).filter(|&function| ranks[function].is_none());
        let Some(next) = left.max_by(|&a, &b| pulls[a].total_cmp(&pulls[b])) else { break };
        ranks[next] = Some(rank);
        let fading = (-(bodies[next].len() as f64) / REACH).exp();
        pulls.iter_mut().for_each(|pull| *pull *= fading);
        for sharing in runs[next].iter().map(|run| &holders[run]) {
            let rarity = (sharing.len() as f64).powf(-0.7);
            sharing.iter().for_each(|&other| pulls[other] += rarity / (scales[next] * scales[other]));
        }
    }
    ranks.into_iter().flatten().collect()
}
