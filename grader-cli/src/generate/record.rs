//! The folder of one request, which is what keeps a reply from being lost or paid for twice.
//!
//! Each file is whole or absent, and they are written in an order that tells a later run what became of the request:
//!
//! | It holds | So |
//! |---|---|
//! | No file, or the mark `waiting` | Nothing has been billed |
//! | `completion.json` | It is finished |
//! | A last response with a reply in it | It was billed, and the reply is there |
//! | Anything else | It was under way, and may have been billed |

use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use plumbline_core::sha256;
use plumbline_report::to_json;
use serde_json::Value;

use super::completion::{Call, Completion, judge};
use super::request::{Body, Message, Request, Route};
use crate::files::{self, PRIVATE};

const REQUEST: &str = "request.json";
const COMPLETION: &str = "completion.json";
const WAITING: &str = "waiting";

pub struct RequestFolder<'a>(pub &'a Path);

impl RequestFolder<'_> {
    pub fn may_be_billed(&self) -> bool {
        // A write that was cut short leaves a hidden file.
        let is_whole = |path: &PathBuf| !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".");
        files::list(self.0).is_ok_and(|files| files.iter().any(is_whole)) && !self.0.join(WAITING).exists()
    }

    /// Refuses a folder that was made for other messages.
    pub fn ensure_asks(&self, messages: &[Message]) -> Result<()> {
        if self.0.join(COMPLETION).exists() || self.last_response().is_some() && self.may_be_billed() {
            let request: Value = files::json(&self.0.join(REQUEST))?;
            let (is_same, folder) = (request["messages"] == serde_json::to_value(messages)?, self.0.display());
            ensure!(is_same, "{folder}: it answers other messages than the current ones; use another --out");
        }
        Ok(())
    }

    pub fn completion(&self) -> Result<Option<Completion>> {
        Some(self.0.join(COMPLETION)).filter(|path| path.exists()).map(|path| files::json(&path)).transpose()
    }

    /// The completion that the last response stands for, if that has a reply. The files' dates give its times.
    pub fn recover(&self, route: &Route, request: Request) -> Option<Completion> {
        let (attempt, path) = self.last_response()?;
        let body = std::fs::read_to_string(&path).ok()?;
        serde_json::from_str::<Value>(&body).ok()?.get("choices")?;
        let written = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
        let start = written(&self.0.join(REQUEST))?;
        let request_sha256 = sha256(serde_json::to_string(&route.body(request)).ok()?.as_bytes());
        let call = Call {
            attempt,
            start: timestamp(start),
            duration_ms: written(&path)?.duration_since(start).unwrap_or_default().as_millis() as u64,
            request_sha256: request_sha256.clone(),
            status: Some(200),
            request_id: None,
            transport_error: None,
            response_sha256: Some(sha256(body.as_bytes())),
        };
        let (reply, reason) = judge(&body, route, !request.tools.is_empty());
        Some(Completion { reply, ok: reason.is_none(), reason, complaint: None, request_sha256, calls: vec![call] })
    }

    fn last_response(&self) -> Option<(usize, PathBuf)> {
        let number = |path: &Path| path.file_stem()?.to_str()?.strip_prefix("response-")?.parse().ok();
        files::list(self.0).ok()?.into_iter().filter_map(|path| Some((number(&path)?, path))).max()
    }

    /// The last step before a send.
    pub fn begin(&self, body: &Body) -> Result<()> {
        files::replace(&self.0.join(REQUEST), to_json(body).as_bytes(), PRIVATE)?;
        let mark = self.0.join(WAITING);
        if mark.exists() {
            std::fs::remove_file(&mark).with_context(|| format!("{}: cannot remove it", mark.display()))?;
        }
        Ok(())
    }

    /// Notes that the last send was not billed.
    pub fn mark_waiting(&self) -> Result<()> {
        files::replace(&self.0.join(WAITING), b"", PRIVATE)
    }

    pub fn save_response(&self, attempt: usize, body: &str) -> Result<()> {
        files::replace(&self.0.join(format!("response-{attempt}.json")), body.as_bytes(), PRIVATE)
    }

    pub fn finish(&self, completion: &Completion) -> Result<()> {
        files::replace(&self.0.join(COMPLETION), to_json(completion).as_bytes(), PRIVATE)
    }

    /// Leaves no trace of a request that was not billed.
    pub fn discard(&self) -> Result<()> {
        if !self.0.join(WAITING).exists() {
            return Ok(());
        }
        // The mark goes last, or a kill could leave what looks like a request under way.
        let ours = |path: &PathBuf| path.extension().is_some_and(|it| it == "json");
        for path in files::list(self.0)?.into_iter().filter(ours).chain([self.0.join(WAITING)]) {
            std::fs::remove_file(&path).with_context(|| format!("{}: cannot remove it", path.display()))?;
        }
        // A folder with anything else in it stays.
        let _ = std::fs::remove_dir(self.0);
        Ok(())
    }
}

/// Gives a folder a hidden name, under which `batch` passes it over and its cost still counts.
pub fn set_aside(folder: &Path) -> Result<()> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let mut places = (1..).map(|number| folder.with_file_name(format!(".{name}.failed-{number}")));
    let place = places.find(|place| !place.exists()).expect("the numbers do not run out");
    std::fs::rename(folder, place).with_context(|| format!("{}: cannot rename it", folder.display()))
}

/// What the finished requests under a folder cost.
pub fn cost_under(folder: &Path) -> f64 {
    let own = RequestFolder(folder).completion().ok().flatten().and_then(|completion| completion.cost());
    let inner = files::list(folder).into_iter().flatten().filter(|path| path.is_dir() && !path.is_symlink());
    inner.map(|folder| cost_under(&folder)).sum::<f64>() + own.unwrap_or(0.0)
}

pub fn timestamp(time: SystemTime) -> String {
    let since = time.duration_since(UNIX_EPOCH).unwrap_or_default();
    let time = chrono::DateTime::from_timestamp_millis(since.as_millis() as i64).unwrap_or_default();
    time.to_rfc3339_opts(chrono::SecondsFormat::Millis, true)
}
