//! Users' files, before any lane reads them: their packing, their format, kits, YAML and tasks.

mod file;
mod format;
mod job;
mod key;
mod kit;
mod name;
mod reply;
mod task;
mod yaml;

pub(crate) use file::{File, file_name, is_zip, zip_members};
pub use file::{Input, MAX_FILE_BYTES, check_size, sha256};
pub(crate) use format::{Format, PLACEMENTS_SCHEMA, describe, is_binary_stl, recognise};
pub use format::{has_step_extension, is_step};
pub(crate) use job::Job;
pub use job::Profile;
#[cfg(feature = "authoring")]
pub(crate) use key::OFFICIAL_KEYS;
pub(crate) use kit::Kit;
pub(crate) use name::abridged;
pub use reply::documents_in;
pub use task::{KeySource, Task, TaskHeader};
pub(crate) use yaml::from_yaml;
