//! Reads and writes the files that a command names.

mod bytes;
mod loaded;
mod read;
mod write;

pub use bytes::map_large_files;
pub use loaded::{Loaded, inputs, own_file};
pub use read::{TASK_FILE, json, kit, list, task};
pub use write::{PRIVATE, PUBLIC, create, ensure_not_input, is_standard_stream, protect, replace, save};
