//! Lets a model build with the tools of an MCP server.
//!
//! Each result is saved beside the turn that asked for it. An attempt that goes on after a stop gets a new server,
//! which is brought to the old one's state by making the saved calls again, so that no turn is paid for twice.

mod aliases;
mod server;
mod session;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use plumbline_report::to_json;
use serde_json::Value;

use self::server::{Introduction, Launch};
use self::session::{Lost, Session, function_name};
use super::args::Args;
use super::conversation::{Conversation, End, Submission, ToolResult, turn_folder};
use super::request::{Message, function};
use crate::authoring::kit::BlindKit;
use crate::files::{self, PRIVATE};
use crate::output;

/// The reason of an attempt that its MCP server ended starts so.
pub const SERVER_FAILED: &str = "tool-server-failure";
const INTRODUCTION_FILE: &str = "server.json";

pub struct Agent {
    launch: Launch,
    kit: Arc<BlindKit>,
    sighted: bool,
    turns: usize,
    time: Duration,
    export_tool: String,
}

/// One attempt's server, which is started only once there is something new for it to do.
struct Workshop<'a> {
    agent: &'a Agent,
    folder: &'a Path,
    session: Option<Session>,
    /// The saved calls that the server has yet to make again.
    backlog: Vec<(Value, ToolResult)>,
}

/// What an attempt's server said of itself when it first started.
pub fn introduction(attempt: &Path) -> Result<Option<Introduction>> {
    Some(attempt.join(INTRODUCTION_FILE)).filter(|path| path.exists()).map(|path| files::json(&path)).transpose()
}

impl Agent {
    pub fn new(command: &str, args: &Args, kit: Arc<BlindKit>, sighted: bool, secrets: &[&str]) -> Result<Self> {
        let (launch, export_tool) = (Launch::new(command, secrets)?, args.export_tool.clone());
        Ok(Self { launch, kit, sighted, turns: args.turns(), time: args.max_time, export_tool })
    }

    /// `begin` is called once the server is known, and before anything is sent to the model.
    pub fn converse(
        &self,
        talk: &mut Conversation,
        prompt: &str,
        begin: impl FnOnce(&Conversation) -> Result<()>,
    ) -> Result<(End, Option<Submission>)> {
        let mut workshop = Workshop { agent: self, folder: talk.folder, session: None, backlog: Vec::new() };
        if !turn_folder(talk.folder, 1).exists() {
            let session = workshop.start()?;
            files::replace(&talk.folder.join(INTRODUCTION_FILE), to_json(&session.introduction).as_bytes(), PRIVATE)?;
            workshop.session = Some(session);
        }
        let server = introduction(talk.folder)?
            .with_context(|| format!("{}: it has no {INTRODUCTION_FILE}", talk.folder.display()))?;
        talk.messages[0] = Message::system(format!("{prompt}\n\n{}", server.instructions).trim_end());
        let offer = |tool: rmcp::model::Tool| {
            let parameters = Value::Object((*tool.input_schema).clone());
            function(&function_name(&tool.name), &tool.description.unwrap_or_default(), parameters)
        };
        talk.tools = server.tools.into_iter().map(offer).collect();
        begin(talk)?;

        let export = |session: &mut Session| session.export(self.kit.lane, &self.export_tool, &self.kit);
        let handed_in = match self.take_turns(talk, &mut workshop)? {
            Ok(end @ End::Finished(_)) => workshop.session()?.and_then(export).map(|work| (end, work)),
            Ok(end) => Ok((end, None)),
            // What the model had exported before its server stopped still counts.
            Err(lost) => match workshop.session.as_mut().and_then(|session| export(session).ok()?) {
                Some(work) => Ok((End::Finished("tool-server-stopped".to_owned()), Some(work))),
                None => Err(lost),
            },
        };
        Ok(handed_in.unwrap_or_else(|Lost(how)| (End::NoReply(format!("{SERVER_FAILED} ({how})")), None)))
    }

    fn take_turns(&self, talk: &mut Conversation, workshop: &mut Workshop) -> Result<Result<End, Lost>> {
        for turn in 1..=self.turns {
            let reply = match talk.next(false)? {
                Ok(reply) if reply.tool_calls.is_empty() => return Ok(Ok(talk.finished())),
                Ok(reply) => reply,
                Err(end) => return Ok(Ok(end)),
            };
            let mut left = self.time.saturating_sub(Duration::from_millis(talk.milliseconds()));
            let mut results = Vec::new();
            for (call, number) in reply.tool_calls.iter().zip(1..) {
                if left.is_zero() {
                    break;
                }
                let saved = turn_folder(talk.folder, turn).join(format!("result-{number}.json"));
                match workshop.result(call, &saved, left)? {
                    Ok(result) => {
                        left = left.saturating_sub(Duration::from_millis(result.duration_ms + 1));
                        results.push(result);
                    }
                    Err(lost) => return Ok(Err(lost)),
                }
            }
            talk.answer(&reply.tool_calls, results);
            if left.is_zero() {
                return Ok(Ok(End::Finished("time-limit".to_owned())));
            } else if talk.fresh_milliseconds.is_some() {
                let name = talk.folder.file_name().unwrap_or_default().display();
                let calls = plumbline_report::number::counted(reply.tool_calls.len(), "call");
                output::progress(&format!("{} {name}: turn {turn}, {calls}", self.kit.task));
            }
        }
        Ok(Ok(End::Finished("turn-limit".to_owned())))
    }
}

impl Workshop<'_> {
    fn start(&self) -> Result<Session> {
        std::fs::create_dir_all(self.folder).with_context(|| format!("{}: cannot make it", self.folder.display()))?;
        Session::start(&self.agent.launch, &self.agent.kit, self.agent.sighted, &self.folder.join("server.log"))
    }

    /// The server, in the state that the calls so far have left it in.
    fn session(&mut self) -> Result<Result<&mut Session, Lost>> {
        let mut session = self.session.take().map_or_else(|| self.start(), Ok)?;
        if let Some(first) = introduction(self.folder)? {
            session.aliases.learn(&first.instructions, &session.introduction.instructions);
        }
        for (call, then) in self.backlog.drain(..) {
            match session.call(&call, self.agent.time) {
                Ok(now) if now.is_error == then.is_error => session.aliases.learn(&then.text, &now.text),
                _ => return Ok(Err(Lost("the saved calls did not restore its state"))),
            }
        }
        Ok(Ok(self.session.insert(session)))
    }

    /// The saved result of a call, else a new one, which is saved.
    fn result(&mut self, call: &Value, saved: &Path, limit: Duration) -> Result<Result<ToolResult, Lost>> {
        if saved.exists() {
            let result: ToolResult = files::json(saved)?;
            // A call that ran out of time would only do so again.
            if Duration::from_millis(result.duration_ms + 1) < limit {
                self.backlog.push((call.clone(), result.clone()));
            }
            return Ok(Ok(result));
        }
        let result = self.session()?.and_then(|session| {
            let result = session.call(call, limit)?;
            Ok(ToolResult { text: session.aliases.for_model(&result.text), ..result })
        });
        if let Ok(result) = &result {
            files::replace(saved, to_json(result).as_bytes(), PRIVATE)?;
        }
        Ok(result)
    }
}
