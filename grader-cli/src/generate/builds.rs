//! Asks a model to build an assembly or a house from its blind kit, in one turn or several.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use plumbline_core::{Input, Task, sha256};
use plumbline_report::Lane;
use plumbline_report::number::{point, round};
use serde_json::{Value, json};

use super::client::{Client, Record};
use super::completion::Completion;
use super::pool::{self, Attempt};
use super::request::{Message, Piece};
use super::workbench::{self, Workbench};
use super::{Args, open_folder};
use crate::authoring::kit::BlindKit;
use crate::authoring::{KeyedTask, Source};
use crate::files::{self, Loaded};
use crate::run_log::RunLog;

const LOG_FILE: &str = "run_log.yaml";
/// The status of a run that has begun. `batch` does not hold a status that starts so against the model.
const UNFINISHED: &str = "no_reply_unfinished";

struct Builder<'a> {
    args: &'a Args,
    client: &'a Client,
    kit: BlindKit,
    workbench: Workbench,
    prompt_sha256: String,
    opening: Vec<Message>,
}

/// Whether a name is that of a built-in assembly or house.
pub fn is_built_in(name: &str) -> bool {
    let files = plumbline_tasks::files(name).unwrap_or_default();
    let task = files.first().and_then(|&(name, bytes)| Task::open(&[Input { name, bytes }]).ok()?);
    task.is_some_and(|task| matches!(task.header.lane, Some(Lane::Assembly | Lane::House)))
}

pub fn run(args: &Args, task: Option<PathBuf>, client: &Client) -> Result<ExitCode> {
    let kit = match (&args.kit, &task) {
        (Some(archive), _) => BlindKit::open(&Loaded::read(archive)?)?,
        (None, task) => {
            let source =
                Source { task: task.clone().context("name a task or a kit")?, reference: args.reference.clone() };
            BlindKit::of(&KeyedTask::read(&source)?)?
        }
    };
    ensure!(!args.sighted || kit.pictures().next().is_some(), "--sighted: the kit has no pictures");
    let own =
        if kit.lane == Lane::House { include_str!("house-prompt.txt") } else { include_str!("assembly-prompt.txt") };
    let prompt = args.suite.own_prompt()?.unwrap_or(own.trim_end().to_owned());
    let opening = vec![Message::system(&prompt), Message::user(question(args, &kit)?)];
    let workbench = Workbench::new(task, &kit, args.sighted)?;

    let terms = json!({ "task": kit.task, "kitVersion": kit.version, "sighted": args.sighted, "turns": args.turns });
    open_folder(args, &client.route, &prompt, Some(terms))?;
    let builder = Builder { args, client, kit, workbench, prompt_sha256: sha256(prompt.as_bytes()), opening };
    pool::run(args.attempts.get(), args.concurrency.get(), |index, stop| builder.attempt(index + 1, stop))
}

fn question(args: &Args, kit: &BlindKit) -> Result<Vec<Piece>> {
    let mut text = kit.brief().unwrap_or_default() + "\n";
    if kit.lane == Lane::Assembly {
        text += "\n## Each solid as it lies in its file, in mm\n\n| File | Least corner | Greatest corner | Centre of mass |\n|---|---|---|---|\n";
    }
    for (path, content) in kit.parts() {
        for solid in plumbline_core::inspect(Input { name: path, bytes: content })?.solids {
            let (bounds, centre) =
                solid.bbox.zip(solid.centroid).with_context(|| format!("{path}: cannot measure it"))?;
            let [least, greatest] = [0, 3].map(|start| point([0, 1, 2].map(|axis| bounds[start + axis]), 2));
            text += &format!("| `{path}` | {least} | {greatest} | {} |\n", point(centre, 2));
        }
    }
    if !args.sighted {
        text += "\nYou get no pictures in this run.\n";
    }
    if args.turns.get() > 1 {
        text += &format!(
            "\nYou have {} turns. Before the last you may call tools, which is not grading yourself. ",
            args.turns
        );
        text += "A reply that calls none is your answer.\n";
    }
    let pictures = kit.pictures().filter(|_| args.sighted);
    let pictures =
        pictures.flat_map(|(name, content)| [Piece::text(name), Piece::png(&BASE64_STANDARD.encode(content))]);
    Ok([Piece::text(&text)].into_iter().chain(pictures).collect())
}

