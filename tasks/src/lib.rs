//! The built-in tasks: each is a folder under `builtin/` or `objects/` with a `task.yaml` and the files that it names.

pub mod frame;
pub mod house;
pub mod practice;
pub mod prism;
pub mod step;

use include_dir::{Dir, include_dir};

static BUILTIN: Dir = include_dir!("$CARGO_MANIFEST_DIR/builtin");
static OBJECTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/objects");

/// The names of all built-in tasks, sorted.
pub fn names() -> Vec<&'static str> {
    let mut names: Vec<_> = BUILTIN.dirs().chain(OBJECTS.dirs()).filter_map(|dir| dir.path().to_str()).collect();
    names.sort_unstable();
    names
}

/// The name and content of each file of a task, the task file first.
pub type Files = Vec<(&'static str, &'static [u8])>;

/// The files of a built-in task.
pub fn files(task: &str) -> Option<Files> {
    files_unless_object(task).or_else(|| files_in(&OBJECTS, task))
}

/// [`files`] for a download that leaves out the objects' tasks.
pub fn files_unless_object(task: &str) -> Option<Files> {
    files_in(&BUILTIN, task)
}

fn files_in(folder: &Dir<'static>, task: &str) -> Option<Files> {
    let (rules, others): (Vec<_>, Vec<_>) =
        folder.get_dir(task)?.files().partition(|file| file.path().ends_with("task.yaml"));
    rules.into_iter().chain(others).map(|file| Some((file.path().file_name()?.to_str()?, file.contents()))).collect()
}

/// What a model is told before each brief of the built-in object suite.
pub const OBJECT_SYSTEM_PROMPT: &str = include_str!("../system-prompt.txt");

/// The built-in object suite: the name of each task that has a `prompt.md`, with that brief less its final line end.
///
/// Each also has a `reference.ts` that passes. The other object tasks are check files for 3JSBench's briefs.
pub fn object_briefs() -> Vec<(&'static str, &'static str)> {
    let brief = |name| Some((name, OBJECTS.get_file(format!("{name}/prompt.md"))?.contents_utf8()?.trim_end()));
    names().into_iter().filter_map(brief).collect()
}
