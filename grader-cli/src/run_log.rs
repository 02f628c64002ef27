//! Writes a run's log in MARB's layout, which `batch` reads.

use serde_json::{Value, json};

/// What is known of a run. A null is for its runner to fill in.
#[derive(Default)]
pub struct RunLog<'a> {
    pub run_id: Option<&'a str>,
    pub task: &'a str,
    pub kit_version: &'a str,
    pub seed: Option<usize>,
    pub status: Option<&'a str>,
    pub prompt_variant: Option<&'a str>,
    pub prompt_sha256: Option<&'a str>,
    pub sighted: bool,
    pub assisted: bool,
    pub model: Option<&'a str>,
    pub host: Option<&'a str>,
    /// The MCP server that the model built with.
    pub application: Option<&'a str>,
    pub started: Option<&'a str>,
    pub minutes: Option<f64>,
    /// Prompt, completion and total.
    pub tokens: [Option<u64>; 3],
    pub cost: Option<f64>,
    /// One entry for each turn.
    pub turns: Option<Vec<Value>>,
}

impl RunLog<'_> {
    pub fn yaml(&self) -> String {
        let automatic = self.turns.is_some();
        let [prompt, completion, total] = self.tokens;
        let tool = automatic.then_some("plumbline generate");
        let entries = [
            ("schema_version", json!("m3_ai_assembly_run_log.v0.1")),
            ("run_id", json!(self.run_id)),
            ("benchmark_id", json!(self.task)),
            ("seed", json!(self.seed.map(|seed| seed.to_string()))),
            ("status", json!(self.status)),
            ("kit_version", json!(self.kit_version)),
            ("prompt_variant", json!(self.prompt_variant)),
            ("prompt_sha256", json!(self.prompt_sha256)),
            ("sighted", json!(self.sighted)),
            ("assisted", json!(self.assisted)),
            (
                "driver",
                json!({ "ai_driver": self.model, "host": self.host, "host_application": self.application, "tool": tool }),
            ),
            ("timing", json!({ "started_utc": self.started, "elapsed_minutes": self.minutes })),
            ("token_usage", json!({ "prompt_tokens": prompt, "completion_tokens": completion, "total_tokens": total })),
            ("cost_usd", json!(self.cost)),
            (
                "summary",
                json!({ "turns": self.turns.as_ref().map(Vec::len), "human_interventions": automatic.then_some(0) }),
            ),
            ("attempts", json!(self.turns.as_deref().unwrap_or_default())),
        ];
        // Each value is written as JSON, which is YAML too.
        let entry = |(key, value): (&str, Value)| match value {
            Value::Object(fields) => {
                format!("{key}:\n{}", fields.iter().map(|(key, it)| format!("  {key}: {it}\n")).collect::<String>())
            }
            Value::Array(items) if !items.is_empty() => {
                format!("{key}:\n{}", items.iter().map(|it| format!("  - {it}\n")).collect::<String>())
            }
            value => format!("{key}: {value}\n"),
        };
        entries.map(entry).concat()
    }
}

/// The log that a kit carries.
pub fn template(task: &str, kit_version: &str) -> String {
    "# Leave null what you did not measure. `sighted` says that the builder saw the pictures, and `assisted` that it\n\
     # could call Plumbline's checks. Name any words added to the brief in `prompt_variant`.\n"
        .to_owned()
        + &RunLog { task, kit_version, sighted: true, ..RunLog::default() }.yaml()
}
