//! Grading for another program, which goes on running afterwards and may hold its files in memory.

use std::path::PathBuf;

use anyhow::Result;
use plumbline_core::{Graded, Profile};
use plumbline_report::board::Role;

use crate::files::{self, Loaded};
use crate::grading::{self, Options};
use crate::three;

/// One input of a grade.
pub enum Source {
    /// As on the command line, so it may also be a kit's folder or a built-in task's name.
    Path(PathBuf),
    /// A file's content, and the name that reports give it. Without one it is named for its role.
    Bytes(Vec<u8>, Option<String>),
}

/// What to grade against. Each field is the flag of `plumbline grade` with that name.
#[derive(Default)]
pub struct Terms {
    /// `--ref`
    pub reference: Option<Source>,
    /// `--task`
    pub task: Option<Source>,
    /// `--kit`
    pub kit: Option<Source>,
    /// `--spec`
    pub spec: Option<Source>,
    /// `--bindings`
    pub bindings: Option<Source>,
    /// `--profile`
    pub profile: Profile,
}

/// Grades any number of submissions, on any threads, as `plumbline grade` would. It prepares the key once.
///
/// A Three.js module runs in a child process, so a program that grades one has to register a [`Host`](crate::Host).
pub struct Grader {
    options: Options,
    grader: grading::Grader,
}

impl Grader {
    /// Reads the task, the key and the parts.
    ///
    /// # Errors
    /// When one cannot be read. What is wrong inside one shows at the first grade.
    pub fn new(terms: Terms) -> Result<Self> {
        let mut held = Vec::new();
        let mut path = |source: Option<Source>, role: Role, default_name: &str| match source? {
            Source::Path(path) => Some(path),
            Source::Bytes(bytes, name) => {
                held.push((role, Loaded::new(name.as_deref().unwrap_or(default_name), bytes)));
                None
            }
        };
        let options = Options {
            reference: path(terms.reference, Role::Reference, "reference"),
            task: path(terms.task, Role::Task, files::TASK_FILE),
            kit: path(terms.kit, Role::Kit, "kit.zip"),
            spec: path(terms.spec, Role::Spec, "spec.yaml"),
            bindings: path(terms.bindings, Role::Bindings, "bindings.json"),
            profile: terms.profile,
            three: three::named_by_variable(),
            ..Options::default()
        };
        Ok(Self { grader: grading::Grader::with_held(&options, held)?, options })
    }

    /// Grades a submission in whichever lane it belongs to.
    ///
    /// # Errors
    /// Where the command would exit with status 2. `{:#}` prints its message.
    pub fn grade(&self, submission: Source) -> Result<Graded> {
        let submission = match submission {
            Source::Path(path) => {
                self.options.refuse_link_to_key(&path)?;
                Loaded::read(&path)?
            }
            Source::Bytes(bytes, Some(name)) => Loaded::new(&name, bytes),
            Source::Bytes(bytes, None) => Loaded::unnamed("submission", bytes.into()),
        };
        self.grader.grade(&submission)
    }
}
