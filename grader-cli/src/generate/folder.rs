//! The output folder of one model: the settings that it was made with, and who is working in it.

use std::fs::{File, TryLockError};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use plumbline_core::sha256;
use plumbline_report::to_json;
use serde::Serialize;
use serde_json::{Value, json};

use super::request::{Api, Route, TokenField};
use crate::chat::{MAX_RESPONSE_BYTES, RETRY_PAUSES};
use crate::files;

const GENERATION: &str = "generation.json";

/// `generation.json`: what may not change between two runs into one folder.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Generation<'a> {
    model: &'a str,
    api: Api,
    #[serde(skip_serializing_if = "Option::is_none")]
    base_url: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    provider: Option<&'a str>,
    reasoning: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    temperature: Option<f64>,
    max_tokens: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_tokens_field: Option<TokenField>,
    prompt_sha256: String,
    transport: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    build: Option<Value>,
}

/// The text of `generation.json`.
pub fn settings(route: &Route, prompt: &str, build: Option<Value>) -> String {
    to_json(&Generation {
        model: &route.model,
        api: route.api,
        base_url: route.base_url.as_deref(),
        provider: route.provider.as_deref(),
        reasoning: route.reasoning.word(),
        temperature: route.temperature,
        max_tokens: route.max_tokens,
        max_tokens_field: Some(route.token_field).filter(|field| *field != TokenField::default()),
        prompt_sha256: sha256(prompt.as_bytes()),
        transport: json!({ "attempts": RETRY_PAUSES.len() + 1, "maxResponseBytes": MAX_RESPONSE_BYTES }),
        build,
    })
}

/// Refuses a folder whose attempts were made with other settings. One with none, as a refusal leaves it, takes any.
pub fn ensure_fits(out: &Path, settings: &str) -> Result<()> {
    let path = out.join(GENERATION);
    if !path.exists() || *files::Loaded::read(&path)?.bytes == *settings.as_bytes() {
        return Ok(());
    }
    let is_used = |entry: &std::path::PathBuf| {
        !entry.ends_with(LOCKS) && files::list(entry).is_ok_and(|entries| !entries.is_empty())
    };
    ensure!(
        !files::list(out)?.iter().any(is_used),
        "{}: this folder was made with another model, server, setting, prompt or kit; use another --out",
        path.display()
    );
    Ok(())
}

pub fn open(out: &Path, settings: &str) -> Result<()> {
    files::replace(&out.join(GENERATION), settings.as_bytes(), files::PRIVATE)
}

const LOCKS: &str = ".locks";

/// Keeps other processes from an attempt until the file is closed. `None` if one has it already.
pub fn lock(out: &Path, attempt: &str) -> Result<Option<File>> {
    let path = out.join(LOCKS).join(attempt.replace('/', "-"));
    let take = || {
        std::fs::create_dir_all(out.join(LOCKS))?;
        // Windows locks no file that is open only for appending.
        let file = File::options().create(true).read(true).append(true).open(&path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    };
    take().with_context(|| format!("{}: cannot lock it", path.display()))
}
