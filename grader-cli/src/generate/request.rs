//! The body of a request. Fields are sent in the order that they have here, which is 3JSBench's.

use serde::Serialize;
use serde_json::Value;

pub const REASONING: &str = "high";

/// Which model is asked, and through which kind of server.
pub struct Route {
    pub model: String,
    /// Absent for OpenRouter.
    pub base_url: Option<String>,
    /// The one provider that OpenRouter may use.
    pub provider: Option<String>,
    pub max_tokens: usize,
}

#[derive(Clone, Serialize)]
pub struct Message {
    role: &'static str,
    content: Content,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tool_calls: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tool_call_id: Option<Value>,
    /// Some providers refuse a tool's result unless the reasoning behind the call comes back with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    reasoning_details: Option<Value>,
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

#[derive(Serialize)]
pub struct Body<'a> {
    model: &'a str,
    pub messages: &'a [Message],
    #[serde(flatten)]
    settings: Settings<'a>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub tools: &'a [Value],
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tool_choice: Option<&'static str>,
    stream: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Settings<'a> {
    OpenRouter {
        max_tokens: usize,
        reasoning: Value,
        provider: Routing<'a>,
        usage: Value,
    },
    Compatible {
        max_completion_tokens: usize,
        reasoning_effort: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        seed: Option<usize>,
    },
}

#[derive(Serialize)]
struct Routing<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    only: Option<[&'a str; 1]>,
    allow_fallbacks: bool,
    require_parameters: bool,
    data_collection: &'static str,
}

impl Route {
    /// OpenRouter is not sent the seed, since it would then shut out every provider that has none.
    pub fn body<'a>(&'a self, messages: &'a [Message], seed: Option<usize>) -> Body<'a> {
        let settings = match self.base_url {
            Some(_) => {
                Settings::Compatible { max_completion_tokens: self.max_tokens, reasoning_effort: REASONING, seed }
            }
            None => Settings::OpenRouter {
                max_tokens: self.max_tokens,
                reasoning: serde_json::json!({ "effort": REASONING }),
                provider: Routing {
                    only: self.provider.as_deref().map(|provider| [provider]),
                    allow_fallbacks: false,
                    require_parameters: true,
                    data_collection: "deny",
                },
                usage: serde_json::json!({ "include": true }),
            },
        };
        Body { model: &self.model, messages, settings, tools: &[], tool_choice: None, stream: false }
    }

    /// The host and port of a compatible server.
    pub fn host(&self) -> Option<&str> {
        self.base_url.as_deref()?.split('/').nth(2)
    }
}

impl Message {
    fn new(role: &'static str, content: Content) -> Self {
        Self { role, content, tool_calls: Vec::new(), tool_call_id: None, reasoning_details: None }
    }

    pub fn system(text: &str) -> Self {
        Self::new("system", Content::Text(text.to_owned()))
    }

    pub fn user(pieces: Vec<Piece>) -> Self {
        Self::new("user", Content::Pieces(pieces))
    }

    pub fn assistant(text: &str, tool_calls: Vec<Value>, reasoning_details: Option<Value>) -> Self {
        Self { tool_calls, reasoning_details, ..Self::new("assistant", Content::Text(text.to_owned())) }
    }

    pub fn tool(call: &Value, result: String) -> Self {
        Self { tool_call_id: Some(call["id"].clone()), ..Self::new("tool", Content::Text(result)) }
    }
}

impl Piece {
    pub fn text(text: &str) -> Self {
        Self::Text { text: text.to_owned() }
    }

    pub fn png(base64: &str) -> Self {
        Self::ImageUrl { image_url: serde_json::json!({ "url": format!("data:image/png;base64,{base64}") }) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_body_for_openrouter_is_3jsbenchs() {
        let messages = [Message::system("S"), Message::user(vec![Piece::text("B")])];
        for (provider, only) in [(None, ""), (Some("deep-infra".to_owned()), r#""only":["deep-infra"],"#)] {
            let route = Route { model: "a/b".to_owned(), base_url: None, provider, max_tokens: 64000 };
            let expected = [
                r#"{"model":"a/b","messages":[{"role":"system","content":"S"},"#,
                r#"{"role":"user","content":[{"type":"text","text":"B"}]}],"#,
                r#""max_tokens":64000,"reasoning":{"effort":"high"},"provider":{"#,
                only,
                r#""allow_fallbacks":false,"require_parameters":true,"data_collection":"deny"},"#,
                r#""usage":{"include":true},"stream":false}"#,
            ];
            assert_eq!(serde_json::to_string(&route.body(&messages, Some(1))).unwrap(), expected.concat());
        }
    }
}
