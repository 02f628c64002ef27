//! The blind kit: all that a builder gets, and no pose from the key.

use anyhow::{Context, Result, ensure};
use plumbline_core::authoring::{self, AnswerKey};
use plumbline_core::{Task, has_step_extension, sha256};
use plumbline_report::number::round;
use plumbline_report::{Lane, to_json};
use serde_json::{Value, json};

use super::brief::{self, ABOUT_PICTURES, MARKS};
use super::pictures::{self, Quality};
use super::{BRIEF_FILE, KeyedTask, Source, beside};
use crate::files::{self, Loaded};
use crate::run_log;

const MANIFEST: &str = "kit.json";
/// MARB's kit for a house has this, with the size of each asset, where that for an assembly has its parts.
const MARB_CATALOGUE: &str = "catalog_manifest.yaml";

pub struct BlindKit {
    pub task: String,
    pub lane: Lane,
    /// Changes whenever a builder would get something else.
    pub version: String,
    /// The path and content of each file.
    pub files: Vec<(String, Vec<u8>)>,
}

impl BlindKit {
    /// The kit of a task. That of a house by requirement, which has no key, is its brief alone.
    pub fn read(source: &Source, quality: Quality) -> Result<Self> {
        let files = files::task(&source.task)?;
        let header = Task::open(&files::inputs(&files))?.context("there is no task file")?.header;
        let has_key = header.key.file.is_some() || header.key.sha256.is_some() || source.reference.is_some();
        if header.lane != Some(Lane::House) || has_key {
            return Self::of(&KeyedTask::read(source)?, quality);
        }
        let own = beside(&files, BRIEF_FILE)?
            .with_context(|| format!("task {} has no key and no {BRIEF_FILE}", header.task))?;
        let brief = brief::by_requirement(&own.input().text()?.replace("\r\n", "\n"));
        Ok(Self::sealed(&header.task, Lane::House, vec![("BRIEF.md".to_owned(), brief.into_bytes())], &[]))
    }

    fn of(task: &KeyedTask, quality: Quality) -> Result<Self> {
        let (name, lane) = (&task.header.task, task.answer.lane());
        let mut files =
            vec![("BRIEF.md".to_owned(), brief::for_kit(&brief::own_words(task), &task.answer).into_bytes())];
        let mut quantities = Vec::new();
        if let AnswerKey::Assembly(assembly) = &task.answer {
            for part in &assembly.parts {
                let (path, size) = (format!("kit/{}", part.file()), part.size_mm.map(|side| round(side, 2)));
                quantities.push(json!({ "file": path, "count": part.count, "size_mm": size, "volume_mm3": round(part.volume_mm3, 2) }));
                files.push((path, part.step.clone().into_bytes()));
            }
        }
        files.extend(pictures::draw(task, quality)?);
        Ok(Self::sealed(name, lane, files, &quantities))
    }

    /// Gives a builder's files their version, their manifest and a log to fill in.
    fn sealed(name: &str, lane: Lane, mut files: Vec<(String, Vec<u8>)>, quantities: &[Value]) -> Self {
        let digests: String = files.iter().map(|(path, content)| format!("{}  {path}\n", sha256(content))).collect();
        let version = format!("1-{:.12}", sha256(digests.as_bytes()));
        let manifest = json!({ "schema": "plumbline.kit/1", "task": name, "lane": lane, "kit_version": version, "parts": quantities });
        files.push((MANIFEST.to_owned(), to_json(&manifest).into_bytes()));
        files.push(("run_log.template.yaml".to_owned(), run_log::template(name, &version).into_bytes()));
        Self { task: name.to_owned(), lane, version, files }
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
        let is_house = manifest["lane"] == "house" || files.iter().any(|(name, _)| name == MARB_CATALOGUE);
        let kit = Self {
            task: text("task").unwrap_or(archive.name.trim_end_matches(".zip").to_owned()),
            lane: if is_house { Lane::House } else { Lane::Assembly },
            version: text("kit_version").unwrap_or_else(|| format!("zip-{:.12}", sha256(&archive.bytes))),
            files,
        };
        ensure!(kit.brief(true).is_some(), "{}: it has no BRIEF.md, or a blank one", archive.name);
        ensure!(kit.lane == Lane::House || kit.parts().next().is_some(), "{}: it holds no STEP files", archive.name);
        Ok(kit)
    }

    /// The builder's prompt: what lies between the marks, or all of a brief that has none.
    pub fn brief(&self, sighted: bool) -> Option<String> {
        let (_, content) = self.files.iter().find(|(name, _)| name.ends_with("BRIEF.md"))?;
        let text = String::from_utf8_lossy(content);
        let first = text.lines().position(|line| line.trim() == MARKS[0]).map_or(0, |mark| mark + 1);
        let is_end = |line: &str| line.trim() == MARKS[1] || !sighted && line == ABOUT_PICTURES;
        let lines: Vec<&str> = text.lines().skip(first).take_while(|line| !is_end(line)).collect();
        Some(lines.join("\n").trim_end().to_owned()).filter(|brief| !brief.is_empty())
    }

    pub fn needs_pictures(&self) -> bool {
        self.brief(false).is_some_and(|words| brief::refers_to_pictures(&words))
    }

    /// The text files that belong with the brief.
    pub fn attachments(&self) -> impl Iterator<Item = &(String, Vec<u8>)> {
        self.files.iter().filter(|(path, _)| path == MARB_CATALOGUE)
    }

    pub fn parts(&self) -> impl Iterator<Item = &(String, Vec<u8>)> {
        self.files.iter().filter(|(path, _)| path.starts_with("kit/"))
    }

    pub fn pictures(&self) -> impl Iterator<Item = &(String, Vec<u8>)> {
        self.files.iter().filter(|(path, _)| path.ends_with(".png"))
    }
}
