//! Turns a Three.js module (`asset.ts`) into the *snapshot* that `plumbline_core::grade` takes as
//! `Request::snapshot`. A module that does not parse, throws or runs away also gives a snapshot, which says so.
//!
//! # What a host must do
//!
//! The module is untrusted. A host runs it in a JavaScript realm of its own, which reaches no file, network or
//! storage, and which the host can stop. With the `quickjs` feature, `run` is such a host. Any other does this:
//!
//! 1. Get the module's text from `plumbline_core::asset_source`.
//! 2. Make two ES modules importable in the realm: [`three_module`] of Three.js's `build/three.core.min.js`
//!    (version [`THREE_VERSION`]), at some URL, and [`capture_module`].
//! 3. Call [`prepare`] with the text and that URL. If [`Prepared::module`] is `None`, go to 5 with
//!    [`Outcome::NotRun`]. Otherwise make it importable too, without evaluating it.
//! 4. In the realm, where `host` is the host's own object, out of the module's reach:
//!    ```js
//!    const THREE = await import(threeUrl);
//!    const { capture } = await import(captureUrl);
//!    capture(THREE, () => import(assetUrl), host);
//!    ```
//!    `host.deliver(json, data)` is called once, with a string and a `Uint8Array`: that is [`Outcome::Delivered`].
//!    Until then `host.progress(line)` now and then names the loop that is running. If nothing is delivered within
//!    [`TIME_LIMIT_SECONDS`], or the realm runs out of memory or dies, stop it: that is [`Outcome::Stopped`].
//! 5. Pass [`Prepared::snapshot`] of the outcome to the core, with the original file as the submission. If
//!    [`prepare`] itself died, as it can on absurdly nested text, pass [`crash_snapshot`].
//!
//! `capture` replaces the realm's clock, timers, `Math.random`, `console`, `document` and network functions, so a realm
//! serves one module. The replacements record attempts; they are not the sandbox. Loops in the module's own text stop
//! after the same number of turns in every engine.
//!
//! The capture module also exports `snapshotOf(object3d)`, which changes no global, needs no Rust, and returns bytes
//! that the core takes as a submission.

#[cfg(feature = "quickjs")]
mod bytecode;
mod instrument;
mod lines;
#[cfg(feature = "quickjs")]
mod quickjs;
mod strip;
mod trail;

#[cfg(feature = "quickjs")]
pub use quickjs::run;
use serde::Serialize;
pub use strip::{MODULE_NAME, prepare};

/// The version of Three.js that modules are written for.
pub const THREE_VERSION: &str = "0.184.0";
/// The SHA-256 of `build/three.core.min.js` in that version's npm package.
pub const THREE_SHA256: &str = "6486aa0d719cfa87ec88dc47223b59b1fb8417a1a407fc0e52467c943e2f8cc9";
/// How long a host waits. Step limits end nearly every runaway long before, and do not depend on the machine's load.
pub const TIME_LIMIT_SECONDS: u64 = 60;
/// QuickJS polls once in 10,000 calls or backward jumps. Building 190,000 triangles twice takes 6,000 polls.
pub const MAX_POLLS: u32 = 40_000;
/// How much memory a module may hold, where the host can tell.
pub const MEMORY_LIMIT_BYTES: usize = 512 << 20;

/// The module that an asset imports as `three`: the library's core, and stand-ins for its renderer.
pub fn three_module(core: &str) -> String {
    format!("{core}\n{}", include_str!("../js/renderer.js"))
}

/// The capture script, as one ES module with no imports.
pub fn capture_module() -> String {
    let files = [
        include_str!("../js/builtins.js"),
        include_str!("../js/canvas.js"),
        include_str!("../js/snapshot.js"),
        include_str!("../js/realm.js"),
        include_str!("../js/capture.js"),
    ];
    files.iter().flat_map(|file| file.split_inclusive('\n')).filter(|line| !line.starts_with("import ")).collect()
}

/// A module made ready to run, and what its text says.
#[derive(Debug, Clone, Default)]
pub struct Prepared {
    /// The JavaScript to run. There is none if the text does not parse, or imports anything but `three`.
    pub module: Option<String>,
    source: Source,
}

/// How running a module ended.
#[derive(Debug, Clone, Copy)]
pub enum Outcome<'a> {
    /// There was nothing to run.
    NotRun,
    /// The capture script finished.
    Delivered {
        /// The first argument of `host.deliver`.
        json: &'a str,
        /// The second.
        data: &'a [u8],
    },
    /// The host gave up.
    Stopped {
        /// Why.
        cause: Stop,
        /// The last argument of `host.progress`, if there was one.
        line: Option<u32>,
    },
}

/// Why a host gave up on a module.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stop {
    /// It took too many steps.
    Steps,
    /// It took too long, or waits for something that never comes.
    Time,
    /// It took too much memory.
    Memory,
    /// The engine died.
    Crash,
}

/// What the core needs to know about the text. Lines count from 1.
#[derive(Debug, Clone, Default, Serialize)]
struct Source {
    /// Why it does not parse.
    error: Option<Mention>,
    /// Imports of anything but `three`.
    foreign: Vec<Mention>,
    /// The names imported from `three`.
    imported: Vec<Mention>,
    labels: Vec<trail::Label>,
    /// For each line of the JavaScript: its line in the text, and the labels in force there.
    lines: Vec<(u32, Vec<usize>)>,
}

#[derive(Debug, Clone, Serialize)]
struct Mention {
    text: String,
    line: Option<u32>,
}

impl Prepared {
    /// The bytes to grade.
    pub fn snapshot(&self, outcome: Outcome) -> Vec<u8> {
        envelope(Some(&self.source), outcome)
    }
}

/// The bytes to grade when not even the text could be read.
pub fn crash_snapshot() -> Vec<u8> {
    envelope(None, Outcome::Stopped { cause: Stop::Crash, line: None })
}

/// A signature, the length of the JSON in four bytes, the JSON, then the arrays that it points into.
fn envelope(source: Option<&Source>, outcome: Outcome) -> Vec<u8> {
    let (run, data) = match outcome {
        Outcome::NotRun => ("{}".to_owned(), &[][..]),
        Outcome::Delivered { json, data } => (json.to_owned(), data),
        Outcome::Stopped { cause, line } => {
            (serde_json::json!({ "stopped": { "cause": cause, "line": line } }).to_string(), &[][..])
        }
    };
    let json = format!(r#"{{"source":{},"run":{run}}}"#, serde_json::json!(source));
    [b"PLUMBSN1", &(json.len() as u32).to_le_bytes()[..], json.as_bytes(), data].concat()
}
