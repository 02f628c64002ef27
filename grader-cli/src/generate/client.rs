//! Sends one request and records it in a folder of its own, which is what keeps it from being paid for twice.

use std::io::ErrorKind;
use std::path::Path;
use std::time::{Instant, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use plumbline_core::sha256;
use plumbline_report::to_json;
use serde_json::Value;

use super::completion::{Call, Completion, judge};
use super::request::{Body, Message, Route};
use crate::chat::{self, Endpoint};
use crate::files::{self, PRIVATE};

const REQUEST: &str = "request.json";
const COMPLETION: &str = "completion.json";

pub struct Client {
    pub route: Route,
    pub endpoint: Endpoint,
}

/// What a request's folder holds.
pub enum Record {
    /// It was sent just now.
    Fresh(Completion),
    /// An earlier run finished it.
    Stored(Completion),
    /// An earlier run began it, so it may have been billed.
    Unfinished,
}

/// The completion in a folder, which has to be the answer to these messages.
pub fn stored(folder: &Path, messages: &[Message]) -> Result<Option<Completion>> {
    if !folder.join(COMPLETION).exists() {
        return Ok(None);
    }
    let request: Value = files::json(&folder.join(REQUEST))?;
    let is_same = request["messages"] == serde_json::to_value(messages)?;
    ensure!(is_same, "{}: it answers other messages than the current ones; use another --out", folder.display());
    files::json(&folder.join(COMPLETION)).map(Some)
}

impl Client {
    /// Sends a request unless its folder exists.
    pub fn ask(&self, folder: &Path, body: &Body) -> Result<Record> {
        // Making the folder is the claim on the request, also against another process.
        match std::fs::create_dir_all(folder.parent().unwrap_or(folder)).map(|()| std::fs::create_dir(folder)) {
            Ok(Err(error)) if error.kind() == ErrorKind::AlreadyExists => {
                return Ok(stored(folder, body.messages)?.map_or(Record::Unfinished, Record::Stored));
            }
            made => made.flatten().with_context(|| format!("{}: cannot make it", folder.display()))?,
        }
        files::create(&folder.join(REQUEST), to_json(body).as_bytes(), PRIVATE)?;
        let (compact, mut calls) = (serde_json::to_string(body)?, Vec::new());
        let request_sha256 = sha256(compact.as_bytes());
        let last = chat::with_retries(|attempt| {
            let (start, clock) = (now(), Instant::now());
            let exchange = self.endpoint.send(&compact);
            let (duration_ms, response) = (clock.elapsed().as_millis() as u64, exchange.as_ref().ok());
            if let Some(response) = response {
                files::create(&folder.join(format!("response-{attempt}.json")), response.body.as_bytes(), PRIVATE)?;
            }
            calls.push(Call {
                attempt,
                start,
                duration_ms,
                request_sha256: request_sha256.clone(),
                status: response.map(|response| response.status),
                request_id: response.and_then(|response| response.request_id.clone()),
                transport_error: exchange.as_ref().err().map(|failure| format!("{:.200}", failure.message)),
                response_sha256: response.map(|response| sha256(response.body.as_bytes())),
            });
            Ok(exchange)
        })?;
        let (reply, reason) = match last {
            Ok(response) if response.status == 200 => judge(&response.body, &self.route, !body.tools.is_empty()),
            Ok(response) => (None, Some(format!("http-{}", response.status))),
            Err(_) => (None, Some("transport-failure".to_owned())),
        };
        let completion = Completion { reply, ok: reason.is_none(), reason, request_sha256, calls };
        let partial = folder.join(format!("{COMPLETION}.partial"));
        files::create(&partial, to_json(&completion).as_bytes(), PRIVATE)?;
        std::fs::rename(&partial, folder.join(COMPLETION))
            .with_context(|| format!("{}: cannot rename it", partial.display()))?;
        Ok(Record::Fresh(completion))
    }
}

fn now() -> String {
    let since = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    let time = chrono::DateTime::from_timestamp_millis(since.as_millis() as i64).unwrap_or_default();
    time.to_rfc3339_opts(chrono::SecondsFormat::Millis, true)
}
