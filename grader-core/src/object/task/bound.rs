//! The pieces that are taken to be one of a task's parts.

/// The pieces of one part. It has none if it was looked for and not found.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Bound {
    /// Sets of pieces that are each said to be one of the part.
    pub named: Vec<Vec<usize>>,
    /// Pieces that are only said to belong to it.
    pub loose: Vec<usize>,
    /// The same as `named`, by the innermost names: each `log`, where `named` has the `pile`.
    pub finer: Vec<Vec<usize>>,
    /// Whether `named` is the last word on what its items are, and so on whether it has any.
    pub listed: bool,
}

/// One way to read an object: the pieces of each of the task's parts, unless nothing is known of it.
pub type Reading = Vec<Option<Bound>>;

impl Bound {
    pub fn loose(pieces: Vec<usize>) -> Self {
        Self { loose: pieces, ..Self::default() }
    }

    /// A part that the object surely lacks.
    pub fn absent() -> Self {
        Self { listed: true, ..Self::default() }
    }

    pub fn pieces(&self) -> impl Iterator<Item = usize> {
        self.named.iter().flatten().chain(&self.loose).copied()
    }

    pub fn retain(&mut self, keep: impl Fn(usize) -> bool) {
        self.loose.retain(|&piece| keep(piece));
        for sets in [&mut self.named, &mut self.finer] {
            sets.iter_mut().for_each(|set| set.retain(|&piece| keep(piece)));
            sets.retain(|set| !set.is_empty());
        }
    }
}
