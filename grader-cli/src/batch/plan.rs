//! Runs that have been found and not yet graded.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use plumbline_report::Lane;
use plumbline_report::board::Run;
use plumbline_report::number::counted;
use serde::{Deserialize, Serialize};

/// How many places one remark names.
const NAMED_PER_REMARK: usize = 20;

/// A run with all that grading it needs.
#[derive(Serialize, Deserialize)]
pub struct Planned {
    pub run: Run,
    pub work: Work,
    /// Its folder, with no link in the path. Unlike a path, this can be serialised whatever its encoding.
    folder: OsString,
    /// Whether other runs lie in that folder too.
    pub shares_folder: bool,
    pub has_bindings: bool,
    /// The built-in task that it is graded on, in place of the command's.
    pub task: Option<String>,
    /// Its position in a registry.
    pub entry: Option<usize>,
}

/// Where a run's submission is.
#[derive(Serialize, Deserialize)]
pub enum Work {
    /// There is none, and the run's status says why.
    Nothing,
    /// In the file of this name.
    File(OsString),
    /// In its `completion.json`, whose `asset.ts` was not written.
    Reply,
}

/// A run with what its place and its log say it is, which the command may overrule.
pub struct Found {
    pub planned: Planned,
    pub lane: Option<Lane>,
    pub folder_task: Option<String>,
    pub logged_task: Option<String>,
    /// The folder under the source in which its cell's name was found.
    pub home: PathBuf,
}

impl Planned {
    pub fn new(run: Run, folder: &Path, file: Option<&Path>) -> Self {
        let work = file.and_then(Path::file_name).map_or(Work::Nothing, |name| Work::File(name.to_owned()));
        Self { run, work, folder: folder.into(), shares_folder: false, has_bindings: false, task: None, entry: None }
    }

    pub fn folder(&self) -> &Path {
        Path::new(&self.folder)
    }

    /// The path of its submission.
    pub fn file(&self) -> Option<PathBuf> {
        if let Work::File(name) = &self.work { Some(self.folder().join(name)) } else { None }
    }
}

impl Found {
    pub fn new(planned: Planned, lane: Option<Lane>) -> Self {
        Self { planned, lane, folder_task: None, logged_task: None, home: PathBuf::new() }
    }
}

/// What a batch left out or had to decide, by what there is to say of it.
#[derive(Default)]
pub struct Remarks {
    places: BTreeMap<String, Vec<String>>,
    pub left_out: usize,
}

impl Remarks {
    pub fn note(&mut self, place: &str, remark: String) {
        self.places.entry(remark).or_default().push(place.to_owned());
    }

    pub fn leave_out(&mut self, place: &str, reason: &str) {
        self.left_out += 1;
        self.note(place, format!("left out, since {reason}"));
    }

    /// One line for each remark, with its places.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.places.iter().map(|(remark, places)| {
            let (named, others) = places.split_at(places.len().min(NAMED_PER_REMARK));
            let others =
                if others.is_empty() { String::new() } else { format!(" and {}", counted(others.len(), "other")) };
            format!("{}{others}: {remark}", named.join(", "))
        })
    }
}
