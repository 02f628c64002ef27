//! Parses no more of a scene's JSON than is read, and counts that against the budget.

use indexmap::IndexMap;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::budget;

/// The field in which Pascal lets a host keep anything that it likes.
const UNREAD_FIELD: &str = "metadata";

/// What a parsed value takes, and an object on top of that. Two bytes of text can ask for either.
const VALUE_BYTES: u64 = 64;
const OBJECT_BYTES: u64 = 640;

/// A value that is not parsed yet.
#[derive(Clone, Copy)]
pub(super) struct Unparsed<'a>(pub &'a str);

impl<'de: 'a, 'a> Deserialize<'de> for Unparsed<'a> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        let text = <&RawValue>::deserialize(json)?.get();
        budget::hold(1, VALUE_BYTES).then_some(Self(text)).ok_or_else(|| D::Error::custom(budget::SPENT))
    }
}

impl<'a> Unparsed<'a> {
    pub fn parse<T: Deserialize<'a>>(self) -> Result<T, String> {
        serde_json::from_str(self.0).map_err(|error| format!("a value in it cannot be read: {error} of that value"))
    }

    /// [`parse`](Self::parse) for a type that holds all that is inside.
    pub fn parse_whole<T: Deserialize<'a>>(self) -> Result<T, String> {
        let count = |byte| memchr::memchr_iter(byte, self.0.as_bytes()).count();
        // A string holds no values, whatever its punctuation.
        let is_affordable = self.0.starts_with('"')
            || budget::hold(count(b',') + count(b'['), VALUE_BYTES) && budget::hold(count(b'{'), OBJECT_BYTES);
        if is_affordable { self.parse() } else { Err(budget::SPENT.to_owned()) }
    }

    /// The fields of a node. What is no object has none.
    pub fn node(self) -> Result<Value, String> {
        if !self.0.starts_with('{') {
            return Ok(Value::Null);
        }
        let fields = self.parse::<IndexMap<String, Self>>()?.into_iter().filter(|(key, _)| key != UNREAD_FIELD);
        fields.map(|(key, value)| Ok((key, value.parse_whole::<Value>()?))).collect()
    }
}
