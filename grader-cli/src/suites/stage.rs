//! One entry of a suite's tasks, made ready: where its runs go, and what they are graded against.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use plumbline_core::{Task, sha256};
use plumbline_report::Lane;
use serde_json::{Value, json};

use super::file::{Settings, flags, word};
use super::subcommand;
use crate::files;

/// The name that stands for all the built-in object briefs.
const ALL_OBJECTS: &str = "objects";

pub struct Stage {
    /// The name of its folders.
    pub name: String,
    pub is_object: bool,
    /// Its flags of `generate`.
    pub settings: Settings,
}

impl Stage {
    /// A task that is to be made up goes in a folder under `home`, unless it is there already.
    pub fn prepare(mut settings: Settings, home: &Path) -> Result<Self> {
        let given = settings.remove("name").map(|name| word(&name));
        if let Some(recipe) = settings.remove("generate") {
            ensure!(!settings.contains_key("task"), "a task has either `task` or `generate`");
            let folder = made_up(&recipe, given.as_deref(), home)?;
            settings.insert("task".to_owned(), folder.into());
        }
        if settings.get("task").is_some_and(|task| task == ALL_OBJECTS) {
            settings.remove("task");
            settings.entry("tasks").or_insert("all".into());
        }
        let (name, is_object) = match (settings.get("task").map(word), settings.get("kit").map(word)) {
            (Some(task), _) if !settings.contains_key("suite") => {
                let files = files::task(Path::new(&task))?;
                let header = Task::open(&files::inputs(&files))?.context("there is no task file")?.header;
                (header.task, header.lane == Some(Lane::Object))
            }
            (None, Some(kit)) => (Path::new(&kit).file_stem().unwrap_or_default().display().to_string(), false),
            _ if settings.contains_key("tasks") || settings.contains_key("suite") => (ALL_OBJECTS.to_owned(), true),
            _ => bail!("a task needs one of `task`, `generate`, `kit`, `tasks` and `suite`"),
        };
        Ok(Self { name: folder_name(&given.unwrap_or(name)), is_object, settings })
    }

    /// Its flags of `batch`. An object's folder says which task it answers, and a run carries its parts.
    pub fn grading_flags(&self) -> Vec<String> {
        let mut settings = self.settings.clone();
        settings.retain(|key, _| !self.is_object && ["task", "ref"].contains(&&**key));
        flags(&settings)
    }
}

fn folder_name(name: &str) -> String {
    name.replace(|letter: char| !letter.is_alphanumeric(), "-")
}

/// The folder of the task that `task new --generate` makes with these flags.
fn made_up(recipe: &Value, name: Option<&str>, home: &Path) -> Result<String> {
    let recipe = recipe.as_object().context("`generate` is a mapping of the flags of `task new --generate`")?;
    ensure!(
        !recipe.contains_key("held_out"),
        "make a held-out task with `task new`, and name it with `task` and `ref`"
    );
    // Another recipe is another task, whatever it is called.
    let hash = format!("{:.8}", sha256(flags(recipe).join(" ").as_bytes()));
    let name = name.map_or_else(|| format!("generated-{hash}"), folder_name);
    let folder = home.join(format!("{name}-{hash}"));
    if !folder.exists() {
        std::fs::create_dir_all(home).with_context(|| format!("{}: cannot make it", home.display()))?;
        let draft = tempfile::tempdir_in(home)?;
        let out = draft.path().join("task");
        let mut recipe = recipe.clone();
        let what = recipe.remove("what").unwrap_or("frame".into());
        recipe.extend([("generate".into(), what), ("name".into(), json!(name)), ("out".into(), json!(out))]);
        subcommand::run(&["task", "new"], &flags(&recipe)).with_context(|| format!("task {name}"))?;
        std::fs::rename(out, &folder).with_context(|| format!("{}: cannot make it", folder.display()))?;
    }
    Ok(folder.display().to_string())
}
