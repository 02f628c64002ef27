//! The body of a request. Fields are sent in the order that they have here, which is 3JSBench's.

use serde::Serialize;
use serde_json::{Value, json};

/// Which model is asked, and through which kind of server.
#[derive(Clone, Default)]
pub struct Route {
    pub model: String,
    pub api: Api,
    /// Absent for OpenRouter's own address.
    pub base_url: Option<String>,
    /// The one provider that OpenRouter may use.
    pub provider: Option<String>,
    pub max_tokens: usize,
    pub token_field: TokenField,
    pub reasoning: Reasoning,
    pub temperature: Option<f64>,
    pub refuses_seed: bool,
    pub price: Option<Price>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Api {
    #[default]
    Openrouter,
    OpenaiCompatible,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
#[value(rename_all = "snake_case")]
pub enum TokenField {
    #[default]
    MaxCompletionTokens,
    MaxTokens,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Reasoning {
    Off,
    Low,
    Medium,
    #[default]
    High,
}

/// US dollars for a million tokens.
#[derive(Clone, Copy)]
pub struct Price {
    pub input: f64,
    pub output: f64,
}

/// What a model is asked, whatever the server.
#[derive(Clone, Copy, Default)]
pub struct Request<'a> {
    pub messages: &'a [Message],
    pub seed: Option<usize>,
    pub tools: &'a [Value],
    /// Whether it has to answer without calling one.
    pub must_answer: bool,
}

#[derive(Clone, Serialize)]
pub struct Message {
    role: &'static str,
    content: Content,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tool_calls: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tool_call_id: Option<Value>,
    /// Some providers refuse a tool's result unless the reasoning behind the call comes back with it. This is
    /// OpenRouter's field, and the next is DeepSeek's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reasoning_details: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reasoning_content: Option<Value>,
}

#[derive(Clone, Serialize)]
#[serde(untagged)]
enum Content {
    Text(String),
    Pieces(Vec<Piece>),
}

#[derive(Clone, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Piece {
    Text { text: String },
    ImageUrl { image_url: Value },
}

#[derive(Default, Serialize)]
pub struct Body<'a> {
    model: &'a str,
    messages: &'a [Message],
    #[serde(skip_serializing_if = "Option::is_none")]
    max_tokens: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_completion_tokens: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reasoning: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reasoning_effort: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    temperature: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    provider: Option<Routing<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    usage: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<usize>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    tools: &'a [Value],
    #[serde(skip_serializing_if = "Option::is_none")]
    tool_choice: Option<&'static str>,
    stream: bool,
}

#[derive(Serialize)]
struct Routing<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    only: Option<[&'a str; 1]>,
    allow_fallbacks: bool,
    require_parameters: bool,
    data_collection: &'static str,
}

impl Reasoning {
    pub fn word(self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
        }
    }
}

impl Route {
    /// OpenRouter is not sent the seed, since it would then shut out every provider that has none.
    pub fn body<'a>(&'a self, request: Request<'a>) -> Body<'a> {
        let effort = (self.reasoning != Reasoning::Off).then(|| self.reasoning.word());
        let limit_in = |field| (self.token_field == field).then_some(self.max_tokens);
        let common = Body {
            model: &self.model,
            messages: request.messages,
            temperature: self.temperature,
            tools: request.tools,
            tool_choice: request.must_answer.then_some("none"),
            ..Body::default()
        };
        match self.api {
            Api::OpenaiCompatible => Body {
                max_tokens: limit_in(TokenField::MaxTokens),
                max_completion_tokens: limit_in(TokenField::MaxCompletionTokens),
                reasoning_effort: effort,
                seed: request.seed.filter(|_| !self.refuses_seed),
                ..common
            },
            Api::Openrouter => Body {
                max_tokens: Some(self.max_tokens),
                reasoning: effort.map(|effort| json!({ "effort": effort })),
                provider: Some(Routing {
                    only: self.provider.as_deref().map(|provider| [provider]),
                    allow_fallbacks: false,
                    require_parameters: true,
                    data_collection: "deny",
                }),
                usage: Some(json!({ "include": true })),
                ..common
            },
        }
    }

