//! The turns of one attempt at a build. Those that an earlier run paid for come from their folders.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::client::{Client, Record};
use super::completion::{Completion, Reply};
use super::gate::Gate;
use super::request::{Message, Piece, Request};

pub struct Conversation<'a> {
    pub folder: &'a Path,
    client: &'a Client,
    gate: &'a Gate,
    seed: usize,
    pub messages: Vec<Message>,
    pub tools: Vec<Value>,
    pub turns: Vec<Completion>,
    /// How long this run has waited for the model. Absent while it has sent nothing.
    pub fresh_milliseconds: Option<u64>,
    tool_milliseconds: u64,
}

/// Why a conversation ended.
pub enum End {
    /// The model was done, or met a limit. This is the run's status, and what it built is graded.
    Finished(String),
    /// A server failed, for this reason.
    NoReply(String),
    /// A request was under way when an earlier run was killed.
    Unfinished,
    /// This run stopped between two turns.
    Paused,
}

/// The file that is graded: its name and its content.
pub type Submission = (&'static str, Vec<u8>);

/// What a call of a tool gave.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ToolResult {
    pub text: String,
    pub is_error: bool,
    /// As data URLs.
    pub pictures: Vec<String>,
    pub duration_ms: u64,
}

impl ToolResult {
    pub fn text(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn error(text: String) -> Self {
        Self { text, is_error: true, ..Self::default() }
    }
}

impl<'a> Conversation<'a> {
    pub fn new(folder: &'a Path, opening: Request, client: &'a Client, gate: &'a Gate) -> Self {
        Self {
            folder,
            client,
            gate,
            seed: opening.seed.unwrap_or_default(),
            messages: opening.messages.to_vec(),
            tools: opening.tools.to_vec(),
            turns: Vec::new(),
            fresh_milliseconds: None,
            tool_milliseconds: 0,
        }
    }

    /// The model's next reply, or why there is none.
    pub fn next(&mut self, must_answer: bool) -> Result<Result<Reply, End>> {
        let request = Request { messages: &self.messages, seed: Some(self.seed), tools: &self.tools, must_answer };
        let completion = match self.client.ask(&turn_folder(self.folder, self.turns.len() + 1), request, self.gate)? {
            Record::Fresh(completion) => {
                *self.fresh_milliseconds.get_or_insert(0) += completion.milliseconds();
                completion
            }
            Record::Stored(completion) => completion,
            Record::Unfinished => return Ok(Err(End::Unfinished)),
            Record::Unsent => return Ok(Err(End::Paused)),
        };
        let reason = completion.reason.clone().unwrap_or_default();
        let end = if completion.is_failure() { End::NoReply(reason) } else { End::Finished(reason) };
        let reply = completion.answer().cloned();
        self.messages.extend(reply.as_ref().map(Reply::message));
        self.turns.push(completion);
        Ok(reply.ok_or(end))
    }

    /// The end of a conversation in which the model has had its last word.
    pub fn finished(&self) -> End {
        End::Finished(self.turns.last().and_then(|turn| turn.reason.clone()).unwrap_or("complete".to_owned()))
    }

    /// Answers a turn's calls. Only a user's message can hold a picture.
    pub fn answer(&mut self, calls: &[Value], results: Vec<ToolResult>) {
        let mut pictures = Vec::new();
        for (call, result) in calls.iter().zip(results) {
            let text = if result.is_error { format!("error: {}", result.text) } else { result.text };
            self.messages.push(Message::tool(call, text));
            pictures.extend(result.pictures.iter().map(|url| Piece::picture(url)));
            self.tool_milliseconds += result.duration_ms;
        }
        self.messages.extend((!pictures.is_empty()).then(|| Message::user(pictures)));
    }

    /// The time spent waiting for the model and its tools, in this run and those before it.
    pub fn milliseconds(&self) -> u64 {
        self.turns.iter().map(Completion::milliseconds).sum::<u64>() + self.tool_milliseconds
    }
}

pub fn turn_folder(attempt: &Path, turn: usize) -> PathBuf {
    attempt.join(format!("turn-{turn}"))
}
