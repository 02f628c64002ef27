//! Reads YAML, or JSON, which is part of it. A mistake names its line.

#[cfg(test)]
mod tests;

use serde::de::DeserializeOwned;

use super::file::{File, Input};
use crate::error::Error;

/// Enough for a placement list of the most solids allowed.
const MAX_VALUES: usize = 8_000_000;
/// All the text of a file's values, with what its aliases repeat.
const MAX_TEXT_BYTES: usize = 128 << 20;

pub(crate) fn from_yaml<T: DeserializeOwned>(file: &File) -> Result<T, Error> {
    // The library's own limits suit configuration files. A long list may repeat one anchor in every entry.
    let budget = serde_saphyr::budget! {
        max_events: 2 * MAX_VALUES,
        max_nodes: MAX_VALUES,
        max_aliases: MAX_VALUES,
        max_anchors: MAX_VALUES,
        max_merge_keys: MAX_VALUES,
        max_recorded_anchor_events: 2 * MAX_VALUES,
        max_recorded_anchor_bytes: MAX_TEXT_BYTES,
        max_total_scalar_bytes: MAX_TEXT_BYTES,
        enforce_alias_anchor_ratio: false,
    };
    let alias_limits = serde_saphyr::alias_limits! { max_total_replayed_events: 2 * MAX_VALUES };
    let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false, budget: budget, alias_limits: alias_limits };
    // Of the library's readers, this one passes over the empty document that a stray `---` makes.
    let documents: Vec<T> = serde_saphyr::from_str_multiple_with_options(&file.text(), options)
        .map_err(|error| file.error(error.render_with_formatter(&serde_saphyr::UserMessageFormatter)))?;
    let [only] = documents
        .try_into()
        .map_err(|all: Vec<T>| file.error(format!("it holds {} YAML documents, and one was expected", all.len())))?;
    Ok(only)
}

impl Input<'_> {
    /// Its content as YAML.
    ///
    /// # Errors
    /// When it is not YAML of that type.
    pub fn yaml<T: DeserializeOwned>(&self) -> Result<T, Error> {
        from_yaml(&File::open(*self)?)
    }
}