impl Builder<'_> {
    /// Turns that an earlier run finished are replayed from their folders, since the tools always answer the same.
    fn attempt(&self, seed: usize, stop: &AtomicBool) -> Result<Attempt> {
        let (name, turns) = (format!("{}_{seed}", self.cell()), self.args.turns.get());
        let folder = self.args.out.join(&name);
        let log = folder.join(LOG_FILE);
        if !log.exists() {
            self.lay_out(&folder)?;
            files::replace(&log, self.log(&name, seed, UNFINISHED, &[]).as_bytes(), files::PRIVATE)?;
        }
        let tools = if turns > 1 { self.workbench.tools() } else { Vec::new() };
        let (mut messages, mut records, mut draft, mut answer) = (self.opening.clone(), Vec::new(), None, None);
        for turn in 1..=turns {
            if turn > 1 && stop.load(Ordering::SeqCst) {
                return Ok(Attempt { name, records, paused: true });
            }
            let mut body = self.client.route.body(&messages, Some(seed));
            (body.tools, body.tool_choice) = (&tools, (turn == turns && turns > 1).then_some("none"));
            records.push(self.client.ask(&folder.join(format!("turn-{turn}")), &body)?);
            let Some(reply) = records.last().and_then(completion).and_then(Completion::answer) else { break };
            draft = reply.tool_calls.iter().rev().find_map(workbench::draft).or(draft);
            if reply.tool_calls.is_empty() || turn == turns {
                // A model that ends on a call, or on "that passes", hands in its last draft.
                let is_document = ["instances", "\"nodes\""].iter().any(|key| reply.source.contains(key));
                answer = draft.filter(|_| !is_document).or(Some(workbench::document(&reply.source)));
                break;
            }
            messages.push(Message::assistant(&reply.source, reply.tool_calls.clone(), reply.reasoning_details.clone()));
            messages.extend(self.workbench.answer(&reply.tool_calls));
        }

        let (submission, last) = (folder.join(self.workbench.file_name), records.last().and_then(completion));
        let status = match (&answer, last) {
            (_, None) => UNFINISHED.to_owned(),
            (None, Some(last)) => format!("no_reply: {}", last.reason.as_deref().unwrap_or_default()),
            (Some(_), Some(last)) => last.reason.clone().unwrap_or("complete".to_owned()),
        };
        let is_news = records.iter().any(|record| matches!(record, Record::Fresh(_)));
        if let Some(answer) = answer.filter(|_| is_news || !submission.exists()) {
            files::replace(&submission, answer.as_bytes(), files::PRIVATE)?;
        }
        // A finished run's log may have been added to since.
        if is_news || Loaded::read(&log)?.input().text()?.contains(UNFINISHED) {
            let completions: Vec<_> = records.iter().filter_map(completion).collect();
            files::replace(&log, self.log(&name, seed, &status, &completions).as_bytes(), files::PRIVATE)?;
        }
        Ok(Attempt { name, records, paused: false })
    }

    /// The model and the conditions, which `batch` takes from the folder's name.
    fn cell(&self) -> String {
        let model = self.args.model.replace(|letter: char| !letter.is_alphanumeric() && letter != '.', "-");
        let conditions = [(self.args.sighted, "_sighted"), (self.args.turns.get() > 1, "_assisted")];
        let suffix: String = conditions.into_iter().filter_map(|(applies, word)| applies.then_some(word)).collect();
        format!("{}{suffix}", model.trim_start_matches('.'))
    }

    /// A run carries its parts, so that it can be graded with no `--kit`.
    fn lay_out(&self, folder: &Path) -> Result<()> {
        self.kit.parts().try_for_each(|(path, content)| files::replace(&folder.join(path), content, files::PRIVATE))
    }

    fn log(&self, name: &str, seed: usize, status: &str, turns: &[&Completion]) -> String {
        let tokens = |kind| turns.iter().filter_map(|turn| turn.tokens(kind)).reduce(u64::saturating_add);
        let entry = |(turn, number): (&&Completion, usize)| -> Value {
            let calls = turn.reply.iter().flat_map(|reply| &reply.tool_calls);
            let tools: Vec<_> = calls.map(|call| &call["function"]["name"]).collect();
            let (outcome, seconds) = (turn.reason.as_deref().unwrap_or("ok"), turn.milliseconds() as f64 / 1000.0);
            json!({ "turn": number, "outcome": outcome, "tools": tools, "tokens": turn.tokens("total_tokens"), "seconds": seconds })
        };
        let minutes = turns.iter().map(|turn| turn.milliseconds() as f64 / 60_000.0).reduce(|a, b| a + b);
        // More turns are more help, so each limit is a cohort of its own.
        let variant = if self.args.suite.system_prompt.is_some() { "custom" } else { "plumbline" };
        let variant = format!("{variant}, {}", plumbline_report::number::counted(self.args.turns.get(), "turn"));
        let log = RunLog {
            run_id: Some(name),
            task: &self.kit.task,
            kit_version: &self.kit.version,
            seed: Some(seed),
            status: Some(status),
            prompt_variant: Some(&variant),
            prompt_sha256: Some(&self.prompt_sha256),
            sighted: self.args.sighted,
            assisted: self.args.turns.get() > 1,
            model: Some(&self.args.model),
            host: Some(self.client.route.host().unwrap_or("OpenRouter")),
            started: turns.first().and_then(|turn| turn.calls.first()).map(|call| &*call.start),
            minutes: minutes.map(|minutes| round(minutes, 4)),
            tokens: ["prompt_tokens", "completion_tokens", "total_tokens"].map(tokens),
            cost: turns.iter().filter_map(|turn| turn.cost()).reduce(|a, b| a + b),
            turns: Some(turns.iter().zip(1..).map(entry).collect()),
        };
        log.yaml()
    }
}

fn completion(record: &Record) -> Option<&Completion> {
    match record {
        Record::Fresh(completion) | Record::Stored(completion) => Some(completion),
        Record::Unfinished => None,
    }
}
