//! The tools that a model may call between turns. They are given the kit and the task's rules, and never the key.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use plumbline_report::Lane;
use serde_json::{Value, json};

use super::request::{Message, Piece};
use crate::authoring::kit::BlindKit;
use crate::files::Loaded;
use crate::grading::{Grader, Options};
use crate::tools;

/// Further calls in one turn are refused.
const MAX_CALLS: usize = 12;

pub struct Workbench {
    grader: Grader,
    /// What the model's answer is saved as.
    pub file_name: &'static str,
    sighted: bool,
}

impl Workbench {
    pub fn new(task: Option<PathBuf>, kit: &BlindKit, sighted: bool) -> Result<Self> {
        let parts = kit.parts().map(|(path, content)| Loaded::new(path.trim_start_matches("kit/"), content.clone()));
        let grader = Grader::new(&Options { task, ..Options::default() })?.without_key()?.with_kit(parts.collect());
        Ok(Self { grader, file_name: if kit.lane == Lane::House { "scene.json" } else { "placements.yaml" }, sighted })
    }

    /// A model that is not sighted may be unable to take a picture, so it has no `render`.
    pub fn tools(&self) -> Vec<Value> {
        let tool = |name: &str, description: &str, mut properties: Value| {
            properties["draft"] = json!({ "type": "string", "description": "Your whole answer so far, as text." });
            let parameters = json!({ "type": "object", "properties": properties, "required": ["draft"] });
            json!({ "type": "function", "function": { "name": name, "description": description, "parameters": parameters } })
        };
        let mut all = vec![
            tool(
                "check",
                "Finds parts that collide, hang loose or are miscounted. It does not know the goal.",
                json!({}),
            ),
            tool("inspect", "Lists the box round each part of a draft.", json!({})),
        ];
        all.extend(self.sighted.then(|| tool("render", "Draws a draft.", json!({ "view": tools::view_schema() }))));
        all
    }

    /// The messages that answer a turn's calls. Only a user's message can hold a picture.
    pub fn answer(&self, calls: &[Value]) -> Vec<Message> {
        let (mut messages, mut pictures) = (Vec::new(), Vec::new());
        for (index, call) in calls.iter().enumerate() {
            let result = match index < MAX_CALLS {
                true => self.call(call, &mut pictures).unwrap_or_else(|error| format!("error: {error:#}")),
                false => format!("error: a turn may have {MAX_CALLS} calls"),
            };
            messages.push(Message::tool(call, result));
        }
        messages.extend((!pictures.is_empty()).then(|| Message::user(pictures)));
        messages
    }

    fn call(&self, call: &Value, pictures: &mut Vec<Piece>) -> Result<String> {
        let draft = draft(call).context("the arguments have to be a JSON object with a `draft`")?;
        let graded = self.grader.grade(&Loaded::new(self.file_name, draft.into_bytes()))?;
        match call["function"]["name"].as_str() {
            Some("check") => Ok(tools::report_text(&graded.report)),
            Some("inspect") => Ok(tools::part_table(&graded)),
            Some("render") if self.sighted => {
                pictures.push(Piece::png(&tools::picture(&graded, arguments(call)["view"].as_str(), false)?));
                Ok("The picture is in the next message.".to_owned())
            }
            _ => bail!("there is no such tool"),
        }
    }
}

fn arguments(call: &Value) -> Value {
    match &call["function"]["arguments"] {
        Value::String(text) => serde_json::from_str(text).unwrap_or_default(),
        other => other.clone(),
    }
}

/// The document that a call is about.
pub fn draft(call: &Value) -> Option<String> {
    match arguments(call).get("draft")? {
        Value::String(text) => Some(document(text)),
        other => Some(other.to_string()),
    }
}

/// The last document of a reply, since a model corrects itself as it goes, or else all of the reply.
pub fn document(reply: &str) -> String {
    plumbline_core::documents_in(reply).last().map_or(reply.to_owned(), |document| format!("{}\n", document.trim_end()))
}
