//! What the names of files and folders say of a run.

use std::path::Path;

use plumbline_core::{has_assembly_extension, has_step_extension};
use plumbline_report::{Lane, file_name};

/// What a run's submission is called, by precedence. Each may be gzipped.
const SUBMISSIONS: [&str; 7] =
    ["export.step", "placements.yaml", "placements.json", "scene.json", "run_scene.json", "asset.ts", "asset.glb"];
pub const RUN_LOG: &str = "run_log.yaml";
pub const COMPLETION: &str = "completion.json";
pub const REQUEST: &str = "request.json";
pub const GENERATION: &str = "generation.json";
pub const BINDINGS: &str = "bindings.json";

/// The names that MARB gives to six cells.
const ALIASES: [(&str, &str); 6] = [
    ("opus48_cadquery", "Opus 4.8 · CadQuery"),
    ("opus48_fusion", "Opus 4.8 · Fusion"),
    ("opus47_cadquery", "Opus 4.7 · CadQuery"),
    ("opus47_fusion", "Opus 4.7 · Fusion"),
    ("codex_cadquery", "GPT-5 Codex · CadQuery"),
    ("codex_fusion", "GPT-5 Codex · Fusion"),
];

pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A file's name without its extension and any `.gz`.
pub fn stem(path: &Path) -> String {
    file_name::stem(&name(path)).to_owned()
}

pub fn is_step(path: &Path) -> bool {
    has_step_extension(&name(path))
}

pub fn is_assembly(path: &Path) -> bool {
    has_assembly_extension(&name(path))
}

/// The place of a file's name among the usual names of a submission.
pub fn precedence(path: &Path) -> Option<usize> {
    let name = name(path);
    SUBMISSIONS.iter().position(|known| *known == file_name::unzipped(&name))
}

/// Whether a file could be a submission: it has such an extension, and is not one of a run's records.
pub fn is_candidate(path: &Path) -> bool {
    let name = name(path).to_ascii_lowercase();
    let is_record =
        [RUN_LOG, COMPLETION, REQUEST, GENERATION, BINDINGS].contains(&&*name) || name.starts_with("response-");
    !is_record && (lane_by_name(path).is_some() || file_name::is_json(&name))
}

/// The lane that a submission's name settles. Any other JSON file may be a scene or a placement list.
pub fn lane_by_name(path: &Path) -> Option<Lane> {
    let name = name(path).to_ascii_lowercase();
    match file_name::unzipped(&name).rsplit('.').next()? {
        _ if has_assembly_extension(&name) => Some(Lane::Assembly),
        "json" if name.starts_with("placements") => Some(Lane::Assembly),
        "json" if precedence(path).is_some() => Some(Lane::House),
        "yaml" | "yml" => Some(Lane::Assembly),
        "ts" | "mts" | "js" | "mjs" | "glb" | "gltf" => Some(Lane::Object),
        _ => None,
    }
}

/// The number in a name that says nothing else, such as `2`, `run2` or `seed_2`.
pub fn attempt_number(name: &str) -> Option<&str> {
    let after = |word: &&str| Some(name.strip_prefix(*word)?.trim_start_matches(['_', '-']));
    Some(["run", "seed", "attempt"].iter().find_map(after).unwrap_or(name)).filter(|rest| is_number(rest))
}

/// Whether a name is that of one run, by the number at its end.
pub fn is_seeded(name: &str) -> bool {
    attempt_number(name).is_some() || split_seed(name).is_some()
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The cell and the seed of a name that ends in `_<digits>` or `_seed<digits>`.
pub fn split_seed(name: &str) -> Option<(&str, &str)> {
    let (cell, seed) = name.rsplit_once('_')?;
    Some((cell, seed.strip_prefix("seed").unwrap_or(seed))).filter(|(_, seed)| is_number(seed))
}

/// The cell and the seed that a file's name stands for.
pub fn cell_and_seed(stem: &str) -> (String, &str) {
    split_seed(stem).map_or((stem.to_owned(), "1"), |(cell, seed)| (cell_name(cell), seed))
}

pub fn cell_name(folder: &str) -> String {
    ALIASES
        .iter()
        .find(|(known, _)| *known == folder)
        .map_or_else(|| folder.replace('_', " · "), |(_, name)| name.to_string())
}
