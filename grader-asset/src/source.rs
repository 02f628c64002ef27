//! A module made ready to run, and what its text says.

use serde::Serialize;

use crate::trail::Label;

/// A module made ready to run.
#[derive(Debug, Clone, Default)]
pub struct Prepared {
    /// The JavaScript to run. There is none if the text does not parse, or imports anything but `three`.
    pub module: Option<String>,
    pub(crate) source: Source,
}

impl Prepared {
    /// Whether a module's text names one of the tables that only Three.js's renderer has.
    pub fn reads_shaders(text: &str) -> bool {
        ["ShaderLib", "ShaderChunk", "UniformsLib"].iter().any(|name| text.contains(name))
    }
}

/// What the core needs to know about the text. Lines count from 1.
#[derive(Debug, Clone, Default, Serialize)]
pub(crate) struct Source {
    /// Why it does not parse.
    pub error: Option<Mention>,
    /// Imports of anything but `three`.
    pub foreign: Vec<Mention>,
    /// The names imported from `three`.
    pub imported: Vec<Mention>,
    pub labels: Vec<Label>,
    /// For each line of the JavaScript: its line in the text, and the labels in force there.
    pub lines: Vec<(u32, Vec<usize>)>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Mention {
    pub text: String,
    pub line: Option<u32>,
}