    /// Does without the fields of `sent` that a refusal names, where that asks the same of the model. Says if any went.
    pub fn adapt(&mut self, sent: &Body, refusal: &str) -> bool {
        let refusal = refusal.to_lowercase();
        let names = |field| refusal.split(|it: char| !it.is_alphanumeric() && it != '_').any(|word| word == field);
        // A limit that is too high is refused under the same name.
        let is_unknown = ["unknown", "unrecognized", "unexpected", "unsupported", "not supported", "extra"]
            .iter()
            .any(|words| refusal.contains(words));
        let seed = sent.seed.is_some() && names("seed");
        let limit = sent.max_completion_tokens.is_some() && names("max_completion_tokens") && is_unknown;
        self.refuses_seed |= seed;
        if limit {
            self.token_field = TokenField::MaxTokens;
        }
        seed || limit
    }

    /// The host and port of a server that the user named.
    pub fn host(&self) -> Option<&str> {
        self.base_url.as_deref()?.split('/').nth(2)
    }
}

impl Request<'_> {
    /// Whether the model has had a turn already.
    pub fn goes_on(&self) -> bool {
        self.messages.iter().any(|message| message.role == "assistant")
    }
}

impl Message {
    fn new(role: &'static str, content: Content) -> Self {
        let tool_calls = Vec::new();
        Self { role, content, tool_calls, tool_call_id: None, reasoning_details: None, reasoning_content: None }
    }

    pub fn system(text: &str) -> Self {
        Self::new("system", Content::Text(text.to_owned()))
    }

    pub fn user(pieces: Vec<Piece>) -> Self {
        Self::new("user", Content::Pieces(pieces))
    }

    pub fn assistant(text: &str, tool_calls: Vec<Value>) -> Self {
        Self { tool_calls, ..Self::new("assistant", Content::Text(text.to_owned())) }
    }

    pub fn tool(call: &Value, result: String) -> Self {
        Self { tool_call_id: Some(call["id"].clone()), ..Self::new("tool", Content::Text(result)) }
    }
}

impl Piece {
    pub fn text(text: &str) -> Self {
        Self::Text { text: text.to_owned() }
    }

    pub fn picture(data_url: &str) -> Self {
        Self::ImageUrl { image_url: json!({ "url": data_url }) }
    }
}

/// A tool, as a request offers it.
pub fn function(name: &str, description: &str, parameters: Value) -> Value {
    json!({ "type": "function", "function": { "name": name, "description": description, "parameters": parameters } })
}

/// The arguments of a call, which servers give as JSON text or as an object. Some leave out those of a tool with none.
pub fn arguments(call: &Value) -> serde_json::Result<serde_json::Map<String, Value>> {
    match &call["function"]["arguments"] {
        Value::String(text) if !text.trim().is_empty() => serde_json::from_str(text),
        Value::String(_) | Value::Null => Ok(serde_json::Map::new()),
        other => serde_json::from_value(other.clone()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_body_for_openrouter_is_3jsbenchs() {
        let messages = [Message::system("S"), Message::user(vec![Piece::text("B")])];
        for (provider, only) in [(None, ""), (Some("deep-infra".to_owned()), r#""only":["deep-infra"],"#)] {
            let route = Route { model: "a/b".to_owned(), provider, max_tokens: 64000, ..Route::default() };
            let expected = [
                r#"{"model":"a/b","messages":[{"role":"system","content":"S"},"#,
                r#"{"role":"user","content":[{"type":"text","text":"B"}]}],"#,
                r#""max_tokens":64000,"reasoning":{"effort":"high"},"provider":{"#,
                only,
                r#""allow_fallbacks":false,"require_parameters":true,"data_collection":"deny"},"#,
                r#""usage":{"include":true},"stream":false}"#,
            ];
            let body = route.body(Request { messages: &messages, seed: Some(1), ..Request::default() });
            assert_eq!(serde_json::to_string(&body).unwrap(), expected.concat());
        }
    }
}
