//! The tools that the MCP server offers.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use anyhow::{Context, Result, bail, ensure};
use plumbline_core::{Graded, has_step_extension};
use plumbline_report::{forms, to_json};
use rmcp::model::{ContentBlock, Tool, ToolAnnotations};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::access::Access;
use crate::files::{self, Loaded, TASK_FILE};
use crate::grading::{Grader, Options};
use crate::tools::{self, MAX_REPLY_BYTES, Viewpoint};

pub struct Server {
    access: Mutex<Access>,
    /// What the server was started with.
    options: Options,
    grader: Grader,
    held_out: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Arguments {
    path: Option<PathBuf>,
    text: Option<String>,
    task: Option<PathBuf>,
    #[serde(rename = "ref")]
    reference: Option<PathBuf>,
    kit: Option<PathBuf>,
    #[serde(default)]
    format: Form,
    view: Option<String>,
    storey: Option<usize>,
    #[serde(default)]
    findings: bool,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Form {
    #[default]
    Text,
    Json,
}

impl Server {
    pub fn new(folders: &[PathBuf], options: &Options) -> Result<Self> {
        let (mut access, mut options) = (Access::new(folders)?, options.clone());
        let task = options.task.as_deref().map(files::task).transpose()?;
        let key = options.reference.as_deref().map(Loaded::read).transpose()?;
        let held_out = task.is_some_and(|files| access.seal_key_of(&files[0]))
            || key.as_ref().is_some_and(|key| access.is_sealed(key));
        if held_out {
            key.iter().for_each(|key| access.seal(key));
            // MARB's spec may hold the key's poses.
            options.spec.take().as_deref().map(Loaded::read).transpose()?.iter().for_each(|spec| access.seal(spec));
            options.reference = None;
        }
        let grader = Grader::new(&options)?;
        Ok(Self {
            grader: if held_out { grader.without_key()? } else { grader },
            access: Mutex::new(access),
            options,
            held_out,
        })
    }

    fn access(&self) -> MutexGuard<'_, Access> {
        self.access.lock().expect("nothing panics with the lock")
    }

    pub fn instructions(&self) -> String {
        let folders: Vec<_> = self.access().folders.iter().map(|folder| folder.display().to_string()).collect();
        let limit = if self.held_out { " The task is held out, so placement is not graded here." } else { "" };
        let advice =
            "Save or export your work, then look at it with `render` and check it with `grade` before you finish.";
        format!("{advice} Files have to be under {}.{limit}", folders.join(" or "))
    }

    pub fn tools(&self) -> [Tool; 3] {
        let string = |description: &str| json!({ "type": "string", "description": description });
        let tool = |name: &'static str, description: &'static str, mut properties: Value| {
            properties["path"] = string("A STEP file, placement list, Pascal scene, Three.js module or GLB file.");
            properties["text"] = string("A Pascal scene or a placement list itself, in place of `path`.");
            if !self.held_out {
                properties["kit"] = string("The folder or ZIP archive with the parts of a placement list.");
            }
            if !self.held_out && name != "inspect" {
                properties["task"] = string("The name of a built-in task, or a task's folder.");
                properties["ref"] = string("An open answer key. With no key, only the checks that need none run.");
            }
            let schema = json!({ "type": "object", "properties": properties, "additionalProperties": false });
            Tool::new(name, description, rmcp::model::object(schema))
                .with_annotations(ToolAnnotations::new().read_only(true))
        };
        let format = json!({ "type": "string", "enum": ["text", "json"], "description": "The default is text." });
        [
            tool(
                "grade",
                "Checks an assembly, house or object, and says what is wrong and where.",
                json!({ "format": format }),
            ),
            tool("inspect", "Lists the parts in a file, with their sizes and places.", json!({ "format": format })),
            tool("render", "Draws a file.", Viewpoint::schema()),
        ]
    }

    /// The content of a tool's result, if there is such a tool.
    pub fn call(&self, name: &str, arguments: Value) -> Option<Result<Vec<ContentBlock>>> {
        let tool = match name {
            "grade" => Self::grade,
            "inspect" => Self::inspect,
            "render" => Self::render,
            _ => return None,
        };
        Some(Arguments::deserialize(arguments).context("the arguments are wrong").and_then(|it| tool(self, &it)))
    }

    fn grade(&self, arguments: &Arguments) -> Result<Vec<ContentBlock>> {
        let report = self.graded(arguments)?.report;
        Ok(match arguments.format {
            Form::Text => vec![ContentBlock::text(tools::report_text(&report))],
            Form::Json => json_that_fits(report, "findings", |report| &mut report.findings),
        })
    }

    fn inspect(&self, arguments: &Arguments) -> Result<Vec<ContentBlock>> {
        if !arguments.path.as_ref().is_some_and(|path| has_step_extension(&path.to_string_lossy())) {
            ensure!(arguments.format == Form::Text, "only a STEP file can be listed as JSON");
            return Ok(vec![ContentBlock::text(tools::part_table(&self.graded(arguments)?))]);
        }
        let inspection = plumbline_core::inspect(self.submission(arguments)?.input())?;
        Ok(match arguments.format {
            Form::Text => {
                let text = anstream::adapter::strip_str(&forms::inspection_text(&inspection)).to_string();
                vec![ContentBlock::text(tools::capped(text))]
            }
            Form::Json => json_that_fits(inspection, "solids", |inspection| &mut inspection.solids),
        })
    }

    fn render(&self, arguments: &Arguments) -> Result<Vec<ContentBlock>> {
        let viewpoint =
            Viewpoint { view: arguments.view.clone(), storey: arguments.storey, findings: arguments.findings };
        Ok(vec![ContentBlock::image(tools::picture(&self.graded(arguments)?, &viewpoint)?, "image/png")])
    }

    fn submission(&self, arguments: &Arguments) -> Result<Loaded> {
        match (&arguments.path, &arguments.text) {
            (Some(path), None) => self.access().read(path),
            (None, Some(text)) => {
                let file = Loaded::new("text", text.clone().into_bytes());
                self.access().admit(&file).map(|()| file)
            }
            _ => bail!("give either `path` or `text`"),
        }
    }

    fn graded(&self, arguments: &Arguments) -> Result<Graded> {
        let own = self.own_grader(arguments)?;
        let (grader, submission) = (own.as_ref().unwrap_or(&self.grader), self.submission(arguments)?);
        grader.own_parts(&submission)?.iter().try_for_each(|part| self.access().admit(part))?;
        grader.grade(&submission)
    }

    /// A grader for a call that names a task, key or kit of its own.
    fn own_grader(&self, Arguments { task, reference, kit, .. }: &Arguments) -> Result<Option<Grader>> {
        if task.is_none() && reference.is_none() && kit.is_none() {
            return Ok(None);
        } else if self.held_out {
            bail!("this server runs the key-free checks of a held-out task, and takes no task, ref or kit");
        }
        let resolve = |path: &Option<PathBuf>| path.as_deref().map(|path| self.access().resolve(path)).transpose();
        let (reference, kit) = (resolve(reference)?, resolve(kit)?);
        let named = Options {
            task: task.as_deref().map(|task| self.task(task)).transpose()?,
            reference,
            kit,
            ..Options::default()
        };
        Grader::new(&named)?.files().try_for_each(|(_, file)| self.access().admit(file))?;

        let own = self.options.clone();
        let reference = if named.task.is_some() { named.reference } else { named.reference.or(own.reference) };
        Grader::new(&Options { task: named.task.or(own.task), reference, kit: named.kit.or(own.kit), ..own }).map(Some)
    }

    /// A built-in task's name, or the real path of a task file, whose key is sealed if it is held out.
    fn task(&self, name: &Path) -> Result<PathBuf> {
        if name.to_str().and_then(plumbline_tasks::files).is_some() {
            return Ok(name.to_owned());
        }
        let found = self.access().resolve(name)?;
        let path = if found.is_dir() { self.access().resolve(&found.join(TASK_FILE))? } else { found };
        let file = self.access().read(&path)?;
        self.access().seal_key_of(&file);
        Ok(path)
    }
}

/// JSON that is cut anywhere would not parse, so its long list is halved until it fits, and a note says so.
fn json_that_fits<T: Serialize, Item>(
    mut whole: T,
    what: &str,
    list: fn(&mut T) -> &mut Vec<Item>,
) -> Vec<ContentBlock> {
    let all = list(&mut whole).len();
    let mut kept = all;
    while kept > 0 && to_json(&whole).len() > MAX_REPLY_BYTES {
        kept /= 2;
        list(&mut whole).truncate(kept);
    }
    let note = (kept < all).then(|| format!("Only the first {kept} of {all} {what} are listed."));
    [tools::capped(to_json(&whole))].into_iter().chain(note).map(ContentBlock::text).collect()
}
