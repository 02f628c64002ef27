//! Why something could not be graded.

/// Why something could not be graded: one message for the user, naming the file at fault.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct Error {
    /// The name of the input at fault.
    pub file: String,
    /// What is wrong with it.
    pub cause: String,
}

impl Error {
    pub(crate) fn new(file: &str, cause: impl ToString) -> Self {
        Self { file: file.to_owned(), cause: cause.to_string() }
    }
}
