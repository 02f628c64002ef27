//! What a task says of one of its parts. All but the words are clues for finding it, and none is a requirement.

use serde::Deserialize;
use serde_json::Value;

use super::oklab;

/// A part at least this long, as a share of the object's diagonal, is a body that smaller things are fixed to.
const BODY_SIZE: f64 = 0.3;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PartRule {
    #[serde(skip)]
    pub name: String,
    /// Other words for it.
    pub words: Vec<String>,
    /// A caption for a picture of it alone.
    pub looks: Option<String>,
    /// The part that it is a part of.
    pub of: Option<String>,
    /// A part that it is close to.
    pub near: Option<String>,
    /// What one item may be like.
    pub shape: Vec<Build>,
    /// About how long one item is, as a share of the object's diagonal.
    pub size: Option<f64>,
    /// About how many items it has, at least and at most.
    pub count: Option<[u32; 2]>,
    /// Names of colours, or `clear` or `glowing`.
    pub colour: Vec<String>,
    pub place: Option<Place>,
    /// Whether it may be painted on, or be a region of another part's mesh, so that not finding it proves nothing.
    pub blends: bool,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Build {
    Rod,
    Sheet,
    Ball,
    /// Thin but not straight, like a hook, a ring or a frame.
    Bent,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    Top,
    Bottom,
}

impl PartRule {
    /// Reads a mapping, or just a list of words.
    pub fn read(name: &str, written: Value) -> Result<Self, String> {
        let fields = if written.is_array() { serde_json::json!({ "words": written }) } else { written };
        let part: Self = serde_json::from_value(fields).map_err(|error| error.to_string())?;
        if !part.colour.iter().all(|name| oklab::is_name(name) || ["clear", "glowing"].contains(&name.as_str())) {
            return Err(format!("the colours are {}, clear and glowing", oklab::names()));
        }
        if part.size.is_some_and(|size| size <= 0.0 || size > 1.0) {
            return Err("`size` is over 0 and at most 1".to_owned());
        }
        if part.count.is_some_and(|[least, most]| least == 0 || least > most) {
            return Err("`count` is a range from 1 up, with its lower end first".to_owned());
        }
        Ok(Self { name: name.to_owned(), ..part })
    }

    /// Whether the task says enough to find it by sight.
    pub fn is_described(&self) -> bool {
        self.looks.is_some()
    }

    pub fn is_body(&self) -> bool {
        self.of.is_none() && self.size.is_some_and(|size| size >= BODY_SIZE)
    }

    pub fn is_single(&self) -> bool {
        self.count.is_none_or(|[least, _]| least == 1)
    }

    /// By what factor, as a logarithm, a number of items is outside what is expected.
    pub fn miscount(&self, items: usize) -> f64 {
        let ([least, most], items) = (self.count.unwrap_or([1, 1]).map(f64::from), items.max(1) as f64);
        libm::log(items / items.clamp(least, most)).abs()
    }
}
