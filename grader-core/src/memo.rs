//! Keeps the work done on a reference, so that a batch does it once.

use std::sync::OnceLock;

use plumbline_report::Inputs;

use crate::assembly::Prepared;

/// What a grade learned about everything but its submission. Reports are the same with it as without.
///
/// All the requests that share one must have the same reference, task, kit and spec.
#[derive(Default)]
pub struct Memo {
    /// The reference, if it had to be unpacked.
    pub(crate) unpacked: OnceLock<Option<Vec<u8>>>,
    pub(crate) inputs: OnceLock<Inputs>,
    pub(crate) key_note: OnceLock<Option<String>>,
    pub(crate) assembly: OnceLock<Prepared>,
}

impl std::fmt::Debug for Memo {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Memo")
    }
}
