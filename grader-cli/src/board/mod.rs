//! Gathers the runs of a board from files, and publishes them.

mod collection;
mod search;
mod secrets;
pub mod site;

pub use collection::Collection;
pub use secrets::redact_secrets;
