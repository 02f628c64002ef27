//! Names that come from users' files.

/// A name is copied to each placement and each finding, so no more than this of it is kept.
const MAX_NAME_BYTES: usize = 200;

/// As much of a name as is kept.
pub(crate) fn abridged(name: &str) -> &str {
    &name[..name.floor_char_boundary(MAX_NAME_BYTES)]
}
