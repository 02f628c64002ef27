//! Grades many runs into a folder that `board` reads.
//!
//! The command line is trusted, and nothing in a run's folder is. Runs are found ([`folders`], [`registries`]), given
//! their tasks ([`filing`]), and graded in another process ([`supervisor`], [`worker`]).

mod filing;
mod folders;
mod grade;
mod layout;
mod logs;
mod marb_statistics;
mod names;
mod plan;
mod registries;
mod setting;
mod store;
mod supervisor;
mod worker;

pub use self::filing::file_runs;
pub use self::grade::{Batch, Done};
pub use self::layout::discover;
pub use self::marb_statistics::marb_statistics;
pub use self::names::cell_and_seed;
pub use self::plan::{Planned, Remarks};
pub use self::registries::Registry;
pub use self::setting::Settings;
pub use self::store::Store;
pub use self::supervisor::Supervisor;
pub use self::worker::serve;
