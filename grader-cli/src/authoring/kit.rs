//! The blind kit: all that a builder gets, and no pose from the key.

use anyhow::{Context, Result, ensure};
use plumbline_core::authoring::{self, AnswerKey};
use plumbline_core::{has_step_extension, sha256};
use plumbline_report::number::round;
use plumbline_report::{Lane, to_json};
use serde_json::{Value, json};

use super::brief::{self, MARKS};
use super::{KeyedTask, pictures};
use crate::files::Loaded;
use crate::run_log;

const MANIFEST: &str = "kit.json";

pub struct BlindKit {
    pub task: String,
    pub lane: Lane,
    /// Changes whenever a builder would get something else.
    pub version: String,
    /// The path and content of each file.
    pub files: Vec<(String, Vec<u8>)>,
}

impl BlindKit {
    pub fn of(task: &KeyedTask) -> Result<Self> {
        let (name, lane) = (&task.header.task, task.answer.lane());
        let own = task
            .brief
            .clone()
            .unwrap_or_else(|| brief::draft(task.header.title.as_ref().unwrap_or(name), &task.answer));
        let mut files = vec![("BRIEF.md".to_owned(), brief::for_kit(&own, &task.answer).into_bytes())];
        let mut quantities = Vec::new();
        if let AnswerKey::Assembly(assembly) = &task.answer {
            for part in &assembly.parts {
                let (path, size) = (format!("kit/{}", part.file()), part.size_mm.map(|side| round(side, 2)));
                quantities.push(json!({ "file": path, "count": part.count, "size_mm": size, "volume_mm3": round(part.volume_mm3, 2) }));
                files.push((path, part.step.clone().into_bytes()));
            }
        }
        files.extend(pictures::draw(task)?);

        let digests: String = files.iter().map(|(path, content)| format!("{}  {path}\n", sha256(content))).collect();
        let version = format!("1-{:.12}", sha256(digests.as_bytes()));
        let manifest = json!({ "schema": "plumbline.kit/1", "task": name, "lane": lane, "kit_version": version, "parts": quantities });
        files.push((MANIFEST.to_owned(), to_json(&manifest).into_bytes()));
        files.push(("run_log.template.yaml".to_owned(), run_log::template(name, &version).into_bytes()));
        Ok(Self { task: name.clone(), lane, version, files })
    }

    /// Reads a kit of ours, or one of MARB's.
    pub fn open(archive: &Loaded) -> Result<Self> {
        let path = |name: String| if has_step_extension(&name) { format!("kit/{name}") } else { name };
        let files: Vec<_> =
            authoring::unzip(archive.input())?.into_iter().map(|(name, content)| (path(name), content)).collect();
        let manifest =
            files.iter().find(|(name, _)| name == MANIFEST).map(|(_, content)| serde_json::from_slice(content));
        let manifest: Value =
            manifest.transpose().with_context(|| format!("{}: {MANIFEST}", archive.name))?.unwrap_or_default();
        let text = |key: &str| manifest[key].as_str().map(str::to_owned);
        let kit = Self {
            task: text("task").unwrap_or(archive.name.trim_end_matches(".zip").to_owned()),
            lane: if manifest["lane"] == "house" { Lane::House } else { Lane::Assembly },
            version: text("kit_version").unwrap_or_else(|| format!("zip-{:.12}", sha256(&archive.bytes))),
            files,
        };
        ensure!(kit.brief().is_some(), "{}: it has no brief between {} and {}", archive.name, MARKS[0], MARKS[1]);
        ensure!(kit.lane == Lane::House || kit.parts().next().is_some(), "{}: it holds no STEP files", archive.name);
        Ok(kit)
    }

    /// The builder's prompt.
    pub fn brief(&self) -> Option<String> {
        let (_, content) = self.files.iter().find(|(name, _)| name.ends_with("BRIEF.md"))?;
        let text = String::from_utf8_lossy(content);
        let from_mark = text.lines().skip_while(|line| line.trim() != MARKS[0]).skip(1);
        let lines: Vec<&str> = from_mark.take_while(|line| line.trim() != MARKS[1]).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    pub fn parts(&self) -> impl Iterator<Item = &(String, Vec<u8>)> {
        self.files.iter().filter(|(path, _)| path.starts_with("kit/"))
    }

    pub fn pictures(&self) -> impl Iterator<Item = &(String, Vec<u8>)> {
        self.files.iter().filter(|(path, _)| path.ends_with(".png"))
    }
}
