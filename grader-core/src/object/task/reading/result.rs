//! What reading gives, and the words that it is compared with.

/// What a look at some lettering gave, from the best news to the least telling.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reading {
    /// It says this.
    Read(String),
    /// It reads better mirrored or upside down, in whole or in part, as this says.
    Reversed(&'static str),
    /// It certainly says this instead.
    Other(String),
    /// It may be right, but for this.
    Unsure(String),
    /// There is nothing like a letter.
    Blank,
}

/// The words of a text, in capitals and digits.
pub fn words(text: &str) -> Vec<String> {
    let word =
        |word: &str| word.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_uppercase).collect::<String>();
    text.split_whitespace().map(word).filter(|word| !word.is_empty()).collect()
}
