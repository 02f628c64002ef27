//! What a file holds, for a page or a program that has to give files their roles.

use serde::{Deserialize, Serialize};

use crate::Lane;

/// What a file holds, going by its content.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// An assembly or a part, as STEP or as a mesh.
    Solids,
    /// MARB's assembly spec, with the names of the files that it cites.
    PlacementList(Vec<String>),
    /// An archive of parts, or a manifest that lists them.
    Kit,
    /// A Pascal scene.
    Scene,
    /// MARB-A's reference for a house.
    Layout,
    /// A Three.js module.
    Module,
    /// A glTF file with the names of the files that it cites, or what running a module gave.
    Object(Vec<String>),
    /// Which meshes of an object are which parts of its task.
    Bindings,
    /// What a vision model, a judge or a person said of an object.
    Answers,
    /// A task file.
    Task(TaskEntry),
    /// Nothing that a grade can use, with what it is instead, such as `it is a picture`.
    Other(String),
}

/// What a list of tasks says of one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TaskEntry {
    /// Its name.
    pub name: String,
    /// The kind of work that it asks for.
    pub lane: Option<Lane>,
    /// What it asks for, in a line.
    pub title: Option<String>,
    /// The name of the answer key that it includes.
    pub key_file: Option<String>,
}

impl Kind {
    /// The lane that uses such a file.
    pub fn lane(&self) -> Option<Lane> {
        match self {
            Self::Solids | Self::PlacementList(_) | Self::Kit => Some(Lane::Assembly),
            Self::Scene | Self::Layout => Some(Lane::House),
            Self::Module | Self::Object(_) | Self::Bindings | Self::Answers => Some(Lane::Object),
            Self::Task(entry) => entry.lane,
            Self::Other(_) => None,
        }
    }

    /// Whether such a file can be graded.
    pub fn can_be_submission(&self) -> bool {
        matches!(self, Self::Solids | Self::PlacementList(_) | Self::Scene | Self::Module | Self::Object(_))
    }

    /// Whether such a file can be an answer key.
    pub fn can_be_reference(&self) -> bool {
        matches!(self, Self::Solids | Self::PlacementList(_) | Self::Scene | Self::Layout)
    }

    /// The names of the other files that it needs.
    pub fn cited(&self) -> &[String] {
        if let Self::PlacementList(names) | Self::Object(names) = self { names } else { &[] }
    }

    /// What the file is, as a clause.
    pub fn description(&self) -> &str {
        match self {
            Self::Solids => "it is a CAD model",
            Self::PlacementList(_) => "it is a placement list",
            Self::Kit => "it is a kit of parts",
            Self::Scene => "it is a Pascal scene",
            Self::Layout => "it is a house's layout",
            Self::Module => "it is a Three.js module",
            Self::Object(_) => "it is a 3D object",
            Self::Bindings => "it is a bindings file",
            Self::Answers => "it is an answers file",
            Self::Task(_) => "it is a task file",
            Self::Other(clause) => clause,
        }
    }
}
