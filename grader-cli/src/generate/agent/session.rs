//! A running server in its fresh folder: the calls that the model makes, and the work that it leaves.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use plumbline_core::has_step_extension;
use plumbline_report::Lane;
use plumbline_report::forms::data_url;
use rmcp::model::{CallToolResult, ContentBlock, JsonObject, ResourceContents};
use rmcp::service::ServiceError;
use serde_json::Value;
use tempfile::TempDir;

use super::aliases::Aliases;
use super::server::{Introduction, Launch, Server};
use crate::authoring::kit::BlindKit;
use crate::generate::conversation::{Submission, ToolResult};
use crate::generate::request::arguments;
use crate::{files, tools};

const EXPORTING_TIME: Duration = Duration::from_secs(60);
/// OpenAI's limit on a tool's name, which may only have letters, digits, `_` and `-`.
const LONGEST_NAME: usize = 64;

pub struct Session {
    server: Server,
    pub introduction: Introduction,
    pub aliases: Aliases,
    sighted: bool,
    /// It lies outside the output folder, so that no other attempt and no task is beside it.
    folder: TempDir,
}

/// The server has gone, or answers other than it did.
pub struct Lost(pub &'static str);

impl Session {
    pub fn start(launch: &Launch, kit: &BlindKit, sighted: bool, log: &Path) -> Result<Self> {
        let folder =
            tempfile::Builder::new().prefix("plumbline-").tempdir().context("cannot make a temporary folder")?;
        for (path, content) in kit.files.iter().filter(|(path, _)| sighted || !path.ends_with(".png")) {
            files::replace(&folder.path().join(path), content, files::PRIVATE)?;
        }
        let (server, introduction) = launch.start(folder.path(), log)?;
        Ok(Self { server, introduction, aliases: Aliases::default(), sighted, folder })
    }

    /// Carries out a model's call. The result has the server's own ids.
    pub fn call(&self, call: &Value, limit: Duration) -> Result<ToolResult, Lost> {
        let named = |tool: &&rmcp::model::Tool| call["function"]["name"] == function_name(&tool.name);
        let Some(tool) = self.introduction.tools.iter().find(named) else {
            return Ok(ToolResult::error("there is no such tool".to_owned()));
        };
        let translated = |given| serde_json::from_str(&self.aliases.for_server(&Value::Object(given).to_string()));
        let arguments = match arguments(call).and_then(translated) {
            Ok(arguments) => arguments,
            Err(error) => return Ok(ToolResult::error(format!("the arguments are not a JSON object: {error}"))),
        };
        let clock = Instant::now();
        let result = match self.server.call(&tool.name, arguments, limit) {
            Ok(result) => self.in_words(result),
            Err(ServiceError::TransportClosed | ServiceError::TransportSend(_)) => return Err(Lost("it stopped")),
            Err(error) => ToolResult::error(error.to_string()),
        };
        Ok(ToolResult { text: tools::capped(result.text), duration_ms: clock.elapsed().as_millis() as u64, ..result })
    }

    fn in_words(&self, result: CallToolResult) -> ToolResult {
        let (mut lines, mut pictures) = (Vec::new(), Vec::new());
        for block in result.content {
            lines.push(match block {
                ContentBlock::Text(block) => block.text,
                ContentBlock::Image(image) if self.sighted && is_for_models(&image.mime_type) => {
                    pictures.push(data_url(&image.mime_type, &image.data));
                    "The picture is in the next message.".to_owned()
                }
                ContentBlock::Resource(block) => match block.resource {
                    ResourceContents::TextResourceContents { text, .. } => text,
                    _ => "A file is left out.".to_owned(),
                },
                ContentBlock::ResourceLink(link) => link.uri,
                _ => "A picture or recording is left out of this run.".to_owned(),
            });
        }
        if lines.is_empty() {
            lines.push(result.structured_content.map_or("Done.".to_owned(), |content| content.to_string()));
        }
        ToolResult { text: lines.join("\n"), is_error: result.is_error == Some(true), pictures, duration_ms: 0 }
    }

    /// What the model built: the scene that the server exports, else the file that it was asked for, else its latest.
    pub fn export(&self, lane: Lane, tool: &str, kit: &BlindKit) -> Result<Option<Submission>, Lost> {
        if lane == Lane::House && self.introduction.tools.iter().any(|it| it.name == tool) {
            let result = self.server.call(tool, JsonObject::new(), EXPORTING_TIME).ok().map(|it| self.in_words(it));
            let text = result.filter(|it| !it.is_error).ok_or(Lost("it would not export"))?.text;
            // Pascal's has the scene as a string in an object.
            let inner = serde_json::from_str::<Value>(&text).ok().and_then(|it| Some(it["json"].as_str()?.to_owned()));
            return Ok(Some(("scene.json", inner.unwrap_or(text).into_bytes())));
        }
        let (name, folder) = (if lane == Lane::House { "scene.json" } else { "export.step" }, self.folder.path());
        let is_work = |path: &PathBuf| {
            let is_kind = if lane == Lane::House {
                path.ends_with(name) || path.ends_with("run_scene.json")
            } else {
                has_step_extension(&path.to_string_lossy())
            };
            is_kind && !kit.files.iter().any(|(given, _)| *path == folder.join(given))
        };
        let rank = |path: &PathBuf| (*path == folder.join(name), path.metadata().and_then(|it| it.modified()).ok());
        let found = files_under(folder).into_iter().filter(is_work).max_by_key(rank);
        Ok(found.and_then(|path| std::fs::read(path).ok()).map(|content| (name, content)))
    }
}

/// What a model calls a tool.
pub fn function_name(tool: &str) -> String {
    let allowed = |letter: char| if letter.is_ascii_alphanumeric() || letter == '-' { letter } else { '_' };
    tool.chars().map(allowed).take(LONGEST_NAME).collect()
}

fn is_for_models(media_type: &str) -> bool {
    ["image/png", "image/jpeg", "image/webp", "image/gif"].contains(&media_type)
}

/// Links are not followed, since the model may have made them.
fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = files::list(folder).into_iter().flatten().filter(|path| !path.is_symlink());
    entries.flat_map(|path| if path.is_file() { vec![path] } else { files_under(&path) }).collect()
}
