//! The tools that a model may call between turns. They are given the kit and the task's rules, and never the key.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use plumbline_report::Lane;
use plumbline_report::forms::data_url;
use serde_json::{Value, json};

use super::conversation::{Conversation, End, Submission, ToolResult};
use super::request::{arguments, function};
use crate::authoring::kit::BlindKit;
use crate::files::Loaded;
use crate::grading::{Grader, Options};
use crate::tools;

/// Further calls in one turn are refused.
const MAX_CALLS: usize = 12;

pub struct Workbench {
    grader: Grader,
    /// What the model's answer is saved as.
    file_name: &'static str,
    sighted: bool,
    turns: usize,
    pub tools: Vec<Value>,
}

impl Workbench {
    pub fn new(task: Option<PathBuf>, kit: &BlindKit, sighted: bool, turns: usize) -> Result<Self> {
        let parts = kit.parts().map(|(path, content)| Loaded::new(path.trim_start_matches("kit/"), content.clone()));
        let grader = Grader::new(&Options { task, ..Options::default() })?.without_key()?.with_kit(parts.collect());
        let file_name = if kit.lane == Lane::House { "scene.json" } else { "placements.yaml" };
        Ok(Self { grader, file_name, sighted, turns, tools: if turns > 1 { offered(sighted) } else { Vec::new() } })
    }

    /// The tools always answer the same, so an attempt that goes on only has to call them again.
    pub fn converse(&self, talk: &mut Conversation) -> Result<(End, Option<Submission>)> {
        let mut last_draft = None;
        let end = loop {
            let is_last = talk.turns.len() + 1 == self.turns;
            let reply = match talk.next(is_last && self.turns > 1)? {
                Ok(reply) => reply,
                Err(end @ End::Finished(_)) => break end,
                Err(end) => return Ok((end, None)),
            };
            last_draft = reply.tool_calls.iter().rev().find_map(draft).or(last_draft);
            if reply.tool_calls.is_empty() || is_last {
                // A model that ends on a call, or on "that passes", hands in its last draft.
                let is_document = !plumbline_core::documents_in(&reply.source).is_empty();
                last_draft = last_draft.filter(|_| !is_document).or(Some(document(&reply.source)));
                break talk.finished();
            }
            let result = |(index, call)| match index < MAX_CALLS {
                true => self.call(call).unwrap_or_else(|error| ToolResult::error(format!("{error:#}"))),
                false => ToolResult::error(format!("a turn may have {MAX_CALLS} calls")),
            };
            talk.answer(&reply.tool_calls, reply.tool_calls.iter().enumerate().map(result).collect());
        };
        Ok((end, last_draft.map(|draft| (self.file_name, draft.into_bytes()))))
    }

    fn call(&self, call: &Value) -> Result<ToolResult> {
        let draft = draft(call).context("the arguments have to be a JSON object with a `draft`")?;
        let graded = self.grader.grade(&Loaded::new(self.file_name, draft.into_bytes()))?;
        match call["function"]["name"].as_str() {
            Some("check") => Ok(ToolResult::text(tools::report_text(&graded.report))),
            Some("inspect") => Ok(ToolResult::text(tools::part_table(&graded))),
            Some("render") if self.sighted => {
                let picture = tools::picture(&graded, &serde_json::from_value(arguments(call)?.into())?)?;
                let pictures = vec![data_url("image/png", &picture)];
                Ok(ToolResult { pictures, ..ToolResult::text("The picture is in the next message.".to_owned()) })
            }
            _ => bail!("there is no such tool"),
        }
    }
}

/// A model that is not sighted may be unable to take a picture, so it has no `render`.
fn offered(sighted: bool) -> Vec<Value> {
    let tool = |name: &str, description: &str, mut properties: Value| {
        properties["draft"] = json!({ "type": "string", "description": "Your whole answer so far, as text." });
        function(name, description, json!({ "type": "object", "properties": properties, "required": ["draft"] }))
    };
    let mut all = vec![
        tool("check", "Finds parts that collide, hang loose or are miscounted. It does not know the goal.", json!({})),
        tool("inspect", "Lists the box round each part of a draft.", json!({})),
    ];
    all.extend(sighted.then(|| tool("render", "Draws a draft.", tools::Viewpoint::schema())));
    all
}

/// The document that a call is about.
fn draft(call: &Value) -> Option<String> {
    match arguments(call).ok()?.get("draft")? {
        Value::String(text) => Some(document(text)),
        other => Some(other.to_string()),
    }
}

/// The last document of a reply, since a model corrects itself as it goes, or else all of the reply.
fn document(reply: &str) -> String {
    plumbline_core::documents_in(reply).last().map_or(reply.to_owned(), |document| format!("{}\n", document.trim_end()))
}
