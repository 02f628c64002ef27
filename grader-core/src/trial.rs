//! Submissions with known defects, which try a task.

/// A submission made from a key, to try a task with.
pub struct Trial {
    /// What was done to the key.
    pub change: String,
    /// What a sound task says about it.
    pub expect: Expect,
    /// A placement list over the kit's parts, or a Pascal scene.
    pub json: String,
}

/// What a sound task says about a [`Trial`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Expect {
    /// It scores in full.
    Perfect,
    /// It fails.
    Fails,
    /// It fails, and scores low.
    ScoresLow,
}
