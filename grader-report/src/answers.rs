//! What eyes said of one object.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// An answers file. Models do not answer exactly alike twice, so their answers are an input to a grade, as bindings are.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Answers {
    /// The format and its version: `plumbline.answers/1`.
    pub schema: String,
    /// The SHA-256 of the submission.
    pub asset_sha256: String,
    /// For each picture, the vision model's logit for each text, to one decimal. A picture is named by its view, its
    /// style and its pieces, as in `iso grey 0-11,14`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub sight: BTreeMap<String, BTreeMap<String, f64>>,
    /// The model or person who gave `parts` and `questions`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub judge: Option<String>,
    /// The selectors of each part that the judge was asked to find: none if it is absent, and null if they were unsure.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub parts: BTreeMap<String, Option<Vec<String>>>,
    /// The answer to the question of each check, by the check's id. Null if the judge could not tell.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub questions: BTreeMap<String, Option<bool>>,
}

impl Answers {
    /// The value of the `schema` field.
    pub const SCHEMA: &str = "plumbline.answers/1";

    /// Whether nothing was answered.
    pub fn is_empty(&self) -> bool {
        self.sight.is_empty() && self.parts.is_empty() && self.questions.is_empty()
    }
}
