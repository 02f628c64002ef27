//! The host's side of the capture script: it paints canvases, keeps what the calls returned, and writes the snapshot.

use plumbline_canvas::Gallery;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::realm::MODULE_NAME;
use crate::source::Prepared;

/// Why a host gave up on a module.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stop {
    /// It took too many steps.
    Steps,
    /// It took too long.
    Time,
    /// It took too much memory.
    Memory,
    /// The engine died.
    Crash,
}

/// One run of one module.
#[derive(Default)]
pub struct Session {
    /// These three are JSON.
    source: Option<String>,
    run: Option<String>,
    origins: Option<String>,
    /// The JSON of each result, and the arrays that it points into.
    calls: Vec<(String, Vec<u8>)>,
    gallery: Gallery,
    /// The images that the first result uses.
    shown: Vec<usize>,
    stack_is_short: bool,
}

impl Session {
    /// A session in which nothing has run yet.
    pub fn new(prepared: &Prepared) -> Self {
        Self { source: serde_json::to_string(&prepared.source).ok(), ..Self::default() }
    }

    /// The same for an engine with less stack than a browser's, whose overflow is not held against the module.
    pub fn with_short_stack(self) -> Self {
        Self { stack_is_short: true, ..self }
    }

    /// Takes a message from the capture script, and returns the answer.
    pub fn receive(&mut self, topic: &str, json: String, data: &[u8]) -> Vec<u8> {
        match topic {
            "canvas" => return self.gallery.serve(&json, data),
            "call" => self.calls.push((json, data.to_vec())),
            "origins" => self.origins = Some(json),
            "shown" => self.shown = serde_json::from_str(&json).unwrap_or_default(),
            _ => self.run = Some(json),
        }
        Vec::new()
    }

    /// Notes that the host gave up. `stack` is that of the error with which the engine was stopped, if there was one.
    pub fn stop(&mut self, cause: Stop, stack: &str) {
        let line = |frame: &str| frame.split(|letter: char| !letter.is_ascii_digit()).next()?.parse::<u32>().ok();
        let stack: Vec<_> = stack.split(&format!("{MODULE_NAME}:")).skip(1).filter_map(line).collect();
        let run = json!({ "stopped": { "cause": cause, "stack": stack } }).to_string();
        *self = Self { source: self.source.take(), run: Some(run), ..Self::default() };
    }

    /// The bytes to grade.
    pub fn snapshot(&self) -> Vec<u8> {
        self.envelope(self.repeats())
    }

    fn repeats(&self) -> bool {
        matches!(&self.calls[..], [first, second] if first == second)
    }

    /// A signature, the length of the JSON in four bytes, the JSON, then the arrays that it points into. A second result
    /// that `repeats` the first is left out.
    fn envelope(&self, repeats: bool) -> Vec<u8> {
        let (mut data, mut calls, mut canvases) = (Vec::new(), Vec::new(), serde_json::Map::new());
        for (json, arrays) in self.calls.iter().take(if repeats { 1 } else { 2 }) {
            calls.push(format!("[{},{json}]", data.len()));
            data.extend(arrays);
        }
        for (number, picture) in self.shown.iter().filter_map(|&it| Some((it, self.gallery.image(it)?))) {
            canvases.entry(number.to_string()).or_insert_with(|| {
                let start = data.len();
                picture.read([0; 2], picture.size(), &mut data);
                json!({ "start": start, "size": picture.size(), "exact": !picture.inexact, "writing": picture.writing() })
            });
        }
        let facts =
            json!({ "repeats": repeats, "guessed": self.gallery.has_guessed(), "shortStack": self.stack_is_short });
        let json = format!(
            r#"{{"source":{},"run":{},"host":{facts},"origins":{},"calls":[{}],"canvases":{}}}"#,
            self.source.as_deref().unwrap_or("null"),
            self.run.as_deref().unwrap_or("{}"),
            self.origins.as_deref().unwrap_or("{}"),
            calls.join(","),
            json!(canvases),
        );
        [b"PLUMBSN2", &(json.len() as u32).to_le_bytes()[..], json.as_bytes(), &data].concat()
    }
}

/// What a second call can change besides its result.
#[cfg(feature = "quickjs")]
pub(crate) type Forecast = (Option<String>, bool);

#[cfg(feature = "quickjs")]
impl Session {
    /// Once the first result is in, the snapshot as it will be if the second call does as the first did.
    pub(crate) fn forecast(&self) -> Option<(Forecast, Vec<u8>)> {
        (self.calls.len() == 1).then(|| ((self.run.clone(), self.gallery.has_guessed()), self.envelope(true)))
    }

    pub(crate) fn bears_out(&self, (run, guessed): &Forecast) -> bool {
        self.repeats() && self.run == *run && self.gallery.has_guessed() == *guessed
    }
}

/// The bytes to grade when not even the text could be read.
pub fn crash_snapshot() -> Vec<u8> {
    let mut session = Session::default();
    session.stop(Stop::Crash, "");
    session.snapshot()
}
