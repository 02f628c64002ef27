//! The object lane's part of a task file.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use super::kinds::{self, Kind};
use super::words::Vocabulary;
use crate::object::UNIVERSAL;
use crate::{Error, Task};

/// The subjects that need no binding: the whole object, and all of it that a check does not otherwise name.
pub const ALL: &str = "all";
pub const REST: &str = "rest";

/// A mapping in the order of the file.
struct Ordered<T>(Vec<(String, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Ordered<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
            type Value = Ordered<T>;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a mapping")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Ordered)
            }
        }
        deserializer.deserialize_map(Entries(PhantomData))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(rename = "task")]
    _task: IgnoredAny,
    #[serde(rename = "schema")]
    _schema: Option<IgnoredAny>,
    #[serde(rename = "lane")]
    _lane: Option<IgnoredAny>,
    #[serde(rename = "title")]
    _title: Option<IgnoredAny>,
    grounded: Option<bool>,
    parts: Option<Ordered<Vec<String>>>,
    checks: Option<Ordered<Map<String, Value>>>,
    #[serde(default)]
    unchecked: Vec<String>,
}

pub struct Rules {
    /// Whether the lowest point has to be at y = 0.
    pub grounded: bool,
    pub parts: Vec<PartRule>,
    pub vocabulary: Vocabulary,
    pub checks: Vec<CheckRule>,
    pub unchecked: Vec<String>,
}

pub struct PartRule {
    pub name: String,
    /// Other words for it.
    pub words: Vec<String>,
}

pub struct CheckRule {
    pub id: String,
    /// Whether one item of the first subject is enough.
    pub any: bool,
    pub kind: Box<dyn Kind>,
}

impl Rules {
    pub fn read(task: &Task) -> Result<Self, Error> {
        let written: Written = task.rules()?;
        let parts = written.parts.into_iter().flat_map(|it| it.0).map(|(name, words)| PartRule { name, words });
        let parts: Vec<_> = parts.collect();
        if let Some(part) = parts.iter().find(|part| [ALL, REST].contains(&&*part.name) || part.name.contains('+')) {
            return Err(task.error(format!("a part cannot be called `{}`", part.name)));
        }
        let vocabulary = Vocabulary::new(&parts).map_err(|cause| task.error(cause))?;
        let mut rules = Self {
            grounded: written.grounded.unwrap_or(true),
            parts,
            vocabulary,
            checks: Vec::new(),
            unchecked: written.unchecked,
        };
        for (id, fields) in written.checks.into_iter().flat_map(|it| it.0) {
            let check = rules.check(&id, fields).map_err(|cause| task.error(format!("check `{id}`: {cause}")))?;
            rules.checks.push(check);
        }
        Ok(rules)
    }

    pub fn part(&self, name: &str) -> Option<usize> {
        self.parts.iter().position(|part| part.name == name)
    }

    fn check(&self, id: &str, mut fields: Map<String, Value>) -> Result<CheckRule, String> {
        if UNIVERSAL.iter().any(|(universal, _)| *universal == id) {
            return Err("a universal check has that name".to_owned());
        }
        let any = fields.remove("any").map_or(Some(false), |it| it.as_bool()).ok_or("`any` is true or false")?;
        let kind = kinds::read(fields)?;
        let subjects = kind.subjects();
        let names: Vec<&str> = subjects.iter().flat_map(|subject| subject.split('+')).collect();
        for (index, name) in names.iter().enumerate() {
            if self.part(name).is_none() && !([ALL, REST].contains(name) && subjects.contains(name)) {
                return Err(format!("`{name}` is not among the parts"));
            }
            if names[..index].contains(name) {
                return Err(format!("it names `{name}` twice"));
            }
        }
        Ok(CheckRule { id: id.to_owned(), any, kind })
    }
}
