//! A number with its name and meaning.

/// One headline number, ready to show.
#[derive(Debug, Clone, PartialEq)]
pub struct Figure {
    /// What is measured.
    pub label: &'static str,
    /// The value with its unit.
    pub value: String,
    /// What it means, in a line.
    pub meaning: &'static str,
}

impl Figure {
    pub(crate) fn new(label: &'static str, value: String, meaning: &'static str) -> Self {
        Self { label, value, meaning }
    }

    /// Which of a published method's gates did not pass.
    pub(crate) fn gates(outcomes: &[(&str, bool)], meaning: &'static str) -> Self {
        let failed: Vec<_> = outcomes.iter().filter(|(_, passed)| !passed).map(|(name, _)| *name).collect();
        let value =
            if failed.is_empty() { "all passed".to_owned() } else { format!("not passed: {}", failed.join(", ")) };
        Self::new("Gates", value, meaning)
    }
}
