//! Asks a model to build an assembly or a house from its blind kit, by hand or with an MCP server's tools.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use plumbline_core::sha256;
use plumbline_report::number::{counted, round};
use plumbline_report::to_json;
use serde_json::{Value, json};

use super::agent::{self, Agent};
use super::args::Args;
use super::client::Client;
use super::completion::Completion;
use super::conversation::{Conversation, End, turn_folder};
use super::gate::Gate;
use super::question::{question, system_prompt};
use super::record;
use super::request::{Message, Request};
use super::work::{Attempt, Standing, UNFINISHED_NOTE, Work};
use super::workbench::Workbench;
use crate::authoring::kit::BlindKit;
use crate::files::{self, Loaded, PRIVATE};
use crate::run_log::RunLog;

const LOG_FILE: &str = "run_log.yaml";
/// `batch` does not hold a status that starts so against the model.
const NO_REPLY: &str = "no_reply";
/// The status of a run that has begun.
const UNFINISHED: &str = "no_reply_unfinished";

pub struct Builds<'a> {
    args: &'a Args,
    kit: Arc<BlindKit>,
    sighted: bool,
    prompt: String,
    messages: Vec<Message>,
    means: Means,
}

/// What the model builds with.
enum Means {
    Workbench(Box<Workbench>),
    Agent(Agent),
}

impl<'a> Builds<'a> {
    /// `secrets` are the environment variables that an MCP server must not see.
    pub fn new(args: &'a Args, task: Option<PathBuf>, kit: Arc<BlindKit>, secrets: &[&str]) -> Result<Self> {
        let has_pictures = kit.pictures().next().is_some();
        ensure!(!args.sighted || has_pictures, "--sighted: the kit has no pictures");
        let sighted = args.sighted || !args.unsighted && has_pictures && kit.needs_pictures();
        let prompt = system_prompt(args, kit.lane)?;
        let messages = vec![Message::system(&prompt), Message::user(question(args, &kit, sighted)?)];
        let means = match &args.mcp {
            Some(command) => Means::Agent(Agent::new(command, args, kit.clone(), sighted, secrets)?),
            None => Means::Workbench(Box::new(Workbench::new(task, &kit, sighted, args.turns())?)),
        };
        Ok(Self { args, kit, sighted, prompt, messages, means })
    }

    fn is_assisted(&self) -> bool {
        self.args.mcp.is_none() && self.args.turns() > 1
    }

    /// A run carries its parts, so that it can be graded with no `--kit`.
    fn lay_out(&self, conversation: &Conversation, index: usize, client: &Client) -> Result<()> {
        self.write_log(conversation, index, UNFINISHED, client)?;
        let mut parts = self.kit.parts();
        parts.try_for_each(|(path, content)| files::replace(&conversation.folder.join(path), content, PRIVATE))
    }

    /// More turns or time are more help, so each limit is a cohort of its own, as is each MCP server.
    fn variant(&self, server: Option<&str>) -> String {
        let prompt = if self.args.suite.system_prompt.is_some() { "custom" } else { "plumbline" };
        let turns = counted(self.args.turns(), "turn");
        match server {
            Some(server) => format!("{prompt}, MCP {server}, {turns}, {} min", self.max_minutes()),
            None => format!("{prompt}, {turns}"),
        }
    }

    fn max_minutes(&self) -> f64 {
        round(self.args.max_time.as_secs_f64() / 60.0, 4)
    }

    fn write_log(&self, conversation: &Conversation, index: usize, status: &str, client: &Client) -> Result<()> {
        let turns = &conversation.turns;
        let tokens = |kind| turns.iter().filter_map(|turn| turn.tokens(kind)).reduce(u64::saturating_add);
        let entry = |(turn, number): (&Completion, usize)| -> Value {
            let calls = turn.reply.iter().flat_map(|reply| &reply.tool_calls);
            let tools: Vec<_> = calls.map(|call| &call["function"]["name"]).collect();
            let (outcome, seconds) = (turn.reason.as_deref().unwrap_or("ok"), turn.milliseconds() as f64 / 1000.0);
            json!({ "turn": number, "outcome": outcome, "tools": tools, "tokens": turn.tokens("total_tokens"), "seconds": seconds })
        };
        let server = agent::introduction(conversation.folder)?;
        let (route, name) = (client.route(), self.name(index));
        let variant = self.variant(server.as_ref().map(|server| &*server.name));
        let application = server.as_ref().map(|server| format!("{} {}", server.name, server.version));
        let log = RunLog {
            run_id: Some(&name),
            task: &self.kit.task,
            kit_version: &self.kit.version,
            seed: Some(index + 1),
            status: Some(status),
            prompt_variant: Some(&variant),
            prompt_sha256: Some(&sha256(self.prompt.as_bytes())),
            sighted: self.sighted,
            assisted: self.is_assisted() || server.is_some_and(|server| server.name == env!("CARGO_PKG_NAME")),
            model: Some(&self.args.model),
            host: Some(route.host().unwrap_or("OpenRouter")),
            application: application.as_deref(),
            started: turns.first().and_then(|turn| turn.calls.first()).map(|call| &*call.start),
            minutes: (!turns.is_empty()).then(|| round(conversation.milliseconds() as f64 / 60_000.0, 4)),
            tokens: ["prompt_tokens", "completion_tokens", "total_tokens"].map(tokens),
            cost: turns.iter().filter_map(Completion::cost).reduce(|a, b| a + b),
            turns: Some(turns.iter().zip(1..).map(entry).collect()),
        };
        files::replace(&conversation.folder.join(LOG_FILE), log.yaml().as_bytes(), PRIVATE)
    }

