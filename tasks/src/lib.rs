//! The built-in tasks: each is a folder under `builtin/` with a `task.yaml` and the files that it names.

pub mod frame;
pub mod practice;
pub mod prism;
pub mod step;

use include_dir::{Dir, include_dir};

static BUILTIN: Dir = include_dir!("$CARGO_MANIFEST_DIR/builtin");

/// The names of all built-in tasks, sorted.
pub fn names() -> Vec<&'static str> {
    let mut names: Vec<_> = BUILTIN.dirs().filter_map(|dir| dir.path().to_str()).collect();
    names.sort_unstable();
    names
}

/// The name and content of each file of a built-in task, the task file first.
pub fn files(task: &str) -> Option<Vec<(&'static str, &'static [u8])>> {
    let mut files: Vec<_> = BUILTIN.get_dir(task)?.files().collect();
    files.sort_by_key(|file| !file.path().ends_with("task.yaml"));
    files.into_iter().map(|file| Some((file.path().file_name()?.to_str()?, file.contents()))).collect()
}

/// What a model is told before each brief of the built-in object suite.
pub const OBJECT_SYSTEM_PROMPT: &str = include_str!("../system-prompt.txt");

/// The built-in object suite: the name of each task that has a `prompt.md`, with that brief less its final line end.
///
/// Each also has a `reference.ts` that passes. The other object tasks are check files for 3JSBench's briefs.
pub fn object_briefs() -> Vec<(&'static str, &'static str)> {
    let brief = |name| Some((name, BUILTIN.get_file(format!("{name}/prompt.md"))?.contents_utf8()?.trim_end()));
    names().into_iter().filter_map(brief).collect()
}
