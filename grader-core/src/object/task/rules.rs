//! The object lane's part of a task file.

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value};

use super::kinds::{self, Kind};
use super::likeness::{self, Likeness};
use super::part::PartRule;
use super::pictures::caption;
use super::question::Quantifier;
use super::subject::{ALL, REST, Subject};
use super::words::Vocabulary;
use crate::{Error, Task};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(rename = "task")]
    _task: IgnoredAny,
    #[serde(rename = "schema")]
    _schema: Option<IgnoredAny>,
    #[serde(rename = "lane")]
    _lane: Option<IgnoredAny>,
    title: Option<String>,
    likeness: Option<String>,
    #[serde(default)]
    unlike: Vec<String>,
    #[serde(default)]
    flat: bool,
    grounded: Option<bool>,
    parts: Option<IndexMap<String, Value>>,
    checks: Option<IndexMap<String, Map<String, Value>>>,
    #[serde(default)]
    unchecked: Vec<String>,
}

pub struct Rules {
    /// What the object should be, in a line.
    pub subject: String,
    /// Whether the lowest point has to be at y = 0.
    pub grounded: bool,
    pub parts: Vec<PartRule>,
    pub vocabulary: Vocabulary,
    pub checks: Vec<CheckRule>,
    pub unchecked: Vec<String>,
}

pub struct CheckRule {
    pub id: String,
    /// What is measured. A check with none is only a question.
    pub kind: Option<Box<dyn Kind>>,
    pub quantifier: Quantifier,
    /// Whether it holds of an object that has no second subject.
    pub optional: bool,
    /// What an eye is asked when measuring does not decide.
    pub ask: Option<String>,
}

/// The fields that a check of any kind may have.
#[derive(Deserialize)]
struct Common {
    #[serde(default)]
    any: bool,
    #[serde(default)]
    whole: bool,
    items: Option<[u32; 2]>,
    #[serde(default)]
    optional: bool,
    ask: Option<String>,
    #[serde(flatten)]
    own: Map<String, Value>,
}

impl CheckRule {
    pub fn subjects(&self) -> Vec<Subject<'_>> {
        self.kind.iter().flat_map(|kind| kind.subjects()).map(Subject::read).collect()
    }
}

impl Rules {
    /// Reads a task, whose checks may not have any of the `reserved` ids.
    pub fn read(task: &Task, reserved: &[&str]) -> Result<Self, Error> {
        let written: Written = task.rules()?;
        let part = |(name, fields): (String, Value)| {
            if [ALL, REST].contains(&&*name) || Subject::read(&name).head() != name {
                return Err(task.error(format!("a part cannot be called `{name}`")));
            }
            PartRule::read(&name, fields).map_err(|cause| task.error(format!("part `{name}`: {cause}")))
        };
        let parts = written.parts.into_iter().flatten().map(part).collect::<Result<Vec<_>, _>>()?;
        let mut rules = Self {
            subject: written.likeness.clone().or(written.title).unwrap_or_else(|| task.header.task.clone()),
            grounded: written.grounded.unwrap_or(true),
            vocabulary: Vocabulary::new(&parts).map_err(|cause| task.error(cause))?,
            parts,
            checks: Vec::new(),
            unchecked: written.unchecked,
        };
        for part in &rules.parts {
            rules.relate(part).map_err(|cause| task.error(format!("part `{}`: {cause}", part.name)))?;
        }
        rules.checks.extend(written.likeness.map(|description| CheckRule {
            id: likeness::ID.to_owned(),
            kind: Some(Box::new(Likeness { description, unlike: written.unlike, flat: written.flat })),
            quantifier: Quantifier::Whole,
            optional: false,
            ask: None,
        }));
        for (id, fields) in written.checks.into_iter().flatten() {
            let is_taken = reserved.contains(&&*id) || rules.checks.iter().any(|check| check.id == id);
            let check = if is_taken { Err("another check has that name".to_owned()) } else { rules.check(&id, fields) };
            rules.checks.push(check.map_err(|cause| task.error(format!("check `{id}`: {cause}")))?);
        }
        Ok(rules)
    }

    pub fn part(&self, name: &str) -> Option<usize> {
        self.parts.iter().position(|part| part.name == name)
    }

    /// The part that a part is a part of.
    pub fn parent(&self, part: usize) -> Option<usize> {
        self.part(self.parts[part].of.as_deref()?)
    }

    /// Whether some check cannot be made without a part.
    pub fn needs(&self, part: usize) -> bool {
        let needed = |kind: &dyn Kind| {
            let mut subjects = kind.subjects().into_iter().take(kind.needed());
            subjects.any(|subject| Subject::read(subject).head() == self.parts[part].name)
        };
        self.checks.iter().filter_map(|check| check.kind.as_deref()).any(needed)
    }

    /// The captions that groups of pieces are matched with: each described part's, and then the whole object's.
    pub fn part_captions(&self) -> Vec<String> {
        self.parts.iter().filter_map(|part| part.looks.as_deref()).chain([&*self.subject]).map(caption).collect()
    }

    /// Every text that a vision model may be asked about.
    pub fn captions(&self) -> Vec<String> {
        let kinds = self.checks.iter().filter_map(|check| check.kind.as_deref());
        kinds.flat_map(Kind::captions).chain(self.part_captions()).collect()
    }

    fn relate(&self, part: &PartRule) -> Result<(), String> {
        if let Some(name) =
            part.of.iter().chain(&part.near).find(|name| self.part(name).is_none() || **name == part.name)
        {
            return Err(format!("`{name}` is not among the other parts"));
        }
        match part.of.as_ref().and_then(|name| self.part(name)).filter(|&parent| self.parent(parent).is_some()) {
            Some(parent) => Err(format!("`{}` is itself a part of another", self.parts[parent].name)),
            None => Ok(()),
        }
    }

    fn check(&self, id: &str, fields: Map<String, Value>) -> Result<CheckRule, String> {
        let Common { any, whole, items, optional, ask, own } =
            serde_json::from_value(fields.into()).map_err(|error| error.to_string())?;
        let quantifier = match (any, whole, items) {
            (false, false, None) => Quantifier::Every,
            (true, false, None) => Quantifier::Any,
            (false, true, None) => Quantifier::Whole,
            (false, false, Some([least, most])) if least <= most => Quantifier::Between([least, most]),
            _ => return Err("it takes one of `any`, `whole` and `items`, which has its lower end first".to_owned()),
        };
        let kind = if own.is_empty() && ask.is_some() { None } else { Some(kinds::read(own)?) };
        let check = CheckRule { id: id.to_owned(), kind, quantifier, optional, ask };
        let mut seen = Vec::new();
        for subject in check.subjects() {
            for &name in &subject.names {
                if subject.needs_binding() && self.part(name).is_none() {
                    return Err(format!("`{name}` is not among the parts"));
                }
                if seen.contains(&(name, subject.pick)) {
                    return Err(format!("it names `{name}` twice"));
                }
                seen.push((name, subject.pick));
            }
        }
        Ok(check)
    }
}
