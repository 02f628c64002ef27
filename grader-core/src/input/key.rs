//! The standing of an answer key: whether it is official, and whether it is secret.

use plumbline_report::Key;

use super::file::{File, sha256};
use super::job::Job;

/// The SHA-256 of MARB's two gated answer keys: M3-CRETE, then PH-1.
pub(crate) const OFFICIAL_KEYS: [&str; 2] = [
    "b64d77a24e1339a4842d117fa877be84d97724f55a7636a0d9ba9e4f443dae57",
    "46eadaf7b20e791ba71752ac42f2ab1ef79ce04df99ddfb0a2fd2a97a2bd7c88",
];

impl Job<'_> {
    /// Says so when the reference is an official key, or is not the one that the task pins.
    pub fn key_note(&self, key: Option<&Key>) -> Option<String> {
        let pinning =
            self.task.as_ref().filter(|task| task.header.key.file.is_none() && task.header.key.sha256.is_some());
        match (key?, pinning) {
            (Key { official: true, .. }, _) => Some("The reference is MARB's official key.".to_owned()),
            (Key { held_out: false, .. }, Some(task)) => Some(format!(
                "The reference is not the key that task {} pins, so this grade does not compare with grades against that key.",
                task.header.task
            )),
            _ => None,
        }
    }

    pub fn key(&self, reference: &File, supplied_hash: &str) -> Key {
        let packed = reference.content.as_ptr() != reference.input.bytes.as_ptr();
        let content_hash = packed.then(|| sha256(&reference.content));
        let is = |hash: &str| {
            [Some(supplied_hash), content_hash.as_deref()]
                .into_iter()
                .flatten()
                .any(|own| own.eq_ignore_ascii_case(hash))
        };
        let official = OFFICIAL_KEYS.into_iter().any(is);
        let source = self.task.as_ref().map(|task| &task.header.key);
        let pinned = source.is_some_and(|key| key.file.is_none() && key.sha256.as_deref().is_some_and(is));
        Key { official, held_out: official || pinned }
    }
}
