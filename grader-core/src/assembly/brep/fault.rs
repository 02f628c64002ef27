//! What is wrong with one record.

use std::fmt;

/// A record that cannot be used, and why. It is boxed so that results on the hot path stay small.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Fault(Box<(u64, String)>);

impl Fault {
    #[cold]
    pub fn new(entity: u64, problem: impl Into<String>) -> Self {
        Self(Box::new((entity, problem.into())))
    }

    /// The record's id.
    pub fn entity(&self) -> u64 {
        self.0.0
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "record #{} {}", self.0.0, self.0.1)
    }
}
