//! Asks a model for JSON about pictures.

use anyhow::{Context, Result};
use plumbline_core::render::Image;
use plumbline_report::forms::png_url;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// The messages that start a conversation.
pub fn opening(instructions: &str, question: &str, pictures: &[Image]) -> Vec<Value> {
    let picture = |image: &Image| json!({ "type": "image_url", "image_url": { "url": png_url(&image.png()) } });
    let content: Vec<Value> =
        [json!({ "type": "text", "text": question })].into_iter().chain(pictures.iter().map(picture)).collect();
    vec![json!({ "role": "system", "content": instructions }), json!({ "role": "user", "content": content })]
}

/// Sends requests until `accept` takes a reply, telling the model once what was wrong with it.
pub fn consult<T>(
    model: &str,
    mut messages: Vec<Value>,
    send: impl Fn(&Value) -> Result<String>,
    mut accept: impl FnMut(&str) -> Result<T>,
) -> Result<T> {
    let ask = |messages: &[Value]| send(&json!({ "model": model, "messages": messages, "stream": false }));
    let reply = ask(&messages)?;
    accept(&reply).or_else(|error| {
        messages.push(json!({ "role": "assistant", "content": reply }));
        messages.push(json!({ "role": "user", "content": format!("That cannot be used: {error:#}. Reply again.") }));
        accept(&ask(&messages)?).with_context(|| format!("{model} gave no usable reply"))
    })
}

/// A field of the first JSON object that has it in a reply, which models wrap in prose and fences.
pub fn field_in<T: DeserializeOwned>(reply: &str, field: &str) -> Result<T> {
    let mut objects = reply
        .match_indices('{')
        .take(100)
        .filter_map(|(at, _)| serde_json::Deserializer::from_str(&reply[at..]).into_iter::<Value>().next()?.ok());
    let value = objects.find_map(|mut object| Some(object.get_mut(field)?.take()));
    serde_json::from_value(value.with_context(|| format!("it has no JSON object with {field:?}"))?)
        .with_context(|| format!("{field:?} is not of the form asked for"))
}
