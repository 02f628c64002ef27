//! What Pascal's schema asks of an item's asset.

use super::fields::Fields;

/// The places that Pascal loads a model from.
const SOURCES: [&str; 7] =
    ["/", "asset://", "blob:", "data:image/", "https://", "http://localhost", "http://127.0.0.1"];

/// Why Pascal refuses to load a file that has this asset.
pub(super) fn refusal(asset: Fields) -> Option<String> {
    let absent = ["name", "category", "thumbnail", "src"].into_iter().filter(|key| !asset.0[key].is_string());
    let absent: Vec<_> = absent.map(|key| format!("`{key}`")).collect();
    if !absent.is_empty() {
        return Some(format!("it has no {}", absent.join(", ")));
    }
    let is_allowed = asset.text("src").is_some_and(|source| SOURCES.iter().any(|start| source.starts_with(start)));
    (!is_allowed).then(|| "its `src` is not an absolute path or an https, asset or blob address".to_owned())
}