    /// Takes an attempt as far as it goes, and saves what came of it. `before` is the status in its log.
    fn pursue(&self, index: usize, talk: &mut Conversation, before: Option<&str>, client: &Client) -> Result<Attempt> {
        let folder = talk.folder;
        let begin = |talk: &Conversation| match before {
            Some(_) if turn_folder(folder, 1).exists() => Ok(()),
            _ => self.lay_out(talk, index, client),
        };
        let (end, submission) = match &self.means {
            Means::Workbench(workbench) => begin(talk).and_then(|()| workbench.converse(talk))?,
            Means::Agent(agent) => agent.converse(talk, &self.prompt, begin)?,
        };
        let last = talk.turns.last().map(Completion::outcome).unwrap_or_default();
        let (standing, status, note) = match end {
            End::Finished(status) if submission.is_none() => {
                (Standing::Replied, status.clone(), status + ", with no export")
            }
            End::Finished(status) => (Standing::Replied, status.clone(), status),
            End::NoReply(reason) => {
                let note = if last.starts_with(&reason) { last } else { reason.clone() };
                (Standing::NoReply, format!("{NO_REPLY}: {reason}"), note)
            }
            End::Unfinished => (Standing::Unfinished, UNFINISHED.to_owned(), UNFINISHED_NOTE.to_owned()),
            End::Paused if talk.turns.is_empty() => return Ok(Attempt::idle(Standing::NotBegun, "")),
            End::Paused => (Standing::Unfinished, UNFINISHED.to_owned(), "paused between turns".to_owned()),
        };
        // A finished run's files may have been added to since.
        let is_news = talk.fresh_milliseconds.is_some() || before.is_none_or(|it| it.starts_with(NO_REPLY));
        if let Some((name, content)) = submission.filter(|(name, _)| is_news || !folder.join(name).exists()) {
            files::replace(&folder.join(name), &content, PRIVATE)?;
        }
        if is_news {
            files::replace(&folder.join("transcript.json"), to_json(&talk.messages).as_bytes(), PRIVATE)?;
            self.write_log(talk, index, &status, client)?;
        }
        Ok(Attempt { standing, note, milliseconds: talk.fresh_milliseconds })
    }
}

impl Work for Builds<'_> {
    fn count(&self) -> usize {
        self.args.attempts.get()
    }

    /// `batch` takes the model, the conditions and the seed from it.
    fn name(&self, index: usize) -> String {
        let conditions =
            [(self.sighted, "_sighted"), (self.is_assisted(), "_assisted"), (self.args.mcp.is_some(), "_mcp")];
        let suffix: String = conditions.into_iter().filter_map(|(applies, word)| applies.then_some(word)).collect();
        format!("{}{suffix}_{}", self.args.label(), index + 1)
    }

    fn terms(&self) -> (&str, Option<Value>) {
        let (kit, turns) = (&self.kit, self.args.turns());
        let mut terms = json!({ "task": kit.task, "kitVersion": kit.version, "sighted": self.sighted, "turns": turns });
        // The command itself is left out, since it may hold a password.
        if let Some(command) = &self.args.mcp {
            terms["mcp"] = json!({ "commandSha256": sha256(command.as_bytes()), "minutes": self.max_minutes() });
        }
        (&self.prompt, Some(terms))
    }

    fn opening(&self, index: usize) -> Request<'_> {
        let tools = if let Means::Workbench(workbench) = &self.means { &workbench.tools[..] } else { &[] };
        Request { messages: &self.messages, seed: Some(index + 1), tools, must_answer: false }
    }

    /// An MCP server adds its instructions to the opening.
    fn opening_folder(&self, attempt: &Path) -> Option<PathBuf> {
        self.args.mcp.is_none().then(|| turn_folder(attempt, 1))
    }

    fn attempt(&self, index: usize, folder: &Path, client: &Client, gate: &Gate) -> Result<Attempt> {
        let mut before = logged_status(folder)?;
        // The server's state is gone, so these attempts are not gone through again.
        if let Some(status) = before.as_deref().filter(|_| self.args.mcp.is_some()) {
            if !status.starts_with(NO_REPLY) {
                return Ok(Attempt::idle(Standing::Replied, status));
            } else if status.contains(agent::SERVER_FAILED) {
                if !client.retries_failed() {
                    return Ok(Attempt::idle(Standing::NoReply, status));
                }
                record::set_aside(folder)?;
                before = None;
            }
        }
        let is_new = !folder.exists();
        let mut talk = Conversation::new(folder, self.opening(index), client, gate);
        let attempt = self.pursue(index, &mut talk, before.as_deref(), client);
        if is_new && !turn_folder(folder, 1).exists() {
            // Nothing was paid for. If this fails, the next run takes the folder over.
            let _ = std::fs::remove_dir_all(folder);
        }
        attempt
    }
}

fn logged_status(folder: &Path) -> Result<Option<String>> {
    let Some(path) = Some(folder.join(LOG_FILE)).filter(|path| path.exists()) else { return Ok(None) };
    let log: Value = Loaded::read(&path)?.input().yaml()?;
    Ok(Some(log["status"].as_str().unwrap_or_default().to_owned()))
}
