//! Turns a Three.js module (`asset.ts`) into the *snapshot* that `plumbline_core::grade` takes as
//! `Request::snapshot`. A module that does not parse, throws or runs away also gives a snapshot, which says so.
//!
//! # What a host must do
//!
//! The module is untrusted. A host runs it in a JavaScript realm of its own, which reaches no file, network or
//! storage, and which the host can stop. With the `quickjs` feature, `run` is such a host. Any other does this:
//!
//! 1. Get the module's text from `plumbline_core::asset_source`, and [`prepare`] it. Make a [`Session`] of that. If
//!    [`Prepared::module`] is `None`, go to 4.
//! 2. Make three ES modules importable in the realm: [`three_module`] as `three`, [`shaders_module`] as
//!    [`SHADERS_NAME`], and the prepared one as [`MODULE_NAME`].
//! 3. Evaluate [`capture_module`], and call its export `start` with a function that passes a topic, a string and an
//!    `ArrayBuffer` to [`Session::receive`] and returns the answer as an `ArrayBuffer`. Call the function that `start`
//!    returns, and then run the engine's pending jobs, for as long as it returns true. Past [`MAX_POLLS`],
//!    [`TIME_LIMIT_SECONDS`] or [`MEMORY_LIMIT_BYTES`], end the realm and call [`Session::stop`].
//! 4. Pass [`Session::snapshot`] to the core, with the original file as the submission. If [`prepare`] itself died, as
//!    it can on absurdly nested text, pass [`crash_snapshot`].
//!
//! The capture script replaces the realm's clock, timers, `Math.random`, `console`, `document` and network functions, so
//! a realm serves one module. The replacements record attempts; they are not the sandbox.
//!
//! `js/snapshot.js` also exports `snapshotOf(object3d)`, which changes no global, needs no Rust, and returns bytes that
//! the core takes as a submission.

#[cfg(feature = "quickjs")]
mod bytecode;
mod instrument;
mod lines;
#[cfg(feature = "quickjs")]
mod quickjs;
mod realm;
mod session;
mod source;
mod strip;
mod trail;

#[cfg(feature = "quickjs")]
pub use quickjs::{Three, run};
pub use realm::*;
pub use session::{Session, Stop, crash_snapshot};
pub use source::Prepared;
pub use strip::prepare;
