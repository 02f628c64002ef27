//! Tells a host what a long grade is doing.

use std::fmt;

/// A step of a grade. They come in this order, and a lane leaves out those that it does not have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Unpacking and parsing the files.
    Reading,
    /// Turning exact surfaces into triangles.
    Meshing,
    /// Pairing parts with those of the reference.
    Matching,
    /// Running the checks.
    Checking,
}

impl Stage {
    /// What to show a person who waits.
    pub fn label(self) -> &'static str {
        match self {
            Self::Reading => "Reading the files",
            Self::Meshing => "Meshing the parts",
            Self::Matching => "Matching the parts",
            Self::Checking => "Running the checks",
        }
    }
}

/// Called as each [`Stage`] begins, from any thread.
#[derive(Clone, Copy)]
pub struct Progress<'a>(pub &'a (dyn Fn(Stage) + Sync));

impl Progress<'_> {
    pub(crate) fn begin(self, stage: Stage) {
        self.0(stage);
    }
}

impl Default for Progress<'_> {
    /// Tells no one.
    fn default() -> Self {
        Self(&|_| {})
    }
}

impl fmt::Debug for Progress<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Progress")
    }
}
