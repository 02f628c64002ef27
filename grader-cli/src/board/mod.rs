//! Gathers the runs of a board from files, and publishes them.

mod collection;
mod search;
mod secrets;
mod settings;
pub mod site;

pub use collection::Collection;
pub use secrets::redact_secrets;
pub use settings::Settings;
