//! What came of a request: `completion.json`, and 3JSBench's rules for whether it is the model's answer.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::request::{Api, Message, Route};
use super::served;
use crate::chat::text_of;

/// The reason of a later turn that the server refused because the conversation had grown too long.
pub const CONTEXT_EXCEEDED: &str = "context-exceeded";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Completion {
    /// Absent without a response of status 200 in JSON.
    #[serde(flatten)]
    pub reply: Option<Reply>,
    pub ok: bool,
    pub reason: Option<String>,
    /// The server's words, where it gave an error.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complaint: Option<String>,
    pub request_sha256: String,
    pub calls: Vec<Call>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Reply {
    pub source: String,
    completion_id: Option<Value>,
    model: Option<Value>,
    provider: Option<Value>,
    finish_reason: Option<Value>,
    pub usage: Option<Value>,
    reasoning_tokens: Option<Value>,
    pub cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    provider_error: Option<Value>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tool_calls: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reasoning_details: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reasoning_content: Option<Value>,
}

/// One send.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Call {
    pub attempt: usize,
    pub start: String,
    pub duration_ms: u64,
    pub request_sha256: String,
    pub status: Option<u16>,
    pub request_id: Option<String>,
    pub transport_error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub response_sha256: Option<String>,
}

impl Completion {
    /// The reply, if the outcome is the model's own doing. An empty or truncated one is.
    pub fn answer(&self) -> Option<&Reply> {
        let is_own = |reason: &str| reason == "empty-output" || reason.starts_with("incomplete-output:");
        self.reply.as_ref().filter(|_| self.reason.as_deref().is_none_or(is_own))
    }

    /// Whether the server is to blame for there being no answer.
    pub fn is_failure(&self) -> bool {
        self.answer().is_none() && self.reason.as_deref() != Some(CONTEXT_EXCEEDED)
    }

    /// How it went, in a few words.
    pub fn outcome(&self) -> String {
        let cause = self.complaint.as_ref().or(self.calls.last().and_then(|call| call.transport_error.as_ref()));
        let cause = cause.filter(|cause| !cause.is_empty()).map(|cause| format!(" ({cause})"));
        self.reason.clone().unwrap_or("ok".to_owned()) + &cause.unwrap_or_default()
    }

    pub fn cost(&self) -> Option<f64> {
        self.reply.as_ref()?.cost
    }

    /// One of the counts in `usage`.
    pub fn tokens(&self, kind: &str) -> Option<u64> {
        self.reply.as_ref()?.usage.as_ref()?[kind].as_u64()
    }

    pub fn milliseconds(&self) -> u64 {
        self.calls.iter().map(|call| call.duration_ms).sum()
    }
}

impl Reply {
    /// What the next request says that the model said.
    pub fn message(&self) -> Message {
        let mut message = Message::assistant(&self.source, self.tool_calls.clone());
        message.reasoning_details.clone_from(&self.reasoning_details);
        message.reasoning_content.clone_from(&self.reasoning_content);
        message
    }
}

/// The reply in a response of status 200, and what is wrong with it.
pub fn judge(body: &str, route: &Route, offered_tools: bool) -> (Option<Reply>, Option<String>) {
    let Ok(response) = serde_json::from_str::<Value>(body) else {
        return (None, Some("invalid-provider-json".to_owned()));
    };
    let present = |value: &Value| Some(value.clone()).filter(|value| !value.is_null());
    let (choice, usage, compatible) = (&response["choices"][0], &response["usage"], route.api == Api::OpenaiCompatible);
    let (message, finish) = (&choice["message"], &choice["finish_reason"]);
    let error = present(&response["error"]).or(present(&choice["error"]));
    let tool_calls = message["tool_calls"].as_array().filter(|_| offered_tools).cloned().unwrap_or_default();

    let calls_tools = !tool_calls.is_empty();
    let stopped = finish == "stop" || compatible && (finish == "eos_token" || finish == "stop_sequence");
    let incomplete = format!("incomplete-output:{}", finish.as_str().map_or(finish.to_string(), str::to_owned));
    let was_cut_short = finish == "length" || compatible && finish.is_string() && !stopped;
    let (content, named) = (text_of(message), |field: &str| response[field].as_str().unwrap_or_default());
    let other_provider = |asked: &str| !served::is_provider(asked, named("provider"));
    let faults = [
        (error.is_some(), "provider-error"),
        (!calls_tools && content.is_none() && was_cut_short, &incomplete),
        (!calls_tools && content.is_none(), "invalid-provider-response"),
        (!calls_tools && content.as_ref().is_some_and(|text| text.trim().is_empty()), "empty-output"),
        (route.provider.as_deref().is_some_and(other_provider), "served-provider-mismatch-or-missing"),
        (!compatible && !served::is_model(&route.model, named("model")), "served-model-mismatch-or-missing"),
        (!calls_tools && !stopped, &incomplete),
    ];
    let summary = |error: Value| {
        let message = error["message"].as_str().or(error.as_str()).map(|message| format!("{message:.500}"));
        json!({ "code": error["code"], "message": message })
    };
    let priced = || {
        let (price, read) = (route.price?, usage["prompt_tokens"].as_f64()?);
        // Some servers count reasoning in the total alone.
        let written =
            usage["total_tokens"].as_f64().map(|total| total - read).or(usage["completion_tokens"].as_f64())?;
        Some((read * price.input + written * price.output) / 1e6)
    };
    let reply = Reply {
        source: content.unwrap_or_default(),
        completion_id: present(&response["id"]),
        model: present(&response["model"]),
        provider: present(&response["provider"]).or(route.host().map(Value::from)),
        finish_reason: present(finish),
        usage: present(usage),
        reasoning_tokens: present(&usage["completion_tokens_details"]["reasoning_tokens"]),
        cost: usage["cost"].as_f64().or_else(priced),
        provider_error: error.map(summary),
        tool_calls,
        reasoning_details: present(&message["reasoning_details"]).filter(|_| calls_tools),
        reasoning_content: present(&message["reasoning_content"]).filter(|_| calls_tools),
    };
    (Some(reply), faults.into_iter().find(|(applies, _)| *applies).map(|(_, reason)| reason.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rules for compatible servers are tested against a mock one.
    #[test]
    fn openrouter_has_to_serve_the_model_and_provider_that_were_asked_for() {
        let route = Route { model: "a/b".to_owned(), provider: Some("deep-infra".to_owned()), ..Route::default() };
        let cases = [
            (json!("x"), "stop", json!("DeepInfra"), "a/b", None),
            (json!("x"), "length", json!("Other"), "a/c", Some("served-provider-mismatch-or-missing")),
            (json!("x"), "stop", Value::Null, "a/b", Some("served-provider-mismatch-or-missing")),
            (json!("x"), "length", json!("Deep Infra"), "A/b", Some("served-model-mismatch-or-missing")),
            (json!(" \n"), "stop", json!("Other"), "a/c", Some("empty-output")),
            (Value::Null, "length", json!("DeepInfra"), "a/b", Some("incomplete-output:length")),
            (Value::Null, "error", json!("DeepInfra"), "a/b", Some("invalid-provider-response")),
            (json!("x"), "eos_token", json!("DeepInfra"), "a/b", Some("incomplete-output:eos_token")),
        ];
        for (content, finish, provider, model, reason) in cases {
            let choice = json!({ "message": { "content": content }, "finish_reason": finish });
            let body = json!({ "choices": [choice], "provider": provider, "model": model }).to_string();
            assert_eq!(judge(&body, &route, false).1.as_deref(), reason, "{body}");
        }
    }
}
