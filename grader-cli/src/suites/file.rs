//! A suite's file: models and tasks, each with settings that are flags of `generate`.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use anyhow::{Context, Result, bail, ensure};
use plumbline_core::Input;
use serde::Deserialize;
use serde_json::{Map, Value};

const SCHEMA: &str = "plumbline.suite/1";

/// The suites that the program carries, by name.
pub const SHIPPED: [(&str, &str); 3] = [
    ("assemblies", include_str!("assemblies.yaml")),
    ("houses", include_str!("houses.yaml")),
    ("objects", include_str!("objects.yaml")),
];

/// Flags by name, with `_` for `-`.
pub type Settings = Map<String, Value>;

pub struct SuiteFile {
    pub max_cost: Option<f64>,
    pub concurrency: Option<NonZeroUsize>,
    /// What holds unless a task or a model says otherwise.
    pub defaults: Settings,
    pub models: Vec<Settings>,
    pub tasks: Vec<Settings>,
}

impl SuiteFile {
    pub fn read(file: Input) -> Result<Self> {
        #[derive(Deserialize)]
        struct Fields {
            schema: Option<String>,
            max_cost: Option<f64>,
            concurrency: Option<NonZeroUsize>,
            #[serde(default)]
            models: Vec<Value>,
            tasks: Vec<Value>,
            #[serde(flatten)]
            defaults: Settings,
        }
        let Fields { schema, max_cost, concurrency, models, tasks, defaults } = file.yaml()?;
        let read = || {
            ensure!(schema.is_none_or(|schema| schema == SCHEMA), "its schema is not {SCHEMA}");
            ensure!(max_cost.is_none_or(|cost| cost >= 0.0), "max_cost is negative");
            ensure!(!tasks.is_empty(), "it has no tasks");
            let (models, tasks) = (entries(models, "model")?, entries(tasks, "task")?);
            Ok(Self { max_cost, concurrency, defaults: normalised(defaults), models, tasks })
        };
        read().with_context(|| file.name.to_owned())
    }
}

/// An entry that is only a name stands for `{key: name}`.
fn entries(list: Vec<Value>, key: &str) -> Result<Vec<Settings>> {
    let entry = |entry| match entry {
        Value::Object(settings) => Ok(normalised(settings)),
        Value::String(_) => Ok(Settings::from_iter([(key.to_owned(), entry)])),
        other => bail!("a {key} is a name or a mapping, and not {other}"),
    };
    list.into_iter().map(entry).collect()
}

fn normalised(settings: Settings) -> Settings {
    let entry = |(key, value): (String, Value)| match (&*key, value) {
        // YAML 1.1 reads `off` as false.
        ("reasoning", Value::Bool(false)) => (key, "off".into()),
        (_, value) => (key.replace('-', "_"), value),
    };
    settings.into_iter().map(entry).collect()
}

/// The same as a command line.
pub fn flags(settings: &Settings) -> Vec<String> {
    let flag = |(key, value): (&String, &Value)| match value {
        Value::Null | Value::Bool(false) => None,
        Value::Bool(true) => Some(format!("--{}", key.replace('_', "-"))),
        value => Some(format!("--{}={}", key.replace('_', "-"), word(value))),
    };
    settings.iter().filter_map(flag).collect()
}

pub fn word(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(word).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}

/// Two entries with one name would share a folder, also where letter case is ignored.
pub fn ensure_distinct(names: impl IntoIterator<Item = String>, what: &str) -> Result<()> {
    let mut seen = BTreeSet::new();
    for name in names {
        ensure!(seen.insert(name.to_lowercase()), "two {what}s are called {name}: give one a `name`");
    }
    Ok(())
}
