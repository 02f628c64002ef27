//! Reads and writes the files that a command names.

mod bytes;
mod loaded;
mod read;
mod write;

pub use bytes::map_large_files;
pub use loaded::{Loaded, inputs, own_file};
pub use read::{TASK_FILE, json, kit, list, task};
pub use write::{PRIVATE, PUBLIC, cannot_write, create, ensure_not_input, is_standard_stream, protect, replace, save};

/// A folder of Plumbline's in the user's cache. It may not exist yet.
pub fn cache(name: &str) -> Option<std::path::PathBuf> {
    Some(dirs::cache_dir()?.join("plumbline").join(name))
}
