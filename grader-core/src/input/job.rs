//! What a lane is given to grade.

use super::file::{File, Input};
use super::task::Task;
use crate::budget::Allowance;
use crate::progress::Progress;

/// A request with its files unpacked. [`Request`](crate::Request) explains the fields.
pub(crate) struct Job<'a> {
    pub submission: File<'a>,
    /// The reference that the user gave, or else the task's own.
    pub reference: Option<File<'a>>,
    pub task: Option<Task<'a>>,
    pub kit: &'a [Input<'a>],
    pub spec: Option<Input<'a>>,
    pub snapshot: Option<&'a [u8]>,
    pub bindings: Option<Input<'a>>,
    pub profile: Profile,
    pub progress: Progress<'a>,
}

impl Job<'_> {
    /// Whether a file that could be an object or an assembly is the second: its task says so, or it has a reference.
    pub fn asks_for_assembly(&self) -> bool {
        let lane = self.task.as_ref().and_then(|task| task.header.lane);
        lane.map_or(self.reference.is_some(), |lane| lane == plumbline_report::Lane::Assembly)
    }

    /// What grading it may cost.
    pub fn allowance(&self) -> Allowance {
        let files = self.reference.iter().chain([&self.submission]).map(|file| &*file.content);
        let inputs = files.chain(self.kit.iter().map(|file| file.bytes)).chain(self.snapshot);
        Allowance::for_input(inputs.map(<[u8]>::len).sum())
    }

    /// Whether the task is graded against a key that is not here.
    pub fn lacks_key(&self) -> bool {
        self.reference.is_none() && self.task.as_ref().is_some_and(|task| task.header.key.sha256.is_some())
    }
}

/// Which scores to compute.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Profile {
    /// Plumbline's own metrics, which decide the verdict, beside the published ones.
    #[default]
    Exact,
    /// Only the published method, whose gates decide the verdict.
    Marb,
}

impl Profile {
    /// Each, with its name.
    pub const ALL: [(&str, Self); 2] = [("exact", Self::Exact), ("marb", Self::Marb)];
}

impl std::str::FromStr for Profile {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|(known, _)| *known == name).map(|(_, profile)| profile);
        known.ok_or_else(|| format!("profile is {}, not {name:?}", Self::ALL.map(|(name, _)| name).join(" or ")))
    }
}
