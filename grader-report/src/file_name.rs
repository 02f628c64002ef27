//! The parts of a file's name. Any input may be gzipped, which says nothing of what it is.

/// A name without any `.gz`.
pub fn unzipped(name: &str) -> &str {
    name.trim_end_matches(".gz")
}

/// A name without its extension and any `.gz`.
pub fn stem(name: &str) -> &str {
    let name = unzipped(name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Whether a name is that of a JSON file, which may be gzipped.
pub fn is_json(name: &str) -> bool {
    unzipped(name).ends_with(".json")
}
